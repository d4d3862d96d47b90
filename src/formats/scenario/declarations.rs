//! All that a scenario file names. It is found before any value is
//! read, so that one may name another that comes later.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::at;
use crate::{
    formats::prelude::*,
    model::{Group, SpeciesId, classic},
};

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
    let declared = members(source, top, Group::Species)?;
    let lacks_grass = top.iter().any(says_no_grass);
    let is_classic = declared.is_empty() && !lacks_grass;
    let mut settings = if is_classic { Settings::default() } else { Settings::blank() };
    settings.names.lacks_grass = lacks_grass;
    let classics = top.iter().filter(|it| classic::is_classic_name(it.name));

    let mut species: Vec<&Entry> = declared.iter().chain(classics.clone()).collect();
    crate::sort::by_key(&mut species, |entry| entry.name_at.start);
    if !is_classic {
        species.iter().try_for_each(|it| blame(it, add_species(&mut settings, it.name)))?;
        classics
            .into_iter()
            .try_for_each(|it| blame(it, classic::define(&mut settings, it.name)))?;
    }
    for group in Group::ALL.into_iter().filter(|&group| group != Group::Species) {
        for entry in &members(source, top, group)? {
            blame(entry, settings.declare(group, entry.name))?;
            blame(
                entry,
                if group == Group::Interventions { check_complete(entry) } else { Ok(()) },
            )?;
        }
    }
    for entry in species {
        declare_attributes(source, settings.species_named(entry.name)?, entry, &mut settings)?;
    }
    Ok(settings)
}

pub(super) fn says_no_grass(entry: &Entry) -> bool {
    entry.name == "grass" && entry.value.as_str().is_some_and(|it| it.eq_ignore_ascii_case("none"))
}

fn declare_attributes(
    source: &Source,
    id: SpeciesId,
    species: &Entry,
    settings: &mut Settings,
) -> Result<()> {
    let Some(all) = species.value.get("attributes") else { return Ok(()) };
    if !all.get_ref().is_table() {
        let error = Error::new("`attributes` holds a value for each name")
            .help("write a line for each, as in attributes.size = 1");
        return Err(at(source, &all.span(), error));
    }
    entries(all.get_ref()).iter().try_for_each(|entry| {
        settings
            .declare_attribute(id, entry.name)
            .map_err(|error| at(source, &entry.name_at, error))
    })
}

fn add_species(settings: &mut Settings, name: &str) -> Result<()> {
    if settings.names.find_species(name).is_some() {
        return Err(Error::new(format!("there are both [{name}] and [species.{name}]")).help(format!(
            "keep one: [{name}] begins from the classic values, and [species.{name}] from the defaults"
        )));
    }
    settings.declare(Group::Species, name)
}

/// The entries inside a table such as `[species]`. A parameter or a measure may be a single value.
fn members<'a>(source: &Source, top: &[Entry<'a>], group: Group) -> Result<Vec<Entry<'a>>> {
    let (needs_tables, group) =
        (!matches!(group, Group::Parameters | Group::Measures), group.table());
    let Some(whole) = top.iter().find(|entry| entry.name == group) else { return Ok(Vec::new()) };
    let members = entries(whole.value);
    let tables = if needs_tables { &members[..] } else { &[] };
    if let Some(odd) = tables.iter().chain([whole]).find(|entry| !entry.value.is_table()) {
        let error = Error::new(format!("[{group}] holds a table for each name"))
            .help(format!("write [{group}.NAME] on a line of its own, and its settings below"));
        let constant = "a number that does not change goes under [parameters]";
        let error = if group == "globals" { error.more_help(constant) } else { error };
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
    } else if !has("at") && has("when") {
        ("at", "say when it is tried: `at = 0` and `every = 1` for every tick")
    } else if !has("at") {
        ("at", "say after which tick it acts, as in `at = 300`")
    } else if (has("remove") || has("add")) && !has("amount") && !has("where") {
        ("amount", "say how many, as in `amount = 20`, or `amount = \"50%\"` to remove half")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the intervention `{}` has no `{lack}`", table.name)).help(help))
}
