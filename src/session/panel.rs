//! The rows of a settings panel, in groups, and the values along their sliders.

use std::{cell::OnceCell, iter::successors};

use super::{Control, prelude::*};
use crate::{explain::words::capitalised, model::classic};

/// A slider reaches so many times the value that it began with.
const REACH: f64 = 4.0;
const MAX_STEPS: usize = 200;

/// The rows for the run, or for the grass, a species or another part of the scenario.
pub(crate) struct Group {
    pub name: String,
    pub rows: Vec<ControlRow>,
    /// Those that the scenario does not use, until they are asked for.
    pub folded: Vec<ControlRow>,
}

impl Group {
    pub fn all(settings: &Settings) -> Vec<Self> {
        let rows = Control::OF_RUN.map(ControlRow::of).into();
        let mut groups = vec![Self { name: "Run".to_owned(), rows, folded: Vec::new() }];
        let classic = classic::counterpart(settings).filter(|_| !settings.declares_species);
        let defaults = classic.unwrap_or_else(|| settings.defaults());
        let all: Vec<Setting> = settings.all_with_entries().collect();
        let rows_of = |list: Vec<&Setting>| {
            list.into_iter().map(|it| ControlRow::of(Control::Setting(it.clone()))).collect()
        };
        for of_owner in all.chunk_by(|a, b| a.owner == b.owner) {
            let (mut used, mut unused): (Vec<_>, Vec<_>) =
                of_owner.iter().partition(|it| is_in_use(settings, &defaults, it));
            if unused.len() < 4 {
                (used, unused) = (of_owner.iter().collect(), Vec::new());
            }
            let name = capitalised(&settings.name_of(of_owner[0].owner));
            groups.push(Self { name, rows: rows_of(used), folded: rows_of(unused) });
        }
        groups
    }
}

fn is_in_use(settings: &Settings, defaults: &Settings, setting: &Setting) -> bool {
    let is_basic = match setting.owner {
        Owner::Species(_) if settings.declares_species => {
            ["count", "speed", "birth_chance"].contains(&setting.field.name)
        }
        Owner::Species(_) => classic::is_classic_key(settings, &setting.key),
        Owner::Grass => true,
        _ => false,
    };
    let has_own_rows = setting.entry.is_none() && settings.is_table(setting);
    let is_set = settings.text(setting) != defaults.text(setting);
    (is_basic || is_set) && !setting.is_cosmetic() && !has_own_rows
}

pub(crate) struct ControlRow {
    pub control: Control,
    slider: OnceCell<Option<Slider>>,
}

impl ControlRow {
    fn of(control: Control) -> Self {
        Self { control, slider: OnceCell::new() }
    }

    /// It is made when first asked for and then kept, so that its ends stay put.
    pub fn slider(&self, session: &Session) -> Option<&Slider> {
        self.slider.get_or_init(|| Slider::of(&self.control, session)).as_ref()
    }
}

/// The values that nudging passes through, the least first.
pub(crate) struct Slider(Vec<String>);

impl Slider {
    /// `None` for what is not a number.
    fn of(control: &Control, session: &Session) -> Option<Self> {
        let setting = match control {
            Control::Speed => {
                return Some(Self(Speed::ladder().map(|it| it.to_string()).collect()));
            }
            Control::Setting(setting) if !setting.is_map() => setting,
            _ => return None,
        };
        let (present, mut trial) =
            (control.value(session), Settings::clone(session.live.settings()));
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
