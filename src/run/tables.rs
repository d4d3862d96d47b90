//! The columns of `pasture run`: over a run's past, and by name.

use super::{Replay, Run, View};
use crate::{
    error::{Error, Hint, Result, clipped, phrase},
    formats::{Column, Values},
    model::columns::{EventColumn, Measure},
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

pub(super) fn count(view: View, name: &str) -> Result<u64> {
    let settings = view.settings();
    let counts = Measure::all(settings).filter(|measure| measure.is_count());
    if let Some(measure) = counts.clone().find(|it| it.name(settings) == name) {
        return Ok(view.measure(measure).unwrap_or_default() as u64);
    }
    if let Some(event) = EventColumn::all(settings).find(|it| it.name(settings) == name) {
        return Ok(view.events().get(event));
    }
    let events = EventColumn::all(settings).map(|it| it.name(settings));
    let known: Vec<String> = counts.map(|it| it.name(settings)).chain(events).collect();
    Err(Error::new(format!("`{}` is not counted in this run", clipped(name)))
        .help(phrase!["use the name of a column of ", Hint::EventColumns])
        .suggest(name, known.iter().map(String::as_str)))
}
