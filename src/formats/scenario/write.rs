//! A whole scenario as a commented file that needs no other.

use std::{io, iter::repeat};

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};
use unicode_width::UnicodeWidthStr;

use crate::{
    error::printable,
    formats::{Overrides, agents, prelude::*, raster::write_embedded, world::Format},
    formula::Formula,
    model::{Action, Form, Group, Owner, Setting},
};

/// Where comments begin, unless a line is longer.
const COMMENT_COLUMN: usize = 30;

/// `extras` gives what a scenario does not hold: the description, the ticks and the speed, and
/// whether a seed was asked for.
pub(crate) fn write(scenario: &Scenario, extras: &Overrides) -> String {
    let settings = &*scenario.settings;
    let writer = Writer { scenario, settings, defaults: settings.defaults() };
    let (mut text, mut last_header) = (writer.top(extras), String::new());
    for owner in settings.owners().into_iter().filter(|&owner| owner != Owner::Top) {
        let header = header(settings, owner);
        if header != last_header {
            text += &format!("\n[{header}]\n");
            last_header = header;
        }
        text += &writer.lines(owner);
    }
    text
}

struct Writer<'a> {
    scenario: &'a Scenario,
    settings: &'a Settings,
    defaults: Settings,
}

impl Writer<'_> {
    fn top(&self, extras: &Overrides) -> String {
        let (start, names) = (self.scenario, &self.settings.names);
        let agents = (!start.agents.is_empty()).then(|| {
            contents(|out| agents::write(out, names, start.agents.iter().copied(), &start.given))
        });
        let grass = start.grass.as_ref().map(|grass| self.cells(grass, start.off_world.as_deref()));
        let description = extras.description.as_ref().map(|it| printable(it).to_toml_value());
        let facts = [
            ("description", description, ""),
            ("about", paragraph(start.about()), ""),
            ("questions", list(start.questions()), ""),
            ("size", Some(single(start.size())), "Columns and rows"),
            ("edges", Some(single(start.edges())), "wrap for a torus, or wall"),
            ("seed", extras.seed.map(single), "Decides every random choice"),
            ("ticks", extras.ticks.map(single), "How long it runs"),
            ("speed", extras.speed.map(single), "Ticks a second on screen"),
            ("grass", names.lacks_grass.then(|| single("none")), "Neither grass nor zombies"),
        ];
        let changed = self.settings.of(Owner::Top).filter(|it| self.is_given(it));
        let changed = changed.map(|it| (it.field.name, Some(self.value(&it)), it.field.meaning));
        let files = [
            ("world", grass, "The grass at the start"),
            ("agents", agents, "Placed at the start: x, y and kind"),
        ];
        let line = |(key, value, meaning): (&str, Option<String>, &str)| {
            Some(commented(&format!("{key} = {}", value?), meaning))
        };
        let lines = facts.into_iter().chain(changed).chain(files).filter_map(line);
        let intro = "# A line that begins with # shows a default. Remove the # to change it.\n";
        [intro.to_owned()].into_iter().chain(lines).collect()
    }

    /// What is given comes first, and then the defaults as comments.
    fn lines(&self, owner: Owner) -> String {
        let (given, usual): (Vec<Setting>, Vec<Setting>) =
            self.settings.of(owner).partition(|it| self.is_given(it));
        let name = dotted(&self.settings.name_of(owner));
        let pair = |it: &Setting| format!("{} = {}", it.field.name, self.value(it));
        match (owner, &given[..]) {
            (Owner::Parameter(_) | Owner::Measure(_), [only]) => {
                format!("{name} = {}\n", self.value(only))
            }
            (Owner::Parameter(_), all) => format!("{name} = {}\n", inline(all.iter().map(pair))),
            _ => {
                // Only an attribute has a name of several parts, the first of which is the table's.
                let path = name.split_once('.').map_or(String::new(), |it| format!("{}.", it.1));
                let all = repeat("").zip(&given).chain(repeat("# ").zip(&usual));
                let line = |(mark, it): (&str, &Setting)| {
                    commented(&format!("{mark}{path}{}", pair(it)), it.field.meaning)
                };
                all.map(line).collect()
            }
        }
    }

    /// Whether it is not at its default, or a file must give it even there.
    fn is_given(&self, setting: &Setting) -> bool {
        let name = setting.field.name;
        let is_needed = match setting.owner {
            Owner::Intervention(place) => {
                let sets = matches!(self.settings.interventions[place].action(), Action::Set(_));
                name == "at" || name == "amount" && !sets
            }
            owner => owner.main_field() == Some(name),
        };
        is_needed
            || !setting.selects() && self.settings.text(setting) != self.defaults.text(setting)
    }

    fn value(&self, setting: &Setting) -> String {
        if let Some(held) = setting.is_map().then(|| self.file(setting.owner)).flatten() {
            return held;
        }
        // A file that is held here has only what was selected of it.
        match if setting.selects() { &self.defaults } else { self.settings }.form(setting) {
            Form::Single(text) => self.settings.formula_in(setting).map_or(single(text), formula),
            Form::List(items) => items.to_toml_value(),
            Form::Table(entries) => inline(
                entries.iter().map(|(name, it)| format!("{} = {}", name.to_toml_key(), single(it))),
            ),
        }
    }

    fn file(&self, owner: Owner) -> Option<String> {
        match owner {
            Owner::Zone(zone) => Some(self.cells(self.settings.zones[zone].map.0.as_ref()?, None)),
            Owner::Layer(layer) => {
                let (map, size) =
                    (self.settings.layers[layer].map.0.as_ref()?, self.scenario.size());
                Some(contents(|out| {
                    write_embedded(out, size, &|at| map.values[at], map.place.as_ref())
                }))
            }
            Owner::Global(global) => {
                let rows = self.settings.globals[global].data.0.as_ref()?;
                Some(contents(|out| rows.iter().try_for_each(|row| writeln!(out, "{row}"))))
            }
            _ => None,
        }
    }

    /// RLE, unless there is a place on Earth or a missing cell to tell of.
    fn cells(&self, cells: &Plane, missing: Option<&Plane>) -> String {
        let (Scenario { grid, place, .. }, rule) = (self.scenario, self.settings.grass.rule);
        let value = |at| match grid.size.cell_at(at) {
            cell if missing.is_some_and(|it| it.get(cell)) => f64::NAN,
            cell => cells.get(cell).into(),
        };
        contents(|out| match (place, missing) {
            (None, None) => Format::Rle.write(out, cells, *grid, rule),
            _ => write_embedded(out, grid.size, &value, place.as_ref()),
        })
    }
}

