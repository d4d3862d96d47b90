//! The section "The start".

use super::{Ground, Key, Kind, Settings, Space, World, random::keys};

#[derive(Clone)]
pub struct Start {
    pub space: Space,
    pub seed: u64,
    /// Changes to the defaults.
    pub settings: Vec<(&'static str, String)>,
    pub grass: Option<Vec<usize>>,
    pub agents: Vec<(Kind, usize)>,
}

impl World {
    pub fn new(start: &Start) -> Self {
        let [spread, patch, fill, sheep, wolves, ..] = keys(start.seed, 0);
        let mut world = Self::bare(start);
        let grass = match &start.grass {
            Some(given) => given.clone(),
            None if world.settings.is("grass.patches", "none") => world.spread_grass(spread),
            None => world.patches_of_grass(patch, fill),
        };
        for cell in grass {
            world.ground[cell] = Ground::Grass;
        }
        for (kind, scattered) in [
            (Kind::Zombie, Vec::new()),
            (Kind::Sheep, world.scatter(sheep, "sheep.count")),
            (Kind::Wolf, world.scatter(wolves, "wolves.count")),
        ] {
            let given = start.agents.iter().filter(|agent| agent.0 == kind).map(|agent| agent.1);
            world.place_in_cell_order(kind, given.chain(scattered).collect());
        }
        world
    }

    fn bare(&Start { space, seed, ref settings, .. }: &Start) -> Self {
        Self {
            space,
            neighbours: (0..space.cells()).map(|cell| space.neighbours(cell)).collect(),
            seed,
            settings: Settings::with_changes(settings),
            tick: 0,
            ground: vec![Ground::Bare; space.cells()],
            sheep: Vec::new(),
            wolves: Vec::new(),
            next_id: 0,
            events: [0; 9],
        }
    }

    fn spread_grass(&self, spread: Key) -> Vec<usize> {
        let density = self.settings.chance("grass.density");
        (0..self.space.cells()).filter(|&cell| spread.passes(cell, density)).collect()
    }

    fn patches_of_grass(&self, patch: Key, fill: Key) -> Vec<usize> {
        let Space { width, height, wraps } = self.space;
        let room = |length: usize| if wraps { length } else { length.saturating_sub(4).max(1) };
        let (columns, rows) = (room(width), room(height));
        let mut grass = Vec::new();
        for p in 0..self.settings.number("grass.patches") {
            let c = patch.below(p, columns * rows);
            let corner = c / columns * width + c % columns;
            for k in (0..25).filter(|k| fill.passes(25 * p + k, 0.5)) {
                grass.extend(self.space.offset(corner, (k as isize % 5, k as isize / 5)));
            }
        }
        grass
    }

    fn scatter(&self, key: Key, count: &str) -> Vec<usize> {
        (0..self.settings.number(count)).map(|i| key.below(i, self.space.cells())).collect()
    }
}
