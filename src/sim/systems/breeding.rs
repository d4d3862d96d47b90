use crate::{
    model::Animals,
    sim::{
        litters::{Litters, Young},
        prelude::*,
        tickets::Ticket,
    },
};

type Traits<'w, 's> = Herds<
    'w,
    's,
    (
        Option<&'static Speed>,
        Option<&'static Vision>,
        Option<&'static BirthChance>,
        Option<&'static BreedEnergy>,
    ),
>;

/// A parent that is fit for it may have a litter, which shares its energy and takes after it.
pub(in crate::sim) fn breeding(
    turn: Turn,
    mut herds: Herds<(&Id, &Position, &Hunger, Option<&Age>, Option<&mut Energy>)>,
    traits: Traits,
    surroundings: Surroundings,
    mut births: Births,
) {
    let (id, species) = (turn.id(), turn.species());
    let (ids, positions, hungers, ages, energies) = herds.acting_mut(id);
    let (_, _, birth_chances, breed_energies) = traits.acting(id);
    let fit = fit_to_breed(species, hungers, ages, energies, breed_energies);
    let parents = lucky(&turn, fit, ids, birth_chances);
    if parents.is_empty() {
        return;
    }
    let kind = species.young.0.unwrap_or(id);
    let litters = Litters { turn: &turn, ids, positions, parents, kind };
    let whole_litter = (!litters.need_room()).then_some(species.litter.0);
    let Some(born) = litters.place(&surroundings, &mut births) else { return };

    let mut young = Animals::on(born.iter().map(|it| it.cell()).collect());
    young.energy = share_energy(energies, &born, whole_litter);
    for &(feature, drift) in &turn.rules.settings[kind].evolves.0 {
        let inherited = inherited(&turn, &traits, kind, feature, &born);
        young.set(feature.into(), mutated(&turn.dice, feature, drift.0, &born, inherited));
    }
    births.add_young(kind, young, born.iter().map(|&it| Young::from(it).parent));
}

fn fit_to_breed(
    species: &Species,
    hungers: &[Hunger],
    ages: &[Age],
    energies: &[Energy],
    breed_energies: &[BreedEnergy],
) -> Selection {
    let (least_age, usual_energy) = (species.breed_age.0, species.breed_energy.0);
    let mut fit = match species.fed_parents {
        true => Selection::of(hungers, |hunger| hunger.0 == 0),
        false => Selection::all(hungers.len()),
    };
    if least_age > 0 {
        fit.remove(&Selection::of(ages, move |age| age.0 < least_age));
    }
    if !breed_energies.is_empty() || usual_energy > 0.0 && energies.is_empty() {
        let (energy, needed) = (own_or(energies, 0.0), own_or(breed_energies, usual_energy));
        fit = fit.filter(move |row| energy(row) >= needed(row));
    } else if usual_energy > 0.0 {
        fit.intersect(&Selection::of(energies, move |energy| energy.0 >= usual_energy));
    }
    fit
}

fn lucky(turn: &Turn, mut fit: Selection, ids: &[Id], own_chances: &[BirthChance]) -> Selection {
    let key = turn.dice.key(Purpose::Breed);
    if !own_chances.is_empty() {
        return fit.filter(move |row| key.passes(ids[row].0, own_chances[row].0));
    }
    let is_lucky = key.odds(turn.species().birth_chance);
    fit.intersect(&Selection::of(ids, move |id| is_lucky(id.0)));
    fit
}

/// Leaves each parent with one share, and gives that of each of the young.
fn share_energy(energies: &mut [Energy], born: &[Ticket], whole_litter: Option<u32>) -> Vec<f64> {
    if energies.is_empty() {
        return Vec::new();
    }
    let rows = born.iter().map(|&it| Young::from(it).row);
    let shares: Vec<f64> = if let Some(litter) = whole_litter {
        rows.clone().map(|row| energies[row].0 / f64::from(litter + 1)).collect()
    } else {
        let mut sharers = vec![1u8; energies.len()];
        rows.clone().for_each(|row| sharers[row] += 1);
        rows.clone().map(|row| energies[row].0 / f64::from(sharers[row])).collect()
    };
    rows.zip(&shares).for_each(|(row, &share)| energies[row].0 = share);
    shares
}

/// Each one's parent's own value, or else the setting of the young's species.
fn inherited(
    turn: &Turn,
    traits: &Traits,
    kind: SpeciesId,
    feature: Trait,
    born: &[Ticket],
) -> Vec<f64> {
    let (speeds, visions, birth_chances, breed_energies) = traits.acting(turn.id());
    let (rows, usual) =
        (born.iter().map(|&it| Young::from(it).row), turn.rules.settings[kind].usual(feature));
    match feature {
        Trait::Speed => rows.map(own_or(speeds, usual)).collect(),
        Trait::Vision => rows.map(own_or(visions, usual)).collect(),
        Trait::BirthChance => rows.map(own_or(birth_chances, usual)).collect(),
        Trait::BreedEnergy => rows.map(own_or(breed_energies, usual)).collect(),
    }
}

fn mutated(
    dice: &Dice,
    feature: Trait,
    drift: f64,
    born: &[Ticket],
    mut values: Vec<f64>,
) -> Vec<f64> {
    const { assert!(Trait::ALL.len() == 4, "a fifth trait needs draws of its own") };
    let key = dice.key(Purpose::Mutate);
    for (value, Young { parent, number, .. }) in
        values.iter_mut().zip(born.iter().map(|&it| it.into()))
    {
        let luck = key.varied(4 * number + feature as usize).unit(parent);
        *value = (*value + drift * (2.0 * luck - 1.0)).clamp(0.0, feature.greatest());
    }
    values
}
