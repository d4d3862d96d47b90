//! Values that are numbers.

use std::fmt;

use derive_more::Display;

use super::{Numeric, Scalar, decimal, is_none};
use crate::error::Result;

/// The next rung of a rising ladder above or below `value`, or else `value` itself.
fn climb(mut ladder: impl DoubleEndedIterator<Item = f64>, value: f64, up: bool) -> f64 {
    let next = if up { ladder.find(|&r| r > value) } else { ladder.rfind(|&r| r < value) };
    next.unwrap_or(value)
}

/// Small numbers move by 1, and large ones by about a tenth.
fn nudge(number: u64, up: bool) -> u64 {
    let step = |from: u64| 10u64.pow((from / 3).max(1).ilog10());
    if up {
        number.saturating_add(step(number))
    } else {
        number.saturating_sub(step(number.max(1) - 1))
    }
}

/// "No number" lies one step below the least.
fn nudge_optional(number: Option<u32>, least: u32, up: bool) -> Option<u32> {
    match number {
        None => up.then_some(least),
        Some(number) => {
            (up || number > least).then(|| nudge(number.into(), up).try_into().unwrap_or(number))
        }
    }
}

fn or_word(number: Option<impl ToString>, word: &str) -> String {
    number.map_or(word.to_owned(), |number| number.to_string())
}

fn up_to(most: u64) -> String {
    if most > 100 { format!("the limit of {most}") } else { most.to_string() }
}

/// A number, or a percentage.
pub(super) fn parse_share(text: &str) -> Option<f64> {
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

/// Python and R write a limit that is never reached as `inf`.
fn is_never(text: &str) -> bool {
    ["never", "inf"].iter().any(|word| text.eq_ignore_ascii_case(word))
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

impl<const MAX: u32> Numeric for Whole<0, MAX> {
    const MOST: f64 = u32::MAX as f64;

    fn number(self) -> f64 {
        self.0.into()
    }
}

impl Numeric for Amount {
    const MOST: f64 = u32::MAX as f64;

    fn number(self) -> f64 {
        if let Self::Number(number) = self { number.into() } else { f64::NAN }
    }
}
