use super::{prelude::*, ticks_without};

impl Turn<'_, '_> {
    /// Every animal pays for its tick and grows hungry or not. Then it may die: of hunger, of old
    /// age or by chance, whichever comes first.
    pub fn live_or_die(&mut self, steps: &[u8], fed: &Selection) {
        let (species, tick, adults) = (self.species, self.land.dice.tick, self.adults);
        self.spend_energy(steps);
        fed.update(self.herd().needs_mut(adults).hungers, |hunger, has_eaten| {
            hunger.0 = ticks_without(hunger.0, has_eaten);
        });

        if species.spends_energy() {
            self.kill(&Selection::of(self.animals().energies, |it| it.0 < 0.0), Event::Starved);
        }
        if let Some(limit) = species.starve_after.0 {
            let starved = Selection::of(self.animals().hungers, move |it| it.0 >= limit);
            self.kill(&starved, Event::Starved);
        }
        if let Some(limit) = species.max_age.0 {
            let old = Selection::of(self.animals().ages, move |it| it.at(tick) >= limit);
            self.kill(&old, Event::Aged);
        }
        if species.death_chance.is_possible() {
            let dies = self.land.dice.key(Purpose::Death).odds(species.death_chance);
            self.kill(
                &Selection::of(self.animals().ids, move |id| dies(id.0)),
                Event::DiedByChance,
            );
        }
    }

    /// `steps` is empty where they cost nothing.
    fn spend_energy(&mut self, steps: &[u8]) {
        let (species, adults) = (self.species, self.adults);
        let (cost, step_cost, most) = (species.cost.0, species.step_cost.0, species.max_energy.0);
        let (vision, vision_cost) =
            (self.animals().values(Trait::Vision, species), species.vision_cost.0);
        let seeing: Vec<f64> = match vision_cost > 0.0 {
            true => (0..adults).map(|row| vision_cost * vision(row)).collect(),
            false => Vec::new(),
        };
        let energies = self.herd().needs_mut(adults).energies;
        parallel::update(energies, move |_, energy| energy.0 -= cost);
        parallel::zip(energies, steps, move |energy, &steps| {
            energy.0 -= step_cost * f64::from(steps)
        });
        parallel::zip(energies, &seeing, |energy, cost| energy.0 -= cost);
        if most.is_finite() {
            parallel::update(energies, move |_, energy| energy.0 = energy.0.min(most));
        }
    }
}
