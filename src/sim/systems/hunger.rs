use crate::sim::{
    prelude::*,
    turn::{Meal, StepsTaken},
};

/// Every animal gains from its meal or grows hungrier, and pays for its tick. It starves if its energy
/// runs out, or if it has gone too long without a meal.
pub(in crate::sim) fn hunger(
    turn: Turn,
    mut meal: ResMut<Meal>,
    steps: Res<StepsTaken>,
    mut herds: Herds<(&mut Hunger, Option<&mut Energy>, Option<&Vision>)>,
    mut deaths: Deaths,
) {
    let (id, species) = (turn.id(), turn.species());
    let (hungers, energies, visions) = herds.acting_mut(id);
    let mut fed = Selection::none(hungers.len());
    for (eaters, &(_, gain)) in meal.courses.drain(..).zip(&species.eats.0) {
        gain_energy(&eaters, gain.0, energies);
        fed.add(&eaters);
    }
    fed.count_ticks_without(hungers);
    spend_energy(species, energies, &steps.0, visions);

    if species.spends_energy() {
        deaths.kill(id, Selection::of(energies, |energy| energy.0 < 0.0), Event::Starved);
    }
    if let Some(limit) = species.starve_after.0 {
        deaths.kill(id, Selection::of(hungers, move |hunger| hunger.0 >= limit), Event::Starved);
    }
}

fn gain_energy(eaters: &Selection, gain: f64, energies: &mut [Energy]) {
    if gain > 0.0 && !eaters.is_empty() {
        eaters.update(energies, move |energy, has_eaten| {
            energy.0 = std::hint::select_unpredictable(has_eaten, energy.0 + gain, energy.0);
        });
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
