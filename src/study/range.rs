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
    let parts: Vec<&str> = text.split(':').map(str::trim).collect();
    let numbers: Option<Vec<i128>> = parts.iter().map(|it| number(it, in_percent)).collect();
    let Some(&[from, to, step]) = numbers.as_deref() else {
        return Err(invalid("is not three numbers of one kind"));
    };
    // MATLAB and Julia have the step in the middle.
    let reordered =
        |error: Error| match to > 0 && step > from && to.unsigned_abs() <= step.abs_diff(from) {
            true => error.help(format!(
                "the order is FROM:TO:STEP; did you mean {}?",
                clipped(&[parts[0], parts[2], parts[1]].join(":"))
            )),
            false => error,
        };
    if step <= 0 || from > to {
        return Err(reordered(invalid("must rise, in steps above 0")));
    }
    let steps = to.abs_diff(from) / step.unsigned_abs();
    if steps == 0 {
        return Err(reordered(invalid("has a step that is larger than the range")));
    } else if steps >= MAX_VALUES {
        return Err(invalid("is over the limit of a million values"));
    }
    let unit = if in_percent { "%" } else { "" };
    let values = std::iter::successors(Some(from), move |last| last.checked_add(step));
    Ok(values.take(steps as usize + 1).map(move |value| {
        let sign = if value < 0 { "-" } else { "" };
        format!("{sign}{}{unit}", decimal::written(value.unsigned_abs()))
    }))
}

fn number(text: &str, in_percent: bool) -> Option<i128> {
    let (sign, size) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let size = match size.strip_suffix('%') {
        Some(percent) => decimal::scaled(percent, if in_percent { PLACES } else { PLACES - 2 }),
        None => decimal::scaled(size, PLACES).filter(|&number| !in_percent || number == 0),
    };
    Some(sign * i128::try_from(size?).ok()?)
}
