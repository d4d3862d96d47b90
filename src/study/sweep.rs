//! From what a sweep is asked for to a study of which every run can start.

use std::{num::NonZero, path::PathBuf, sync::Arc};

use super::{
    Aim, Factor, Origin, Protocol, Study, manifest, protocol::check_size, remarks::lasting_remarks,
};
use crate::{
    error::{Error, Result},
    formats::{Opener, Recipe, Source, StartFile},
    model::{Setting, Settings},
    run::{Input, Opened, Plan, Setup, Until, unused_setting},
};

const USUAL_RUNS: usize = 10;

/// Many runs of every combination of some settings. The fields are the options of `pasture sweep`,
/// and either can go on with a folder that the other began.
///
/// ```
/// # let out = tempfile::tempdir().unwrap();
/// let mut sweep = pasture::Sweep::default();
/// sweep.setup = "viability".into();
/// sweep.setup.measures.push(("kittens".into(), "count(lynxes, age < 2)".into()));
/// sweep.vary.push(("founders".into(), "4,8".into()));
/// sweep.until = Some("count(lynxes) < 2 or tick == 5".parse()?);
/// let results = sweep.prepare(&out)?.run(|_, _| true)?;
/// assert!(results.failure().is_none());
/// assert!(results.runs()?.iter().any(|column| column.name == "mean_kittens"));
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Sweep {
    /// What every run begins from. Its start may also be the `manifest.json` or the report of an
    /// earlier sweep. The runs' seeds follow from its seed.
    pub setup: Setup,
    /// Keys, each with its values as `A,B,C` or `FROM:TO:STEP`.
    pub vary: Vec<(String, String)>,
    /// A table with keys for its header, and a combination in each row.
    pub design: Option<Input>,
    /// Runs of each combination. The default is 10.
    pub runs: Option<NonZero<usize>>,
    /// Ticks to run. The default is the scenario's, or else 1,000, or a million with `until`.
    pub ticks: Option<u64>,
    /// A reason to stop a run early.
    pub until: Option<Until>,
    /// Also writes `series.csv`, with the counts at ticks this far apart.
    pub every: Option<NonZero<u64>>,
    /// Leaves earlier ticks out of the means, and adds the deviations, least and greatest values.
    pub measure_from: Option<u64>,
    /// Adds each run's births and deaths, by cause.
    pub events: bool,
    /// Gives every run a seed of its own. Otherwise every combination has the same seeds.
    pub independent_seeds: bool,
    /// Varied keys, each with its value in the control. Adds `effects.csv`. Like the next two, it
    /// changes no run, and a folder remembers it.
    pub control: Vec<(String, String)>,
    /// What the figures and the report show, by names such as `mean_sheep` or `wolves_survived`.
    pub outcomes: Vec<String>,
    /// What the report begins with.
    pub question: Option<String>,
    /// Also writes one page of HTML with the results and all that repeats the study.
    pub report: Option<PathBuf>,
    /// Also writes each figure as PNG.
    pub png: bool,
    /// Threads to use, up to 1,024. The default is one for each core.
    pub threads: Option<NonZero<usize>>,
}

impl Sweep {
    /// `piped` is the start if none is named. A sweep that an earlier `version` of the format began
    /// goes on under the rules of that version.
    pub(crate) fn study(
        &self,
        opener: &mut Opener,
        piped: Option<StartFile>,
        version: u64,
    ) -> Result<Study> {
        let (question, about) = (self.question.clone().unwrap_or_default(), String::new());
        let aim =
            Aim { question, about, control: self.control.clone(), outcomes: self.outcomes.clone() };
        if let Some(Input::Named(path)) = &self.setup.start
            && let Some(source) = manifest::find(opener, path)?
        {
            return self.repeated(&source, aim);
        }
        let study = match self.setup.open(piped, opener)? {
            Opened::Fresh(recipe) => self.of_recipe(&recipe, opener, version)?,
            Opened::Saved(run, changes) => {
                let factors = self.factors(run.view().settings(), opener)?;
                opener.warnings.extend(run.note_on_future(false));
                let origin = Origin::Saved(Arc::new(run.record()), changes);
                let name = run.scenario().name.clone();
                let plan = self.plan(None, &origin, version)?;
                let study = self.of_origin(name, self.setup.seed, origin, factors, plan)?;
                opener.warnings.extend(lasting_remarks(&study, run.view().settings())?);
                study
            }
        };
        opener.warnings.dedup();
        let about = study.protocol.origin.about().to_owned();
        study.with_aim(Aim { about, ..aim })
    }

