//! A run's past and its animals, as columns.

use super::{Replay, Run, View};
use crate::{
    error::{Error, Result},
    formats::{Column, Values},
    model::{SpeciesId, columns::Measure},
};

pub(super) fn history(run: &Run, mut go_on: impl FnMut(u64) -> bool) -> Result<Vec<Column>> {
    let settings = &run.scenario().settings;
    let mut series: Vec<_> = Measure::all(settings).map(|it| (it, Vec::new())).collect();
    Replay::of(run).play(|past| {
        for (measure, values) in &mut series {
            values.push(past.view().measure(*measure).unwrap_or(f64::NAN));
        }
        if go_on(past.tick()) { Ok(()) } else { Err(Error::interrupted()) }
    })?;
    let measured = series.into_iter().map(|(measure, values)| {
        let values = match measure.is_count() {
            true => Values::Whole(values.into_iter().map(|count| count as u64).collect()),
            false => Values::Real(values),
        };
        Column::new(measure.name(settings), values)
    });
    let ticks = Column::new("tick", Values::Whole((0..=run.tick()).collect()));
    Ok([ticks].into_iter().chain(measured).collect())
}

pub(super) fn animals(state: View, species: Option<&str>) -> Result<Vec<Column>> {
    let names = &state.settings().names;
    let wanted: Vec<SpeciesId> = match species {
        Some(name) => vec![names.species_named(name)?],
        None => names.species_ids().collect(),
    };
    let (settings, roll) = (state.settings(), state.simulation.roll(&wanted));
    let cells: Vec<_> = roll.cells().collect();
    let common = [
        ("tick", Values::Whole(vec![state.tick(); cells.len()])),
        ("id", whole(roll.ids())),
        ("species", Values::Species(roll.species().map(|species| species.0).collect())),
        ("x", whole(cells.iter().map(|cell| cell.x))),
        ("y", whole(cells.iter().map(|cell| cell.y))),
        ("age", whole(roll.ages())),
        ("energy", Values::Real(roll.energies().collect())),
        ("hunger", whole(roll.hungers())),
    ];
    let traits = settings.evolving().map(|it| (it.key(), Values::Real(roll.values(it, settings))));
    Ok(common.into_iter().chain(traits).map(|(name, values)| Column::new(name, values)).collect())
}

fn whole(numbers: impl Iterator<Item = impl Into<u64>>) -> Values {
    Values::Whole(numbers.map(Into::into).collect())
}
