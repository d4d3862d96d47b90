//! All that the screen shows, dialogs aside. Nothing here knows about keys or drawing.

mod camera;
mod zoom;

use std::time::{Duration, Instant};

pub(super) use camera::{Camera, Half, Rooms, Viewport, living_bounds};
use ratatui::layout::{Position, Size};
pub(super) use zoom::Zoom;

use crate::{
    grid::{self, Cell},
    model::{Population, Settings},
    render::{Palette, Scheme, Swatch},
    run::View,
    session::{Follower, Session, Tool},
    tui::theme::Theme,
};

/// How long a message may cover the field when that is all there is.
const GLANCE: Duration = Duration::from_secs(2);

pub(super) struct State {
    pub session: Session,
    pub camera: Camera,
    pub cursor: Cursor,
    pub panes: Panes,
    pub theme: Theme,
    pub screen: Size,
    /// Where the mouse last moved to, until a key is pressed.
    pub pointer: Option<Position>,
    /// The place of a slider under the field that the mouse holds, and the value there.
    pub held_slider: Option<(usize, String)>,
    /// The key of the row that the settings panel was last on.
    pub last_setting: Option<String>,
    /// Shown until the next key or click.
    pub message: Option<String>,
    said_at: Instant,
}

impl State {
    pub fn new(session: Session, theme: Theme) -> Self {
        let (camera, panes, screen, pointer, held_slider, message) = Default::default();
        let (cursor, said_at) = (Cursor::amid(session.run().scenario().size()), Instant::now());
        Self {
            session,
            camera,
            cursor,
            panes,
            theme,
            screen,
            pointer,
            held_slider,
            last_setting: None,
            message,
            said_at,
        }
    }

    pub fn view(&self) -> View<'_> {
        self.session.run().view()
    }

    pub fn settings(&self) -> &Settings {
        self.view().settings()
    }

    pub fn tool(&self) -> Tool {
        self.session.tools().tool
    }

    pub fn follower(&self) -> Option<&Follower> {
        self.session.live().follower.as_ref()
    }

    pub fn swatch(&self, population: Population) -> Swatch {
        *Palette::of(self.settings()).swatch(population)
    }

    pub fn scheme(&self) -> Scheme {
        self.session.colouring().scheme(self.view())
    }

    /// That which the comparison's chart and table are about.
    pub fn compared_column(&self) -> Option<String> {
        let mut subjects = self.session.comparison().subjects();
        Some(subjects.swap_remove(self.panes.subject.checked_rem(subjects.len())?))
    }

    /// Adds a sentence to the message.
    pub fn say(&mut self, sentence: impl Into<String>) {
        let earlier = self.message.take().map_or(String::new(), |it| it + " ");
        (self.message, self.said_at) = (Some(earlier + &sentence.into()), Instant::now());
    }

    pub fn time_left_for_message(&self) -> Option<Duration> {
        let fades = self.panes.are_hidden && self.message.is_some();
        fades.then(|| GLANCE.saturating_sub(self.said_at.elapsed()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, derive_more::Display)]
pub(super) enum Chart {
    Measures,
    Counts,
    Causes,
    Phase,
    Traits,
    Compare,
    Animal,
}

/// Which panes are shown, and what the chart is of.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Panes {
    /// All but the field.
    pub are_hidden: bool,
    pub hides_chart: bool,
    pub hides_side: bool,
    /// Until one is chosen, it is the first that has something to show.
    pub chart: Option<Chart>,
    pub shows_window: bool,
    /// Counts up through the measures, the pairs or the traits.
    pub subject: usize,
}

/// The cells that the keyboard and the mouse point at.
pub(super) struct Cursor {
    pub cell: Cell,
    /// It is hidden until the keyboard is used, and again once the mouse is.
    pub is_shown: bool,
    /// Whether moving it draws.
    pub is_pen_down: bool,
    /// The cell under the mouse.
    pub hovered: Option<Cell>,
}

impl Cursor {
    pub fn hidden_at(cell: Cell) -> Self {
        Self { cell, is_shown: false, is_pen_down: false, hovered: None }
    }

    pub fn amid(size: grid::Size) -> Self {
        Self::hidden_at(Cell::at(size.width() / 2, size.height() / 2))
    }

    pub fn shown(&self) -> Option<Cell> {
        self.is_shown.then_some(self.cell)
    }

    /// The cell to describe, and to show a stamp on.
    pub fn focus(&self) -> Option<Cell> {
        self.hovered.or(self.shown())
    }

    /// It takes over from the mouse. One that panning has left behind comes to the middle.
    pub fn show(&mut self, viewport: &Viewport) -> Cell {
        (self.cell, self.is_shown) = (self.hovered.take().unwrap_or(self.cell), true);
        if viewport.position_of(self.cell).is_none() {
            self.cell = viewport.middle();
        }
        self.cell
    }
}
