//! The classic sheep and wolves: two definitions that the engine runs like any others, and the
//! views of a run that speak of them by name.

mod agent;
mod counts;

use std::sync::LazyLock;

pub use agent::{Agent, Kind};
pub use counts::{Counts, Events};

use super::{Edit, Owner, Setting, Settings, columns::Tallied};
use crate::error::{Error, Result};

pub(crate) const SHEEP: &str = "sheep";
pub(crate) const WOLVES: &str = "wolves";

type Definition = &'static [(&'static str, &'static str)];

/// How each differs from a species with every default.
pub(crate) const SPECIES: [(&str, Definition); 2] = [
    (
        SHEEP,
        &[
            ("colour", "#ffffff"),
            ("letter", "S"),
            ("eats", "grass"),
            ("shares_food", "true"),
            ("starve_after", "2"),
            ("breeding", "neighbours"),
            ("birth_chance", "1"),
        ],
    ),
    (
        WOLVES,
        &[
            ("colour", "#ffaf00"),
            ("letter", "W"),
            ("eats", SHEEP),
            ("shares_food", "true"),
            ("pack_radius", "1"),
            ("max_lonely", "5"),
            ("fed_parents", "true"),
            ("arrive_above", "20"),
        ],
    ),
];

/// While no other setting is changed, nothing happens but the nine [`Events`]. Each has whether it
/// is part of the basic model; the others are announced as extensions.
const KEYS: [(&str, bool); 17] = [
    ("grass.rule", true),
    ("grass.regrow_chance", false),
    ("sheep.starve_after", true),
    ("sheep.parents", true),
    ("sheep.birth_chance", false),
    ("sheep.fed_parents", false),
    ("wolves.pack_radius", true),
    ("wolves.max_lonely", true),
    ("wolves.arrive_above", true),
    ("wolves.birth_chance", false),
    ("wolves.starve_after", false),
    ("zombies.rise_chance", true),
    ("zombies.infect_chance", true),
    ("grass.density", true),
    ("grass.patches", true),
    ("sheep.count", true),
    ("wolves.count", true),
];

static CLASSIC: LazyLock<Settings> = LazyLock::new(|| {
    let mut settings = Settings { declares_species: false, ..Settings::blank() };
    let named = SPECIES.iter().try_for_each(|(name, _)| settings.add_species(name));
    named
        .and_then(|()| SPECIES.iter().try_for_each(|(name, _)| define(&mut settings, name)))
        .expect("the classic definitions are valid");
    settings
});

impl Default for Settings {
    fn default() -> Self {
        CLASSIC.clone()
    }
}

pub(crate) fn is_classic_name(name: &str) -> bool {
    SPECIES.iter().any(|species| species.0 == name)
}

/// Gives the sheep or the wolves their classic values. Wolves among no sheep have no food.
pub(crate) fn define(settings: &mut Settings, name: &str) -> Result<()> {
    let has_sheep = settings.names.find_species(SHEEP).is_some();
    let definition = SPECIES.iter().filter(|species| species.0 == name).flat_map(|it| it.1);
    let mut usable =
        definition.filter(|(key, _)| has_sheep || !["eats", "arrive_above"].contains(key));
    usable.try_for_each(|(key, value)| settings.set(&format!("{name}.{key}"), value))
}

/// These words name the classic kinds in an agents file.
pub(super) fn check_species_name(name: &str) -> Result<()> {
    match Kind::named(name) {
        Some(kind) if !kind.population_name().eq_ignore_ascii_case(name) => {
            let meant = kind.population_name();
            Err(Error::new(format!("the name `{name}` clashes with `{meant}` in agents files"))
                .help(if kind == Kind::Zombie {
                    "choose another name".to_owned()
                } else {
                    format!("call it `{meant}`, or choose another name")
                }))
        }
        _ => Ok(()),
    }
}

impl Settings {
    /// The classic values with this scenario's other names, if it has the classic species alone.
    fn classic_base(&self) -> Option<Self> {
        let is_classic = self.names.species == CLASSIC.names.species;
        is_classic.then(|| Self { species: CLASSIC.species.clone(), ..self.defaults() })
    }

    /// These settings under the classic rules, unless the animals are of another make altogether.
    pub fn classic_counterpart(&self) -> Option<Self> {
        let base = self.classic_base()?;
        let breed_alike =
            self.species.iter().zip(&base.species).all(|(a, b)| a.breeding == b.breeding);
        (breed_alike || !self.declares_species).then_some(base)
    }

    /// The changes to classic sheep and wolves that go beyond the basic model, each as `key=value`.
    pub fn extensions(&self) -> Vec<String> {
        let Some(base) = self.classic_base().filter(|_| !self.declares_species) else {
            return Vec::new();
        };
        let mut changed: Vec<_> = self.differences(&base).collect();
        changed.sort_by_key(|(setting, _)| self.classic_rank(setting));
        let on = changed.into_iter().filter(|(setting, _)| {
            let is_ecology = !matches!(setting.owner, Owner::Zone(_) | Owner::Intervention(_));
            let is_basic = KEYS.contains(&(&setting.key, true));
            is_ecology && !is_basic && !setting.is_cosmetic()
        });
        on.map(|(setting, value)| format!("{}={value}", setting.key)).collect()
    }

    /// Whether these are classic sheep and wolves, changed by no more than classic settings.
    pub fn is_classic(&self) -> bool {
        let is_plain = self.zones.is_empty() && self.interventions.is_empty();
        self.classic_base().filter(|_| is_plain).is_some_and(|base| {
            self.differences(&base).all(|(setting, _)| self.is_classic_key(&setting.key))
        })
    }

    pub fn is_classic_key(&self, key: &str) -> bool {
        self.find(key).is_ok_and(|it| self.classic_rank(&it) < KEYS.len() || it.is_cosmetic())
    }

    /// Sorts the classic settings first.
    pub fn classic_rank(&self, setting: &Setting) -> usize {
        KEYS.iter().position(|key| key.0 == setting.key).unwrap_or(KEYS.len())
    }

    /// Whether an edit leaves classic settings classic.
    pub fn stays_classic(&self, edit: &Edit) -> bool {
        !matches!(edit, Edit::Set(key, _) if !self.is_classic_key(key))
    }
}

/// The columns of `--events`: the classic nine if nothing else can happen, and otherwise all.
pub(crate) fn event_columns(settings: &Settings, is_classic: bool) -> Vec<Tallied> {
    let is_wanted =
        |it: &Tallied| !is_classic || Events::NAMES.contains(&it.name(settings).as_str());
    Tallied::all(settings).filter(is_wanted).collect()
}
