//! Working formulas out on the present state.

use std::sync::OnceLock;

use super::{
    ground::GroundView,
    prelude::*,
    subjects::{Source, Stock, Subjects},
};
use crate::{
    error::{Cause, Error},
    formula::{self, Formula, Name, Need, Prepared, Scene},
    model::{Animals, Numeric, OrFormula, Signed},
};

/// The most values that the message about a failure lists.
const MAX_READINGS: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Whom<'a> {
    World,
    /// In cell order. Those off the land get 0.
    Cells,
    Animals(&'a Subjects<'a>),
}

/// A result that is no number is noted as the `failure`, and 0 takes its place until the run stops.
pub(super) struct Formulas<'a> {
    pub rules: &'a Rules,
    pub dice: &'a Dice,
    ground: GroundView<'a>,
    stock: &'a dyn Stock,
    failure: &'a OnceLock<Error>,
    /// Those that the measure in hand reads.
    measures: Vec<f64>,
}

impl<'a> Formulas<'a> {
    pub fn new(
        (rules, dice): (&'a Rules, &'a Dice),
        (ground, stock): (GroundView<'a>, &'a dyn Stock),
        failure: &'a OnceLock<Error>,
    ) -> Self {
        Self { rules, dice, ground, stock, failure, measures: Vec::new() }
    }

    pub fn living(&self, species: SpeciesId) -> Subjects<'a> {
        let settings = &*self.rules.settings;
        Subjects::all(self.stock.source(species, settings), species, settings)
    }

    pub fn coming<'b>(
        &'b self,
        species: SpeciesId,
        them: &'b Animals,
        first_id: u64,
    ) -> Subjects<'b> {
        Subjects::all(Source::Coming(them, first_id), species, &self.rules.settings)
    }

    /// A setting's value for each of them.
    pub fn read<T: Numeric, const N: bool>(
        &self,
        setting: &OrFormula<T, N>,
        whom: Whom,
    ) -> Vec<f64> {
        match setting.formula() {
            Some(formula) => self.work_out(formula, whom),
            None => vec![setting.number(); self.subjects(whom).len()],
        }
    }

    /// A setting's value for the world.
    pub fn number<T: Numeric, const N: bool>(&self, setting: &OrFormula<T, N>) -> f64 {
        setting.formula().map_or(setting.number(), |it| self.work_out(it, Whom::World)[0])
    }

    /// The cells of the land for which a setting is true.
    pub fn cells_where<T: Numeric>(&self, setting: &OrFormula<T>) -> Plane {
        let values = self.read(setting, Whom::Cells);
        let mut cells = Plane::of(self.rules.grid.size, &|index| values[index] != 0.0);
        self.off_land().into_iter().for_each(|off_land| cells.remove(off_land));
        cells
    }

    pub fn work_out(&self, formula: &Formula, whom: Whom) -> Vec<f64> {
        let mut values = Vec::new();
        self.work_out_into(formula, whom, &mut values);
        values
    }

    /// The same, into a list that is used again.
    pub fn work_out_into(&self, formula: &Formula, whom: Whom, values: &mut Vec<f64>) {
        self.run(formula, &formula.prepare(self, self.subjects(whom).len()), whom, values);
    }

    /// The same, for a formula that has been prepared.
    pub fn run(&self, formula: &Formula, prepared: &Prepared, whom: Whom, values: &mut Vec<f64>) {
        let subjects = self.subjects(whom);
        values.resize(subjects.len(), 0.0);
        let are_finite = prepared.held(subjects, formula.range(), values);
        if let (Whom::Cells, Some(off_land)) = (whom, self.off_land()) {
            off_land.overwrite(values, 0.0);
        }
        if !are_finite && values.iter().fold(false, |has_failed, value| has_failed | value.is_nan())
        {
            self.failure.get_or_init(|| self.failure_among(values, (formula, prepared), whom));
            values.fill(0.0);
        }
    }

    /// `None` if it gives no number. Only the measures that it needs are worked out, each once.
    pub fn measure(mut self, formula: &Formula) -> Option<f64> {
        let all = &self.rules.settings.measures;
        let mut is_needed = vec![false; all.len()];
        mark_measures(Some(formula), &mut is_needed);
        for place in (0..all.len()).rev() {
            mark_measures(
                all[place].formula.formula().filter(|_| is_needed[place]),
                &mut is_needed,
            );
        }
        for (measure, is_needed) in all.iter().zip(is_needed) {
            let formula = measure.formula.formula().filter(|_| is_needed);
            let value = formula.map_or(Some(measure.formula.number()), |it| self.read_out(it));
            self.measures.push(value.unwrap_or(f64::NAN));
        }
        self.read_out(formula)
    }

    /// As it is, and with no failure.
    pub fn read_out(&self, formula: &Formula) -> Option<f64> {
        let value = formula.prepare(self, 1).value(formula::Subjects::World, 0);
        value.is_finite().then_some(value + 0.0)
    }

    fn subjects<'b>(&self, whom: Whom<'b>) -> formula::Subjects<'b> {
        match whom {
            Whom::World => formula::Subjects::World,
            Whom::Cells => formula::Subjects::AllCells(self.rules.grid),
            Whom::Animals(animals) => formula::Subjects::Animals(animals),
        }
    }

    /// It names the first cell or the lowest id, so that the order of storage plays no part.
    #[cold]
    fn failure_among(
        &self,
        values: &[f64],
        (formula, prepared): (&Formula, &Prepared),
        whom: Whom,
    ) -> Error {
        let failed = (0..values.len()).filter(|&row| !values[row].is_finite());
        let id = |&row: &usize| if let Whom::Animals(them) = whom { them.id(row) } else { 0 };
        let row = failed.min_by_key(id).unwrap_or_default();
        let subject = match whom {
            Whom::World => String::new(),
            Whom::Cells => format!(" on the cell {}", self.rules.grid.size.cell_at(row)),
            Whom::Animals(them) if Id(them.id(row)).is_temporary() => {
                format!(" for one of the young {} on {}", them.species_name(), them.cell(row))
            }
            Whom::Animals(them) => {
                format!(" for the animal {} on {}", them.id(row), them.cell(row))
            }
        };
        let readings = formula.readings(self, self.subjects(whom), row);
        let read = readings.iter().take(MAX_READINGS).map(|(text, value)| {
            format!("{} = {}", crate::error::clipped(text), Signed::<false>(*value))
        });
        let read = read.reduce(|all, next| all + ", " + &next).map(|all| format!(", where {all}"));
        let result = if prepared.value(self.subjects(whom), row).is_nan() {
            "no number"
        } else {
            "infinity"
        };
        let error = Error::new(format!("this gives {result}{subject}{}", read.unwrap_or_default()))
            .help("guard what divides by 0, grows without end or has nothing to go over, as in if(n > 0, a / n, 0)");
        formula.blame(&(0..formula.text().len()), error).caused_by(Cause::Formula)
    }
}

