//! The tool, the keyboard's cursor, the selection and the stroke that is being drawn.

use super::{camera::Viewport, stamp::Stamp};
use crate::{
    grid::{Cell, Size},
    model::{Edit, Names, Population, SpeciesId},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Tool {
    Put(Population),
    Erase,
    Stamp,
    Select,
    Follow,
}

impl Tool {
    pub const ZOMBIE: Self = Self::Put(Population::Zombies);
    pub const GRASS: Self = Self::Put(Population::Grass);

    pub const fn species(number: u8) -> Self {
        Self::Put(Population::Species(SpeciesId(number)))
    }

    /// Those that draw single cells, the usual one first.
    pub fn pens(names: &Names) -> impl Iterator<Item = Self> + Clone + use<> {
        let species = names.species_ids().map(|id| Self::Put(id.into()));
        species.chain([Self::ZOMBIE, Self::GRASS, Self::Erase])
    }

    pub fn usual(names: &Names) -> Self {
        if names.species.is_empty() { Self::GRASS } else { Self::species(0) }
    }

    pub fn is_pen(self) -> bool {
        matches!(self, Self::Put(_) | Self::Erase)
    }

    /// What a pen does to a cell.
    pub fn edit(self, cell: Cell, names: &Names) -> Edit {
        match self {
            Self::Put(Population::Species(id)) => {
                Edit::PlaceAnimal(names.of_species(id).into(), cell)
            }
            Self::Put(Population::Zombies) => Edit::PlaceZombie(cell),
            Self::Put(Population::Grass) => Edit::Plant(cell),
            _ => Edit::Erase(cell),
        }
    }
}

/// The methods that move it return the cells to use the tool on.
pub(in crate::tui) struct Brush {
    pub tool: Tool,
    /// The last that was taken in hand.
    pub stamp: Option<Stamp>,
    /// The corner where it was begun, and the opposite one.
    pub selection: Option<[Cell; 2]>,
    cursor: Cell,
    /// The cursor is hidden until the keyboard is used, and again once the mouse is.
    is_cursor_shown: bool,
    is_pen_down: bool,
    pointer: Option<Cell>,
    has_painted: bool,
}

impl Brush {
    pub fn new(size: Size) -> Self {
        Self {
            tool: Tool::species(0),
            stamp: None,
            selection: None,
            cursor: Cell::at(size.width() / 2, size.height() / 2),
            is_cursor_shown: false,
            is_pen_down: false,
            pointer: None,
            has_painted: false,
        }
    }

    /// For a grid of another size.
    pub fn move_to_grid(&mut self, size: Size) {
        *self = Self { tool: self.tool, stamp: self.stamp.take(), ..Self::new(size) };
    }

    pub fn choose(&mut self, tool: Tool) {
        self.is_pen_down &= tool.is_pen() && self.tool.is_pen();
        (self.tool, self.selection) = (tool, None);
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn shown_cursor(&self) -> Option<Cell> {
        self.is_cursor_shown.then_some(self.cursor)
    }

    pub fn hide_cursor(&mut self) {
        (self.is_cursor_shown, self.is_pen_down, self.pointer) = (false, false, None);
    }

    pub fn is_pen_down(&self) -> bool {
        self.is_pen_down
    }

    pub fn pointer(&self) -> Option<Cell> {
        self.pointer
    }

    /// The cell to describe, and to show a stamp on.
    pub fn focus(&self) -> Option<Cell> {
        self.pointer.or(self.shown_cursor())
    }

    pub fn hover(&mut self, cell: Option<Cell>) {
        self.pointer = cell;
    }

    /// To be asked once for each set of cells: whether an earlier one began this stroke.
    pub fn continues_stroke(&mut self) -> bool {
        std::mem::replace(&mut self.has_painted, true)
    }

    pub fn end_stroke(&mut self) {
        self.has_painted = false;
    }

    pub fn press(&mut self, cell: Cell) -> Vec<Cell> {
        self.hide_cursor();
        (self.cursor, self.pointer, self.has_painted) = (cell, Some(cell), false);
        vec![cell]
    }

    pub fn drag(&mut self, to: Option<Cell>) -> Vec<Cell> {
        match (std::mem::replace(&mut self.pointer, to), to) {
            (Some(from), Some(to)) => line(from, to),
            (_, to) => to.into_iter().collect(),
        }
    }

    pub fn press_at_cursor(&mut self, view: &Viewport) -> Vec<Cell> {
        self.show_cursor(view);
        self.has_painted = false;
        vec![self.cursor]
    }

    pub fn pen_up_or_down(&mut self, view: &Viewport) -> Vec<Cell> {
        self.is_pen_down = !self.is_pen_down;
        if self.is_pen_down { self.press_at_cursor(view) } else { Vec::new() }
    }

    pub fn move_cursor(&mut self, right: i32, down: i32, view: &Viewport) -> Vec<Cell> {
        self.show_cursor(view);
        let from = self.cursor;
        self.cursor = view
            .size
            .cell(i64::from(from.x) + i64::from(right), i64::from(from.y) + i64::from(down))
            .unwrap_or(from);
        if self.is_pen_down { line(from, self.cursor) } else { Vec::new() }
    }

    /// It takes over from the pointer. One that panning has left behind comes to the middle.
    pub fn show_cursor(&mut self, view: &Viewport) {
        (self.cursor, self.is_cursor_shown) = (self.pointer.take().unwrap_or(self.cursor), true);
        if view.position_of(self.cursor).is_none() {
            self.cursor = view.middle();
        }
    }

    /// The top left and the bottom right corner of the selection.
    pub fn selected(&self) -> Option<[Cell; 2]> {
        let [a, b] = self.selection?;
        Some([Cell::new(a.x.min(b.x), a.y.min(b.y)), Cell::new(a.x.max(b.x), a.y.max(b.y))])
    }
}

/// The cells after `from` up to `to`, each touching the one before.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let between = |start: u16, end: u16, step: u16| {
        let share = f64::from(step) / f64::from(steps);
        (f64::from(start) + (f64::from(end) - f64::from(start)) * share).round() as u16
    };
    (1..=steps)
        .map(|step| Cell::new(between(from.x, to.x, step), between(from.y, to.y, step)))
        .collect()
}
