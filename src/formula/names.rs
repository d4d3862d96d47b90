//! What a formula can name.

use std::ops::Range;

use crate::error::Result;

/// What a formula is worked out for. Each sees the names of those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    World,
    Cell,
    Animal,
}

/// The numbers are places in the scenario's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name {
    Pi,
    Width,
    Height,
    Tick,
    Parameter(usize),
    Global(usize),
    Measure(usize),

    X,
    Y,
    Layer(usize),
    Grass,
    Zombies,
    Zone(usize),
    /// How many of it are on the cell.
    Species(usize),

    Own(Own),
    Mate(Own),
    Turn,
    Distance,
}

/// A number that an animal has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Own {
    /// By its place in the schema.
    Field(usize),
    /// Other species may have an attribute of the same name, which is then meant too.
    Attribute { species: usize, place: usize },
}

impl Name {
    pub fn level(self) -> Level {
        use Name::*;
        match self {
            Pi | Width | Height | Tick | Parameter(_) | Global(_) | Measure(_) => Level::World,
            X | Y | Layer(_) | Grass | Zombies | Zone(_) | Species(_) => Level::Cell,
            Own(_) | Mate(_) | Turn | Distance => Level::Animal,
        }
    }
}

/// The names of a scenario.
pub(crate) trait Vocabulary {
    fn name(&self, word: &str) -> Result<Name>;

    /// What a function such as `mean` goes over: the cells, or a species.
    fn group(&self, word: &str) -> Result<Within>;
}

/// Something that a formula needs, and the place in its text that asks for it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Use {
    pub need: Need,
    pub within: Within,
    pub part: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Name(Name),
    /// The animals of a species, to go over.
    Herd(usize),
    /// A cell to look at, or to look about from.
    Place,
    Draw,
}

/// For whom a part of a formula is worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Within {
    /// Whomever the whole is worked out for.
    Formula,
    /// The world: it is the reach of `around`.
    Reach,
    Cells,
    Species(usize),
}
