//! What an outcome says about the ticks that were planned, which a run may have stopped short of.

use super::{
    Outcome, Statistics, Study,
    outcome::{Number, SETTLED},
};
use crate::{
    error::Result,
    model::{Action, Intervention, PendingChanges, Settings, columns::Measure},
};

/// What one run found of one measure.
pub(super) struct Finding {
    pub last: Option<f64>,
    pub extinct_at: Option<u64>,
    /// `None` if the run stopped too soon to tell.
    pub has_survived: Option<bool>,
    /// Its mean, deviation, least and greatest value over time, unless the run stopped too soon.
    pub over_time: Option<[Option<f64>; 4]>,
}

impl Outcome {
    /// One for each measure.
    pub(super) fn findings(&self, study: &Study) -> Vec<Finding> {
        let left = study.protocol.last_tick().saturating_sub(self.ticks);
        let finding = |place: usize| {
            let (last, is_known) = (self.last[place], left == 0 || self.is_lasting(place));
            let is_decided = is_known || self.ending == SETTLED;
            Finding {
                last: last.0,
                extinct_at: self.extinct[place],
                has_survived: is_decided.then_some(last.is_positive()),
                over_time: match study.protocol.measure_from {
                    None => Some(self.over_time(place, 0)),
                    Some(from) => is_known.then(|| {
                        let skipped = from.saturating_sub(self.ticks.saturating_add(1));
                        self.over_time(place, left.saturating_sub(skipped))
                    }),
                },
            }
        };
        (0..study.measures.len()).map(finding).collect()
    }

    /// Whether a measure would have kept its last value, had the run gone on.
    pub(super) fn is_lasting(&self, place: usize) -> bool {
        self.lasting.iter().flatten().any(|&it| it == place)
    }

    /// With the last value counted for so many `more` ticks.
    fn over_time(&self, place: usize, more: u64) -> [Option<f64>; 4] {
        let count = self.measured.get(place).copied().unwrap_or(self.ticks.saturating_add(1));
        let [deviation, least, greatest] = [0, 1, 2]
            .map(|part| self.spreads.get(part * self.last.len() + place).and_then(|it| it.0));
        let sum = self.sums[place].0.unwrap_or(f64::NAN);
        let mut all = Statistics::of(count, sum, deviation, least.zip(greatest));
        match self.last[place].0.filter(|_| more > 0) {
            Some(last) => {
                all.add_many(last, more);
                [all.mean(), all.deviation(), all.least(), all.greatest()]
            }
            None => [all.mean(), deviation, least, greatest],
        }
    }

    /// Gives the line of a run from before version 3 today's meaning, as far as that can be known.
    pub fn upgrade(&mut self, study: &Study, run: usize) -> Result<()> {
        if self.lasting.is_some() {
            return Ok(());
        }
        let (settings, mut lasting) = (study.settings_of(run)?, Vec::new());
        self.absent.retain(|&place| self.extinct.get(place) == Some(&None));
        self.absent.retain(|&place| !self.last[place].is_positive());
        for (place, &measure) in study.measures.iter().enumerate() {
            let is_gone = matches!(self.last[place], Number(None | Some(0.0)));
            let is_for_good = is_gone && cannot_return(measure, self.last[place], &settings);
            lasting.extend(is_for_good.then_some(place));
            self.extinct[place] = match self.extinct[place] {
                _ if !is_gone => None,
                None => Some(study.protocol.origin.tick()),
                first => first.filter(|&tick| is_for_good || tick == self.ticks),
            };
        }
        self.lasting = Some(lasting);
        Ok(())
    }
}

/// Whether a measure that has come to nothing stays so, at any tick and whatever else is there.
fn cannot_return(measure: Measure, last: Number, settings: &Settings) -> bool {
    let gone = match (measure, last.0) {
        (Measure::Count(population), _) => population,
        (Measure::Mean(id, _), None) => id.into(),
        _ => return false,
    };
    let is_changed_at_once =
        |it: &Intervention| it.is_due(0) && matches!(it.action(), Action::Set(_));
    let changes = PendingChanges { settings, tick: 0, reversals: &[] };
    !settings.interventions.iter().any(is_changed_at_once)
        && !changes.may_appear(gone, &[], &|other| other != gone)
}
