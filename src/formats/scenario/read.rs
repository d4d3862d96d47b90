//! From a scenario file to what it asks for, with every value checked at its line.

use std::{ops::Range, path::Path, sync::Arc};

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{
    File, TOP_KEYS, at,
    declarations::{Entry, declare, entries, says_no_grass},
    spanned,
};
use crate::{
    error::nearest,
    formats::{
        Contents, Opener, Overrides, bundled::Category, maps::SettingFile, open::bundled_for,
        prelude::*,
    },
    model::{Form, Group, Lesson, Owner, classic, decimal::parse_number},
};

/// A parsed document takes many times the memory of its text, long strings aside.
const MAX_BYTES: usize = 1 << 20;

/// Paths in the file are relative to `folder`. A bundled scenario has none, and names only what
/// is bundled.
pub(crate) fn read(
    source: Source,
    folder: Option<&Path>,
    opener: &mut Opener,
) -> Result<Overrides> {
    let document = DeValue::Table(parse(&source)?);
    let top = entries(&document);
    if top.is_empty() {
        let help = "write at least one key; the shell empties a file before `>` writes to it";
        return Err(source.error("this scenario is empty").help(help));
    }
    let settings = declare(&source, &top)?;
    let declarations = Some(Arc::new(settings.clone()));
    let (overrides, places) = (Overrides { declarations, ..Overrides::default() }, Vec::new());
    let mut reader = Reader { source: &source, folder, opener, settings, overrides, places };
    // It says how to read the world.
    let (alive, others): (Vec<_>, Vec<_>) = top.iter().partition(|entry| entry.name == "alive");
    alive.into_iter().chain(others).try_for_each(|entry| reader.top_entry(entry))?;
    let Reader { overrides, places, .. } = reader;
    drop(document);
    Ok(Overrides { file: Some(Arc::new(File { source, places })), ..overrides })
}

fn parse(source: &Source) -> Result<DeTable<'_>> {
    let is_long = |kind| matches!(kind, TokenKind::MlLiteralString | TokenKind::MlBasicString);
    let tokens = toml_parser::Source::new(&source.text).lex();
    let lengths = tokens.map(|token| if is_long(token.kind()) { 1 } else { token.span().len() });
    if lengths.sum::<usize>() > MAX_BYTES {
        let error = source.error("over the limit of 1 MiB for a scenario file");
        return Err(error.help("keep cells and agents in files of their own, and name those"));
    }
    let document = DeTable::parse(&source.text).map_err(|error| {
        let part = spanned(source, &error.span().unwrap_or(0..0));
        let help = match source.from(part).lines().next().is_some_and(str::is_ascii) {
            _ if error.message().contains("duplicate") => "give each table and each key once",
            _ if is_in_open_string(source, part) => {
                "for a formula of several lines, put \"\"\" at both its ends"
            }
            true => "write `key = value` lines, with text in quotes, as in size = \"80x25\"",
            false => "put text in straight quotes, and also any name with letters beyond a to z",
        };
        source.at(part, format!("not valid TOML: {}", error.message())).help(help)
    });
    document.map(toml::Spanned::into_inner)
}

/// Whether the line of a fault, or the one above, opens quotes and does not close them.
fn is_in_open_string(source: &Source, part: &str) -> bool {
    let line = source.line_of(part) - source.lines_above;
    let mut near = source.text.lines().skip(line.saturating_sub(2)).take(line.min(2));
    near.any(|it| it.matches('"').count() == 1 && it.contains('('))
}

struct Reader<'a> {
    source: &'a Source,
    folder: Option<&'a Path>,
    opener: &'a mut Opener,
    /// With the values read so far.
    settings: Settings,
    overrides: Overrides,
    places: Vec<(String, Range<usize>)>,
}

