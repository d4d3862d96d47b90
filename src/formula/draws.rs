//! The functions that draw. Arguments that make no distribution give NaN.

use std::f64::consts::TAU;

use super::functions::{Arguments, round, truth};
use crate::random::Key;

/// Up to this mean, the chance of 0 is far from the smallest double.
const EXACT_POISSON: f64 = 500.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Distribution {
    Random,
    Chance,
    Uniform,
    Whole,
    Normal,
    Poisson,
}

impl Distribution {
    /// `Random` has no argument, but gets a column for its result.
    pub fn draw(self, key: Key, addresses: &[u64], Arguments { first, others }: Arguments) {
        let second = if others.is_empty() { None } else { Some(others) };
        for (row, (a, &address)) in first.iter_mut().zip(addresses).enumerate() {
            let (unit, b) = (key.unit(address), second.map_or(0.0, |column| column[row]));
            *a = match self {
                Self::Random => unit,
                Self::Chance if !a.is_nan() => truth(unit < *a),
                Self::Uniform => *a + (b - *a) * unit,
                Self::Whole if a.ceil() <= b.floor() => whole(a.ceil(), b.floor(), unit),
                Self::Normal if b >= 0.0 => *a + b * standard_normal(key, address),
                Self::Poisson if (0.0..=EXACT_POISSON).contains(a) => poisson(*a, unit),
                Self::Poisson if *a > 0.0 => large_poisson(*a, standard_normal(key, address)),
                _ => f64::NAN,
            };
        }
    }
}

fn whole(low: f64, high: f64, unit: f64) -> f64 {
    low + (unit * (high - low + 1.0)).floor()
}

/// By the method of Box and Muller.
fn standard_normal(key: Key, address: u64) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - key.unit(address))).sqrt();
    radius * libm::cos(TAU * key.varied(1).unit(address))
}

/// The least number whose cumulative chance is above `unit`.
fn poisson(mean: f64, unit: f64) -> f64 {
    let mut chance = libm::exp(-mean);
    let (mut number, mut so_far) = (0.0, chance);
    while unit >= so_far && chance > 0.0 {
        number += 1.0;
        chance = chance * mean / number;
        so_far += chance;
    }
    number
}

/// The normal approximation, with Cornish and Fisher's term for the skew.
fn large_poisson(mean: f64, normal: f64) -> f64 {
    round(mean + mean.sqrt() * normal + (normal * normal - 1.0) / 6.0)
}
