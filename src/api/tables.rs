//! A run's past and its animals, as columns.

use crate::{
    error::{Error, Result},
    model::{SpeciesId, columns::Measure},
    run::View,
    run::{Replay, Run},
};

/// One column of a table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its heading in the CSV of the command line.
    pub name: String,
    /// One for each row.
    pub values: Values,
}

/// What a [`Column`] holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// Ticks, counts, ids or coordinates.
    Whole(Vec<u64>),
    /// Energies, traits or their means. The mean of no animals is NaN.
    Real(Vec<f64>),
    /// Places in the list of [`Scenario::species`](crate::Scenario::species).
    Species(Vec<u8>),
}

impl Column {
    fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values }
    }
}

impl Run {
    /// The columns of `pasture run` for every tick from 0 to now, each after its edits. A run does
    /// not keep them, so this goes through it again.
    ///
    /// ```
    /// use pasture::{Run, Scenario, Values};
    ///
    /// let mut run = Run::new(Scenario::load("wolf-sheep")?)?;
    /// run.seek(2)?;
    /// let history = run.history()?;
    /// assert_eq!(history[0].values, Values::Whole(vec![0, 1, 2]));
    /// assert_eq!(history[2].name, "sheep");
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn history(&self) -> Result<Vec<Column>> {
        self.history_while(|_| true)
    }

    /// As [`history`](Self::history), but `go_on` is told each tick. If it answers false, this fails
    /// as [interrupted](crate::ErrorKind::Interrupted).
    pub fn history_while(&self, mut go_on: impl FnMut(u64) -> bool) -> Result<Vec<Column>> {
        let settings = &self.scenario().settings;
        let mut series: Vec<_> = Measure::all(settings).map(|it| (it, Vec::new())).collect();
        Replay::of(self).play(|past| {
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
        let ticks = Column::new("tick", Values::Whole((0..=self.tick()).collect()));
        Ok([ticks].into_iter().chain(measured).collect())
    }

    /// The animals of one species or of all, by id, in the columns of `pasture run --trace`. Fails on
    /// an unknown species.
    pub fn animal_columns(&self, species: Option<&str>) -> Result<Vec<Column>> {
        let names = &self.scenario().settings.names;
        let wanted: Vec<SpeciesId> = match species {
            Some(name) => vec![names.species_named(name)?],
            None => names.species_ids().collect(),
        };
        Ok(animal_columns(self.view(), &wanted))
    }
}

fn animal_columns(state: View, wanted: &[SpeciesId]) -> Vec<Column> {
    let (settings, roll) = (state.settings(), state.simulation.roll(wanted));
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
    common.into_iter().chain(traits).map(|(name, values)| Column::new(name, values)).collect()
}

fn whole(numbers: impl Iterator<Item = impl Into<u64>>) -> Values {
    Values::Whole(numbers.map(Into::into).collect())
}
