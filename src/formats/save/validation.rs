//! What must hold of a saved run of any version, so that going on from it cannot go wrong.

use crate::{
    formats::prelude::*,
    model::{
        Animals, Breeding, Edit, Field, Maybe, OrFormula, Record, SavedRun, Signed, Snapshot,
        Species, TimedEdit,
        columns::{EventColumn, Measure},
    },
};

/// Ticks, ids and totals stay far enough below 2⁶⁴ that counting on cannot overflow.
pub(super) const MAX_COUNTER: u64 = 1 << 62;

pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(otherwise)) }
}

/// Version 1 holds no ages, and only running it again gives them.
pub(super) fn checked(
    start: Scenario,
    edits: Vec<TimedEdit>,
    present: Snapshot,
    lacks_ages: bool,
) -> Result<SavedRun> {
    check(&start, &edits, &present)?;
    let (branches, notebook) = Default::default();
    Ok(match lacks_ages {
        true => SavedRun::Past { start: Box::new(start), edits, tick: present.tick },
        false => SavedRun::Whole(Box::new(Record { start, edits, present, branches, notebook })),
    })
}

fn check(start: &Scenario, edits: &[TimedEdit], present: &Snapshot) -> Result<()> {
    check_edits(edits, start)?;
    let has_same_columns = Measure::all(&start.settings).eq(Measure::all(&present.settings));
    ensure(has_same_columns, "a setting of the start has changed")?;
    check_formulas(present)?;
    check_counters(present)?;
    check_ground(present)?;
    check_land(present)?;
    let mut herds = present.herds.iter().zip(&present.settings.species);
    herds.try_for_each(|(animals, species)| check_animals(animals, species, present))
}

pub(crate) fn check_edits(edits: &[TimedEdit], start: &Scenario) -> Result<()> {
    ensure(edits.is_sorted_by_key(|edit| edit.tick), "the edits are out of order")?;
    edits.iter().try_for_each(|stamped| check_edit(&stamped.edit, start))
}

/// Whether the edit can be made depends on the moment, which only a replay knows.
pub(super) fn check_edit(edit: &Edit, start: &Scenario) -> Result<()> {
    edit.cells().try_for_each(|cell| start.size().check(cell))?;
    match edit {
        Edit::Set(key, value) => Settings::clone(&start.settings).restore(key, value),
        _ => Ok(()),
    }
}

/// Those that hold now, and those that are to come back. Interventions that each pass their check
/// may together take a `mate` or a single parent away from under a formula, so that is allowed.
fn check_formulas(state: &Snapshot) -> Result<()> {
    let check = |mut settings: Settings| {
        for species in &mut settings.species {
            species.breeding = Breeding::Single;
            if !species.mate.is_given() {
                species.mate = OrFormula::Plain(Maybe(Some(Signed(1.0))));
            }
        }
        settings.check_formulas()
    };
    check(Settings::clone(&state.settings))?;
    state.reversals.iter().try_for_each(|reversal| {
        let mut later = Settings::clone(&state.settings);
        later.restore(&reversal.key, &reversal.value).and_then(|()| check(later))
    })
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

fn check_land(state: &Snapshot) -> Result<()> {
    let (ground, size) = (&state.ground, state.grid.size);
    let mut planes = [&ground.grass, &ground.zombies].into_iter();
    let lacks_grass = state.settings.names.lacks_grass;
    ensure(!lacks_grass || planes.clone().all(|it| it.is_empty()), "it should have no grass")?;
    let off_land = state.terrain.off_land.as_deref();
    for layer in &ground.layers {
        let missing = Plane::of(size, &|index| layer.get(index).is_some_and(|it| it.is_nan()));
        let fits = off_land.map_or(missing.is_empty(), |cells| *cells == missing);
        ensure(fits, "a layer's numbers are not those of the land")?;
    }
    let is_ashore = |plane: &Plane| off_land.is_none_or(|it| it.cells().all(|at| !plane.get(at)));
    ensure(planes.all(|it| is_ashore(it)), "grass or a zombie is off the land")
}

fn check_animals(animals: &Animals, species: &Species, state: &Snapshot) -> Result<()> {
    animals.cells.iter().try_for_each(|&cell| state.grid.size.check(cell))?;
    let is_ashore = |off_land: &Plane| !animals.cells.iter().any(|&cell| off_land.get(cell));
    ensure(state.terrain.off_land.as_deref().is_none_or(is_ashore), "an animal is off the land")?;
    let mut traits = animals.fields().filter_map(Field::as_trait);
    ensure(traits.all(|it| species.does_evolve(it)), "an animal has a trait that does not evolve")
}
