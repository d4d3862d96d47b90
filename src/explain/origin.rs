//! What a run is called, and what it would be if nothing had been changed.

use std::sync::Arc;

use crate::{
    formats::{Layer, Recipe},
    model::Scenario,
};

#[derive(Clone)]
pub(crate) struct Origin {
    pub title: String,
    pub description: Option<String>,
    /// With the grid and the settings that its file gives.
    pub unchanged: Scenario,
}

impl Origin {
    /// `start` is what the recipe built.
    pub fn of(recipe: &Recipe, start: &Scenario) -> Self {
        let Layer { world, agents, rules, size, edges, settings, maps, .. } = &recipe.options;
        let has_options = rules.is_some() || size.is_some() || edges.is_some();
        let mut plain = recipe.clone();
        plain.options = Layer { world: world.clone(), ..Layer::default() };
        let is_changed = has_options || !settings.is_empty() || !maps.is_empty();
        let plain = is_changed.then(|| plain.assemble(&mut Vec::new()).ok()).flatten();
        let plain = plain.as_ref().unwrap_or(start);
        let is_as_described = world.is_none() && agents.is_none();
        Self {
            title: recipe.title(),
            description: recipe.pick(|it| it.description.clone()).filter(|_| is_as_described),
            unchanged: Scenario {
                grid: plain.grid,
                settings: Arc::clone(&plain.settings),
                ..start.clone()
            },
        }
    }
}
