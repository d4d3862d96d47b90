//! `benchmark-layer.toml`: logistic growth and then diffusion, on a 1024×1024 torus.

use std::time::Instant;

use super::{Keys, Random, Report};

const SIDE: usize = 1024;

pub fn run(keys: &Keys) -> Option<Report> {
    let mut random = Random::new();
    let mut values: Vec<[f64; SIDE]> =
        (0..SIDE).map(|_| [(); SIDE].map(|()| random.fraction())).collect();
    let (mut grown, began) = (vec![[0.0; SIDE + 2]; SIDE], Instant::now());
    for _ in 0..keys.get("ticks")? {
        for (row, old) in grown.iter_mut().zip(&values) {
            row[1..].iter_mut().zip(old).for_each(|(new, v)| *new = v + 0.1 * v * (1.0 - v / 10.0));
            (row[0], row[SIDE + 1]) = (row[SIDE], row[1]);
        }
        for (y, row) in values.iter_mut().enumerate() {
            let [above, own, below] = [SIDE - 1, 0, 1].map(|down| &grown[(y + down) % SIDE]);
            for (x, value) in row.iter_mut().enumerate() {
                let three = |row: &[f64; SIDE + 2]| row[x] + row[x + 1] + row[x + 2];
                *value =
                    own[x + 1] / 2.0 + (three(above) + own[x] + own[x + 2] + three(below)) / 16.0;
            }
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    let mean = values.as_flattened().iter().sum::<f64>() / (SIDE * SIDE) as f64;
    Some(Report { seconds, animal_steps: 0, left: [mean, 0.0, 0.0] })
}
