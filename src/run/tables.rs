//! A run's past and its animals, as columns.

use super::{Replay, Run, View};
use crate::{
    error::{Error, Hint, Result, clipped, phrase},
    formats::{Column, Values},
    model::{
        Field, SpeciesId,
        columns::{Measure, Tallied},
    },
    sim::Herd,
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
    let herds: Vec<Herd> = wanted.into_iter().map(|species| state.herd(species)).collect();
    let rows = Herd::by_id(&herds);
    let whole = |number: &dyn Fn(&Herd, usize) -> u64| {
        Values::Whole(rows.iter().map(|&(herd, row)| number(herd, row)).collect())
    };
    let common = [
        ("tick", Values::Whole(vec![state.tick(); rows.len()])),
        ("id", whole(&|herd, row| herd.id(row))),
        ("species", Values::Species(rows.iter().map(|it| it.0.species().0).collect())),
        ("x", whole(&|herd, row| herd.cell(row).x.into())),
        ("y", whole(&|herd, row| herd.cell(row).y.into())),
    ];
    let fields = Field::traced(state.settings()).map(|field| {
        let numbers = rows.iter().map(|&(herd, row)| herd.number(field, row));
        (
            field.name(),
            if field.is_whole() {
                Values::Whole(numbers.map(|it| it as u64).collect())
            } else {
                Values::Real(numbers.collect())
            },
        )
    });
    Ok(common.into_iter().chain(fields).map(|(name, values)| Column::new(name, values)).collect())
}

pub(super) fn count(view: View, name: &str) -> Result<u64> {
    let settings = view.settings();
    let counts = Measure::all(settings).filter(|measure| measure.is_count());
    if let Some(measure) = counts.clone().find(|it| it.name(settings) == name) {
        return Ok(view.measure(measure).unwrap_or_default() as u64);
    }
    if let Some(event) = Tallied::all(settings).find(|it| it.name(settings) == name) {
        return Ok(view.events().get(event));
    }
    let events = Tallied::all(settings).map(|it| it.name(settings));
    let known: Vec<String> = counts.map(|it| it.name(settings)).chain(events).collect();
    Err(Error::new(format!("`{}` is not counted in this run", clipped(name)))
        .help(phrase!["use the name of a column of ", Hint::EventColumns])
        .suggest(name, known.iter().map(String::as_str)))
}
