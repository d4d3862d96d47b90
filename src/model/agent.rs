//! Sheep, wolves and zombies, as seen from outside the simulation.

use std::fmt;

use crate::{
    error::{Error, Result},
    grid::Cell,
};

pub(crate) const MAX_AGENTS: usize = 50_000_000;

pub(crate) fn check_agent_limit(agents: usize) -> Result<()> {
    if agents > MAX_AGENTS {
        return Err(Error::new(format!("{agents} agents are over the limit of 50 million"))
            .help("use a smaller grid, fewer animals or lower chances of birth"));
    }
    Ok(())
}

/// What an agent is. The numbers are those of an agents file.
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

/// One sheep, wolf or zombie at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Agent {
    /// Where it stands.
    pub cell: Cell,
    /// What it is.
    pub kind: Kind,
    /// Ticks since it last ate, or since it appeared. Always 0 for a zombie.
    pub hunger: u32,
    /// Ticks since a wolf last had company. Always 0 for the others.
    pub loneliness: u32,
}
