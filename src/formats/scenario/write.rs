//! A whole scenario as a commented file that needs no other.

use std::{io, iter::repeat};

use toml_writer::{ToTomlKey, ToTomlValue};
use unicode_width::UnicodeWidthStr;

use crate::{
    error::printable,
    formats::{Overrides, agents, prelude::*, world::Format},
    model::{Action, Form, Group, Owner, Setting},
};

/// Where comments begin, unless a line is longer.
const COMMENT_COLUMN: usize = 30;

/// `extras` gives what a scenario does not hold: the description, the ticks and the speed, and
/// whether a seed was asked for.
pub(crate) fn write(scenario: &Scenario, extras: &Overrides) -> String {
    let (settings, defaults) = (&scenario.settings, scenario.settings.defaults());
    let mut text = top(scenario, extras);
    for rule in settings.of(Owner::Top).filter(|it| settings.text(it) != defaults.text(it)) {
        text +=
            &commented(&format!("{} = {}", rule.key, value(scenario, &rule)), rule.field.meaning);
    }
    for owner in settings.owners().into_iter().filter(|&owner| owner != Owner::Top) {
        text += &format!("\n[{}]\n", header(settings, owner));
        let is_given =
            |it: &Setting| settings.text(it) != defaults.text(it) || is_needed(settings, it);
        let (given, usual): (Vec<Setting>, Vec<Setting>) = settings.of(owner).partition(is_given);
        for (mark, setting) in repeat("").zip(given).chain(repeat("# ").zip(usual)) {
            let line = format!("{mark}{} = {}", setting.field.name, value(scenario, &setting));
            text += &commented(&line, setting.field.meaning);
        }
    }
    text
}

fn top(scenario: &Scenario, extras: &Overrides) -> String {
    let (names, listed) = (&scenario.settings.names, scenario.agents.iter().copied());
    let agents =
        (!scenario.agents.is_empty()).then(|| contents(|out| agents::write(out, names, listed)));
    let grass = scenario.grass.as_ref().map(|grass| world(scenario, grass));
    let lines = [
        ("description", extras.description.as_ref().map(|it| printable(it).to_toml_value()), ""),
        ("size", Some(single(scenario.size())), "Columns and rows"),
        ("edges", Some(single(scenario.edges())), "wrap for a torus, or wall"),
        ("seed", extras.seed.map(single), "Decides every random choice"),
        ("ticks", extras.ticks.map(single), "How long it runs"),
        ("speed", extras.speed.map(single), "Ticks a second on screen"),
        ("grass", names.lacks_grass.then(|| single("none")), "Neither grass nor zombies"),
        ("world", grass, "The grass at the start"),
        ("agents", agents, "Placed at the start: x, y and kind"),
    ];
    let line = |(key, value, meaning): (&str, Option<String>, &str)| {
        Some(commented(&format!("{key} = {}", value?), meaning))
    };
    let intro = "# A line that begins with # shows a default. Remove the # to change it.\n";
    [intro.to_owned()].into_iter().chain(lines.into_iter().filter_map(line)).collect()
}

fn header(settings: &Settings, owner: Owner) -> String {
    let table = owner.group().map(|it| it.0).or(owner.species().map(|_| Group::Species));
    let name = settings.name_of(owner);
    let parts = table.map(Group::table).into_iter().chain(name.split('.'));
    parts.map(|part| part.to_toml_key()).collect::<Vec<_>>().join(".")
}

/// Whether a file must give it even at its default.
fn is_needed(settings: &Settings, setting: &Setting) -> bool {
    let Owner::Intervention(place) = setting.owner else { return false };
    let sets = matches!(settings.interventions[place].action(), Action::Set(_));
    setting.field.name == "at" || setting.field.name == "amount" && !sets
}

fn commented(line: &str, comment: &str) -> String {
    let gap = COMMENT_COLUMN.saturating_sub(line.lines().next_back().unwrap_or(line).width());
    match comment {
        "" => format!("{line}\n"),
        _ => format!("{line}{:gap$}  # {comment}\n", ""),
    }
}

fn value(scenario: &Scenario, setting: &Setting) -> String {
    if let (Owner::Zone(zone), true) = (setting.owner, setting.is_map())
        && let Some(cells) = &scenario.settings.zones[zone].map.0
    {
        return world(scenario, cells);
    }
    match scenario.settings.form(setting) {
        Form::Single(text) => single(text),
        Form::List(items) => items.to_toml_value(),
        Form::Table(entries) if entries.is_empty() => "{}".to_owned(),
        Form::Table(entries) => {
            let pair =
                |(name, value): &(String, _)| format!("{} = {}", name.to_toml_key(), single(value));
            format!("{{ {} }}", entries.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
    }
}

/// Numbers that any TOML reader keeps exactly go without quotes.
fn single(value: impl ToString) -> String {
    let text = value.to_string();
    let is_exact = |number: f64| number < (1u64 << 53) as f64 && number.to_string() == text;
    let is_bare = text.parse().is_ok_and(is_exact) || text.parse::<bool>().is_ok();
    if is_bare { text } else { text.to_toml_value() }
}

fn world(scenario: &Scenario, cells: &Plane) -> String {
    contents(|out| Format::Rle.write(out, cells, scenario.grid, scenario.settings.grass.rule))
}

/// What `write` writes, which has no quotes in it, as a string of several lines.
fn contents(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any write");
    format!("'''\n{}'''", String::from_utf8_lossy(&bytes))
}