/// That of the table which an owner's lines are in.
fn header(settings: &Settings, owner: Owner) -> String {
    let owner = owner.species().map_or(owner, Owner::Species);
    match (owner.group().map(|it| it.0), dotted(&settings.name_of(owner))) {
        (Some(group @ (Group::Parameters | Group::Measures)), _) => group.table().to_owned(),
        (Some(group), name) => format!("{}.{name}", group.table()),
        (None, name) => name,
    }
}

fn dotted(name: &str) -> String {
    name.split('.').map(|part| part.to_toml_key()).collect::<Vec<_>>().join(".")
}

fn inline(pairs: impl Iterator<Item = String>) -> String {
    match pairs.collect::<Vec<_>>().join(", ") {
        all if all.is_empty() => "{}".to_owned(),
        all => format!("{{ {all} }}"),
    }
}

/// With the lines and comments that it was written with.
fn formula(formula: &Formula) -> String {
    let plain = |line: &str| printable(&line.replace(char::is_whitespace, " "));
    let lines: Vec<String> = formula.text().lines().map(plain).collect();
    let indents = lines.iter().skip(1).filter_map(|line| line.find(|symbol| symbol != ' '));
    match indents.min().map(|least| least.min(2)) {
        Some(indent) => multiline(&format!("{:indent$}{}", "", lines.join("\n"))),
        None => lines.concat().to_toml_value(),
    }
}

fn paragraph(text: &str) -> Option<String> {
    let whole_words = textwrap::WordSplitter::NoHyphenation;
    let options = textwrap::Options::new(96).break_words(false).word_splitter(whole_words);
    let options = options.initial_indent("  ").subsequent_indent("  ");
    (!text.is_empty()).then(|| multiline(&(textwrap::fill(text, options) + "\n")))
}

fn list(texts: &[String]) -> Option<String> {
    let lines: String = texts.iter().map(|it| format!("  {},\n", it.to_toml_value())).collect();
    (!texts.is_empty()).then(|| format!("[\n{lines}]"))
}

fn commented(line: &str, comment: &str) -> String {
    let gap = COMMENT_COLUMN.saturating_sub(line.lines().next_back().unwrap_or(line).width());
    match comment {
        "" => format!("{line}\n"),
        _ => format!("{line}{:gap$}  # {comment}\n", ""),
    }
}

/// Numbers that any TOML reader keeps exactly go without quotes.
fn single(value: impl ToString) -> String {
    let text = value.to_string();
    let is_exact = |number: f64| number.abs() < (1u64 << 53) as f64 && number.to_string() == text;
    let is_bare = text.parse().is_ok_and(is_exact) || text.parse::<bool>().is_ok();
    if is_bare { text } else { text.to_toml_value() }
}

/// What `write` writes, as a string of several lines.
fn contents(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any write");
    multiline(&String::from_utf8_lossy(&bytes))
}

fn multiline(text: &str) -> String {
    let string = TomlStringBuilder::new(text);
    string.as_ml_literal().unwrap_or_else(|| string.as_ml_basic()).to_toml_value()
}