impl Reader<'_> {
    fn top_entry(&mut self, entry: &Entry) -> Result<()> {
        let (name, is_table) = (entry.name, entry.value.is_table());
        let is_section = ["grass", "zombies"].contains(&name) || classic::is_classic_name(name);
        if Group::ALL.map(Group::table).contains(&name) {
            entries(entry.value).iter().try_for_each(|member| self.section(member.name, member))
        } else if is_section && is_table {
            self.section(name, entry)
        } else if says_no_grass(entry) {
            Ok(())
        } else if TOP_KEYS.contains(&name) && !is_table {
            self.set_top(entry).map_err(|error| at(self.source, &entry.value_at, error))
        } else if name.contains('.') {
            self.setting(name, entry).map_err(|error| at(self.source, &entry.value_at, error))
        } else {
            Err(at(self.source, &entry.name_at, self.unknown_top_key(entry, is_section)))
        }
    }

    fn set_top(&mut self, entry: &Entry) -> Result<()> {
        if entry.name == "questions" {
            Arc::make_mut(&mut self.overrides.lesson).questions = self.questions(entry.value)?;
            return Ok(());
        }
        let text = if entry.name == "alive" { flattened } else { as_text }(entry.value)?;
        if ["world", "rules", "size"].contains(&entry.name) {
            self.places.push((entry.name.to_owned(), entry.value_at.clone()));
        }
        match entry.name {
            "alive" => self.overrides.alive = Some(text),
            "description" => self.overrides.description = Some(text),
            "about" => Arc::make_mut(&mut self.overrides.lesson).about = Lesson::paragraph(&text)?,
            "world" => {
                let contents = self.file(&text, entry, &[Category::World])?;
                let world = self.opener.world_in(&contents, self.overrides.alive.as_deref())?;
                self.overrides.world = Some(world);
            }
            "rules" => self.overrides.set_rules(self.opener.rules(text.as_ref(), self.folder)?),
            "agents" => {
                let source = self.file(&text, entry, &[Category::Agents])?.into_text()?;
                self.overrides.agents = Some(self.opener.read_agents(source)?);
            }
            "size" => self.overrides.size = Some(text.parse()?),
            "edges" => self.overrides.edges = Some(text.parse()?),
            "seed" => self.overrides.seed = Some(parse_number(&text)?),
            "ticks" => self.overrides.ticks = Some(parse_number(&text)?),
            "speed" => self.overrides.speed = Some(text.parse()?),
            key => self.set(key, &text)?,
        }
        Ok(())
    }

    fn questions(&self, list: &DeValue) -> Result<Vec<String>> {
        let slip = |what: &str| Error::new(what).help(r#"write questions = ["Why?", "What if?"]"#);
        let items = list.as_array().ok_or_else(|| slip("`questions` must be a list"))?;
        if items.len() > Lesson::MAX_QUESTIONS {
            let most = Lesson::MAX_QUESTIONS;
            return Err(Error::new(format!("over the limit of {most} questions")));
        }
        let mut questions = Vec::new();
        for item in items.iter() {
            let text = item.get_ref().as_str().filter(|it| !it.trim().is_empty());
            let question = match text.map(Lesson::paragraph) {
                None => Err(slip("a question must be some text in quotes")),
                Some(Ok(it)) if questions.contains(&it) => Err(Error::new("this is asked twice")),
                Some(other) => other,
            };
            questions.push(question.map_err(|error| at(self.source, &item.span(), error))?);
        }
        Ok(questions)
    }

    /// A string of several lines is the contents of a file, and not its name.
    fn file(&mut self, text: &str, entry: &Entry, bundled: &[Category]) -> Result<Contents> {
        if !text.contains('\n') {
            return self.opener.find(Path::new(text), self.folder, bundled);
        }
        let written = spanned(self.source, &entry.value_at);
        // TOML drops a line end that comes straight after the opening quotes.
        let begins_below = written.trim_start_matches(['"', '\'']).starts_with('\n');
        let lines_above = self.source.line_of(written) - usize::from(!begins_below);
        let source = Source::read(&self.source.name, text.as_bytes())?;
        Ok(Contents::Text(Source { lines_above, ..source }))
    }

    /// All that the file says of one owner of settings, whose keys begin with `path`.
    fn section(&mut self, path: &str, table: &Entry) -> Result<()> {
        if !table.value.is_table() {
            return self.setting(path, table).map_err(|it| at(self.source, &table.value_at, it));
        }
        self.places.push((path.to_owned(), table.name_at.clone()));
        let has = |key| table.value.get(key).is_some();
        if has("where") && !has("amount") && self.settings.find(&format!("{path}.amount")).is_ok() {
            self.set(&format!("{path}.amount"), "100%")?;
        }
        entries(table.value).iter().try_for_each(|entry| {
            let key = format!("{path}.{}", entry.name);
            if entry.name == "attributes" && self.settings.names.find_species(path).is_some() {
                let all = entries(entry.value);
                return all
                    .iter()
                    .try_for_each(|it| self.section(&format!("{key}.{}", it.name), it));
            }
            self.setting(&key, entry).map_err(|error| at(self.source, &entry.value_at, error))
        })
    }

    fn setting(&mut self, key: &str, entry: &Entry) -> Result<()> {
        let unknown = |error| at(self.source, &entry.name_at, misplaced(key, error));
        let setting = self.settings.find(key).map_err(unknown)?;
        let key = &setting.key;
        self.places.push((key.clone(), entry.value_at.clone()));
        let text = match (entry.value, self.settings.form(&setting)) {
            (DeValue::Table(_), Form::Table(_)) if setting.entry.is_none() => {
                self.set(key, "none")?;
                let holds_keys = matches!(setting.owner, Owner::Intervention(_));
                return self.table(key, entry.value, holds_keys);
            }
            (DeValue::Array(_), Form::List(_) | Form::Table(_)) => flattened(entry.value),
            (list, _) if setting.field.name == "alive" => flattened(list),
            (single, _) => as_text(single),
        };
        let text = text.map_err(|error| error.about(key))?;
        if setting.is_map() && !text.eq_ignore_ascii_case("none") {
            let contents = self.file(&text, entry, bundled_for(setting.owner))?;
            let file = SettingFile::of(setting.owner, contents, &mut self.opener.warnings)?;
            self.overrides.maps.push((key.to_owned(), file));
            return Ok(());
        }
        self.set(key, &text)
    }

    /// What an intervention sets may be written with dots and no quotes, which makes tables.
    fn table(&mut self, path: &str, table: &DeValue, holds_keys: bool) -> Result<()> {
        entries(table).into_iter().try_for_each(|Entry { name, value, name_at, value_at }| {
            let key = format!("{path}.{name}");
            if holds_keys && value.is_table() && !name.contains('.') {
                return self.table(&key, value, true);
            }
            let text = if holds_keys { flattened(value) } else { as_text(value) };
            self.places.push((key.clone(), value_at.clone()));
            let set = text.and_then(|text| self.set(&key, &text));
            set.map_err(|error| at(self.source, &(name_at.start..value_at.end), error))
        })
    }

    fn set(&mut self, key: &str, text: &str) -> Result<()> {
        self.overrides.settings.push((key.to_owned(), text.to_owned()));
        self.settings.set(key, text)
    }

    fn unknown_top_key(&self, entry: &Entry, is_section: bool) -> Error {
        let key = entry.name;
        if is_section {
            let error = Error::new(format!("`{key}` is a table of settings"))
                .help(format!("write [{key}] on a line of its own, and its settings below"));
            return if key == "grass" { error.more_help("or grass = \"none\"") } else { error };
        }
        let error = Error::new(format!("unknown key `{}`", clipped(key)));
        if entry.value.is_table() {
            return unknown_table(entry, error);
        }
        let settings: Vec<String> = self.settings.all().map(|setting| setting.key).collect();
        let known = TOP_KEYS.iter().copied().chain(settings.iter().map(String::as_str));
        let keys = TOP_KEYS.join(", ");
        let help = phrase![format!("the keys are {keys}, and those that "), Hint::SettingsList];
        error.help(help).suggest(key, known)
    }
}

