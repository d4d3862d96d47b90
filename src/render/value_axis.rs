//! The axis for the values of a column, whatever their sign and size.

use std::ops::Range;

use super::page::{extremes, number, padded};

/// Plotters cannot label the very large or the very small, so those are divided by a power of ten.
#[derive(Clone)]
pub(super) struct ValueAxis {
    /// Of the places.
    pub span: Range<f64>,
    exponent: i32,
    is_count: bool,
}

impl ValueAxis {
    /// One of counts has no labels between the whole numbers.
    pub fn of(values: impl Iterator<Item = f64>, is_count: bool) -> Self {
        let (low, high) = extremes(values).filter(|&it| it != (0.0, 0.0)).unwrap_or((0.0, 1.0));
        let size = high.max(-low);
        let is_plain = (1e-3..1e9).contains(&size);
        let exponent = if is_plain { 0 } else { (size.log10().floor() as i32).max(-307) };
        let axis = Self { span: 0.0..1.0, exponent, is_count };
        Self { span: padded([low, high].map(|it| axis.place(it)).into_iter()), ..axis }
    }

    /// From 0 to a little more than `highest`.
    pub fn up_to(highest: f64, is_count: bool) -> Self {
        Self { span: 0.0..highest * 1.05, exponent: 0, is_count }
    }

    pub fn place(&self, value: f64) -> f64 {
        value / 10f64.powi(self.exponent)
    }

    pub fn label(&self, place: f64) -> String {
        match number(place) {
            text if self.is_count && self.exponent == 0 && text.contains(['.', '-']) => {
                String::new()
            }
            text if self.exponent == 0 || text == "0" => text,
            text => format!("{text}e{}", self.exponent),
        }
    }

    /// The pixels that its longest label takes, with its name beside it.
    pub fn room(&self) -> u32 {
        let Range { start, end } = self.span;
        let places = (10.0 / (end - start)).log10().ceil().max(0.0) as usize;
        let places = if self.is_count { 0 } else { places };
        let digits = format!("{start:.places$}").len().max(format!("{end:.places$}").len());
        let exponent = if self.exponent == 0 { 0 } else { self.exponent.to_string().len() + 1 };
        44 + 9 * (digits + exponent).clamp(4, 16) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::ValueAxis;

    #[test]
    fn any_two_numbers_get_an_axis_that_holds_them() {
        let ends = [0.0, 5e-324, 2e-12, 1.0, 1.000_000_001, -3.0, 4e15, f64::MAX, f64::MIN];
        for values in ends.into_iter().flat_map(|one| ends.map(|other| [one, other])) {
            let axis = ValueAxis::of(values.into_iter(), false);
            assert!(values.iter().all(|&it| axis.span.contains(&axis.place(it))), "{values:?}");
            assert!((1e-9..1e10).contains(&(axis.span.end - axis.span.start)), "{values:?}");
        }
        let tiny = ValueAxis::of([-1e-12, 3e-12].into_iter(), false);
        assert_eq!([tiny.label(tiny.place(2.5e-12)), tiny.label(0.0)], ["2.5e-12", "0"]);
    }
}
