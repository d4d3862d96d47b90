//! What a run is called, and what it would be if nothing had been changed.

use std::sync::Arc;

use crate::{
    formats::{Overrides, Recipe},
    model::Scenario,
};

#[derive(Clone)]
pub(crate) struct Provenance {
    pub title: String,
    pub description: Option<String>,
    /// With the grid, the settings and the agents that its file gives.
    pub unchanged: Scenario,
}

impl Provenance {
    /// `start` is what the recipe built.
    pub fn of(recipe: &Recipe, start: &Scenario) -> Self {
        let Overrides { world, agents, rules, size, edges, settings, maps, .. } = &recipe.options;
        let has_options = rules.is_some() || agents.is_some() || size.is_some() || edges.is_some();
        let mut plain = recipe.clone();
        plain.options = Overrides { world: world.clone(), ..Overrides::default() };
        let is_saved_run = recipe.pick(|overrides| overrides.file.as_ref()).is_none();
        let bundled = is_saved_run.then(|| bundled_like(start)).flatten();
        let is_changed =
            has_options || !settings.is_empty() || !maps.is_empty() || bundled.is_some();
        let plain = bundled.unwrap_or(plain);
        let unchanged = is_changed.then(|| plain.assemble(&mut Vec::new()).ok()).flatten();
        let written = unchanged.as_ref().unwrap_or(start);
        let is_as_described = plain.options.world.is_none() && world.is_none() && agents.is_none();
        Self {
            title: recipe.title(),
            description: plain.pick(|it| it.description.clone()).filter(|_| is_as_described),
            unchanged: Scenario {
                grid: written.grid,
                settings: Arc::clone(&written.settings),
                agents: Arc::clone(&written.agents),
                ..start.clone()
            },
        }
    }
}

/// A saved run holds its start with every option worked in, and of the scenario only the name.
fn bundled_like(start: &Scenario) -> Option<Recipe> {
    let recipe = Recipe::bundled(&start.name)?;
    (recipe.declarations().names == start.settings.names).then_some(recipe)
}
