//! What the SVG plots share.

use std::{io, path::Path};

use plotters::{chart::MeshStyle, coord::Shift, prelude::*};
use unicode_width::UnicodeWidthStr;

use super::Palette;
use crate::{
    error::{Result, printable},
    formats::output,
    model::{Population, Settings},
};

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

pub(super) const FONT: &str = "sans-serif";
const GRID_LINES: RGBColor = RGBColor(0xe6, 0xe6, 0xe6);

/// A population as a plot names and draws it.
#[derive(Clone)]
pub(super) struct Line {
    pub population: Population,
    pub name: String,
    pub ink: RGBColor,
}

/// In the order of the columns.
pub(super) fn lines(settings: &Settings) -> Vec<Line> {
    let palette = Palette::of(settings);
    let line = |population| {
        let [red, green, blue] = palette.ink(population).0;
        Line {
            population,
            name: settings.names.of(population).to_owned(),
            ink: RGBColor(red, green, blue),
        }
    };
    settings.names.populations().map(line).collect()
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

/// Draws rows of names in their colours, and returns the area below them.
pub(super) fn legend<'a>(
    area: &Area<'a>,
    shown: &[Line],
) -> Result<Area<'a>, DrawingAreaErrorKind<io::Error>> {
    const ROW: i32 = 24;
    let longest = shown.iter().map(|line| line.name.width()).max().unwrap_or(0);
    let (step, width) = (120.max(56 + 9 * longest as i32), area.dim_in_pixel().0 as i32);
    let rows = shown.chunks((width / step).max(1) as usize);
    let (strip, rest) = area.split_vertically(4 + ROW * rows.len() as i32);
    for (y, row) in (10..).step_by(ROW as usize).zip(rows) {
        let first = (width - step * row.len() as i32) / 2 + 12;
        for (x, line) in (first..).step_by(step as usize).zip(row) {
            strip
                .draw(&PathElement::new([(x, y + 6), (x + 26, y + 6)], line.ink.stroke_width(3)))?;
            strip.draw(&Text::new(line.name.as_str(), (x + 34, y), (FONT, 18)))?;
        }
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
