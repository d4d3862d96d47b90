//! The cells of a world file, and where they go on a grid.

use std::ops::Range;

use crate::{
    error::{Error, Note, Result},
    grid::{Edges, Grid, LifeRule, Plane, Size},
};

/// The room on every side of a centred pattern that has outgrown the default grid.
const MARGIN: usize = 32;

/// A world file, read but not yet placed.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub name: String,
    pub rule: Option<LifeRule>,
    pub(super) cells: Plane,
    pub(super) anchor: Anchor,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Anchor {
    TopLeft,
    Centre,
    /// On a grid of its own, with its corner at Golly's coordinates, where 0,0 is the middle.
    Bounded {
        grid: Grid,
        corner: (i64, i64),
    },
}

impl Anchor {
    pub fn filling(grid: Grid) -> Self {
        let (x, y) = middle(grid.size);
        Self::Bounded { grid, corner: (-x, -y) }
    }
}

pub(super) fn middle(size: Size) -> (i64, i64) {
    (size.width() as i64 / 2, size.height() as i64 / 2)
}

impl Pattern {
    /// The grass of a whole grid.
    pub fn filling(name: &str, cells: &Plane, grid: Grid) -> Self {
        Self {
            name: name.to_owned(),
            rule: None,
            cells: cells.clone(),
            anchor: Anchor::filling(grid),
        }
    }

    pub(super) fn at_top_left(name: &str, cells: Plane) -> Self {
        Self { name: name.to_owned(), rule: None, cells, anchor: Anchor::TopLeft }
    }

    #[cfg(test)]
    pub fn population(&self) -> usize {
        self.cells.count()
    }

    /// As the file has them, on no grid.
    pub fn cells(&self) -> &Plane {
        &self.cells
    }

    pub fn edges(&self) -> Option<Edges> {
        match self.anchor {
            Anchor::Bounded { grid, .. } => Some(grid.edges),
            _ => None,
        }
    }

    /// Whether it was drawn for an endless field, so that any grid is only a guess at its needs.
    pub fn is_unbounded(&self) -> bool {
        matches!(self.anchor, Anchor::Centre)
    }

    /// Lays the cells on a grid of the given size, or else on one that suits them.
    pub fn place(&self, size: Option<Size>, notes: &mut Vec<Note>) -> Result<(Size, Plane)> {
        let (columns, rows) = match self.anchor {
            Anchor::TopLeft => (0..self.cells.width(), 0..self.cells.height()),
            _ => self.cells.bounds().unwrap_or((0..0, 0..0)),
        };
        let size = size.map_or_else(|| self.natural_size(columns.len(), rows.len()), Ok)?;
        if columns.len() > size.width() || rows.len() > size.height() {
            let needed = format!("{}x{}", columns.len().max(3), rows.len().max(3));
            let message = format!("this world needs a grid of {needed}, but the grid is {size}");
            return Err(Error::new(message)
                .about(&self.name)
                .help(format!("give --size {needed} or more")));
        }
        let (right, down) = self.shift(size, &columns, &rows, notes);
        let mut grass = Plane::new(size);
        grass.paste(&self.cells, right, down);
        Ok((size, grass))
    }

    fn natural_size(&self, width: usize, height: usize) -> Result<Size> {
        let usual = Size::default();
        let fits_with_spare = width + 2 <= usual.width() && height + 2 <= usual.height();
        let margins = match self.anchor {
            Anchor::Bounded { grid, .. } => return Ok(grid.size),
            Anchor::Centre if !fits_with_spare => 2 * MARGIN,
            _ => 0,
        };
        let grown = |side: usize, usual: usize| (side + margins).max(usual) as u64;
        Size::new(grown(width, usual.width()), grown(height, usual.height())).map_err(|error| {
            error.about(format_args!("{}, with room around it", self.name)).help(format!(
                "give --size {}x{} to leave no room",
                width.max(3),
                height.max(3)
            ))
        })
    }

    /// How far to move cells that lie in `columns` and `rows`, which are known to fit.
    fn shift(
        &self,
        size: Size,
        columns: &Range<usize>,
        rows: &Range<usize>,
        notes: &mut Vec<Note>,
    ) -> (i64, i64) {
        let (x, y) = middle(size);
        let centring =
            |middle: i64, span: &Range<usize>| middle - (span.start + span.len() / 2) as i64;
        let centred = (centring(x, columns), centring(y, rows));
        let Anchor::Bounded { corner, .. } = self.anchor else {
            return if matches!(self.anchor, Anchor::TopLeft) { (0, 0) } else { centred };
        };
        let lands = |shift: i64, span: &Range<usize>, side: usize| {
            span.is_empty()
                || shift + span.start as i64 >= 0 && shift + span.end as i64 <= side as i64
        };
        let (right, down) = (x + corner.0, y + corner.1);
        if lands(right, columns, size.width()) && lands(down, rows, size.height()) {
            return (right, down);
        }
        let message = format!("centred the pattern, since its own place is off the {size} grid");
        notes.push(Note::new(message).about(&self.name));
        centred
    }
}
