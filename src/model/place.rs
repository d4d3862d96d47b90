//! Where on Earth a map lies.

use std::fmt;

use crate::grid::Size;

/// The share of a cell by which corners may differ, since programs round them as they write them.
const TOLERANCE: f64 = 0.01;

/// The place of a map that has north at its top, in the units of its coordinate system.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Place {
    /// The outer corner of the first cell, east and north.
    pub corner: [f64; 2],
    /// The width and the height of a cell, both above 0.
    pub cell: [f64; 2],
    pub system: Option<CoordinateSystem>,
}

/// A GeoTIFF's three tags that say what its coordinates mean, kept to be written again.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CoordinateSystem {
    /// In fours. After a header, each is a key, the tag with its value or else 0, a count, and the
    /// value or where in that tag it begins.
    pub keys: Vec<u16>,
    pub numbers: Vec<f64>,
    /// In ASCII.
    pub text: String,
}

impl Place {
    /// `None` unless the numbers make sense.
    pub fn new(corner: [f64; 2], cell: [f64; 2], system: Option<CoordinateSystem>) -> Option<Self> {
        let is_finite = corner.iter().chain(&cell).all(|number| number.is_finite());
        (is_finite && cell[0] > 0.0 && cell[1] > 0.0).then_some(Self { corner, cell, system })
    }

    /// What a file says of a map of this many rows that lies nowhere, since GIS programs need a place.
    pub fn nowhere(height: usize) -> Self {
        Self { corner: [0.0, height as f64], cell: [1.0; 2], system: None }
    }

    /// Whether two maps of this size have their cells on the same ground.
    pub fn agrees_with(&self, other: &Self, size: Size) -> bool {
        let sides = [size.width(), size.height()];
        let is_aligned = |axis: usize| {
            let shift = (self.corner[axis] - other.corner[axis]).abs();
            let stretch = (self.cell[axis] - other.cell[axis]).abs() * sides[axis] as f64;
            shift.max(stretch) <= TOLERANCE * self.cell[axis]
        };
        let codes = self.epsg_code().zip(other.epsg_code());
        is_aligned(0) && is_aligned(1) && codes.is_none_or(|(ours, theirs)| ours == theirs)
    }

    /// Greater for a place that says more of what its coordinates mean.
    pub fn precision(&self) -> u8 {
        u8::from(self.system.is_some()) + u8::from(self.epsg_code().is_some())
    }

    fn epsg_code(&self) -> Option<u16> {
        const PROJECTED: u16 = 3072;
        const GEOGRAPHIC: u16 = 2048;
        const CUSTOM: u16 = 32767;
        let system = self.system.as_ref()?;
        system.get(PROJECTED).or(system.get(GEOGRAPHIC)).filter(|&code| code != CUSTOM)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y], [width, height]) = (self.corner, self.cell);
        write!(f, "cells of {width} by {height} from a top left corner at ({x}, {y})")?;
        self.epsg_code().map_or(Ok(()), |code| write!(f, " in EPSG:{code}"))
    }
}

impl CoordinateSystem {
    /// The value of a key that holds one whole number.
    pub fn get(&self, key: u16) -> Option<u16> {
        self.position(key).map(|at| self.keys[at])
    }

    /// Where in `keys` that value is.
    pub fn position(&self, key: u16) -> Option<usize> {
        let mut entries = self.keys.as_chunks::<4>().0.iter().enumerate().skip(1);
        entries.find(|(_, entry)| entry[..2] == [key, 0]).map(|(entry, _)| 4 * entry + 3)
    }
}
