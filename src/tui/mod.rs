//! The terminal app.
//!
//! An event becomes an [`action::Action`] through [`keys`] or [`mouse`]; the [`App`] applies it to
//! the parts of its [`state`]; and [`view`] draws that state without changing it.

// Each module uses only those before it in this list, which rustfmt would otherwise sort.
mod text;

mod theme;

mod last_run;

mod state;

mod action;

mod keys;

mod advice;

mod dialogs;

mod readouts;

mod layout;

mod view;

mod mouse;

mod app;

mod escapes;

mod terminal;

#[cfg(windows)]
mod closing;

mod input;

mod event_loop;

pub(crate) use app::App;
#[cfg(windows)]
pub(crate) use closing::on_console_closing;
pub(crate) use event_loop::show;
pub(crate) use state::{Pace, Session};
pub(crate) use theme::Theme;
