//! Parts of the grid that keep something out, or are counted apart.

use std::sync::Arc;

use super::{
    named::{AnyOrNone, NONE},
    section::section,
};
use crate::{
    grid::{Plane, Size},
    model::{
        Population,
        values::{Areas, List, Map, Text},
    },
};

section! {
    /// It has just one of an area, a map and a `where`.
    struct Zone {
        Live area: Areas = Areas::default(), "Area",
            "The rectangles that it covers, each by two corners";
        Start map: Map = Map::default(), "Map file",
            "A world file whose grass cells are the zone";
        Start alive: Text = Text::default(), "Of its map",
            "The values or symbols of that map that are in the zone";
        Start r#where: AnyOrNone = NONE, "Where",
            "A formula that is true on its cells at the start";
        Live closed_to: List<Population> = List::NONE, "Closed to",
            "What does not step, grow or appear there";
        Start counts: List<Population> = List::NONE, "Counts",
            "What is counted there, in a column of its own";
    }
}

impl Zone {
    /// It must lie on the grid. One with a `where` has none until a run starts.
    pub fn cells(&self, size: Size) -> Arc<Plane> {
        self.map.0.clone().unwrap_or_else(|| {
            let mut cells = Plane::new(size);
            self.area.0.iter().for_each(|area| cells.fill(area.top_left, area.bottom_right));
            Arc::new(cells)
        })
    }
}
