//! What an experimenter does to a run, and when.

use super::{
    named::{AnyOrNone, NONE},
    section::section,
};
use crate::model::{
    Population,
    values::{Amount, Assignments, OrFormula, Threshold, ZoneId},
};

section! {
    /// It has one of `remove`, `add` and `set`.
    struct Intervention {
        Live at: Threshold<0> = Threshold::NEVER, "Acts after",
            "The tick after which it acts";
        Live every: Threshold<1> = Threshold::NEVER, "Again every",
            "Ticks until it acts again";
        Live until: Threshold<0> = Threshold::NEVER, "Until",
            "The last tick at which it may act";
        Live when: AnyOrNone = NONE, "Only when",
            "It acts only if this formula is true";
        Live remove: Option<Population> = None, "Removes",
            "What it takes away, chosen at random";
        Live add: Option<Population> = None, "Adds",
            "What it scatters";
        Live amount: OrFormula<Amount> = OrFormula::Plain(Amount::Number(0)), "Amount",
            "How many it removes or adds";
        Live zone: Option<ZoneId> = None, "Only in the zone",
            "The only place where it removes or adds";
        Live r#where: AnyOrNone = NONE, "Only where",
            "It sees only the animals or cells for which this formula is true";
        Live set: Assignments = Assignments::default(), "Sets",
            "The settings that it changes";
        Live lasts: Threshold<1> = Threshold::NEVER, "Lasts",
            "Ticks until the settings have their former values again";
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Action<'a> {
    Remove(Population),
    Add(Population),
    Set(&'a [(String, String)]),
}

impl Intervention {
    pub fn action(&self) -> Action<'_> {
        let change = self.remove.map(Action::Remove).or(self.add.map(Action::Add));
        change.unwrap_or(Action::Set(&self.set.0))
    }

    /// Whether it is a control, which would change nothing.
    pub fn is_idle(&self) -> bool {
        self.amount.plain().is_some_and(Amount::is_nothing)
            && !matches!(self.action(), Action::Set(_))
    }

    /// The first tick from `tick` on at which it acts.
    pub fn next_from(&self, tick: u64) -> Option<u64> {
        let at = u64::from(self.at.0?);
        let next = match tick.saturating_sub(at) {
            0 => at,
            late => at + late.checked_next_multiple_of(self.every.0?.into())?,
        };
        self.until.0.is_none_or(|until| next <= until.into()).then_some(next)
    }

    pub fn is_due(&self, tick: u64) -> bool {
        self.next_from(tick) == Some(tick)
    }

    /// Whether either ever acts at a tick at which the other acts, or while its change lasts.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.acts_during(other) || other.acts_during(self)
    }

    fn acts_during(&self, other: &Self) -> bool {
        let Some(from) = other.next_from(0) else { return false };
        let lasts = other.lasts.0.map_or(1, u64::from);
        let period = other.every.0.map_or(lasts, u64::from);
        let Some(first) = self.next_from(from) else { return false };
        let step = self.every.0.map_or(1, u64::from);
        // After `period` times, our ticks fall on the same places of the other's cycle again.
        let end = other.last().map_or(u64::MAX, |last| last + lasts - 1);
        let end = self.last().map_or(end, |last| last.min(end));
        let Some(span) = end.checked_sub(first) else { return false };
        let times = (span / step).saturating_add(1).min(period);
        let [times, period, step, offset, lasts] =
            [times, period, step, first - from, lasts.min(period)].map(u128::from);
        // Where `tick % period` is not below `lasts`, the first quotient is the greater by 1.
        let quotients = |offset| floor_sum(times, period, step, offset);
        quotients(offset + period - lasts) - quotients(offset) < times
    }

    /// The last tick at which it acts, unless it goes on for ever. It must act at least once.
    fn last(&self) -> Option<u64> {
        let at = self.at.0?;
        let Some(every) = self.every.0 else { return Some(at.into()) };
        Some(u64::from(at + (self.until.0? - at) / every * every))
    }
}

/// The sum of `(step * i + offset) / period` for `i` below `times`, in as few rounds as Euclid's
/// algorithm takes.
fn floor_sum(times: u128, period: u128, step: u128, offset: u128) -> u128 {
    if times == 0 {
        return 0;
    }
    let whole = step / period * (times * (times - 1) / 2) + offset / period * times;
    let (step, offset) = (step % period, offset % period);
    let top = step * times + offset;
    whole + floor_sum(top / period, step, period, top % period)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlaps_are_those_that_counting_through_finds() {
        let mut all = Vec::new();
        for (every, lasts) in [(0, 0), (0, 5), (4, 0), (6, 2), (9, 3), (12, 3), (7, 6)] {
            for (at, until) in [(0, 0), (2, 20), (3, 0), (5, 5), (9, 3), (15, 0)] {
                let [every, lasts, until] = [every, lasts, until].map(|n| (n > 0).then_some(n));
                let (every, lasts, until) = (Threshold(every), Threshold(lasts), Threshold(until));
                let at = Threshold(Some(at));
                all.push(Intervention { at, every, lasts, until, ..Intervention::default() });
            }
        }
        let holds = |it: &Intervention, tick: u64| {
            (0..it.lasts.0.map_or(1, u64::from).min(tick + 1)).any(|ago| it.is_due(tick - ago))
        };
        for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            let expected = (0..200).any(|tick| holds(a, tick) && holds(b, tick));
            assert_eq!(a.overlaps(b), expected, "{a:?}\n{b:?}");
        }
    }
}
