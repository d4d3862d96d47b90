//! What is kept of the tables for figures and reports. It has room for only so many combinations.

use super::{Effect, Profile, Response, Risk, Study, Summary, TimeCourse};
use crate::{
    error::Warning,
    model::{Population, columns::Measure},
};

const MOST_LEVELS: usize = 30;
const MOST_LINES: usize = 8;
pub(super) const MOST_PANELS: usize = 6;

pub(crate) struct Overview {
    pub profiles: Vec<Profile>,
    /// The keys whose values tell the treatments of a panel apart: those of the control, or the first.
    pub keys: Vec<String>,
    pub panels: Vec<Panel>,
    pub stopped_by_limit: usize,
    pub failed_runs: usize,
    /// The runs that stopped before the ticks of `--measure-from` were over, with some unknown.
    pub(super) cut_short: usize,
    /// The ticks at which the shortest and the longest run ended.
    pub shortest: u64,
    pub longest: u64,
    /// For each measure, whether any run had any.
    pub(super) was_seen: Vec<bool>,
    /// And whether a run then lost it.
    pub(super) was_lost: Vec<bool>,
}

/// Combinations that are alike in all further keys.
pub(crate) struct Panel {
    pub further: Vec<(String, String)>,
    pub treatments: Vec<Treatment>,
}

pub(crate) struct Treatment {
    pub combination: usize,
    /// Of the overview's keys.
    pub values: Vec<String>,
    pub is_control: bool,
    /// Whether figures over time have room for it.
    pub has_line: bool,
    pub summary: Summary,
    /// For each response, if it has a control.
    pub effects: Vec<Effect>,
    pub course: Option<TimeCourse>,
    /// For each measure. Only those of grass and species have any steps.
    pub risks: Vec<Vec<Risk>>,
}

impl Overview {
    pub(super) fn new(study: &Study) -> Self {
        let factors = &study.protocol.factors;
        let is_controlled = |key: &String| study.aim.control.iter().any(|pair| pair.0 == *key);
        let lead = factors.iter().position(|it| it.keys.iter().any(is_controlled)).unwrap_or(0);
        let count = factors.get(lead).map_or(1, |it| it.levels());
        let block: usize = factors.iter().skip(lead + 1).map(|it| it.levels()).product();
        let keys = factors.get(lead).map(|it| it.keys.clone()).unwrap_or_default();
        let control = study.controls.get(lead).and_then(|it| it.first().copied());
        let levels = evenly(count, MOST_LEVELS, control);
        let lines =
            evenly(levels.len(), MOST_LINES, levels.iter().position(|&it| Some(it) == control));
        let panel = |number: usize| {
            let first = number / block * block * count + number % block;
            let treatment = |(place, level): (usize, &usize)| {
                Treatment::new(study, first + level * block, &keys, lines.contains(&place))
            };
            let further = study.combination(first).pairs();
            let further = further.filter(|pair| keys.iter().all(|key| key != pair.0));
            Panel {
                further: further.map(|pair| (pair.0.to_owned(), pair.1.to_owned())).collect(),
                treatments: levels.iter().enumerate().map(treatment).collect(),
            }
        };
        let panels = evenly(study.combinations() / count, MOST_PANELS, None);
        Self {
            profiles: Profile::all(study),
            panels: panels.into_iter().map(panel).collect(),
            keys,
            stopped_by_limit: 0,
            failed_runs: 0,
            cut_short: 0,
            shortest: u64::MAX,
            longest: 0,
            was_seen: vec![false; study.measures.len()],
            was_lost: vec![false; study.measures.len()],
        }
    }

    pub fn gaps(&self) -> Option<Warning> {
        (self.cut_short > 0).then(|| {
            let runs = self.cut_short;
            Warning::new(format!("some means are empty, since {runs} of the runs stopped early"))
                .help("without --until, every run is measured to the end")
        })
    }

    pub fn treatments(&self) -> impl Iterator<Item = &Treatment> + Clone {
        self.panels.iter().flat_map(|panel| &panel.treatments)
    }

    /// Those that were asked for. Otherwise the survival of what was ever lost, and then each measure
    /// that has anything to show.
    pub fn responses(&self, study: &Study) -> Vec<Response> {
        if !study.aim.outcomes.is_empty() {
            return study.aim.outcomes.iter().flat_map(|it| study.response_named(it)).collect();
        }
        let places = 0..study.measures.len();
        let lost: Vec<_> = places.clone().filter(|&it| self.was_lost[it]).collect();
        let all = (lost.len() > 1).then_some(Response::AllSurvived);
        let has_any = |population| {
            let mut measures = study.measures.iter().zip(&self.was_seen);
            measures.any(|(&it, &was_seen)| was_seen && it == Measure::Count(population))
        };
        let is_empty = !self.was_seen.contains(&true);
        let mut shown: Vec<_> = places
            .filter(|&at| {
                study.measures[at].population().is_none_or(has_any) || is_empty && at == 0
            })
            .collect();
        crate::sort::by_key(&mut shown, |&place| {
            let measure = study.measures[place];
            (measure.group(), measure == Measure::Count(Population::Grass))
        });
        let kind =
            if study.protocol.measure_from.is_some() { Response::Mean } else { Response::Last };
        let survival = all.into_iter().chain(lost.into_iter().map(Response::Survived));
        survival.chain(shown.into_iter().map(kind)).collect()
    }

    /// The measures of those responses, each once.
    pub fn measures(&self, study: &Study) -> Vec<usize> {
        let mut places = Vec::new();
        for place in self.responses(study).into_iter().filter_map(Response::measure) {
            places.extend((!places.contains(&place)).then_some(place));
        }
        places
    }

    /// Those of them that were ever lost, or else any that were.
    pub fn lost(&self, study: &Study) -> Vec<usize> {
        let all = Vec::from_iter((0..study.measures.len()).filter(|&place| self.was_lost[place]));
        let shown = Vec::from_iter(self.measures(study).into_iter().filter(|it| all.contains(it)));
        if shown.is_empty() { all } else { shown }
    }
}

impl Treatment {
    fn new(study: &Study, combination: usize, keys: &[String], has_line: bool) -> Self {
        let own = study.combination(combination).pairs();
        let own = own.filter(|pair| keys.iter().any(|key| key == pair.0));
        Self {
            combination,
            values: own.map(|pair| pair.1.to_owned()).collect(),
            is_control: study.has_control() && study.control_of(combination).is_none(),
            has_line,
            summary: Summary::new(study),
            effects: Vec::new(),
            course: (has_line && study.protocol.keeps_series).then(|| TimeCourse::new(study)),
            risks: Vec::new(),
        }
    }
}

/// At most so many of the numbers below `count`, from end to end, and the `needed` one among them.
fn evenly(count: usize, most: usize, needed: Option<usize>) -> Vec<usize> {
    let gaps = count.min(most) - 1;
    let mut chosen: Vec<usize> = (0..=gaps).map(|it| it * (count - 1) / gaps.max(1)).collect();
    if let Some(needed) = needed {
        chosen
            .iter_mut()
            .min_by_key(|it| it.abs_diff(needed))
            .into_iter()
            .for_each(|it| *it = needed);
    }
    chosen
}
