//! The kinds of value that a setting can have, each with its range and its written form.

use std::fmt::{self, Display};

use crate::{
    error::{Error, Result, clipped},
    grid::Rule,
};

pub(crate) trait Value: Display + Sized {
    /// What may be written, to follow "expected".
    fn expected() -> String;

    fn parse(text: &str) -> Result<Self>;

    /// The next value up or down, for the arrow keys.
    fn nudged(&self, up: bool) -> Self;

    fn invalid(text: &str) -> Error {
        Error::new(format!("`{}` is not {}", clipped(text), Self::expected()))
            .help("`pasture settings` lists every setting with its range")
    }
}

/// A seed or a tick.
pub(crate) fn parse_number(text: &str) -> Result<u64> {
    text.trim().parse().map_err(|_| {
        Error::new(format!("`{}` is not a whole number from 0", clipped(text)))
            .help("write digits only, as in 100")
    })
}

impl Value for Rule {
    fn expected() -> String {
        "a rule such as B3/S23".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn nudged(&self, _: bool) -> Self {
        *self
    }
}

impl Value for bool {
    fn expected() -> String {
        "true or false".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        text.to_lowercase().parse().map_err(|_| Self::invalid(text))
    }

    fn nudged(&self, _: bool) -> Self {
        !self
    }
}

/// A probability.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Chance(pub f64);

impl Chance {
    pub const NEVER: Self = Self(0.0);
    pub const ALWAYS: Self = Self(1.0);

    pub fn is_possible(self) -> bool {
        self.0 > 0.0
    }

    pub fn is_certain(self) -> bool {
        self.0 >= 1.0
    }

    pub fn as_percentage(self) -> String {
        // The narrower type hides the error of the multiplication.
        format!("{}%", (self.0 * 100.0) as f32)
    }
}

impl Value for Chance {
    fn expected() -> String {
        "a chance from 0 to 1, or 0% to 100%".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        let number: Option<f64> = match text.strip_suffix('%').map(str::trim_end) {
            // Dividing by 100 would round a second time, and 0.7% would differ from 0.007.
            Some(percent) => format!("{percent}e-2").parse().ok(),
            None => text.parse().ok(),
        };
        match number {
            Some(chance @ 0.0..=1.0) => Ok(Self(chance.abs())),
            Some(1.0..=100.0) if !text.ends_with('%') => {
                Err(Self::invalid(text).help(format!("for a percentage, write `{text}%`")))
            }
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(&self, up: bool) -> Self {
        let thousandths = [0, 1, 2, 5, 10, 20].into_iter().chain((1..=20).map(|n| n * 50));
        let mut ladder = thousandths.map(|rung| f64::from(rung) / 1000.0);
        let next = if up { ladder.find(|&r| r > self.0) } else { ladder.rfind(|&r| r < self.0) };
        next.map_or(*self, Self)
    }
}

impl Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A whole number in a range.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Whole<const MIN: u32, const MAX: u32>(pub u32);

impl<const MIN: u32, const MAX: u32> Value for Whole<MIN, MAX> {
    fn expected() -> String {
        let limit = if MAX > 100 { "the limit of " } else { "" };
        format!("a whole number from {MIN} to {limit}{MAX}")
    }

    fn parse(text: &str) -> Result<Self> {
        let number = text.parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| Self::invalid(text))
    }

    fn nudged(&self, up: bool) -> Self {
        Self(nudge(self.0, up).clamp(MIN, MAX))
    }
}

impl<const MIN: u32, const MAX: u32> Display for Whole<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Small numbers move by 1, and large ones by about a tenth.
fn nudge(number: u32, up: bool) -> u32 {
    let step = |from: u32| 10u32.pow((from / 3).max(1).ilog10());
    if up {
        number.saturating_add(step(number))
    } else {
        number.saturating_sub(step(number.max(1) - 1))
    }
}

/// A threshold from `MIN` up, or `never`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Threshold<const MIN: u32>(pub Option<u32>);

impl<const MIN: u32> Threshold<MIN> {
    #[inline]
    pub fn is_reached_by(self, count: u32) -> bool {
        u64::from(count) >= self.bound()
    }

    #[inline]
    pub fn is_passed_by(self, count: u32) -> bool {
        u64::from(count) > self.bound()
    }

    #[inline]
    fn bound(self) -> u64 {
        self.0.map_or(u64::MAX, u64::from)
    }
}

impl<const MIN: u32> Value for Threshold<MIN> {
    fn expected() -> String {
        format!("a whole number from {MIN}, or `never`")
    }

    fn parse(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(number) if number >= MIN => Ok(Self(Some(number))),
            _ if text.eq_ignore_ascii_case("never") => Ok(Self(None)),
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(&self, up: bool) -> Self {
        Self(nudge_optional(self.0, MIN, up))
    }
}

impl<const MIN: u32> Display for Threshold<MIN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(number) => number.fmt(f),
            None => f.write_str("never"),
        }
    }
}

/// "No number" lies one step below the least.
fn nudge_optional(number: Option<u32>, least: u32, up: bool) -> Option<u32> {
    match number {
        None => up.then_some(least),
        Some(number) => (up || number > least).then(|| nudge(number, up)),
    }
}

/// A number of patches, or `none` for an even spread.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Patches(pub Option<u32>);

impl Patches {
    const MAX: u32 = 10_000_000;
}

impl Value for Patches {
    fn expected() -> String {
        format!("a whole number up to the limit of {}, or `none`", Self::MAX)
    }

    fn parse(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(number @ 0..=Self::MAX) => Ok(Self(Some(number))),
            _ if text.eq_ignore_ascii_case("none") => Ok(Self(None)),
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(&self, up: bool) -> Self {
        Self(nudge_optional(self.0, 1, up).map(|number| number.min(Self::MAX)))
    }
}

impl Display for Patches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(number) => number.fmt(f),
            None => f.write_str("none"),
        }
    }
}
