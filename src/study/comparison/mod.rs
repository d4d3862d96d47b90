//! A few runs side by side, each with its own seed and then with twenty.

mod course;
mod verdict;

use std::sync::Arc;

use course::{Course, Recording};
pub use verdict::Verdict;

use crate::model::{Population, Trial, columns::Measure};

/// The kept runs, with as much of their numbers as has been worked out.
///
/// All go on to the tick of the longest, and all are repeated with the same seeds.
#[derive(Default)]
pub struct Comparison {
    runs: Vec<Compared>,
    /// The last tick, and the first of the seeds.
    terms: (u64, u64),
    is_repeated: bool,
    /// With the place of its run.
    under_way: Option<(usize, Box<Recording>)>,
}

/// One run of a [`Comparison`]. Its methods take the name of a column, such as `sheep`.
#[derive(Clone)]
pub struct Compared {
    pub(crate) trial: Arc<Trial>,
    label: String,
    letter: char,
    columns: Vec<String>,
    /// That of its own seed, and then those of the repeats.
    courses: Vec<Arc<Course>>,
}

/// A value in one run, or over the seeds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    /// The least, once the lowest tenth of the seeds is left out.
    pub low: f64,
    /// Of all seeds that have a value.
    pub mean: f64,
    /// The greatest, once the highest tenth is left out.
    pub high: f64,
}

/// One number for a whole run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// The mean of all ticks that have a value.
    Average,
    /// The value at the last tick.
    End,
}

impl Comparison {
    /// How many seeds a run is repeated with.
    pub const SEEDS: usize = 20;

    /// Takes these trials with their labels, and keeps the numbers that still hold.
    pub(crate) fn follow(&mut self, trials: &[Arc<Trial>], labels: Vec<String>, is_repeated: bool) {
        let ticks = trials.iter().map(|it| it.ticks).max().unwrap_or(0);
        let terms = (ticks, trials.first().map_or(0, |control| control.start.seed));
        let known = std::mem::take(&mut self.runs);
        for ((trial, label), letter) in trials.iter().zip(labels).zip('A'..) {
            let same = known.iter().find(|it| terms == self.terms && Arc::ptr_eq(&it.trial, trial));
            let mut courses = same.map(|it| it.courses.clone()).unwrap_or_default();
            courses.truncate(if is_repeated { usize::MAX } else { 1 });
            let settings = &trial.start.settings;
            let columns = Measure::all(settings).map(|it| it.name(settings)).collect();
            self.runs.push(Compared { trial: Arc::clone(trial), label, letter, columns, courses });
        }
        (self.terms, self.is_repeated, self.under_way) = (terms, is_repeated, None);
    }

    /// The control comes first.
    pub fn runs(&self) -> &[Compared] {
        &self.runs
    }

    /// The last tick of each.
    pub fn ticks(&self) -> u64 {
        self.terms.0
    }

    /// The repeats have this seed and those after it.
    pub fn first_seed(&self) -> u64 {
        self.terms.1
    }

    /// Whether repeats have been asked for.
    pub fn is_repeated(&self) -> bool {
        self.is_repeated
    }

    /// The columns of the control that are worth comparing: measures first, and grass last.
    pub fn subjects(&self) -> Vec<String> {
        let Some(control) = self.runs.first() else { return Vec::new() };
        let all = Measure::all(&control.trial.start.settings).zip(&control.columns);
        let was_seen = |name: &str| self.runs.iter().any(|it| it.has_seen(name));
        let mut shown: Vec<_> = all.filter(|it| it.0.is_named() || was_seen(it.1)).collect();
        crate::sort::by_key(&mut shown, |it| match it.0 {
            Measure::Formula(_) => 0,
            Measure::Count(Population::Grass) => 2,
            Measure::Global(_) => 3,
            _ => 1,
        });
        shown.into_iter().map(|it| it.1.clone()).collect()
    }

    /// How the run at this place stands to the control. `None` for the control itself, and until
    /// both have been repeated.
    pub fn verdict(&self, place: usize, column: &str, score: Score) -> Option<Verdict> {
        let (control, run) = (self.runs.first()?, self.runs.get(place).filter(|_| place > 0)?);
        let is_ready = control.seeds() == Self::SEEDS && run.seeds() == Self::SEEDS;
        is_ready.then(|| Verdict::of(run.scores(column, score).zip(control.scores(column, score))))
    }

