//! Where the values of a varied key stand along an axis.

use std::ops::Range;

use super::page::{extremes, number, padded};
use crate::{error::printable, study::number_in};

const LONGEST_LABEL: usize = 18;

pub(super) enum Scale<'a> {
    /// At equal steps, in the order given.
    Steps(&'a [String]),
    /// Each at its own value, and written with this sign after it.
    Numbers(Vec<f64>, &'static str),
}

impl<'a> Scale<'a> {
    /// By value, if there are several and all are numbers that a picture can tell apart.
    pub fn of(labels: &'a [String]) -> Self {
        let sign = if labels.iter().any(|label| label.ends_with('%')) { "%" } else { "" };
        let place =
            |label: &String| number_in(label).filter(|&n| n == 0.0 || label.ends_with(sign));
        let numbers: Option<Vec<f64>> = labels.iter().map(place).collect();
        let numbers = numbers.filter(|numbers| {
            extremes(numbers.iter().copied()).is_some_and(|(low, high)| {
                let size = high.max(-low);
                size < 1e9 && high - low > 1e-4 * size.max(0.01)
            })
        });
        numbers.map_or(Self::Steps(labels), |numbers| Self::Numbers(numbers, sign))
    }

    pub fn place(&self, index: usize) -> f64 {
        match self {
            Self::Steps(_) => index as f64,
            Self::Numbers(numbers, _) => numbers[index],
        }
    }

    pub fn span(&self) -> Range<f64> {
        match self {
            Self::Steps(labels) => -0.5..labels.len() as f64 - 0.5,
            Self::Numbers(numbers, _) => padded(numbers.iter().copied()),
        }
    }

    /// As many as fit side by side in a chart of this width.
    pub fn label_count(&self, width: u32) -> usize {
        let characters = width.saturating_sub(100) as usize / 9;
        match self {
            Self::Steps(labels) => labels.len().min(characters / (longest(labels) + 1)).max(1) + 1,
            Self::Numbers(..) => (characters / 5).clamp(3, 8),
        }
    }

    /// Empty where the key could have no value.
    pub fn label(&self, at: f64) -> String {
        let is_whole = (at - at.round()).abs() < 1e-6;
        match self {
            Self::Steps(labels) => {
                let label = labels.get(at.round() as usize).filter(|_| is_whole && at > -0.5);
                label.map(|label| shortened(label)).unwrap_or_default()
            }
            Self::Numbers(numbers, _) if at < -0.5 && numbers.iter().all(|&n| n >= 0.0) => {
                String::new()
            }
            Self::Numbers(numbers, sign)
                if is_whole || numbers.iter().any(|n| n.fract() != 0.0) =>
            {
                number(at) + sign
            }
            Self::Numbers(..) => String::new(),
        }
    }
}

pub(super) fn longest(labels: &[String]) -> usize {
    labels.iter().map(|label| shortened(label).chars().count()).max().unwrap_or(0)
}

/// Keeps the end, where the paths of worlds differ.
fn shortened(label: &str) -> String {
    let label = printable(label);
    match label.chars().count().saturating_sub(LONGEST_LABEL) {
        0 => label,
        spare => "…".chars().chain(label.chars().skip(spare + 1)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::Scale;

    #[test]
    fn numbers_stand_at_their_values_and_words_at_steps() {
        let [numbers, words] =
            [["0.5", "0", "0.01"], ["8", "never", "14"]].map(|l| l.map(String::from));
        let (numbers, words) = (Scale::of(&numbers), Scale::of(&words));
        assert_eq!((numbers.place(2), numbers.label(0.1 + 0.2)), (0.01, "0.3".to_owned()));
        assert_eq!((words.place(2), words.label(1.0)), (2.0, "never".to_owned()));
    }
}
