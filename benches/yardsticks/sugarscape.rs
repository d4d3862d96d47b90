//! The bundled `sugarscape` in whole numbers, with the foragers moving one after another.

use std::time::Instant;

use super::{Keys, Random, Report};

const SIDE: usize = 50;
const CELLS: usize = SIDE * SIDE;

struct Forager {
    x: usize,
    y: usize,
    wealth: i32,
    metabolism: i32,
    sight: usize,
}

struct Land {
    capacity: [i32; CELLS],
    sugar: [i32; CELLS],
    is_taken: [bool; CELLS],
}

impl Land {
    fn new() -> Self {
        let capacity = std::array::from_fn(|cell| {
            let (x, y) = ((cell % SIDE) as f64, (cell / SIDE) as f64);
            let nearest = (x - 15.0).hypot(y - 35.0).min((x - 35.0).hypot(y - 15.0));
            (4.0 - nearest / 5.5).ceil().max(0.0) as i32
        });
        Self { capacity, sugar: capacity, is_taken: [false; CELLS] }
    }

    fn settle(&mut self, random: &mut Random) -> Forager {
        let cell = std::iter::repeat_with(|| random.below(CELLS)).find(|&it| !self.is_taken[it]);
        let cell = cell.unwrap_or_default();
        self.is_taken[cell] = true;
        let [wealth, metabolism, sight] =
            [(4, 21), (1, 4), (1, 6)].map(|(least, n)| least + random.below(n));
        Forager {
            x: cell % SIDE,
            y: cell / SIDE,
            wealth: wealth as i32,
            metabolism: metabolism as i32,
            sight,
        }
    }

    /// False if it starves.
    fn forage(&mut self, it: &mut Forager, random: &mut Random) -> bool {
        let Forager { x, y, .. } = *it;
        let (mut best, mut ties) = (8 * self.sugar[y * SIDE + x], 1);
        for far in 1..=it.sight {
            let [on, back] = [far, SIDE - far].map(|by| move |from: usize| (from + by) % SIDE);
            for (x, y) in [(on(x), y), (back(x), y), (x, on(y)), (x, back(y))] {
                let score = 8 * self.sugar[y * SIDE + x] - far as i32;
                if score >= best && !self.is_taken[y * SIDE + x] {
                    (ties, best) = (if score > best { 1 } else { ties + 1 }, score);
                    if ties == 1 || random.below(ties) == 0 {
                        (it.x, it.y) = (x, y);
                    }
                }
            }
        }
        let cell = it.y * SIDE + it.x;
        it.wealth += std::mem::take(&mut self.sugar[cell]) - it.metabolism;
        self.is_taken[y * SIDE + x] = false;
        self.is_taken[cell] = it.wealth >= 0;
        it.wealth >= 0
    }
}

pub fn run(keys: &Keys) -> Option<Report> {
    let (runs, ticks): (usize, usize) = (keys.get("runs")?, keys.get("ticks")?);
    let (mut random, began, mut animal_steps, mut left) = (Random::new(), Instant::now(), 0, 0);
    for _ in 0..runs {
        let mut land = Land::new();
        let mut all: Vec<Forager> = (0..400).map(|_| land.settle(&mut random)).collect();
        for _ in 0..ticks {
            land.sugar.iter_mut().zip(land.capacity).for_each(|(it, most)| *it = most.min(*it + 1));
            (1..all.len()).for_each(|place| all.swap(place, random.below(place + 1)));
            animal_steps += all.len();
            all.retain_mut(|it| land.forage(it, &mut random));
        }
        left += all.len();
    }
    let seconds = began.elapsed().as_secs_f64();
    Some(Report { seconds, animal_steps, left: [0.0, left as f64 / runs as f64, 0.0] })
}
