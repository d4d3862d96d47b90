//! How each kind of cell looks.
//!
//! The first colours differ in lightness as well as in hue, and avoid red against green, so that
//! they stay apart for colour-blind readers. The field brings its own dark ground, so that they
//! also do on a light terminal.

use crate::model::{Colour, Look, Population, Settings, looks};

/// The default is bare ground outside every zone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub shown: Option<Population>,
    /// The last of those that it lies in.
    pub zone: Option<u8>,
}

impl From<Population> for Pixel {
    fn from(population: Population) -> Self {
        Self { shown: Some(population), zone: None }
    }
}

impl Pixel {
    /// A later species is shown before an earlier one, a zombie and grass.
    pub fn foremost(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |pixel| match pixel.shown {
            None => (0, pixel.zone),
            Some(Population::Grass) => (1, pixel.zone),
            Some(Population::Zombies) => (2, None),
            Some(Population::Species(id)) => (3, Some(id.0)),
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Swatch {
    pub colour: Colour,
    /// The nearest among a terminal's 256.
    pub of_256: u8,
    /// The nearest of a terminal's 16.
    pub of_16: u8,
    pub letter: char,
}

impl Swatch {
    pub const fn new(rgb: u32, of_256: u8, of_16: u8, letter: char) -> Self {
        Self { colour: Colour::hex(rgb), of_256, of_16, letter }
    }

    /// For a colour that was worked out.
    pub fn of(colour: Colour) -> Self {
        Self { colour, of_256: nearest_of_256(colour), of_16: hue_of_16(colour), letter: ' ' }
    }

    /// Where there is no land, hatched with [`Self::HATCHING`].
    pub const OFF_LAND: Self = Self::new(0x000000, 16, 0, '/');
    pub const HATCHING: Self = Self::new(0x3a4146, 238, 8, '/');
    pub const BARE: Self = Self::new(0x262626, 235, 0, '.');
    pub const GRASS: Self = Self::new(0x008700, 28, 2, '#');
    const ZOMBIE: Self = Self::new(0xaf5fff, 135, 13, 'Z');
}

/// Bare ground and grass in a zone. Zones take these in turn.
const TINTS: [[Swatch; 2]; 4] = [
    [Swatch::new(0x005f5f, 23, 6, ':'), Swatch::new(0x00af87, 29, 10, '#')],
    [Swatch::new(0x5f5f00, 58, 3, ':'), Swatch::new(0x87af00, 64, 10, '#')],
    [Swatch::new(0x5f005f, 53, 5, ':'), Swatch::new(0x5f875f, 65, 10, '#')],
    [Swatch::new(0x5f0000, 52, 1, ':'), Swatch::new(0x5faf00, 70, 10, '#')],
];
/// A zone that is closed to grass is taken for water.
const WATER: [Swatch; 2] = [Swatch::new(0x005faf, 24, 4, '~'), TINTS[0][1]];

/// The sixteen colours that the ground leaves free, as most terminals draw them.
const OF_16: [(u8, u32); 9] = [
    (15, 0xffffff),
    (11, 0xffdf00),
    (14, 0x55ffff),
    (9, 0xff5555),
    (12, 0x5555ff),
    (7, 0xaaaaaa),
    (1, 0xaa0000),
    (3, 0xaa5500),
    (5, 0xaa00aa),
];

/// Bare ground, grass, zombies, the species, and then each zone's bare ground and grass.
pub(crate) struct Palette {
    swatches: Vec<Swatch>,
    species: usize,
}

impl Palette {
    pub fn of(settings: &Settings) -> Self {
        let mut swatches = vec![Swatch::BARE, Swatch::GRASS, Swatch::ZOMBIE];
        for Look { colour, letter } in looks(settings) {
            let of_256 =
                nearest(colour, all_256(), |code| swatches.iter().any(|it| it.of_256 == code));
            let sixteen = OF_16.into_iter().map(|(code, rgb)| (code, Colour::hex(rgb)));
            let of_16 = nearest(colour, sixteen, |code| swatches.iter().any(|it| it.of_16 == code));
            swatches.push(Swatch { colour, of_256, of_16, letter });
        }
        for (zone, tint) in settings.zones.iter().zip(TINTS.iter().cycle()) {
            let is_water = zone.closed_to.0.contains(&Population::Grass);
            swatches.extend(if is_water { WATER } else { *tint });
        }
        Self { swatches, species: settings.species.len() }
    }

    pub fn colours(&self) -> Vec<[u8; 3]> {
        self.swatches.iter().map(|swatch| swatch.colour.0).collect()
    }

    /// A pixel's place among [`Self::colours`], of which there are fewer than 256.
    #[inline]
    pub fn index(&self, pixel: impl Into<Pixel>) -> usize {
        let Pixel { shown, zone } = pixel.into();
        match (shown, zone) {
            (Some(Population::Species(id)), _) => 3 + id.index(),
            (Some(Population::Zombies), _) => 2,
            (grass, None) => usize::from(grass.is_some()),
            (grass, Some(zone)) => {
                3 + self.species + 2 * usize::from(zone) + usize::from(grass.is_some())
            }
        }
    }

    pub fn swatch(&self, pixel: impl Into<Pixel>) -> &Swatch {
        &self.swatches[self.index(pixel)]
    }
}

/// The cube of colours and the greys, which are the same on every terminal.
fn all_256() -> impl Iterator<Item = (u8, Colour)> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let cube = (0..216).map(move |n| (16 + n, Colour([n / 36, n / 6 % 6, n % 6].map(level))));
    cube.chain((0..24).map(|n| (232 + n, Colour([8 + 10 * n; 3]))))
}

/// The cube has no dark colours, so a dark one keeps its hue and comes out lighter, not grey.
pub(crate) fn nearest_of_256(Colour(rgb): Colour) -> u8 {
    let parts = rgb.map(u32::from);
    let [least, most] = [u32::min, u32::max].map(|pick| parts.into_iter().fold(parts[0], pick));
    if most - least < 20 {
        return 232 + ((least + most).saturating_sub(6) / 20).min(23) as u8;
    }
    let step = |part: u32| match part * most.max(95) / most {
        ..60 => 0,
        part => (part.max(95) - 35) / 40,
    };
    16 + parts.into_iter().fold(0, |code, part| 6 * code + step(part)) as u8
}

/// Never black, since it is to be seen on that.
fn hue_of_16(Colour(rgb): Colour) -> u8 {
    let most = u32::from(rgb.into_iter().max().unwrap_or(0));
    let is_strong = |part: u8| u8::from(5 * u32::from(part) >= 3 * most);
    match rgb.into_iter().rev().fold(0, |code, part| 2 * code + is_strong(part)) {
        7 if most < 110 => 8,
        hue => hue + if most > 200 { 8 } else { 0 },
    }
}

/// One that is free, if any is.
fn nearest(
    colour: Colour,
    codes: impl Iterator<Item = (u8, Colour)>,
    is_taken: impl Fn(u8) -> bool,
) -> u8 {
    codes.min_by_key(|&(code, other)| (is_taken(code), colour.distance(other))).map_or(0, |it| it.0)
}
