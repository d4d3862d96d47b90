//! Where the runs of a sweep begin.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use super::{
    Factor,
    factor::{Combination, PARTS_OF_START},
};
use crate::{
    error::{Error, Result, clipped},
    formats::{Opener, Recipe, save::former_rules},
    model::{Animals, Edit, Memory, Record, Scenario, Settings, check_settings},
    run::Run,
};

/// Each is kept whole, in memory and in the manifest.
const MAX_STARTS: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Origin {
    /// Tick 0, by the values of the varied keys that [reshape](reshapes) it. Their seeds are 0.
    Fresh(BTreeMap<Vec<String>, Scenario>),
    /// A saved run, and the settings that every run changes as it goes on from there.
    Saved(Arc<Record>, Vec<(String, String)>),
}

/// Whether a key needs the start to be put together again from its files.
fn reshapes(key: &str, settings: &Settings) -> bool {
    PARTS_OF_START.contains(&key) || settings.find(key).is_ok_and(|it| it.is_map() || it.selects())
}

impl Origin {
    /// Reads the files that `factors` name. The starts have the rules of that `version` of a manifest.
    pub fn fresh(
        recipe: &Recipe,
        factors: &[Factor],
        opener: &mut Opener,
        version: u64,
    ) -> Result<Self> {
        let (settings, mut shapes) = (recipe.declarations(), vec![Vec::new()]);
        for factor in factors {
            let places: Vec<usize> = (0..factor.keys.len())
                .filter(|&at| reshapes(&factor.keys[at], &settings))
                .collect();
            let part = |level| {
                places.iter().map(|&at| (&factor.keys[at], &factor.level(level)[at])).collect()
            };
            let parts: BTreeSet<Vec<_>> = (0..factor.levels()).map(part).collect();
            if shapes.len() * parts.len() > MAX_STARTS {
                return Err(Error::new(
                    "this sweep is over the limit of 10,000 sizes, edges, worlds and maps",
                )
                .help("give fewer of those"));
            }
            shapes = shapes
                .iter()
                .flat_map(|shape| parts.iter().map(|part| [&shape[..], part].concat()))
                .collect();
        }
        let start = |shape: Vec<(&String, &String)>| {
            let values: Vec<String> = shape.iter().map(|pair| pair.1.clone()).collect();
            let mut start =
                reshaped(recipe, &shape, opener).map_err(|it| blame(it, &shape, factors))?;
            former_rules::apply(Arc::make_mut(&mut start.settings), version);
            start.place.take_if(|_| version < 3);
            Ok((values, start.with_seed(0)))
        };
        shapes.into_iter().map(start).collect::<Result<_>>().map(Self::Fresh)
    }

    /// The names that all its runs have.
    pub fn settings(&self) -> &Arc<Settings> {
        match self {
            Self::Fresh(starts) => &starts.values().next().expect("a sweep has a start").settings,
            Self::Saved(record, _) => &record.present.settings,
        }
    }

    /// What the scenario says of itself. A manifest keeps that apart from the starts.
    pub(super) fn about(&self) -> &str {
        match self {
            Self::Fresh(starts) => starts.values().next().map_or("", Scenario::about),
            Self::Saved(record, _) => record.start.about(),
        }
    }

    pub fn tick(&self) -> u64 {
        match self {
            Self::Fresh(_) => 0,
            Self::Saved(record, _) => record.present.tick,
        }
    }

    /// For how many ticks every run's globals have data.
    pub(super) fn rows_left(&self) -> u64 {
        match self {
            Self::Fresh(all) => all.values().map(|it| it.settings.rows_after(0)).min().unwrap_or(0),
            Self::Saved(..) => self.settings().rows_after(self.tick()),
        }
    }

    /// The settings that a combination begins with. Fails if it could not begin.
    pub(super) fn try_out(&self, combination: Combination) -> Result<Arc<Settings>> {
        match self {
            Self::Fresh(starts) => {
                let start = self.scenario(starts, combination)?;
                start.check().map(|()| start.settings)
            }
            Self::Saved(record, changes) => {
                let mut settings = Settings::clone(&record.present.settings);
                for (key, value) in changes
                    .iter()
                    .map(|(key, value)| (key.as_str(), value.as_str()))
                    .chain(combination.pairs())
                {
                    if PARTS_OF_START.contains(&key) {
                        return Err(Error::new(format!("a saved run has its own {key}"))
                            .help("vary that from a scenario"));
                    }
                    settings.change(key, value)?;
                    check_settings(&settings, record.start.size())?;
                }
                Ok(Arc::new(settings))
            }
        }
    }

