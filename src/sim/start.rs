//! Tick 0: a scenario's random grass and scattered animals.

use super::dice::{Key, keys};
use crate::{
    grid::{Cell, Grid, Plane},
    model::{Animal, Chance, Events, Kind, Scenario, Snapshot},
};

const PATCH_SIDE: usize = 5;
const PATCH_CELLS: usize = PATCH_SIDE * PATCH_SIDE;

pub(crate) fn first_state(scenario: &Scenario) -> Snapshot {
    let Scenario { grid, settings, seed, .. } = *scenario;
    let [spread, patch_place, patch_fill, sheep_place, wolf_place] = keys(seed, 0);

    let mut grass = match (&scenario.grass, settings.patches.0) {
        (Some(given), _) => Plane::clone(given),
        (None, Some(count)) => patches(grid, count, patch_place, patch_fill),
        (None, None) => even_spread(grid, settings.density, spread),
    };
    let mut zombies = Plane::new(grid.size);
    for cell in listed(scenario, Kind::Zombie) {
        grass.set(cell, false);
        zombies.set(cell, true);
    }
    let sheep = animals(scenario, Kind::Sheep, settings.sheep_count.0, sheep_place, 0);
    let wolves = animals(scenario, Kind::Wolf, settings.wolf_count.0, wolf_place, sheep.len());
    let (next_id, events) = ((sheep.len() + wolves.len()) as u64, Events::default());
    Snapshot {
        tick: 0,
        seed,
        grid,
        settings,
        grass,
        zombies,
        sheep,
        wolves,
        next_id,
        events,
        calm_since: 0,
    }
}

fn even_spread(grid: Grid, density: Chance, key: Key) -> Plane {
    let mut grass = Plane::new(grid.size);
    grass.set_all();
    key.thin(&mut grass, density);
    grass
}

fn patches(grid: Grid, count: u32, place: Key, fill: Key) -> Plane {
    // Between walls, a patch's corner stays where the whole patch fits.
    let room = |side: usize| if grid.wraps() { side } else { side.saturating_sub(PATCH_SIDE) + 1 };
    let (columns, rows) = (room(grid.size.width()), room(grid.size.height()));
    let is_filled = fill.odds(Chance(0.5));
    let mut grass = Plane::new(grid.size);
    for patch in 0..u64::from(count) {
        let corner = place.below(patch, columns * rows);
        let corner = Cell::at(corner % columns, corner / columns);
        (0..PATCH_CELLS)
            .filter(|&part| is_filled(patch * PATCH_CELLS as u64 + part as u64))
            .filter_map(|part| {
                grid.offset(corner, ((part % PATCH_SIDE) as i32, (part / PATCH_SIDE) as i32))
            })
            .for_each(|cell| grass.set(cell, true));
    }
    grass
}

fn listed(scenario: &Scenario, wanted: Kind) -> impl Iterator<Item = Cell> {
    scenario.agents.iter().filter(move |(_, kind)| *kind == wanted).map(|&(cell, _)| cell)
}

/// The listed and the scattered animals of a kind, with ids in cell order.
fn animals(
    scenario: &Scenario,
    kind: Kind,
    count: u32,
    place: Key,
    first_id: usize,
) -> Vec<Animal> {
    let scattered = (0..u64::from(count)).map(|number| place.cell(number, scenario.grid.size));
    let mut cells: Vec<Cell> = listed(scenario, kind).chain(scattered).collect();
    cells.sort_unstable();
    cells.into_iter().zip(first_id as u64..).map(|(cell, id)| Animal::newborn(id, cell)).collect()
}
