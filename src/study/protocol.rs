//! What a sweep is to run.

use std::sync::Arc;

use super::{
    Aim, Factor, Origin, Response,
    factor::{Combination, PARTS_OF_START},
};
use crate::{
    error::{Error, Result, Warning},
    model::{
        Event, Memory, Setting, Settings, classic,
        columns::{EventColumn, Measure},
    },
    run::{Plan, Run},
    sim::derived_seed,
};

const MAX_RUNS: usize = 10_000_000;

/// A stored outcome lists each species' events in this order, without their names. So a new event
/// needs a new version of the manifest, and studies of the older versions keep this list.
const STORED_EVENTS: [Event; Event::ALL.len()] = {
    use Event::*;
    [Born, Arrived, Starved, Eaten, Lonely, Aged, DiedByChance, Added, Removed, Gained, Lost]
};

/// All that makes two sweeps the same, whatever their numbers of replicates.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Protocol {
    pub name: String,
    /// The runs' seeds are derived from it.
    pub seed: u64,
    pub origin: Origin,
    /// Every level of each meets every level of the others. The last changes fastest.
    pub factors: Vec<Factor>,
    pub plan: Plan,
    pub keeps_series: bool,
    pub measure_from: Option<u64>,
    pub counts_events: bool,
    pub has_independent_seeds: bool,
}

/// A protocol of which every combination is known to start. Runs are numbered replicate by
/// replicate, so that adding replicates renumbers none.
#[derive(Debug, Clone)]
pub(crate) struct Study {
    pub protocol: Protocol,
    pub replicates: usize,
    /// Those of any combination, the counts of the populations first.
    pub measures: Vec<Measure>,
    pub events: Vec<EventColumn>,
    pub(super) responses: Vec<Response>,
    pub aim: Aim,
    /// For each factor that has a key of the control, the level that each is compared with.
    pub(super) controls: Vec<Vec<usize>>,
    /// Only then can a run end as `error`.
    pub uses_formulas: bool,
    /// What the smallest and the largest run need.
    memory: (Memory, Memory),
}

pub(super) fn check_size(factors: &[Factor], replicates: usize) -> Result<()> {
    match factors.iter().try_fold(replicates, |runs, it| runs.checked_mul(it.levels())) {
        Some(..=MAX_RUNS) => Ok(()),
        _ => Err(Error::new("this sweep is over the limit of 10 million runs")
            .help("give fewer values, or lower --runs")),
    }
}

impl Protocol {
    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.factors.iter().flat_map(|factor| &factor.keys).map(String::as_str)
    }

    pub fn last_tick(&self) -> u64 {
        self.origin.tick().saturating_add(self.plan.ticks)
    }

    fn check(&self, replicates: usize) -> Result<()> {
        for (place, key) in self.keys().enumerate() {
            if self.keys().take(place).any(|earlier| Setting::keys_overlap(earlier, key)) {
                return Err(Error::new(format!("{key} is varied twice"))
                    .help("give all its values to one --vary, or in one column of the design"));
            }
        }
        check_size(&self.factors, replicates)?;
        let last = self.last_tick();
        match self.measure_from.filter(|&from| from > last) {
            Some(from) => {
                Err(Error::new(format!("--measure-from {from} is after the last tick, {last}"))
                    .help("give an earlier tick, or more --ticks"))
            }
            None => Ok(()),
        }
    }

    fn events(&self) -> Vec<EventColumn> {
        let settings = self.origin.settings();
        let wanted = classic::event_columns(settings, self.is_classic());
        let of_species = |id| STORED_EVENTS.map(|event| EventColumn::Animals(id, event));
        let stored = settings.names.species_ids().flat_map(of_species);
        stored
            .chain([EventColumn::Risen, EventColumn::Bitten])
            .filter(|it| wanted.contains(it))
            .collect()
    }

    fn is_classic(&self) -> bool {
        let settings = self.origin.settings();
        let is_plain =
            |key: &str| PARTS_OF_START.contains(&key) || classic::is_classic_key(settings, key);
        let began_so = match &self.origin {
            Origin::Fresh(_) => classic::is_classic(settings),
            Origin::Saved(record, changes) => {
                let made = record.edits.iter().take_while(|it| it.tick <= record.present.tick);
                classic::is_classic(&record.start.settings)
                    && made.into_iter().all(|it| classic::stays_classic(settings, &it.edit))
                    && changes.iter().all(|change| is_plain(&change.0))
            }
        };
        began_so && self.keys().all(is_plain)
    }
}

