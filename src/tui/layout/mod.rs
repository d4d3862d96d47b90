//! Where everything is on the screen. Drawing and the mouse both ask here, so they cannot differ.

mod bars;
mod button;
mod charts;
mod counts;
mod hints;
mod panes;
mod screen;
mod sheet;
mod timeline;

pub(super) use button::{Button, Face};
pub(super) use counts::Counts;
pub(super) use panes::{Content, Pane};
pub(super) use screen::Layout;
pub(super) use sheet::SheetLayout;
pub(super) use timeline::Timeline;
