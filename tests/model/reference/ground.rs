//! The steps "Life" and "Infection".

use std::collections::BTreeSet;

use super::{Ground, Keys, Result, Thing, World, rules::NEVER};

impl World {
    pub(super) fn life(&mut self) -> Result<()> {
        let regrow_chances = self.read_cells(&self.rules.regrow_chance)?;
        let rise_chances = self.read_cells(&self.rules.rise_chance)?;
        let Keys { rise, regrow, .. } = self.keys;
        let grass = self.amounts(Thing::Grass);
        for cell in 0..self.space.cells() {
            let (rules, can_grow) = (&self.rules, self.can_grow(cell));
            self.bare_times[cell] = if can_grow { self.bare_times[cell] + 1 } else { 0 };
            let count = self.sum_around(cell, &grass);
            if grass[cell] == 1 && !rules.survival_counts.contains(&count) {
                if rise.passes(cell as u64, rise_chances[cell]) {
                    self.cover(cell, Ground::Zombie);
                    self.record_named("zombies_risen", 1);
                } else {
                    self.ground[cell] = Ground::Bare;
                }
            } else if can_grow
                && (rules.birth_counts.contains(&count)
                    || self.bare_times[cell] >= rules.regrow_after
                    || regrow.passes(cell as u64, regrow_chances[cell]))
            {
                self.cover(cell, Ground::Grass);
            }
        }
        Ok(())
    }

    pub(super) fn bites(&mut self) -> Result<()> {
        let chances = self.read_cells(&self.rules.bite_chance)?;
        let mut bitten = BTreeSet::new();
        for zombie in self.cells_of(Ground::Zombie) {
            let around = self.neighbours[zombie].iter().copied();
            let grass: Vec<usize> = around.filter(|&n| self.ground[n] == Ground::Grass).collect();
            if self.keys.bite.passes(zombie as u64, chances[zombie]) {
                bitten.extend(self.keys.victim.pick(zombie as u64, &grass));
            }
        }
        self.record_named("zombies_bitten", bitten.len());
        for cell in bitten {
            self.cover(cell, Ground::Zombie);
        }
        Ok(())
    }

    /// Makes the cell grass or a zombie.
    pub(super) fn cover(&mut self, cell: usize, ground: Ground) {
        self.ground[cell] = ground;
        self.bare_times[cell] = 0;
    }

    pub(super) fn can_grow(&self, cell: usize) -> bool {
        self.ground[cell] == Ground::Bare && self.rules.is_open(Thing::Grass, cell)
    }

    pub(super) fn draw_bare_times(&mut self) {
        assert_ne!(self.rules.regrow_after, NEVER);
        for cell in 0..self.space.cells() {
            let time = self.keys.bare.below(cell as u64, self.rules.regrow_after as usize);
            self.bare_times[cell] = if self.can_grow(cell) { time as u64 } else { 0 };
        }
    }
}
