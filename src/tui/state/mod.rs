//! The parts of the app's state. None of them knows about keys or drawing.

mod brush;
mod camera;
mod findings;
mod pace;
mod panes;
mod session;
mod stamp;
mod task;
mod whole;
mod zoom;

pub(super) use brush::Tool;
pub(super) use camera::{Camera, Half, Rooms, Viewport, living_bounds};
pub(crate) use pace::Pace;
pub(super) use panes::{Chart, WINDOW_TICKS};
pub(super) use session::ScenarioFile;
pub(crate) use session::Session;
pub(super) use stamp::Stamp;
pub(super) use task::Task;
pub(super) use whole::State;
pub(super) use zoom::Zoom;
