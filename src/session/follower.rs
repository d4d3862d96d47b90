//! Following one animal until it dies.

use std::{cmp::Reverse, collections::VecDeque};

use super::prelude::*;
use crate::model::Event;

const TRAIL_TICKS: u64 = 40;

pub(crate) struct Follower {
    /// As it was last seen.
    pub animal: Animal,
    pub status: Status,
    /// The first tick at which it has been seen.
    first_seen: u64,
    /// When and where it has lately been, the oldest first.
    pub trail: VecDeque<(u64, Cell)>,
    death: Option<(u64, Event)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Unborn,
    Alive,
    Dead(u64, Event),
}

impl Follower {
    /// Of those that are equally near, one of the latest species, which is the one that is drawn.
    pub fn nearest(view: View, to: Cell) -> Option<Self> {
        let distance = |cell: Cell| {
            u64::from(cell.x.abs_diff(to.x)).pow(2) + u64::from(cell.y.abs_diff(to.y)).pow(2)
        };
        let all = view.herds().flat_map(|herd| herd.animals());
        let animal = all.min_by_key(|it| (distance(it.cell), Reverse(it.species_id()), it.id))?;
        let (first_seen, trail) = (view.tick(), [(view.tick(), animal.cell)].into());
        Some(Self { animal, status: Status::Alive, first_seen, trail, death: None })
    }

    /// Runs one tick. Only this way is the cause of a death seen.
    pub fn step(&mut self, run: &mut Run) -> Result<()> {
        if self.status != Status::Alive {
            return run.step();
        }
        let log = run.step_logged()?;
        let last = log.iter().rfind(|it| it.id == self.animal.id && it.event != Event::Lost);
        if let Some(leaving) = last.filter(|it| !it.event.is_joining()) {
            self.death = Some((run.tick(), leaving.event));
        }
        Ok(())
    }

    /// To be called after every step, jump and edit.
    pub fn observe(&mut self, view: View) {
        let tick = view.tick();
        let Some(animal) = view.animal(self.animal.id) else {
            self.status = Status::Unborn;
            if tick >= self.first_seen {
                let (tick, cause) = *self.death.get_or_insert((tick, Event::Removed));
                self.status = Status::Dead(tick, cause);
            }
            return;
        };
        (self.animal, self.status) = (animal, Status::Alive);
        self.first_seen = self.first_seen.min(tick);
        self.death = self.death.filter(|it| it.0 > tick);
        self.trail.retain(|&(then, _)| then < tick && tick - then < TRAIL_TICKS);
        self.trail.push_back((tick, self.animal.cell));
    }

    /// Whether its id still means this animal once the history from `tick` on has changed.
    pub fn outlasts_change_at(&mut self, tick: u64) -> bool {
        // A removal is an edit, which comes after the tick and may now be gone.
        self.death
            .take_if(|(then, cause)| *then > tick || *then == tick && *cause == Event::Removed);
        self.first_seen <= tick
    }
}
