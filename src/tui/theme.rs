//! Colours and characters, as far as the terminal has them.

use ratatui::{
    style::{Color, Style},
    symbols::border,
};

use crate::{
    model::Colour,
    render::{Swatch, Tone, Underlay, nearest_of_256},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Colours {
    None,
    Sixteen,
    Many,
    All,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Theme {
    pub(super) is_ascii: bool,
    pub(super) colours: Colours,
}

const BACKDROP: Swatch = Swatch::new(0x0e1113, 233, 0, ' ');
const TEXT: Swatch = Swatch::new(0xd4d8d6, 252, 7, ' ');
const QUIET: Swatch = Swatch::new(0x8b9592, 246, 7, ' ');
const FRAME: Swatch = Swatch::new(0x48524f, 239, 8, ' ');
const BUTTON: Swatch = Swatch::new(0x272e30, 236, 0, ' ');
pub(super) const ACCENT: Swatch = Swatch::new(0x7fd0ff, 117, 14, ' ');
pub(super) const NOTICE: Swatch = Swatch::new(0xffd75f, 221, 11, ' ');
pub(super) const FOLLOWED: Swatch = Swatch::new(0xff4fd8, 206, 13, ' ');

impl Theme {
    pub fn detect(wants_ascii: bool) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let has_utf8 = locale
            .map_or(cfg!(windows), |name| name.to_lowercase().replace('-', "").contains("utf8"));
        let has_many = variable("TERM")
            .map_or(cfg!(windows), |name| name.contains("256") || name.contains("direct"));
        let colours = match (variable("NO_COLOR"), variable("COLORTERM").as_deref()) {
            (Some(_), _) => Colours::None,
            // GNU screen inherits that promise from its terminal, and does not keep it.
            (_, Some("truecolor" | "24bit")) if !is_gnu_screen() => Colours::All,
            (_, promise) if promise.is_some() || has_many => Colours::Many,
            _ => Colours::Sixteen,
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

    /// Whether blocks can show a scale of colours, too.
    pub(super) fn has_shades(self) -> bool {
        self.has_blocks() && self.colours > Colours::Sixteen
    }

    pub(super) fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    pub(super) fn colour(self, swatch: &Swatch) -> Color {
        match self.colours {
            Colours::None => Color::Reset,
            Colours::Sixteen => Color::Indexed(swatch.of_16),
            Colours::Many => Color::Indexed(swatch.of_256),
            Colours::All => self.mixed(swatch.colour),
        }
    }

    /// For a terminal with more than sixteen.
    pub(super) fn mixed(self, colour: Colour) -> Color {
        let Colour([red, green, blue]) = colour;
        match self.colours {
            Colours::All => Color::Rgb(red, green, blue),
            _ => Color::Indexed(nearest_of_256(colour)),
        }
    }

    pub(super) fn ink(self, swatch: &Swatch) -> Style {
        Style::new().fg(self.colour(swatch))
    }

    /// The same, sunk into the backdrop until only `share` of it is left.
    pub(super) fn faded(self, swatch: &Swatch, share: f64) -> Style {
        match self.colours {
            Colours::None => Style::new().dim(),
            Colours::Sixteen => self.frame(),
            _ => Style::new().fg(self.mixed(BACKDROP.colour.towards(swatch.colour, share))),
        }
    }

    /// A character with nothing on it.
    pub(super) fn underlay(self, underlay: Underlay) -> (char, Style) {
        match underlay {
            Underlay::Bare => (' ', Style::new()),
            Underlay::OffLand => {
                let ink =
                    if self.has_colour() { self.ink(&Swatch::HATCHING) } else { self.frame() };
                (self.either('╱', '/'), ink.bg(self.colour(&Swatch::OFF_LAND)))
            }
            Underlay::Layered(colour, mark) => {
                let mark = mark.filter(|_| !self.has_shades()).map_or(' ', char::from);
                if self.colours <= Colours::Sixteen {
                    return (mark, self.ink(&Swatch::of(colour)));
                }
                let ink = self.mixed(colour.towards(BACKDROP.colour, 0.5));
                (mark, Style::new().fg(ink).bg(self.mixed(colour)))
            }
        }
    }

    /// For the letter of a shaded animal.
    pub(super) fn tone(self, tone: Tone) -> Style {
        let ink = self.ink(&Swatch::of(tone.colour));
        if tone.is_low { ink } else { ink.bold() }
    }

    /// The app brings its own dark ground, so that white sheep show on a light terminal too.
    pub(super) fn page(self) -> Style {
        self.ink(&TEXT).bg(self.backdrop())
    }

    pub(super) fn backdrop(self) -> Color {
        self.colour(&BACKDROP)
    }

    pub(super) fn quiet(self) -> Style {
        self.ink(&QUIET)
    }

    pub(super) fn frame(self) -> Style {
        if self.has_colour() { self.ink(&FRAME) } else { Style::new().dim() }
    }

    pub(super) fn accent(self) -> Style {
        self.ink(&ACCENT).bold()
    }

    pub(super) fn notice(self) -> Style {
        self.ink(&NOTICE)
    }

    pub(super) fn button(self) -> Style {
        self.ink(&TEXT).bg(self.colour(&BUTTON))
    }

    pub(super) fn chosen(self) -> Style {
        match self.has_colour() {
            true => Style::new().fg(self.backdrop()).bg(self.colour(&ACCENT)),
            false => Style::new().reversed(),
        }
    }

    pub(super) fn either<T>(self, unicode: T, ascii: T) -> T {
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
        self.either(border::ROUNDED, ascii)
    }
}

/// tmux may call itself `screen` too.
pub(super) fn is_gnu_screen() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_named = std::env::var("TERM").is_ok_and(|name| name.starts_with("screen"));
    is_set("STY") || is_named && !is_set("TMUX")
}
