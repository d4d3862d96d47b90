//! A session driven by its commands, with no terminal.

mod branches;
mod charts;
mod comparing;
mod driver;
mod formulas;
mod keeping;
mod loading;
mod measures;
mod never_lost;
mod pace;
mod saving;
mod scales;
mod settings;
mod tools;
mod undo;
