//! Values that may be formulas.

use std::fmt;

use super::{Chance, Scalar, Scope, Value};
use crate::{
    error::{Error, Result},
    formula::{Formula, on_one_line},
};

/// A plain value that stands for one number.
pub(crate) trait Numeric: Scalar {
    /// A formula in its place is held at or below this.
    const MOST: f64;
    const LEAST: f64 = 0.0;

    /// NaN if it is no one number.
    fn number(self) -> f64;
}

/// If it `MAY_BE_NEGATIVE`, a formula may go as far below 0 as above.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum OrFormula<T, const MAY_BE_NEGATIVE: bool = false> {
    Plain(T),
    Formula(Formula),
}

impl<T: Numeric, const N: bool> OrFormula<T, N> {
    pub fn formula(&self) -> Option<&Formula> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }

    pub fn plain(&self) -> Option<T> {
        if let Self::Plain(plain) = *self { Some(plain) } else { None }
    }

    /// NaN for a formula, or for a word such as `none`.
    #[inline]
    pub fn number(&self) -> f64 {
        self.plain().map_or(f64::NAN, T::number)
    }

    /// Whether it is a formula or a number.
    pub fn is_given(&self) -> bool {
        self.formula().is_some() || !self.number().is_nan()
    }

    /// Whether it can be above 0.
    #[inline]
    pub fn is_possible(&self) -> bool {
        self.formula().is_some() || self.number() > 0.0
    }
}

impl<T: Numeric, const MAY_BE_NEGATIVE: bool> Value for OrFormula<T, MAY_BE_NEGATIVE> {
    fn expected(&self) -> String {
        format!("{}; or a formula", T::expected())
    }

    fn read(&mut self, text: &str, scope: Scope) -> Result<()> {
        let line = on_one_line(text);
        *self = match T::parse(&line) {
            Ok(plain) => Self::Plain(plain),
            Err(error) if is_meant_plainly(&line) => return Err(error),
            Err(error) => {
                let range = if MAY_BE_NEGATIVE { -T::MOST } else { T::LEAST }..=T::MOST;
                let formula = Formula::new(scope.key, text, range, &scope);
                Self::Formula(formula.map_err(|slip| likelier(&line, error, slip))?)
            }
        };
        Ok(())
    }

    fn text(&self, _: Scope) -> String {
        self.to_string()
    }

    fn nudged(&self, up: bool, _: Scope) -> String {
        self.plain().map_or(self.to_string(), |plain| Scalar::nudged(plain, up).to_string())
    }

    fn each_formula<'a>(&'a self, visit: &mut dyn FnMut(&'a Formula)) {
        self.formula().into_iter().for_each(visit);
    }
}

impl OrFormula<Chance> {
    pub fn as_percentage(&self) -> String {
        self.plain().map_or(format!("`{self}`"), Chance::as_percentage)
    }
}

impl<T: fmt::Display, const N: bool> fmt::Display for OrFormula<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(plain) => plain.fmt(f),
            Self::Formula(formula) => formula.fmt(f),
        }
    }
}

/// A number out of range is a mistake, which a formula would hide by holding it in range.
fn is_meant_plainly(text: &str) -> bool {
    let is_number = |it: &str| it.trim_end_matches('%').trim().parse::<f64>().is_ok();
    text.is_empty() || is_number(text) || text.split("..").all(|it| it.is_empty() || is_number(it))
}

/// One unknown word may be a slip for a plain value as well as for a name.
fn likelier(text: &str, as_plain: Error, as_formula: Error) -> Error {
    let is_unknown = as_formula.headline().ends_with(super::super::vocabulary::UNKNOWN);
    match is_unknown && text.chars().all(unicode_ident::is_xid_continue) {
        true => Error::new(format!("{}, nor a name that a formula knows", as_plain.headline()))
            .help_of(as_formula),
        false => as_formula,
    }
}
