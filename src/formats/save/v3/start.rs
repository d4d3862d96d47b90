//! The stored form of a scenario.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Digits,
    named::{Named, StoredPlace},
};
use crate::{
    formats::{
        prelude::*,
        save::{
            former_rules,
            packing::{Doubles, Packed, is_finite_or_missing},
        },
    },
    model::{Group, Map, Population, SpeciesId, check_animal_limit},
};

/// The kind of a listed zombie. Animals have the numbers of their species.
const ZOMBIE: u64 = 255;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredScenario {
    name: String,
    size: String,
    edges: String,
    seed: Digits,
    declares_species: bool,
    species: Vec<String>,
    zones: Vec<String>,
    interventions: Vec<String>,
    /// Those that are not at their defaults, where every species has the same defaults.
    settings: BTreeMap<String, String>,
    /// By the names of their zones.
    maps: BTreeMap<String, Packed>,
    /// Null for random grass.
    grass: Option<Packed>,
    agents: Option<Agents>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    named: Option<Named>,
    /// `energy`, `age` or an attribute, with a number for each of the agents.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    given: Vec<(String, Doubles)>,
    /// The cells that the world's map lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    off_world: Option<Packed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<StoredPlace>,
    /// The keys that options changed, each with the value that the scenario file has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    replaced: Option<Vec<(String, String)>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Agents {
    count: usize,
    x: Packed,
    y: Packed,
    kind: Packed,
}

/// The settings that differ from `base`, maps aside.
pub(super) fn changes(settings: &Settings, base: &Settings) -> BTreeMap<String, String> {
    let changed = settings.differences(base).filter(|(setting, _)| !setting.is_map());
    changed.map(|(setting, value)| (setting.key, value)).collect()
}

impl StoredScenario {
    pub fn of(start: &Scenario) -> Self {
        let (settings, names) = (&start.settings, start.settings.names.clone());
        let maps = names.zones.iter().zip(&settings.zones);
        let maps = maps
            .filter_map(|(name, zone)| Some((name.clone(), Packed::cells(zone.map.0.as_ref()?))));
        Self {
            name: start.name.clone(),
            size: start.grid.size.to_string(),
            edges: start.grid.edges.to_string(),
            seed: Digits(start.seed),
            declares_species: settings.declares_species,
            settings: changes(settings, &settings.defaults()),
            maps: maps.collect(),
            species: names.species,
            zones: names.zones,
            interventions: names.interventions,
            grass: start.grass.as_deref().map(Packed::cells),
            agents: (!start.agents.is_empty()).then(|| Agents::of(&start.agents)),
            named: Named::of(settings),
            given: start.given.iter().map(|it| (it.0.clone(), Doubles::of(&it.1))).collect(),
            off_world: start.off_world.as_deref().map(Packed::cells),
            place: start.place.as_ref().map(StoredPlace::of),
            replaced: start.replaced.clone(),
        }
    }

    /// Its settings are each in range, but have not been checked against each other.
    pub fn unpack(self, version: u64) -> Result<Scenario> {
        let grid = Grid { size: self.size.parse()?, edges: self.edges.parse()? };
        let mut settings = self.settings(grid.size)?;
        former_rules::apply(&mut settings, version);
        let agents = self.agents.map(|agents| agents.unpack(grid.size, settings.species.len()));
        let agents = agents.transpose()?.unwrap_or_default();
        let given = self.given.into_iter().map(|(name, numbers)| {
            let numbers = numbers.unpack(agents.len(), is_finite_or_missing, "an agent's column");
            Ok((name, numbers?.into()))
        });
        let plane = |it: Option<Packed>| it.map(|it| it.to_cells(grid.size).map(Arc::new));
        Ok(Scenario {
            name: self.name,
            grid,
            grass: plane(self.grass).transpose()?,
            given: given.collect::<Result<_>>()?,
            agents: Arc::new(agents),
            off_world: plane(self.off_world).transpose()?,
            place: self.place.as_ref().map(StoredPlace::unpack).transpose()?,
            settings: Arc::new(settings),
            seed: self.seed.0,
            replaced: self.replaced,
            lesson: Arc::default(),
            warnings: Vec::new(),
        })
    }

    fn settings(&self, size: Size) -> Result<Settings> {
        let mut settings =
            Settings { declares_species: self.declares_species, ..Settings::blank() };
        self.species.iter().try_for_each(|name| settings.declare(Group::Species, name))?;
        self.zones.iter().try_for_each(|name| settings.declare(Group::Zones, name))?;
        self.interventions
            .iter()
            .try_for_each(|name| settings.declare(Group::Interventions, name))?;
        self.named.iter().try_for_each(|named| named.declare(&mut settings, size))?;
        self.settings.iter().try_for_each(|(key, value)| settings.set(key, value))?;
        for (name, cells) in &self.maps {
            let zone = settings.names.place_in(Group::Zones, name)?;
            settings.zones[zone].map = Map(Some(Arc::new(cells.to_cells(size)?)));
        }
        Ok(settings)
    }
}

impl Agents {
    fn of(agents: &[(Cell, Population)]) -> Self {
        let kind = |population| match population {
            Population::Species(id) => u64::from(id.0),
            _ => ZOMBIE,
        };
        Self {
            count: agents.len(),
            x: Packed::numbers(2, agents, |agent| agent.0.x.into()),
            y: Packed::numbers(2, agents, |agent| agent.0.y.into()),
            kind: Packed::numbers(1, agents, |agent| kind(agent.1)),
        }
    }

    fn unpack(self, size: Size, species: usize) -> Result<Vec<(Cell, Population)>> {
        // Any cell may hold a zombie, and those do not count.
        check_animal_limit(self.count.saturating_sub(size.cells()))?;
        let (x, y) = (self.x.to_numbers(2, self.count)?, self.y.to_numbers(2, self.count)?);
        let agent = |((x, y), kind): ((u64, u64), u64)| {
            let population = match kind {
                ZOMBIE => Population::Zombies,
                _ if kind < species as u64 => SpeciesId(kind as u8).into(),
                _ => return Err(Error::new(format!("{kind} is not a kind of agent"))),
            };
            Ok((size.cell(x as i64, y as i64)?, population))
        };
        x.into_iter().zip(y).zip(self.kind.to_numbers(1, self.count)?).map(agent).collect()
    }
}
