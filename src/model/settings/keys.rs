//! Reaching settings by their keys, such as `foxes.cost` or `foxes.eats.rabbits`.

use std::{mem::take, sync::Arc};

use super::{
    Owner, Settings,
    section::{Section, SettingInfo},
};
use crate::{
    error::{Error, Hint, Phrase, Result, clipped, phrase},
    formula::Formula,
    model::{
        Signed, decimal, no_grass,
        values::{Form, Scope, Value},
    },
};

/// A key that is known to exist.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Setting {
    pub key: String,
    pub owner: Owner,
    pub field: &'static SettingInfo,
    /// The rest of a key that names one entry of a table.
    pub entry: Option<String>,
}

impl Setting {
    pub const RULE: &str = "grass.rule";
    pub const PATCHES: &str = "grass.patches";
    pub const RISE_CHANCE: &str = "zombies.rise_chance";

    /// Whether it is read only where no world is given.
    pub fn shapes_grass(&self) -> bool {
        self.field.shapes_start && self.owner == Owner::Grass
    }

    /// Whether its value comes from a file.
    pub fn is_map(&self) -> bool {
        matches!(self.field.name, "map" | "data")
    }

    /// Whether it says how such a file is read.
    pub fn selects(&self) -> bool {
        matches!(self.field.name, "column" | "alive")
    }

    pub fn is_cosmetic(&self) -> bool {
        let looks = ["letter", "classes", "range", "about"];
        self.field.name.starts_with("colour") || looks.contains(&self.field.name)
    }

    /// The key without its entry.
    fn whole_key(&self) -> &str {
        &self.key[..self.key.len() - self.entry.as_ref().map_or(0, |entry| entry.len() + 1)]
    }

    /// Whether two keys are the same, or one is an entry of the other.
    pub fn keys_overlap(first: &str, second: &str) -> bool {
        first.split('.').zip(second.split('.')).all(|(a, b)| a == b)
    }
}

