//! A plane that lives by a birth and survival rule, at a cost that follows how much happens on it.

use std::sync::OnceLock;

use super::{
    Cell, Grid, LifeRule, Plane,
    gates::{Conway, Gates, Polynomial},
    life::{self, Kernel},
    simd,
    tiles::Tiles,
};

/// A grid with fewer tiles is stepped whole in a few microseconds.
const LEAST_TILES: usize = 512;
/// A tile alone costs about as much as this many do when the whole plane is stepped.
const TILE_COST: usize = 12;
/// Generations between two checks whether a busy plane has become sparse. It doubles each time that
/// one turns out to be wrong.
const FIRST_CHECK_INTERVAL: u32 = 32;
/// A check samples one tile of so many. It is a prime, so as not to keep to a few columns.
const SAMPLE_SPACING: usize = 53;

#[derive(Debug)]
pub(crate) struct Automaton {
    grid: Grid,
    rule: LifeRule,
    now: Plane,
    before: Plane,
    count: OnceLock<usize>,
    /// While little happens.
    sparse: Option<Sparse>,
    /// Whole generations since the last check or wholesale edit.
    since_check: u32,
    check_interval: u32,
}

#[derive(Debug)]
struct Sparse {
    tiles: Tiles,
    count_before: usize,
}

impl Automaton {
    pub fn new(grid: Grid, rule: LifeRule, now: Plane) -> Self {
        let (before, count) = (Plane::new(grid.size), OnceLock::new());
        let mut this = Self {
            grid,
            rule,
            now,
            before,
            count,
            sparse: None,
            since_check: 0,
            check_interval: FIRST_CHECK_INTERVAL,
        };
        if this.can_be_sparse() && !rule.fills_empty_space() && this.count() < this.tiles() {
            // A few cells are as good as edits to a plane that has always been empty.
            let mut tiles = Tiles::asleep(grid.size);
            this.now.cells().for_each(|cell| tiles.note_edit(cell));
            this.sparse = Some(Sparse { tiles, count_before: 0 });
        }
        this
    }

    pub fn into_cells(self) -> Plane {
        self.now
    }

    #[inline]
    pub fn cells(&self) -> &Plane {
        &self.now
    }

