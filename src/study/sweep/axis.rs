//! One `--vary`: a setting and the values that it takes.

use std::{collections::HashSet, str::FromStr};

use crate::{
    error::{Error, Result, clipped},
    model::{Setting, Settings},
};

const MAX_VALUES: i128 = 1_000_000;
/// Ranges are worked out in whole numbers of this many decimal places, so 0.1 + 0.2 is 0.3.
const PLACES: usize = 15;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Axis {
    pub key: &'static str,
    /// Each checked and in its usual spelling, which never needs quoting in CSV.
    pub values: Vec<String>,
}

impl Axis {
    pub(super) fn new(key: &str, values: &[String]) -> Result<Self> {
        let (setting, mut settings) = (Setting::named(key)?, Settings::default());
        let spell = |value: &String| settings.set(key, value).map(|()| (setting.get)(&settings));
        let values = values.iter().map(spell).collect::<Result<Vec<String>>>()?;
        let mut seen = HashSet::new();
        if let Some(twice) = values.iter().find(|&value| !seen.insert(value)) {
            return Err(Error::new(format!("{key} takes the value {twice} twice"))
                .help("give each value once; --runs repeats them"));
        }
        if values.is_empty() {
            return Err(Error::new(format!("{key} has no values")).help("give at least one"));
        }
        Ok(Self { key: setting.key, values })
    }
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, list) = text.split_once('=').ok_or_else(|| {
            Error::new(format!("`{}` has no values", clipped(text)))
                .help("write KEY=A,B,C or KEY=FROM:TO:STEP")
        })?;
        let mut values = Vec::new();
        for item in list.split(',') {
            if item.contains(':') {
                values.extend(range(item)?)
            } else {
                values.push(item.to_owned())
            }
        }
        Self::new(key.trim(), &values)
    }
}

fn range(text: &str) -> Result<impl Iterator<Item = String>> {
    let invalid = |why: &str| {
        Error::new(format!("the range `{}` {why}", clipped(text)))
            .help("write FROM:TO:STEP, as in 0.1:0.7:0.2")
    };
    let parts: Option<Vec<i128>> = text.split(':').map(fixed_point).collect();
    let Some(&[from, to, step]) = parts.as_deref() else {
        return Err(invalid("is not three plain numbers"));
    };
    if step == 0 || from > to {
        return Err(invalid("must rise, in steps above 0"));
    }
    let steps = (to - from) / step;
    if steps >= MAX_VALUES {
        return Err(invalid("is over the limit of a million values"));
    }
    Ok((0..=steps).map(move |number| decimal(from + number * step)))
}

fn fixed_point(text: &str) -> Option<i128> {
    let (number, places) =
        text.trim().strip_suffix('%').map_or((text.trim(), PLACES), |n| (n, PLACES - 2));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction:0<places$}");
    let is_plain = number.contains(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|digit| digit.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain && fraction.len() <= places)
}

fn decimal(fixed: i128) -> String {
    let one = 10i128.pow(PLACES as u32);
    let text = format!("{}.{:0PLACES$}", fixed / one, fixed % one);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
