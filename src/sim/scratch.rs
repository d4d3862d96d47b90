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

/// The GNU C library hands freed memory back to the system once that is twice the largest block that it
/// has seen freed. Until it has seen a large one, a tick's lists are paged in anew each time.
pub(super) fn keep_freed_memory() {
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let mut block = Vec::<u8>::new();
        _ = block.try_reserve(4 << 20);
        std::hint::black_box(block);
    }
}
