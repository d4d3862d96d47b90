//! What must hold of a saved run of any version, so that going on from it cannot go wrong.

use crate::{
    formats::prelude::*,
    model::{
        Animals, Edit, Field, Record, Snapshot, Species,
        columns::{EventColumn, Measure},
    },
};

/// Ticks, ids and totals stay far enough below 2⁶⁴ that counting on cannot overflow.
const MAX_COUNTER: u64 = 1 << 62;

pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(otherwise)) }
}

pub(super) fn checked(record: Record) -> Result<Record> {
    let Record { start, edits, present } = &record;
    ensure(edits.is_sorted_by_key(|edit| edit.tick), "the edits are out of order")?;
    edits.iter().try_for_each(|stamped| check_edit(&stamped.edit, start))?;
    let has_same_columns = Measure::all(&start.settings).eq(Measure::all(&present.settings));
    ensure(has_same_columns, "a setting of the start has changed")?;
    check_counters(present)?;
    check_ground(present)?;
    let mut herds = present.herds.iter().zip(&present.settings.species);
    herds.try_for_each(|(animals, species)| check_animals(animals, species, present))?;
    Ok(record)
}

/// Whether the edit can be made depends on the moment, which only a replay knows.
fn check_edit(edit: &Edit, start: &Scenario) -> Result<()> {
    edit.cells().try_for_each(|cell| start.size().check(cell))?;
    match edit {
        Edit::Set(key, value) => Settings::clone(&start.settings).restore(key, value),
        _ => Ok(()),
    }
}

fn check_counters(state: &Snapshot) -> Result<()> {
    let totals = EventColumn::all(&state.settings).map(|column| state.events.get(column));
    let highest = totals.chain([state.tick, state.next_id]).max();
    let is_in_range = highest < Some(MAX_COUNTER) && state.calm_since <= state.tick;
    let were_few = state.turned_away.iter().all(|&count| count < 1 << 32);
    ensure(is_in_range && were_few, "a counter is out of range")?;

    let mut ids: Vec<u64> = state.herds.iter().flat_map(|herd| &herd.ids).copied().collect();
    ids.sort_unstable();
    ensure(ids.is_sorted_by(|a, b| a < b), "two animals share an id")?;
    ensure(ids.last() < Some(&state.next_id), "an animal has an id that was never given")
}

fn check_ground(state: &Snapshot) -> Result<()> {
    let mut words = state.ground.grass.words().iter().zip(state.ground.zombies.words());
    ensure(words.all(|(grass, zombies)| grass & zombies == 0), "grass grows under a zombie")?;
    let (digits, delay) =
        (state.ground.bare_times.digits().len(), state.settings.grass.regrow_after.0);
    let fits = delay.map_or(digits == 0, |delay| u64::from(delay) >> digits == 0);
    ensure(fits, "the bare times do not match grass.regrow_after")
}

fn check_animals(animals: &Animals, species: &Species, state: &Snapshot) -> Result<()> {
    animals.cells.iter().try_for_each(|&cell| state.grid.size.check(cell))?;
    let mut traits = animals.fields().filter_map(Field::as_trait);
    ensure(traits.all(|it| species.does_evolve(it)), "an animal has a trait that does not evolve")
}
