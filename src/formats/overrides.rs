//! What one scenario file, or one command line, asks for.

use std::sync::Arc;

use super::{
    agents::{self, Listed},
    maps::SettingFile,
    prelude::*,
    raster::Footprint,
    scenario,
    world::{Pattern, rule_string::RulesFile},
};
use crate::{
    grid::Edges,
    model::{Lesson, OrFormula, Setting, Speed},
};

#[derive(Debug, Clone, Default)]
pub(crate) struct Overrides {
    pub description: Option<String>,
    pub lesson: Arc<Lesson>,
    pub world: Option<Arc<Pattern>>,
    /// What a scenario says is grass in a world's file.
    pub alive: Option<String>,
    pub rules: Option<RulesFile>,
    pub agents: Option<Agents>,
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    pub speed: Option<Speed>,
    /// The species, zones and interventions, with the values that they begin from.
    pub declarations: Option<Arc<Settings>>,
    /// Keys and values. They win over `rules`, and the later over the earlier.
    pub settings: Vec<(String, String)>,
    /// The keys that name files, with what those hold.
    pub maps: Vec<(String, SettingFile)>,
    /// That of the maps which the `declarations` hold already.
    pub footprint: Option<Footprint>,
    pub file: Option<Arc<scenario::File>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Agents {
    /// The text is kept, so that a bad agent can be named once the grid and species are known.
    File(Arc<Source>),
    Listed(Listed),
}

impl Agents {
    pub(super) fn place(&self, start: &mut Scenario, warnings: &mut Vec<Warning>) -> Result<()> {
        Listed { agents: start.agents, given: start.given } = match self {
            Self::Listed(listed) => {
                listed.agents.iter().try_for_each(|agent| start.size().check(agent.0))?;
                listed.clone()
            }
            Self::File(source) => {
                // Lines are counted sooner than animals, and are nearly always few enough.
                let room = start.check_room_for(agents::lines(source).count());
                room.or_else(|_| start.check_room_for(agents::count_animals(source)))?;
                agents::read(source, start.size(), &start.settings.names, warnings)?
            }
        };
        Ok(())
    }
}

impl Overrides {
    /// These options, with those of a link under them.
    pub(super) fn over(self, under: Self) -> Self {
        Self {
            world: self.world.or(under.world),
            rules: self.rules.or(under.rules),
            agents: self.agents.or(under.agents),
            size: self.size.or(under.size),
            edges: self.edges.or(under.edges),
            seed: self.seed.or(under.seed),
            settings: [under.settings, self.settings].concat(),
            maps: [under.maps, self.maps].concat(),
            ..under
        }
    }

    /// A size or edges that are given by themselves win over those of the rule.
    pub fn set_rules(&mut self, rules: RulesFile) {
        self.size = self.size.or(rules.grid.map(|grid| grid.size));
        self.edges = self.edges.or(rules.grid.map(|grid| grid.edges));
        self.rules = Some(rules);
    }

    /// A note if its rules stop the zombies of `settings` from rising.
    pub fn stops_zombies(&self, settings: &Settings) -> Option<Warning> {
        let before = &settings.zombies.rise_chance;
        let is_stopped = before.is_possible() && !self.rules?.rise_chance.is_possible();
        (is_stopped && !self.sets(Setting::RISE_CHANCE)).then(|| {
            let setting = format!(" {}={before}", Setting::RISE_CHANCE);
            Warning::new("zombies no longer rise, since these rules give no percentage for them")
                .help(phrase!["to keep them rising, add ", Hint::Argument("settings"), setting])
        })
    }

    pub(super) fn apply_to(
        &self,
        settings: &mut Settings,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        warnings.extend(self.stops_zombies(settings));
        if let Some(RulesFile { rule, rise_chance, .. }) = self.rules {
            (settings.grass.rule, settings.zombies.rise_chance) =
                (rule, OrFormula::Plain(rise_chance));
        }
        let mut all = self.settings.iter();
        all.try_for_each(|(key, value)| settings.set_at_start(key, value)).map_err(Error::in_usage)
    }

    /// Whether it names a map of any kind.
    pub(super) fn has_map(&self) -> bool {
        !self.maps.iter().all(|map| matches!(map.1, SettingFile::Data(_)))
            || self.world.as_ref().is_some_and(|world| world.footprint.is_some())
    }

    pub(super) fn sets(&self, key: &str) -> bool {
        let mut keys = self.settings.iter().map(|it| &it.0).chain(self.maps.iter().map(|it| &it.0));
        keys.any(|given| Setting::keys_overlap(given, key))
    }
}
