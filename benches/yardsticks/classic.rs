//! The classic sheep and wolves on a torus, with a byte for each cell and the keys that `meadow` sets.

use std::time::Instant;

use super::{Keys, Random, Report, neighbours};

const SHEEP_STARVE_AFTER: u16 = 2;
const MAX_LONELY: u16 = 5;
const ARRIVE_ABOVE: usize = 20;

#[derive(Clone, Copy, Default)]
struct Animal {
    cell: u32,
    hunger: u16,
    loneliness: u16,
}

impl Animal {
    fn on(cell: usize) -> Self {
        Self { cell: cell as u32, ..Self::default() }
    }

    fn cell(&self) -> usize {
        self.cell as usize
    }

    fn dine(&mut self, has_food: bool) {
        self.hunger = self.hunger.saturating_add(1) * u16::from(!has_food);
    }
}

/// Its cells are numbered with a rim round them, which mirrors the far side.
struct Torus {
    row: usize,
    /// For each cell its own number, or for one of the rim that of the cell which it mirrors.
    real: Vec<u32>,
    inside: Vec<usize>,
    rim: Vec<usize>,
}

impl Torus {
    fn new((width, height): (usize, usize)) -> Self {
        let (row, wrap) =
            (width + 2, |place: usize, length: usize| (place + length - 1) % length + 1);
        let mirrored =
            |cell: usize| (wrap(cell / row, height) * row + wrap(cell % row, width)) as u32;
        let real: Vec<u32> = (0..row * (height + 2)).map(mirrored).collect();
        let (inside, rim) = (0..real.len()).partition(|&cell| real[cell] as usize == cell);
        Self { row, real, inside, rim }
    }

    /// Writes into `totals` the sum of each 3×3 square, but on the rim 255.
    fn add_up(&self, counts: &mut [u8], totals: &mut [u8]) {
        self.rim.iter().for_each(|&cell| counts[cell] = counts[self.real[cell] as usize]);
        let (first, length) = (self.row + 1, counts.len() - 2 * self.row - 2);
        let around =
            neighbours(self.row).map(|step| &counts[first.wrapping_add_signed(step)..][..length]);
        let (centres, inner) = (&counts[first..][..length], &mut totals[first..][..length]);
        for i in 0..length {
            inner[i] = around.iter().fold(centres[i], |total, counts| total + counts[i]);
        }
        self.rim.iter().for_each(|&cell| totals[cell] = u8::MAX);
    }

    fn any_cell(&self, random: &mut Random) -> usize {
        self.inside[random.below(self.inside.len())]
    }
}

struct World {
    torus: Torus,
    random: Random,
    grass: Vec<u8>,
    counts: Vec<u8>,
    totals: Vec<u8>,
    flock: Vec<Animal>,
    pack: Vec<Animal>,
}

impl World {
    /// The rule has a bit for each number of neighbours, of a bare cell and then of a live one.
    fn grow(&mut self, rule: u32) {
        self.torus.add_up(&mut self.grass, &mut self.totals);
        for (grass, &total) in self.grass.iter_mut().zip(&self.totals) {
            *grass = (rule.wrapping_shr(u32::from(total) + 8 * u32::from(*grass)) & 1) as u8;
        }
    }

    fn walk(&mut self) {
        let steps = neighbours(self.torus.row);
        for animal in self.flock.iter_mut().chain(&mut self.pack) {
            let step = steps[self.random.below(8)];
            animal.cell = self.torus.real[animal.cell().wrapping_add_signed(step)];
        }
    }

    fn graze(&mut self) {
        self.flock.iter_mut().for_each(|sheep| sheep.dine(self.grass[sheep.cell()] == 1));
        self.flock.iter().for_each(|sheep| self.grass[sheep.cell()] = 0);
        keep(&mut self.flock, |sheep| sheep.hunger < SHEEP_STARVE_AFTER);
    }

    fn hunt(&mut self, starve_after: u16) {
        count(&mut self.counts, self.flock.iter().map(|sheep| (sheep, true)));
        self.pack.iter_mut().for_each(|wolf| wolf.dine(self.counts[wolf.cell()] > 0));
        self.pack.iter().for_each(|wolf| self.counts[wolf.cell()] = 0);
        keep(&mut self.flock, |sheep| self.counts[sheep.cell()] > 0);
        keep(&mut self.pack, |wolf| wolf.hunger < starve_after);
    }

