//! A set of cells that can be picked from by number.

use super::{Cell, Plane, Size, set_bits};

pub(crate) enum Region {
    Whole(Size),
    /// With the number of cells up to the end of each word.
    Part(Plane, Vec<u32>),
}

impl Region {
    /// The cells that are `within` and not `closed`, where either is given.
    pub fn new(size: Size, within: Option<&Plane>, closed: Option<&Plane>) -> Self {
        if within.or(closed).is_none() {
            return Self::Whole(size);
        }
        let mut cells = Plane::new(size);
        cells.set_all();
        if let Some(within) = within {
            cells.intersect(within);
        }
        if let Some(closed) = closed {
            cells.remove(closed);
        }
        let totals = cells.words().iter().scan(0, |total, word| {
            *total += word.count_ones();
            Some(*total)
        });
        let totals = totals.collect();
        Self::Part(cells, totals)
    }

    pub fn to_plane(&self) -> Plane {
        match self {
            Self::Whole(size) => {
                let mut cells = Plane::new(*size);
                cells.set_all();
                cells
            }
            Self::Part(cells, _) => cells.clone(),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Whole(size) => size.cells(),
            Self::Part(_, totals) => totals.last().map_or(0, |&total| total as usize),
        }
    }

    /// Cell number `place` in reading order.
    #[inline]
    pub fn nth(&self, place: usize) -> Option<Cell> {
        let (cells, totals) = match self {
            Self::Whole(size) => return Some(size.cell_at(place)),
            Self::Part(cells, totals) => (cells, totals),
        };
        let at = totals.partition_point(|&total| total as usize <= place);
        let word = *cells.words().get(at)?;
        let bit = set_bits(word).nth(place - (totals[at] - word.count_ones()) as usize)?;
        Some(Cell::at(at % cells.stride() * 64 + bit, at / cells.stride()))
    }
}
