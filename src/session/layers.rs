//! Going through the layers of the field.

use super::prelude::*;
use crate::render::Colouring;

/// The ways to draw the field that a person can go through.
#[derive(Default)]
pub(super) struct Views {
    pub shown: Colouring,
    /// The one that was asked for by name, which keeps a place among the others.
    asked_for: Option<Colouring>,
}

impl Views {
    fn all(&self, settings: &Settings) -> Vec<Colouring> {
        let mut all = Colouring::choices(settings);
        let is_new =
            |own: &Colouring| all.iter().all(|it| it.layers(settings) != own.layers(settings));
        all.extend(self.asked_for.clone().filter(is_new));
        all
    }
}

impl Session {
    /// How the field is drawn. Its ranges follow the run.
    pub fn colouring(&self) -> &Colouring {
        &self.views.shown
    }

    /// Whether [`Command::NextLayer`](super::Command::NextLayer) has anything else to show.
    pub fn has_other_layers(&self) -> bool {
        self.views.all(self.live.settings()).len() > 1
    }

    pub(crate) fn show_layers(&mut self, names: &[String]) -> Result<()> {
        let shown = Colouring::of_layers(self.live.settings(), names)?;
        self.views = Views { asked_for: Some(shown.clone()), shown };
        Ok(())
    }

    pub(super) fn next_layer(&mut self) {
        let settings = self.live.settings();
        let (mut all, shown) = (self.views.all(settings), self.views.shown.layers(settings));
        let place = all.iter().position(|it| it.layers(settings) == shown).unwrap_or(0);
        match all.len() {
            1 => self.say("There is no other layer to show."),
            count => self.views.shown = all.swap_remove((place + 1) % count),
        }
    }

    /// So that what is being planted can be seen.
    pub(super) fn reveal_grass(&mut self) {
        if !self.views.shown.shows_grass(self.live.settings()) {
            self.views.shown = Colouring::default();
        }
    }
}
