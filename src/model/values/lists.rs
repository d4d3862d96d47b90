//! Values that name things: one, or a list of them.

use super::{Form, Scope, Value, is_none};
use crate::{
    error::{Error, Result, clipped},
    formula::split_list,
    model::{Group, Population, Quantity, SpeciesId, Trait, names::unknown},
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
        scope.names.place_in(Group::Zones, name).map(Self)
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        &scope.names.zones[self.0]
    }
}

/// A layer's place in its scenario's order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct LayerId(pub usize);

impl Item for LayerId {
    const WHAT: &str = "layers";

    fn named(name: &str, scope: Scope) -> Result<Self> {
        scope.names.place_in(Group::Layers, name).map(Self)
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        &scope.names.layers[self.0]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Food {
    Grass,
    Prey(SpeciesId),
    Layer(usize),
}

impl Food {
    pub fn population(self) -> Option<Population> {
        match self {
            Self::Grass => Some(Population::Grass),
            Self::Prey(id) => Some(id.into()),
            Self::Layer(_) => None,
        }
    }
}

impl Item for Food {
    const WHAT: &str = "species, layers or `grass`";

    fn named(name: &str, scope: Scope) -> Result<Self> {
        if let Ok(LayerId(layer)) = LayerId::named(name, scope) {
            return Ok(Self::Layer(layer));
        }
        let Scope { names, .. } = scope;
        if !names.layers.is_empty() && name != "grass" && names.find_species(name).is_none() {
            let known = names.species.iter().chain(&names.layers).map(String::as_str);
            let grass = (!names.lacks_grass).then_some("grass");
            return Err(unknown(name, "a species, a layer or grass", known.chain(grass)));
        }
        Ok(Population::named(name, scope)?.species().map_or(Self::Grass, Self::Prey))
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        scope.names.of_food(self)
    }
}

impl Item for Quantity {
    const WHAT: &str = "number of its own: `energy`, `age`, a trait or an attribute";

    fn named(name: &str, scope: Scope) -> Result<Self> {
        scope.names.of_animals(scope.own.expect("only a species is shaded")).quantity(name)
    }

    fn name<'a>(self, scope: Scope<'a>) -> &'a str {
        scope.names.of_animals(scope.own.expect("only a species is shaded")).of(self)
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

pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    split_list(text).map(str::trim).filter(move |item| !is_none(text) && !item.is_empty())
}

pub(super) fn joined(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.reduce(|all, next| all + separator + &next).unwrap_or_else(|| "none".to_owned())
}

pub(super) fn named_twice(name: &str) -> Error {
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
