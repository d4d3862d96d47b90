//! Which species, zones and interventions a scenario file has. They are found before any value is
//! read, so that one may name another that comes later.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::{INTERVENTIONS, SPECIES, ZONES, at};
use crate::{formats::prelude::*, model::classic};

/// A key and its value, with their places in the file.
pub(super) struct Entry<'a> {
    pub name: &'a str,
    pub value: &'a DeValue<'a>,
    pub name_at: Range<usize>,
    pub value_at: Range<usize>,
}

/// In the order of the file, which the parser does not keep.
pub(super) fn entries<'a>(table: &'a DeValue<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (name, value) in table.as_table().into_iter().flat_map(DeTable::iter) {
        let (name_at, value_at) = (name.span(), value.span());
        entries.push(Entry { name: name.get_ref(), value: value.get_ref(), name_at, value_at });
    }
    crate::sort::by_key(&mut entries, |entry| entry.name_at.start);
    entries
}

/// The settings before the file gives any value.
pub(super) fn declare(source: &Source, top: &[Entry]) -> Result<Settings> {
    let blame =
        |entry: &Entry, result: Result<()>| result.map_err(|it| at(source, &entry.name_at, it));
    let declared = members(source, top, SPECIES)?;
    let mut settings = if declared.is_empty() { Settings::default() } else { Settings::blank() };
    let classics =
        top.iter().filter(|it| !declared.is_empty() && classic::is_classic_name(it.name));

    let mut species: Vec<&Entry> = declared.iter().chain(classics.clone()).collect();
    crate::sort::by_key(&mut species, |entry| entry.name_at.start);
    for entry in species {
        blame(entry, add_species(&mut settings, entry.name))?;
    }
    for entry in classics {
        blame(entry, classic::define(&mut settings, entry.name))?;
    }
    for entry in &members(source, top, ZONES)? {
        blame(entry, settings.add_zone(entry.name))?;
    }
    for entry in &members(source, top, INTERVENTIONS)? {
        blame(entry, settings.add_intervention(entry.name).and(check_complete(entry)))?;
    }
    Ok(settings)
}

fn add_species(settings: &mut Settings, name: &str) -> Result<()> {
    if settings.names.find_species(name).is_some() {
        return Err(Error::new(format!("there are both [{name}] and [species.{name}]")).help(format!(
            "keep one: [{name}] begins from the classic values, and [species.{name}] from the defaults"
        )));
    }
    settings.add_species(name)
}

/// The tables inside `[species]`, `[zones]` or `[interventions]`.
fn members<'a>(source: &Source, top: &[Entry<'a>], group: &str) -> Result<Vec<Entry<'a>>> {
    let Some(whole) = top.iter().find(|entry| entry.name == group) else { return Ok(Vec::new()) };
    let members = entries(whole.value);
    if let Some(odd) = members.iter().chain([whole]).find(|entry| !entry.value.is_table()) {
        let error = Error::new(format!("[{group}] holds a table for each name"))
            .help(format!("write [{group}.NAME] on a line of its own, and its settings below"));
        return Err(at(source, &odd.name_at, error));
    }
    Ok(members)
}

/// With these left to their defaults, an intervention would silently do nothing.
fn check_complete(table: &Entry) -> Result<()> {
    let has = |key: &str| table.value.get(key).is_some();
    let is_known = |entry: &Entry| Settings::is_intervention_field(entry.name);
    let (lack, help) = if !entries(table.value).iter().all(is_known) {
        // The mistyped key is the better thing to report.
        return Ok(());
    } else if !has("at") {
        ("at", "say after which tick it acts, as in `at = 300`")
    } else if (has("remove") || has("add")) && !has("amount") {
        ("amount", "say how many, as in `amount = 20`, or `amount = \"50%\"` to remove half")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the intervention `{}` has no `{lack}`", table.name)).help(help))
}
