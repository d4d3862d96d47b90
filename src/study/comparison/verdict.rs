//! Whether a difference is more than luck, by the sign test.

use std::fmt;

/// How a run stands to the control, seed by seed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Verdict {
    /// With how many seeds it is higher.
    pub higher: u32,
    /// With how many it is lower.
    pub lower: u32,
    /// With how many both have a value.
    pub pairs: u32,
}

impl Verdict {
    pub(super) fn of(values: impl Iterator<Item = (Option<f64>, Option<f64>)>) -> Self {
        let mut verdict = Self::default();
        for (value, control) in values.filter_map(|it| it.0.zip(it.1)) {
            verdict.higher += u32::from(value > control);
            verdict.lower += u32::from(value < control);
            verdict.pairs += 1;
        }
        verdict
    }

    /// Whether tosses of a coin would be so one-sided less than one time in twenty.
    pub fn is_more_than_luck(self) -> bool {
        let (tosses, mut chance) = (self.higher + self.lower, 0.0);
        let mut exactly = 1.0 / f64::from(1 << tosses);
        for heads in 0..=self.higher.min(self.lower) {
            chance += 2.0 * exactly;
            exactly *= f64::from(tosses - heads) / f64::from(heads + 1);
        }
        chance < 0.05
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { higher, lower, pairs } = *self;
        let (side, count) = if higher >= lower { ("higher", higher) } else { ("lower", lower) };
        let meaning = if self.is_more_than_luck() { "more than luck" } else { "could be luck" };
        match (pairs, count) {
            (0, _) => write!(f, "nothing to compare"),
            (_, 0) => write!(f, "the same in all {pairs}"),
            _ if higher + lower < pairs => write!(f, "{higher} higher, {lower} lower: {meaning}"),
            _ => write!(f, "{side} in {count} of {pairs}: {meaning}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict;

    #[test]
    fn the_thresholds_are_those_of_the_tables() {
        let holds = |higher, lower| Verdict { higher, lower, pairs: 20 }.is_more_than_luck();
        assert!(holds(15, 5) && holds(5, 15) && holds(6, 0) && holds(9, 1));
        assert!(!holds(14, 6) && !holds(5, 0) && !holds(8, 2) && !holds(0, 0));
    }
}
