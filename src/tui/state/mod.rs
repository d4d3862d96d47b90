//! The parts of the app's state. None of them knows about keys or drawing.

mod brush;
mod camera;
mod findings;
mod pace;
mod recap;
mod session;
mod trail;

pub(super) use brush::{Brush, Tool};
pub(super) use camera::{Camera, Viewport, Zoom};
pub(crate) use pace::Pace;
pub(crate) use session::Session;
