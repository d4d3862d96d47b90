//! Space, and the Game of Life on it. Nothing here knows about animals or files.

mod counters;
mod directions;
mod distances;
mod geometry;
pub(crate) mod life;
pub(crate) mod parallel;
mod plane;
mod region;
mod rule;
pub(crate) mod simd;
mod tally;

pub(crate) use counters::Counters;
pub(crate) use directions::{Direction, Directions};
pub(crate) use distances::Distances;
pub(crate) use geometry::Grid;
pub use geometry::{Cell, Edges, Size};
pub(crate) use plane::{Plane, set_bits};
pub(crate) use region::Region;
pub(crate) use rule::LifeRule;
pub(crate) use tally::Tally;
