//! The field as an image: one frame as a PNG, with the animals as discs on the ground.

use std::{io, iter};

use image::ExtendedColorType::Rgb8;

use super::{Colouring, Frame, Scheme, Swatch, png};
use crate::{model::Colour, run::View};

/// The usual and the greatest side of a picture that is a file of its own, in pixels.
pub(crate) const LARGE_PICTURE: [usize; 2] = [1600, 4096];
/// An animal on a cell of fewer pixels a side fills it.
const LEAST_FOR_DISC: usize = 6;
const MAX_SCALE: usize = 24;
/// In pixels, from one line of the hatching to the next.
const HATCHING_GAP: usize = 8;

/// How the whole field becomes an image, at a size that suits a screen.
pub(super) struct Raster {
    /// Cells along each side of a pixel of a frame.
    pub block: usize,
    /// Pixels along each side of a cell.
    pub scale: usize,
    /// In pixels.
    pub dimensions: [u16; 2],
}

impl Raster {
    /// A small world is enlarged to about `usual_side` pixels, and a large one shrunk to `max_side`.
    pub fn of(state: View, usual_side: usize, max_side: usize) -> Self {
        let size = state.grid().size;
        let side = size.width().max(size.height());
        let (block, scale) = (side.div_ceil(max_side), (usual_side / side).clamp(1, MAX_SCALE));
        let dimensions =
            [size.width(), size.height()].map(|it| (it.div_ceil(block) * scale) as u16);
        Self { block, scale, dimensions }
    }

    /// From a value for each pixel of a frame to one for each of the image, in reading order.
    pub fn enlarged<T: Copy>(&self, frame: &Frame, values: &[T], hatching: T) -> Vec<T> {
        let (scale, width) = (self.scale, usize::from(self.dimensions[0]));
        let mut pixels = Vec::new();
        for row in values.chunks(frame.columns) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&value| iter::repeat_n(value, scale)));
            (1..scale).for_each(|_| pixels.extend_from_within(start..start + width));
        }
        for (y, line) in pixels.chunks_mut(width).enumerate() {
            let crossings = (HATCHING_GAP - 1 - y % HATCHING_GAP..width).step_by(HATCHING_GAP);
            let is_off_land = |x: &usize| frame.is_off_land(y / scale * frame.columns + x / scale);
            crossings.filter(is_off_land).for_each(|x| line[x] = hatching);
        }
        pixels
    }

    pub fn has_room_for_discs(&self) -> bool {
        self.scale >= LEAST_FOR_DISC
    }

    /// Makes a disc of whatever stands on the `ground`. `mix` is given the ground, the disc, and the
    /// share of the pixel that the disc covers.
    pub fn round_off<T: Copy + PartialEq>(
        &self,
        pixels: &mut [T],
        ground: &[T],
        scheme: &Scheme,
        mix: fn(T, T, f64) -> T,
    ) {
        let (scale, width) = (self.scale, usize::from(self.dimensions[0]));
        // Smaller ones leave more of the layers in sight.
        let radius = scale as f64 * if scheme.layers.is_empty() { 0.44 } else { 0.36 };
        let from_middle = |along: usize| (along % scale) as f64 + 0.5 - scale as f64 / 2.0;
        for (at, (over, &under)) in pixels.iter_mut().zip(ground).enumerate() {
            if *over != under {
                let distance = from_middle(at % width).hypot(from_middle(at / width));
                *over = mix(under, *over, (radius - distance + 0.5).clamp(0.0, 1.0));
            }
        }
    }

    fn colours(&self, frame: &Frame, scheme: &Scheme) -> Vec<[u8; 3]> {
        let mut colours: Vec<[u8; 3]> =
            frame.pixels.iter().map(|&pixel| scheme.palette.swatch(pixel).colour.0).collect();
        frame.own_colours().for_each(|(place, colour)| colours[place] = colour.0);
        self.enlarged(frame, &colours, Swatch::HATCHING.colour.0)
    }
}

/// The field as a PNG file, of a size that suits a page. A [`Colouring`] can choose its layers.
pub fn to_png(state: View) -> Vec<u8> {
    Colouring::default().to_png(state)
}

impl Colouring {
    /// The field as a PNG file, of a size that suits a page.
    pub fn to_png(&self, state: View) -> Vec<u8> {
        self.picture_in_memory(state, [640, 1600])
    }

    pub(super) fn picture_in_memory(&self, state: View, sides: [usize; 2]) -> Vec<u8> {
        let mut png = Vec::new();
        self.write_picture(&mut png, state, sides).expect("memory takes any write");
        png
    }

    pub(crate) fn write_picture(
        &self,
        out: &mut dyn io::Write,
        state: View,
        [usual_side, max_side]: [usize; 2],
    ) -> io::Result<()> {
        let (raster, scheme) = (Raster::of(state, usual_side, max_side), self.scheme(state));
        let mut pixels = raster.colours(&Frame::of(state, &scheme, raster.block), &scheme);
        if raster.has_room_for_discs() {
            let ground = raster.colours(&Frame::of_ground(state, &scheme, raster.block), &scheme);
            let mix = |under, over, share| Colour(under).towards(Colour(over), share).0;
            raster.round_off(&mut pixels, &ground, &scheme, mix);
        }
        png::write(out, pixels.as_flattened(), raster.dimensions.map(u32::from), Rgb8)
    }
}
