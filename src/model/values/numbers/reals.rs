//! Chances, energies and other numbers that may have a fraction.

use std::fmt;

use derive_more::Display;

use super::{is_never, nudge, or_word, up_to};
use crate::{
    error::Result,
    model::values::{Numeric, Scalar, decimal},
};

/// The next rung of a rising ladder above or below `value`, or else `value` itself.
fn climb(mut ladder: impl DoubleEndedIterator<Item = f64>, value: f64, up: bool) -> f64 {
    let next = if up { ladder.find(|&r| r > value) } else { ladder.rfind(|&r| r < value) };
    next.unwrap_or(value)
}

/// A number, or a percentage.
pub(in crate::model::values) fn parse_share(text: &str) -> Option<f64> {
    let Some(percent) = text.strip_suffix('%') else { return text.parse().ok() };
    // Dividing by 100 would round a second time, and 0.7% would differ from 0.007.
    let (digits, exponent) = decimal::split_exponent(percent.trim_end())?;
    format!("{digits}e{}", exponent.saturating_sub(2)).parse().ok()
}

/// A probability.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
pub(crate) struct Chance(pub f64);

impl Chance {
    pub const NEVER: Self = Self(0.0);

    pub fn is_possible(self) -> bool {
        self.0 > 0.0
    }

    pub fn as_percentage(self) -> String {
        // The narrower type hides the error of the multiplication.
        format!("{}%", (self.0 * 100.0) as f32)
    }
}

impl Scalar for Chance {
    fn expected() -> String {
        "a chance from 0 to 1, or 0% to 100%".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        match parse_share(text) {
            Some(chance @ 0.0..=1.0) => Ok(Self(chance.abs())),
            Some(1.0..=100.0) if !text.ends_with('%') => {
                Err(Self::invalid(text).help(format!("for a percentage, write `{text}%`")))
            }
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        let thousandths = [0, 1, 2, 5, 10, 20].into_iter().chain((1..=20).map(|n| n * 50));
        Self(climb(thousandths.map(|rung| f64::from(rung) / 1000.0), self.0, up))
    }
}

/// A real number. By default it is an energy, kept so low that no sum reaches infinity.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
pub(crate) struct Real<const MAX: u64 = 1_000_000_000_000, const MIN: u64 = 0>(pub f64);

impl<const MAX: u64, const MIN: u64> Scalar for Real<MAX, MIN> {
    fn expected() -> String {
        format!("a number from {MIN} to {}", up_to(MAX))
    }

    fn parse(text: &str) -> Result<Self> {
        let number = text.parse::<f64>().ok().filter(|n| (MIN as f64..=MAX as f64).contains(n));
        number.map(|number| Self(number.abs())).ok_or_else(|| Self::invalid(text))
    }

    fn nudged(self, up: bool) -> Self {
        let next = match self.0 {
            small if MIN == 0 && (small < 2.0 || small == 2.0 && !up) => {
                climb((0..=20).map(|tenths| f64::from(tenths) / 10.0), small, up)
            }
            large => nudge(if up { large.floor() } else { large.ceil() } as u64, up) as f64,
        };
        Self(next.clamp(MIN as f64, MAX as f64))
    }
}

/// An energy, or a range of them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Scalar for Span {
    fn expected() -> String {
        format!("{}, or a rising range such as 5..20", <Real as Scalar>::expected())
    }

    fn parse(text: &str) -> Result<Self> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match [low, high].map(|end| <Real>::parse(end.trim())) {
            // In `1...5` the third dot could belong to either end.
            [Ok(Real(low)), Ok(Real(high))] if low <= high && !text.contains("...") => {
                Ok(Self { low, high })
            }
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        let high = <Real>::nudged(Real(self.high), up).0;
        Self { low: if self.low == self.high { high } else { self.low.min(high) }, high }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.low == self.high {
            true => self.low.fmt(f),
            false => write!(f, "{}..{}", self.low, self.high),
        }
    }
}

/// The most energy that an animal can hold, or `never`.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}", or_word(_0.is_finite().then_some(_0), "never"))]
pub(crate) struct Ceiling(pub f64);

impl Ceiling {
    pub const NEVER: Self = Self(f64::INFINITY);
}

impl Scalar for Ceiling {
    fn expected() -> String {
        format!("{}, or `never`", <Real as Scalar>::expected())
    }

    fn parse(text: &str) -> Result<Self> {
        match <Real>::parse(text) {
            Ok(Real(most)) => Ok(Self(most)),
            Err(_) if is_never(text) => Ok(Self::NEVER),
            Err(_) => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        match (self == Self::NEVER, up) {
            (true, true) => Self(100.0),
            (is_never, false) if is_never || self.0 == 0.0 => Self::NEVER,
            _ => Self(<Real>::nudged(Real(self.0), up).0),
        }
    }
}

/// The most that an animal takes, or `all`.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}", or_word(_0.is_finite().then_some(_0), "all"))]
pub(crate) struct Bite(pub f64);

impl Bite {
    pub const ALL: Self = Self(f64::INFINITY);
}

impl Scalar for Bite {
    fn expected() -> String {
        format!("{}, or `all`", <Real as Scalar>::expected())
    }

    fn parse(text: &str) -> Result<Self> {
        match parse_share(text) {
            Some(most) if (0.0..=Self::MOST).contains(&most) => Ok(Self(most.abs())),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::ALL),
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        match self {
            Self::ALL => Self(if up { self.0 } else { 1.0 }),
            _ => Self(<Real>::nudged(Real(self.0), up).0),
        }
    }
}

impl Numeric for Chance {
    const MOST: f64 = 1.0;

    fn number(self) -> f64 {
        self.0
    }
}

impl<const MAX: u64, const MIN: u64> Numeric for Real<MAX, MIN> {
    const MOST: f64 = MAX as f64;

    fn number(self) -> f64 {
        self.0
    }
}

impl Numeric for Span {
    const MOST: f64 = <Real>::MOST;

    fn number(self) -> f64 {
        self.high
    }
}

impl Numeric for Ceiling {
    const MOST: f64 = <Real>::MOST;

    fn number(self) -> f64 {
        self.0
    }
}

impl Numeric for Bite {
    const MOST: f64 = <Real>::MOST;

    fn number(self) -> f64 {
        self.0
    }
}
