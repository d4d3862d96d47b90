use crate::sim::{
    prelude::*,
    turn::{Meal, StepsTaken},
};

/// Every animal pays for its tick, and grows hungrier unless it has eaten. It starves if its energy
/// runs out, or if it has gone too long without a meal.
pub(in crate::sim) fn hunger(
    turn: Turn,
    meal: Res<Meal>,
    steps: Res<StepsTaken>,
    mut herds: Herds<(&mut Hunger, Option<&mut Energy>, Option<&Vision>)>,
    mut deaths: Deaths,
) {
    let (id, species) = (turn.id(), turn.species());
    let (hungers, energies, visions) = herds.acting_mut(id);
    meal.fed.count_ticks_without(hungers);
    spend_energy(species, energies, &steps.0, visions);

    if species.spends_energy() {
        deaths.kill(id, Selection::of(energies, |energy| energy.0 < 0.0), Event::Starved);
    }
    if let Some(limit) = species.starve_after.0 {
        deaths.kill(id, Selection::of(hungers, move |hunger| hunger.0 >= limit), Event::Starved);
    }
}

fn spend_energy(species: &Species, energies: &mut [Energy], steps: &[u8], visions: &[Vision]) {
    let (cost, step_cost, vision_cost) =
        (species.cost.0, species.step_cost.0, species.vision_cost.0);
    parallel::update(energies, move |_, energy| energy.0 -= cost);
    parallel::zip(energies, steps, move |energy, &steps| energy.0 -= step_cost * f64::from(steps));
    if vision_cost > 0.0 {
        let vision = own_or(visions, species.vision.0);
        parallel::update(energies, move |row, energy| energy.0 -= vision_cost * vision(row));
    }
    let most = species.max_energy.0;
    if most.is_finite() {
        parallel::update(energies, move |_, energy| energy.0 = energy.0.min(most));
    }
}
