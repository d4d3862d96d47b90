//! From a scenario file to what it asks for, with every value checked at its line.

use std::{ops::Range, path::Path, sync::Arc};

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{
    File, INTERVENTIONS, SPECIES, TOP_KEYS, ZONES,
    declarations::{Entry, declare, entries, members},
    spanned,
};
use crate::{
    error::{Error, Result, clipped},
    formats::{Layer, Opener, Source, world::Pattern},
    model::{Form, Owner, Setting, Settings, classic, decimal::parse_number},
};

/// A parsed document takes many times the memory of its text, long strings aside.
const MAX_BYTES: usize = 1 << 20;
const GROUPS: [&str; 3] = [SPECIES, ZONES, INTERVENTIONS];

/// Paths in the file are relative to `folder`. A bundled scenario has none, and names only what
/// is bundled.
pub(crate) fn read(source: Source, folder: Option<&Path>, opener: &mut Opener) -> Result<Layer> {
    let document = parse(&source)?;
    let settings = declare(&source, &document)?;
    let layer = Layer { declarations: Some(Arc::new(settings.clone())), ..Layer::default() };
    let mut reader =
        Reader { source: &source, folder, opener, settings, layer, places: Vec::new() };
    for entry in entries(&document) {
        match entry.0.get_ref().as_ref() {
            group if GROUPS.contains(&group) => {
                members(&source, &document, group)?
                    .into_iter()
                    .try_for_each(|it| reader.section(it))?;
            }
            _ => reader.top_entry(entry)?,
        }
    }
    let Reader { layer, places, .. } = reader;
    drop(document);
    Ok(Layer { file: Some(Arc::new(File { source, places })), ..layer })
}

fn parse(source: &Source) -> Result<DeTable<'_>> {
    let is_long = |kind| matches!(kind, TokenKind::MlLiteralString | TokenKind::MlBasicString);
    let tokens = toml_parser::Source::new(&source.text).lex();
    let mut bytes = 0;
    for token in tokens {
        bytes += if is_long(token.kind()) { 1 } else { token.span().len() };
        if bytes > MAX_BYTES {
            return Err(source
                .error("over the limit of 1 MiB for a scenario file")
                .help("keep cells and agents in files of their own, and name those"));
        }
    }
    let document = DeTable::parse(&source.text).map_err(|error| {
        let part = spanned(source, error.span().unwrap_or(0..0));
        let help = match source.from(part).lines().next().is_some_and(str::is_ascii) {
            _ if error.message().contains("duplicate") => "give each table and each key once",
            true => "write `key = value` lines, with text in quotes, as in size = \"80x25\"",
            false => "put text in straight quotes, and also any name with letters beyond a to z",
        };
        source.locate(part, Error::new(format!("not valid TOML: {}", error.message())).help(help))
    });
    document.map(toml::Spanned::into_inner)
}

struct Reader<'a> {
    source: &'a Source,
    folder: Option<&'a Path>,
    opener: &'a mut Opener,
    /// With the values read so far.
    settings: Settings,
    layer: Layer,
    places: Vec<(String, Range<usize>)>,
}

