//! All that the screen shows, dialogs aside.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Size};

use super::{brush::Brush, camera::Camera, pace::Pace, panes::Panes, session::Session};
use crate::{
    model::{Population, Settings},
    run::View,
    session::charts,
    tui::theme::Theme,
};

/// How long a message may cover the field when that is all there is.
const GLANCE: Duration = Duration::from_secs(2);

pub(in crate::tui) struct State {
    pub session: Session,
    pub pace: Pace,
    pub camera: Camera,
    pub brush: Brush,
    pub panes: Panes,
    pub theme: Theme,
    pub screen: Size,
    /// Where the mouse last moved to, until a key is pressed.
    pub pointer: Option<Position>,
    /// Shown until the next key or click.
    pub message: Option<String>,
    said_at: Instant,
}

impl State {
    pub fn new(session: Session, pace: Pace, theme: Theme) -> Self {
        Self {
            brush: Brush::new(session.run().scenario().size()),
            session,
            pace,
            camera: Camera::default(),
            panes: Panes::default(),
            theme,
            screen: Size::default(),
            pointer: None,
            message: None,
            said_at: Instant::now(),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.session.run().view()
    }

    pub fn settings(&self) -> &Settings {
        self.view().settings()
    }

    /// Those that have been there.
    pub fn populations(&self) -> Vec<Population> {
        charts::populations(self.session.chart_history(), self.settings())
    }

    /// The two that the phase chart shows.
    pub fn pair(&self) -> Option<[Population; 2]> {
        self.panes.subject_among(&charts::pairs(&self.populations()))
    }

    /// Adds a sentence to the message.
    pub fn say(&mut self, sentence: impl Into<String>) {
        let earlier = self.message.take().map_or(String::new(), |it| it + " ");
        (self.message, self.said_at) = (Some(earlier + &sentence.into()), Instant::now());
    }

    pub fn message_ends(&self) -> Option<Instant> {
        (self.panes.are_hidden && self.message.is_some()).then(|| self.said_at + GLANCE)
    }
}
