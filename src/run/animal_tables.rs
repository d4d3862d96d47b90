//! Tables that follow single animals, written as the run goes on.

use std::{collections::HashMap, io::Write};

use super::{Replay, Run, View};
use crate::{
    error::Result,
    formats::csv::Csv,
    model::{Event, Field, LifeEvent, Names, SpeciesId},
    sim::{Herd, Simulation},
};

/// `--trace`: every animal at some ticks.
pub(crate) struct Trace<W: Write> {
    table: Csv<W>,
    fields: Vec<Field>,
    /// For each species, the place of each attribute that has a column, if it has that one.
    attributes: Vec<Vec<Option<usize>>>,
}

impl<W: Write> Trace<W> {
    pub fn begin(mut table: Csv<W>, run: &Run) -> Result<Self> {
        let (settings, names) = (run.view().settings(), &run.view().settings().names);
        let (fields, columns) = (Vec::from_iter(Field::traced(settings)), names.attributes());
        table.uses_exponents = settings.uses_formulas();
        table.texts(["tick", "id", "species", "x", "y"]);
        table.texts(fields.iter().map(|field| field.name())).texts(&columns).end_row()?;
        let places = |id| columns.iter().map(|it| names.of_animals(id).attribute(it)).collect();
        Ok(Self { table, fields, attributes: names.species_ids().map(places).collect() })
    }

    pub fn add(&mut self, view: View) -> Result<()> {
        let (herds, names): (Vec<Herd>, _) = (view.herds().collect(), &view.settings().names);
        Herd::by_id(&herds).into_iter().try_for_each(|(herd, row)| {
            self.table.counts([view.tick(), herd.id(row)]).name(names.of_species(herd.species()));
            self.table.counts([herd.cell(row).x, herd.cell(row).y].map(u64::from));
            self.table.numbers(self.fields.iter().map(|&field| herd.number(field, row)));
            let places = self.attributes[herd.species().index()].iter();
            self.table.numbers(places.map(|it| it.map(|place| herd.attribute(place)[row])));
            self.table.end_row()
        })
    }

    pub fn finish(self) -> Csv<W> {
        self.table
    }
}

/// `--lives`: a row for each animal as it dies, and at the end one for each that lives.
pub(crate) struct Lives<W: Write> {
    table: Csv<W>,
    names: Names,
    living: HashMap<(u64, SpeciesId), Birth>,
}

#[derive(Clone, Copy, Default)]
struct Birth {
    tick: u64,
    parent: Option<u64>,
}

impl<W: Write> Lives<W> {
    /// A run that has begun is gone through again, so that the table is that of the whole run.
    pub fn begin(mut table: Csv<W>, run: &mut Run) -> Result<Self> {
        table.texts(["id", "species", "parent", "born", "died", "cause"]).end_row()?;
        if run.tick() == 0 {
            return Ok(Self::at_start(table, run));
        }
        let mut past = Replay::of(run);
        let mut lives = Self::at_start(table, &mut past.run);
        lives.observe(&mut past.run)?;
        while past.step()? {
            lives.observe(&mut past.run)?;
        }
        run.simulation.set_logging(true);
        Ok(lives)
    }

    fn at_start(table: Csv<W>, run: &mut Run) -> Self {
        // Interventions and edits may have acted already.
        (run.simulation, run.edits_made) = (Simulation::start(run.scenario(), true), 0);
        run.make_due_edits();
        let (view, mut living) = (run.view(), HashMap::new());
        for herd in view.herds() {
            living.extend(herd.ids().map(|id| ((id, herd.species()), Birth::default())));
        }
        Self { table, names: view.settings().names.clone(), living }
    }

    /// With no reader left, the log would grow for ever.
    pub fn give_up(run: &mut Run) {
        run.simulation.set_logging(false);
    }

    /// To be called at every tick.
    pub fn observe(&mut self, run: &mut Run) -> Result<()> {
        let (tick, mut log) = (run.tick(), run.simulation.take_log());
        crate::sort::by_key(&mut log, |it| (it.id, it.species));
        for LifeEvent { id, species, event, parent } in log {
            if event.is_joining() {
                self.living.insert((id, species), Birth { tick, parent });
            } else {
                let birth = self.living.remove(&(id, species)).unwrap_or_default();
                self.write((id, species), birth, Some((tick, event)))?;
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        (id, species): (u64, SpeciesId),
        birth: Birth,
        end: Option<(u64, Event)>,
    ) -> Result<()> {
        self.table.counts([id]).name(self.names.of_species(species));
        self.table.counts([birth.parent, Some(birth.tick), end.map(|end| end.0)]);
        self.table.name(end.map_or("", |end| end.1.name())).end_row()
    }

    pub fn finish(mut self) -> Result<Csv<W>> {
        let mut living: Vec<_> = self.living.drain().collect();
        crate::sort::by_key(&mut living, |it| it.0);
        living.into_iter().try_for_each(|(animal, birth)| self.write(animal, birth, None))?;
        Ok(self.table)
    }
}