fn mark_measures(reader: Option<&Formula>, is_needed: &mut [bool]) {
    for it in reader.into_iter().flat_map(Formula::uses) {
        if let Need::Name(Name::Measure(place)) = it.need {
            is_needed[place] = true;
        }
    }
}

impl Scene for Formulas<'_> {
    fn grid(&self) -> Grid {
        self.rules.grid
    }

    fn off_land(&self) -> Option<&Plane> {
        self.rules.off_land()
    }

    fn number(&self, name: Name) -> f64 {
        match name {
            Name::Width => self.rules.grid.size.width() as f64,
            Name::Height => self.rules.grid.size.height() as f64,
            Name::Tick => self.dice.tick as f64,
            Name::Parameter(place) => self.rules.settings.parameters[place].value.0,
            Name::Global(place) => self.ground.globals[place],
            Name::Measure(place) => self.measures[place],
            _ => std::f64::consts::PI,
        }
    }

    fn layer(&self, place: usize) -> &[f64] {
        &self.ground.layers[place]
    }

    fn cells(&self, name: Name) -> &Plane {
        match name {
            Name::Zone(place) => &self.rules.zones[place],
            Name::Zombies => self.ground.zombies,
            _ => self.ground.grass,
        }
    }

    fn herd(&self, species: usize) -> Box<dyn formula::Animals + '_> {
        Box::new(self.living(SpeciesId(species as u8)))
    }

    fn key(&self) -> Key {
        self.dice.key(Purpose::Formula)
    }
}
