//! One machine's share of a sweep.

use std::str::FromStr;

use derive_more::Display;

use crate::{
    error::{Error, Result, clipped},
    model::decimal::whole,
};

/// Share `number` of `count`, counted from 1.
#[derive(Debug, Clone, Copy, Display)]
#[display("{number}/{count}")]
pub(crate) struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn share_of(self, runs: usize) -> usize {
        runs.saturating_sub(self.number - 1).div_ceil(self.count)
    }

    /// The rows of one combination follow each other, so every shard gets a like share of each.
    pub fn owns(self, row: usize) -> bool {
        row % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, count)| (whole(number), whole(count))) {
            Some((Some(number @ 1..), Some(count))) if number <= count => {
                Ok(Self { number, count })
            }
            _ => Err(Error::new(format!("`{}` is not a shard", clipped(text)))
                .help("write K/N with K from 1 to N, as in 2/8")),
        }
    }
}
