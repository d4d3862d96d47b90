//! The table that `pasture run` prints.

use std::io::Stdout;

use super::{console::STDOUT, prelude::*};
use crate::{
    formats::csv::Csv,
    model::{
        EventTotals,
        columns::{EventColumn, Measure},
    },
};

pub(super) struct Rows {
    pub table: Csv<Stdout>,
    measures: Vec<Measure>,
    events: Vec<EventColumn>,
    events_written: EventTotals,
}

impl Rows {
    pub fn begin(run: &Run, has_events: bool) -> Result<Self> {
        let (settings, mut table) = (&run.scenario().settings, Csv::new(STDOUT, io::stdout()));
        table.uses_exponents = settings.uses_formulas();
        let measures: Vec<Measure> = Measure::all(settings).collect();
        let events = if has_events { run.event_columns() } else { Vec::new() };
        table.texts(["tick"]).texts(measures.iter().map(|measure| measure.name(settings)));
        table.texts(events.iter().map(|column| column.name(settings))).end_row()?;
        Ok(Self { table, measures, events, events_written: run.earlier_events() })
    }

    pub fn add(&mut self, run: &Run) -> Result<()> {
        let state = run.view();
        self.table.counts([run.tick()]).numbers(self.measures.iter().map(|&it| state.measure(it)));
        if !self.events.is_empty() {
            let (before, now) = (&self.events_written, state.events());
            self.table.counts(self.events.iter().map(|&it| now.get(it) - before.get(it)));
            self.events_written = now;
        }
        self.table.end_row()
    }
}
