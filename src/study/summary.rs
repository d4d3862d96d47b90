//! Statistics over the runs of one combination.

use super::{Response, Statistics, Study, response::Known};

/// What is not known of one run is not said of the others, since a run stops early for a reason, and
/// they would be no fair sample.
#[derive(Debug, Clone)]
pub(crate) struct Summary {
    pub runs: u64,
    pub failed_runs: u64,
    /// For each of the study's responses.
    pub(super) all: Vec<Statistics>,
}

impl Summary {
    pub(super) fn new(study: &Study) -> Self {
        Self { runs: 0, failed_runs: 0, all: vec![Statistics::default(); study.responses.len()] }
    }

    pub(super) fn add(&mut self, responses: &[Known], has_failed: bool) {
        (self.runs, self.failed_runs) = (self.runs + 1, self.failed_runs + u64::from(has_failed));
        self.all.iter_mut().zip(responses).for_each(|(all, &one)| all.add_known(one));
    }

    pub fn of(&self, study: &Study, response: Response) -> &Statistics {
        &self.all[study.place_of(response)]
    }
}
