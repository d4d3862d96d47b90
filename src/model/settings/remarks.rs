//! Settings that are allowed, but cannot act. A note must be true of the whole run that lies ahead.

use std::ops::RangeInclusive;

use super::{Action, Breeding, Intervention, Owner, Setting, Settings, Species, Trait};
use crate::{error::Warning, model::SpeciesId};

/// Whether it holds, the fields that are then idle, and why.
type Idleness = (bool, &'static [&'static str], &'static str);

const OF_ONE_PARENT: &[&str] =
    &["breed_energy", "breed_age", "litter", "young", "mate", "young_energy"];
/// A change of any of these may leave a species unable to breed.
const OF_FERTILITY: [&str; 5] =
    ["breed_energy", "breed_age", "birth_chance", "max_energy", "max_age"];
/// The keys that can change, and that the start has read before any intervention acts.
#[rustfmt::skip]
const READ_BY_THE_START: [&str; 14] = [
    "value", "energy", "scatter_on", "start", "max_age", "one_per_cell", "regrow_after", "area", "closed_to",
    "speed", "vision", "birth_chance", "breed_energy", "evolves",
];

/// A note on each setting that has been changed from `base` to no effect. Interventions act from the
/// tick `first` on.
pub(crate) fn remarks(settings: &Settings, base: &Settings, first: u64) -> Vec<Warning> {
    let changed = settings.differences(base).map(|(setting, _)| setting).collect::<Vec<_>>();
    remarks_on(settings, &changed, first).into_iter().chain(lookalikes(settings)).collect()
}

/// The same, for some settings whatever their values.
pub(crate) fn remarks_on(settings: &Settings, wanted: &[Setting], first: u64) -> Vec<Warning> {
    let mut notes: Vec<_> =
        wanted.iter().filter_map(|it| Some((it, note(settings, it, first)?))).collect();
    let mut later = None;
    for (key, value) in coming_changes(settings, first) {
        if notes.is_empty() {
            break;
        }
        // Each is also tried alone, since the others may have ended by then.
        let (together, mut alone) =
            (later.get_or_insert_with(|| settings.clone()), settings.clone());
        if together.set(key, value).and(alone.set(key, value)).is_ok() {
            notes.retain(|it| {
                [&*together, &alone].iter().all(|then| note(then, it.0, first).is_some())
            });
        }
    }
    let mut notes: Vec<Warning> =
        notes.into_iter().map(|(it, note)| Warning::new(note).on_key(it.key.clone())).collect();
    notes.dedup_by_key(|note| note.headline());
    notes
}

/// A note on each intervention that first acts after a run of these ticks has ended.
pub(crate) fn too_late(settings: &Settings, ticks: RangeInclusive<u64>) -> Vec<Warning> {
    let (first, last) = ticks.into_inner();
    let late = |(name, it): (&String, &Intervention)| {
        let due = it.next_from(0).filter(|&due| due > last && last > first)?;
        let message = format!(
            "{name} does not act in this run: it is due at tick {due}, after the last, {last}"
        );
        Some(Warning::new(message).on_key(format!("{name}.at")))
    };
    settings.each_intervention().filter_map(late).collect()
}

fn coming_changes(settings: &Settings, first: u64) -> Vec<&(String, String)> {
    let mut all: Vec<_> =
        settings.interventions.iter().filter(|it| it.next_from(first).is_some()).collect();
    crate::sort::by_key(&mut all, |it| it.next_from(first));
    all.into_iter().flat_map(|it| &it.set.0).collect()
}

fn note(settings: &Settings, setting: &Setting, first: u64) -> Option<String> {
    let (key, field) = (&setting.key, setting.field.name);
    let mut reasons = reasons(settings, setting.owner, first).into_iter();
    if let Some((.., why)) = reasons.find(|it| it.0 && it.1.contains(&field)) {
        return Some(format!("{key} has no effect, because {why}"));
    } else if let Some(name) = overwriter(settings, setting).filter(|_| first == 0) {
        return Some(format!(
            "{key} has no effect, because the intervention {name} sets it at tick 0"
        ));
    }
    let Owner::Species(id) = setting.owner else { return None };
    let why = settings[id].why_none_breeds().filter(|_| OF_FERTILITY.contains(&field))?;
    Some(format!("the {} never breed, because {why}", settings.names.of_species(id)))
}

fn overwriter<'a>(settings: &'a Settings, setting: &Setting) -> Option<&'a String> {
    let covers = |key: &String| *key == setting.key || setting.key.starts_with(&format!("{key}."));
    let is_for_good = |it: &Intervention| it.is_due(0) && !it.lasts.is_set() && !it.when.is_given();
    let evolves =
        |it: Trait| setting.owner.species().is_some_and(|id| settings[id].does_evolve(it));
    let is_usual = Trait::ALL.into_iter().any(|it| it.key() == setting.field.name && !evolves(it));
    let is_unread_parameter =
        matches!(setting.owner, Owner::Parameter(place) if !settings.start_reads(place));
    let place = settings
        .interventions
        .iter()
        .position(|it| is_for_good(it) && it.set.0.iter().any(|set| covers(&set.0)))?;
    (is_usual || is_unread_parameter || !READ_BY_THE_START.contains(&setting.field.name))
        .then(|| &settings.names.interventions[place])
}

