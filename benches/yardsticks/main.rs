//! Programs that each run one model and nothing else, on plain arrays, to measure pasture
//! against. Their random numbers are their own, so they agree with it only on average.
//!
//! Usage: `yardsticks MODEL KEY=VALUE...`, with the keys of a scenario file.
//! It prints the seconds that it took, and then what is left on average, as a check.

mod classic;
mod layer;
mod life;
mod sugarscape;
mod wolf_sheep;

use std::{collections::HashMap, process::ExitCode, str::FromStr};

/// The arguments.
struct Keys(HashMap<String, String>);

impl Keys {
    fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        self.0.get(key)?.parse().ok()
    }

    /// Two numbers, as in `80x25` or `1..10`.
    fn pair<T: FromStr>(&self, key: &str, between: &str) -> Option<(T, T)> {
        let (first, second) = self.0.get(key)?.split_once(between)?;
        first.parse().ok().zip(second.parse().ok())
    }
}

/// What a yardstick found.
struct Report {
    seconds: f64,
    /// Animals that were alive at the start of a tick, over all ticks.
    animal_steps: usize,
    left: [f64; 3],
}

/// A Lehmer generator, which takes one multiplication a number.
struct Random(u128);

impl Random {
    fn new() -> Self {
        Self(0x243f_6a88_85a3_08d3_1319_8a2e_0370_7345)
    }

    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0xda94_2042_e4dd_58b5);
        (self.0 >> 64) as u64
    }

    fn below(&mut self, count: usize) -> usize {
        (((self.word() >> 32) * count as u64) >> 32) as usize
    }

    fn fraction(&mut self) -> f64 {
        f64::from((self.word() >> 32) as u32) / 2f64.powi(32)
    }
}

/// What to add to the number of a cell for each of its neighbours, in rows of this length.
fn neighbours(row: usize) -> [isize; 8] {
    let row = row as isize;
    [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1]
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let model = arguments.next().unwrap_or_default();
    let pairs = arguments.filter_map(|it| it.split_once('=').map(|(k, v)| (k.into(), v.into())));
    let keys = Keys(pairs.collect());
    let report = match model.as_str() {
        "life" => life::run(&keys),
        "classic" => classic::run(&keys),
        "wolf-sheep" => wolf_sheep::run(&keys),
        "layer" => layer::run(&keys),
        "sugarscape" => sugarscape::run(&keys),
        _ => None,
    };
    let Some(Report { seconds, animal_steps, left: [ground, first, second] }) = report else {
        eprintln!(
            "give life, classic, wolf-sheep, layer or sugarscape, and every key that it needs"
        );
        return ExitCode::FAILURE;
    };
    println!(
        "seconds={seconds} steps={animal_steps} ground={ground} first={first} second={second}"
    );
    ExitCode::SUCCESS
}
