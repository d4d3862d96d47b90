//! Birth and survival rules.

use std::{fmt, str::FromStr};

use crate::error::{Category, Error, Hint, Result, clipped, phrase};

/// The neighbour counts that bring a cell to life and keep it alive, as sets of bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LifeRule {
    birth: u16,
    survival: u16,
}

impl LifeRule {
    pub const LIFE: Self = Self::new(1 << 3, 1 << 2 | 1 << 3);

    /// Changes nothing.
    pub const STILL: Self = Self::new(0, !0);

    /// Marks the cells that have any live neighbour.
    pub const BESIDE: Self = Self::new(!1, !1);

    /// Bit `n` of each set stands for `n` neighbours. A 9 is never reached, and is dropped.
    pub const fn new(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1ff, survival: survival & 0x1ff }
    }

    pub fn lives(self, alive: bool, neighbours: usize) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    /// Whether grass is born with no neighbours at all (B0).
    pub fn fills_empty_space(self) -> bool {
        self.lives(false, 0)
    }
}

impl fmt::Display for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8).filter(|&n| self.lives(alive, n)).map(|n| n.to_string()).collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

impl FromStr for LifeRule {
    type Err = Error;

    /// Reads `B36/S23`, `S23/B36`, `b36s23`, `B2` and the older `23/36`.
    fn from_str(text: &str) -> Result<Self> {
        let plain = text.trim().to_ascii_lowercase();
        parse(&plain).ok_or_else(|| {
            let problem = match unsupported_family(&plain) {
                Some(family) => format!("is {family} rule, which is not supported"),
                None => "is not a supported rule".to_owned(),
            };
            Error::new(format!("`{}` {problem}", clipped(text.trim())))
                .help("write the birth and survival counts, as in B3/S23")
                .more_help(phrase!["names go to ", Hint::Loader(Category::Rules)])
        })
    }
}

fn parse(text: &str) -> Option<LifeRule> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some((first, second)) => (first.trim(), second.trim()),
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some(LifeRule::new(counts(birth, 'b')?, counts(survival, 's')?))
}

fn counts(part: &str, letter: char) -> Option<u16> {
    let digits = part.strip_prefix(letter).unwrap_or(part).trim();
    digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(10)?))
}

fn unsupported_family(text: &str) -> Option<&'static str> {
    let without = |letters: &str| parse(&text.replace(|c| letters.contains(c), "")).is_some();
    if !text.contains(|c: char| c.is_ascii_digit()) {
        None
    } else if text.matches('/').count() == 2 {
        Some("a Generations")
    } else if without("h") {
        Some("a hexagonal")
    } else if without("v") {
        Some("a von Neumann")
    } else {
        without("-cekainyqjrtwz").then_some("a Hensel (non-totalistic)")
    }
}
