//! The scenarios, worlds, rules and agents that are built into the program.

use std::ffi::OsStr;

use include_dir::{Dir, include_dir};

use super::{prelude::*, scenario};
use crate::error::Phrase;

pub(crate) use crate::error::Category;

/// A line for each item, in the order shown: category, name, and then class and description for all
/// but scenarios, which describe themselves.
const CATALOGUE: &str = include_str!("catalogue.tsv");

static FOLDERS: [Dir; 4] = [
    include_dir!("$CARGO_MANIFEST_DIR/scenarios"),
    include_dir!("$CARGO_MANIFEST_DIR/worlds"),
    include_dir!("$CARGO_MANIFEST_DIR/rules"),
    include_dir!("$CARGO_MANIFEST_DIR/agents"),
];

#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub name: &'static str,
    pub class: &'static str,
    pub description: String,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::Scenario, Self::World, Self::Rules, Self::Agents];

    pub fn items(self) -> impl Iterator<Item = Item> {
        CATALOGUE.lines().filter_map(move |line| {
            let mut columns = line.split('\t');
            let name = (columns.next()? == self.to_string()).then(|| columns.next())??;
            let class = columns.next().unwrap_or_default();
            let listed = columns.next().map(str::to_owned);
            let description = listed.or_else(|| scenario::description(&self.get(name)?.text))?;
            Some(Item { name, class, description })
        })
    }

    pub(super) fn how_to_give(self) -> Phrase {
        let kind = ["a scenario", "a world", "a rules file", "an agents file"][self as usize];
        phrase![kind, ": ", Hint::LoadAs(self)]
    }

    pub fn get(self, name: &str) -> Option<Source> {
        let mut files = FOLDERS[self as usize].files();
        let is_called =
            |stem: &str| stem == name || self == Self::Rules && folded(stem) == folded(name);
        let file = files
            .find(|it| it.path().file_stem().and_then(OsStr::to_str).is_some_and(is_called))?;
        Source::read(name, file.contents()).ok()
    }
}

/// A rule's name is written in many ways: `Day & Night`, `DayAndNight`, `day-and-night`.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('&', "and").replace([' ', '-', '_'], "")
}
