//! The real binary on a pseudo-terminal.
#![cfg(unix)]

mod drawing;
mod ecosystems;
mod files;
mod leaving;
mod progress;
mod readme;
mod screen;
mod seeing;
mod time;
