//! The tool, the keyboard's cursor and the stroke that is being drawn.

use super::Viewport;
use crate::{
    grid::{Cell, Size},
    model::{Edit, Kind, Names, Population, SpeciesId},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Tool {
    Put(Population),
    Erase,
}

impl Tool {
    pub const ZOMBIE: Self = Self::Put(Population::Zombies);
    pub const GRASS: Self = Self::Put(Population::Grass);

    pub const fn species(number: u8) -> Self {
        Self::Put(Population::Species(SpeciesId(number)))
    }

    pub fn all(names: &Names) -> impl Iterator<Item = Self> + Clone + use<> {
        names.species_ids().map(|id| Self::Put(id.into())).chain([
            Self::ZOMBIE,
            Self::GRASS,
            Self::Erase,
        ])
    }

    pub fn name(self, names: &Names) -> String {
        let Self::Put(population) = self else { return "Erase".to_owned() };
        let name =
            Kind::of(population, names).map_or(names.of(population).into(), |it| it.to_string());
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    pub fn edit(self, cell: Cell, names: &Names) -> Edit {
        match self {
            Self::Put(Population::Species(id)) => {
                Edit::PlaceAnimal(names.of_species(id).into(), cell)
            }
            Self::Put(Population::Zombies) => Edit::Place(Kind::Zombie, cell),
            Self::Put(Population::Grass) => Edit::Plant(cell),
            Self::Erase => Edit::Erase(cell),
        }
    }
}

/// The methods that move it return the cells to use the tool on.
pub(in crate::tui) struct Brush {
    pub tool: Tool,
    cursor: Cell,
    /// The cursor is hidden until the keyboard is used, and again once the mouse is.
    is_cursor_shown: bool,
    is_pen_down: bool,
    pointer: Option<Cell>,
    has_painted: bool,
}

impl Brush {
    pub fn new(size: Size) -> Self {
        let cursor = Cell::at(size.width() / 2, size.height() / 2);
        Self {
            tool: Tool::species(0),
            cursor,
            is_cursor_shown: false,
            is_pen_down: false,
            pointer: None,
            has_painted: false,
        }
    }

    pub fn with_tool(self, tool: Tool) -> Self {
        Self { tool, ..self }
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn shown_cursor(&self) -> Option<Cell> {
        self.is_cursor_shown.then_some(self.cursor)
    }

    pub fn is_pen_down(&self) -> bool {
        self.is_pen_down
    }

    /// The cell to describe.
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
        *self = Self {
            tool: self.tool,
            cursor: cell,
            is_cursor_shown: false,
            is_pen_down: false,
            pointer: Some(cell),
            has_painted: false,
        };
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

    /// A cursor that panning has left behind comes to the middle of the view.
    fn show_cursor(&mut self, view: &Viewport) {
        (self.is_cursor_shown, self.pointer) = (true, None);
        if view.position_of(self.cursor).is_none() {
            self.cursor = view.middle();
        }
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
