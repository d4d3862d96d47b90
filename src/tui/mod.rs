//! The terminal app.
//!
//! An event becomes an [`action::Action`] through [`keys`] or [`mouse`]; the [`App`] applies it to
//! the parts of its [`state`]; and [`view`] draws that state without changing it.

mod action;
mod app;
#[cfg(windows)]
mod closing;
mod commands;
mod dialogs;
mod escapes;
mod event_loop;
mod input;
mod keys;
mod last_run;
mod layout;
mod loading;
mod mouse;
mod state;
mod terminal;
mod theme;
mod view;

pub(crate) use app::App;
#[cfg(windows)]
pub(crate) use closing::on_console_closing;
pub(crate) use event_loop::show;
pub(crate) use state::{Pace, Session};
pub(crate) use theme::Theme;
