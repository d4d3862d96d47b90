//! Version 1 of a saved run. These types are the stored format: they never change, whatever
//! becomes of the model's own.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    formats::world::rle_body,
    grid::{Cell, Size},
    model::{self, Animal, Events, Kind, Record, Scenario, Settings, Snapshot, check_agent_limit},
};

/// Ticks, ids and totals stay far enough below 2⁶⁴ that counting on cannot overflow.
const MAX_COUNTER: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    name: String,
    size: String,
    edges: String,
    seed: u64,
    settings: BTreeMap<String, String>,
    /// RLE from the top left, or null for random grass.
    grass: Option<String>,
    /// x, y and kind.
    agents: Vec<(u16, u16, u8)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stamped {
    tick: u64,
    edit: Edit,
    joined: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edit {
    Place(u16, u16, u8),
    Plant(u16, u16),
    Erase(u16, u16),
    Set(String, String),
}

/// id, x, y, hunger and loneliness.
type StoredAnimal = (u64, u16, u16, u32, u32);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Present {
    tick: u64,
    calm_since: u64,
    next_id: u64,
    /// Totals by the names of the columns of `--events`.
    events: BTreeMap<String, u64>,
    grass: String,
    zombies: String,
    sheep: Vec<StoredAnimal>,
    wolves: Vec<StoredAnimal>,
}

impl From<&Scenario> for Start {
    fn from(start: &Scenario) -> Self {
        let settings = start.settings.entries();
        Self {
            name: start.name.clone(),
            size: start.grid.size.to_string(),
            edges: start.grid.edges.to_string(),
            seed: start.seed,
            settings: settings.map(|(setting, value)| (setting.key.to_owned(), value)).collect(),
            grass: start.grass.as_deref().map(rle_body::encode),
            agents: start.agents.iter().map(|&(cell, kind)| (cell.x, cell.y, kind as u8)).collect(),
        }
    }
}

impl From<&model::Stamped> for Stamped {
    fn from(stamped: &model::Stamped) -> Self {
        let edit = match stamped.edit.clone() {
            model::Edit::Place(kind, cell) => Edit::Place(cell.x, cell.y, kind as u8),
            model::Edit::Plant(cell) => Edit::Plant(cell.x, cell.y),
            model::Edit::Erase(cell) => Edit::Erase(cell.x, cell.y),
            model::Edit::Set(key, value) => Edit::Set(key, value),
        };
        Self { tick: stamped.tick, edit, joined: stamped.joined }
    }
}

impl From<&Snapshot> for Present {
    fn from(state: &Snapshot) -> Self {
        let stored = |animals: &[Animal]| {
            let row = |a: &Animal| (a.id, a.cell.x, a.cell.y, a.hunger, a.loneliness);
            let mut rows: Vec<StoredAnimal> = animals.iter().map(row).collect();
            rows.sort_unstable();
            rows
        };
        Self {
            tick: state.tick,
            calm_since: state.calm_since,
            next_id: state.next_id,
            events: Events::NAMES
                .map(str::to_owned)
                .into_iter()
                .zip(state.events.values())
                .collect(),
            grass: rle_body::encode(&state.grass),
            zombies: rle_body::encode(&state.zombies),
            sheep: stored(&state.sheep),
            wolves: stored(&state.wolves),
        }
    }
}

/// Turns the stored parts into a record, checking that they agree.
pub(super) fn unpack(start: Start, edits: Vec<Stamped>, present: Present) -> Result<Record> {
    let start = start.unpack()?;
    let edits =
        edits.into_iter().map(|edit| edit.unpack(start.grid.size)).collect::<Result<Vec<_>>>()?;
    ensure(edits.is_sorted_by_key(|edit| edit.tick), "the edits are out of order")?;
    let mut settings = start.settings;
    for stamped in edits.iter().take_while(|edit| edit.tick <= present.tick) {
        if let model::Edit::Set(key, value) = &stamped.edit {
            settings.set(key, value)?;
        }
    }
    let present = present.unpack(&start, settings)?;
    Ok(Record { start, edits, present })
}

impl Start {
    pub fn unpack(self) -> Result<Scenario> {
        let size: Size = self.size.parse()?;
        let mut start = Scenario::new(size).with_edges(self.edges.parse()?).with_seed(self.seed);
        start.name = self.name;
        start.grass =
            self.grass.map(|cells| rle_body::decode(&cells, size)).transpose()?.map(Arc::new);
        for (key, value) in &self.settings {
            start.settings.set(key, value)?;
        }
        for (x, y, number) in self.agents {
            start = start.with_agent(kind(number)?, Cell::new(x, y))?;
        }
        start.check_limits()?;
        Ok(start)
    }
}

impl Stamped {
    fn unpack(self, size: Size) -> Result<model::Stamped> {
        let edit = match self.edit {
            Edit::Place(x, y, number) => model::Edit::Place(kind(number)?, Cell::new(x, y)),
            Edit::Plant(x, y) => model::Edit::Plant(Cell::new(x, y)),
            Edit::Erase(x, y) => model::Edit::Erase(Cell::new(x, y)),
            Edit::Set(key, value) => model::Edit::Set(key, value),
        };
        edit.check(size)?;
        Ok(model::Stamped { tick: self.tick, edit, joined: self.joined, displaced: Vec::new() })
    }
}

impl Present {
    fn unpack(self, start: &Scenario, settings: Settings) -> Result<Snapshot> {
        let Self { tick, calm_since, next_id, .. } = self;
        let events = Events::NAMES.map(|name| self.events.get(name).copied().unwrap_or(0));
        let Scenario { seed, grid, .. } = *start;
        let counters = events.into_iter().chain([tick, next_id]);
        ensure(
            counters.max() < Some(MAX_COUNTER) && calm_since <= tick,
            "a counter is out of range",
        )?;

        let mut ids: Vec<u64> =
            self.sheep.iter().chain(&self.wolves).map(|animal| animal.0).collect();
        ids.sort_unstable();
        ensure(ids.is_sorted_by(|a, b| a < b), "two animals share an id")?;
        ensure(ids.last() < Some(&next_id), "an animal has an id that was never given")?;

        let grass = rle_body::decode(&self.grass, grid.size)?;
        let zombies = rle_body::decode(&self.zombies, grid.size)?;
        check_agent_limit(ids.len() + zombies.count())?;
        ensure(!zombies.cells().any(|cell| grass.get(cell)), "grass grows under a zombie")?;

        let (sheep, wolves) = (animals(self.sheep, grid.size)?, animals(self.wolves, grid.size)?);
        let events = Events::from_values(events);
        Ok(Snapshot {
            tick,
            seed,
            grid,
            settings,
            grass,
            zombies,
            sheep,
            wolves,
            next_id,
            events,
            calm_since,
        })
    }
}

fn animals(stored: Vec<StoredAnimal>, size: Size) -> Result<Vec<Animal>> {
    let animal = |(id, x, y, hunger, loneliness): StoredAnimal| {
        Ok(Animal { id, cell: size.cell(x.into(), y.into())?, hunger, loneliness })
    };
    stored.into_iter().map(animal).collect()
}

fn kind(number: u8) -> Result<Kind> {
    let known = Kind::ALL.get(usize::from(number)).copied();
    known.ok_or_else(|| Error::new(format!("{number} is not a kind of agent")))
}

fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(otherwise)) }
}
