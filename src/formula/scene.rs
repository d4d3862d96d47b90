//! What a formula reads, and whom it is worked out for.

use super::Name;
use crate::{
    grid::{Cell, Grid, Plane},
    random::Key,
};

/// A world at one moment.
pub(crate) trait Scene {
    fn grid(&self) -> Grid;

    /// The cells that no formula counts.
    fn off_land(&self) -> Option<&Plane>;

    /// Of a name of the world.
    fn number(&self, name: Name) -> f64;

    /// In cell order.
    fn layer(&self, place: usize) -> &[f64];

    /// Of the grass, the zombies or a zone.
    fn cells(&self, name: Name) -> &Plane;

    fn herd(&self, species: usize) -> Box<dyn Animals + '_>;

    /// It is asked for only by a formula that draws.
    fn key(&self) -> Key;
}

/// Rows of animals. Each method fills a chunk, which begins at the row `first`.
pub(crate) trait Animals: Sync {
    fn len(&self) -> usize;

    fn cells(&self, first: usize, cells: &mut [Cell]);

    /// What tells each one's draws from those of the others.
    fn addresses(&self, first: usize, addresses: &mut [u64]);

    /// Of a name of an animal.
    fn numbers(&self, name: Name, first: usize, numbers: &mut [f64]);
}

/// Those for whom a formula is worked out, a row for each.
#[derive(Clone, Copy)]
pub(crate) enum Subjects<'a> {
    World,
    /// In cell order, those off the land included.
    AllCells(Grid),
    Cells(&'a [Cell]),
    Animals(&'a dyn Animals),
}

impl Subjects<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::World => 1,
            Self::AllCells(grid) => grid.size.cells(),
            Self::Cells(cells) => cells.len(),
            Self::Animals(animals) => animals.len(),
        }
    }

    pub(super) fn cells(self, first: usize, cells: &mut [Cell]) {
        match self {
            Self::World => {}
            Self::AllCells(grid) => {
                let (mut next, mut cells) = (grid.size.cell_at(first), cells);
                while !cells.is_empty() {
                    let length = cells.len().min(grid.size.width() - usize::from(next.x));
                    let row = cells.split_off_mut(..length).unwrap_or_default();
                    row.iter_mut().zip(next.x..).for_each(|(it, x)| *it = Cell::new(x, next.y));
                    next = Cell::new(0, next.y + 1);
                }
            }
            Self::Cells(all) => cells.copy_from_slice(&all[first..][..cells.len()]),
            Self::Animals(animals) => animals.cells(first, cells),
        }
    }

    pub(super) fn addresses(self, grid: Grid, first: usize, addresses: &mut [u64]) {
        match self {
            Self::World | Self::AllCells(_) => {
                addresses.iter_mut().zip(first as u64..).for_each(|(it, index)| *it = index);
            }
            Self::Cells(all) => {
                let pairs = addresses.iter_mut().zip(&all[first..]);
                pairs.for_each(|(it, &cell)| *it = grid.size.index(cell));
            }
            Self::Animals(animals) => animals.addresses(first, addresses),
        }
    }
}
