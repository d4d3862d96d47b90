//! Sheep and wolves with energy, between walls. They act one at a time, in a random order.

use std::time::Instant;

use super::{Keys, Random, Report, neighbours};

/// In place of the tick at which a cell has grass again.
const WALL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Animal {
    cell: u32,
    energy: f32,
}

struct Species {
    count: usize,
    energy: (f32, f32),
    cost: f32,
    gain: f32,
    birth_chance: f64,
}

impl Species {
    fn read(keys: &Keys, name: &str, food: &str) -> Option<Self> {
        Some(Self {
            count: keys.get(&format!("{name}.count"))?,
            energy: keys.pair(&format!("{name}.energy"), "..")?,
            cost: keys.get(&format!("{name}.cost"))?,
            gain: keys.get(&format!("{name}.eats.{food}"))?,
            birth_chance: keys.get(&format!("{name}.birth_chance"))?,
        })
    }
}

struct Field {
    /// With a rim of walls.
    green_from: Vec<u32>,
    open_cells: Vec<u32>,
    steps: [isize; 8],
    random: Random,
}

impl Field {
    fn new((width, height): (usize, usize)) -> Self {
        let rows = (1..=height).map(|y| y * (width + 2));
        Self {
            green_from: vec![WALL; (width + 2) * (height + 2)],
            open_cells: rows.flat_map(|row| (1..=width).map(move |x| (row + x) as u32)).collect(),
            steps: neighbours(width + 2),
            random: Random::new(),
        }
    }

    fn sow(&mut self, density: f64, delay: u32) {
        for &cell in &self.open_cells {
            let wait = 1 + self.random.below(delay as usize) as u32;
            self.green_from[cell as usize] = wait * u32::from(self.random.fraction() >= density);
        }
    }

    fn scatter(&mut self, species: &Species) -> Vec<Animal> {
        let (low, high) = species.energy;
        let animal = |_| Animal {
            cell: self.open_cells[self.random.below(self.open_cells.len())],
            energy: low + (high - low) * self.random.fraction() as f32,
        };
        (0..species.count).map(animal).collect()
    }

    /// Gives those that are alive afterwards, the young included.
    fn turn(
        &mut self,
        mut waiting: Vec<Animal>,
        species: &Species,
        mut eats: impl FnMut(&mut Self, usize) -> bool,
    ) -> Vec<Animal> {
        let mut done = Vec::with_capacity(2 * waiting.len());
        while !waiting.is_empty() {
            let Animal { cell, energy } = waiting.swap_remove(self.random.below(waiting.len()));
            let cell = self.step_from(cell as usize);
            let energy = energy + species.gain * f32::from(eats(self, cell)) - species.cost;
            if energy >= 0.0 && self.random.fraction() < species.birth_chance {
                done.extend([Animal { cell: cell as u32, energy: energy / 2.0 }; 2]);
            } else if energy >= 0.0 {
                done.push(Animal { cell: cell as u32, energy });
            }
        }
        done
    }

    fn step_from(&mut self, cell: usize) -> usize {
        loop {
            let next = cell.wrapping_add_signed(self.steps[self.random.below(8)]);
            if self.green_from[next] != WALL {
                return next;
            }
        }
    }

    fn graze(&mut self, cell: usize, tick: u32, delay: u32) -> bool {
        let has_grass = self.green_from[cell] <= tick;
        self.green_from[cell] = if has_grass { tick + delay } else { self.green_from[cell] };
        has_grass
    }
}

/// The wolves' turn. The flock is in a random order, so the last sheep of a cell are a fair choice.
fn hunt(
    field: &mut Field,
    pack: Vec<Animal>,
    wolves: &Species,
    flock: &mut Vec<Animal>,
) -> Vec<Animal> {
    let mut uneaten = vec![0u16; field.green_from.len()];
    flock.iter().for_each(|sheep| uneaten[sheep.cell as usize] += 1);
    let mut take_one = |cell: usize| {
        let is_there = uneaten[cell] > 0;
        uneaten[cell] -= u16::from(is_there);
        is_there
    };
    let pack = field.turn(pack, wolves, |_, cell| take_one(cell));
    flock.retain(|sheep| take_one(sheep.cell as usize));
    pack
}

pub fn run(keys: &Keys) -> Option<Report> {
    let sheep = Species::read(keys, "species.sheep", "grass")?;
    let wolves = Species::read(keys, "species.wolves", "sheep")?;
    let (runs, ticks): (u32, u32) = (keys.get("runs")?, keys.get("ticks")?);
    let (density, delay) = (keys.get("grass.density")?, keys.get("grass.regrow_after")?);
    let (mut field, began) = (Field::new(keys.pair("size", "x")?), Instant::now());
    let (mut animal_steps, mut left) = (0, [0.0; 3]);
    for _ in 0..runs {
        field.sow(density, delay);
        let (mut flock, mut pack) = (field.scatter(&sheep), field.scatter(&wolves));
        for tick in 1..=ticks {
            animal_steps += flock.len() + pack.len();
            flock = field.turn(flock, &sheep, |field, cell| field.graze(cell, tick, delay));
            pack = hunt(&mut field, pack, &wolves, &mut flock);
        }
        let grass = field.green_from.iter().filter(|&&from| from <= ticks).count();
        for (mean, count) in left.iter_mut().zip([grass, flock.len(), pack.len()]) {
            *mean += count as f64 / f64::from(runs);
        }
    }
    Some(Report { seconds: began.elapsed().as_secs_f64(), animal_steps, left })
}
