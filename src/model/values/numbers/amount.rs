//! How many an intervention adds or removes.

use derive_more::Display;

use super::Whole;
use crate::{
    error::Result,
    model::values::{Numeric, Scalar, decimal},
};

/// So many, or a share of however many there are.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
pub(crate) enum Amount {
    Number(u32),
    /// To [`decimal::PLACES`] places, so that a half is known exactly.
    #[display("{}%", decimal::written(*_0))]
    Percent(u128),
}

impl Amount {
    const ALL: u128 = 100 * decimal::ONE;
    pub const EVERY_ONE: Self = Self::Percent(Self::ALL);

    /// How many of `available` that is, and the fraction of one more that is left over.
    pub fn of(self, available: usize) -> (usize, f64) {
        match self {
            Self::Number(number) => (available.min(number as usize), 0.0),
            Self::Percent(share) => {
                let parts = available as u128 * share;
                ((parts / Self::ALL) as usize, (parts % Self::ALL) as f64 / Self::ALL as f64)
            }
        }
    }

    /// The same to the nearest whole number, with halves rounded up.
    pub fn nearest_of(self, available: usize) -> usize {
        match self {
            Self::Percent(share) => {
                ((available as u128 * share + Self::ALL / 2) / Self::ALL) as usize
            }
            Self::Number(_) => self.of(available).0,
        }
    }

    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Number(0) | Self::Percent(0))
    }
}

impl Scalar for Amount {
    fn expected() -> String {
        "a whole number, or a share from 0% to 100%".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        let amount = match text.strip_suffix('%') {
            Some(share) => decimal::scaled(share, decimal::PLACES)
                .filter(|&share| share <= Self::ALL)
                .map(Self::Percent),
            None => decimal::whole(text).map(Self::Number),
        };
        amount.ok_or_else(|| match text.ends_with('%') {
            true => Self::invalid(text),
            false => Self::invalid(text).help("a share needs its sign: half is 50%"),
        })
    }

    fn nudged(self, up: bool) -> Self {
        const STEP: u128 = 5 * decimal::ONE;
        match self {
            Self::Number(number) => Self::Number(Whole::<0, { u32::MAX }>(number).nudged(up).0),
            Self::Percent(share) if up => Self::Percent((share + STEP).min(Self::ALL)),
            Self::Percent(share) => Self::Percent(share.saturating_sub(STEP)),
        }
    }
}

impl Numeric for Amount {
    const MOST: f64 = u32::MAX as f64;

    fn number(self) -> f64 {
        if let Self::Number(number) = self { number.into() } else { f64::NAN }
    }
}
