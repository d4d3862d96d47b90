//! The numbers of one run with one seed.

use super::Score;
use crate::{
    error::Result,
    model::{Edit, Trial, columns::Measure},
    run::Run,
    study::Statistics,
};

/// A chart has no room for more ticks than this.
const MAX_ROWS: u64 = 300;

pub(super) struct Course {
    last_tick: u64,
    /// For each of the [`ticks`](Self::ticks) that it reached, a value for each column.
    rows: Vec<Vec<Option<f64>>>,
    /// Of each column, over all ticks.
    totals: Vec<Statistics>,
    /// Why it ended early.
    pub stoppage: Option<String>,
}

impl Course {
    fn stride(&self) -> u64 {
        self.last_tick.div_ceil(MAX_ROWS).max(1)
    }

    pub fn ticks(&self) -> impl Iterator<Item = u64> {
        (0..self.last_tick).step_by(self.stride() as usize).chain([self.last_tick])
    }

    pub fn value(&self, row: usize, column: usize) -> Option<f64> {
        self.rows.get(row)?[column]
    }

    pub fn has_seen(&self, column: usize) -> bool {
        self.totals[column].greatest() > Some(0.0)
    }

    /// One that ended early has none.
    pub fn score(&self, column: usize, score: Score) -> Option<f64> {
        let value = match score {
            Score::Average => self.totals[column].mean(),
            Score::End => self.rows.last()?[column],
        };
        value.filter(|it| it.is_finite() && self.stoppage.is_none())
    }
}

pub(super) struct Recording {
    run: Result<Run>,
    measures: Vec<Measure>,
    pub course: Course,
}

impl Recording {
    pub fn new(trial: &Trial, seed: u64, last_tick: u64) -> Self {
        let mut edits = trial.edits.clone();
        for made in &mut edits {
            // Otherwise every repeat would have the same luck from there on.
            if let Edit::Reseed(later) = &mut made.edit {
                *later = later.wrapping_add(seed.wrapping_sub(trial.start.seed));
            }
        }
        let measures: Vec<Measure> = Measure::all(&trial.start.settings).collect();
        let totals = vec![Statistics::default(); measures.len()];
        let course = Course { last_tick, rows: Vec::new(), totals, stoppage: None };
        Self { run: Run::planned(trial.start.clone().with_seed(seed), edits), measures, course }
    }

    /// Records a tick, and runs the next. False at the end.
    pub fn step(&mut self) -> bool {
        self.try_step().unwrap_or_else(|reason| {
            self.course.stoppage = Some(reason);
            false
        })
    }

    fn try_step(&mut self) -> Result<bool, String> {
        let (run, course) = (self.run.as_mut().map_err(|it| it.headline())?, &mut self.course);
        let values: Vec<_> = self.measures.iter().map(|&it| run.view().measure(it)).collect();
        course.totals.iter_mut().zip(&values).for_each(|(total, &value)| total.add(value));
        let is_last = run.tick() == course.last_tick;
        if is_last || run.tick().is_multiple_of(course.stride()) {
            course.rows.push(values);
        }
        match is_last {
            true => Ok(false),
            false if run.view().is_large() => Err("over two million animals".to_owned()),
            false => run.step().map(|()| true).map_err(|error| error.headline()),
        }
    }
}
