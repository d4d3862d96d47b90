//! Space, and the Game of Life on it. Nothing here knows about animals or files.

mod geometry;
pub(crate) mod life;
pub(crate) mod parallel;
mod plane;
mod rule;
pub(crate) mod simd;
mod tally;

pub use geometry::{Cell, Edges, Size};
pub(crate) use geometry::{DIRECTIONS, Grid};
pub(crate) use plane::{Plane, set_bits};
pub(crate) use rule::Rule;
pub(crate) use tally::Tally;
