//! What the plots share: a page with a heading and a legend, and the look of axes.

use std::{io, ops::Range, path::Path};

use plotters::{
    chart::MeshStyle,
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    error::{Error, Result, clipped, printable},
    run::Run,
};

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;

const FONT: &str = "sans-serif";
pub(super) const TEXT: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub(super) const FAINT: RGBColor = RGBColor(0x70, 0x70, 0x70);
/// Translucent, so as not to hide the marks under them.
pub(super) const GRID_LINES: RGBAColor = RGBAColor(0, 0, 0, 0.08);
const TITLE_ROW: u32 = 48;
pub(super) const ROW: u32 = 24;

pub(crate) struct Drawing {
    pub svg: String,
    size: (u32, u32),
}

impl Drawing {
    /// It is SVG unless the file is named as PNG.
    pub fn write(&self, out: &mut dyn io::Write, file: &Path) -> io::Result<()> {
        match file.extension().is_some_and(|end| end.eq_ignore_ascii_case("png")) {
            #[cfg(feature = "images")]
            true => super::png::write_drawing(out, &self.svg, self.size),
            #[cfg(not(feature = "images"))]
            true => Err(io::Error::new(io::ErrorKind::Unsupported, "this build writes no PNG")),
            false => out.write_all(self.svg.as_bytes()),
        }
    }
}

pub(super) struct Page {
    pub width: u32,
    pub title: String,
    /// Lines of small print under the title.
    pub remarks: Vec<String>,
    pub legend: Vec<(String, RGBColor)>,
}

impl Page {
    /// With no name it has no title, for a page that gives its own.
    pub fn of_run(name: &str, run: &Run, width: u32, legend: Vec<(String, RGBColor)>) -> Self {
        let title = match name {
            "" => String::new(),
            _ => format!("{}, seed {}", clipped(name), run.view().seed()),
        };
        Self { width, title, remarks: Vec::new(), legend }
    }

    /// For a scenario with no columns.
    pub fn draw_empty(mut self) -> Result<Drawing> {
        self.remarks =
            vec!["Nothing to plot: give the scenario a line under [measures]".to_owned()];
        self.draw(ROW, |_| Ok(()))
    }

    fn title_height(&self) -> u32 {
        if self.title.is_empty() { 8 } else { TITLE_ROW }
    }

    /// Has `draw` fill an area of this height under the heading.
    pub fn draw(&self, height: u32, draw: impl FnOnce(&Area) -> Drawn) -> Result<Drawing> {
        let rows = self.remarks.len() + self.legend_rows().len();
        let (top, mut svg) = (self.title_height() + ROW * rows as u32, String::new());
        let size = (self.width, top + height);
        let drawn = {
            let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            self.draw_heading(&page)
                .and_then(|()| draw(&page.margin(top, 0, 0, 0)))
                .and_then(|()| page.present())
        };
        // Mitred corners would draw a sharp peak higher than it is.
        let svg = svg.replacen("<svg ", r#"<svg stroke-linejoin="round" "#, 1);
        drawn.map_err(|cause| Error::new(format!("cannot draw the plot: {cause}")))?;
        Ok(Drawing { svg, size })
    }

    /// The back end escapes `<` and `&`; XML allows no control characters even so.
    fn draw_heading(&self, page: &Area) -> Drawn {
        page.fill(&WHITE)?;
        let (middle, step) = (self.width as i32 / 2, self.legend_step());
        page.draw_text(&printable(&self.title), &centred(26, TEXT), (middle, 26))?;
        let mut heights = (self.title_height() as i32 + 8..).step_by(ROW as usize);
        for (remark, y) in self.remarks.iter().zip(&mut heights) {
            page.draw_text(remark, &centred(17, FAINT), (middle, y))?;
        }
        for (row, y) in self.legend_rows().zip(heights) {
            let first = middle - (step * row.len()) as i32 / 2 + 12;
            for ((name, ink), x) in row.iter().zip((first..).step_by(step)) {
                page.draw(&PathElement::new([(x, y), (x + 24, y)], ink.stroke_width(4)))?;
                page.draw_text(name, &lettering(18, TEXT), (x + 32, y))?;
            }
        }
        Ok(())
    }

    fn legend_step(&self) -> usize {
        56 + 9 * self.legend.iter().map(|entry| entry.0.width()).max().unwrap_or(0)
    }

    fn legend_rows(&self) -> impl ExactSizeIterator<Item = &[(String, RGBColor)]> {
        self.legend.chunks((self.width as usize / self.legend_step()).max(1))
    }
}

/// For text that begins at a point, and is level with it.
pub(super) fn lettering(size: u32, colour: RGBColor) -> TextStyle<'static> {
    (FONT, size).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Center))
}

pub(super) fn centred(size: u32, colour: RGBColor) -> TextStyle<'static> {
    lettering(size, colour).pos(Pos::new(HPos::Center, VPos::Center))
}

/// Grid lines at the labels only.
pub(super) fn plain_grid<X: Ranged, Y: Ranged>(mesh: &mut MeshStyle<X, Y, SVGBackend>) {
    // Asked for no light lines at all, plotters looks for ever for a step that gives none.
    mesh.max_light_lines(1).light_line_style(TRANSPARENT);
    mesh.bold_line_style(GRID_LINES).axis_style(FAINT).label_style(lettering(17, TEXT));
}

pub(super) fn extremes(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let values = values.filter(|it| it.is_finite());
    values.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// An axis for these values with a little to spare, and with some length even if they are alike.
pub(super) fn padded(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = extremes(values).unwrap_or((0.0, 1.0));
    let size = high.max(-low).max(0.01);
    let margin = if high - low > 1e-6 * size { (high - low) / 25.0 } else { size / 10.0 };
    low - margin..high + margin
}

/// Without the noise in its last digits.
pub(super) fn number(value: f64) -> String {
    ((value * 1e9).round() / 1e9 + 0.0).to_string()
}
