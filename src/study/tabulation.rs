//! From the outcomes of a study's runs to its tables, in one pass and in a fixed order.

use super::{
    Effect, Outcome, Overview, Study, Summary, Table, extinction::Fates, finding::Finding,
    outcome::AGENT_LIMIT, overview::Treatment, tables::Rows,
};
use crate::{error::Result, formats::Value, model::columns::Measure};

/// Gives `add_row` the rows of every table, holding the outcome of one run and its control at a time.
pub(crate) fn tabulate(
    study: &Study,
    mut outcome_of: impl FnMut(usize) -> Result<Outcome>,
    mut add_row: impl FnMut(Table, &[Value]) -> Result<()>,
) -> Result<Overview> {
    let overview = Overview::new(study);
    let mut pass = Pass { study, overview, outcome_of: &mut outcome_of };
    for number in 0..study.combinations() {
        pass.combination(number, Rows::new(study, number, &mut add_row))?;
    }
    Ok(pass.overview)
}

struct Pass<'a> {
    study: &'a Study,
    overview: Overview,
    outcome_of: &'a mut dyn FnMut(usize) -> Result<Outcome>,
}

impl Pass<'_> {
    fn combination(&mut self, number: usize, mut rows: Rows) -> Result<()> {
        let (study, control) = (self.study, self.study.control_of(number));
        let effect = Effect::new(!study.protocol.has_independent_seeds);
        let mut effects = vec![effect; control.map_or(0, |_| study.responses.len())];
        let mut fates = vec![Fates::default(); study.measures.len()];
        let mut summary = Summary::new(study);
        let mut course = self.treatment(number).and_then(|it| it.course.take());
        for run in study.runs_of(number) {
            let outcome = (self.outcome_of)(run)?;
            let findings = outcome.findings(study);
            let responses = outcome.responses(study, &findings);
            rows.of_run(study.seed(run), &outcome, &findings)?;
            let profiles = self.overview.profiles.iter_mut();
            let drawn = profiles.filter_map(|it| it.summary_of(study.combination(number)));
            drawn.chain([&mut summary]).for_each(|it| it.add(&responses, outcome.error.is_some()));
            course.iter_mut().for_each(|course| course.add(study, &outcome));
            self.note(&outcome, &findings, &mut fates);
            if let Some(control) = control {
                let other = (self.outcome_of)(run - number + control)?;
                let pairs =
                    responses.into_iter().zip(other.responses(study, &other.findings(study)));
                effects.iter_mut().zip(pairs).for_each(|(all, pair)| all.add(pair.0, pair.1));
            }
        }
        let risks: Vec<_> =
            fates.into_iter().map(|it| it.curve(study.protocol.origin.tick())).collect();
        rows.of_combination(&summary, &effects, &risks)?;
        if let Some(it) = self.treatment(number) {
            (it.summary, it.effects, it.course, it.risks) = (summary, effects, course, risks);
        }
        Ok(())
    }

    fn treatment(&mut self, number: usize) -> Option<&mut Treatment> {
        let mut all = self.overview.panels.iter_mut().flat_map(|panel| &mut panel.treatments);
        all.find(|it| it.combination == number)
    }

    fn note(&mut self, outcome: &Outcome, findings: &[Finding], fates: &mut [Fates]) {
        let (overview, protocol) = (&mut self.overview, &self.study.protocol);
        overview.stopped_by_limit += usize::from(outcome.ending == AGENT_LIMIT);
        overview.failed_runs += usize::from(outcome.error.is_some());
        let is_short = findings.iter().any(|it| it.over_time.is_none());
        overview.cut_short += usize::from(is_short && outcome.error.is_none());
        overview.shortest = overview.shortest.min(outcome.ticks);
        overview.longest = overview.longest.max(outcome.ticks);
        for (place, (found, measure)) in findings.iter().zip(&self.study.measures).enumerate() {
            let was_there = found.extinct_at != Some(protocol.origin.tick());
            overview.was_seen[place] |= was_there;
            if matches!(measure, Measure::Count(_)) && measure.can_die_out() {
                // What has settled is known to last, and is no less at risk for having stopped.
                let is_safe = found.has_survived == Some(true);
                let seen_until = if is_safe { protocol.last_tick() } else { outcome.ticks };
                fates[place]
                    .add(found.extinct_at.unwrap_or(seen_until), found.extinct_at.is_some());
                overview.was_lost[place] |= was_there && found.extinct_at.is_some();
            }
        }
    }
}