    fn seek_company(&mut self) {
        count(&mut self.counts, self.pack.iter().map(|wolf| (wolf, true)));
        self.torus.add_up(&mut self.counts, &mut self.totals);
        for wolf in &mut self.pack {
            wolf.loneliness = (wolf.loneliness + 1) * u16::from(self.totals[wolf.cell()] < 2);
        }
        keep(&mut self.pack, |wolf| wolf.loneliness <= MAX_LONELY);
    }

    fn breed(&mut self, needs_fed_parents: bool, cub_chance: f64) {
        count(
            &mut self.counts,
            self.flock.iter().map(|it| (it, !needs_fed_parents | (it.hunger == 0))),
        );
        self.torus.add_up(&mut self.counts, &mut self.totals);
        self.flock.iter().chain(&self.pack).for_each(|animal| self.totals[animal.cell()] = 0);
        let mut end = self.flock.len();
        for (cell, (&parents, &grass)) in self.totals.iter().zip(&self.grass).enumerate() {
            if end == self.flock.len() {
                self.flock.resize(end + 256, Animal::default());
            }
            self.flock[end] = Animal::on(cell);
            end += usize::from((parents == 2) & (grass == 0));
        }
        self.flock.truncate(end);
        for parent in 0..self.pack.len() {
            if (self.pack[parent].hunger == 0) & (self.random.fraction() < cub_chance) {
                self.pack.push(Animal::on(self.pack[parent].cell()));
            }
        }
        if self.flock.len() > ARRIVE_ABOVE {
            self.pack.push(Animal::on(self.torus.any_cell(&mut self.random)));
        }
    }
}

fn count<'a>(counts: &mut [u8], animals: impl Iterator<Item = (&'a Animal, bool)>) {
    counts.fill(0);
    for (animal, does_count) in animals {
        counts[animal.cell()] = (counts[animal.cell()] + u8::from(does_count)).min(3);
    }
}

/// As `retain`, without a branch.
fn keep(animals: &mut Vec<Animal>, lives: impl Fn(&Animal) -> bool) {
    let mut end = 0;
    for place in 0..animals.len() {
        let animal = animals[place];
        animals[end] = animal;
        end += usize::from(lives(&animal));
    }
    animals.truncate(end);
}

pub fn run(keys: &Keys) -> Option<Report> {
    let rule = keys.get("grass.rule").unwrap_or_else(|| "B3/S23".to_owned());
    let bits =
        |part: &str| part.chars().filter_map(|it| it.to_digit(10)).map(|n| 1 << n).sum::<u32>();
    let rule = rule.split_once('/').map(|(birth, survival)| bits(birth) | bits(survival) << 9)?;
    let (torus, mut random) = (Torus::new(keys.pair("size", "x")?), Random::new());
    let mut scatter =
        |count: usize| (0..count).map(|_| Animal::on(torus.any_cell(&mut random))).collect();
    let (flock, pack) = (scatter(keys.get("sheep.count")?), scatter(keys.get("wolves.count")?));
    let grass: Vec<u8> = torus.real.iter().map(|_| u8::from(random.fraction() < 0.35)).collect();
    let (counts, totals) = (grass.clone(), grass.clone());
    let mut world = World { torus, random, grass, counts, totals, flock, pack };

    let starve_after = keys.get("wolves.starve_after").unwrap_or(u16::MAX);
    let needs_fed_parents = keys.get("sheep.fed_parents").unwrap_or(false);
    let cub_chance = keys.get("wolves.birth_chance").unwrap_or(0.0);
    let (mut animal_steps, began) = (0, Instant::now());
    for _ in 0..keys.get::<u32>("ticks")? {
        animal_steps += world.flock.len() + world.pack.len();
        world.grow(rule);
        world.walk();
        world.graze();
        world.hunt(starve_after);
        world.seek_company();
        world.breed(needs_fed_parents, cub_chance);
    }
    let seconds = began.elapsed().as_secs_f64();
    let grass = world.torus.inside.iter().filter(|&&cell| world.grass[cell] == 1).count();
    let left = [grass, world.flock.len(), world.pack.len()].map(|count| count as f64);
    Some(Report { seconds, animal_steps, left })
}
