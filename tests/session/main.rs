//! A session driven by its commands, with no terminal.

mod charts;
mod driver;
mod formulas;
mod loading;
mod measures;
mod pace;
mod saving;
mod scales;
mod settings;
mod tools;
mod undo;