    fn courses_wanted(&self) -> usize {
        if self.is_repeated { 1 + Self::SEEDS } else { 1 }
    }

    /// How much of the work is done, unless all is.
    pub fn percent_done(&self) -> Option<u64> {
        let done: usize = self.runs.iter().map(|it| it.courses.len()).sum();
        let wanted = self.runs.len() * self.courses_wanted();
        (done < wanted).then(|| (100 * done / wanted) as u64)
    }

    /// Runs one tick. True if that ended a run. The runs take turns, so that all bands grow together.
    pub(crate) fn step(&mut self) -> bool {
        let Some((place, mut recording)) = self.under_way.take().or_else(|| self.next()) else {
            return false;
        };
        if recording.step() {
            self.under_way = Some((place, recording));
            return false;
        }
        self.runs[place].courses.push(Arc::new(recording.course));
        true
    }

    fn next(&self) -> Option<(usize, Box<Recording>)> {
        let (place, run) = self.runs.iter().enumerate().min_by_key(|it| it.1.courses.len())?;
        let done = Some(run.courses.len()).filter(|&done| done < self.courses_wanted())?;
        let repeat = done.checked_sub(1).map(|it| self.first_seed().wrapping_add(it as u64));
        let seed = repeat.unwrap_or(run.trial.start.seed);
        Some((place, Box::new(Recording::new(&run.trial, seed, self.ticks()))))
    }
}

/// The copy begins the run that is under way again.
impl Clone for Comparison {
    fn clone(&self) -> Self {
        Self { runs: self.runs.clone(), under_way: None, ..*self }
    }
}

impl Compared {
    /// `A` for the control, and so on.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// What differs from the control, such as `wolves.cost=2`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How many of its repeats are done.
    pub fn seeds(&self) -> usize {
        self.courses.len().saturating_sub(1)
    }

    /// The repeats or, until there are any, the run as it was kept.
    fn shown(&self) -> &[Arc<Course>] {
        &self.courses[usize::from(self.seeds() > 0)..]
    }

    fn place(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|it| it == column)
    }

    fn has_seen(&self, column: &str) -> bool {
        self.place(column).is_some_and(|place| self.courses.iter().any(|it| it.has_seen(place)))
    }

    /// Says so if some of its seeds did not reach the last tick.
    pub fn caveat(&self) -> Option<String> {
        let mut reasons = self.shown().iter().filter_map(|it| it.stoppage.as_ref());
        let (reason, letter) = (reasons.next()?, self.letter);
        let (stopped, all) = (1 + reasons.count(), self.shown().len());
        Some(format!("{letter} stopped early in {stopped} of {all} runs: {reason}."))
    }

    /// At evenly spaced ticks, and at the last. It breaks where no seed has a value.
    pub fn line(&self, column: &str) -> Vec<(u64, Option<Band>)> {
        let (Some(place), Some(first)) = (self.place(column), self.shown().first()) else {
            return Vec::new();
        };
        let band = |row| Band::of(self.shown().iter().filter_map(|it| it.value(row, place)));
        first.ticks().enumerate().map(|(row, tick)| (tick, band(row))).collect()
    }

    /// `None` if no seed has a value.
    pub fn score(&self, column: &str, score: Score) -> Option<Band> {
        Band::of(self.scores(column, score).flatten())
    }

    fn scores(&self, column: &str, score: Score) -> impl Iterator<Item = Option<f64>> {
        let place = self.place(column);
        self.shown().iter().map(move |course| course.score(place?, score))
    }
}

impl Band {
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.collect();
        values.sort_unstable_by(f64::total_cmp);
        let (count, left_out) = (values.len(), values.len() / 10);
        let (low, high) = (*values.get(left_out)?, values[count - 1 - left_out]);
        let mean: f64 = values.iter().map(|it| it / count as f64).sum();
        Some(Self { low, mean: mean.clamp(values[0], values[count - 1]), high })
    }
}
