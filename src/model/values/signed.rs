//! The numbers that users name themselves, which may have either sign.

use derive_more::Display;

use super::{Numeric, Real, Scalar, numbers::parse_share};
use crate::error::Result;

/// Any finite number. If it `IS_ENERGY`, it is no larger than an energy may be.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}", written(*_0))]
pub(crate) struct Signed<const IS_ENERGY: bool = false>(pub f64);

fn written(number: f64) -> String {
    let is_long = number != 0.0 && !(1e-7..1e16).contains(&number.abs());
    if is_long { format!("{number:e}") } else { number.to_string() }
}

impl<const IS_ENERGY: bool> Scalar for Signed<IS_ENERGY> {
    fn expected() -> String {
        format!("a number{}", if IS_ENERGY { " from -1e12 to 1e12" } else { "" })
    }

    fn parse(text: &str) -> Result<Self> {
        let number = bool::parse(text).ok().map(f64::from).or_else(|| parse_share(text));
        let number = number.filter(|number| number.abs() <= Self::MOST);
        number.map(|number| Self(number + 0.0)).ok_or_else(|| Self::invalid(text))
    }

    /// By about a tenth of itself.
    fn nudged(self, up: bool) -> Self {
        let size = if self.0 == 0.0 { 1.0 } else { self.0.abs() };
        Self(stepped(self.0, size / 10.0, up).clamp(Self::LEAST, Self::MOST))
    }
}

impl<const IS_ENERGY: bool> Numeric for Signed<IS_ENERGY> {
    const MOST: f64 = if IS_ENERGY { <Real>::MOST } else { f64::MAX };
    const LEAST: f64 = -Self::MOST;

    fn number(self) -> f64 {
        self.0
    }
}

/// The next multiple of a round step, which is at most `step`.
fn stepped(number: f64, step: f64, up: bool) -> f64 {
    let exponent = libm::log10(step * 1.000_001).floor();
    let unit = libm::exp10(exponent);
    let digit = [5.0, 2.0].into_iter().find(|digit| digit * unit <= step).unwrap_or(1.0);
    let steps = number / (digit * unit);
    let next = if up { (steps + 1e-6).floor() + 1.0 } else { (steps - 1e-6).ceil() - 1.0 };
    // Multiplying would give such numbers as 0.30000000000000004.
    format!("{}e{exponent}", next * digit).parse().map_or(number, |next: f64| next + 0.0)
}

/// The two ends of a slider, or of a scale of colours.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}..{}", written(*low), written(*high))]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The next stop of a slider, which has at least forty.
    pub fn next(self, number: f64, up: bool) -> f64 {
        let next = stepped(number, self.high / 40.0 - self.low / 40.0, up);
        next.clamp(self.low.min(number), self.high.max(number))
    }
}

impl Scalar for Interval {
    fn expected() -> String {
        "a rising range such as 0..10".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        let (low, high) = text.split_once("..").unwrap_or_default();
        match [low, high].map(|end| <Signed>::parse(end.trim())) {
            [Ok(Signed(low)), Ok(Signed(high))] if low < high && !text.contains("...") => {
                Ok(Self { low, high })
            }
            _ => Err(Self::invalid(text)),
        }
    }
}
