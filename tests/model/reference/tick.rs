//! The section "A tick".

use super::{Animal, Event, Ground, Key, Kind, World, random::keys};

impl World {
    pub fn step(&mut self) {
        self.tick += 1;
        let [rise, regrow, walk, lamb, cub, arrival, bite, victim] = keys(self.seed, self.tick);
        self.life(rise, regrow);
        self.movement(walk);
        self.hunger();
        self.predation();
        self.loneliness();
        self.births(lamb, cub);
        self.arrival(arrival);
        self.infection(bite, victim);
    }

    fn life(&mut self, rise: Key, regrow: Key) {
        let [birth, survival] = self.settings.rule();
        let rise_chance = self.settings.chance("zombies.rise_chance");
        let regrow_chance = self.settings.chance("grass.regrow_chance");
        let grass: Vec<usize> = self.ground.iter().map(|&g| (g == Ground::Grass).into()).collect();
        for cell in 0..self.space.cells() {
            let count = self.sum_around(cell, &grass);
            self.ground[cell] = match self.ground[cell] {
                Ground::Zombie => Ground::Zombie,
                Ground::Grass if survival.contains(&count) => Ground::Grass,
                Ground::Grass if rise.passes(cell, rise_chance) => {
                    self.record(Event::ZombieRisen, 1);
                    Ground::Zombie
                }
                Ground::Bare if birth.contains(&count) => Ground::Grass,
                Ground::Bare if regrow.passes(cell, regrow_chance) => Ground::Grass,
                Ground::Grass | Ground::Bare => Ground::Bare,
            };
        }
    }

    fn movement(&mut self, walk: Key) {
        for animal in self.sheep.iter_mut().chain(&mut self.wolves) {
            let choices = &self.neighbours[animal.cell];
            animal.cell = choices[walk.below(animal.id, choices.len())];
        }
    }

    fn hunger(&mut self) {
        let before = self.ground.clone();
        for sheep in &mut self.sheep {
            if before[sheep.cell] == Ground::Grass {
                sheep.hunger = 0;
                self.ground[sheep.cell] = Ground::Bare;
            } else {
                sheep.hunger += 1;
            }
        }
        let limit = self.settings.threshold("sheep.starve_after");
        let starved = remove(&mut self.sheep, |sheep| sheep.hunger >= limit);
        self.record(Event::SheepStarved, starved);
    }

    fn predation(&mut self) {
        let (sheep_on, wolves_on) = (self.per_cell(&self.sheep), self.per_cell(&self.wolves));
        for wolf in &mut self.wolves {
            wolf.hunger = if sheep_on[wolf.cell] > 0 { 0 } else { wolf.hunger + 1 };
        }
        let eaten = remove(&mut self.sheep, |sheep| wolves_on[sheep.cell] > 0);
        self.record(Event::SheepEaten, eaten);
        let limit = self.settings.threshold("wolves.starve_after");
        let starved = remove(&mut self.wolves, |wolf| wolf.hunger >= limit);
        self.record(Event::WolfStarved, starved);
    }

    fn loneliness(&mut self) {
        let radius = self.settings.number("wolves.pack_radius");
        let pack: Vec<(usize, usize)> = self.wolves.iter().map(|w| (w.id, w.cell)).collect();
        for wolf in &mut self.wolves {
            let has_company = pack
                .iter()
                .any(|&(id, cell)| id != wolf.id && self.space.distance(cell, wolf.cell) <= radius);
            wolf.loneliness = if has_company { 0 } else { wolf.loneliness + 1 };
        }
        let limit = self.settings.threshold("wolves.max_lonely");
        let lonely = remove(&mut self.wolves, |wolf| wolf.loneliness > limit);
        self.record(Event::WolfLonely, lonely);
    }

    fn births(&mut self, lamb: Key, cub: Key) {
        let (lambs, cubs) = (self.cells_with_a_lamb(lamb), self.cells_with_a_cub(cub));
        self.record(Event::SheepBorn, lambs.len());
        self.record(Event::WolfBorn, cubs.len());
        self.place_in_cell_order(Kind::Sheep, lambs);
        self.place_in_cell_order(Kind::Wolf, cubs);
    }

    fn cells_with_a_lamb(&self, lamb: Key) -> Vec<usize> {
        let only_fed = self.settings.is("sheep.fed_parents", "true");
        let needed = self.settings.number("sheep.parents");
        let chance = self.settings.chance("sheep.birth_chance");
        let parents_on = self.per_cell(self.sheep.iter().filter(|s| !only_fed || s.hunger == 0));
        let animals_on = self.per_cell(self.sheep.iter().chain(&self.wolves));
        let mut cells = self.cells_of(Ground::Bare);
        cells.retain(|&cell| {
            animals_on[cell] == 0
                && self.sum_around(cell, &parents_on) == needed
                && lamb.passes(cell, chance)
        });
        cells
    }

    fn cells_with_a_cub(&self, cub: Key) -> Vec<usize> {
        let chance = self.settings.chance("wolves.birth_chance");
        let breeds = |wolf: &&Animal| wolf.hunger == 0 && cub.passes(wolf.id, chance);
        self.wolves.iter().filter(breeds).map(|wolf| wolf.cell).collect()
    }

    fn arrival(&mut self, arrival: Key) {
        if self.sheep.len() > self.settings.threshold("wolves.arrive_above") {
            self.place(Kind::Wolf, arrival.below(0, self.space.cells()));
            self.record(Event::WolfArrived, 1);
        }
    }

    fn infection(&mut self, bite: Key, victim: Key) {
        let chance = self.settings.chance("zombies.infect_chance");
        let mut bitten = std::collections::BTreeSet::new();
        for zombie in self.cells_of(Ground::Zombie) {
            let around = self.neighbours[zombie].iter().copied();
            let grass: Vec<usize> = around.filter(|&n| self.ground[n] == Ground::Grass).collect();
            if bite.passes(zombie, chance) && !grass.is_empty() {
                bitten.insert(grass[victim.below(zombie, grass.len())]);
            }
        }
        self.record(Event::ZombieBitten, bitten.len());
        for cell in bitten {
            self.ground[cell] = Ground::Zombie;
        }
    }

    fn per_cell<'a>(&self, animals: impl IntoIterator<Item = &'a Animal>) -> Vec<usize> {
        let mut counts = vec![0; self.space.cells()];
        for animal in animals {
            counts[animal.cell] += 1;
        }
        counts
    }

    fn sum_around(&self, cell: usize, per_cell: &[usize]) -> usize {
        self.neighbours[cell].iter().map(|&neighbour| per_cell[neighbour]).sum()
    }

    fn record(&mut self, event: Event, times: usize) {
        self.events[event as usize] += times as u64;
    }
}

/// Returns how many died.
fn remove(animals: &mut Vec<Animal>, dies: impl Fn(&Animal) -> bool) -> usize {
    let before = animals.len();
    animals.retain(|animal| !dies(animal));
    before - animals.len()
}
