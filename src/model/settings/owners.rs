//! What has settings: all that a scenario names, the grass, the zombies, and the scenario itself.

use std::{borrow::Cow, sync::Arc};

use super::{Settings, section::Section};
use crate::model::{Group, SpeciesId};

/// What the first part of a key names. The numbers are places in the scenario's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Parameter(usize),
    Global(usize),
    Grass,
    Layer(usize),
    Species(SpeciesId),
    Attribute(SpeciesId, usize),
    Zombies,
    Zone(usize),
    Intervention(usize),
    Measure(usize),
    /// The scenario itself, whose keys have no first part.
    Top,
}

impl Owner {
    pub fn species(self) -> Option<SpeciesId> {
        match self {
            Self::Species(id) | Self::Attribute(id, _) => Some(id),
            _ => None,
        }
    }

    /// With its place there.
    pub fn group(self) -> Option<(Group, usize)> {
        Some(match self {
            Self::Parameter(place) => (Group::Parameters, place),
            Self::Global(place) => (Group::Globals, place),
            Self::Layer(place) => (Group::Layers, place),
            Self::Species(id) => (Group::Species, id.index()),
            Self::Zone(place) => (Group::Zones, place),
            Self::Intervention(place) => (Group::Interventions, place),
            Self::Measure(place) => (Group::Measures, place),
            Self::Grass | Self::Attribute(..) | Self::Zombies | Self::Top => return None,
        })
    }

    /// The field that its name alone stands for.
    pub fn main_field(self) -> Option<&'static str> {
        match self {
            Self::Parameter(_) => Some("value"),
            Self::Measure(_) => Some("formula"),
            Self::Attribute(..) => Some("start"),
            _ => None,
        }
    }
}

/// The section of an owner, borrowed as the further arguments say.
macro_rules! section_of {
    ($settings:ident, $interventions:expr, $owner:ident, $($borrow:tt)*) => {
        match $owner {
            Owner::Parameter(place) => $($borrow)* $settings.parameters[place],
            Owner::Global(place) => $($borrow)* $settings.globals[place],
            Owner::Grass => $($borrow)* $settings.grass,
            Owner::Layer(place) => $($borrow)* $settings.layers[place],
            Owner::Species(id) => $($borrow)* $settings.species[id.index()],
            Owner::Attribute(id, place) => $($borrow)* $settings.species[id.index()].attributes[place],
            Owner::Zombies => $($borrow)* $settings.zombies,
            Owner::Zone(place) => $($borrow)* $settings.zones[place],
            Owner::Intervention(place) => $($borrow)* $interventions[place],
            Owner::Measure(place) => $($borrow)* $settings.measures[place],
            Owner::Top => $($borrow)* $settings.top,
        }
    };
}

impl Settings {
    /// In the order in which they are listed.
    pub(crate) fn owners(&self) -> Vec<Owner> {
        let has_grass = !self.names.lacks_grass;
        let mut all: Vec<Owner> = (0..self.parameters.len()).map(Owner::Parameter).collect();
        all.extend((0..self.globals.len()).map(Owner::Global));
        all.extend(has_grass.then_some(Owner::Grass));
        all.extend((0..self.layers.len()).map(Owner::Layer));
        for (id, species) in self.each_species() {
            all.push(Owner::Species(id));
            all.extend((0..species.attributes.len()).map(|place| Owner::Attribute(id, place)));
        }
        all.extend(has_grass.then_some(Owner::Zombies));
        all.extend((0..self.zones.len()).map(Owner::Zone));
        all.extend((0..self.interventions.len()).map(Owner::Intervention));
        all.extend((0..self.measures.len()).map(Owner::Measure));
        all.push(Owner::Top);
        all
    }

    /// Any but an attribute and the scenario itself.
    pub(super) fn owner_named(&self, name: &str) -> Option<Owner> {
        let has_grass = !self.names.lacks_grass;
        let among = |group, owner: fn(usize) -> Owner| {
            self.names.of_group(group).iter().position(|it| it == name).map(owner)
        };
        match name {
            "grass" => has_grass.then_some(Owner::Grass),
            "zombies" => has_grass.then_some(Owner::Zombies),
            _ => (self.names.find_species(name).map(Owner::Species))
                .or_else(|| among(Group::Parameters, Owner::Parameter))
                .or_else(|| among(Group::Globals, Owner::Global))
                .or_else(|| among(Group::Layers, Owner::Layer))
                .or_else(|| among(Group::Zones, Owner::Zone))
                .or_else(|| among(Group::Measures, Owner::Measure))
                .or_else(|| among(Group::Interventions, Owner::Intervention)),
        }
    }

    /// What its keys begin with.
    pub(crate) fn name_of(&self, owner: Owner) -> Cow<'_, str> {
        match (owner, owner.group()) {
            (_, Some((group, place))) => self.names.of_group(group)[place].as_str().into(),
            (Owner::Attribute(id, place), _) => {
                let (species, name) = (self.names.of_species(id), &self.attributes(id)[place]);
                format!("{species}.attributes.{name}").into()
            }
            (Owner::Grass, _) => "grass".into(),
            (Owner::Zombies, _) => "zombies".into(),
            _ => "".into(),
        }
    }

    pub(super) fn section(&self, owner: Owner) -> &dyn Section {
        section_of!(self, self.interventions, owner, &)
    }

    /// With the names, which its values may need.
    pub(super) fn section_mut(&mut self, owner: Owner) -> (&mut dyn Section, &crate::model::Names) {
        (section_of!(self, Arc::make_mut(&mut self.interventions), owner, &mut), &self.names)
    }
}
