//! The numbers that users name: parameters, globals, layers, attributes and measures.

use super::section::section;
use crate::{
    grid::{Plane, Size},
    model::{
        Numbers, Raster,
        values::{Auto, Chance, Colours, Interval, Map, Maybe, OrFormula, Signed, Text, Words},
    },
};

/// Any number, or a formula for it.
pub(crate) type Any = OrFormula<Signed>;
/// The same, or `none`.
pub(crate) type AnyOrNone = OrFormula<Maybe<Signed>>;

const ZERO: Any = OrFormula::Plain(Signed(0.0));
pub(super) const NONE: AnyOrNone = OrFormula::Plain(Maybe(None));

section! {
    /// A number that formulas read, and that is set like any setting.
    struct Parameter {
        Live value: Signed = Signed(0.0), "Value",
            "A number that formulas read by this name";
        Live range: Maybe<Interval> = Maybe(None), "Slider",
            "The two ends of its slider";
        Live about: Text = Text::default(), "About",
            "What it means";
    }
}

section! {
    /// One number that changes.
    struct Global {
        Start start: Any = ZERO, "At the start",
            "Its value at tick 0";
        Live next: AnyOrNone = NONE, "In each tick",
            "Its new value in each tick";
        Start data: Map<Numbers> = Map::default(), "Data file",
            "A table that gives its value in each tick, from 0";
        Start column: Text = Text::default(), "Column",
            "The column of that table";
        Live repeats: bool = false, "Repeats",
            "After its last row, the table begins again";
    }
}

impl Global {
    /// `None` if it has no data, or if those have ended.
    pub fn datum(&self, tick: u64) -> Option<f64> {
        let rows = self.data.0.as_ref()?;
        let row = if self.repeats { tick.checked_rem(rows.len() as u64)? } else { tick };
        rows.get(usize::try_from(row).ok()?).copied()
    }
}

section! {
    /// A number on every cell.
    struct Layer {
        Start start: Any = ZERO, "At the start",
            "Each cell's value at tick 0";
        Start map: Map<Raster> = Map::default(), "Map file",
            "A map that gives the values at tick 0";
        Start missing: Maybe<Signed> = Maybe(None), "Missing cells",
            "A value for the cells that the map lacks, which are otherwise off the land";
        Live next: AnyOrNone = NONE, "In each tick",
            "Each cell's new value in each tick";
        Live diffuse: OrFormula<Chance> = OrFormula::Plain(Chance::NEVER), "Diffuses",
            "The share that each cell then gives to its eight neighbours";
        Live colours: Colours = Colours::NONE, "Colours",
            "Its colours from low to high, or one for each class";
        Live range: Auto<Interval> = Auto(None), "Drawn from and to",
            "The values at the two ends of its colours";
        Live classes: Words = Words::NONE, "Classes",
            "Names for the values 0, 1, 2 and so on";
    }
}

impl Layer {
    pub fn changes(&self) -> bool {
        self.next.is_given() || self.diffuse.is_possible()
    }

    /// The cells that its map takes off the land, if there are any.
    pub fn off_land(&self, size: Size) -> Option<Plane> {
        let map = self.map.0.as_ref().filter(|_| self.missing.0.is_none())?;
        let cells = Plane::of(size, &|index| map.values.get(index).is_some_and(|it| it.is_nan()));
        (!cells.is_empty()).then_some(cells)
    }
}

section! {
    /// A number that each animal of a species has.
    struct Attribute {
        Live start: Any = ZERO, "At first",
            "The value of one that has no parent";
        Live next: AnyOrNone = NONE, "In each tick",
            "Its new value in each tick, after feeding";
        Live born: AnyOrNone = NONE, "At birth",
            "The value of the young, worked out for the parent; otherwise they have the parent's";
    }
}

section! {
    /// A number that is only read out.
    struct Measured {
        Live formula: Any = ZERO, "Formula",
            "A column of every table, which no rule can read";
    }
}
