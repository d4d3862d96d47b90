//! Sheep, wolves and zombies, as seen from outside the simulation.

use std::fmt;

use super::{SHEEP, WOLVES};
use crate::{
    error::Result,
    grid::Cell,
    model::{Names, Population, names::unknown},
};

/// What an agent is. The numbers are those of an agents file.
///
/// `Sheep` and `Wolf` are the species called `sheep` and `wolves`. Any species can be reached by
/// its name, as in [`Run::animals`](crate::Run::animals).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Eats grass.
    Sheep = 0,
    /// Eats sheep and needs a pack.
    Wolf = 1,
    /// Stands still for ever and bites the grass beside it.
    Zombie = 2,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Sheep, Self::Wolf, Self::Zombie];

    /// By any of the words that an agents file has for it.
    pub(crate) fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "s" | SHEEP => Some(Self::Sheep),
            "w" | "wolf" | WOLVES => Some(Self::Wolf),
            "z" | "zombie" | "zombies" => Some(Self::Zombie),
            _ => None,
        }
    }

    pub(crate) fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|&kind| kind as i64 == number)
    }

    pub(crate) fn population_name(self) -> &'static str {
        [SHEEP, WOLVES, "zombies"][self as usize]
    }

    /// Fails in an ecosystem that has no such species.
    pub(crate) fn among(self, names: &Names) -> Result<Population> {
        let name = self.population_name();
        let found = names.populations().find(|&each| names.of(each).eq_ignore_ascii_case(name));
        let species = names.species.iter().map(String::as_str);
        found.ok_or_else(|| unknown(name, "a species of this scenario", species))
    }

    pub(crate) fn of(population: Population, names: &Names) -> Option<Self> {
        let name = names.of(population);
        Self::ALL.into_iter().find(|kind| kind.population_name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sheep => "sheep",
            Self::Wolf => "wolf",
            Self::Zombie => "zombie",
        })
    }
}

/// One sheep, wolf or zombie at one moment. [`Animal`](crate::Animal) serves for any species.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Agent {
    /// Where it stands.
    pub cell: Cell,
    /// What it is.
    pub kind: Kind,
    /// Ticks since it last ate, or since it appeared. Always 0 for a zombie.
    pub hunger: u32,
    /// Ticks since it last had company. Always 0 for a zombie and for classic sheep.
    pub loneliness: u32,
}
