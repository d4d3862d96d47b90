//! The names that dialogs, layout, drawing and the app all work with.

pub(super) use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

pub(super) use ratatui::{
    prelude::{Buffer, Color, Line, Margin, Position, Rect, Size, Span, Style, Stylize, Widget},
    widgets::Borders,
};

pub(super) use super::{
    action::{Action, Arrange, Input, Look, Panel, Point},
    machine::typed_path,
    state::{Camera, Chart, Cursor, Half, Rooms, State, Viewport, Zoom},
    text::{flowed, shortened, width_of, wrapped},
    theme::{ACCENT, Colours, NOTICE, Theme},
};
pub(super) use crate::{
    error::{Error, Result, printable},
    explain::words::counted,
    grid::Cell,
    model::Population,
    render::{Axis, Lens, Swatch},
    run::{Run, View},
    session::{Command, Comparing, Follower, Session, Status, Tool, Wanted},
};
