//! The numbers of a run that are summed up and compared: what the manual calls outcomes.

use super::{Estimate, Outcome, Statistics, Study, finding::Finding};
use crate::model::{Population, columns::Measure};

/// `None` if the run stopped too soon to tell, and `Some(None)` if there is known to be no value.
pub(super) type Known = Option<Option<f64>>;

/// The numbers are places among the study's measures, or its events.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Response {
    Last(usize),
    /// Over time, as the next three are.
    Mean(usize),
    Deviation(usize),
    Least(usize),
    Greatest(usize),
    /// 1 if there is any at the last tick, and otherwise 0.
    Survived(usize),
    /// The same, for having grass and every species.
    AllSurvived,
    Event(usize),
}

impl Response {
    /// In the order of the columns of `summary.csv`.
    pub(super) fn all(study: &Study) -> Vec<Self> {
        let places = 0..study.measures.len();
        let each = |kind: &fn(usize) -> Self| places.clone().map(*kind);
        let spreads = &[Self::Deviation, Self::Least, Self::Greatest][..study.spreads()];
        let counts = places.clone().filter(|&place| study.measures[place].is_count());
        ([Self::Last, Self::Mean].iter().flat_map(each))
            .chain(counts.map(Self::Survived))
            .chain([Self::AllSurvived])
            .chain(spreads.iter().flat_map(each))
            .chain((0..study.events.len()).map(Self::Event))
            .collect()
    }

    /// The place of the measure that it is taken from.
    pub fn measure(self) -> Option<usize> {
        use Response::*;
        match self {
            Last(at) | Mean(at) | Deviation(at) | Least(at) | Greatest(at) | Survived(at) => {
                Some(at)
            }
            AllSurvived | Event(_) => None,
        }
    }

    pub fn is_share(self) -> bool {
        matches!(self, Self::Survived(_) | Self::AllSurvived)
    }

    /// As the tables have it.
    pub fn name(self, study: &Study) -> String {
        let settings = study.protocol.origin.settings();
        let name = |place: usize| study.measures[place].name(settings);
        match self {
            Self::Last(place) => name(place),
            Self::Mean(place) => format!("mean_{}", name(place)),
            Self::Deviation(place) => format!("sd_{}", name(place)),
            Self::Least(place) => format!("min_{}", name(place)),
            Self::Greatest(place) => format!("max_{}", name(place)),
            Self::Survived(place) => format!("{}_survived", name(place)),
            Self::AllSurvived => "all_survived".to_owned(),
            Self::Event(place) => study.events[place].name(settings),
        }
    }

    /// Its mean over some runs.
    pub fn estimate(self, runs: &Statistics) -> Option<Estimate> {
        match self.is_share() {
            true => runs.mean().map(|share| Estimate::of_share(share, runs.count as f64)),
            false => Estimate::of_mean(runs),
        }
    }

    pub(super) fn of(self, study: &Study, outcome: &Outcome, findings: &[Finding]) -> Known {
        let over_time = |place: usize, part: usize| findings[place].over_time.map(|it| it[part]);
        let as_share = |answer: Option<bool>| answer.map(|it| Some(f64::from(it)));
        match self {
            Self::Last(place) => Some(findings[place].last),
            Self::Mean(place) => over_time(place, 0),
            Self::Deviation(place) => over_time(place, 1),
            Self::Least(place) => over_time(place, 2),
            Self::Greatest(place) => over_time(place, 3),
            Self::Survived(place) => as_share(findings[place].has_survived),
            Self::AllSurvived => as_share(have_all_survived(study, outcome, findings)),
            Self::Event(place) => outcome.events.get(place).map(|&count| Some(count as f64)),
        }
    }
}

impl Outcome {
    /// One for each of the study's responses. Nothing is known of a run that failed.
    pub(super) fn responses(&self, study: &Study, findings: &[Finding]) -> Vec<Known> {
        let known = |it: &Response| it.of(study, self, findings).filter(|_| self.error.is_none());
        study.responses.iter().map(known).collect()
    }
}

/// One that is known to be lost settles it.
fn have_all_survived(study: &Study, outcome: &Outcome, findings: &[Finding]) -> Option<bool> {
    let matters = |place: &usize| {
        matches!(study.measures[*place], Measure::Count(it) if it != Population::Zombies)
            && !outcome.absent.contains(place)
    };
    let mut fates = (0..findings.len()).filter(matters).map(|place| findings[place].has_survived);
    match fates.clone().any(|fate| fate == Some(false)) {
        true => Some(false),
        false => fates.all(|fate| fate.is_some()).then_some(true),
    }
}