impl Study {
    /// Finds, before the first run, all that would make a run fail to start.
    pub fn new(protocol: Protocol, replicates: usize) -> Result<Self> {
        protocol.check(replicates)?;
        let events = match protocol.counts_events {
            true => protocol.events(),
            false => Vec::new(),
        };
        let memory = (Memory(u64::MAX), Memory(0));
        let (measures, responses, aim, controls, uses_formulas) = Default::default();
        let mut study = Self {
            protocol,
            replicates,
            measures,
            events,
            responses,
            aim,
            controls,
            uses_formulas,
            memory,
        };
        let mut measures = Vec::new();
        for number in 0..study.combinations() {
            let settings = study.settings_of(number)?;
            study.check_plan(number, &settings)?;
            study.uses_formulas = study.uses_formulas || settings.uses_formulas();
            let need = study.protocol.origin.memory(study.combination(number), &settings)?;
            study.memory = (study.memory.0.min(need), study.memory.1.max(need));
            for measure in Measure::all(&settings) {
                if !measures.contains(&measure) {
                    measures.push(measure);
                }
            }
        }
        crate::sort::by_key(&mut measures, |measure| measure.group());
        study.measures = measures;
        study.responses = Response::all(&study);
        Ok(study)
    }

    /// Among the lists that have an item for each response.
    pub fn place_of(&self, response: Response) -> usize {
        self.responses.iter().position(|&it| it == response).expect("it is one of this study's")
    }

    /// What is wrong from the first combination on is not blamed on that one.
    fn check_plan(&self, number: usize, settings: &Settings) -> Result<()> {
        let checked = self.protocol.plan.check(settings, self.protocol.origin.tick());
        checked.map_err(|it| if number == 0 { it } else { self.combination(number).blame(it) })
    }

    /// How many figures of spread over time a run has for each measure.
    pub(super) fn spreads(&self) -> usize {
        if self.protocol.measure_from.is_some() { 3 } else { 0 }
    }

    /// Says which run an error is about.
    pub fn blame(&self, run: usize, error: Error) -> Error {
        self.combination(run)
            .blame(error.about(format_args!("the run with seed {}", self.seed(run))))
    }

    /// Fails if its largest run does not fit beside others, so many at once. Warns if it is tight.
    pub fn check_memory(&self, at_once: usize) -> Result<Option<Warning>> {
        let Some(others) = (at_once as u64).checked_sub(1) else { return Ok(None) };
        let (least, most) = self.memory;
        most.check()?;
        let need = Memory(most.0 + least.0 * others);
        let checked = need.check().map(|()| need.warning());
        checked.map_err(|it| it.about(format!("{at_once} runs at once")).help("lower --threads"))
    }

    /// The settings that a combination begins with.
    pub fn settings_of(&self, number: usize) -> Result<Arc<Settings>> {
        let combination = self.combination(number);
        self.protocol.origin.try_out(combination).map_err(|error| combination.blame(error))
    }

    pub fn combinations(&self) -> usize {
        self.protocol.factors.iter().map(Factor::levels).product()
    }

    pub fn runs(&self) -> usize {
        self.combinations() * self.replicates
    }

    /// The runs of one combination.
    pub(super) fn runs_of(&self, combination: usize) -> impl Iterator<Item = usize> {
        (combination..self.runs()).step_by(self.combinations())
    }

    /// A run's place in the tables, which go combination by combination.
    pub fn row_of(&self, run: usize) -> usize {
        run % self.combinations() * self.replicates + run / self.combinations()
    }

    pub fn combination(&self, run: usize) -> Combination<'_> {
        Combination { factors: &self.protocol.factors, number: run % self.combinations() }
    }

    /// As a rule every combination uses the same seeds, so that differences come from the settings.
    pub fn seed(&self, run: usize) -> u64 {
        let sharing = if self.protocol.has_independent_seeds { 1 } else { self.combinations() };
        derived_seed(self.protocol.seed, (run / sharing) as u64)
    }

    pub fn begin(&self, run: usize, used: Option<Run>) -> Result<Run> {
        self.protocol.origin.begin(self.combination(run), self.seed(run), used)
    }
}
