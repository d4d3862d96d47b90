//! The real binary on a pseudo-terminal.
#![cfg(unix)]

mod branches;
mod charts;
mod comparing;
mod drawing;
mod ecosystems;
mod experiments;
mod files;
mod formulas;
mod layers;
mod leaving;
mod loading;
mod panes;
mod progress;
mod readme;
mod screen;
mod seeing;
mod stamps;
mod time;
mod traps;
