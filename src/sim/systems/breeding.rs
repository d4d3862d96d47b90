use crate::sim::{
    heredity::Brood,
    litters::{Litters, Young},
    mates::Mates,
    prelude::*,
    senses::Rounded,
    tickets::Ticket,
};

/// A parent that is fit for it, and finds a mate if it needs one, may have a litter. The young take of
/// its energy, and after it.
pub(in crate::sim) fn breeding(
    turn: Turn,
    herds: Herds<(
        (&Id, &Position, &Hunger, Option<&Age>, Option<&Energy>),
        (Option<&BirthChance>, Option<&BreedEnergy>),
    )>,
    surroundings: Surroundings,
    mut births: Births,
) {
    let (id, species) = (turn.id(), turn.species());
    let ((ids, positions, hungers, ages, energies), (birth_chances, breed_energies)) =
        herds.acting(id);
    let fit = fit_to_breed(&turn, hungers, ages, energies, breed_energies);
    let mut parents = lucky(&turn, fit, ids, birth_chances);
    if parents.is_empty() {
        return;
    }
    let sizes =
        &Rounded::draw::<Speed>(&turn.dice, Purpose::Litter, ids, &[], turn.value(&species.litter));
    if !sizes.all_exceed(0) {
        parents = parents.filter(|row| sizes.of(row) > 0);
    }
    let mates = &find_mates(&turn, &mut parents, ids, positions);
    let kind = species.young.0.unwrap_or(id);
    let litters = Litters { turn: &turn, ids, positions, parents, sizes, kind };
    let whole_litters = (!litters.need_room()).then_some(sizes);
    let Some(born) = &litters.place(&surroundings, &mut births) else { return };

    let mut young = Brood { turn: &turn, surroundings: &surroundings, kind, born, mates }.young();
    let left;
    (young.energy, left) = share_energy(&turn, energies, born, whole_litters);
    births.charge_parents(id, left);
    births.add_young(kind, young, born.iter().map(|&it| Young::from(it).parent));
}

fn fit_to_breed(
    turn: &Turn,
    hungers: &[Hunger],
    ages: &[Age],
    energies: &[Energy],
    breed_energies: &[BreedEnergy],
) -> Selection {
    let species = turn.species();
    let (least_age, least_energy) =
        (turn.value(&species.breed_age), turn.value(&species.breed_energy));
    let mut fit = match species.fed_parents {
        true => Selection::of(hungers, |hunger| hunger.0 == 0),
        false => Selection::all(hungers.len()),
    };
    match least_age.alike().map(|age| age as u32) {
        Some(0) => {}
        Some(least) => fit.remove(&Selection::of(ages, move |age| age.0 < least)),
        None => fit = fit.filter(move |row| f64::from(ages[row].0) >= least_age.at(row)),
    }
    match least_energy.alike().filter(|_| breed_energies.is_empty()) {
        Some(0.0) => {}
        Some(least) if !energies.is_empty() => {
            fit.intersect(&Selection::of(energies, move |energy| energy.0 >= least));
        }
        _ => {
            let (energy, needed) =
                (own_or(energies, Values::all(0.0)), own_or(breed_energies, least_energy));
            fit = fit.filter(move |row| energy(row) >= needed(row));
        }
    }
    fit
}

fn lucky(turn: &Turn, mut fit: Selection, ids: &[Id], own_chances: &[BirthChance]) -> Selection {
    let key = turn.dice.key(Purpose::Breed);
    if !own_chances.is_empty() {
        return fit.filter(move |row| key.passes(ids[row].0, own_chances[row].0));
    }
    fit.intersect(&turn.value(&turn.species().birth_chance).lucky(key, ids));
    fit
}

/// Leaves out the parents that find none. Gives the row of each other's mate, if the young take after it.
fn find_mates(
    turn: &Turn,
    parents: &mut Selection,
    ids: &[Id],
    positions: &[Position],
) -> Vec<u32> {
    let Some(all) = Mates::of(turn, ids, positions) else { return Vec::new() };
    if !turn.species().reads_mates() {
        *parents = parents.clone().filter(|row| all.has_any(row, positions[row].0));
        return Vec::new();
    }
    let mut mates = vec![0; ids.len()];
    let found = parents.map(|row| (row, all.pick(ids[row], positions[row].0)));
    for (row, mate) in found {
        mates[row] = mate.unwrap_or_default();
        parents.set(row, mate.is_some());
    }
    mates
}

/// The energy of each of the young, and its parent's row with what that is left with.
fn share_energy(
    turn: &Turn,
    energies: &[Energy],
    born: &[Ticket],
    whole_litters: Option<&Rounded>,
) -> (Vec<f64>, Vec<(u32, f64)>) {
    if energies.is_empty() {
        return Default::default();
    }
    let rows = born.iter().map(|&it| Young::from(it).row);
    let counted = whole_litters.is_none().then(|| {
        let mut sizes = vec![0; energies.len()];
        rows.clone().for_each(|row| sizes[row] += 1);
        Rounded::Each(sizes)
    });
    let sizes = whole_litters.or(counted.as_ref()).expect("one of the two is given");
    let gift = &turn.species().young_energy;
    let gift = gift.is_given().then(|| turn.value(gift));
    let share = |row: usize| {
        let (energy, size) = (energies[row].0, f64::from(sizes.of(row)));
        let share = gift.map_or(energy / (size + 1.0), |gift| gift.at(row));
        (share, if gift.is_some() { energy - size * share } else { share })
    };
    let mut shares = vec![0.0; born.len()];
    let give = |(row, young): (usize, &mut f64)| {
        let (share, left) = share(row);
        *young = share;
        (row as u32, left)
    };
    let left = rows.zip(&mut shares).map(give).collect();
    (shares, left)
}