    fn of_recipe(&self, recipe: &Recipe, opener: &mut Opener, version: u64) -> Result<Study> {
        opener.warnings.extend(recipe.edits_left_out());
        let factors = self.factors(&recipe.declarations(), opener)?;
        let origin = Origin::fresh(recipe, &factors, opener, version)?;
        let varies_world = factors.iter().any(|it| it.keys.iter().any(|key| key == "world"));
        let name = match &origin {
            Origin::Fresh(starts) if starts.len() == 1 => {
                starts.values().map(|it| it.name.clone()).collect()
            }
            _ if varies_world && recipe.is_stand_in => "soup".to_owned(),
            _ => recipe.title(),
        };
        let (seed, ticks) =
            (recipe.pick(|overrides| overrides.seed), recipe.pick(|overrides| overrides.ticks));
        let plan = self.plan(ticks, &origin, version)?;
        let study = self.of_origin(name, seed, origin, factors, plan);
        let study =
            study.map_err(|error| if self.is_plain() { recipe.locate(error) } else { error })?;
        if let Origin::Fresh(starts) = &study.protocol.origin {
            let set = recipe.options.settings.iter().map(|it| it.0.as_str());
            let keys =
                || study.protocol.keys().chain(set.clone()).chain(recipe.keys_beside_world());
            opener.warnings.extend(starts.values().find_map(|start| unused_setting(start, keys())));
        }
        let notes = lasting_remarks(&study, &recipe.declarations())?;
        opener.warnings.extend(notes.into_iter().map(|note| recipe.locate(note)));
        Ok(study)
    }

    /// `ticks` are those of the scenario.
    fn plan(&self, ticks: Option<u64>, origin: &Origin, version: u64) -> Result<Plan> {
        let (ticks, every) = (self.ticks.or(ticks), self.every.map_or(1, Into::into));
        let is_endless = ticks.is_none() && self.until.is_some();
        if is_endless && self.measure_from.is_some() && version == manifest::VERSION {
            return Err(Error::new("with --until, --measure-from needs a last tick to measure to")
                .help("give --ticks too"));
        }
        let until = self.until.clone().map(|until| manifest::meaning_of(until, version));
        Ok(Plan::new(ticks, every, until, origin.rows_left()))
    }

    fn of_origin(
        &self,
        name: String,
        seed: Option<u64>,
        origin: Origin,
        factors: Vec<Factor>,
        plan: Plan,
    ) -> Result<Study> {
        let protocol = Protocol {
            name,
            seed: seed.unwrap_or(self.setup.default_seed),
            origin,
            factors,
            plan,
            keeps_series: self.every.is_some(),
            measure_from: self.measure_from,
            counts_events: self.events,
            has_independent_seeds: self.independent_seeds,
        };
        Study::new(protocol.without_folders(), self.runs.map_or(USUAL_RUNS, Into::into))
    }

    fn factors(&self, settings: &Settings, opener: &mut Opener) -> Result<Vec<Factor>> {
        let design = self.design.iter().map(|design| {
            let source = match design {
                Input::Named(path) => opener.read(path)?.into_text()?,
                Input::Text(text) => Source::read("design", text.as_bytes())?,
            };
            Factor::design(&source, settings)
        });
        let varied = self
            .vary
            .iter()
            .map(|(key, list)| Factor::varied(key, list, settings).map_err(Error::in_usage));
        let mut factors: Vec<Factor> = design.chain(varied).collect::<Result<_>>()?;
        check_size(&factors, self.runs.map_or(USUAL_RUNS, Into::into))?;
        let mut varied = factors.iter_mut().filter(|it| !it.is_design);
        varied.try_for_each(|it| it.spell_values(settings)).map_err(Error::in_usage)?;
        factors.iter().flat_map(|it| &it.keys).try_for_each(|key| self.check_not_fixed(key))?;
        Ok(factors)
    }

    fn check_not_fixed(&self, key: &str) -> Result<()> {
        let setup = &self.setup;
        let options = [
            ("size", setup.size.is_some()),
            ("edges", setup.edges.is_some()),
            ("world", setup.world.is_some()),
        ];
        let is_set = setup.settings.iter().any(|(given, _)| {
            given == key || given.len() > key.len() && Setting::keys_overlap(given, key)
        });
        let option = match options.contains(&(key, true)) {
            true => key,
            false if is_set => "set",
            false => return Ok(()),
        };
        Err(Error::new(format!("{key} is given to both --{option} and --vary or --design"))
            .help("leave one out"))
    }

    fn is_plain(&self) -> bool {
        self.vary.is_empty() && self.design.is_none()
    }

    fn repeated(&self, source: &Source, aim: Aim) -> Result<Study> {
        let (stored, setup) = (manifest::read(source)?, &self.setup);
        let changes_start = setup.start_option().is_some()
            || setup.seed.is_some()
            || setup.rules.is_some()
            || !(setup.settings.is_empty() && setup.measures.is_empty());
        let changes_plan = self.ticks.or(self.measure_from).is_some()
            || self.until.is_some()
            || self.every.is_some()
            || self.events
            || self.independent_seeds;
        if changes_start || changes_plan || !self.is_plain() {
            return Err(Error::new("a manifest settles the whole study")
                .help("leave out the options that change its runs; --runs may add more"));
        }
        Study::new(stored.protocol, self.runs.map_or(stored.replicates, Into::into))?
            .with_aim(aim.or(stored.aim))
    }
}
