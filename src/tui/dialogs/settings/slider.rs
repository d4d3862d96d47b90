//! The values along a slider, which are those that the arrow keys pass through.

use std::iter::successors;

use crate::{
    model::{Settings, Speed},
    tui::{dialogs::dialog::Field, state::State},
};

/// A slider reaches so many times the value that it began with.
const REACH: f64 = 4.0;
const MAX_STEPS: usize = 200;

/// The least first.
pub(super) struct Slider(Vec<String>);

impl Slider {
    /// `None` for what is not a number.
    pub fn of(field: &Field, state: &State) -> Option<Self> {
        let setting = match field {
            Field::Speed => return Some(Self(Speed::ladder().map(|it| it.to_string()).collect())),
            Field::Setting(setting) if !setting.is_map() => setting,
            _ => return None,
        };
        let (present, mut trial) = (field.value(state), Settings::clone(state.settings()));
        let end = number(&present).map_or(100.0, |it| (REACH * it).max(10.0));
        let mut walk = |up: bool| -> Vec<String> {
            let next = |value: &String| {
                trial.set(&setting.key, value).ok()?;
                let next = trial.nudged(setting, up);
                let goes_on = !up || number(value).is_none_or(|it| it < end);
                let is_step = next != *value && number(value).or(number(&next)).is_some();
                (goes_on && is_step).then_some(next)
            };
            successors(Some(present.clone()), next).take(MAX_STEPS).collect()
        };
        let mut values: Vec<String> = walk(false).into_iter().skip(1).rev().collect();
        values.extend(walk(true));
        (values.len() > 2).then_some(Self(values))
    }

    /// From 0 to 1.
    pub fn share_of(&self, value: &str) -> f64 {
        let is_below = |it: &&String| number(it) < number(value);
        let place = self.0.iter().position(|it| it == value);
        let place = place.unwrap_or_else(|| self.0.iter().take_while(is_below).count());
        (place as f64 / (self.0.len() - 1) as f64).min(1.0)
    }

    pub fn value_at(&self, share: f64) -> &str {
        &self.0[(share.clamp(0.0, 1.0) * (self.0.len() - 1) as f64).round() as usize]
    }
}

/// Of a range, its end.
fn number(value: &str) -> Option<f64> {
    value.rsplit("..").next()?.trim_end_matches('%').parse().ok()
}
