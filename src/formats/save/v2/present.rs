//! The stored form of a simulation at one moment.

use std::{collections::BTreeMap, iter::repeat, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Digits, start::changes};
use crate::{
    error::{Error, Result},
    formats::save::{packing::Packed, totals, validation::ensure},
    grid::{Cell, Counters, Direction},
    model::{
        Animals, Memory, Reversal, Scenario, Settings, Snapshot, Trait, check_agent_limit,
        columns::Tallied,
    },
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Present {
    tick: u64,
    seed: Digits,
    calm_since: u64,
    next_id: u64,
    /// Whether it was opened from version 1 and saved again as it was.
    pub(super) lacks_ages: bool,
    /// Those that differ from the start's.
    settings: BTreeMap<String, String>,
    /// The tick, the key and the value of each change that is to be undone.
    reversals: Vec<(u64, String, String)>,
    /// Totals other than 0, by the names of the columns of `--events`.
    events: BTreeMap<String, u64>,
    grass: Packed,
    zombies: Packed,
    /// A plane for each binary digit, the lowest first.
    bare_times: Vec<Packed>,
    /// In the order of the species.
    animals: Vec<Herd>,
}

/// In the order of their ids.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Herd {
    count: usize,
    turned_away: u64,
    /// By name. One that is all 0 is left out.
    columns: BTreeMap<String, Packed>,
}

impl Present {
    pub fn of(state: &Snapshot, start: &Scenario) -> Self {
        let events = Tallied::all(&state.settings)
            .map(|it| (it.name(&state.settings), state.events.get(it)));
        let reversal = |it: &Reversal| (it.tick, it.key.clone(), it.value.clone());
        let herds = state.herds.iter().zip(&state.turned_away);
        Self {
            tick: state.tick,
            seed: Digits(state.seed),
            calm_since: state.calm_since,
            next_id: state.next_id,
            lacks_ages: false,
            settings: changes(&state.settings, &start.settings),
            reversals: state.reversals.iter().map(reversal).collect(),
            events: events.filter(|total| total.1 > 0).collect(),
            grass: Packed::cells(&state.grass),
            zombies: Packed::cells(&state.zombies),
            bare_times: state.bare_times.digits().iter().map(Packed::cells).collect(),
            animals: herds.map(|(animals, &turned_away)| Herd::of(animals, turned_away)).collect(),
        }
    }

    pub fn unpack(self, start: &Scenario) -> Result<Snapshot> {
        let (size, mut settings) = (start.size(), Settings::clone(&start.settings));
        self.settings.iter().try_for_each(|(key, value)| settings.change(key, value))?;
        settings.check_zones(size)?;
        ensure(self.animals.len() == settings.species.len(), "a species has no list of animals")?;
        ensure(self.bare_times.len() <= Counters::MAX_DIGITS, "the bare times are too long")?;
        // The one arrival of each species is made even at the limit.
        let animals = self.animals.iter().map(|herd| herd.count.saturating_sub(1));
        let animals = animals.fold(0, usize::saturating_add);
        check_agent_limit(animals)?;
        Memory::of(size, &settings, animals).check()?;

        let reversal = |(tick, key, value)| Reversal { tick, key, value };
        let bare_times = self.bare_times.iter().map(|digit| digit.to_cells(size));
        Ok(Snapshot {
            tick: self.tick,
            seed: self.seed.0,
            grid: start.grid,
            events: totals(&self.events, &settings),
            settings: Arc::new(settings),
            grass: self.grass.to_cells(size)?,
            zombies: self.zombies.to_cells(size)?,
            bare_times: Counters::from_digits(bare_times.collect::<Result<_>>()?),
            herds: self.animals.iter().map(Herd::unpack).collect::<Result<_>>()?,
            turned_away: self.animals.iter().map(|herd| herd.turned_away).collect(),
            next_id: self.next_id,
            reversals: self.reversals.into_iter().map(reversal).collect(),
            calm_since: self.calm_since,
        })
    }
}

/// The bytes of each number in a column. Energy and traits are the bits of doubles.
fn width(column: &str) -> usize {
    match column {
        "direction" => 1,
        "x" | "y" => 2,
        "age" | "hunger" | "loneliness" => 4,
        _ => 8,
    }
}

impl Herd {
    fn of(animals: &Animals, turned_away: u64) -> Self {
        let mut herd = Self { count: animals.len(), turned_away, columns: BTreeMap::new() };
        let rows = animals.rows_by_id();
        let ids = rows.iter().map(|&row| animals.ids[row as usize]);
        let steps = ids.scan(0, |last, id| Some(id - std::mem::replace(last, id)));
        herd.store("id_step", steps.collect());
        herd.store("x", sorted(&animals.cells, &rows, |cell| cell.x.into()));
        herd.store("y", sorted(&animals.cells, &rows, |cell| cell.y.into()));
        herd.store("direction", sorted(&animals.directions, &rows, |it| it.number().into()));
        herd.store("age", sorted(&animals.ages, &rows, u64::from));
        herd.store("hunger", sorted(&animals.hungers, &rows, u64::from));
        herd.store("loneliness", sorted(&animals.loneliness, &rows, u64::from));
        herd.store("energy", sorted(&animals.energies, &rows, f64::to_bits));
        for feature in Trait::ALL {
            let bits = sorted(&animals.traits, &rows, |it| it[feature as usize].to_bits());
            herd.store(feature.key(), bits);
        }
        herd
    }

    fn store(&mut self, name: &str, numbers: Vec<u64>) {
        if numbers.iter().any(|&number| number != 0) {
            self.columns.insert(name.to_owned(), Packed::numbers(width(name), &numbers, |&it| it));
        }
    }

    /// Empty if it is all 0.
    fn column<T>(&self, name: &str, convert: impl Fn(u64) -> T) -> Result<Vec<T>> {
        let numbers = self.columns.get(name).map(|it| it.to_numbers(width(name), self.count));
        Ok(numbers.transpose()?.unwrap_or_default().iter().copied().map(convert).collect())
    }

    fn unpack(&self) -> Result<Animals> {
        let padded = |column: Vec<u64>| column.into_iter().chain(repeat(0)).take(self.count);
        let full = |name| self.column(name, |it| it).map(padded);
        let ids = full("id_step")?.scan(0u64, |id, step| {
            *id = id.saturating_add(step);
            Some(*id)
        });
        let directions = self.column("direction", |it| Direction::numbered(it as u8))?;
        let directions = directions.into_iter().collect::<Option<_>>();
        Ok(Animals {
            ids: ids.collect(),
            cells: full("x")?.zip(full("y")?).map(|(x, y)| Cell::new(x as u16, y as u16)).collect(),
            directions: directions.ok_or_else(|| Error::new("a direction is out of range"))?,
            ages: self.column("age", |it| it as u32)?,
            hungers: self.column("hunger", |it| it as u32)?,
            loneliness: self.column("loneliness", |it| it as u32)?,
            energies: self.column("energy", f64::from_bits)?,
            traits: self.traits()?,
        })
    }

    fn traits(&self) -> Result<Vec<[f64; 4]>> {
        let mut traits = Vec::new();
        for feature in Trait::ALL {
            let values = self.column(feature.key(), f64::from_bits)?;
            traits.resize(traits.len().max(values.len()), [0.0; 4]);
            traits.iter_mut().zip(values).for_each(|(all, value)| all[feature as usize] = value);
        }
        Ok(traits)
    }
}

fn sorted<T: Copy>(column: &[T], rows: &[u32], number: impl Fn(T) -> u64) -> Vec<u64> {
    rows.iter().map_while(|&row| column.get(row as usize)).copied().map(number).collect()
}
