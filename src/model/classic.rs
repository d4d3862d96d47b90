//! The classic sheep and wolves: two definitions that the engine runs like any others.

use std::sync::LazyLock;

use super::{
    Edit, Group, Names, Owner, Population, Setting, Settings, columns::EventColumn, names::unknown,
};
use crate::error::Result;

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

/// While no other setting is changed, nothing happens but the [`EVENTS`].
const KEYS: [&str; 17] = [
    "grass.rule",
    "grass.regrow_chance",
    "sheep.starve_after",
    "sheep.parents",
    "sheep.birth_chance",
    "sheep.fed_parents",
    "wolves.pack_radius",
    "wolves.max_lonely",
    "wolves.arrive_above",
    "wolves.birth_chance",
    "wolves.starve_after",
    "zombies.rise_chance",
    "zombies.infect_chance",
    "grass.density",
    "grass.patches",
    "sheep.count",
    "wolves.count",
];

const EVENTS: [&str; 9] = [
    "sheep_born",
    "sheep_starved",
    "sheep_eaten",
    "wolves_born",
    "wolves_arrived",
    "wolves_starved",
    "wolves_lonely",
    "zombies_risen",
    "zombies_bitten",
];

/// What else an agents file may call a sheep, a wolf or a zombie, in any ecosystem.
#[derive(Clone, Copy)]
pub(crate) struct Alias {
    pub number: u8,
    pub singular: &'static str,
    pub population: &'static str,
}

impl Alias {
    const ALL: [Self; 3] = [
        Self { number: 0, singular: "sheep", population: SHEEP },
        Self { number: 1, singular: "wolf", population: WOLVES },
        Self { number: 2, singular: "zombie", population: "zombies" },
    ];

    /// By its singular, its plural or its initial.
    pub fn of(word: &str) -> Option<Self> {
        let spellings = |it: &Self| [it.singular, it.population, &it.singular[..1]];
        Self::ALL.into_iter().find(|it| spellings(it).iter().any(|s| s.eq_ignore_ascii_case(word)))
    }

    pub fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|it| i64::from(it.number) == number)
    }

    /// Fails in an ecosystem that has no such species.
    pub fn among(self, names: &Names) -> Result<Population> {
        let is_meant = |&it: &Population| names.of(it).eq_ignore_ascii_case(self.population);
        let species = names.species.iter().map(String::as_str);
        let found = names.populations().find(is_meant);
        found.ok_or_else(|| match self.population {
            "zombies" => super::no_grass(),
            name => unknown(name, "a species of this scenario", species),
        })
    }
}

static CLASSIC: LazyLock<Settings> = LazyLock::new(|| {
    let mut settings = Settings { declares_species: false, ..Settings::blank() };
    let named = SPECIES.iter().try_for_each(|(name, _)| settings.declare(Group::Species, name));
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

/// The classic values with this scenario's other names, if it has the classic species alone.
fn classic_base(settings: &Settings) -> Option<Settings> {
    let is_classic = settings.names.species == CLASSIC.names.species
        && settings.names.attributes().is_empty()
        && !settings.names.lacks_grass;
    is_classic.then(|| Settings { species: CLASSIC.species.clone(), ..settings.defaults() })
}

/// These settings under the classic rules, unless the animals are of another make altogether.
pub(crate) fn counterpart(settings: &Settings) -> Option<Settings> {
    let base = classic_base(settings)?;
    let breed_alike =
        settings.species.iter().zip(&base.species).all(|(a, b)| a.breeding == b.breeding);
    (breed_alike || !settings.declares_species).then_some(base)
}

/// Whether these are classic sheep and wolves, changed by no more than classic settings.
pub(crate) fn is_classic(settings: &Settings) -> bool {
    let is_plain = settings.zones.is_empty() && settings.interventions.is_empty();
    classic_base(settings).filter(|_| is_plain).is_some_and(|base| {
        settings.differences(&base).all(|(setting, _)| is_classic_key(settings, &setting.key))
    })
}

pub(crate) fn is_classic_key(settings: &Settings, key: &str) -> bool {
    let is_aside =
        |it: &Setting| it.is_cosmetic() || matches!(it.owner, Owner::Measure(_) | Owner::Top);
    settings.find(key).is_ok_and(|it| KEYS.contains(&it.key.as_str()) || is_aside(&it))
}

/// Whether an edit leaves classic settings classic.
pub(crate) fn stays_classic(settings: &Settings, edit: &Edit) -> bool {
    !matches!(edit, Edit::Set(key, _) if !is_classic_key(settings, key))
}

/// The columns of `--events`: the classic nine if nothing else can happen, and otherwise all.
pub(crate) fn event_columns(settings: &Settings, is_classic: bool) -> Vec<EventColumn> {
    let is_wanted = |it: &EventColumn| !is_classic || EVENTS.contains(&it.name(settings).as_str());
    EventColumn::all(settings).filter(is_wanted).collect()
}
