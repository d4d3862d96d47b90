//! The ends of a scale of colours that a scenario leaves open.

use crate::model::Interval;

/// A range narrows only after so many ticks, in which the values have kept to a small part of it.
const PATIENCE: u64 = 100;
const SMALL_PART: f64 = 0.25;

/// It widens at once and narrows late, so that the colours do not flicker.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct AutoRange {
    held: Extremes,
    recent: Extremes,
    recent_since: Option<u64>,
}

impl AutoRange {
    pub fn observe(&mut self, tick: u64, now: Extremes) {
        (self.held, self.recent) = (self.held.with(now), self.recent.with(now));
        if tick.abs_diff(*self.recent_since.get_or_insert(tick)) >= PATIENCE {
            if self.recent.half_span() < SMALL_PART * self.held.half_span()
                && self.recent.half_span() > 0.0
            {
                self.held = self.recent;
            }
            (self.recent, self.recent_since) = (now, Some(tick));
        }
    }

    pub fn range(self) -> Interval {
        self.held.rounded()
    }
}

/// The least and the greatest of some numbers, of which NaN is none.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extremes(f64, f64);

impl Default for Extremes {
    fn default() -> Self {
        Self(f64::INFINITY, f64::NEG_INFINITY)
    }
}

impl Extremes {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        values.fold(Self::default(), |all, value| all.with(Self(value, value)))
    }

    fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    /// The whole could overflow.
    fn half_span(self) -> f64 {
        self.1 / 2.0 - self.0 / 2.0
    }

    /// Round numbers that enclose them. Values that are all alike are measured from 0.
    pub fn rounded(self) -> Interval {
        let are_alike = self.half_span() <= 1e-9 * self.1.abs();
        let wide @ Self(low, high) = if are_alike { self.with(Self(0.0, 0.0)) } else { self };
        if wide.half_span() < 1e-300 {
            return Interval { low: 0.0, high: 1.0 };
        }
        let exponent = libm::log10(wide.half_span() * 1.000_001).floor();
        let unit = libm::exp10(exponent);
        // Multiplying would give such numbers as 0.30000000000000004.
        let times_unit = |count: f64, otherwise: f64| {
            let number = format!("{count}e{exponent}").parse().ok();
            number.filter(|it: &f64| it.is_finite()).unwrap_or(otherwise) + 0.0
        };
        Interval {
            low: times_unit((low / unit + 1e-6).floor(), low),
            high: times_unit((high / unit - 1e-6).ceil(), high),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: &[f64]) -> Extremes {
        Extremes::of(values.iter().copied())
    }

    #[test]
    fn the_ends_are_round_and_apart_whatever_the_values() {
        for (values, range) in [
            (&[0.013, 8.7, f64::NAN][..], "0..9"),
            (&[0.1 + 0.2, 0.1], "0.1..0.3"),
            (&[1012.0, 1187.0], "1010..1190"),
            (&[-3.2, 41.0], "-10..50"),
            (&[5.0, 5.0], "0..5"),
            (&[-5.0], "-5..0"),
            (&[0.0], "0..1"),
            (&[], "0..1"),
            (&[5e-324, 0.0], "0..1"),
            (&[-1e308, f64::MAX], "-1e308..1.7976931348623157e308"),
        ] {
            assert_eq!(of(values).rounded().to_string(), range);
        }
    }

    #[test]
    fn it_holds_still_under_values_that_jump_about_and_follows_those_that_fade() {
        let mut range = AutoRange::default();
        for tick in 0..1000 {
            range.observe(tick, of(&[0.0, if tick % 50 == 0 { 80.0 } else { 1.0 }]));
            assert_eq!(range.range().high, 80.0);
        }
        (1000..1201).for_each(|tick| range.observe(tick, of(&[0.0, 3.0])));
        assert_eq!(range.range().high, 3.0);
    }
}
