//! Values that are numbers, and the steps and words that they share.

mod amount;
mod reals;
mod wholes;

pub(crate) use amount::Amount;
pub(super) use reals::parse_share;
pub(crate) use reals::{Bite, Ceiling, Chance, Real, Span};
pub(crate) use wholes::{Optional, Threshold, Whole};

/// Small numbers move by 1, and large ones by about a tenth.
fn nudge(number: u64, up: bool) -> u64 {
    let step = |from: u64| 10u64.pow((from / 3).max(1).ilog10());
    if up {
        number.saturating_add(step(number))
    } else {
        number.saturating_sub(step(number.max(1) - 1))
    }
}

fn or_word(number: Option<impl ToString>, word: &str) -> String {
    number.map_or(word.to_owned(), |number| number.to_string())
}

fn up_to(most: u64) -> String {
    if most > 100 { format!("the limit of {most}") } else { most.to_string() }
}

/// Python and R write a limit that is never reached as `inf`.
fn is_never(text: &str) -> bool {
    ["never", "inf"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
