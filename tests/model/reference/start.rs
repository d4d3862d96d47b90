//! The section "The start".

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{
    Edit, Ground, Keys, Kind, Result, Rules, Settings, Space, Stop, Table, Thing, World,
    event_names, rules::NEVER,
};

#[derive(Debug, Clone)]
pub struct Start {
    pub space: Space,
    pub seed: u64,
    pub has_grass: bool,
    /// All that has a name, in the scenario's order.
    pub tables: Vec<(Table, String)>,
    /// Changes to the defaults.
    pub settings: Vec<(String, String)>,
    pub grass: Option<Vec<usize>>,
    pub agents: Vec<(Kind, usize)>,
}

impl Start {
    pub fn all_settings(&self) -> Settings {
        let mut settings = Settings::defaults(&self.tables);
        settings.has_grass = self.has_grass;
        for (key, value) in &self.settings {
            settings.set(key, value);
        }
        settings
    }

    /// Whether one of that kind may stand there before any setting has changed.
    pub fn is_open(&self, kind: Kind, cell: usize) -> bool {
        World::landscape(self).is_ok_and(|world| world.allows(&Edit::Place(kind, cell)))
    }
}

impl World {
    pub fn new(start: &Start) -> Result<Self> {
        let listed = |kind| start.agents.iter().filter(move |a| a.0 == kind).map(|agent| agent.1);
        let mut world = Self::landscape(start)?;
        let grass = match (&start.grass, world.rules.patches) {
            (Some(given), _) => given.clone(),
            (None, None) => world.spread_grass()?,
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
            world.populate(species, listed(Kind::Animal(species)).collect())?;
        }
        world.interventions()?;
        Ok(world)
    }

    fn landscape(start: &Start) -> Result<Self> {
        let mut world = Self::bare(start);
        world.globals()?;
        world.start_layers()?;
        for zone in &world.rules.clone().zones {
            let Some(condition) = &zone.condition else { continue };
            let truths = world.read_cells(condition)?;
            let cells =
                world.land().filter(|&c| truths[c] != 0.0).map(|c| start.space.coordinates(c));
            let area: String = cells.map(|(x, y)| format!("{x},{y}:{x},{y};")).collect();
            world.set(&format!("{}.area", zone.name), &area);
        }
        Ok(world)
    }

    fn bare(start: &Start) -> Self {
        let (space, settings) = (start.space, start.all_settings());
        let rules = Rules::read(&settings, space);
        let neighbours = |cell| space.neighbours(cell).into_iter().filter(|&it| rules.is_land[it]);
        let events = event_names(&settings.species).into_iter();
        let events = events.filter(|name| start.has_grass || !name.starts_with("zombies_"));
        Self {
            space,
            neighbours: (0..space.cells()).map(|cell| neighbours(cell).collect()).collect(),
            seed: start.seed,
            tick: 0,
            keys: Keys::new(start.seed, 0),
            rules: Rc::new(rules),
            globals: BTreeMap::new(),
            layers: BTreeMap::new(),
            ground: vec![Ground::Bare; space.cells()],
            bare_times: vec![0; space.cells()],
            animals: Vec::new(),
            next_id: 0,
            queued: 0,
            loans: Vec::new(),
            events: events.map(|name| (name, 0)).collect(),
            settings: settings.into(),
        }
    }

    fn spread_grass(&self) -> Result<Vec<usize>> {
        let densities = self.read_cells(&self.rules.density)?;
        Ok(self
            .land()
            .filter(|&cell| self.keys.spread.passes(cell as u64, densities[cell]))
            .collect())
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

    fn populate(&mut self, s: usize, listed: Vec<usize>) -> Result<()> {
        if self.is_spaced(s) && BTreeSet::from_iter(&listed).len() < listed.len() {
            return Err(Stop(self.rules.species[s].name.clone()));
        }
        let scattered = self.first_cells(s, &listed)?;
        let mut places: Vec<(usize, bool)> = listed.into_iter().map(|cell| (cell, false)).collect();
        places.extend(scattered.into_iter().map(|cell| (cell, true)));
        places.sort();
        let (cells, are_scattered): (Vec<_>, Vec<_>) = places.into_iter().unzip();
        let (mut animals, max_age) = (self.blanks(s, &cells), self.rules.species[s].max_age);
        for (animal, is_scattered) in animals.iter_mut().zip(are_scattered) {
            if is_scattered && max_age != NEVER {
                animal.age = self.keys.age.below(animal.id, max_age as usize) as u64;
            }
        }
        self.equip(s, &mut animals)?;
        self.join(animals);
        Ok(())
    }

    fn first_cells(&self, s: usize, listed: &[usize]) -> Result<Vec<usize>> {
        let species = &self.rules.species[s];
        let key = if s == 0 { self.keys.first } else { self.keys.second.varied(s - 1) };
        let (count, mut site) = (self.read_once(&species.count)? as usize, self.site(s, |_| true));
        site.free.retain(|cell| !(self.is_spaced(s) && listed.contains(cell)));
        let cells = self.scatter(site, count, key, 0)?;
        if cells.len() < count && (self.is_spaced(s) || species.scatter_on.is_some()) {
            return Err(Stop(species.name.clone()));
        }
        Ok(cells)
    }
}
