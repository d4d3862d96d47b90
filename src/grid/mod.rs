//! Space, and the Game of Life on it. Nothing here knows about animals or files.

mod automaton;
mod bands;
mod bits;
mod counters;
mod directions;
mod distances;
mod gates;
mod geometry;
mod lanes;
pub(crate) mod life;
mod marks;
pub(crate) mod parallel;
mod plane;
mod region;
mod rule;
pub(crate) mod simd;
mod tally;
mod tiles;

pub(crate) use automaton::Automaton;
pub(crate) use bits::{count_ones, pack, set_bits};
pub(crate) use counters::Counters;
pub(crate) use directions::{Direction, Directions};
pub(crate) use distances::{Aim, Distances, steps_between, steps_to};
pub use geometry::{Cell, Edges, Grid, Size};
pub(crate) use marks::Marks;
pub use plane::Plane;
pub(crate) use region::Region;
pub(crate) use rule::LifeRule;
pub(crate) use tally::Tally;
