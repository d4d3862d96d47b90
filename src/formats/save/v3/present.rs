//! The stored form of a simulation at one moment.

use std::{borrow::Cow, collections::BTreeMap, iter::repeat, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Digits, start::changes};
use crate::{
    formats::{
        prelude::*,
        save::{
            packing::{Doubles, Packed, is_finite_or_missing},
            totals,
            validation::ensure,
        },
    },
    grid::Counters,
    model::{
        Animals, Field, GroundState, Memory, Reversal, Snapshot, Terrain, check_animal_limit,
        check_zones, columns::EventColumn,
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
    /// Each row by row, with NaN off the land.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layers: Vec<Doubles>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    globals: Option<Doubles>,
    /// The cells of each zone that has a `where`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    zones: Vec<Packed>,
}

/// In the order of their ids.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Herd {
    count: usize,
    turned_away: u64,
    /// By name. One that is all 0 is left out.
    columns: BTreeMap<String, Packed>,
    /// In the order of their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    attributes: Vec<Doubles>,
}

impl Present {
    pub fn of(state: &Snapshot, start: &Scenario) -> Self {
        let events = EventColumn::all(&state.settings)
            .map(|it| (it.name(&state.settings), state.events.get(it)));
        let reversal = |it: &Reversal| (it.tick, it.key.clone(), it.value.clone());
        let herds = state.herds.iter().zip(&state.turned_away);
        let GroundState { grass, zombies, bare_times, layers, globals } = &state.ground;
        Self {
            tick: state.tick,
            seed: Digits(state.seed),
            calm_since: state.calm_since,
            next_id: state.next_id,
            lacks_ages: false,
            settings: changes(&state.settings, &start.settings),
            reversals: state.reversals.iter().map(reversal).collect(),
            events: events.filter(|total| total.1 > 0).collect(),
            grass: Packed::cells(grass),
            zombies: Packed::cells(zombies),
            bare_times: bare_times.digits().iter().map(Packed::cells).collect(),
            animals: herds.map(|(animals, &turned_away)| Herd::of(animals, turned_away)).collect(),
            layers: layers.iter().map(|layer| Doubles::of(layer)).collect(),
            globals: (!globals.is_empty()).then(|| Doubles::of(globals)),
            zones: state.terrain.zones.iter().map(|zone| Packed::cells(&zone.1)).collect(),
        }
    }

    pub fn unpack(self, start: &Scenario) -> Result<Snapshot> {
        let (size, mut settings) = (start.size(), Settings::clone(&start.settings));
        self.settings.iter().try_for_each(|(key, value)| settings.restore(key, value))?;
        check_zones(&settings, size)?;
        ensure(self.animals.len() == settings.species.len(), "a species has no list of animals")?;
        // The one arrival of each species is made even at the limit.
        let animals = self.animals.iter().map(|herd| herd.count.saturating_sub(1));
        let animals = animals.fold(0, usize::saturating_add);
        check_animal_limit(animals)?;
        Memory::of(size, &settings, animals).check()?;

        let reversal = |(tick, key, value)| Reversal { tick, key, value };
        let herds = self.animals.iter().zip(&settings.species);
        let herds = herds.map(|(herd, species)| herd.unpack(species.attributes.len()));
        Ok(Snapshot {
            tick: self.tick,
            seed: self.seed.0,
            grid: start.grid,
            events: totals(&self.events, &settings),
            terrain: self.terrain(start)?,
            ground: self.ground(&settings, size)?,
            herds: herds.collect::<Result<_>>()?,
            settings: Arc::new(settings),
            turned_away: self.animals.iter().map(|herd| herd.turned_away).collect(),
            next_id: self.next_id,
            reversals: self.reversals.into_iter().map(reversal).collect(),
            calm_since: self.calm_since,
        })
    }

