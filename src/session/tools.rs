//! The tools, and what is in hand: a stamp or a selection.

use super::prelude::*;
use crate::{grid::Grid, model::Names};

/// What a press on a cell does. The first four are pens: they draw single cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
pub enum Tool {
    /// Adds an animal of the scenario's species with this number, counted from 0.
    Animal(u8),
    /// Adds a zombie.
    Zombie,
    /// Plants grass, or removes it in a stroke that begins on grass.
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
        let mut tools = [Self::Animal(0), Self::Grass].into_iter();
        tools.find(|tool| tool.exists_among(names)).unwrap_or(Self::Erase)
    }

    pub(super) fn exists_among(self, names: &Names) -> bool {
        match self {
            Self::Animal(number) => usize::from(number) < names.species.len(),
            Self::Zombie | Self::Grass | Self::Stamp => !names.lacks_grass,
            _ => true,
        }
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

impl LiveRun {
    /// Whether it is the bundled `blank`, which is there to be drawn on.
    pub(crate) fn is_blank(&self) -> bool {
        let settings = self.settings();
        self.provenance.title == "blank"
            && !self.has_agents
            && !settings.declares_species
            && !settings.names.lacks_grass
    }

    pub(super) fn usual_tool(&self) -> Tool {
        if self.is_blank() { Tool::Grass } else { Tool::usual(&self.settings().names) }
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
    /// Whether that stroke began on grass.
    pub(super) began_on_grass: bool,
    /// That of the last pattern which was made for another rule than the run's.
    pub(super) offered_rule: Option<LifeRule>,
}

impl Tools {
    pub(super) fn holding(tool: Tool) -> Self {
        let (stamp, selection, is_in_stroke, began_on_grass, offered_rule) = Default::default();
        Self { tool, stamp, selection, is_in_stroke, began_on_grass, offered_rule }
    }

    /// The top left and the bottom right corner of the selection.
    pub fn selected(&self) -> Option<[Cell; 2]> {
        let [a, b] = self.selection?;
        Some([Cell::new(a.x.min(b.x), a.y.min(b.y)), Cell::new(a.x.max(b.x), a.y.max(b.y))])
    }

    pub(super) fn next_pen(&self, names: &Names) -> Tool {
        let animals = names.species_ids().map(|id| Tool::Animal(id.0));
        let pens = animals.chain([Tool::Zombie, Tool::Grass, Tool::Erase]);
        let pens = pens.filter(|pen| pen.exists_among(names));
        pens.skip_while(|&pen| pen != self.tool).nth(1).unwrap_or(Tool::usual(names))
    }
}

/// Larger ones would make the preview and the saved run slow.
const MAX_CELLS: usize = 1_000_000;

pub(crate) struct Stamp {
    /// From its middle.
    offsets: Vec<(i32, i32)>,
    /// Where that middle was, in the cells that it was made of.
    pub(super) middle: Cell,
    pub(super) name: String,
    /// The rule that it is made for, if that is known.
    pub(super) rule: Option<LifeRule>,
}

impl Stamp {
    /// Gives its width and height too. `name` is what an error calls the cells.
    pub(super) fn of(
        cells: &Plane,
        name: &str,
        rule: Option<LifeRule>,
    ) -> Result<(Self, [usize; 2])> {
        if cells.count() > MAX_CELLS {
            let message = format!("{name} is over the limit of a million cells for a stamp");
            return Err(Error::new(message).help("Save and Load World take any size"));
        }
        let bounds = cells.bounds().ok_or_else(|| Error::new(format!("{name} has no grass")))?;
        let spans = [&bounds.0, &bounds.1];
        let [x, y] = spans.map(|span| (span.start + span.len() / 2) as i32);
        let offsets = cells.cells().map(|it| (i32::from(it.x) - x, i32::from(it.y) - y)).collect();
        let middle = Cell::new(x as u16, y as u16);
        let name = shown(Path::new(name).file_name().unwrap_or_default().as_ref());
        Ok((Self { offsets, middle, name, rule }, spans.map(|span| span.len())))
    }

    /// A quarter turn clockwise.
    pub(super) fn turn(&mut self) {
        self.offsets.iter_mut().for_each(|(x, y)| (*x, *y) = (-*y, *x));
    }

    /// From left to right.
    pub(super) fn flip(&mut self) {
        self.offsets.iter_mut().for_each(|(x, _)| *x = -*x);
    }

    /// From its middle.
    #[cfg(feature = "browser")]
    pub fn offsets(&self) -> &[(i32, i32)] {
        &self.offsets
    }

    /// It goes round a torus, and is cut off at a wall.
    pub fn cells_at(&self, middle: Cell, grid: Grid) -> impl Iterator<Item = Cell> {
        self.offsets.iter().filter_map(move |&offset| grid.offset(middle, offset))
    }
}
