//! Where an animal can step, and how it picks among equally good directions.

use std::hint::select_unpredictable;

use super::prelude::*;
use crate::grid::{Direction, Directions};

/// The directions in which a species can step from a cell.
#[derive(Clone, Copy)]
pub(super) struct OpenDirections<'a> {
    grid: Grid,
    directions: Directions,
    closed: Option<&'a Plane>,
    /// All diagonals, unless it may step between two closed cells.
    corners: Directions,
    own_kind: Option<&'a Plane>,
}

impl<'a> OpenDirections<'a> {
    pub fn of(rules: &'a Rules, id: SpeciesId, surroundings: &'a Surroundings) -> Self {
        Self {
            grid: rules.grid,
            directions: rules.settings[id].directions,
            closed: rules.closed_to(id),
            corners: Directions::all_if(!rules.settings.top.cuts_corners),
            own_kind: rules.settings[id].one_per_cell.then(|| surroundings.cells_of(id)),
        }
    }

    #[inline(always)]
    fn barred(self, closed: &Plane, cell: Cell) -> Directions {
        let barred = self.grid.towards(closed, cell);
        barred | barred.corners_between() & self.corners
    }

    #[inline(always)]
    pub fn at(self, cell: Cell) -> Directions {
        let closed = self.closed.map_or(Directions::NONE, |closed| self.barred(closed, cell));
        let taken = self.own_kind.map_or(Directions::NONE, |it| self.grid.towards(it, cell));
        self.directions & self.grid.exits(cell) & !(closed | taken)
    }

    pub fn has_no_obstacles(self) -> bool {
        self.closed.or(self.own_kind).is_none()
    }

    pub fn at_each(self, positions: &[Position]) -> Vec<Directions> {
        let Self { grid, directions, .. } = self;
        let mut choices = vec![directions; positions.len()];
        parallel::zip(&mut choices, positions, move |choices, it| {
            *choices = directions & grid.exits(it.0)
        });
        for (obstacle, corners) in [(self.closed, self.corners), (self.own_kind, Directions::NONE)]
        {
            let (Some(obstacle), open) = (obstacle, Self { corners, ..self }) else { continue };
            parallel::zip(&mut choices, positions, move |choices, it| {
                *choices = *choices & !open.barred(obstacle, it.0);
            });
        }
        choices
    }

    pub fn beside_walls(self, positions: &[Position]) -> Vec<usize> {
        if self.grid.wraps() {
            return Vec::new();
        }
        let size = self.grid.size;
        Selection::of(positions, move |it| size.is_on_edge(it.0)).map(|row| row)
    }
}

/// Picks for one step: straight on with some chance, and otherwise at random.
#[derive(Clone, Copy)]
pub(super) struct DirectionPicker<'a> {
    ids: &'a [Id],
    headings: &'a [Heading],
    walk: Key,
    straight: Key,
    straight_chance: Values<'a>,
}

impl<'a> DirectionPicker<'a> {
    pub fn new(turn: &'a Turn, step: u8, ids: &'a [Id], headings: &'a [Heading]) -> Self {
        let [walk, straight] =
            [Purpose::Walk, Purpose::Straight].map(|it| turn.dice.key(it).varied(step.into()));
        let straight_chance = turn.value(&turn.species().straight_chance);
        Self { ids, headings, walk, straight, straight_chance }
    }

    pub fn heading(self, row: usize) -> Direction {
        self.headings.get(row).map_or(Direction::NONE, |heading| heading.0)
    }

    #[inline(always)]
    pub fn pick(self, row: usize, choices: Directions) -> Direction {
        let id = self.ids[row].0;
        let at_random = choices.nth(self.walk.below(id, choices.len()));
        if self.straight_chance.alike() == Some(0.0) {
            return at_random;
        }
        let heading = self.headings[row].0;
        let keeps_on =
            choices.contains(heading) & self.straight.passes(id, self.straight_chance.at(row));
        select_unpredictable(keeps_on, heading, at_random)
    }

    /// As [`Self::pick`], for animals that all have the same four or eight choices.
    pub fn pick_freely(self, choices: Directions, picks: &mut [Direction]) {
        let (nth, bits) = (choices.members(), choices.len().ilog2());
        let at_random = move |id: u64| nth(self.walk.bits(id, bits));
        let goes_straight = match self.straight_chance.alike() {
            Some(0.0) => {
                return parallel::zip(picks, self.ids, move |it, id| *it = at_random(id.0));
            }
            Some(chance) => self.straight.odds(chance),
            None => return (0..picks.len()).for_each(|row| picks[row] = self.pick(row, choices)),
        };
        parallel::zip(picks, self.headings, |pick, heading| *pick = heading.0);
        parallel::zip(picks, self.ids, move |pick, id| {
            let keeps_on = choices.contains(*pick) & goes_straight(id.0);
            *pick = select_unpredictable(keeps_on, *pick, at_random(id.0));
        });
    }
}
