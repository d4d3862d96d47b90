//! Cells, sizes and edges.

use std::{cmp::Ordering, ops::Range, str::FromStr};

use derive_more::Display;

use crate::error::{Error, Result, clipped};

/// A place on the grid. Cells sort in reading order: by row, then by column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display)]
#[display("{x},{y}")]
#[non_exhaustive]
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: u16,
    /// The row, from 0 at the top.
    pub y: u16,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// For coordinates that are known to lie on a grid.
    #[inline]
    pub(crate) fn at(x: usize, y: usize) -> Self {
        debug_assert!(x.max(y) < Size::MAX_SIDE as usize);
        Self::new(x as u16, y as u16)
    }
}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |cell: &Self| u32::from(cell.y) << 16 | u32::from(cell.x);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The width and height of a grid. The default is 80×25; as text it is `80x25`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[display("{width}x{height}")]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    pub(crate) const MIN_SIDE: u64 = 3;
    pub(crate) const MAX_SIDE: u64 = 65_535;
    const MAX_CELLS: u64 = 1 << 30;

    /// A size of 3 to 65,535 cells a side and at most 2³⁰ cells in all.
    pub fn new(width: u64, height: u64) -> Result<Self> {
        if width.min(height) < Self::MIN_SIDE {
            return Err(Error::new(format!("{width}x{height} is too small"))
                .help("the smallest grid is 3x3"));
        }
        Self::check_limits(width, height)?;
        Ok(Self { width: width as u16, height: height as u16 })
    }

    pub(crate) fn check_limits(width: u64, height: u64) -> Result<()> {
        let limit = if width.max(height) > Self::MAX_SIDE {
            "65535 cells a side"
        } else if width * height > Self::MAX_CELLS {
            "1073741824 (2^30) cells"
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{width}x{height} is over the limit of {limit}"))
            .help("use a smaller grid or pattern"))
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    pub(crate) fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether so few things are sooner dealt with one by one than by a pass over the whole grid.
    pub(crate) fn is_sparse(self, things: usize) -> bool {
        things < self.cells() / 4096
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    #[inline]
    pub(crate) fn is_on_edge(self, cell: Cell) -> bool {
        let is_at_end = |place: u16, length: u16| place.wrapping_sub(1) >= length - 2;
        is_at_end(cell.x, self.width) | is_at_end(cell.y, self.height)
    }

    /// The cell at these coordinates, or an error that gives the grid's size.
    pub fn cell(self, x: i64, y: i64) -> Result<Cell> {
        let cell = u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(|(x, y)| Cell::new(x, y));
        cell.filter(|&cell| self.contains(cell)).ok_or_else(|| {
            let (right, bottom) = (self.width - 1, self.height - 1);
            Error::new(format!("{x},{y} is off the {self} grid"))
                .help(format!("keep x in 0 to {right} and y in 0 to {bottom}, or enlarge the grid"))
        })
    }

    pub(crate) fn check(self, cell: Cell) -> Result<()> {
        self.cell(cell.x.into(), cell.y.into()).map(drop)
    }

    /// A cell's number in reading order.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> u64 {
        u64::from(cell.y) * u64::from(self.width) + u64::from(cell.x)
    }

    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell::at(index % self.width(), index / self.width())
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 80, height: 25 }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // R and Python may write a side as `1e+03` or `80.0`.
        let side = |side: &str| {
            let number = side.trim().parse::<f64>().ok()?;
            (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
        };
        let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
        let (width, height) = sides.ok_or_else(|| {
            Error::new(format!("`{}` is not a size", clipped(text)))
                .help("write the width and height as in 80x25, each from 3 to the limit of 65535")
        })?;
        Self::new(width, height)
    }
}

/// What lies beyond the last row and column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edges {
    /// The opposite side: the grid is a torus.
    #[default]
    Wrap,
    /// Nothing: all that is outside is dead and out of reach.
    Wall,
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "wrap" => Ok(Self::Wrap),
            "wall" => Ok(Self::Wall),
            _ => Err(Error::new(format!("`{}` is not a kind of edge", clipped(text)))
                .help("use `wrap` or `wall`")),
        }
    }
}

/// A size with its edges: all that is needed to find neighbours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Grid {
    /// Its columns and rows.
    pub size: Size,
    /// What lies beyond it.
    pub edges: Edges,
}

impl Grid {
    #[inline]
    pub(crate) fn wraps(self) -> bool {
        self.edges == Edges::Wrap
    }

    /// The cell at an offset from another, unless a wall is in the way.
    #[inline]
    pub(crate) fn offset(self, cell: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        let x = self.along(i32::from(cell.x) + dx, self.size.width)?;
        let y = self.along(i32::from(cell.y) + dy, self.size.height)?;
        Some(Cell::new(x, y))
    }

    /// The row at an offset from another, unless a wall is in the way.
    #[inline]
    pub(crate) fn row(self, y: usize, dy: i32) -> Option<usize> {
        self.along(y as i32 + dy, self.size.height).map(usize::from)
    }

    #[inline]
    fn along(self, place: i32, length: u16) -> Option<u16> {
        if (0..length.into()).contains(&place) {
            return Some(place as u16);
        }
        let length = i32::from(length);
        // Nearly every step is of one cell, which needs no division.
        let wrapped = if place == -1 {
            length - 1
        } else if place == length {
            0
        } else {
            place.rem_euclid(length)
        };
        self.wraps().then_some(wrapped as u16)
    }

    /// The columns within `reach` of `x`, each once. The second range is the part that wrapped.
    #[inline]
    pub(crate) fn columns_near(self, x: usize, reach: usize) -> [Range<usize>; 2] {
        let (width, end) = (self.size.width(), x + reach + 1);
        let direct = x.saturating_sub(reach)..end.min(width);
        if !self.wraps() || (x >= reach && end <= width) {
            [direct, 0..0]
        } else if 2 * reach + 1 >= width {
            [0..width, 0..0]
        } else if x < reach {
            [direct, width + x - reach..width]
        } else {
            [direct, 0..end - width]
        }
    }
}
