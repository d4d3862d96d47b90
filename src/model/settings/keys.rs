//! Reaching settings by their keys, such as `foxes.cost` or `foxes.eats.rabbits`.

use super::{
    Settings,
    section::{Section, SettingInfo},
};
use crate::{
    error::{Error, Hint, Phrase, Result, clipped, phrase},
    model::{
        SpeciesId,
        values::{Form, Scope, Value},
    },
};

/// What the first part of a key names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Grass,
    Species(SpeciesId),
    Zombies,
    Zone(usize),
    Intervention(usize),
}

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

    pub fn is_map(&self) -> bool {
        matches!((self.owner, self.field.name), (Owner::Zone(_), "map"))
    }

    pub fn is_cosmetic(&self) -> bool {
        matches!(self.field.name, "colour" | "letter")
    }

    /// Whether two keys are the same, or one is an entry of the other.
    pub fn keys_overlap(first: &str, second: &str) -> bool {
        first.split('.').zip(second.split('.')).all(|(a, b)| a == b)
    }
}

impl Settings {
    /// In the order in which they are listed.
    pub(crate) fn owners(&self) -> impl Iterator<Item = Owner> + use<> {
        let species = self.names.species_ids().map(Owner::Species);
        let living = [Owner::Grass].into_iter().chain(species).chain([Owner::Zombies]);
        let zones = (0..self.zones.len()).map(Owner::Zone);
        living.chain(zones).chain((0..self.interventions.len()).map(Owner::Intervention))
    }

    pub(crate) fn name_of(&self, owner: Owner) -> &str {
        match owner {
            Owner::Grass => "grass",
            Owner::Species(id) => self.names.of_species(id),
            Owner::Zombies => "zombies",
            Owner::Zone(zone) => &self.names.zones[zone],
            Owner::Intervention(intervention) => &self.names.interventions[intervention],
        }
    }

    fn section(&self, owner: Owner) -> &dyn Section {
        match owner {
            Owner::Grass => &self.grass,
            Owner::Species(id) => &self[id],
            Owner::Zombies => &self.zombies,
            Owner::Zone(zone) => &self.zones[zone],
            Owner::Intervention(intervention) => &self.interventions[intervention],
        }
    }

    fn value(&self, setting: &Setting) -> (&dyn Value, Scope<'_>) {
        let scope = Scope { names: &self.names, own: own(setting.owner) };
        (self.section(setting.owner).value(setting.field.name), scope)
    }

    fn value_mut(&mut self, setting: &Setting) -> (&mut dyn Value, Scope<'_>) {
        let section: &mut dyn Section = match setting.owner {
            Owner::Grass => &mut self.grass,
            Owner::Species(id) => &mut self.species[id.index()],
            Owner::Zombies => &mut self.zombies,
            Owner::Zone(zone) => &mut self.zones[zone],
            Owner::Intervention(intervention) => &mut self.interventions[intervention],
        };
        let scope = Scope { names: &self.names, own: own(setting.owner) };
        (section.value_mut(setting.field.name), scope)
    }

    pub(crate) fn of(&self, owner: Owner) -> impl Iterator<Item = Setting> {
        self.section(owner).fields().iter().map(move |field| {
            let key = format!("{}.{}", self.name_of(owner), field.name);
            Setting { key, owner, field, entry: None }
        })
    }

    /// Every setting, each table as a whole.
    pub(crate) fn all(&self) -> impl Iterator<Item = Setting> {
        self.owners().flat_map(|owner| self.of(owner))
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
        let mut parts = key.splitn(3, '.');
        let (first, name, entry) = (parts.next(), parts.next(), parts.next().map(str::to_owned));
        let owner = self.owners().find(|&owner| Some(self.name_of(owner)) == first);
        let setting = owner.and_then(|owner| {
            let field =
                self.section(owner).fields().iter().find(|field| Some(field.name) == name)?;
            Some(Setting { key: key.to_owned(), owner, field, entry })
        });
        let exists = |setting: &Setting| setting.entry.is_none() || self.is_table(setting);
        setting.filter(exists).ok_or_else(|| self.unknown(key, owner))
    }

    fn unknown(&self, typed: &str, owner: Option<Owner>) -> Error {
        let error = Error::new(format!("`{}` is not a setting", clipped(typed)));
        let keys: Vec<String> = self.all().map(|setting| setting.key).collect();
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
        let Some(owner) = owner else {
            let names: Vec<&str> = self.owners().map(|owner| self.name_of(owner)).collect();
            let help = match crate::error::nearest(first, names.iter().copied()) {
                Some(name) => {
                    let meant = format!("{name}.{rest}");
                    match self.find(&meant) {
                        Ok(_) => format!("did you mean `{}`?", clipped(&meant)),
                        Err(further) => return error.help_of(further),
                    }
                }
                None => format!("this scenario has {}", names[..names.len().min(40)].join(", ")),
            };
            return error.help(help);
        };
        let fields = self.section(owner).fields().iter().map(|field| field.name);
        match crate::error::nearest(rest, fields) {
            Some(name) => error.help(format!("did you mean `{first}.{name}`?")),
            None => error.help(where_keys_are_listed()),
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
        is_list || matches!(setting.field.name, "letter" | "young" | "remove" | "add" | "zone")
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

    pub(crate) fn expected(&self, setting: &Setting) -> String {
        self.value(setting).0.expected()
    }

    pub(crate) fn nudged(&self, setting: &Setting, up: bool) -> String {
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
            (Owner::Intervention(intervention), "set") => self.respell_changes(intervention),
            _ => Ok(()),
        });
        read.map_err(|error| error.about(clipped(key)))
    }

    /// Tries the values that an intervention is to set, and keeps each in its usual spelling.
    fn respell_changes(&mut self, intervention: usize) -> Result<()> {
        let mut changes = std::mem::take(&mut self.interventions[intervention].set);
        let others = std::mem::take(&mut self.interventions);
        let mut trial = self.clone();
        self.interventions = others;
        for (key, value) in &mut changes.0 {
            let setting = self.find(key)?;
            if let Owner::Intervention(_) = setting.owner {
                return Err(Error::new("one intervention cannot change another")
                    .help("set a key of the grass, a species, the zombies or a zone"));
            }
            if setting.field.shapes_start {
                return Err(fixed(key));
            }
            trial.set(key, value)?;
            *value = trial.get(key)?;
        }
        self.interventions[intervention].set = changes;
        Ok(())
    }

    /// As [`Self::set`], once a run has begun.
    pub(crate) fn change(&mut self, key: &str, text: &str) -> Result<()> {
        let setting = self.find(key)?;
        let evolving = |settings: &Self| -> Vec<_> {
            own(setting.owner).into_iter().flat_map(|id| settings[id].evolving()).collect()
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

    /// The same names, with every setting at its default.
    pub(crate) fn defaults(&self) -> Self {
        Self {
            names: self.names.clone(),
            species: vec![Default::default(); self.species.len()],
            zones: vec![Default::default(); self.zones.len()],
            interventions: vec![Default::default(); self.interventions.len()],
            declares_species: self.declares_species,
            ..Self::blank()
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

fn where_keys_are_listed() -> Phrase {
    phrase![Hint::SettingsOfStart, " lists a scenario's keys"]
}

fn fixed(what: &str) -> Error {
    Error::new(format!("{what} shapes the start, and cannot change once a run has begun"))
        .help("set it on a new run")
}

fn own(owner: Owner) -> Option<SpeciesId> {
    match owner {
        Owner::Species(id) => Some(id),
        _ => None,
    }
}
