//! Values that name things: one, a list of them, or a table with a number for each.

use super::{Chance, Form, Real, Scalar, Scope, Value, is_none};
use crate::{
    error::{Error, Result, clipped},
    model::{Population, SpeciesId, Trait, names::unknown},
};

/// Something that a value can name.
pub(crate) trait Item: Copy + PartialEq {
    const WHAT: &str;

    fn named(name: &str, scope: Scope) -> Result<Self>;

    fn name<'a>(self, scope: Scope<'a>) -> &'a str;
}

fn another<T>(item: T, is_own: bool) -> Result<T> {
    if is_own {
        return Err(Error::new("a species cannot name itself here").help("name another species"));
    }
    Ok(item)
}

impl Item for Population {
    const WHAT: &str = "species or `grass`";

    fn named(name: &str, scope: Scope) -> Result<Self> {
        let found = scope.names.species_or_grass(name)?;
        another(found, scope.own.map(Self::Species) == Some(found))
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        scope.names.of(self)
    }
}

impl Item for SpeciesId {
    const WHAT: &str = "species";

    fn named(name: &str, scope: Scope) -> Result<Self> {
        let found = scope.names.species_named(name)?;
        another(found, scope.own == Some(found))
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        scope.names.of_species(self)
    }
}

impl Item for Trait {
    const WHAT: &str = "`speed`, `vision`, `birth_chance` or `breed_energy`";

    fn named(name: &str, _: Scope) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|each| each.key() == name);
        found.ok_or_else(|| {
            unknown(name, "a trait that can evolve", Self::ALL.map(Self::key).into_iter())
        })
    }

    fn name<'a>(self, _: Scope<'a>) -> &'a str {
        self.key()
    }
}

/// A zone's place in its scenario's order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ZoneId(pub usize);

impl Item for ZoneId {
    const WHAT: &str = "zone";

    fn named(name: &str, scope: Scope) -> Result<Self> {
        scope.names.zone_named(name).map(Self)
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        &scope.names.zones[self.0]
    }
}

impl<T: Item> Value for Option<T> {
    fn expected(&self) -> String {
        format!("a {}, or `none`", T::WHAT)
    }

    fn read(&mut self, text: &str, scope: Scope) -> Result<()> {
        *self = (!is_none(text)).then(|| T::named(text, scope)).transpose()?;
        Ok(())
    }

    fn text(&self, scope: Scope) -> String {
        self.map_or("none", |item| item.name(scope)).to_owned()
    }
}

/// Another species, or `None` for the one whose setting this is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct OwnOr(pub Option<SpeciesId>);

impl Value for OwnOr {
    fn expected(&self) -> String {
        "a species".to_owned()
    }

    fn read(&mut self, text: &str, scope: Scope) -> Result<()> {
        self.0 = Some(scope.names.species_named(text)?).filter(|&id| Some(id) != scope.own);
        Ok(())
    }

    fn text(&self, scope: Scope) -> String {
        self.0.or(scope.own).text(scope)
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(move |item| !is_none(text) && !item.is_empty())
}

fn joined(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.reduce(|all, next| all + separator + &next).unwrap_or_else(|| "none".to_owned())
}

fn named_twice(name: &str) -> Error {
    Error::new(format!("`{}` is named twice", clipped(name))).help("name each once")
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct List<T>(pub Vec<T>);

impl<T> List<T> {
    pub const NONE: Self = Self(Vec::new());
}

impl<T: Item> Value for List<T> {
    fn expected(&self) -> String {
        format!("a list of {}, as in a,b; or `none`", T::WHAT)
    }

    fn read(&mut self, text: &str, scope: Scope) -> Result<()> {
        let mut list = Vec::new();
        for name in items(text) {
            match T::named(name, scope)? {
                item if list.contains(&item) => return Err(named_twice(name)),
                item => list.push(item),
            }
        }
        self.0 = list;
        Ok(())
    }

    fn text(&self, scope: Scope) -> String {
        joined(self.0.iter().map(|item| item.name(scope).to_owned()), ",")
    }

    fn form(&self, scope: Scope) -> Form {
        Form::List(self.0.iter().map(|item| item.name(scope).to_owned()).collect())
    }
}

/// What a table holds for each name.
pub(crate) trait Entry<K>: Scalar {
    const WHAT: &str;
    /// For a name that is given with no number.
    const UNSTATED: Option<Self> = None;
}

impl Entry<Population> for Real {
    const WHAT: &str = "the energy that it gives";
    const UNSTATED: Option<Self> = Some(Real(0.0));
}

impl Entry<Trait> for Real {
    const WHAT: &str = "a drift";
}

impl Entry<SpeciesId> for Chance {
    const WHAT: &str = "a chance";
}

/// In the order written.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table<K, V>(pub Vec<(K, V)>);

impl<K: PartialEq, V: Copy> Table<K, V> {
    pub const NONE: Self = Self(Vec::new());

    pub fn get(&self, key: K) -> Option<V> {
        self.0.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }
}

impl<K: Item, V: Entry<K>> Table<K, V> {
    fn entries(&self, scope: Scope) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(move |(key, value)| (key.name(scope).to_owned(), value.to_string()))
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
            let stated = item.split_once('=').map(|(_, number)| V::parse(number.trim()));
            let value = stated.transpose()?.or(V::UNSTATED).ok_or_else(|| {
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
            Some(place) => self.0[place].1 = V::parse(text)?,
            None => self.0.push((key, V::parse(text)?)),
        }
        Ok(())
    }

    fn nudged_entry(&self, name: &str, up: bool, scope: Scope) -> Option<String> {
        Some(Scalar::nudged(self.get(K::named(name, scope).ok()?)?, up).to_string())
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
