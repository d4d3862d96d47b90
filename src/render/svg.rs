//! What the SVG plots share.

use std::{io, path::Path};

use plotters::{chart::MeshStyle, coord::Shift, prelude::*};

use super::palette::look;
use crate::{
    error::{Result, printable},
    formats::output,
    model::Species,
};

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

pub(super) const FONT: &str = "sans-serif";
const GRID_LINES: RGBColor = RGBColor(0xe6, 0xe6, 0xe6);

pub(super) fn ink(species: Species) -> RGBColor {
    let [red, green, blue] = look(Some(species)).ink;
    RGBColor(red, green, blue)
}

/// Has `draw` fill a white page under a title. The back end escapes `<` and `&`; XML allows no
/// control characters even so.
pub(super) fn write(
    path: &Path,
    size: (u32, u32),
    title: &str,
    draw: impl FnOnce(&Area) -> Drawn,
) -> Result<()> {
    let mut svg = String::new();
    let drawn = {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)
            .and_then(|()| page.margin(12, 0, 0, 0).titled(&printable(title), (FONT, 26)))
            .and_then(|area| draw(&area))
            .and_then(|()| page.present())
    };
    output::write(path, |out| {
        drawn.map_err(io::Error::other)?;
        out.write_all(svg.as_bytes())
    })
}

/// Draws a row of names in their colours, and returns the area below it.
pub(super) fn legend<'a>(
    area: &Area<'a>,
    shown: &[Species],
) -> Result<Area<'a>, DrawingAreaErrorKind<io::Error>> {
    const STEP: i32 = 120;
    let (strip, rest) = area.split_vertically(28);
    let first = (strip.dim_in_pixel().0 as i32 - STEP * shown.len() as i32) / 2 + 12;
    for (x, &species) in (first..).step_by(STEP as usize).zip(shown) {
        strip.draw(&PathElement::new([(x, 16), (x + 26, 16)], ink(species).stroke_width(3)))?;
        strip.draw(&Text::new(species.name(), (x + 34, 10), (FONT, 18)))?;
    }
    Ok(rest)
}

/// Grid lines at the labels only.
pub(super) fn plain_grid<X: Ranged, Y: Ranged>(mesh: &mut MeshStyle<X, Y, SVGBackend>) {
    // Asked for no light lines at all, plotters looks for ever for a step that gives none.
    mesh.max_light_lines(1).light_line_style(TRANSPARENT);
    mesh.bold_line_style(GRID_LINES).label_style((FONT, 17));
}

/// The width of a vertical axis with its name and numbers up to `highest`.
pub(super) fn room_for(highest: u64) -> u32 {
    48 + 9 * highest.to_string().len() as u32
}
