//! Which species, zones and interventions a scenario file has. They are found before any value is
//! read, so that one may name another that comes later.

use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use super::{INTERVENTIONS, SPECIES, ZONES, spanned};
use crate::{
    error::{Error, Result},
    formats::Source,
    model::{Settings, classic},
};

pub(super) type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

/// In the order of the file, which the parser does not keep.
pub(super) fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// The settings before the file gives any value.
pub(super) fn declare(source: &Source, document: &DeTable) -> Result<Settings> {
    let at = |entry: Entry| {
        let name = spanned(source, entry.0.span());
        move |error| source.locate(name, error)
    };
    let declared = members(source, document, SPECIES)?;
    let mut settings = if declared.is_empty() { Settings::default() } else { Settings::blank() };
    let is_classic =
        |entry: &Entry| !declared.is_empty() && classic::is_classic_name(entry.0.get_ref());
    let classics: Vec<Entry> = entries(document).into_iter().filter(is_classic).collect();

    let mut species = [declared.as_slice(), &classics].concat();
    species.sort_by_key(|(key, _)| key.span().start);
    for entry in species {
        add_species(&mut settings, entry.0.get_ref()).map_err(at(entry))?;
    }
    for entry in classics {
        classic::define(&mut settings, entry.0.get_ref()).map_err(at(entry))?;
    }
    for entry in members(source, document, ZONES)? {
        settings.add_zone(entry.0.get_ref()).map_err(at(entry))?;
    }
    for entry in members(source, document, INTERVENTIONS)? {
        settings.add_intervention(entry.0.get_ref()).map_err(at(entry))?;
        check_complete(entry).map_err(at(entry))?;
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
pub(super) fn members<'a>(
    source: &Source,
    document: &'a DeTable<'a>,
    group: &str,
) -> Result<Vec<Entry<'a>>> {
    let misshapen = |span| {
        let error = Error::new(format!("[{group}] holds a table for each name"))
            .help(format!("write [{group}.NAME] on a line of its own, and its settings below"));
        source.locate(spanned(source, span), error)
    };
    let Some((key, value)) = document.get_key_value(group) else { return Ok(Vec::new()) };
    let members = entries(value.get_ref().as_table().ok_or_else(|| misshapen(key.span()))?);
    match members.iter().find(|(_, value)| !value.get_ref().is_table()) {
        Some((key, _)) => Err(misshapen(key.span())),
        None => Ok(members),
    }
}

/// With these left to their defaults, an intervention would silently do nothing.
fn check_complete((name, table): Entry) -> Result<()> {
    let keys = || table.get_ref().as_table().into_iter().flat_map(DeTable::keys);
    let has = |wanted: &str| keys().any(|key| key.get_ref() == wanted);
    let is_known = |key: &str| Settings::is_intervention_field(key);
    let (lack, help) = if !keys().all(|key| is_known(key.get_ref())) {
        // The mistyped key is the better thing to report.
        return Ok(());
    } else if !has("at") {
        ("at", "say after which tick it acts, as in `at = 300`")
    } else if (has("remove") || has("add")) && !has("amount") {
        ("amount", "say how many, as in `amount = 20`, or `amount = \"50%\"` to remove half")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the intervention `{}` has no `{lack}`", name.get_ref())).help(help))
}
