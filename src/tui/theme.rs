//! Colours and characters, as far as the terminal has them.

use ratatui::{
    style::{Color, Style},
    symbols::border,
};

use crate::render::Swatch;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Colours {
    None,
    Sixteen,
    Many,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Theme {
    pub(super) is_ascii: bool,
    colours: Colours,
}

impl Theme {
    pub fn detect(wants_ascii: bool) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let has_utf8 = locale
            .map_or(cfg!(windows), |name| name.to_lowercase().replace('-', "").contains("utf8"));
        let has_many = variable("COLORTERM").is_some()
            || variable("TERM")
                .map_or(cfg!(windows), |name| name.contains("256") || name.contains("direct"));
        let colours = match variable("NO_COLOR") {
            Some(_) => Colours::None,
            None if has_many => Colours::Many,
            None => Colours::Sixteen,
        };
        Self { is_ascii: wants_ascii || !has_utf8, colours }
    }

    /// The text, with `?` for whatever cannot be shown.
    pub fn text(self, text: &str) -> String {
        text.replace(|symbol: char| self.is_ascii && !symbol.is_ascii(), "?")
    }

    /// Whether blocks of colour can tell the kinds apart. If not, letters do.
    pub(super) fn has_blocks(self) -> bool {
        self.has_colour() && !self.is_ascii
    }

    pub(super) fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    fn pick(self, of_16: u8, of_256: u8) -> Color {
        match self.colours {
            Colours::None => Color::Reset,
            Colours::Sixteen => Color::Indexed(of_16),
            Colours::Many => Color::Indexed(of_256),
        }
    }

    pub(super) fn colour(self, swatch: &Swatch) -> Color {
        self.pick(swatch.of_16, swatch.of_256)
    }

    pub(super) fn ground(self) -> Color {
        self.colour(&Swatch::BARE)
    }

    /// For marks that are only there to show where the cells are.
    pub(super) fn faint(self) -> Style {
        Style::new().fg(self.pick(8, 240)).bg(self.ground())
    }

    /// A colour on the field's own ground.
    pub(super) fn on_ground(self, swatch: &Swatch) -> Style {
        // Thin letters need a brighter green than blocks do.
        let is_thin_grass = self.is_ascii && swatch.letter == Swatch::GRASS.letter;
        self.faint().fg(if is_thin_grass { self.pick(10, 40) } else { self.colour(swatch) })
    }

    pub(super) fn cursor(self) -> Color {
        self.pick(14, 51)
    }

    pub(super) fn button(self) -> Style {
        Style::new().fg(self.pick(0, 255)).bg(self.pick(7, 239))
    }

    pub(super) fn chosen(self) -> Style {
        if self.has_colour() {
            Style::new().fg(self.ground()).bg(self.pick(14, 117))
        } else {
            Style::new().reversed()
        }
    }

    pub(super) fn either(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.is_ascii { ascii } else { unicode }
    }

    pub(super) fn border(self) -> border::Set<'static> {
        let (across, down, corner) = ("-", "|", "+");
        let ascii = border::Set {
            top_left: corner,
            top_right: corner,
            bottom_left: corner,
            bottom_right: corner,
            vertical_left: down,
            vertical_right: down,
            horizontal_top: across,
            horizontal_bottom: across,
        };
        if self.is_ascii { ascii } else { border::ROUNDED }
    }
}
