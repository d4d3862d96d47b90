//! `FROM:TO:STEP`, worked out in decimal so that 0.1 + 0.2 is 0.3.

use crate::{
    error::{Error, Result, clipped},
    model::decimal::{self, PLACES},
};

const MAX_VALUES: u128 = 1_000_000;

/// With `keeps_percent`, a range with a `%` in it gives percentages and not fractions.
pub(super) fn expand(text: &str, keeps_percent: bool) -> Result<impl Iterator<Item = String>> {
    let invalid = |why: &str| {
        Error::new(format!("the range `{}` {why}", clipped(text)))
            .help("write FROM:TO:STEP, as in 0.1:0.7:0.2")
    };
    let in_percent = keeps_percent && text.contains('%');
    let number = |part: &str| match part.trim().strip_suffix('%') {
        Some(percent) => decimal::scaled(percent, if in_percent { PLACES } else { PLACES - 2 }),
        None => decimal::scaled(part, PLACES).filter(|&number| !in_percent || number == 0),
    };
    let parts: Option<Vec<u128>> = text.split(':').map(number).collect();
    let Some(&[from, to, step]) = parts.as_deref() else {
        return Err(invalid("is not three numbers of one kind"));
    };
    if step == 0 || from > to {
        return Err(invalid("must rise, in steps above 0"));
    }
    let steps = (to - from) / step;
    if steps >= MAX_VALUES {
        return Err(invalid("is over the limit of a million values"));
    }
    let sign = if in_percent { "%" } else { "" };
    Ok((0..=steps).map(move |number| decimal::written(from + number * step) + sign))
}