    fn terrain(&self, start: &Scenario) -> Result<Terrain> {
        let zones = &start.settings.zones;
        let places = (0..zones.len()).filter(|&place| zones[place].r#where.is_given());
        ensure(places.clone().count() == self.zones.len(), "the zones do not match their cells")?;
        let cells = self.zones.iter().map(|cells| cells.to_cells(start.size()).map(Arc::new));
        let zones = places.zip(cells.collect::<Result<Vec<_>>>()?).collect();
        Ok(Terrain { off_land: start.off_land(), zones })
    }

    fn ground(&self, settings: &Settings, size: Size) -> Result<GroundState<'static>> {
        ensure(self.bare_times.len() <= Counters::MAX_DIGITS, "the bare times are too long")?;
        ensure(self.layers.len() == settings.layers.len(), "the layers do not match their names")?;
        let bare_times = self.bare_times.iter().map(|digit| digit.to_cells(size));
        let layer = |it: &Doubles| it.unpack(size.cells(), is_finite_or_missing, "a layer");
        let (none, count) = (Doubles::of(&[]), settings.globals.len());
        let globals = self.globals.as_ref().unwrap_or(&none);
        Ok(GroundState {
            grass: Cow::Owned(self.grass.to_cells(size)?),
            zombies: Cow::Owned(self.zombies.to_cells(size)?),
            bare_times: Cow::Owned(Counters::from_digits(bare_times.collect::<Result<_>>()?)),
            layers: self.layers.iter().map(|it| Ok(layer(it)?.into())).collect::<Result<_>>()?,
            globals: globals.unpack(count, f64::is_finite, "the list of globals")?,
        })
    }
}

/// The columns that are no fields, each with the bytes of a number. A field has the width of its
/// type, and one that is not whole is stored as the bits of a double.
const ID_STEP: (&str, usize) = ("id_step", 8);
const X: (&str, usize) = ("x", 2);
const Y: (&str, usize) = ("y", 2);

impl Herd {
    fn of(animals: &Animals, turned_away: u64) -> Self {
        let rows = animals.rows_by_id();
        let rows = rows.iter().map(|&row| row as usize);
        let by_id = |it: &Vec<f64>| Doubles::of(&Vec::from_iter(rows.clone().map(|row| it[row])));
        let attributes = animals.attributes.iter().map(by_id).collect();
        let mut herd =
            Self { count: animals.len(), turned_away, columns: BTreeMap::new(), attributes };
        let ids = rows.clone().map(|row| animals.ids[row]);
        herd.store(ID_STEP, ids.scan(0, |last, id| Some(id - std::mem::replace(last, id))));
        herd.store(X, rows.clone().map(|row| animals.cells[row].x.into()));
        herd.store(Y, rows.clone().map(|row| animals.cells[row].y.into()));
        for field in animals.fields() {
            let numbers = rows.clone().filter_map(|row| animals.number(field, row));
            let bits = numbers.map(|it| if field.is_whole() { it as u64 } else { it.to_bits() });
            herd.store((field.name(), field.bytes()), bits);
        }
        herd
    }

    fn store(&mut self, (name, width): (&str, usize), numbers: impl Iterator<Item = u64>) {
        let numbers: Vec<u64> = numbers.collect();
        if numbers.iter().any(|&number| number != 0) {
            self.columns.insert(name.to_owned(), Packed::numbers(width, &numbers, |&it| it));
        }
    }

    /// Empty if it is all 0.
    fn column(&self, (name, width): (&str, usize)) -> Result<Vec<u64>> {
        self.columns.get(name).map_or(Ok(Vec::new()), |it| it.to_numbers(width, self.count))
    }

    fn unpack(&self, attributes: usize) -> Result<Animals> {
        ensure(self.attributes.len() == attributes, "the attributes do not match their names")?;
        let full = |it| Ok(self.column(it)?.into_iter().chain(repeat(0)).take(self.count));
        let [steps, x, y]: [Result<_>; 3] = [ID_STEP, X, Y].map(full);
        let mut animals =
            Animals::on(x?.zip(y?).map(|(x, y)| Cell::new(x as u16, y as u16)).collect());
        animals.ids.extend(steps?.scan(0u64, |id, step| {
            *id = id.saturating_add(step);
            Some(*id)
        }));
        for &field in Field::ALL {
            let number = |bits| if field.is_whole() { bits as f64 } else { f64::from_bits(bits) };
            let bits = self.column((field.name(), field.bytes()))?;
            let numbers: Vec<f64> = bits.into_iter().map(number).collect();
            let is_in_range = numbers.iter().all(|it| field.range().contains(it));
            ensure(is_in_range, &format!("an animal's {} is out of range", field.name()))?;
            animals.set(field, numbers);
        }
        let column = |it: &Doubles| it.unpack(self.count, f64::is_finite, "an attribute");
        animals.attributes = self.attributes.iter().map(column).collect::<Result<_>>()?;
        Ok(animals)
    }
}
