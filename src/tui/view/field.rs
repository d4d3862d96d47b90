//! The field.

use ratatui::{buffer::Buffer, style::Style, text::Span};

use crate::{
    model::Species,
    render::{Frame, palette::look},
    tui::{
        App, Theme,
        state::{Viewport, Zoom},
    },
};

type Shown = Option<Species>;

pub(super) fn draw(app: &App, view: &Viewport, buffer: &mut Buffer) {
    if view.area.is_empty() {
        return;
    }
    let (theme, frame) = (app.theme, Frame::of(app.session.run().simulation(), view.window));
    let cursor = app.brush.shown_cursor().and_then(|cell| view.window.pixel_of(cell));
    for at in view.area.positions() {
        let (across, down) = (usize::from(at.x - view.area.x), usize::from(at.y - view.area.y));
        let (column, row) = (across / view.zoom.characters(), down * view.zoom.pixels_down());
        let has_cursor = |row| cursor == Some((column, row));
        let (symbol, style) = match view.zoom {
            Zoom::Halves(_) => {
                halves(theme, [row, row + 1].map(|row| (frame.get(column, row), has_cursor(row))))
            }
            _ => {
                let is_second = across % view.zoom.characters() == 1;
                with_cursor(theme, whole(theme, frame.get(column, row), is_second), has_cursor(row))
            }
        };
        buffer[at].set_char(symbol).set_style(style);
    }
}

/// How a kind looks in the legend.
pub(super) fn swatch(theme: Theme, species: Species) -> Span<'static> {
    let (symbol, style) = whole(theme, Some(species), false);
    Span::styled(symbol.to_string(), style)
}

/// A cell with a character to itself, or the second of two.
fn whole(theme: Theme, shown: Shown, is_second: bool) -> (char, Style) {
    let letter = look(shown).letter;
    let on_block = Style::new().fg(theme.colour(None)).bg(theme.colour(shown));
    match shown {
        Some(Species::Grass) if !theme.is_ascii => ('█', theme.on_ground(shown)),
        None if theme.has_blocks() || is_second => (' ', theme.on_ground(None)),
        None | Some(Species::Grass) => (letter, theme.on_ground(shown)),
        Some(_) => (if is_second { ' ' } else { letter }, on_block.bold()),
    }
}

/// Two pixels in one character, each with whether the cursor is on it.
fn halves(theme: Theme, pixels: [(Shown, bool); 2]) -> (char, Style) {
    if theme.has_blocks() {
        let [top, bottom] =
            pixels.map(
                |(shown, has_cursor)| if has_cursor { theme.cursor() } else { theme.colour(shown) },
            );
        return (
            if top == bottom && pixels[0].0.is_none() { ' ' } else { '▀' },
            Style::new().fg(top).bg(bottom),
        );
    }
    let [(top, in_top), (bottom, in_bottom)] = pixels;
    let look = match Frame::foremost(top, bottom) {
        None | Some(Species::Grass) => {
            let symbols =
                if theme.is_ascii { [' ', '"', ',', '#'] } else { [' ', '▀', '▄', '█'] };
            (
                symbols[usize::from(top.is_some()) + 2 * usize::from(bottom.is_some())],
                theme.on_ground(Some(Species::Grass)),
            )
        }
        agent => whole(theme, agent, false),
    };
    with_cursor(theme, look, in_top || in_bottom)
}

fn with_cursor(theme: Theme, (symbol, style): (char, Style), has_cursor: bool) -> (char, Style) {
    let symbol = if has_cursor && !symbol.is_alphabetic() { '+' } else { symbol };
    match (has_cursor, theme.has_colour()) {
        (false, _) => (symbol, style),
        (true, true) => (symbol, style.fg(theme.colour(None)).bg(theme.cursor())),
        (true, false) => (symbol, style.reversed()),
    }
}
