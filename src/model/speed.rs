//! How fast a run is shown.

use std::{str::FromStr, time::Duration};

use derive_more::Display;

use crate::error::{Error, Result, clipped};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Speed {
    PerSecond(u32),
    Max,
}

impl Speed {
    pub fn ladder() -> impl DoubleEndedIterator<Item = Self> {
        let rates = [1, 2, 5, 10, 20, 30, 60, 120, 250, 1000];
        rates.map(Self::PerSecond).into_iter().chain([Self::Max])
    }

    pub fn nudged(self, faster: bool) -> Self {
        let next = match faster {
            true => Self::ladder().find(|&speed| speed > self),
            false => Self::ladder().rfind(|&speed| speed < self),
        };
        next.unwrap_or(self)
    }

    /// The time from one tick to the next.
    pub fn interval(self) -> Duration {
        match self {
            Self::PerSecond(rate) => Duration::from_secs(1) / rate,
            Self::Max => Duration::ZERO,
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(10)
    }
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match super::decimal::whole(text) {
            Some(rate @ 1..) => Ok(Self::PerSecond(rate)),
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err(Error::new(format!("`{}` is not a speed", clipped(text)))
                .help("give the ticks a second as a whole number from 1, or `max`")),
        }
    }
}
