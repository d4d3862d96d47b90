//! Values that are words or symbols.

use std::fmt;

use unicode_width::UnicodeWidthChar;

use derive_more::Display;

use super::{Numeric, Scalar, decimal};
use crate::{
    error::{Result, printable},
    grid::{Directions, LifeRule},
    model::Breeding,
};

impl Scalar for LifeRule {
    fn expected() -> String {
        "a rule such as B3/S23".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("still") { Ok(Self::STILL) } else { text.parse() }
    }
}

impl Scalar for bool {
    fn expected() -> String {
        "true or false".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        text.to_lowercase().parse().map_err(|_| Self::invalid(text))
    }

    fn nudged(self, _: bool) -> Self {
        !self
    }
}

impl Scalar for Directions {
    fn expected() -> String {
        "4 or 8".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        match decimal::whole::<u8>(text) {
            Some(4) => Ok(Self::STRAIGHT),
            Some(8) => Ok(Self::ALL),
            _ => Err(Self::invalid(text)),
        }
    }

    fn nudged(self, up: bool) -> Self {
        if up { Self::ALL } else { Self::STRAIGHT }
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.len().fmt(f)
    }
}

impl Scalar for Breeding {
    fn expected() -> String {
        "`single` or `neighbours`".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        one_of([Self::Single, Self::Neighbours], text)
    }

    fn nudged(self, _: bool) -> Self {
        if self == Self::Single { Self::Neighbours } else { Self::Single }
    }
}

/// Which cells within its vision an animal can jump to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Jumps {
    None,
    Lines,
    Area,
}

impl Scalar for Jumps {
    fn expected() -> String {
        "`lines`, `area` or `none`".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        one_of([Self::None, Self::Lines, Self::Area], text)
    }

    fn nudged(self, up: bool) -> Self {
        [Self::None, Self::Lines, Self::Area][(self as usize + if up { 1 } else { 2 }) % 3]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum TurnOrder {
    Shuffled,
    Listed,
}

impl Scalar for TurnOrder {
    fn expected() -> String {
        "`shuffled` or `listed`".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        one_of([Self::Shuffled, Self::Listed], text)
    }

    fn nudged(self, _: bool) -> Self {
        if self == Self::Listed { Self::Shuffled } else { Self::Listed }
    }
}

fn one_of<T: Scalar, const N: usize>(all: [T; N], text: &str) -> Result<T> {
    let words = all.map(|it| it.to_string());
    let place = words.iter().position(|word| word.eq_ignore_ascii_case(text));
    let unknown = || T::invalid(text).suggest(text, words.iter().map(String::as_str));
    place.map(|place| all[place]).ok_or_else(unknown)
}

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[display("#{:02x}{:02x}{:02x}", _0[0], _0[1], _0[2])]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// From this colour at 0 to the other at 1.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix =
            |at: usize| f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share;
        Self(std::array::from_fn(|at| mix(at) as u8))
    }

    /// Squared, and weighted roughly as the eye does.
    pub fn distance(self, other: Self) -> u32 {
        let apart = |channel: usize| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2);
        2 * apart(0) + 4 * apart(1) + 3 * apart(2)
    }
}

const NAMED_COLOURS: [(&str, u32); 13] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("grey", 0x8a8a8a),
    ("gray", 0x8a8a8a),
    ("red", 0xff5f5f),
    ("orange", 0xffaf00),
    ("yellow", 0xffff5f),
    ("green", 0x2f9e44),
    ("cyan", 0x5fd7ff),
    ("blue", 0x0087ff),
    ("purple", 0xaf5fff),
    ("pink", 0xff87d7),
    ("brown", 0xaf875f),
];

impl Scalar for Colour {
    fn expected() -> String {
        "a colour such as #c86432".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        let is_hex = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
        let rgb = text.strip_prefix('#').filter(is_hex).map(|rgb| u32::from_str_radix(rgb, 16));
        let named = NAMED_COLOURS.into_iter().find(|it| it.0.eq_ignore_ascii_case(text));
        rgb.and_then(Result::ok).or(named.map(|it| it.1)).map(Self::hex).ok_or_else(|| {
            Self::invalid(text)
                .help("write # and two hex digits each for red, green and blue")
                .more_help("or a plain name such as red")
        })
    }
}

/// What stands for an animal in a picture made of text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
pub(crate) struct Letter(pub char);

impl Letter {
    pub fn is_usable(symbol: char) -> bool {
        let text = symbol.to_string();
        symbol.width() == Some(1) && printable(&text) == text && !".#:~".contains(symbol)
    }
}

impl Scalar for Letter {
    fn expected() -> String {
        "one free character of ordinary width".to_owned()
    }

    fn parse(text: &str) -> Result<Self> {
        let symbol = text.parse().ok().filter(|&symbol| Self::is_usable(symbol));
        symbol.map(Self).ok_or_else(|| {
            Self::invalid(text)
                .help("use a letter such as F; `.`, `#`, `:` and `~` stand for the ground")
        })
    }
}

/// A value, or `auto` to have one chosen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Auto<T>(pub Option<T>);

impl<T: Scalar> Scalar for Auto<T> {
    fn expected() -> String {
        format!("{}, or `auto`", T::expected())
    }

    fn parse(text: &str) -> Result<Self> {
        let given = (!text.eq_ignore_ascii_case("auto")).then(|| T::parse(text));
        given.transpose().map(Self)
    }
}

impl<T: fmt::Display> fmt::Display for Auto<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("auto"),
        }
    }
}

/// A value, or `none`.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{}", _0.as_ref().map_or("none".to_owned(), T::to_string))]
#[display(bound(T: fmt::Display))]
pub(crate) struct Maybe<T>(pub Option<T>);

impl<T: Scalar> Scalar for Maybe<T> {
    fn expected() -> String {
        format!("{}, or `none`", T::expected())
    }

    fn parse(text: &str) -> Result<Self> {
        (!text.eq_ignore_ascii_case("none")).then(|| T::parse(text)).transpose().map(Self)
    }

    fn nudged(self, up: bool) -> Self {
        Self(self.0.map(|value| value.nudged(up)))
    }
}

impl<T: Numeric> Numeric for Maybe<T> {
    const MOST: f64 = T::MOST;
    const LEAST: f64 = T::LEAST;

    fn number(self) -> f64 {
        self.0.map_or(f64::NAN, T::number)
    }
}
