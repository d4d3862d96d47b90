//! Every setting, declared once. Scenario files, `--set`, `--vary`, saved runs, the settings panel
//! and `pasture settings` all work from this table.

use super::{
    MAX_AGENTS,
    values::{Chance, Patches, Threshold, Value, Whole},
};
use crate::{
    error::{Error, Result, clipped},
    grid::Rule,
};

type Headcount = Whole<0, { MAX_AGENTS as u32 }>;

macro_rules! settings {
    ($($role:ident $key:literal $field:ident: $type:ty = $default:expr, $meaning:literal;)*) => {
        /// A value for every setting.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub(crate) struct Settings {
            $(#[doc = $meaning] pub $field: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Setting {
            pub const ALL: &[Self] = &[$(Self {
                key: $key,
                role: Role::$role,
                meaning: $meaning,
                expected: <$type>::expected,
                get: |settings| settings.$field.to_string(),
                nudged: |settings, up| settings.$field.nudged(up).to_string(),
                set: |settings, text| Value::parse(text).map(|value| settings.$field = value),
            },)*];
        }
    };
}

settings! {
    Core "grass.rule" rule: Rule = Rule::LIFE,
        "Neighbour counts at which grass is born (B) and survives (S)";
    Extension "grass.regrow_chance" regrow_chance: Chance = Chance::NEVER,
        "Chance that a cell which stays bare sprouts all the same";
    Core "sheep.starve_after" sheep_starve_after: Threshold<1> = Threshold(Some(2)),
        "Ticks without grass that kill a sheep";
    Core "sheep.parents" parents: Whole<1, 8> = Whole(2),
        "Exactly this many sheep around an empty cell give a lamb";
    Extension "sheep.birth_chance" lamb_chance: Chance = Chance::ALWAYS,
        "Chance that such a cell does get its lamb";
    Extension "sheep.fed_parents" fed_parents: bool = false,
        "Only sheep that have just eaten count as parents";
    Core "wolves.pack_radius" pack_radius: Whole<0, { u32::MAX }> = Whole(1),
        "How many cells away another wolf is still company";
    Core "wolves.max_lonely" max_lonely: Threshold<0> = Threshold(Some(5)),
        "Ticks that a wolf survives without company";
    Core "wolves.arrive_above" arrive_above: Threshold<0> = Threshold(Some(20)),
        "With more sheep than this, a wolf arrives every tick";
    Extension "wolves.birth_chance" cub_chance: Chance = Chance::NEVER,
        "Chance that a wolf which has just fed has a cub";
    Extension "wolves.starve_after" wolves_starve_after: Threshold<1> = Threshold(None),
        "Ticks without a sheep that kill a wolf";
    Core "zombies.rise_chance" rise_chance: Chance = Chance::NEVER,
        "Chance that grass killed by the rule rises as a zombie";
    Core "zombies.infect_chance" infect_chance: Chance = Chance(0.25),
        "Chance that a zombie bites the grass beside it";
    Start "grass.density" density: Chance = Chance(0.35),
        "Each cell's chance of starting as grass, where no world is given";
    Start "grass.patches" patches: Patches = Patches(None),
        "Start with this many half-filled 5x5 squares, not an even spread";
    Start "sheep.count" sheep_count: Headcount = Whole(0),
        "Sheep on random cells at the start";
    Start "wolves.count" wolf_count: Headcount = Whole(0),
        "Wolves on random cells at the start";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Part of the basic model.
    Core,
    /// Changes nothing at its default, and is announced when it is on.
    Extension,
    /// Read only when the first state is made.
    Start,
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Setting {
    pub key: &'static str,
    pub role: Role,
    pub meaning: &'static str,
    pub expected: fn() -> String,
    pub get: fn(&Settings) -> String,
    pub nudged: fn(&Settings, bool) -> String,
    set: fn(&mut Settings, &str) -> Result<()>,
}

impl Setting {
    pub const RULE: &str = "grass.rule";
    pub const PATCHES: &str = "grass.patches";
    pub const RISE_CHANCE: &str = "zombies.rise_chance";

    /// Whether it is read only where no world is given.
    pub fn shapes_grass(&self) -> bool {
        self.role == Role::Start && self.key.starts_with("grass.")
    }

    pub fn named(key: &str) -> Result<&'static Self> {
        Self::ALL.iter().find(|setting| setting.key == key).ok_or_else(|| Self::unknown(key))
    }

    fn unknown(typed: &str) -> Error {
        let error = Error::new(format!("`{}` is not a setting", clipped(typed)));
        let (keys, ending) = (Self::ALL.iter().map(|setting| setting.key), format!(".{typed}"));
        let namesakes: Vec<&str> = keys.clone().filter(|key| key.ends_with(&ending)).collect();
        if namesakes.is_empty() {
            error.help("`pasture settings` lists them").suggest(typed, keys)
        } else {
            error.help(format!("did you mean `{}`?", namesakes.join("` or `")))
        }
    }
}

impl Settings {
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        (Setting::named(key)?.set)(self, value.trim()).map_err(|error| error.about(key))
    }

    /// Every key with its value.
    pub fn entries(&self) -> impl Iterator<Item = (&'static Setting, String)> {
        Setting::ALL.iter().map(|setting| (setting, (setting.get)(self)))
    }

    /// The keys whose values are not the defaults.
    pub fn changed(&self) -> impl Iterator<Item = (&'static Setting, String)> {
        self.entries().filter(|(setting, value)| *value != (setting.get)(&Self::default()))
    }

    /// The extensions that are on, each as `key=value`.
    pub fn extensions(&self) -> Vec<String> {
        let on = self.changed().filter(|(setting, _)| setting.role == Role::Extension);
        on.map(|(setting, value)| format!("{}={value}", setting.key)).collect()
    }
}
