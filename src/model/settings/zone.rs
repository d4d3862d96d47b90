//! Parts of the grid that keep something out, or are counted apart.

use std::sync::Arc;

use super::section::section;
use crate::{
    grid::{Plane, Size},
    model::{
        Population,
        values::{Areas, List, Map},
    },
};

section! {
    /// It has an area or a map, and not both.
    struct Zone {
        Live area: Areas = Areas::default(), "Area",
            "The rectangles that it covers, each by two corners";
        Start map: Map = Map::default(), "Map file",
            "A world file whose grass cells are the zone";
        Live closed_to: List<Population> = List::NONE, "Closed to",
            "What does not step, grow or appear there";
        Start counts: List<Population> = List::NONE, "Counts",
            "What is counted there, in a column of its own";
    }
}

impl Zone {
    /// It must lie on the grid.
    pub fn cells(&self, size: Size) -> Arc<Plane> {
        self.map.0.clone().unwrap_or_else(|| {
            let mut cells = Plane::new(size);
            self.area.0.iter().for_each(|area| cells.fill(area.top_left, area.bottom_right));
            Arc::new(cells)
        })
    }
}
