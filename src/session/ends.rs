//! The two ends of a live chart's axis of values.

use super::charts::{round_end, round_step};
use crate::explain::words::significant;

/// Values that differ by more than this part of their size are shown with 0.
const WIDE: f64 = 0.05;
/// Less of a difference than this is only rounding.
const NOISE: f64 = 1e-9;

/// Both ends are round numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ends {
    pub low: f64,
    pub high: f64,
}

impl Ends {
    /// From 0 to a whole number, which is 2 at least.
    pub fn of_counts(counts: impl Iterator<Item = f64>) -> Self {
        Self { low: 0.0, high: round_end(counts.fold(2.0, f64::max)).ceil() }
    }

    /// It holds 0 too, unless that would flatten the line.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let ends = values.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.filter(|&it| it != (0.0, 0.0)).unwrap_or((0.0, 1.0));
        if (NOISE..WIDE).contains(&((high - low) / high.max(-low))) {
            let step = round_step((high - low) / 2.0);
            let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
            return Self { low: low.max(f64::MIN), high: high.min(f64::MAX) };
        }
        let end = |size: f64| if size > 0.0 { round_end(size) } else { 0.0 };
        Self { low: 0.0 - end(-low), high: end(high) }
    }

    /// From 0 to 1. The halves keep the widest from overflowing.
    pub fn share(self, value: f64) -> f64 {
        (value / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0)
    }

    pub fn at(self, share: f64) -> f64 {
        self.low * (1.0 - share) + self.high * share
    }

    /// With enough digits to tell it from the other values along this axis.
    pub fn written(self, value: f64) -> String {
        let narrowness = self.high.max(-self.low) / (self.high - self.low);
        significant(value, 3 + narrowness.log10().clamp(0.0, 12.0) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::Ends;

    fn labels(values: &[f64]) -> [String; 2] {
        let ends = Ends::of(values.iter().copied());
        assert!(values.iter().all(|&it| (-1e-6..1.000_001).contains(&ends.share(it))), "{ends:?}");
        [ends.low, ends.high].map(|end| ends.written(end))
    }

    #[test]
    fn ends_are_round_at_any_size_and_sign() {
        assert_eq!(labels(&[]), ["0", "1"]);
        assert_eq!(labels(&[19.0, 27.5]), ["0", "30"]);
        assert_eq!(labels(&[-0.97, 0.11]), ["-1", "0.12"]);
        assert_eq!(labels(&[-7.0, -7.0]), ["-8", "0"]);
        assert_eq!(labels(&[1000.0012, 1000.0031]), ["1000.001", "1000.004"]);
        assert_eq!(labels(&[450.0, 450.000_000_000_01]), ["0", "500"]);
        assert_eq!(labels(&[1e-12, 2.9e-12]), ["0", "3e-12"]);
        assert_eq!(labels(&[f64::MIN, f64::MAX]), ["-1.80e308", "1.80e308"]);
        assert_eq!(labels(&[5e-324]), ["0", "1e-300"]);
    }
}
