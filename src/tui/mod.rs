//! The terminal app.
//!
//! An event becomes an [`action::Action`] through [`keys`] or [`mouse`]. The [`App`] passes it on
//! as a command to the session, or changes its own [`state`]. Then [`draw`] shows that state.

// Each module uses only those before it in this list. Blank lines keep rustfmt from sorting it.
mod kept_runs;
mod machine;
mod text;
mod theme;

mod state;

mod action;
mod advice;
mod prelude;

mod keys;
mod readouts;

mod dialogs;
mod layout;

mod draw;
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
pub(crate) use machine::{Machine, is_same_file};
pub(crate) use theme::Theme;
