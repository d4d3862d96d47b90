//! The field.

use ratatui::{buffer::Buffer, style::Style, text::Span};

use crate::{
    model::Population,
    render::{Frame, Palette, Pixel, Swatch},
    tui::{
        App, Theme,
        state::{Viewport, Zoom},
    },
};

pub(super) fn draw(app: &App, view: &Viewport, palette: &Palette, buffer: &mut Buffer) {
    if view.area.is_empty() {
        return;
    }
    let painter = Painter { theme: app.theme, palette };
    let frame = Frame::of(app.session.run().simulation(), view.window);
    let cursor = app.brush.shown_cursor().and_then(|cell| view.window.pixel_of(cell));
    for at in view.area.positions() {
        let (across, down) = (usize::from(at.x - view.area.x), usize::from(at.y - view.area.y));
        let (column, row) = (across / view.zoom.characters(), down * view.zoom.pixels_down());
        let has_cursor = |row| cursor == Some((column, row));
        let (symbol, style) = match view.zoom {
            Zoom::Halves(_) => {
                painter.halves([row, row + 1].map(|row| (frame.get(column, row), has_cursor(row))))
            }
            _ => {
                let is_second = across % view.zoom.characters() == 1;
                painter
                    .with_cursor(painter.whole(frame.get(column, row), is_second), has_cursor(row))
            }
        };
        buffer[at].set_char(symbol).set_style(style);
    }
}

/// How a population looks in the legend.
pub(super) fn swatch(theme: Theme, palette: &Palette, population: Population) -> Span<'static> {
    let (symbol, style) = Painter { theme, palette }.whole(population.into(), false);
    Span::styled(symbol.to_string(), style)
}

struct Painter<'a> {
    theme: Theme,
    palette: &'a Palette,
}

impl Painter<'_> {
    /// A cell with a character to itself, or the second of two.
    fn whole(&self, pixel: Pixel, is_second: bool) -> (char, Style) {
        let (theme, swatch) = (self.theme, self.palette.swatch(pixel));
        let ground = theme.colour(self.palette.swatch(Pixel { shown: None, ..pixel }));
        match pixel.shown {
            Some(Population::Grass) if !theme.is_ascii => ('█', theme.on_ground(swatch)),
            Some(Population::Grass) => (swatch.letter, theme.on_ground(swatch).bg(ground)),
            None if theme.has_blocks() || is_second => (' ', theme.faint().bg(ground)),
            None => (swatch.letter, theme.faint().bg(ground)),
            Some(_) => {
                let on_block = Style::new().fg(theme.ground()).bg(theme.colour(swatch));
                (if is_second { ' ' } else { swatch.letter }, on_block.bold())
            }
        }
    }

    /// Two pixels in one character, each with whether the cursor is on it.
    fn halves(&self, pixels: [(Pixel, bool); 2]) -> (char, Style) {
        let theme = self.theme;
        if theme.has_blocks() {
            let [top, bottom] = pixels.map(|(pixel, has_cursor)| {
                if has_cursor { theme.cursor() } else { theme.colour(self.palette.swatch(pixel)) }
            });
            let symbol = if top == bottom && pixels[0].0.shown.is_none() { ' ' } else { '▀' };
            return (symbol, Style::new().fg(top).bg(bottom));
        }
        let [(top, in_top), (bottom, in_bottom)] = pixels;
        let look = match top.foremost(bottom) {
            in_zone @ Pixel { shown: None, zone: Some(_) } => self.whole(in_zone, false),
            Pixel { shown: None | Some(Population::Grass), zone } => {
                let symbols =
                    if theme.is_ascii { [' ', '"', ',', '#'] } else { [' ', '▀', '▄', '█'] };
                let filled =
                    usize::from(top.shown.is_some()) + 2 * usize::from(bottom.shown.is_some());
                let ground = theme.colour(self.palette.swatch(Pixel { shown: None, zone }));
                (symbols[filled], theme.on_ground(&Swatch::GRASS).bg(ground))
            }
            agent => self.whole(agent, false),
        };
        self.with_cursor(look, in_top || in_bottom)
    }

    fn with_cursor(&self, (symbol, style): (char, Style), has_cursor: bool) -> (char, Style) {
        let symbol = if has_cursor && !symbol.is_alphabetic() { '+' } else { symbol };
        match (has_cursor, self.theme.has_colour()) {
            (false, _) => (symbol, style),
            (true, true) => (symbol, style.fg(self.theme.ground()).bg(self.theme.cursor())),
            (true, false) => (symbol, style.reversed()),
        }
    }
}
