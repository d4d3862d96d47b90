//! The settings panel, which lets the run go on.

mod field;
mod lines;
mod panel;
mod slider;

pub(super) use panel::SettingsPanel;
