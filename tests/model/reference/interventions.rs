//! The step "Interventions".

use std::collections::BTreeSet;

use super::{
    Ground, Result, Thing, World,
    rules::{Amount, Intervention, NEVER},
};

/// A setting that is to get its former value back.
#[derive(Clone)]
pub struct Loan {
    ends: u64,
    key: String,
    former: String,
}

impl World {
    pub(super) fn interventions(&mut self) -> Result<()> {
        let ended: Vec<Loan> = self.loans.extract_if(.., |loan| loan.ends == self.tick).collect();
        for loan in ended.iter().rev() {
            self.set(&loan.key, &loan.former);
        }
        for (i, intervention) in self.rules.clone().interventions.iter().enumerate() {
            let when = || intervention.when.as_ref().map_or(Ok(1.0), |it| self.read_once(it));
            if !intervention.is_due(self.tick) || when()? == 0.0 {
                continue;
            }
            match (intervention.remove, intervention.add) {
                (Some(Thing::Species(s)), _) => self.cull(s, intervention, i)?,
                (_, Some(Thing::Species(s))) => self.release(s, intervention, i)?,
                (None, None) => self.change_settings(intervention),
                _ => self.mow_or_sow(intervention, i)?,
            }
        }
        Ok(())
    }

    fn cull(&mut self, s: usize, intervention: &Intervention, i: usize) -> Result<()> {
        let condition = intervention.condition.as_ref();
        let truths = condition.map(|it| self.read_animals(it, |a| a.species == s)).transpose()?;
        let seen = self.animals.iter().enumerate().filter(|&(place, animal)| {
            animal.species == s
                && self.is_in_zone(intervention, animal.cell)
                && truths.as_ref().is_none_or(|truths| truths[place] != 0.0)
        });
        let ids = seen.map(|(_, animal)| animal.id).collect();
        let chosen = BTreeSet::from_iter(self.choose(intervention, i, ids)?);
        self.kill(s, "removed", |animal| chosen.contains(&animal.id));
        Ok(())
    }

    fn release(&mut self, s: usize, intervention: &Intervention, i: usize) -> Result<()> {
        let sees = self.seen_cells(intervention)?;
        let site = self.site(s, |cell| sees[cell]);
        let cells = match intervention.amount {
            Amount::Share(..) => self.choose_cells(intervention, i, site.free)?,
            _ => {
                self.scatter(site, self.amount(intervention, i, 0)?, self.keys.add, self.next_id)?
            }
        };
        self.record(s, "added", cells.len());
        self.appear(s, &cells)
    }

    fn mow_or_sow(&mut self, intervention: &Intervention, i: usize) -> Result<()> {
        let (sees, sows) = (self.seen_cells(intervention)?, intervention.add.is_some());
        let fits =
            |cell| if sows { self.can_grow(cell) } else { self.ground[cell] == Ground::Grass };
        let cells = self.land().filter(|&cell| sees[cell] && fits(cell)).collect();
        for cell in self.choose_cells(intervention, i, cells)? {
            if sows { self.cover(cell, Ground::Grass) } else { self.ground[cell] = Ground::Bare }
        }
        Ok(())
    }

    fn is_in_zone(&self, intervention: &Intervention, cell: usize) -> bool {
        intervention.zone.is_none_or(|zone| self.rules.zones[zone].has_cell[cell])
    }

    fn seen_cells(&self, intervention: &Intervention) -> Result<Vec<bool>> {
        let truths = intervention.condition.as_ref().map(|it| self.read_cells(it)).transpose()?;
        let is_true = |cell: usize| truths.as_ref().is_none_or(|truths| truths[cell] != 0.0);
        Ok((0..self.space.cells())
            .map(|c| self.is_in_zone(intervention, c) && is_true(c))
            .collect())
    }

    /// In cell order.
    fn choose_cells(
        &self,
        intervention: &Intervention,
        i: usize,
        cells: BTreeSet<usize>,
    ) -> Result<Vec<usize>> {
        let mut chosen =
            self.choose(intervention, i, cells.iter().map(|&it| it as u64).collect())?;
        chosen.sort();
        Ok(chosen.into_iter().map(|cell| cell as usize).collect())
    }

    fn choose(&self, intervention: &Intervention, i: usize, all: Vec<u64>) -> Result<Vec<u64>> {
        Ok(self.keys.remove.varied(i).lowest(self.amount(intervention, i, all.len())?, all))
    }

    fn amount(&self, intervention: &Intervention, i: usize, n: usize) -> Result<usize> {
        Ok(match &intervention.amount {
            Amount::Share(part, whole) if !self.is_set("rounded_shares") => {
                let fraction = (n as u128 * part % whole) as f64 / *whole as f64;
                (n as u128 * part / whole) as usize
                    + usize::from(self.keys.amount.varied(i).passes(0, fraction))
            }
            Amount::Share(part, whole) => ((2 * n as u128 * part + whole) / (2 * whole)) as usize,
            Amount::Number(formula) => {
                self.keys.amount.varied(i).round(0, self.read_once(formula)?)
            }
        })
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
}
