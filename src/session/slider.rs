//! The values along a slider.

use std::iter::successors;

use super::{Control, prelude::*};
use crate::model::{Interval, Signed};

/// A slider with no range of its own reaches so many times the value that it began with.
const REACH: f64 = 4.0;
const MAX_STEPS: usize = 200;

/// The values that nudging passes through, the least first.
pub(crate) struct Slider(Vec<String>);

impl Slider {
    /// `None` for what is not a number, or has no least one.
    pub fn of(control: &Control, session: &Session) -> Option<Self> {
        let settings = session.live.settings();
        let values = match control {
            Control::Speed => Speed::ladder().map(|it| it.to_string()).collect(),
            Control::Setting(setting) if !setting.is_map() => match settings.parameter(setting) {
                Some(parameter) => stops(parameter.range.0?),
                None => nudges(setting, settings).filter(|values| values.len() > 2)?,
            },
            _ => return None,
        };
        (values.len() > 1).then_some(Self(values))
    }

    #[cfg(feature = "browser")]
    pub fn values(&self) -> &[String] {
        &self.0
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

fn stops(range: Interval) -> Vec<String> {
    let next = |&value: &f64| Some(range.next(value, true)).filter(|&next| next > value);
    let stops = successors(Some(range.low), next).take(MAX_STEPS);
    stops.map(|value| Signed::<false>(value).to_string()).collect()
}

fn nudges(setting: &Setting, settings: &Settings) -> Option<Vec<String>> {
    let (present, mut trial) = (settings.text(setting), settings.clone());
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
    let below = Some(walk(false)).filter(|values| values.len() < MAX_STEPS)?;
    Some(below.into_iter().skip(1).rev().chain(walk(true)).collect())
}

/// Of a range, its end.
fn number(value: &str) -> Option<f64> {
    value.rsplit("..").next()?.trim_end_matches('%').parse().ok()
}
