//! Running, pausing and going to other ticks.

use std::time::Instant;

use super::App;
use crate::{error::Result, model::Edit, session::Status, tui::action::Time};

impl App {
    pub(super) fn is_running(&self) -> bool {
        let is_held = self.dialogs.iter().any(|dialog| dialog.holds_the_run());
        !self.state.pace.is_paused() && !self.has_quit && !is_held
    }

    /// True if anything changed.
    pub(super) fn run_ticks(&mut self, deadline: Instant) -> Result<bool> {
        let mut has_changed = self.state.session.catch_up(deadline)?;
        while self.is_running()
            && !self.state.session.is_travelling()
            && self.state.pace.take_due_tick(deadline)
        {
            self.state.session.step()?;
            self.state.pace.reached(self.state.session.run().tick());
            has_changed = true;
        }
        let follower = self.state.session.follower.as_ref();
        if let Some(follower) = follower.filter(|it| has_changed && it.status == Status::Alive) {
            let (cell, view) = (follower.animal.cell, self.layout().view);
            self.state.camera.reveal(cell, &view);
        }
        Ok(has_changed)
    }

    pub(super) fn apply_time(&mut self, action: Time) {
        self.state.brush.end_stroke();
        let (session, pace) = (&mut self.state.session, &mut self.state.pace);
        let (now, latest) = (session.destination(), session.furthest());
        match action {
            Time::PauseOrResume if session.stop_travelling() => {}
            Time::PauseOrResume => pace.pause_or_resume(),
            Time::Faster | Time::Slower => {
                pace.set_speed(pace.speed().nudged(action == Time::Faster))
            }
            Time::Replay => self.replay(),
            Time::Step(ticks) => self.pause_at(now.saturating_add_signed(ticks)),
            Time::GoTo(tick) => self.pause_at(tick),
            Time::Latest => self.pause_at(latest),
        }
    }

    fn replay(&mut self) {
        let mut edits = self.state.session.run().edits_made().iter();
        if let Some(change) = edits.find(|it| it.tick > 0 && matches!(it.edit, Edit::Set(..))) {
            self.state.say(format!(
                "Replay: the old settings hold until t={}. R restarts with the new ones.",
                change.tick
            ));
        }
        self.state.session.travel_to(0);
        self.state.pace.restart();
    }

    pub(super) fn pause_at(&mut self, tick: u64) {
        self.state.pace.pause();
        self.state.session.travel_to(tick);
    }
}
