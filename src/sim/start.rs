//! Tick 0: a scenario's random grass and scattered animals.

use std::{borrow::Cow, sync::Arc};

use super::{dice::Key, founders::founders, prelude::*};
use crate::model::{Animals, Chance, EventTotals, GroundState, Scenario, Snapshot};

const PATCH_SIDE: usize = 5;
const PATCH_CELLS: usize = PATCH_SIDE * PATCH_SIDE;

/// The state before any intervention.
pub(crate) fn first_state(scenario: &Scenario) -> Snapshot {
    let Scenario { grid, seed, ref settings, .. } = *scenario;
    let (rules, dice) = (Rules::new(grid, Arc::clone(settings)), Dice::new(seed, 0));
    let ground = ground(scenario, &rules, &dice).into_state();
    let (mut herds, mut next_id) = (Vec::new(), 0);
    for species in settings.names.species_ids() {
        let animals = animals(scenario, &rules, &dice, species, next_id);
        next_id += animals.len() as u64;
        herds.push(animals);
    }
    Snapshot {
        tick: 0,
        seed,
        grid,
        settings: rules.settings,
        ground,
        turned_away: vec![0; herds.len()],
        events: EventTotals::none(herds.len()),
        herds,
        next_id,
        reversals: Vec::new(),
        calm_since: 0,
    }
}

fn ground(scenario: &Scenario, rules: &Rules, dice: &Dice) -> Ground {
    let (grid, settings) = (rules.grid, &rules.settings.grass);
    let mut grass = match (&scenario.grass, settings.patches.0) {
        (Some(given), _) => Plane::clone(given),
        (None, Some(count)) => {
            patches(grid, count, dice.key(Purpose::PATCH), dice.key(Purpose::FILL))
        }
        (None, None) => {
            let mut grass = Plane::new(grid.size);
            grass.set_all();
            dice.thin(Purpose::SPREAD, 0, &mut grass, settings.density);
            grass
        }
    };
    let mut zombies = Plane::new(grid.size);
    listed(scenario, Population::Zombies).for_each(|cell| zombies.set(cell, true));
    rules
        .closed_to(Population::Grass)
        .into_iter()
        .chain([&zombies])
        .for_each(|it| grass.remove(it));
    let (grass, zombies) = (Cow::Owned(grass), Cow::Owned(zombies));
    let mut ground = Ground::new(rules, GroundState { grass, zombies, bare_times: Cow::default() });
    ground.follow_settings(rules, dice);
    ground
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

fn listed(scenario: &Scenario, wanted: Population) -> impl Iterator<Item = Cell> {
    scenario.agents.iter().filter(move |agent| agent.1 == wanted).map(|agent| agent.0)
}

/// The listed and the scattered animals of a species, with ids in cell order.
fn animals(
    scenario: &Scenario,
    rules: &Rules,
    dice: &Dice,
    id: SpeciesId,
    first_id: u64,
) -> Animals {
    let (species, region) = (&rules.settings[id], rules.open_region(id, None));
    let place = match id.index().checked_sub(1) {
        None => dice.key(Purpose::FIRST_SPECIES),
        Some(later) => dice.key(Purpose::LATER_SPECIES).varied(later),
    };
    let scattered = (0..species.count.0.into()).filter_map(|number| place.spot(number, &region));
    let listed = listed(scenario, id.into()).map(|cell| (cell, false));
    let mut cells: Vec<(Cell, bool)> = listed.chain(scattered.map(|cell| (cell, true))).collect();
    cells.sort_unstable_by_key(|&(cell, is_scattered)| {
        2 * rules.grid.size.index(cell) + u64::from(is_scattered)
    });

    let mut animals = founders(species, dice, first_id, cells.iter().map(|it| it.0).collect());
    animals.ids = (first_id..).take(cells.len()).collect();
    if let Some(lifespan) = species.max_age.0 {
        let key = dice.key(Purpose::Age);
        let age = |(&(_, is_scattered), &id)| match is_scattered {
            true => key.below(id, lifespan as usize) as u32,
            false => 0,
        };
        animals.age = cells.iter().zip(&animals.ids).map(age).collect();
    }
    animals
}