/// The table may lack the name of its group, or have a slip in its own.
fn unknown_table(table: &Entry, error: Error) -> Error {
    let keys = entries(table.value);
    let known_keys = |&group: &Group| {
        let mut trial = Settings::blank();
        let declared = trial.declare(group, "it");
        let knows = |key: &&Entry| trial.find(&format!("it.{}", key.name)).is_ok();
        declared.map_or(0, |()| keys.iter().take(10).filter(knows).count())
    };
    let groups =
        [Group::Interventions, Group::Zones, Group::Globals, Group::Layers, Group::Species];
    if table.name == "patches" {
        return error.help("for a number on every cell, write [layers.NAME]");
    }
    let group = groups.into_iter().max_by_key(known_keys).unwrap_or(Group::Species);
    let (name, kind) = (clipped(table.name), group.singular());
    let error = error.help(format!("for the {kind} {name}, write [{}.{name}]", group.table()));

    let tables = Group::ALL.map(Group::table).into_iter().chain(["grass", "zombies"]);
    let is_near =
        |it: &&str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), it) > 0.6;
    match nearest(&name, tables.chain(classic::SPECIES.map(|it| it.0)).filter(is_near)) {
        Some(meant) => error.help_first(format!("did you mean `{meant}`?")),
        None => error,
    }
}

/// Better advice, if an unknown setting is a key that belongs at the top.
fn misplaced(key: &str, error: Error) -> Error {
    match key.rsplit('.').next() {
        Some(name)
            if (TOP_KEYS.contains(&name) || name == "grass" && key.contains('.'))
                && key != "grass.rules" =>
        {
            error.help(format!("move `{name}` above the first table"))
        }
        _ => error,
    }
}

/// A value, a list or a table as it would be written on the command line.
fn flattened(value: &DeValue) -> Result<String> {
    let pair = |entry: Entry| Ok(format!("{}={}", entry.name, as_text(entry.value)?));
    let items: Result<Vec<String>> = match value {
        DeValue::Array(items) => items.iter().map(|it| as_text(it.get_ref())).collect(),
        DeValue::Table(_) => entries(value).into_iter().map(pair).collect(),
        single => return as_text(single),
    };
    items.map(|items| if items.is_empty() { "none".to_owned() } else { items.join(",") })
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
