//! Tables that follow single animals, written as the run goes on.

use std::{collections::HashMap, io::Write};

use super::{Run, View};
use crate::{
    error::Result,
    formats::csv::Csv,
    model::{Event, LifeEvent, Names, SpeciesId, Trait},
};

/// `--trace`: every animal at some ticks.
pub(crate) struct Trace<W: Write> {
    table: Csv<W>,
    /// Those that any species evolves.
    traits: Vec<Trait>,
}

impl<W: Write> Trace<W> {
    pub fn begin(mut table: Csv<W>, run: &Run) -> Result<Self> {
        let traits: Vec<Trait> = run.scenario().settings.evolving().collect();
        table.texts(["tick", "id", "species", "x", "y", "age", "energy", "hunger"]);
        table.texts(traits.iter().map(|feature| feature.key())).end_row()?;
        Ok(Self { table, traits })
    }

    pub fn add(&mut self, view: View) -> Result<()> {
        let state = view.simulation;
        let settings = state.settings();
        state.animals_by_id().try_for_each(|(species, it)| {
            self.table.counts([state.tick(), it.id]).name(settings.names.of_species(species));
            self.table.counts([it.cell.x.into(), it.cell.y.into(), u64::from(it.age)]);
            self.table.numbers([it.energy]).counts([u64::from(it.hunger)]);
            let traits =
                self.traits.iter().map(|&feature| it.value_of(feature, &settings[species]));
            self.table.numbers(traits).end_row()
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
    /// Of the animals of a run that has begun, only the ages tell when they were born.
    pub fn begin(mut table: Csv<W>, run: &mut Run) -> Result<Self> {
        table.texts(["id", "species", "parent", "born", "died", "cause"]).end_row()?;
        run.follow_lives();
        let state = &run.simulation;
        let birth =
            |age: u32| Birth { tick: state.tick().saturating_sub(age.into()), parent: None };
        let living = state.animals_by_id().map(|(species, it)| ((it.id, species), birth(it.age)));
        Ok(Self { table, names: state.settings().names.clone(), living: living.collect() })
    }

    /// To be called at every tick.
    pub fn observe(&mut self, run: &mut Run) -> Result<()> {
        let (tick, mut log) = (run.tick(), run.take_log());
        log.sort_by_key(|it| (it.id, it.species));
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
        living.sort_unstable_by_key(|it| it.0);
        living.into_iter().try_for_each(|(animal, birth)| self.write(animal, birth, None))?;
        Ok(self.table)
    }
}
