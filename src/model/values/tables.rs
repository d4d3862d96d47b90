//! Values with an entry for each of some names.

use std::fmt::Display;

use super::{
    Chance, Food, Form, LayerId, OrFormula, Real, Scope, Signed, Value, is_none,
    lists::{Item, items, joined, named_twice},
};
use crate::{
    error::{Error, Result, clipped},
    formula::Formula,
    model::{SpeciesId, Trait},
};

/// What a table holds for each name.
pub(crate) trait Entry<K>: Value + Display {
    const WHAT: &str;
    const NOTHING: Self;
    /// Whether a name may be given with no number.
    const IS_OPTIONAL: bool = false;
}

impl Entry<Food> for OrFormula<Real> {
    const WHAT: &str = "the energy that it gives";
    const NOTHING: Self = Self::Plain(Real(0.0));
    const IS_OPTIONAL: bool = true;
}

impl Entry<Trait> for Real {
    const WHAT: &str = "a drift";
    const NOTHING: Self = Self(0.0);
}

impl Entry<SpeciesId> for OrFormula<Chance> {
    const WHAT: &str = "a chance";
    const NOTHING: Self = Self::Plain(Chance::NEVER);
}

impl Entry<LayerId> for OrFormula<Signed<true>> {
    const WHAT: &str = "an amount";
    const NOTHING: Self = Self::Plain(Signed(0.0));
}

/// In the order written.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table<K, V>(pub Vec<(K, V)>);

impl<K: PartialEq, V> Table<K, V> {
    pub const NONE: Self = Self(Vec::new());

    pub fn get(&self, key: K) -> Option<&V> {
        self.0.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }
}

impl<K: Item, V: Entry<K>> Table<K, V> {
    fn entries(&self, scope: Scope) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(move |(key, value)| (key.name(scope).to_owned(), value.to_string()))
    }

    fn value(name: &str, text: &str, scope: Scope) -> Result<V> {
        let (mut value, key) = (V::NOTHING, &format!("{}.{name}", scope.key));
        value.read(text, Scope { key, ..scope }).map(|()| value)
    }
}

impl<K: Item, V: Entry<K>> Value for Table<K, V> {
    fn expected(&self) -> String {
        format!("{}, each with {}, as in a=0.5,b=1; or `none`", K::WHAT, V::WHAT)
    }

    fn read(&mut self, text: &str, scope: Scope) -> Result<()> {
        let mut table = Self::NONE;
        for item in items(text) {
            let name = item.split('=').next().unwrap_or(item).trim_end();
            let key = K::named(name, scope)?;
            let stated = item.split_once('=').map(|(_, it)| Self::value(name, it.trim(), scope));
            let value = stated.transpose()?.or(V::IS_OPTIONAL.then_some(V::NOTHING));
            let value = value.ok_or_else(|| {
                Error::new(format!("`{name}` needs {}", V::WHAT))
                    .help(format!("write {{ {name} = 0.1 }} in a file, or {name}=0.1 elsewhere"))
            })?;
            if table.get(key).is_some() {
                return Err(named_twice(name));
            }
            table.0.push((key, value));
        }
        *self = table;
        Ok(())
    }

    fn text(&self, scope: Scope) -> String {
        joined(self.entries(scope).map(|(name, value)| format!("{name}={value}")), ",")
    }

    fn form(&self, scope: Scope) -> Form {
        Form::Table(self.entries(scope).collect())
    }

    fn read_entry(&mut self, name: &str, text: &str, scope: Scope) -> Result<()> {
        let key = K::named(name, scope)?;
        match self.0.iter().position(|entry| entry.0 == key) {
            _ if text.eq_ignore_ascii_case("none") => self.0.retain(|entry| entry.0 != key),
            Some(place) => self.0[place].1 = Self::value(name, text, scope)?,
            None => self.0.push((key, Self::value(name, text, scope)?)),
        }
        Ok(())
    }

    fn nudged_entry(&self, name: &str, up: bool, scope: Scope) -> Option<String> {
        Some(self.get(K::named(name, scope).ok()?)?.nudged(up, scope))
    }

    fn each_formula<'a>(&'a self, visit: &mut dyn FnMut(&'a Formula)) {
        self.0.iter().for_each(|(_, value)| value.each_formula(visit));
    }
}

/// Keys with the values to give them.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Assignments(pub Vec<(String, String)>);

impl Value for Assignments {
    fn expected(&self) -> String {
        "settings with their values, as in a.cost=2;b.speed=1; or `none`".to_owned()
    }

    fn read(&mut self, text: &str, scope: Scope) -> Result<()> {
        let mut read = Self::default();
        for piece in text.split(';').filter(|_| !is_none(text)) {
            match (piece.split_once('='), read.0.last_mut()) {
                (Some((key, value)), _) => read.read_entry(key.trim(), value.trim(), scope)?,
                // Areas are separated by semicolons too.
                (None, Some((_, value))) => *value = format!("{value};{piece}"),
                (None, None) => {
                    return Err(Error::new(format!("`{}` has no value", clipped(piece)))
                        .help("write { \"KEY\" = VALUE } in a file, or KEY=VALUE elsewhere"));
                }
            }
        }
        *self = read;
        Ok(())
    }

    fn text(&self, _: Scope) -> String {
        joined(self.0.iter().map(|(key, value)| format!("{key}={value}")), ";")
    }

    fn form(&self, _: Scope) -> Form {
        Form::Table(self.0.clone())
    }

    fn read_entry(&mut self, key: &str, text: &str, _: Scope) -> Result<()> {
        match self.0.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => text.clone_into(&mut entry.1),
            None => self.0.push((key.to_owned(), text.to_owned())),
        }
        Ok(())
    }
}
