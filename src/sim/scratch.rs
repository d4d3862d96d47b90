//! Room for a system to work in.

use bevy_ecs::prelude::*;

use super::herd::Occupancy;
use crate::grid::{Plane, Size, Tally};

/// It carries nothing from one system to the next. They share it because each part is as large as
/// the grid.
#[derive(Resource)]
pub(super) struct Scratch {
    pub planes: [Plane; 2],
    pub claims: Occupancy,
    pub tally: Option<Tally>,
    pub numbers: Vec<f64>,
}

impl Scratch {
    pub fn new(size: Size) -> Self {
        Self {
            planes: std::array::from_fn(|_| Plane::new(size)),
            claims: Occupancy::new(size),
            tally: None,
            numbers: Vec::new(),
        }
    }
}
