//! Telling the user when a pattern outgrows the grid that was chosen for it.

use super::prelude::*;
use crate::{
    error::Warning,
    grid::{Cell, Plane},
};

/// Gives a note the first time that it is shown a run whose grass is at the edge.
pub(super) fn watch(recipe: &Recipe, run: &Run) -> impl FnMut(&Run) -> Option<Warning> + use<> {
    // Grass that springs up by itself reaches the edge of any grid.
    let mut is_watching = recipe.guesses_size() && !run.scenario().settings.grass.springs_up();
    move |run| {
        if !is_watching || !touches_edge(run.view().grass()) {
            return None;
        }
        is_watching = false;
        let (size, tick) = (run.scenario().size(), run.tick());
        let message = format!(
            "the pattern reached the edge of the {size} grid at tick {tick}, so from there it may \
             not run as on an endless field"
        );
        Some(Warning::new(message).help("a larger --size gives it more room"))
    }
}

fn touches_edge(grass: &Plane) -> bool {
    let (right, bottom) = (grass.width() - 1, grass.height() - 1);
    [0, bottom].into_iter().any(|y| grass.any_in(y, 0..right + 1))
        || (0..bottom).any(|y| grass.get(Cell::at(0, y)) || grass.get(Cell::at(right, y)))
}
