//! The section "The start".

use super::{
    Ground, Keys, Kind, Rules, Settings, Space, Table, Thing, World, event_names, rules::NEVER,
};

#[derive(Debug, Clone)]
pub struct Start {
    pub space: Space,
    pub seed: u64,
    /// The species, zones and interventions, in the scenario's order.
    pub tables: Vec<(Table, String)>,
    /// Changes to the defaults.
    pub settings: Vec<(String, String)>,
    pub grass: Option<Vec<usize>>,
    pub agents: Vec<(Kind, usize)>,
}

impl Start {
    pub fn all_settings(&self) -> Settings {
        let mut settings = Settings::defaults(&self.tables);
        for (key, value) in &self.settings {
            settings.set(key, value);
        }
        settings
    }

    /// Whether an animal of that species may stand there before any setting has changed.
    pub fn is_open(&self, species: usize, cell: usize) -> bool {
        Rules::read(&self.all_settings(), self.space).is_open(Thing::Species(species), cell)
    }
}

impl World {
    pub fn new(start: &Start) -> Self {
        let listed = |kind| start.agents.iter().filter(move |a| a.0 == kind).map(|agent| agent.1);
        let mut world = Self::bare(start);
        let grass = match (&start.grass, world.rules.patches) {
            (Some(given), _) => given.clone(),
            (None, None) => world.spread_grass(),
            (None, Some(patches)) => world.patches_of_grass(patches),
        };
        for cell in grass {
            if world.rules.is_open(Thing::Grass, cell) {
                world.cover(cell, Ground::Grass);
            }
        }
        for cell in listed(Kind::Zombie) {
            world.cover(cell, Ground::Zombie);
        }
        if world.rules.regrow_after != NEVER {
            world.draw_bare_times();
        }
        for species in 0..world.rules.species.len() {
            world.populate(species, listed(Kind::Animal(species)));
        }
        world.interventions();
        world
    }

    fn bare(start: &Start) -> Self {
        let (space, settings) = (start.space, start.all_settings());
        Self {
            space,
            neighbours: (0..space.cells()).map(|cell| space.neighbours(cell)).collect(),
            seed: start.seed,
            tick: 0,
            keys: Keys::new(start.seed, 0),
            rules: Rules::read(&settings, space),
            ground: vec![Ground::Bare; space.cells()],
            bare_times: vec![0; space.cells()],
            animals: Vec::new(),
            next_id: 0,
            queued: 0,
            loans: Vec::new(),
            events: event_names(&settings.species).into_iter().map(|name| (name, 0)).collect(),
            settings,
        }
    }

    fn spread_grass(&self) -> Vec<usize> {
        let is_grass = |&cell: &usize| self.keys.spread.passes(cell as u64, self.rules.density);
        (0..self.space.cells()).filter(is_grass).collect()
    }

    fn patches_of_grass(&self, patches: u64) -> Vec<usize> {
        let Space { width, height, wraps } = self.space;
        let room = |length: usize| if wraps { length } else { length.saturating_sub(4).max(1) };
        let (columns, rows) = (room(width), room(height));
        let mut grass = Vec::new();
        for p in 0..patches {
            let c = self.keys.patch.below(p, columns * rows);
            let corner = c / columns * width + c % columns;
            for k in (0..25).filter(|k| self.keys.fill.passes(25 * p + k, 0.5)) {
                grass.extend(self.space.offset(corner, (k as isize % 5, k as isize / 5)));
            }
        }
        grass
    }

    fn populate(&mut self, s: usize, listed: impl Iterator<Item = usize>) {
        let Keys { first, second, age, .. } = self.keys;
        let (count, max_age) = (self.rules.species[s].count, self.rules.species[s].max_age);
        let key = if s == 0 { first } else { second.varied(s - 1) };
        let open = self.open_cells(s);
        let mut places: Vec<(usize, bool)> = listed.map(|cell| (cell, false)).collect();
        places.extend((0..count).filter_map(|i| key.pick(i, &open)).map(|cell| (cell, true)));
        places.sort();
        for (cell, is_scattered) in places {
            let animal = self.appear(s, cell);
            if is_scattered && max_age != NEVER {
                animal.age = age.below(animal.id, max_age as usize) as u64;
            }
        }
    }
}
