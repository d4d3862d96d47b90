//! The functions that draw. Arguments that make no distribution give NaN.

use std::f64::consts::TAU;

use super::{
    blocks::Arguments,
    functions::{round, truth},
};
use crate::{grid::simd, random::Key};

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
    pub fn draw(self, key: Key, addresses: &[u64], to: &mut Arguments) {
        if self == Self::Random {
            let results = to.results.as_flattened_mut().iter_mut().zip(addresses);
            return simd::vectorised(
                #[inline(always)]
                || results.for_each(|(it, &address)| *it = key.unit(address)),
            );
        }
        // The mean of a Poisson distribution is most often the same for all.
        let (mut mean, mut of_none) = (0.0, 1.0);
        to.one_by_one(|row, a, b| {
            let unit = key.unit(addresses[row]);
            let normal = || standard_normal(key.varied(1), addresses[row], unit);
            match self {
                Self::Chance if !a.is_nan() => truth(unit < a),
                Self::Uniform => a + (b - a) * unit,
                Self::Whole if a.ceil() <= b.floor() => whole(a.ceil(), b.floor(), unit),
                Self::Normal if b >= 0.0 => a + b * normal(),
                Self::Poisson if (0.0..=EXACT_POISSON).contains(&a) => {
                    if a != mean {
                        (mean, of_none) = (a, libm::exp(-a));
                    }
                    poisson(a, of_none, unit)
                }
                Self::Poisson if a > 0.0 => large_poisson(a, normal()),
                _ => f64::NAN,
            }
        });
    }
}

fn whole(low: f64, high: f64, unit: f64) -> f64 {
    low + (unit * (high - low + 1.0)).floor()
}

/// By the method of Box and Muller.
fn standard_normal(angles: Key, address: u64, unit: f64) -> f64 {
    (-2.0 * libm::log(1.0 - unit)).sqrt() * libm::cos(TAU * angles.unit(address))
}

/// The least number whose cumulative chance is above `unit`. It begins with the `chance` of 0.
fn poisson(mean: f64, mut chance: f64, unit: f64) -> f64 {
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
