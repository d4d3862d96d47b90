//! The tools, and what is in hand.

use super::stamp::Stamp;
use crate::{
    grid::Cell,
    model::{Edit, Names, Population, SpeciesId},
};

/// What a press on a cell does. The first four are pens: they draw single cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// Adds an animal of the scenario's species with this number, counted from 0.
    Animal(u8),
    /// Adds a zombie.
    Zombie,
    /// Plants grass.
    Grass,
    /// Removes all that is on the cell.
    Erase,
    /// Puts down the pattern that was last loaded, copied or pasted.
    Stamp,
    /// Begins a selection.
    Select,
    /// Follows the nearest animal.
    Follow,
}

impl Tool {
    pub(crate) fn adding(population: Population) -> Self {
        match population {
            Population::Species(id) => Self::Animal(id.0),
            Population::Zombies => Self::Zombie,
            Population::Grass => Self::Grass,
        }
    }

    pub(crate) fn adds(self, names: &Names) -> Option<Population> {
        names.populations().find(|&population| Self::adding(population) == self)
    }

    pub(crate) fn is_pen(self) -> bool {
        !matches!(self, Self::Stamp | Self::Select | Self::Follow)
    }

    pub(super) fn usual(names: &Names) -> Self {
        if names.species.is_empty() { Self::Grass } else { Self::Animal(0) }
    }

    pub(super) fn exists_among(self, names: &Names) -> bool {
        !matches!(self, Self::Animal(number) if usize::from(number) >= names.species.len())
    }

    /// What a pen does to a cell.
    pub(super) fn edit(self, cell: Cell, names: &Names) -> Edit {
        match self {
            Self::Animal(id) => Edit::PlaceAnimal(names.of_species(SpeciesId(id)).into(), cell),
            Self::Zombie => Edit::PlaceZombie(cell),
            Self::Grass => Edit::Plant(cell),
            _ => Edit::Erase(cell),
        }
    }
}

/// The tool in hand, the stamp and the selection.
pub struct Tools {
    /// The one in hand.
    pub tool: Tool,
    /// The last that was loaded, copied or pasted.
    pub(crate) stamp: Option<Stamp>,
    /// The corner where it was begun, and the opposite one.
    pub(super) selection: Option<[Cell; 2]>,
    /// Whether the stroke under way has made an edit, which further ones are joined to.
    pub(super) is_in_stroke: bool,
}

impl Tools {
    /// The top left and the bottom right corner of the selection.
    pub fn selected(&self) -> Option<[Cell; 2]> {
        let [a, b] = self.selection?;
        Some([Cell::new(a.x.min(b.x), a.y.min(b.y)), Cell::new(a.x.max(b.x), a.y.max(b.y))])
    }

    pub(super) fn next_pen(&self, names: &Names) -> Tool {
        let animals = names.species_ids().map(|id| Tool::Animal(id.0));
        let pens = animals.chain([Tool::Zombie, Tool::Grass, Tool::Erase]);
        pens.skip_while(|&pen| pen != self.tool).nth(1).unwrap_or(Tool::usual(names))
    }
}
