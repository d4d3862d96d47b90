//! Telling the user when a pattern outgrows the grid that was chosen for it.

use crate::{
    error::Warning,
    formats::Recipe,
    grid::{Cell, Plane},
    run::Run,
};

pub(super) struct EdgeWatch {
    is_watching: bool,
}

impl EdgeWatch {
    /// Grass that springs up by itself reaches the edge of any grid.
    pub fn new(recipe: &Recipe, run: &Run) -> Self {
        let grass = &run.scenario().settings.grass;
        let springs_up = grass.rule.fills_empty_space()
            || grass.regrow_chance.is_possible()
            || grass.regrow_after.is_set();
        Self { is_watching: recipe.guesses_size() && !springs_up }
    }

    /// A note, the first time only.
    pub fn observe(&mut self, run: &Run) -> Option<Warning> {
        if !self.is_watching || !touches_edge(run.view().grass()) {
            return None;
        }
        self.is_watching = false;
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
