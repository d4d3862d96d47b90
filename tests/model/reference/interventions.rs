//! The step "Interventions".

use std::collections::BTreeSet;

use super::{
    Ground, Key, Thing, World,
    rules::{Intervention, NEVER},
};

/// A setting that is to get its former value back.
pub struct Loan {
    ends: u64,
    key: String,
    former: String,
}

impl World {
    pub(super) fn interventions(&mut self) {
        let ended: Vec<Loan> = self.loans.extract_if(.., |loan| loan.ends == self.tick).collect();
        for loan in ended.iter().rev() {
            self.set(&loan.key, &loan.former);
        }
        for (i, intervention) in self.rules.interventions.clone().iter().enumerate() {
            if intervention.is_due(self.tick) {
                self.intervene(intervention, self.keys.remove.varied(i));
            }
        }
    }

    fn intervene(&mut self, intervention: &Intervention, key: Key) {
        let sees = match intervention.zone {
            Some(zone) => self.rules.zones[zone].has_cell.clone(),
            None => vec![true; self.space.cells()],
        };
        let choose = |all: Vec<u64>| key.lowest(intervention.amount_of(all.len()), all);
        let choose_cells = |all: Vec<usize>| {
            let seen = all.into_iter().filter(|&cell| sees[cell]).map(|cell| cell as u64);
            choose(seen.collect()).into_iter().map(|cell| cell as usize)
        };
        match (intervention.remove, intervention.add) {
            (Some(Thing::Species(s)), _) => {
                let seen = self.animals.iter().filter(|a| a.species == s && sees[a.cell]);
                let chosen = BTreeSet::from_iter(choose(seen.map(|animal| animal.id).collect()));
                let removed = self.remove(|animal| chosen.contains(&animal.id));
                self.record(s, "removed", removed);
            }
            (Some(Thing::Grass), _) => {
                for cell in choose_cells(self.cells_of(Ground::Grass)) {
                    self.ground[cell] = Ground::Bare;
                }
            }
            (_, Some(Thing::Species(s))) => {
                let added = self.scatter(s, intervention.amount.parse().unwrap(), &sees);
                self.record(s, "added", added);
            }
            (_, Some(Thing::Grass)) => {
                let bare = (0..self.space.cells()).filter(|&cell| self.can_grow(cell)).collect();
                choose_cells(bare).for_each(|cell| self.cover(cell, Ground::Grass));
            }
            (None, None) => self.change_settings(intervention),
        }
    }

    /// Returns how many appeared.
    pub(super) fn scatter(&mut self, species: usize, amount: u64, sees: &[bool]) -> usize {
        let mut open = self.open_cells(species);
        open.retain(|&cell| sees[cell]);
        let mut cells: Vec<usize> =
            (0..amount).filter_map(|k| self.keys.add.pick(self.next_id + k, &open)).collect();
        cells.sort();
        for &cell in &cells {
            self.appear(species, cell);
        }
        cells.len()
    }

    fn change_settings(&mut self, intervention: &Intervention) {
        for (key, value) in &intervention.set {
            if intervention.lasts != NEVER {
                let (ends, former) = (self.tick + intervention.lasts, self.settings.get(key));
                self.loans.push(Loan { ends, key: key.clone(), former });
            }
            self.set(key, value);
        }
    }
}

impl Intervention {
    fn is_due(&self, tick: u64) -> bool {
        (self.at..=self.until).contains(&tick) && (tick - self.at).is_multiple_of(self.every)
    }

    fn amount_of(&self, n: usize) -> usize {
        let Some(percent) = self.amount.strip_suffix('%') else {
            return self.amount.parse().unwrap();
        };
        let (whole, decimals) = percent.split_once('.').unwrap_or((percent, ""));
        let numerator: u128 = format!("{whole}{decimals}").parse().unwrap();
        let denominator = 100 * 10u128.pow(decimals.len() as u32);
        ((2 * n as u128 * numerator + denominator) / (2 * denominator)) as usize
    }
}
