//! What the words of a formula mean in a scenario.

use super::{Field, Group, Trait, names::no_grass, values::Scope};
use crate::{
    error::{Error, Result, clipped},
    formula::{KEYWORDS, Name, Own, Vocabulary, Within, function_names},
};

/// The end of the message about a word that means nothing.
pub(super) const UNKNOWN: &str = "is not a name that this formula knows";

const fn own(field: Field) -> Name {
    Name::Own(Own::Field(field as usize))
}

const BUILT_IN: [(&str, Name); 14] = [
    ("pi", Name::Pi),
    ("width", Name::Width),
    ("height", Name::Height),
    ("tick", Name::Tick),
    ("x", Name::X),
    ("y", Name::Y),
    ("grass", Name::Grass),
    ("zombies", Name::Zombies),
    ("energy", own(Field::Energy)),
    ("age", own(Field::Age)),
    ("hunger", own(Field::Hunger)),
    ("meal", own(Field::Meal)),
    ("turn", Name::Turn),
    ("distance", Name::Distance),
];

/// NetLogo's words, with ours.
const OTHER_WORDS: [(&str, &str); 9] = [
    ("pxcor", "write `x`"),
    ("xcor", "write `x`"),
    ("pycor", "write `y`, which counts from the top"),
    ("ycor", "write `y`, which counts from the top"),
    ("ticks", "write `tick`"),
    ("patches", "write `cells`"),
    ("neighbors", "write around(x) for a sum over them, or neighbour(x) for one of them"),
    ("neighbours", "write around(x) for a sum over them, or neighbour(x) for one of them"),
    ("neighbors4", "write around4(x) for a sum over them"),
];

fn translation(word: &str) -> Option<&'static str> {
    OTHER_WORDS.iter().find(|other| other.0 == word).map(|other| other.1)
}

/// The words that any formula may use, functions aside.
pub(crate) fn built_in_words() -> impl Iterator<Item = &'static str> {
    let words = BUILT_IN.iter().map(|it| it.0).chain(KEYWORDS);
    words.chain(["cells", "mate"])
}

/// Whether it is a word of the language, or a plain value.
pub(super) fn is_reserved(name: &str) -> bool {
    let is_value =
        ["all", "never", "inf", "infinity", "nan"].map(|it| it.eq_ignore_ascii_case(name));
    is_value.contains(&true) || built_in_words().any(|word| word == name)
}

impl From<Field> for Name {
    fn from(field: Field) -> Self {
        own(field)
    }
}

type Maker = fn(usize) -> Name;

impl Scope<'_> {
    /// All that the scenario names and a formula can read. Its own species' attributes come first.
    fn declared(&self) -> impl Iterator<Item = (&str, Name)> + Clone {
        let groups: [(Group, Maker); 6] = [
            (Group::Parameters, Name::Parameter),
            (Group::Globals, Name::Global),
            (Group::Layers, Name::Layer),
            (Group::Species, Name::Species),
            (Group::Zones, Name::Zone),
            (Group::Measures, Name::Measure),
        ];
        let named = groups
            .into_iter()
            .flat_map(|(group, name)| self.names.of_group(group).iter().zip((0..).map(name)));
        let attributes = self.own.into_iter().chain(self.names.species_ids()).flat_map(|id| {
            let name = move |place| Name::Own(Own::Attribute { species: id.index(), place });
            self.names.of_animals(id).attributes.iter().zip((0..).map(name))
        });
        named.chain(attributes).map(|(word, name)| (word.as_str(), name))
    }

    /// A scenario may give a trait's name to something else.
    fn all(&self) -> impl Iterator<Item = (&str, Name)> + Clone {
        self.declared().chain(BUILT_IN).chain(Trait::ALL.map(|it| (it.key(), own(it.into()))))
    }

    fn unknown(&self, word: &str) -> Error {
        let error = Error::new(format!("`{}` {UNKNOWN}", clipped(word)));
        if function_names().any(|it| it == word) {
            return error.help(format!("it is a function: write {word}(...)"));
        } else if let Some(help) = translation(word) {
            return error.help(help);
        }
        match word.split_once('.').map(|(first, rest)| (clipped(first), clipped(rest))) {
            Some((species, rest)) if self.names.find_species(&species).is_some() => error.help(
                format!("write mean({species}, {rest}) for an animal's number; to share a setting, make it a parameter"),
            ),
            _ => error
                .help("declare it under [parameters], [globals] or [layers], or as an attribute")
                .suggest(word, self.all().map(|it| it.0)),
        }
    }
}

impl Vocabulary for Scope<'_> {
    fn name(&self, word: &str) -> Result<Name> {
        if let Some(word) = word.strip_prefix("mate.") {
            let Name::Own(own) = self.name(word)? else {
                return Err(Error::new(format!("`{word}` is not a number that a mate has"))
                    .help("after `mate.` write an attribute, a trait, `energy` or `age`"));
            };
            return Ok(Name::Mate(own));
        }
        let (_, name) = self.all().find(|it| it.0 == word).ok_or_else(|| self.unknown(word))?;
        match BUILT_IN.iter().find(|it| it.0 == word) {
            Some(built_in) if built_in.1 != name => Err(unclear(word)),
            Some((_, Name::Grass | Name::Zombies)) if self.names.lacks_grass => Err(no_grass()),
            _ => Ok(name),
        }
    }

    fn group(&self, word: &str) -> Result<Within> {
        match (self.names.species_named(word), word) {
            (Ok(_), "cells") => Err(unclear(word)),
            (Ok(id), _) => Ok(Within::Species(id.index())),
            (_, "cells") => Ok(Within::Cells),
            _ => {
                let error = Error::new(format!("`{}` is not a species or `cells`", clipped(word)));
                let known = self.names.species.iter().map(String::as_str).chain(["cells"]);
                Err(match self.name(word) {
                    _ if let Some(help) = translation(word) => error.help(help),
                    Ok(Name::Own(_)) => {
                        error.help(format!("first name the species, as in mean(SPECIES, {word})"))
                    }
                    Ok(_) => error.help(format!("first say over what, as in sum(cells, {word})")),
                    Err(_) => error.help("name a species, or write `cells`").suggest(word, known),
                })
            }
        }
    }
}

pub(super) fn unclear(word: &str) -> Error {
    Error::new(format!(
        "`{word}` is unclear: it is a name of the scenario and a word of the language"
    ))
    .help(format!("give the scenario's `{word}` another name"))
}
