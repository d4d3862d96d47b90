//! How each kind of cell looks.
//!
//! The five colours differ in lightness as well as in hue, and avoid red against green, so that
//! they stay apart for colour-blind readers. The field brings its own dark ground, so that they
//! also do on a light terminal.

use crate::model::Species;

pub(crate) struct Look {
    pub rgb: [u8; 3],
    /// The same colour among a terminal's 256.
    pub of_256: u8,
    /// The nearest of a terminal's 16.
    pub of_16: u8,
    /// For lines on white paper.
    pub ink: [u8; 3],
    pub letter: char,
}

/// Bare ground, then in the order of [`Species::ALL`].
pub(crate) const LOOKS: [Look; 5] = [
    Look { rgb: [0x26, 0x26, 0x26], of_256: 235, of_16: 0, ink: [0xff, 0xff, 0xff], letter: '.' },
    Look { rgb: [0x00, 0x87, 0x00], of_256: 28, of_16: 2, ink: [0x00, 0x87, 0x00], letter: '#' },
    Look { rgb: [0xff, 0xff, 0xff], of_256: 231, of_16: 15, ink: [0x30, 0x30, 0x30], letter: 'S' },
    Look { rgb: [0xff, 0xaf, 0x00], of_256: 214, of_16: 11, ink: [0xf0, 0xa0, 0x00], letter: 'W' },
    Look { rgb: [0xaf, 0x5f, 0xff], of_256: 135, of_16: 13, ink: [0xaf, 0x5f, 0xff], letter: 'Z' },
];

pub(crate) fn index(shown: Option<Species>) -> usize {
    shown.map_or(0, |species| species as usize + 1)
}

pub(crate) fn look(shown: Option<Species>) -> &'static Look {
    &LOOKS[index(shown)]
}
