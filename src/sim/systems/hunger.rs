use crate::{
    model::{Numeric, Signed},
    sim::{
        feeding::{Course, Feeding},
        prelude::*,
        turn::StepsTaken,
    },
};

/// Every animal gains from its meal or grows hungrier, and pays for its tick. It starves if its energy
/// runs out, or if it has gone too long without a meal.
pub(in crate::sim) fn hunger(
    turn: Turn,
    mut feeding: ResMut<Feeding>,
    steps: Res<StepsTaken>,
    mut herds: Herds<(&mut Hunger, Option<&mut Energy>, Option<&Vision>)>,
    mut deaths: Deaths,
) {
    let (id, species) = (turn.id(), turn.species());
    let (hungers, energies, visions) = herds.acting_mut(id);
    let mut fed = Selection::none(hungers.len());
    for (course, (_, gain)) in feeding.courses.drain(..).zip(&species.eats.0) {
        gain_energy(&course, turn.value(gain), energies);
        fed.add(&course.eaters);
    }
    fed.count_ticks_without(hungers);
    spend_energy(&turn, energies, &steps.0, visions);

    deaths.kill(id, Selection::of(energies, |energy| energy.0 < 0.0), Event::Starved);
    if let Some(limit) = species.starve_after.0 {
        deaths.kill(id, Selection::of(hungers, move |hunger| hunger.0 >= limit), Event::Starved);
    }
}

fn gain_energy(Course { eaters, amounts }: &Course, gain: Values, energies: &mut [Energy]) {
    match gain.alike() {
        Some(0.0) => {}
        _ if eaters.is_empty() => {}
        Some(gain) if amounts.is_empty() => eaters.update(energies, move |energy, has_eaten| {
            energy.0 = std::hint::select_unpredictable(has_eaten, energy.0 + gain, energy.0);
        }),
        _ => eaters.rows().for_each(|row| {
            let amount = amounts.get(row).unwrap_or(&1.0);
            energies[row].0 += (gain.at(row) * amount).min(Signed::<true>::MOST);
        }),
    }
}

fn spend_energy(turn: &Turn, energies: &mut [Energy], steps: &[u8], visions: &[Vision]) {
    let species = turn.species();
    let (step_cost, vision_cost) = (species.step_cost.0, species.vision_cost.0);
    turn.value(&species.cost).update(energies, |energy, cost| energy.0 -= cost);
    parallel::zip(energies, steps, move |energy, &steps| energy.0 -= step_cost * f64::from(steps));
    if vision_cost > 0.0 {
        let vision = own_or(visions, turn.value(&species.vision));
        parallel::update(energies, move |row, energy| energy.0 -= vision_cost * vision(row));
    }
    if species.max_energy.number() != f64::INFINITY {
        turn.value(&species.max_energy).update(energies, |it, most| it.0 = it.0.min(most));
    }
}
