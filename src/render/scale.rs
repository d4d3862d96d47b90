//! Where the values of a varied key stand along an axis.

use std::ops::Range;

/// The characters that fit along an axis.
const ROOM: usize = 48;

pub(super) enum Scale<'a> {
    /// At equal steps, in the order given.
    Steps(&'a [String]),
    /// Each at its own value.
    Numbers(Vec<f64>),
}

impl<'a> Scale<'a> {
    /// By value, if there are several and all are numbers that a picture can tell apart.
    pub fn of(labels: &'a [String]) -> Self {
        let numbers: Result<Vec<f64>, _> = labels.iter().map(|label| label.parse()).collect();
        let numbers = numbers.ok().filter(|numbers| {
            let (low, high) = extremes(numbers);
            high - low > 1e-4 * high.max(0.01)
        });
        numbers.map_or(Self::Steps(labels), Self::Numbers)
    }

    pub fn place(&self, index: usize) -> f64 {
        match self {
            Self::Steps(_) => index as f64,
            Self::Numbers(numbers) => numbers[index],
        }
    }

    pub fn span(&self) -> Range<f64> {
        match self {
            Self::Steps(labels) => -0.5..labels.len() as f64 - 0.5,
            Self::Numbers(numbers) => {
                let (low, high) = extremes(numbers);
                let margin = (high - low) / 25.0;
                low - margin..high + margin
            }
        }
    }

    /// As many as fit side by side.
    pub fn label_count(&self) -> usize {
        match self {
            Self::Steps(labels) => labels.len().min(ROOM / (longest(labels) + 1)) + 1,
            Self::Numbers(_) => 7,
        }
    }

    /// Empty where the key could have no value.
    pub fn label(&self, at: f64) -> String {
        let is_whole = (at - at.round()).abs() < 1e-6 && at > -0.5;
        match self {
            Self::Steps(labels) => {
                labels.get(at.round() as usize).filter(|_| is_whole).cloned().unwrap_or_default()
            }
            Self::Numbers(numbers) if is_whole || numbers.iter().any(|n| n.fract() > 0.0) => {
                format!("{:.9}", at.abs()).trim_end_matches('0').trim_end_matches('.').to_owned()
            }
            Self::Numbers(_) => String::new(),
        }
    }
}

pub(super) fn longest(labels: &[String]) -> usize {
    labels.iter().map(String::len).max().unwrap_or(0)
}

fn extremes(numbers: &[f64]) -> (f64, f64) {
    numbers.iter().fold((f64::MAX, f64::MIN), |(low, high), &n| (low.min(n), high.max(n)))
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
