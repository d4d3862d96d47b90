//! Whole numbers, and those that may be left without a number.

use derive_more::Display;

use super::{is_never, nudge, or_word, up_to};
use crate::{
    error::Result,
    model::values::{Numeric, Scalar, decimal, is_none},
};

/// "No number" lies one step below the least.
fn nudge_optional(number: Option<u32>, least: u32, up: bool) -> Option<u32> {
    match number {
        None => up.then_some(least),
        Some(number) => {
            (up || number > least).then(|| nudge(number.into(), up).try_into().unwrap_or(number))
        }
    }
}

/// A whole number in a range.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
pub(crate) struct Whole<const MIN: u32, const MAX: u32>(pub u32);

impl<const MIN: u32, const MAX: u32> Scalar for Whole<MIN, MAX> {
    fn expected() -> String {
        format!("a whole number from {MIN} to {}", up_to(MAX.into()))
    }

    fn parse(text: &str) -> Result<Self> {
        let number = decimal::whole(text).filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| Self::invalid(text))
    }

    fn nudged(self, up: bool) -> Self {
        Self(nudge(self.0.into(), up).clamp(MIN.into(), MAX.into()) as u32)
    }
}

/// A threshold from `MIN` up, or `never`.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}", or_word(*_0, "never"))]
pub(crate) struct Threshold<const MIN: u32>(pub Option<u32>);

impl<const MIN: u32> Threshold<MIN> {
    pub const NEVER: Self = Self(None);

    pub fn is_set(self) -> bool {
        self.0.is_some()
    }
}

impl<const MIN: u32> Scalar for Threshold<MIN> {
    fn expected() -> String {
        format!("a whole number from {MIN} to {}, or `never`", up_to(u32::MAX.into()))
    }

    fn parse(text: &str) -> Result<Self> {
        match decimal::whole(text) {
            Some(number) if number >= MIN => Ok(Self(Some(number))),
            _ if is_never(text) => Ok(Self::NEVER),
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        Self(nudge_optional(self.0, MIN, up))
    }
}

/// A whole number, or `none`. The arrow keys go from `none` to `FIRST`.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}", or_word(*_0, "none"))]
pub(crate) struct Optional<const FIRST: u32, const MAX: u32>(pub Option<u32>);

impl<const FIRST: u32, const MAX: u32> Scalar for Optional<FIRST, MAX> {
    fn expected() -> String {
        format!("a whole number from 0 to {}, or `none`", up_to(MAX.into()))
    }

    fn parse(text: &str) -> Result<Self> {
        match decimal::whole(text) {
            Some(number) if number <= MAX => Ok(Self(Some(number))),
            _ if is_none(text) && !text.is_empty() => Ok(Self(None)),
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        Self(nudge_optional(self.0, FIRST, up).map(|number| number.min(MAX)))
    }
}

impl<const MAX: u32> Numeric for Whole<0, MAX> {
    const MOST: f64 = u32::MAX as f64;

    fn number(self) -> f64 {
        self.0.into()
    }
}