impl Reader<'_> {
    fn at(&self, span: Range<usize>, error: Error) -> Error {
        if error.is_located() {
            error
        } else {
            self.source.locate(spanned(self.source, span), error)
        }
    }

    fn top_entry(&mut self, entry @ (key, value): Entry) -> Result<()> {
        let (name, is_table) = (key.get_ref().as_ref(), value.get_ref().is_table());
        let is_section = ["grass", "zombies"].contains(&name) || classic::is_classic_name(name);
        if is_section && is_table {
            self.section(entry)
        } else if TOP_KEYS.contains(&name) && !is_table {
            let set =
                as_text(value.get_ref()).and_then(|text| self.set_top(name, &text, value.span()));
            set.map_err(|error| self.at(value.span(), error))
        } else if name.contains('.') {
            self.setting(name, entry)
        } else {
            Err(self.at(key.span(), self.unknown_top_key(name, is_section, is_table)))
        }
    }

    fn set_top(&mut self, key: &str, text: &str, span: Range<usize>) -> Result<()> {
        let name = Path::new(text);
        match key {
            "description" => self.layer.description = Some(text.to_owned()),
            "world" => self.layer.world = Some(self.world(text, span)?),
            "rules" => self.layer.set_rules(self.opener.rules(name, self.folder)?),
            "agents" => {
                self.layer.agents = Some(match self.inline(text, span)? {
                    Some(source) => self.opener.read_agents(source)?,
                    None => self.opener.agents(name, self.folder)?,
                });
            }
            "size" => self.layer.size = Some(text.parse()?),
            "edges" => self.layer.edges = Some(text.parse()?),
            "seed" => self.layer.seed = Some(parse_number(text)?),
            "ticks" => self.layer.ticks = Some(parse_number(text)?),
            _ => self.layer.speed = Some(text.parse()?),
        }
        Ok(())
    }

    fn world(&mut self, text: &str, span: Range<usize>) -> Result<Arc<Pattern>> {
        match self.inline(text, span)? {
            Some(source) => self.opener.read_world(&source),
            None => self.opener.world(Path::new(text), self.folder),
        }
    }

    /// A string of several lines is the contents of a file, and not its name.
    fn inline(&self, text: &str, span: Range<usize>) -> Result<Option<Source>> {
        if !text.contains('\n') {
            return Ok(None);
        }
        let written = spanned(self.source, span);
        // TOML drops a line end that comes straight after the opening quotes.
        let begins_below = written.trim_start_matches(['"', '\'']).starts_with('\n');
        let lines_above = self.source.line_of(written) - usize::from(!begins_below);
        Ok(Some(Source { lines_above, ..Source::read(&self.source.name, text.as_bytes())? }))
    }

    /// The table of the grass, the zombies, a species, a zone or an intervention.
    fn section(&mut self, (name, table): Entry) -> Result<()> {
        self.places.push((name.get_ref().to_string(), name.span()));
        let settings = table.get_ref().as_table().map(entries).unwrap_or_default();
        settings.into_iter().try_for_each(|entry| {
            self.setting(&format!("{}.{}", name.get_ref(), entry.0.get_ref()), entry)
        })
    }

    fn setting(&mut self, key: &str, (name, value): Entry) -> Result<()> {
        let setting =
            self.settings.find(key).map_err(|error| self.at(name.span(), misplaced(key, error)))?;
        self.places.push((key.to_owned(), value.span()));
        let text = match (value.get_ref(), self.settings.form(&setting)) {
            (DeValue::Table(table), Form::Table(_)) if setting.entry.is_none() => {
                self.set(key, "none", value.span())?;
                return self.entries_of(&setting, key, table);
            }
            (DeValue::Array(_), Form::List(_) | Form::Table(_)) => flattened(value.get_ref()),
            (single, _) => as_text(single),
        };
        let text = text.map_err(|error| self.at(value.span(), error.about(key)))?;
        if setting.is_map() && text != "none" {
            let map =
                self.world(&text, value.span()).map_err(|error| self.at(value.span(), error))?;
            self.layer.maps.push((key.to_owned(), map));
            return Ok(());
        }
        self.set(key, &text, value.span())
    }

    /// What an intervention sets may be written with dots and no quotes, which makes tables.
    fn entries_of(&mut self, setting: &Setting, path: &str, table: &DeTable) -> Result<()> {
        let holds_keys = matches!(setting.owner, Owner::Intervention(_));
        entries(table).into_iter().try_for_each(|(name, value)| {
            let (key, span) =
                (format!("{path}.{}", name.get_ref()), name.span().start..value.span().end);
            let text = match value.get_ref() {
                DeValue::Table(inner) if holds_keys && !name.get_ref().contains('.') => {
                    return self.entries_of(setting, &key, inner);
                }
                several if holds_keys => flattened(several),
                single => as_text(single),
            };
            self.set(&key, &text.map_err(|error| self.at(span.clone(), error))?, span)
        })
    }

    fn set(&mut self, key: &str, text: &str, span: Range<usize>) -> Result<()> {
        self.settings.set(key, text).map_err(|error| self.at(span, error))?;
        self.layer.settings.push((key.to_owned(), text.to_owned()));
        Ok(())
    }

    fn unknown_top_key(&self, key: &str, is_section: bool, is_table: bool) -> Error {
        if is_section {
            return Error::new(format!("`{key}` is a table of settings"))
                .help(format!("write [{key}] on a line of its own, and its settings below"));
        }
        let error = Error::new(format!("unknown key `{}`", clipped(key)));
        if is_table {
            let classics = classic::SPECIES.iter().map(|species| species.0);
            let tables = GROUPS.into_iter().chain(["grass", "zombies"]).chain(classics);
            let new_species =
                format!("for a species of that name, write [species.{}]", clipped(key));
            return error.help(new_species).suggest(key, tables);
        }
        let settings: Vec<String> = self.settings.all().map(|setting| setting.key).collect();
        error
            .help(format!(
                "the keys are {}, and those that `pasture settings` lists",
                TOP_KEYS.join(", ")
            ))
            .suggest(key, TOP_KEYS.into_iter().chain(settings.iter().map(String::as_str)))
    }
}

/// Better advice, if an unknown setting is a key that belongs at the top.
fn misplaced(key: &str, error: Error) -> Error {
    match key.rsplit('.').next() {
        Some(name) if TOP_KEYS.contains(&name) && key != "grass.rules" => {
            error.help(format!("move `{name}` above the first table"))
        }
        _ => error,
    }
}

/// A value, a list or a table as it would be written on the command line.
fn flattened(value: &DeValue) -> Result<String> {
    let items: Vec<String> = match value {
        DeValue::Array(items) => {
            items.iter().map(|it| as_text(it.get_ref())).collect::<Result<_>>()?
        }
        DeValue::Table(table) => {
            let pair = |(name, value): Entry| {
                Ok(format!("{}={}", name.get_ref(), as_text(value.get_ref())?))
            };
            entries(table).into_iter().map(pair).collect::<Result<_>>()?
        }
        single => return as_text(single),
    };
    Ok(if items.is_empty() { "none".to_owned() } else { items.join(",") })
}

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