    /// The cells as they were before the last step. Where the rule changes nothing, as they are.
    pub fn before(&self) -> &Plane {
        if self.rule == LifeRule::STILL { &self.now } else { &self.before }
    }

    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| self.now.count())
    }

    pub fn is_empty(&self) -> bool {
        self.count.get().map_or_else(|| self.now.is_empty(), |&count| count == 0)
    }

    pub fn set_rule(&mut self, rule: LifeRule) {
        if rule != self.rule {
            (self.rule, self.sparse) = (rule, None);
        }
    }

    /// Sets or clears single cells, at a cost that follows their number.
    #[inline]
    pub fn set(&mut self, cells: &[Cell], is_alive: bool) {
        if let Some(sparse) = &mut self.sparse {
            cells.iter().for_each(|&cell| sparse.tiles.note_edit(cell));
        }
        let changed = self.now.set_each(cells, is_alive);
        if let Some(count) = self.count.get_mut() {
            *count = if is_alive { *count + changed } else { *count - changed };
        }
    }

    /// For changing any number of cells. All that was known about them is forgotten.
    pub fn edit(&mut self) -> &mut Plane {
        (self.count, self.sparse, self.since_check) = (OnceLock::new(), None, 0);
        &mut self.now
    }

    /// Takes back the last step's births on `cells`.
    pub fn undo_births(&mut self, cells: &Plane) {
        if self.rule != LifeRule::STILL {
            self.edit();
            self.now.remove_unless(cells, &self.before);
        }
    }

    pub fn step(&mut self) {
        match self.rule {
            LifeRule::STILL => return,
            LifeRule::LIFE => self.write_next(&Conway),
            rule => self.write_next(&Polynomial::new(rule)),
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }

    fn write_next(&mut self, gates: &impl Gates) {
        if self.sparse.is_none() && self.has_become_sparse(gates) {
            let tiles = Tiles::awake(self.grid.size);
            self.sparse = Some(Sparse { tiles, count_before: self.before.count() });
        }
        let Some(mut sparse) = self.sparse.take() else {
            self.count = OnceLock::new();
            return life::step(self.grid, self.rule, &self.now, &mut self.before);
        };
        let (count, kernel) = (self.count(), Kernel { grid: self.grid, now: &self.now, gates });
        let changes = simd::vectorised(
            #[inline(always)]
            || sparse.tiles.step(&kernel, &mut self.before),
        );
        self.count = sparse.count_before.strict_add_signed(changes.gained).into();
        if changes.woken * TILE_COST < self.tiles() {
            self.sparse = Some(Sparse { count_before: count, ..sparse });
        } else {
            self.check_interval = self.check_interval.saturating_mul(2);
        }
    }

    fn has_become_sparse(&mut self, gates: &impl Gates) -> bool {
        self.since_check += 1;
        if self.since_check < self.check_interval {
            return false;
        }
        self.since_check = 0;
        let kernel = Kernel { grid: self.grid, now: &self.now, gates };
        // An active tile wakes some of its neighbours, and the estimate may be low.
        self.can_be_sparse()
            && Tiles::estimate_active(&kernel, &self.before, SAMPLE_SPACING) * 3 * TILE_COST
                < self.tiles()
    }

    fn can_be_sparse(&self) -> bool {
        self.rule != LifeRule::STILL && self.tiles() >= LEAST_TILES
    }

    fn tiles(&self) -> usize {
        Tiles::count(self.grid.size)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::RngExt,
        test_runner::{RngAlgorithm, TestRng},
    };

    use super::*;
    use crate::grid::{Edges, Size};

    /// Random cells in a small square, which may lie across an edge or a corner.
    fn blot(grid: Grid, dice: &mut TestRng) -> Vec<Cell> {
        let mut place = |length: usize| match dice.random_range(0..3) {
            0 => length - 4,
            _ => dice.random_range(0..length),
        };
        let corner = Cell::at(place(grid.size.width()), place(grid.size.height()));
        let square = (0..64).filter_map(|nth| grid.offset(corner, (nth % 8, nth / 8)));
        square.filter(|_| dice.random_bool(0.4)).collect()
    }

    #[test]
    fn sleeping_tiles_change_nothing() {
        let mut dice = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        for (width, height, edges, rule) in [
            (1024, 1024, Edges::Wrap, "B3/S23"),
            (961, 1009, Edges::Wrap, "B36/S23"),
            (1023, 1001, Edges::Wall, "B3/S23"),
            (40, 20_000, Edges::Wrap, "B3/S23"),
            (65_000, 13, Edges::Wrap, "B3/S23"),
            (1000, 1000, Edges::Wrap, "B0123478/S01234678"),
        ] {
            let grid = Grid { size: Size::new(width, height).unwrap(), edges };
            let (mut plain, mut spare) = (Plane::new(grid.size), Plane::new(grid.size));
            plain.set_each(&blot(grid, &mut dice), true);
            let (rule, mut sparse_ticks) = (rule.parse().unwrap(), 0);
            let mut automaton = Automaton::new(grid, rule, plain.clone());
            for tick in 1..=300 {
                automaton.step();
                life::step(grid, rule, &plain, &mut spare);
                std::mem::swap(&mut plain, &mut spare);
                if tick % 23 < 2 {
                    let (cells, is_alive) = (blot(grid, &mut dice), dice.random_bool(0.7));
                    automaton.set(&cells, is_alive);
                    plain.set_each(&cells, is_alive);
                }
                if tick == 150 {
                    automaton.edit();
                }
                sparse_ticks += usize::from(automaton.sparse.is_some());
                assert!(automaton.cells() == &plain, "{grid:?} at tick {tick}");
                assert_eq!(automaton.count(), plain.count());
            }
            assert!(
                (100..300).contains(&sparse_ticks),
                "{grid:?} was sparse for {sparse_ticks} ticks"
            );
        }
    }
}