    /// `settings` are what [`Self::try_out`] gave for the combination.
    pub(super) fn memory(&self, combination: Combination, settings: &Settings) -> Result<Memory> {
        Ok(match self {
            Self::Fresh(starts) => Memory::to_start(self.shape(starts, combination)?, settings),
            Self::Saved(record, _) => {
                let animals = record.present.herds.iter().map(Animals::len).sum();
                Memory::of(record.start.size(), settings, animals)
            }
        })
    }

    /// The combination must have been tried out.
    pub(super) fn begin(
        &self,
        combination: Combination,
        seed: u64,
        used: Option<Run>,
    ) -> Result<Run> {
        match self {
            Self::Fresh(starts) => {
                Run::unchecked(self.scenario(starts, combination)?.with_seed(seed), used)
            }
            Self::Saved(record, changes) => {
                let mut run = Run::resume(Record::clone(record));
                run.edit(Edit::Reseed(seed))?;
                changes.iter().try_for_each(|(key, value)| run.edit(Edit::set(key, value)))?;
                combination.pairs().try_for_each(|(key, value)| run.edit(Edit::set(key, value)))?;
                Ok(run)
            }
        }
    }

    fn scenario(
        &self,
        starts: &BTreeMap<Vec<String>, Scenario>,
        combination: Combination,
    ) -> Result<Scenario> {
        let mut changes = combination.pairs().filter(|pair| !reshapes(pair.0, self.settings()));
        let start = self.shape(starts, combination)?.clone();
        changes.try_fold(start, |start, (key, value)| start.with_setting(key, value))
    }

    /// A combination's start, before its settings are changed.
    fn shape<'a>(
        &self,
        starts: &'a BTreeMap<Vec<String>, Scenario>,
        combination: Combination,
    ) -> Result<&'a Scenario> {
        let shape = combination.pairs().filter(|pair| reshapes(pair.0, self.settings()));
        let shape: Vec<String> = shape.map(|pair| pair.1.to_owned()).collect();
        starts.get(&shape).ok_or_else(|| Error::new("a combination has no start"))
    }
}

/// Names the first row of the design that asks for this shape.
fn blame(error: Error, shape: &[(&String, &String)], factors: &[Factor]) -> Error {
    let Some(design) = factors.iter().find(|factor| factor.is_design) else { return error };
    let own: Vec<_> = shape.iter().filter(|pair| design.keys.contains(pair.0)).collect();
    let has_them = |&row: &usize| {
        own.iter().all(|&&pair| design.keys.iter().zip(design.level(row)).any(|it| it == pair))
    };
    let shown: Vec<_> = shape.iter().map(|(key, it)| format!("{key}={}", clipped(it))).collect();
    match (0..design.levels()).find(has_them).filter(|_| !own.is_empty()) {
        Some(row) => {
            error.about(format_args!("row {} of the design, with {}", row + 1, shown.join(", ")))
        }
        None => error,
    }
}

/// As if the values had been given as options.
fn reshaped(
    recipe: &Recipe,
    shape: &[(&String, &String)],
    opener: &mut Opener,
) -> Result<Scenario> {
    let (mut options, alive) = (recipe.options.clone(), recipe.pick(|it| it.alive.as_deref()));
    for &(key, value) in shape {
        match key.as_str() {
            "size" => options.size = Some(value.parse()?),
            "edges" => options.edges = Some(value.parse()?),
            "world" => options.world = Some(opener.other_world(Path::new(value), alive)?),
            _ => opener.assign(&mut options, &recipe.declarations(), (key, value))?,
        }
    }
    let recipe = recipe.changed(|old| *old = options)?;
    Ok(Scenario { name: recipe.title(), ..recipe.assemble(&mut opener.warnings)? })
}
