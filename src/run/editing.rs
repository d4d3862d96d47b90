//! Editing a run, and taking edits back.

use std::sync::Arc;

use super::{Edits, Run};
use crate::{
    error::{Result, Warning},
    model::{Edit, TimedEdit},
};

impl Run {
    /// Changes the present. After a rewind this starts a new future, without the later edits.
    ///
    /// Fails, and changes nothing, if a cell is off the grid or closed, if a species, an id or a
    /// setting is unknown, if a value is out of range, or if the setting is only of use at the start.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        if let (Edit::Set(..), None) = (&edit, &self.unremarked) {
            self.unremarked = Some(Arc::clone(self.view().settings()));
        }
        let note = matches!(edit, Edit::Reseed(_)).then(|| self.note_on_future(false)).flatten();
        self.edit_joined(edit, false).map(|()| self.warnings.extend(note))
    }

    /// Says what becomes of the edits that lie ahead, if there are any.
    pub(crate) fn note_on_future(&self, is_kept: bool) -> Option<Warning> {
        let (count, first) = (self.edits_due().len(), self.edits_due().iter().next()?.tick);
        let edits = match count {
            1 => format!("1 edit that lies ahead, at tick {first}, is"),
            _ => format!("{count} edits that lie ahead, from tick {first} on, are"),
        };
        let fate =
            if is_kept { "made as it goes on" } else { "left out, since a new future begins" };
        Some(Warning::new(format!("this run was rewound: {edits} {fate}")))
    }

    /// A `joined` edit is undone together with the one before it.
    pub(crate) fn edit_joined(&mut self, edit: Edit, joined: bool) -> Result<()> {
        self.simulation.apply(&edit)?;
        self.obstacle = None;
        let tick = self.tick();
        let displaced = self.history.cut(tick, self.edits_made);
        self.history.edits.push(TimedEdit { tick, edit, joined, displaced });
        self.edits_made += 1;
        Ok(())
    }

    /// Forgets the last edit and those joined to it, and goes back to a tick that they had not
    /// touched. False if there is none.
    pub(crate) fn take_back_edit(&mut self) -> bool {
        if self.edits_made == 0 {
            return false;
        }
        let first = self.edits_made().iter().rposition(|edit| !edit.joined).unwrap_or(0);
        let tick = self.history.edits.get(first).tick;
        self.history.take_back(first);
        self.restore(tick);
        true
    }

    /// The edits that led up to the present, in order.
    pub fn edits_made(&self) -> Edits<'_> {
        self.history.edits.before(self.edits_made)
    }

    /// The edits that lie ahead after a rewind.
    pub fn edits_due(&self) -> Edits<'_> {
        self.history.edits.since(self.edits_made)
    }
}