impl Settings {
    fn value<'a>(&'a self, setting: &'a Setting) -> (&'a dyn Value, Scope<'a>) {
        let (own, key) = (setting.owner.species(), setting.whole_key());
        (
            self.section(setting.owner).value(setting.field.name),
            Scope { names: &self.names, own, key },
        )
    }

    fn value_mut<'a>(&'a mut self, setting: &'a Setting) -> (&'a mut dyn Value, Scope<'a>) {
        let (section, names) = self.section_mut(setting.owner);
        let (own, key) = (setting.owner.species(), setting.whole_key());
        (section.value_mut(setting.field.name), Scope { names, own, key })
    }

    fn setting(&self, owner: Owner, field: &'static SettingInfo, entry: Option<&str>) -> Setting {
        let mut key = match (owner, field.name) {
            (Owner::Parameter(_), "value") | (Owner::Measure(_), _) => self.name_of(owner).into(),
            (Owner::Top, name) => name.to_owned(),
            (_, name) => format!("{}.{name}", self.name_of(owner)),
        };
        key.extend(entry.into_iter().flat_map(|entry| [".", entry]));
        Setting { key, owner, field, entry: entry.map(str::to_owned) }
    }

    pub(crate) fn of(&self, owner: Owner) -> impl Iterator<Item = Setting> {
        self.section(owner).fields().iter().map(move |field| self.setting(owner, field, None))
    }

    /// Every setting, each table as a whole.
    pub(crate) fn all(&self) -> impl Iterator<Item = Setting> {
        self.owners().into_iter().flat_map(|owner| self.of(owner))
    }

    /// Every setting, each table followed by its entries.
    pub(crate) fn all_with_entries(&self) -> impl Iterator<Item = Setting> {
        self.all().flat_map(|whole| {
            let entries = self.entries(&whole).into_iter().map(|(name, _)| Setting {
                key: format!("{}.{name}", whole.key),
                entry: Some(name),
                ..whole
            });
            [whole.clone()].into_iter().chain(entries).collect::<Vec<_>>()
        })
    }

    pub(crate) fn find(&self, key: &str) -> Result<Setting> {
        let Some((owner, rest)) = self.owner_of(key) else { return Err(self.unknown(key, None)) };
        let mut parts = rest.or(owner.main_field()).unwrap_or_default().splitn(2, '.');
        let (name, entry) = (parts.next(), parts.next());
        let field = self.section(owner).fields().iter().find(|field| Some(field.name) == name);
        let setting = field.map(|field| self.setting(owner, field, entry));
        let exists = |setting: &Setting| setting.entry.is_none() || self.is_table(setting);
        setting.filter(exists).ok_or_else(|| self.unknown(key, Some(owner)))
    }

    /// With the rest of the key, if it has more than the owner's name.
    fn owner_of<'a>(&self, key: &'a str) -> Option<(Owner, Option<&'a str>)> {
        if self.section(Owner::Top).fields().iter().any(|field| field.name == key) {
            return Some((Owner::Top, Some(key)));
        }
        let (name, rest) = first_part(key);
        let owner = self.owner_named(name)?;
        let attribute = owner.species().and_then(|id| {
            let (name, rest) = first_part(rest?.strip_prefix("attributes.")?);
            Some((Owner::Attribute(id, self.names.of_animals(id).attribute(name)?), rest))
        });
        attribute.or(Some((owner, rest)))
    }

    fn unknown(&self, typed: &str, owner: Option<Owner>) -> Error {
        let error = Error::new(format!("`{}` is not a setting", clipped(typed)));
        if self.names.lacks_grass && ["grass.", "zombies."].iter().any(|it| typed.starts_with(it)) {
            return no_grass().about(clipped(typed));
        }
        let keys: Vec<String> = self.all().map(|setting| setting.key).collect();
        if typed.split('.').nth(1) == Some("attributes") {
            let known = keys.iter().map(String::as_str).filter(|it| it.contains(".attributes."));
            let help =
                "an attribute is declared in the scenario's file, with `start`, `next` and `born`";
            return error.help(help).suggest(typed, known);
        }
        let ending = format!(".{typed}");
        let namesakes: Vec<&str> =
            keys.iter().filter(|key| key.ends_with(&ending)).map(String::as_str).take(4).collect();
        let Some((first, rest)) = typed.split_once('.').filter(|_| namesakes.is_empty()) else {
            return match namesakes.is_empty() {
                true => error
                    .help(where_keys_are_listed())
                    .suggest(typed, keys.iter().map(String::as_str)),
                false => error.help(format!("did you mean `{}`?", namesakes.join("` or `"))),
            };
        };
        let Some(owner) = owner else { return self.unknown_owner(error, (first, rest), &keys) };
        let fields = self.section(owner).fields().iter().map(|field| field.name);
        match crate::error::nearest(rest, fields) {
            Some(name) => error.help(format!("did you mean `{first}.{name}`?")),
            None => error.help(where_keys_are_listed()),
        }
    }

    fn unknown_owner(&self, error: Error, (first, rest): (&str, &str), keys: &[String]) -> Error {
        let mut names: Vec<&str> =
            keys.iter().filter_map(|it| Some(it.split_once('.')?.0)).collect();
        names.dedup();
        let Some(name) = crate::error::nearest(first, names.iter().copied()) else {
            return error
                .help(format!("this scenario has {}", names[..names.len().min(40)].join(", ")));
        };
        let meant = format!("{name}.{rest}");
        match self.find(&meant) {
            Ok(_) => error.help(format!("did you mean `{}`?", clipped(&meant))),
            Err(further) => error.help_of(further),
        }
    }

    pub(crate) fn is_intervention_field(name: &str) -> bool {
        super::Intervention::default().fields().iter().any(|field| field.name == name)
    }

    pub(crate) fn is_table(&self, setting: &Setting) -> bool {
        let (value, scope) = self.value(setting);
        matches!(value.form(scope), Form::Table(_))
    }

    /// Whether a value of it may begin with any letter.
    pub(crate) fn takes_names(&self, setting: &Setting) -> bool {
        let is_list = setting.entry.is_none() && !matches!(self.form(setting), Form::Single(_));
        let words = ["letter", "young", "remove", "add", "zone", "colour_by", "about"];
        is_list || setting.selects() || words.contains(&setting.field.name)
    }

    fn entries(&self, setting: &Setting) -> Vec<(String, String)> {
        match self.form(setting) {
            Form::Table(entries) => entries,
            _ => Vec::new(),
        }
    }

    /// Of the whole table, if the setting is an entry of one.
    pub(crate) fn form(&self, setting: &Setting) -> Form {
        let (value, scope) = self.value(setting);
        value.form(scope)
    }

    pub(crate) fn text(&self, setting: &Setting) -> String {
        let (value, scope) = self.value(setting);
        let Some(name) = &setting.entry else { return value.text(scope) };
        let entry = self.entries(setting).into_iter().find(|entry| entry.0 == *name);
        entry.map_or("none".to_owned(), |entry| entry.1)
    }

    /// The last, if it is a table of several.
    pub(crate) fn formula_in<'a>(&'a self, setting: &'a Setting) -> Option<&'a Formula> {
        let mut found = None;
        self.value(setting).0.each_formula(&mut |formula| found = Some(formula));
        found
    }

    pub(crate) fn expected(&self, setting: &Setting) -> String {
        self.value(setting).0.expected()
    }

    pub(crate) fn nudged(&self, setting: &Setting, up: bool) -> String {
        if let Some(parameter) = self.parameter(setting)
            && let Some(range) = parameter.range.0
        {
            return Signed::<false>(range.next(parameter.value.0, up)).to_string();
        }
        let (value, scope) = self.value(setting);
        match &setting.entry {
            Some(name) => value.nudged_entry(name, up, scope).unwrap_or(self.text(setting)),
            None => value.nudged(up, scope),
        }
    }

    /// A setting's value, written as for `--set`. Fails on an unknown key.
    pub fn get(&self, key: &str) -> Result<String> {
        self.find(key).map(|setting| self.text(&setting))
    }

    /// Checks the value by itself. Whether it goes with the others is checked later.
    pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let setting = self.find(key)?;
        let (value, scope) = self.value_mut(&setting);
        let read = match &setting.entry {
            Some(name) => value.read_entry(name, text.trim(), scope),
            None => value.read(text.trim(), scope),
        };
        let read = read.and_then(|()| match (setting.owner, setting.field.name) {
            (Owner::Intervention(place), "set") => {
                self.respell_changes(place, setting.entry.as_deref())
            }
            _ => Ok(()),
        });
        read.map_err(|error| error.about(clipped(key)))
    }

    /// Tries the values that an intervention is to set, or `only` that of one key, and keeps each in its
    /// usual spelling.
    fn respell_changes(&mut self, intervention: usize, only: Option<&str>) -> Result<()> {
        let mut changes = self.interventions[intervention].set.clone();
        // With a copy of them all for each, the time would grow with the square of their number.
        let others = (take(&mut self.interventions), take(&mut self.names.interventions));
        let mut trial = self.clone();
        (self.interventions, self.names.interventions) = others;
        for (key, value) in changes.0.iter_mut().filter(|it| only.is_none_or(|key| key == it.0)) {
            let setting = self.find(key)?;
            if let Owner::Intervention(_) = setting.owner {
                return Err(Error::new("one intervention cannot change another")
                    .help("set a parameter, or a key of anything else"));
            }
            if setting.field.shapes_start {
                return Err(fixed(key));
            }
            trial.set(key, value)?;
            *value = trial.get(key)?;
        }
        Arc::make_mut(&mut self.interventions)[intervention].set = changes;
        Ok(())
    }

    /// As [`Self::set`], but refuses what would come too late for a file that has been read.
    pub(crate) fn set_at_start(&mut self, key: &str, text: &str) -> Result<()> {
        let setting = self.find(key)?;
        let is_read = |it: Setting| it.is_map() && self.text(&it) != "none";
        if setting.selects() && self.of(setting.owner).any(is_read) {
            let error = Error::new(format!("{key} says how to read a file that is read already"));
            return Err(error.help("give it as the scenario is loaded"));
        }
        self.set(key, text)
    }

    /// Refuses what a user gave for a key that takes a whole number, if it may have a mark between
    /// thousands. What has been stored is read as it was then.
    pub(crate) fn check_thousands(&self, key: &str, text: &str) -> Result<()> {
        let Err(error) = decimal::check_thousands(text) else { return Ok(()) };
        let takes = |value: String| self.clone().set(key, &value).is_ok();
        let digits = text.trim().replace('.', "");
        let is_unclear = !takes(format!("{digits}.5")) && takes(digits);
        if is_unclear { Err(error.about(clipped(key))) } else { Ok(()) }
    }

    /// As [`Self::set`], once a run has begun.
    pub(crate) fn change(&mut self, key: &str, text: &str) -> Result<()> {
        self.restore(key, text).and_then(|()| self.check_live(key))
    }

    pub(super) fn check_live(&self, key: &str) -> Result<()> {
        if self.shapes_start(&self.find(key)?) { Err(fixed(key)) } else { Ok(()) }
    }

    /// As [`Self::change`], for a change that was allowed when it was asked for. Since then, a
    /// parameter may have been left with no reader but the start.
    pub(crate) fn restore(&mut self, key: &str, text: &str) -> Result<()> {
        let setting = self.find(key)?;
        let evolving = |settings: &Self| -> Vec<_> {
            setting.owner.species().into_iter().flat_map(|id| settings[id].evolving()).collect()
        };
        let before = evolving(self);
        self.set(key, text)?;
        if setting.field.shapes_start {
            Err(fixed(key))
        } else if evolving(self) != before {
            Err(fixed("which traits evolve").about(key))
        } else {
            Ok(())
        }
    }

    /// The settings whose values are not those of `base`, which must have the same names.
    pub(crate) fn differences(&self, base: &Self) -> impl Iterator<Item = (Setting, String)> {
        self.all().filter_map(move |setting| {
            let value = self.text(&setting);
            (value != base.text(&setting)).then_some((setting, value))
        })
    }
}

/// With the rest, if there is a dot.
fn first_part(key: &str) -> (&str, Option<&str>) {
    key.split_once('.').map_or((key, None), |(first, rest)| (first, Some(rest)))
}

fn where_keys_are_listed() -> Phrase {
    phrase![Hint::SettingsOfStart, " lists a scenario's keys"]
}

fn fixed(what: &str) -> Error {
    Error::new(format!("{what} shapes the start, and cannot change once a run has begun"))
        .help("set it on a new run")
}
