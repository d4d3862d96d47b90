//! What a study is asked. None of it changes a run, so it can be asked anew of a finished folder.

use std::{collections::HashMap, path::Path};

use super::{Factor, Response, Study, factor::spell};
use crate::{
    error::{Error, Result, clipped},
    model::{Lesson, Settings},
};

/// What is empty has not been said.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Aim {
    pub question: String,
    /// What the scenario says of itself.
    pub about: String,
    /// Some varied keys, each with its value in the control.
    pub control: Vec<(String, String)>,
    /// The names of the responses to draw.
    pub outcomes: Vec<String>,
}

impl Aim {
    /// With what it leaves unsaid taken from an `earlier` one.
    pub fn or(self, earlier: Self) -> Self {
        fn either<T: Default + PartialEq>(later: T, earlier: T) -> T {
            if later == T::default() { earlier } else { later }
        }
        Self {
            question: either(self.question, earlier.question),
            about: either(self.about, earlier.about),
            control: either(self.control, earlier.control),
            outcomes: either(self.outcomes, earlier.outcomes),
        }
    }
}

impl Study {
    /// Fails if the study does not hold what is asked for.
    pub fn with_aim(mut self, mut aim: Aim) -> Result<Self> {
        aim.question = Lesson::paragraph(&aim.question).map_err(|it| it.about("the question"))?;
        for (key, value) in &mut aim.control {
            *value = self.held_value(key, value)?;
        }
        let keys = || aim.control.iter().map(|pair| &pair.0);
        if let Some(twice) = keys().find(|&key| keys().filter(|&it| it == key).count() > 1) {
            return Err(
                Error::new(format!("the control gives {twice} twice")).help("leave one out")
            );
        }
        let factors = self.protocol.factors.iter();
        self.controls = factors.map(|it| controls(it, &aim.control)).collect::<Result<_>>()?;
        aim.outcomes.iter().try_for_each(|name| self.response_named(name).map(drop))?;
        self.aim = aim;
        if self.has_control() && (0..self.combinations()).all(|it| self.control_of(it).is_none()) {
            return Err(Error::new("this sweep has nothing to compare with its control")
                .help("vary that key over another value too"));
        }
        self.check_headings().map(|()| self)
    }

    pub fn has_control(&self) -> bool {
        !self.aim.control.is_empty()
    }

    /// The combination that another is compared with, unless that is a control itself.
    pub fn control_of(&self, combination: usize) -> Option<usize> {
        let (mut control, mut block) = (0, 1);
        for (factor, controls) in self.protocol.factors.iter().zip(&self.controls).rev() {
            let level = combination / block % factor.levels();
            control += block * controls.get(level).unwrap_or(&level);
            block *= factor.levels();
        }
        Some(control).filter(|&it| it != combination && self.has_control())
    }

    pub(super) fn response_named(&self, name: &str) -> Result<Response> {
        let names: Vec<String> = self.responses.iter().map(|it| it.name(self)).collect();
        let found = names.iter().position(|it| it == name).map(|place| self.responses[place]);
        found.ok_or_else(|| {
            Error::new(format!("`{}` is not an outcome of this sweep", clipped(name)))
                .help(format!("it has {}", some_of(&names)))
                .suggest(name, names.iter().map(String::as_str))
        })
    }

    /// The varied value that was meant, however it was spelt.
    fn held_value(&self, key: &str, typed: &str) -> Result<String> {
        let mut factors = self.protocol.factors.iter();
        let found = factors.find_map(|it| Some((it, it.keys.iter().position(|own| own == key)?)));
        let Some((factor, place)) = found else {
            return Err(Error::new(format!("the control's key `{}` is not varied", clipped(key)))
                .help("vary it over the control's value and the treatments'")
                .suggest(key, self.protocol.keys()));
        };
        let spelt = spell(key, typed, &mut Settings::clone(self.protocol.origin.settings()));
        let spelt = spelt.as_deref().unwrap_or(typed);
        let values = factor.values.iter().skip(place).step_by(factor.keys.len());
        let path = Some(Path::new(typed)).filter(|path| path.has_root());
        let held = values.clone().find(|it| *it == typed || *it == spelt);
        let held = held.or_else(|| values.clone().find(|it| path.is_some_and(|p| p.ends_with(it))));
        held.cloned().ok_or_else(|| {
            Error::new(format!("this sweep does not hold the control {key}={}", clipped(typed)))
                .help(format!("{key} takes {}", some_of(values)))
        })
    }
}

/// For each level, that which has the control's values and is otherwise the same. It is empty if the
/// factor has none of the control's keys.
fn controls(factor: &Factor, control: &[(String, String)]) -> Result<Vec<usize>> {
    let given = |key: &String| control.iter().find(|pair| pair.0 == *key).map(|pair| &pair.1);
    if factor.keys.iter().all(|key| given(key).is_none()) {
        return Ok(Vec::new());
    }
    let wanted = |level: usize| -> Vec<&String> {
        let pairs = factor.keys.iter().zip(factor.level(level));
        pairs.map(|(key, value)| given(key).unwrap_or(value)).collect()
    };
    let is_control = |&level: &usize| factor.level(level).iter().eq(wanted(level));
    let held: HashMap<_, _> =
        (0..factor.levels()).rev().filter(is_control).map(|it| (wanted(it), it)).collect();
    let control_of = |level: usize| {
        let found = Some(level).filter(is_control).or(held.get(&wanted(level)).copied());
        found.ok_or_else(|| {
            let pairs =
                factor.keys.iter().zip(wanted(level)).map(|it| format!("{}={}", it.0, it.1));
            Error::new(format!("row {} of the design has no control", level + 1))
                .help(format!("add a row with {}", some_of(pairs)))
                .more_help("or give the control a value for the design's other keys too")
        })
    };
    (0..factor.levels()).map(control_of).collect()
}

fn some_of(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut items = items.into_iter().map(|it| clipped(it.as_ref()));
    let first: Vec<String> = items.by_ref().take(12).collect();
    first.join(", ") + if items.next().is_some() { " and more" } else { "" }
}
