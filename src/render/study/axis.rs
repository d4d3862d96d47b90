//! An axis: its name, its ends, and the labels along it.

use std::ops::Range;

use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};

use crate::{
    error::printable,
    explain::study::capitalised,
    render::{page::extremes, value_axis::ValueAxis},
    study::number_in,
};

const LONGEST_LABEL: usize = 24;

#[derive(Clone)]
pub(super) struct Axis {
    pub name: String,
    /// From the left, or from the bottom.
    span: Range<f64>,
    /// What the span is counted in.
    unit: f64,
    /// Each with its value.
    pub labels: Vec<(f64, String)>,
}

impl Axis {
    /// One that holds these values.
    pub fn of(name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = extremes(values.into_iter()).unwrap_or_default();
        let axis = ValueAxis::of([low, high].into_iter(), false);
        let (span, unit) = (axis.span.clone(), 1.0 / axis.place(1.0));
        let marks = RangedCoordf64::from(span.clone()).key_points(7).into_iter();
        let marks = marks.filter(|&it| span.contains(&it) && (it >= 0.0 || low < 0.0));
        let labels = marks.map(|it| (it * unit, axis.label(it).replacen('-', "−", 1))).collect();
        Self { name: capitalised(name), span, unit, labels }
    }

    /// With no room to spare at its ends, unless they are the same.
    pub fn between(name: &str, low: f64, high: f64) -> Self {
        let mut axis = Self::of(name, [low, high]);
        if low < high {
            axis.span = low / axis.unit..high / axis.unit;
            axis.labels.retain(|label| (low - 1e-9..=high + 1e-9).contains(&label.0));
        }
        axis
    }

    /// Labels only whole numbers.
    pub fn whole(mut self) -> Self {
        self.labels.retain(|label| !label.1.contains('.') || label.1.contains('e'));
        self
    }

    /// The labels stand at 0, 1, 2 and so on.
    pub fn of_steps(name: &str, labels: &[String]) -> Self {
        let span = -0.5..labels.len() as f64 - 0.5;
        let labels = labels.iter().zip(0..).map(|(it, step)| (step.into(), shortened(it)));
        Self { name: name.to_owned(), span, unit: 1.0, labels: labels.collect() }
    }

    pub fn reversed(self) -> Self {
        Self { span: self.span.end..self.span.start, ..self }
    }

    /// With the value of each label, if there are several and all are numbers that a picture can tell
    /// apart.
    pub fn of_numbers(name: &str, labels: &[String]) -> Option<(Self, Vec<f64>)> {
        let sign = if labels.iter().any(|label| label.ends_with('%')) { "%" } else { "" };
        let value =
            |label: &String| number_in(label).filter(|&n| n == 0.0 || label.ends_with(sign));
        let values: Vec<f64> = labels.iter().map(value).collect::<Option<_>>()?;
        let (low, high) = extremes(values.iter().copied())?;
        let mut axis = Self::of(name, [low, high]);
        axis.labels.iter_mut().for_each(|label| label.1 += sign);
        if values.len() <= 6 && labels.iter().all(|label| label.len() <= 6) {
            axis.labels = values.iter().copied().zip(labels.iter().cloned()).collect();
            crate::sort::by_key(&mut axis.labels, |label| label.0);
        } else if values.iter().all(|it| it.fract() == 0.0) {
            axis = axis.whole();
        }
        (high - low > 1e-4 * high.max(-low)).then_some((axis, values))
    }

    /// How far along it a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let Range { start, end } = self.span;
        ((value / self.unit - start) / (end - start)).clamp(0.0, 1.0)
    }

    /// Of its labels, in characters.
    pub fn widest(&self) -> i32 {
        self.labels.iter().map(|label| label.1.chars().count() as i32).max().unwrap_or(0)
    }
}

/// Keeps both ends, since formulas and paths may differ at either.
pub(super) fn shortened(label: &str) -> String {
    let letters: Vec<char> = printable(label).chars().collect();
    if letters.len() <= LONGEST_LABEL {
        return String::from_iter(letters);
    }
    let half = LONGEST_LABEL / 2;
    String::from_iter(
        letters[..half - 1].iter().chain(&['…']).chain(&letters[letters.len() - half..]),
    )
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn numbers_stand_at_their_values_and_words_do_not() {
        let [numbers, words] =
            [["50%", "0", "1%"], ["8", "never", "14"]].map(|it| it.map(String::from));
        let (axis, values) = Axis::of_numbers("", &numbers).unwrap();
        assert_eq!((values, axis.share(25.0)), (vec![50.0, 0.0, 1.0], 0.5));
        assert!(Axis::of_numbers("", &words).is_none());
    }
}
