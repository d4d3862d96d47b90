//! Tick 0: a scenario's globals, layers, zones, grass and animals, in that order.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use super::{first_animals::first_animals, prelude::*};
use crate::{
    error::Error,
    model::{Animals, EventTotals, GroundState, Layer, Scenario, Snapshot, Terrain},
};

const PATCH_SIDE: usize = 5;
const PATCH_CELLS: usize = PATCH_SIDE * PATCH_SIDE;

/// What has been made so far.
struct Start<'a> {
    scenario: &'a Scenario,
    rules: Rules,
    dice: Dice,
    ground: GroundState<'static>,
    herds: Vec<Animals>,
    failure: OnceLock<Error>,
}

/// The state before any intervention. If it comes with an error, it is whole but of no use.
pub(crate) fn first_state(scenario: &Scenario) -> (Snapshot, OnceLock<Error>) {
    let mut start = Start::bare(scenario);
    start.make_numbers();
    start.make_zones();
    start = start.with_ground();
    let next_id = start.make_animals();
    let Start { rules: Rules { grid, settings, terrain, .. }, ground, herds, failure, .. } = start;
    let state = Snapshot {
        tick: 0,
        seed: scenario.seed,
        grid,
        settings,
        terrain,
        ground,
        turned_away: vec![0; herds.len()],
        events: EventTotals::none(herds.len()),
        herds,
        next_id,
        reversals: Vec::new(),
        calm_since: 0,
    };
    (state, failure)
}

impl<'a> Start<'a> {
    fn bare(scenario: &'a Scenario) -> Self {
        let Scenario { grid, seed, ref settings, .. } = *scenario;
        let terrain = Terrain { off_land: scenario.off_land(), zones: Vec::new() };
        let [grass, zombies] = [(); 2].map(|()| Cow::Owned(Plane::new(grid.size)));
        let (bare_times, layers, globals) = Default::default();
        Self {
            scenario,
            rules: Rules::new(grid, Arc::clone(settings), terrain),
            dice: Dice::new(seed, 0),
            ground: GroundState { grass, zombies, bare_times, layers, globals },
            herds: vec![Animals::default(); settings.species.len()],
            failure: OnceLock::new(),
        }
    }

    fn formulas(&self) -> Formulas<'_> {
        Formulas::new(
            (&self.rules, &self.dice),
            ((&self.ground).into(), &self.herds),
            &self.failure,
        )
    }

    fn make_numbers(&mut self) {
        for global in &self.scenario.settings.globals {
            let value = global.datum(0).unwrap_or_else(|| self.formulas().number(&global.start));
            self.ground.globals.push(value);
        }
        for layer in &self.scenario.settings.layers {
            let values = self.rules.on_land(self.first_values(layer));
            self.ground.layers.push(values);
        }
    }

    fn first_values(&self, layer: &Layer) -> Vec<f64> {
        let Some(map) = &layer.map.0 else {
            return self.formulas().read(&layer.start, Whom::Cells);
        };
        let missing = layer.missing.0.map_or(0.0, |it| it.0);
        map.values.iter().map(|&value| if value.is_nan() { missing } else { value + 0.0 }).collect()
    }

    fn make_zones(&mut self) {
        let settings = &self.scenario.settings;
        for (place, zone) in settings.zones.iter().enumerate().filter(|it| it.1.r#where.is_given())
        {
            let mut terrain = self.rules.terrain.clone();
            terrain.zones.push((place, Arc::new(self.formulas().cells_where(&zone.r#where))));
            self.rules = Rules::new(self.rules.grid, Arc::clone(settings), terrain);
        }
    }

    fn with_ground(mut self) -> Self {
        if self.rules.settings.names.lacks_grass {
            return self;
        }
        let (mut grass, zombies) = (self.first_grass(), self.ground.zombies.to_mut());
        let listed = self.scenario.agents.iter().filter(|agent| agent.1 == Population::Zombies);
        listed.for_each(|agent| zombies.set(agent.0, true));
        self.rules
            .closed_to(Population::Grass)
            .into_iter()
            .chain([&*zombies])
            .for_each(|it| grass.remove(it));
        let mut ground =
            Ground::new(&self.rules, GroundState { grass: Cow::Owned(grass), ..self.ground });
        ground.follow_settings(&self.rules, &self.dice);
        Self { ground: ground.into_state(), ..self }
    }

    fn first_grass(&self) -> Plane {
        let (grid, dice, settings) = (self.rules.grid, &self.dice, &self.rules.settings.grass);
        match (&self.scenario.grass, settings.patches.0) {
            (Some(given), _) => Plane::clone(given),
            (None, Some(count)) => {
                patches(grid, count, dice.key(Purpose::PATCH), dice.key(Purpose::FILL))
            }
            (None, None) => {
                let each =
                    settings.density.formula().map(|it| self.formulas().work_out(it, Whom::Cells));
                let density = Values::of(&settings.density, each.as_deref().unwrap_or_default());
                let mut grass = Plane::new(grid.size);
                grass.set_all();
                dice.thin(Purpose::SPREAD, 0, &mut grass, density);
                grass
            }
        }
    }

    /// Gives the next id.
    fn make_animals(&mut self) -> u64 {
        let mut next_id = 0;
        for id in self.rules.settings.names.species_ids() {
            match first_animals(self.scenario, &self.formulas(), id, next_id) {
                Ok(animals) => self.herds[id.index()] = animals,
                Err(error) => _ = self.failure.set(error),
            }
            next_id += self.herds[id.index()].len() as u64;
        }
        next_id
    }
}

fn patches(grid: Grid, count: u32, place: Key, fill: Key) -> Plane {
    // Between walls, a patch's corner stays where the whole patch fits.
    let room = |side: usize| if grid.wraps() { side } else { side.saturating_sub(PATCH_SIDE) + 1 };
    let (columns, rows) = (room(grid.size.width()), room(grid.size.height()));
    let is_filled = fill.odds(0.5);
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
