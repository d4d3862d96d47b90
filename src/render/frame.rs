//! The field as a rectangle of pixels, each showing the most notable thing in its cells.

use std::io::{self, Write};

use super::{Axis, Lens, Palette, Pixel, Scheme, Swatch, Tone, Underlay};
use crate::{
    grid::Plane,
    model::{Colour, Population},
    run::View,
};

/// The whole field, with `block` cells along each side of a pixel.
pub(crate) struct Frame {
    block: usize,
    pub(super) columns: usize,
    /// In reading order, as are the next two unless they are empty.
    pub(super) pixels: Vec<Pixel>,
    underlay: Vec<Underlay>,
    tones: Vec<Option<Tone>>,
}

impl Frame {
    /// The layers, the zones and the grass, without what stands on them.
    pub fn of_ground(state: View, scheme: &Scheme, block: usize) -> Self {
        let lens = whole(state, block);
        let (columns, underlay) = (lens.across.pixels, Underlay::of(state, scheme, lens));
        let pixels = vec![Pixel::default(); columns * lens.down.pixels];
        let mut frame = Self { block, columns, pixels, underlay, tones: Vec::new() };
        for (cells, zone) in state.zones().iter().zip(0..) {
            frame.paint(cells, |pixel| Pixel { zone: Some(zone), ..pixel });
        }
        if scheme.shows_grass {
            frame.paint(state.grass(), |pixel| Pixel { shown: Some(Population::Grass), ..pixel });
        }
        frame
    }

    pub fn of(state: View, scheme: &Scheme, block: usize) -> Self {
        let mut frame = Self::of_ground(state, scheme, block);
        frame.paint(state.zombies(), |_| Population::Zombies.into());
        for species in state.settings().names.species_ids() {
            for cell in state.herd(species).cells() {
                let [column, row] = [cell.x, cell.y].map(|place| usize::from(place) / block);
                frame.pixels[row * frame.columns + column] = Population::Species(species).into();
            }
        }
        let tones = Tone::of(state, scheme, whole(state, block), &|at| frame.pixels[at].shown);
        Self { tones, ..frame }
    }

    /// Changes the pixels that show any of `cells`.
    fn paint(&mut self, cells: &Plane, painted: impl Fn(Pixel) -> Pixel) {
        let (block, width) = (self.block, cells.width());
        for y in (0..cells.height()).filter(|&y| cells.any_in(y, 0..width)) {
            let row = &mut self.pixels[y / block * self.columns..][..self.columns];
            for (pixel, x) in row.iter_mut().zip((0..width).step_by(block)) {
                if *pixel != painted(*pixel) && cells.any_in(y, x..width.min(x + block)) {
                    *pixel = painted(*pixel);
                }
            }
        }
    }

    /// A pixel's underlay, unless something hides it.
    fn underlay(&self, place: usize) -> Option<Underlay> {
        self.underlay.get(place).copied().filter(|_| self.pixels[place].shown.is_none())
    }

    fn tone(&self, place: usize) -> Option<Tone> {
        *self.tones.get(place)?
    }

    pub(super) fn is_off_land(&self, place: usize) -> bool {
        self.underlay(place) == Some(Underlay::OffLand)
    }

    /// The place and the colour of each pixel whose colour is not the palette's.
    pub(super) fn own_colours(&self) -> impl Iterator<Item = (usize, Colour)> {
        let colour = |place| match self.underlay(place) {
            Some(Underlay::OffLand) => Some(Swatch::OFF_LAND.colour),
            Some(Underlay::Layered(colour, _)) => Some(colour),
            _ => self.tone(place).map(|tone| tone.colour),
        };
        (0..self.underlay.len().max(self.tones.len())).filter_map(move |at| Some((at, colour(at)?)))
    }

    pub fn write_text(&self, out: &mut dyn Write, palette: &Palette) -> io::Result<()> {
        let letter = |place| match (self.underlay(place), palette.swatch(self.pixels[place]).letter)
        {
            (Some(Underlay::OffLand), _) => Swatch::OFF_LAND.letter,
            (Some(Underlay::Layered(_, Some(mark))), _) => mark.into(),
            (_, letter) => letter,
        };
        (0..self.pixels.len()).step_by(self.columns).try_for_each(|first| {
            writeln!(out, "{}", (first..first + self.columns).map(letter).collect::<String>())
        })
    }
}

fn whole(state: View, block: usize) -> Lens {
    let (size, step) = (state.grid().size, block * Axis::CELL);
    Lens { across: Axis::whole(size.width(), step), down: Axis::whole(size.height(), step) }
}
