//! The kinds of value that a setting can have, each with its range and its written form.

pub(crate) mod decimal;
mod formulas;
mod lists;
mod numbers;
mod places;
mod signed;
mod tables;
mod texts;
mod words;

use std::fmt::Display;

pub(crate) use formulas::{Numeric, OrFormula};
pub(crate) use lists::{Food, LayerId};
pub(super) use lists::{List, OwnOr, ZoneId};
pub(crate) use numbers::{Amount, Bite, Chance, Threshold};
pub(super) use numbers::{Ceiling, Optional, Real, Span, Whole};
pub(super) use places::Areas;
pub(crate) use places::Map;
pub(crate) use signed::{Interval, Signed};
pub(super) use tables::{Assignments, Table};
pub(super) use texts::{Colours, Text, Words};
pub(super) use words::{Auto, Letter};
pub(crate) use words::{Colour, Jumps, Maybe, TurnOrder};

use super::{Names, SpeciesId};
use crate::{
    error::{Error, Hint, Result, clipped, phrase},
    formula::Formula,
};

/// What a value may refer to.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub names: &'a Names,
    /// The species whose setting it is.
    pub own: Option<SpeciesId>,
    /// The setting's full key.
    pub key: &'a str,
}

/// A value as a scenario file holds it.
pub(crate) enum Form {
    Single(String),
    List(Vec<String>),
    Table(Vec<(String, String)>),
}

pub(crate) trait Value {
    /// What may be written, to follow "takes".
    fn expected(&self) -> String;

    fn read(&mut self, text: &str, scope: Scope) -> Result<()>;

    /// As `read` takes it.
    fn text(&self, scope: Scope) -> String;

    fn form(&self, scope: Scope) -> Form {
        Form::Single(self.text(scope))
    }

    /// The next value up or down, for the arrow keys.
    fn nudged(&self, _up: bool, scope: Scope) -> String {
        self.text(scope)
    }

    /// Changes one entry of a table.
    fn read_entry(&mut self, _name: &str, _text: &str, _context: Scope) -> Result<()> {
        Err(Error::new("this setting has no entries").help(format!("it takes {}", self.expected())))
    }

    fn nudged_entry(&self, _name: &str, _up: bool, _context: Scope) -> Option<String> {
        None
    }

    fn each_formula<'a>(&'a self, _visit: &mut dyn FnMut(&'a Formula)) {}
}

/// A single value that refers to nothing.
pub(crate) trait Scalar: Display + Copy {
    fn expected() -> String;

    fn parse(text: &str) -> Result<Self>;

    fn nudged(self, _up: bool) -> Self {
        self
    }

    fn invalid(text: &str) -> Error {
        Error::new(format!("`{}` is not {}", clipped(text), Self::expected()))
            .help(phrase![Hint::SettingsOfStart, " lists every setting with its range"])
    }
}

impl<T: Scalar> Value for T {
    fn expected(&self) -> String {
        T::expected()
    }

    fn read(&mut self, text: &str, _: Scope) -> Result<()> {
        T::parse(text).map(|value| *self = value)
    }

    fn text(&self, _: Scope) -> String {
        self.to_string()
    }

    fn nudged(&self, up: bool, _: Scope) -> String {
        Scalar::nudged(*self, up).to_string()
    }
}

fn is_none(text: &str) -> bool {
    text.is_empty() || text.eq_ignore_ascii_case("none")
}
