//! Settings that are allowed, but do nothing as things stand.

use super::{Action, Breeding, Intervention, Owner, Settings, Species, Trait};
use crate::{error::Warning, model::SpeciesId};

/// Whether it holds, the fields that are then idle, and why.
type Idleness = (bool, &'static [&'static str], &'static str);

const OF_ONE_PARENT: &[&str] =
    &["breed_energy", "breed_age", "litter", "young", "mate", "young_energy"];

/// A note on each setting that has been changed from `base` to no effect.
pub(crate) fn remarks(settings: &Settings, base: &Settings) -> Vec<Warning> {
    let remark = |(setting, _): (super::Setting, String)| {
        let reasons = match setting.owner {
            Owner::Species(id) => idle_in_species(settings, id),
            Owner::Intervention(place) => idle_in_intervention(&settings.interventions[place]),
            Owner::Attribute(id, _) => {
                vec![(!settings[id].has_litters(), &["born"][..], "they have no litters")]
            }
            Owner::Layer(place) => {
                vec![(settings.layers[place].map.0.is_none(), &["missing"][..], "it has no map")]
            }
            Owner::Global(place) => {
                let lacks_data = settings.globals[place].data.0.is_none();
                vec![(lacks_data, &["column", "repeats"][..], "it has no data")]
            }
            _ => return None,
        };
        let applies = |reason: &Idleness| reason.0 && reason.1.contains(&setting.field.name);
        let (.., why) = reasons.into_iter().find(applies)?;
        let message = format!("{} has no effect, because {why}", setting.key);
        Some(Warning::new(message).on_key(setting.key))
    };
    settings.differences(base).filter_map(remark).chain(lookalikes(settings)).collect()
}

fn idle_in_species(settings: &Settings, id: SpeciesId) -> Vec<Idleness> {
    let it = &settings[id];
    let (is_blind, is_still) = (!it.may_have(Trait::Vision), !it.may_have(Trait::Speed));
    let (is_single, is_barren) = (it.breeding == Breeding::Single, !it.breeds(it.breeding));
    let is_born_of = |(parent, species): (SpeciesId, &Species)| {
        species.has_litters() && species.young.0.unwrap_or(parent) == id
    };
    vec![
        (
            is_still,
            &["straight_chance", "step_cost", "seeks", "flees", "prefers", "jumps"],
            "its speed is 0",
        ),
        (is_blind, &["seeks", "flees", "vision_cost", "jumps"], "its vision is 0"),
        (!it.has_aims() && !it.does_jump(), &["vision"], "it neither seeks nor flees anything"),
        (it.does_jump(), &["straight_chance"], "it jumps"),
        (!it.mate.is_given(), &["mate_radius"], "it needs no `mate`"),
        (it.eats.0.is_empty(), &["shares_food", "bite"], "it eats nothing"),
        (!is_single, OF_ONE_PARENT, "its breeding is `neighbours`"),
        (is_single, &["parents"], "its breeding is `single`"),
        (is_barren, OF_ONE_PARENT, "its birth_chance is 0"),
        (!settings.each_species().any(is_born_of), &["evolves"], "none is born of a single parent"),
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

fn idle_in_intervention(it: &Intervention) -> Vec<Idleness> {
    vec![
        (matches!(it.action(), Action::Set(_)), &["amount"], "it neither removes nor adds"),
        (it.at.is_set() && it.next_from(0).is_none(), &["at"], "`until` comes before it"),
        (!it.every.is_set() && it.next_from(0).is_some(), &["until"], "there is no `every`"),
    ]
}