fn reasons(settings: &Settings, owner: Owner, first: u64) -> Vec<Idleness> {
    match owner {
        Owner::Species(id) => idle_in_species(settings, id),
        Owner::Intervention(place) => idle_in_intervention(&settings.interventions[place], first),
        Owner::Attribute(id, _) => {
            vec![(!settings[id].has_litters(), &["born"], "they have no litters")]
        }
        Owner::Grass => {
            vec![(settings.grass.patches.0.is_some(), &["density"], "the grass starts in patches")]
        }
        Owner::Layer(place) => {
            let it = &settings.layers[place];
            vec![
                (it.map.0.is_none(), &["missing"], "it has no map"),
                (!it.classes.0.is_empty(), &["range"], "it has classes"),
            ]
        }
        Owner::Global(place) => {
            vec![(
                settings.globals[place].data.0.is_none(),
                &["column", "repeats"],
                "it has no data",
            )]
        }
        Owner::Parameter(place) => {
            vec![(!settings.is_read(place), &["value"], "no formula reads it")]
        }
        _ => Vec::new(),
    }
}

fn idle_in_species(settings: &Settings, id: SpeciesId) -> Vec<Idleness> {
    let it = &settings[id];
    let (is_blind, is_still) = (!it.may_have(Trait::Vision), !it.may_have(Trait::Speed));
    let (is_single, is_barren) = (it.breeding == Breeding::Single, !it.breeds(it.breeding));
    let is_born_of = |(parent, species): (SpeciesId, &Species)| {
        species.has_litters() && species.young.0.unwrap_or(parent) == id
    };
    let drifts_in_vain = it.evolves.0.iter().all(|drift| drift.1.0 > 0.0)
        && !settings.each_species().any(is_born_of);
    let uses_vision =
        it.has_aims() || it.does_jump() || it.vision_cost.0 > 0.0 || it.does_evolve(Trait::Vision);
    let eats_things = it.eats.0.iter().any(|food| food.0.population().is_some());
    vec![
        (
            is_still,
            &["straight_chance", "step_cost", "seeks", "flees", "prefers", "jumps"],
            "its speed is 0",
        ),
        (is_blind, &["seeks", "flees", "vision_cost"], "its vision is 0"),
        (!uses_vision, &["vision"], "it neither seeks nor flees anything"),
        (!it.prefers.number().is_nan(), &["prefers"], "it is the same for every cell"),
        (it.does_jump(), &["straight_chance"], "it jumps"),
        (it.colour_by.is_none(), &["colours", "colour_range"], "it has no `colour_by`"),
        (!it.mate.is_given(), &["mate_radius"], "it needs no `mate`"),
        (it.eats.0.is_empty(), &["shares_food", "bite"], "it eats nothing"),
        (!eats_things, &["shares_food"], "it eats only layers"),
        (!is_single, OF_ONE_PARENT, "its breeding is `neighbours`"),
        (is_single, &["parents"], "its breeding is `single`"),
        (is_barren && !it.does_evolve(Trait::BreedEnergy), OF_ONE_PARENT, "its birth_chance is 0"),
        (
            drifts_in_vain && it.evolving().next().is_some(),
            &["evolves"],
            "none is born of a single parent",
        ),
    ]
}

fn idle_in_intervention(it: &Intervention, first: u64) -> Vec<Idleness> {
    let what = &["amount", "remove", "add", "set", "lasts", "zone", "where", "when"];
    let has_acted = it.next_from(0).is_some();
    vec![
        (matches!(it.action(), Action::Set(_)), &["amount"], "it neither removes nor adds"),
        (it.at.is_set() && !has_acted, &["at"], "`until` comes before it"),
        (!it.every.is_set() && has_acted, &["until"], "there is no `every`"),
        (has_acted && it.next_from(first).is_none(), what, "it has acted for the last time"),
    ]
}

fn lookalikes(settings: &Settings) -> Vec<Warning> {
    let looks = super::looks(settings);
    let alike = |(place, name): (usize, &String)| {
        let same = |other: &super::Look| other.letter == looks[place].letter;
        let other = &settings.names.species[looks[..place].iter().position(same)?];
        Some(Warning::new(format!("{name} and {other} have the same letter")))
            .map(|warning| warning.on_key(format!("{name}.letter")))
    };
    settings.names.species.iter().enumerate().filter_map(alike).collect()
}
