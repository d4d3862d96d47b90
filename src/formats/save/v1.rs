//! Version 1 of a saved run, which is only read. These types are the stored format: they never
//! change, whatever becomes of the model's own.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{edits::StoredEdit, former_rules, totals, validation};
use crate::{
    formats::{prelude::*, world::rle_body},
    model::{Animals, Edit, GroundState, SavedRun, Snapshot, check_animal_limit, classic::Alias},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredScenario {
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

/// Turns the stored parts into a record, checking that they agree.
pub(super) fn unpack(
    start: StoredScenario,
    edits: Vec<StoredEdit>,
    present: Present,
) -> Result<SavedRun> {
    let start = start.unpack()?;
    let edits = edits.into_iter().map(|it| it.unpack(start.size())).collect::<Result<Vec<_>>>()?;
    let mut settings = Settings::clone(&start.settings);
    for stamped in edits.iter().take_while(|edit| edit.tick <= present.tick) {
        if let Edit::Set(key, value) = &stamped.edit {
            settings.change(key, value)?;
        }
    }
    let present = present.unpack(&start, settings)?;
    let has_animals = present.herds.iter().any(|herd| !herd.is_empty());
    validation::checked(start, edits, present, has_animals)
}

impl StoredScenario {
    pub fn unpack(self) -> Result<Scenario> {
        let size: Size = self.size.parse()?;
        let mut start = Scenario::new(size).with_edges(self.edges.parse()?).with_seed(self.seed);
        (start.name, start.replaced) = (self.name, None);
        former_rules::apply(Arc::make_mut(&mut start.settings), 1);
        start.grass =
            self.grass.map(|cells| rle_body::decode(&cells, size)).transpose()?.map(Arc::new);
        for (key, value) in &self.settings {
            start = start.with_setting(key, value)?;
        }
        for (x, y, number) in self.agents {
            let population = kind(number)?.among(&start.settings.names)?;
            start = start.with_listed(population, Cell::new(x, y))?;
        }
        start.check().map(|()| start)
    }
}

impl Present {
    fn unpack(self, start: &Scenario, settings: Settings) -> Result<Snapshot> {
        check_animal_limit(self.sheep.len() + self.wolves.len())?;
        let cells = |rle: &str| rle_body::decode(rle, start.size()).map(Cow::Owned);
        let (grass, zombies) = (cells(&self.grass)?, cells(&self.zombies)?);
        Ok(Snapshot {
            tick: self.tick,
            seed: start.seed,
            grid: start.grid,
            events: totals(&self.events, &settings),
            settings: Arc::new(settings),
            ground: GroundState {
                grass,
                zombies,
                bare_times: Cow::default(),
                layers: Vec::new(),
                globals: Vec::new(),
            },
            terrain: Default::default(),
            herds: vec![animals(self.sheep), animals(self.wolves)],
            turned_away: vec![0; 2],
            next_id: self.next_id,
            reversals: Vec::new(),
            calm_since: self.calm_since,
        })
    }
}

fn animals(stored: Vec<StoredAnimal>) -> Animals {
    let (ids, cells, hunger, loneliness) = stored
        .into_iter()
        .map(|(id, x, y, hunger, loneliness)| (id, Cell::new(x, y), hunger, loneliness))
        .collect();
    Animals { ids, cells, hunger, loneliness, ..Animals::default() }
}

pub(super) fn kind(number: u8) -> Result<Alias> {
    Alias::numbered(number.into())
        .ok_or_else(|| Error::new(format!("{number} is not a kind of agent")))
}
