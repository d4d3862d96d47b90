//! Scenario files: TOML that names a world, rules and agents, and gives settings.

use std::{ops::Range, path::Path};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Layer, Opener, Source, fields::content_lines};
use crate::{
    error::{Error, Result, clipped},
    model::{Setting, Settings, Species, parse_number},
};

const KEYS: [&str; 9] =
    ["description", "world", "rules", "agents", "size", "edges", "seed", "ticks", "speed"];
/// A parsed document takes many times the memory of its text.
const MAX_BYTES: usize = 1 << 20;

/// Whether the file begins with TOML keys or tables. An RLE header is neither.
pub(super) fn resembles(source: &Source) -> bool {
    let is_name = |name: &str| {
        name.len() > 2 && name.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c))
    };
    let is_toml = |line: &str| match line.strip_prefix('[') {
        Some(table) => is_name(table.trim_end_matches(']').trim()),
        None => line.split_once('=').is_some_and(|(key, _)| is_name(key.trim())),
    };
    let start: Vec<&str> = content_lines(source.head()).take(2).collect();
    !start.is_empty() && start.into_iter().all(is_toml)
}

/// Paths in the file are relative to `folder`. A bundled scenario has none, and names only what
/// is bundled.
pub(super) fn read(source: &Source, folder: Option<&Path>, opener: &mut Opener) -> Result<Layer> {
    if source.text.len() > MAX_BYTES {
        return Err(source
            .error("over the limit of 1 MiB for a scenario file")
            .help("keep cells and agents in files of their own, and name those"));
    }
    let document = DeTable::parse(&source.text).map_err(|error| {
        let invalid = Error::new(format!("not valid TOML: {}", error.message()))
            .help("write `key = value` lines, with text in quotes, as in size = \"80x25\"");
        source.locate(spanned(source, error.span().unwrap_or(0..0)), invalid)
    })?;
    let mut reader = Reader { source, folder, opener, layer: Layer::default() };
    for (key, value) in document.get_ref() {
        reader.entry(key.get_ref(), spanned(source, key.span()), value)?;
    }
    Ok(reader.layer)
}

/// The `description` of a scenario file, if it has one.
pub(super) fn description(text: &str) -> Option<String> {
    let document = DeTable::parse(text).ok()?;
    Some(document.get_ref().get("description")?.get_ref().as_str()?.to_owned())
}

fn spanned(source: &Source, span: Range<usize>) -> &str {
    source.text.get(span).unwrap_or(&source.text[..0])
}

struct Reader<'a> {
    source: &'a Source,
    folder: Option<&'a Path>,
    opener: &'a mut Opener,
    layer: Layer,
}

impl Reader<'_> {
    fn entry(&mut self, key: &str, key_text: &str, value: &Spanned<DeValue>) -> Result<()> {
        let source = self.source;
        let is_species = Species::ALL.iter().any(|species| species.name() == key);
        if let (true, Some(table)) = (is_species, value.get_ref().as_table()) {
            return table.iter().try_for_each(|(name, value)| {
                let key = format!("{key}.{}", name.get_ref());
                self.entry(&key, spanned(source, name.span()), value)
            });
        }
        if !KEYS.contains(&key) && Setting::named(key).is_err() {
            return Err(
                source.locate(key_text, unknown_key(key, is_species, value.get_ref().is_table()))
            );
        }
        let set = as_text(value.get_ref()).and_then(|text| self.set(key, &text));
        set.map_err(|error| match error.is_located() {
            true => error,
            false => source.locate(spanned(source, value.span()), error),
        })
    }

    fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let (layer, name) = (&mut self.layer, Path::new(text));
        match key {
            "description" => {}
            "world" => layer.world = Some(self.opener.world(name, self.folder)?),
            "rules" => layer.rules = Some(self.opener.rules(name, self.folder)?),
            "agents" => layer.agents = Some(self.opener.agents(name, self.folder)?),
            "size" => layer.size = Some(text.parse()?),
            "edges" => layer.edges = Some(text.parse()?),
            "seed" => layer.seed = Some(parse_number(text)?),
            "ticks" => layer.ticks = Some(parse_number(text)?),
            "speed" => layer.speed = Some(text.parse()?),
            _ => {
                Settings::default().set(key, text)?;
                layer.settings.push((key.to_owned(), text.to_owned()));
            }
        }
        Ok(())
    }
}

fn unknown_key(key: &str, is_species: bool, is_table: bool) -> Error {
    if is_species {
        return Error::new(format!("`{key}` is a table of settings"))
            .help(format!("write [{key}] on a line of its own, and its settings below"));
    }
    let name = key.rsplit('.').next().unwrap_or(key);
    let error = Error::new(format!("unknown key `{}`", clipped(key)));
    if is_table {
        let error = error.help("the tables are [grass], [sheep], [wolves] and [zombies]");
        return error.suggest(key, Species::ALL.map(Species::name).into_iter());
    }
    if KEYS.contains(&name) && key != "grass.rules" {
        return error.help(format!("move `{name}` above the first table"));
    }
    let settings = Setting::ALL.iter().map(|setting| setting.key);
    error
        .help(format!("the keys are {}, and those that `pasture settings` lists", KEYS.join(", ")))
        .suggest(key, KEYS.into_iter().chain(settings))
}

/// A value as it would be written on the command line.
fn as_text(value: &DeValue) -> Result<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Boolean(truth) => Ok(truth.to_string()),
        DeValue::Float(number) => Ok(number.as_str().to_owned()),
        DeValue::Integer(number) => Ok(i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string())),
        other => {
            Err(Error::new(format!("expected a single value, but found this {}", other.type_str()))
                .help("write a number, true or false, or text in quotes such as \"80x25\""))
        }
    }
}
