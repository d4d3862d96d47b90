//! The cells of a world file, and where they go on a grid.

use std::{ops::Range, sync::Arc};

use super::rule_string::RulesFile;
use crate::{
    formats::{prelude::*, raster::Footprint},
    grid::Edges,
};

/// The room on every side of a centred pattern that has outgrown the default grid.
const MARGIN: usize = 32;

/// A world file, read but not yet placed.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub name: String,
    pub rule: Option<LifeRule>,
    /// As the file has them, on no grid.
    pub cells: Plane,
    /// Only a map has this.
    pub footprint: Option<Footprint>,
    /// The cells that a map lacks, if there are any.
    pub missing: Option<Arc<Plane>>,
    anchor: Anchor,
}

#[derive(Debug, Clone, Copy)]
enum Anchor {
    TopLeft,
    Centre,
    /// On a grid of its own, with its corner at Golly's coordinates.
    Bounded(Grid, (i64, i64)),
}

/// The first cell of a grid in Golly's coordinates, where 0,0 is the middle.
pub(super) fn top_left(size: Size) -> (i64, i64) {
    (-(size.width() as i64 / 2), -(size.height() as i64 / 2))
}

impl Pattern {
    /// The world that a start was given, if it was.
    pub fn of(start: &Scenario) -> Option<Self> {
        let cells = Plane::clone(start.grass.as_ref()?);
        Some(Self {
            anchor: Anchor::Bounded(start.grid, top_left(start.size())),
            footprint: start.has_world_map().then(|| Footprint::of(start)),
            missing: start.off_world.clone(),
            ..Self::at_top_left(&start.name, cells)
        })
    }

    pub(super) fn at_top_left(name: &str, cells: Plane) -> Self {
        let (name, anchor) = (name.to_owned(), Anchor::TopLeft);
        Self { name, rule: None, cells, footprint: None, missing: None, anchor }
    }

    /// Centres it, unless its rule names a grid. Then `corner` says where on that it lies.
    pub(super) fn placed_by(
        self,
        rules: Option<RulesFile>,
        corner: impl Fn(Size) -> (i64, i64),
    ) -> Self {
        let grid = rules.and_then(|it| it.grid);
        let anchor = grid.map_or(Anchor::Centre, |grid| Anchor::Bounded(grid, corner(grid.size)));
        Self { rule: rules.map(|it| it.rule), anchor, ..self }
    }

    pub fn edges(&self) -> Option<Edges> {
        match self.anchor {
            Anchor::Bounded(grid, _) => Some(grid.edges),
            _ => None,
        }
    }

    /// Whether it was drawn for an endless field, so that any grid is only a guess at its needs.
    pub fn is_unbounded(&self) -> bool {
        matches!(self.anchor, Anchor::Centre)
    }

    /// Lays the cells on a grid of the given size, or else on one that suits them.
    pub fn place(&self, size: Option<Size>, warnings: &mut Vec<Warning>) -> Result<(Size, Plane)> {
        let (columns, rows) = match self.anchor {
            Anchor::TopLeft => (0..self.cells.width(), 0..self.cells.height()),
            _ => self.cells.bounds().unwrap_or((0..0, 0..0)),
        };
        let size = size.map_or_else(|| self.natural_size(columns.len(), rows.len()), Ok)?;
        if columns.len() > size.width() || rows.len() > size.height() {
            let needed = least_size(columns.len(), rows.len());
            let message = format!("this world needs a grid of {needed}, but the grid is {size}");
            let help = phrase![Hint::Resize(needed), " or more"];
            return Err(Error::new(message).about(&self.name).help(help));
        }
        let (right, down) = self.shift(size, [columns, rows], warnings);
        let mut grass = Plane::new(size);
        grass.paste(&self.cells, right, down);
        Ok((size, grass))
    }

    /// As [`Self::place`], on the grid of a `map` if there is one.
    pub fn place_beside(
        &self,
        map: Option<&Footprint>,
        size: Option<Size>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(Size, Plane)> {
        let Some(Footprint { name, size, .. }) = map else { return self.place(size, warnings) };
        let placed = self.place(Some(*size), warnings).map_err(|error| {
            error.help(format!("make it no larger than the map {name}, which is the grid"))
        })?;
        if matches!(self.anchor, Anchor::TopLeft) && !self.cells.covers(*size) {
            let own = format!("{}x{}", self.cells.width(), self.cells.height());
            let message = format!("laid its {own} cells at the top left of the {size} map {name}");
            warnings.push(Warning::new(message).about(&self.name));
        }
        Ok(placed)
    }

    fn natural_size(&self, width: usize, height: usize) -> Result<Size> {
        let usual = Size::default();
        let fits_with_spare = width + 2 <= usual.width() && height + 2 <= usual.height();
        let margins = match self.anchor {
            Anchor::Bounded(grid, _) => return Ok(grid.size),
            Anchor::Centre if !fits_with_spare => 2 * MARGIN,
            _ => 0,
        };
        let grown = |side: usize, usual: usize| (side + margins).max(usual) as u64;
        Size::new(grown(width, usual.width()), grown(height, usual.height())).map_err(|error| {
            let help = phrase![Hint::Resize(least_size(width, height)), " to leave no room"];
            error.about(format_args!("{}, with room around it", self.name)).help(help)
        })
    }

    /// How far to move cells that span these columns and rows, which are known to fit.
    fn shift(
        &self,
        size: Size,
        spans: [Range<usize>; 2],
        warnings: &mut Vec<Warning>,
    ) -> (i64, i64) {
        let ((left, top), [columns, rows]) = (top_left(size), spans);
        let middle = |span: &Range<usize>| (span.start + span.len() / 2) as i64;
        let centred = (-left - middle(&columns), -top - middle(&rows));
        let (right, down) = match self.anchor {
            Anchor::TopLeft => return (0, 0),
            Anchor::Centre => return centred,
            Anchor::Bounded(_, (x, y)) => (x - left, y - top),
        };
        let lands = |shift: i64, span: Range<usize>, side: usize| {
            span.is_empty()
                || shift + span.start as i64 >= 0 && shift + span.end as i64 <= side as i64
        };
        if lands(right, columns, size.width()) && lands(down, rows, size.height()) {
            return (right, down);
        }
        let message = format!("centred the pattern, since its own place is off the {size} grid");
        warnings.push(Warning::new(message).about(&self.name));
        centred
    }
}

fn least_size(width: usize, height: usize) -> String {
    format!("{}x{}", width.max(3), height.max(3))
}
