//! Scenario files: TOML that declares species, layers and all else that has a name, gives settings, and names
//! or holds a world, rules and agents.

mod declarations;
mod read;
mod write;

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::{Overrides, fields::content_lines};
use crate::{
    formats::prelude::*,
    model::{Group, Names, Setting},
};

pub(crate) use read::read;
pub(crate) use write::write;

const TOP_KEYS: &[&str] = &Names::TOP_KEYS;

/// A file that has been read, kept so that a later error can point at its line.
#[derive(Debug)]
pub(crate) struct File {
    source: Source,
    /// Where each name was declared, and where each key has its value.
    places: Vec<(String, Range<usize>)>,
}

impl File {
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Points at the key that an error blames or, if the file lacks that key, at its table.
    pub fn locate(&self, error: Error) -> Error {
        let Some(key) = error.key() else { return error };
        let near = self.places.iter().filter(|place| Setting::keys_overlap(&place.0, key));
        match near.clone().find(|place| place.0 == key).or(near.clone().next()) {
            Some((_, span)) => at(&self.source, span, error),
            None => error,
        }
    }
}

impl Scenario {
    /// The text of a scenario file that gives the same run and needs no other file, as
    /// `pasture show` prints it.
    pub fn to_toml(&self) -> String {
        write(self, &Overrides { seed: Some(self.seed), ..Overrides::default() })
    }
}

/// Whether the file begins with TOML keys or tables. An RLE header is neither.
pub(super) fn resembles(source: &Source) -> bool {
    let is_name = |name: &str| {
        name.len() > 2 && name.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c))
    };
    let is_toml = |line: &str| match line.strip_prefix('[') {
        Some(table) => is_name(table.trim_end_matches(']').trim()),
        None => line.split_once('=').is_some_and(|(key, _)| is_name(key.trim())),
    };
    let is_ours = |line: &str| {
        let declares = |table| line.strip_prefix('[').is_some_and(|it| it.starts_with(table));
        let holds_file = |key| line.strip_prefix(key).is_some_and(|it: &str| it.trim() == "=");
        let gives = |key| line.split_once('=').is_some_and(|it| it.0.trim() == key);
        Group::ALL.map(Group::table).into_iter().any(declares)
            || ["about", "questions"].into_iter().any(gives)
            || ["world", "agents"].into_iter().any(holds_file)
    };
    let start: Vec<&str> = content_lines(source.head()).take(2).collect();
    start.iter().copied().any(is_ours) || !start.is_empty() && start.into_iter().all(is_toml)
}

/// All that a text names, with the defaults, whatever values it gives.
pub(crate) fn declared_in(text: &str) -> Option<Settings> {
    let document = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    declarations::declare(&Source::new("", text), &declarations::entries(&document)).ok()
}

/// The `description` of a scenario file, if it has one.
pub(super) fn description(text: &str) -> Option<String> {
    let document = DeTable::parse(text).ok()?;
    Some(document.get_ref().get("description")?.get_ref().as_str()?.to_owned())
}

/// An error that is about a file which the scenario names keeps its own line.
fn at(source: &Source, span: &Range<usize>, error: Error) -> Error {
    let value = spanned(source, span);
    let slip = error.formula().and_then(|(text, part)| part_of(value, text, part));
    if error.is_located() { error } else { source.locate(slip.unwrap_or(value), error) }
}

/// Where a `part` of a formula stands in a `value` of the file.
fn part_of<'a>(value: &'a str, formula: &str, part: &Range<usize>) -> Option<&'a str> {
    if let Some(start) = value.rfind(formula) {
        return value[start..].get(part.clone());
    }
    // Escapes have moved it, but it is followed by as many of its like as before.
    let word = formula.get(part.clone())?.split_whitespace().next()?;
    let later = formula[part.start..].matches(word).count();
    value.rmatches(word).nth(later - 1)
}

fn spanned<'a>(source: &'a Source, span: &Range<usize>) -> &'a str {
    source.text.get(span.clone()).unwrap_or(&source.text[..0])
}
