//! The names of the columns of every table, which follow from a scenario's own names.

use std::collections::HashMap;

use super::{Event, Population, Settings, SpeciesId, Trait};
use crate::error::{Error, Result};

/// One of the things that `pasture run` reports at a tick.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Measure {
    /// How many there are.
    Count(Population),
    /// The mean of a trait that evolves.
    Mean(SpeciesId, Trait),
    /// How many there are in the zone at this place in the scenario's order.
    CountIn(usize, Population),
    /// The global at this place in the scenario's order.
    Global(usize),
    /// The formula at this place among the scenario's `[measures]`.
    Formula(usize),
}

impl Measure {
    /// In the order of the columns.
    pub fn all(settings: &Settings) -> impl Iterator<Item = Self> + Clone {
        let means = settings.each_species().flat_map(|(id, species)| {
            species.evolving().map(move |feature| Self::Mean(id, feature))
        });
        let in_zones = settings.zones.iter().enumerate().flat_map(|(place, zone)| {
            zone.counts.0.iter().map(move |&population| Self::CountIn(place, population))
        });
        let globals = (0..settings.globals.len()).map(Self::Global);
        let named = globals.chain((0..settings.measures.len()).map(Self::Formula));
        settings.names.populations().map(Self::Count).chain(means).chain(in_zones).chain(named)
    }

    /// The heading of its column.
    pub fn name(self, settings: &Settings) -> String {
        let names = &settings.names;
        match self {
            Self::Count(population) => names.of(population).to_owned(),
            Self::Mean(id, feature) => format!("{}_{}", names.of_species(id), feature.key()),
            Self::CountIn(zone, counted) => {
                format!("{}_in_{}", names.of(counted), names.zones[zone])
            }
            Self::Global(place) => names.globals[place].clone(),
            Self::Formula(place) => names.measures[place].clone(),
        }
    }

    /// Columns stand in the order of these.
    pub(crate) fn group(self) -> (u8, usize) {
        match self {
            Self::Count(_) => (0, 0),
            Self::Mean(id, _) => (1, id.index()),
            Self::CountIn(zone, _) => (2, zone),
            Self::Global(place) => (3, place),
            Self::Formula(place) => (4, place),
        }
    }

    /// Whether it is a whole number, and never missing.
    pub fn is_count(self) -> bool {
        matches!(self, Self::Count(_) | Self::CountIn(..))
    }

    /// Whether the scenario gives it its name, as a global or a measure.
    pub(crate) fn is_named(self) -> bool {
        matches!(self, Self::Global(_) | Self::Formula(_))
    }

    /// That which it counts, or of which it is the mean.
    pub(crate) fn population(self) -> Option<Population> {
        match self {
            Self::Count(population) | Self::CountIn(_, population) => Some(population),
            Self::Mean(id, _) => Some(id.into()),
            Self::Global(_) | Self::Formula(_) => None,
        }
    }

    pub(crate) fn may_be_missing(self) -> bool {
        matches!(self, Self::Mean(..) | Self::Formula(_))
    }

    pub(crate) fn can_die_out(self) -> bool {
        self.is_count() && self != Self::Count(Population::Zombies)
    }
}

/// One of the things that `--events` counts.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum EventColumn {
    /// An event of one species.
    Animals(SpeciesId, Event),
    /// Grass that rose as a zombie.
    Risen,
    /// Grass that a zombie bit.
    Bitten,
}

impl EventColumn {
    /// In the order of the columns.
    pub fn all(settings: &Settings) -> impl Iterator<Item = Self> + use<> {
        let each = |id| Event::ALL.map(|event| Self::Animals(id, event));
        let of_zombies = (!settings.names.lacks_grass).then_some([Self::Risen, Self::Bitten]);
        settings.names.species_ids().flat_map(each).chain(of_zombies.into_iter().flatten())
    }

    /// The heading of its column.
    pub fn name(self, settings: &Settings) -> String {
        match self {
            Self::Animals(id, event) => {
                format!("{}_{}", settings.names.of_species(id), event.name())
            }
            Self::Risen => "zombies_risen".to_owned(),
            Self::Bitten => "zombies_bitten".to_owned(),
        }
    }
}

/// The columns that some table has whatever the scenario, and the parts of a start that can vary.
const FIXED: [&str; 11] = [
    "tick",
    "seed",
    "ticks",
    "ending",
    "runs",
    "all_survived",
    "size",
    "edges",
    "world",
    "error_message",
    "failed_runs",
];
/// What a sweep puts before and after a measure's name.
const PREFIXES: [&str; 5] = ["", "mean_", "sd_", "min_", "max_"];
const SUFFIXES: [&str; 3] = ["", "_mean", "_sd"];
const OF_COUNTS: [&str; 2] = ["_extinct_at", "_survived"];

/// Refuses names that would give two columns the same name.
pub(super) fn check_distinct(settings: &Settings) -> Result<()> {
    let mut origins: HashMap<String, String> =
        FIXED.map(|name| (name.into(), String::new())).into();
    let mut claim =
        |column: String, origin: &str| match origins.insert(column.clone(), origin.into()) {
            Some(other) if other != origin => Err(clash(&column, origin, &other)),
            _ => Ok(()),
        };
    for measure in Measure::all(settings) {
        let name = measure.name(settings);
        let origin = match measure {
            Measure::Count(_) | Measure::Global(_) | Measure::Formula(_) => name.clone(),
            Measure::Mean(id, _) => format!("{}.evolves", settings.names.of_species(id)),
            Measure::CountIn(zone, _) => format!("{}.counts", settings.names.zones[zone]),
        };
        let spread =
            PREFIXES.iter().flat_map(|pre| SUFFIXES.map(|end| format!("{pre}{name}{end}")));
        let fates =
            OF_COUNTS.iter().filter(|_| measure.is_count()).map(|end| format!("{name}{end}"));
        let sizes = ["", "mean_"].iter().filter(|_| measure.may_be_missing());
        let sizes = sizes.map(|start| format!("{start}{name}_n"));
        spread.chain(fates).chain(sizes).try_for_each(|column| claim(column, &origin))?;
    }
    for tallied in EventColumn::all(settings) {
        let origin = match tallied {
            EventColumn::Animals(id, _) => settings.names.of_species(id),
            _ => "zombies",
        };
        let name = tallied.name(settings);
        SUFFIXES.iter().try_for_each(|end| claim(format!("{name}{end}"), origin))?;
    }
    settings.names.parameters.iter().try_for_each(|name| claim(name.clone(), name))
}

/// Each origin is a name or a key, or is empty for a column that is always there.
fn clash(column: &str, origin: &str, other: &str) -> Error {
    let is_built_in = |origin: &str| ["", "grass", "zombies"].contains(&origin);
    let is_at_fault = origin == column || is_built_in(other);
    let (blamed, other) =
        if is_at_fault && !is_built_in(origin) { (origin, other) } else { (other, origin) };
    let rival = if is_built_in(other) { "every scenario" } else { &format!("`{other}`") };
    Error::new(format!("this would give a second column `{column}`, beside that of {rival}"))
        .help("choose another name")
        .about_key(blamed.to_owned())
}
