//! One frame as a PNG, with the animals as discs on the ground.

use std::io::{self, Write};

use image::ExtendedColorType;
use plotters::style::RGBColor;

use super::{Frame, canvas::Canvas, inks::blend, png};
use crate::run::View;

/// The usual and the greatest side of a picture that is a file of its own, in pixels.
pub(crate) const LARGE_PICTURE: [usize; 2] = [1600, 4096];
/// An animal on a cell of fewer pixels a side fills it.
const LEAST_FOR_DISC: usize = 6;

/// The field as a PNG file, of a size that suits a page.
pub fn to_png(state: View) -> Vec<u8> {
    picture_in_memory(state, [640, 1600])
}

pub(super) fn picture_in_memory(state: View, sides: [usize; 2]) -> Vec<u8> {
    let mut png = Vec::new();
    write_picture(&mut png, state, sides).expect("memory takes any write");
    png
}

pub(crate) fn write_picture(
    out: &mut dyn Write,
    state: View,
    [usual_side, max_side]: [usize; 2],
) -> io::Result<()> {
    let canvas = Canvas::of(state, usual_side, max_side);
    let colours = canvas.colours();
    let colour = |place: u8| colours[usize::from(place)];
    let [under, over] =
        [Frame::of_ground, Frame::of].map(|frame| canvas.draw(&frame(state, canvas.block)));
    let size = canvas.dimensions.map(u32::from);
    let pixel = |(at, (under, over)): (usize, (u8, u8))| {
        if under == over || canvas.scale < LEAST_FOR_DISC {
            return colour(over);
        }
        let [under, over] = [under, over].map(colour).map(|it| RGBColor(it[0], it[1], it[2]));
        let width = size[0] as usize;
        let RGBColor(red, green, blue) =
            blend(under, over, covered([at % width, at / width], canvas.scale));
        [red, green, blue]
    };
    let pixels: Vec<[u8; 3]> = under.into_iter().zip(over).enumerate().map(pixel).collect();
    png::write(out, pixels.as_flattened(), size, ExtendedColorType::Rgb8)
}

/// The share of a pixel that lies in the disc of its cell.
fn covered(pixel: [usize; 2], scale: usize) -> f64 {
    let [x, y] = pixel.map(|along| (along % scale) as f64 + 0.5 - scale as f64 / 2.0);
    (0.44 * scale as f64 - x.hypot(y) + 0.5).clamp(0.0, 1.0)
}
