use super::prelude::*;
use crate::grid::DIRECTIONS;

/// Step 2. Every sheep and wolf moves to one of its neighbours.
pub(in crate::sim) fn movement(
    rules: Res<Rules>,
    dice: Res<Dice>,
    mut sheep: Herd<Sheep>,
    mut wolves: Herd<Wolf>,
    mut ledger: ResMut<Ledger>,
) {
    let (grid, key) = (rules.grid, dice.walk);
    sheep.for_each(move |sheep| sheep.cell = wander(grid, key, sheep.id, sheep.cell));
    wolves.for_each(move |wolf| wolf.cell = wander(grid, key, wolf.id, wolf.cell));
    ledger.left_to_chance = true;
}

#[inline(always)]
fn wander(grid: Grid, key: Key, id: u64, from: Cell) -> Cell {
    if !grid.has_eight_neighbours(from) {
        return along_wall(grid, key, id, from);
    }
    let step = DIRECTIONS[key.below(id, 8)];
    grid.offset_inside(from, step).or_else(|| grid.offset(from, step)).unwrap_or(from)
}

#[cold]
fn along_wall(grid: Grid, key: Key, id: u64, from: Cell) -> Cell {
    key.pick(id, grid.neighbours(from)).unwrap_or(from)
}
