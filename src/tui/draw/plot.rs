//! Charts with two axes: their numbers, and lines of Braille dots or of letters.

use super::*;
use crate::session::charts::TimeAxis;

/// The bit of each dot, by row and column.
const BRAILLE: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub(super) const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pen {
    pub style: Style,
    /// For a terminal without Braille.
    pub letter: char,
    /// A character has one colour, so a higher layer takes it from a lower one.
    pub layer: u8,
}

pub(super) struct Dots {
    area: Rect,
    characters: Vec<Option<(Pen, u8)>>,
}

impl Dots {
    pub fn new(area: Rect) -> Self {
        Self { area, characters: vec![None; area.area() as usize] }
    }

    /// Each point is a share of the width and one of the height, from the bottom left.
    pub fn line(&mut self, pen: Pen, points: impl Iterator<Item = (f64, f64)>) {
        let (right, rows) = (f64::from(2 * self.area.width - 1), self.area.height);
        let dot = |(x, y): (f64, f64)| ((x.clamp(0.0, 1.0) * right).round(), dots_down(y, rows));
        let mut last = None;
        for to in points.map(dot) {
            let from = match last.replace(to) {
                Some(from) if from == to => continue,
                from => from.unwrap_or(to),
            };
            let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1.0);
            for share in (1..=steps as u32).map(|step| f64::from(step) / steps) {
                let between = |from: f64, to: f64| (from + (to - from) * share).round() as usize;
                self.set(pen, between(from.0, to.0), between(from.1, to.1));
            }
        }
    }

    /// Lines of one layer that share characters take turns, so that none is hidden.
    fn set(&mut self, pen: Pen, x: usize, y: usize) {
        let (place, bit) = (y / 4 * usize::from(self.area.width) + x / 2, BRAILLE[y % 4][x % 2]);
        let character = &mut self.characters[place];
        *character = Some(match *character {
            Some((other, bits)) if other.layer > pen.layer => (other, bits),
            Some((other, bits)) if other.layer == pen.layer => {
                (if x % 4 < 2 { pen } else { other }, bits | bit)
            }
            _ => (pen, bit),
        });
    }

    pub fn draw(&self, surface: &mut Surface) {
        for (at, character) in self.area.positions().zip(&self.characters) {
            let Some((pen, bits)) = character else { continue };
            let braille =
                char::from_u32(0x2800 + u32::from(*bits)).filter(|_| !surface.theme.is_ascii);
            surface.buffer[at].set_char(braille.unwrap_or(pen.letter)).set_style(pen.style);
        }
    }
}

/// How far below the top a share of the height lies. The ends are level with the marks of the axis,
/// which are in the middle of their rows.
pub(super) fn dots_down(share: f64, rows: u16) -> f64 {
    let margin = f64::from(u8::from(rows > 1));
    margin + ((1.0 - share.clamp(0.0, 1.0)) * (f64::from(4 * rows - 1) - 2.0 * margin)).round()
}

/// The rows of a bar that fills this share of the height, each with the eighths that it fills.
pub(super) fn bar(share: f64, area: Rect) -> impl Iterator<Item = (u16, usize)> {
    let height = (share * f64::from(8 * area.height)).ceil() as usize;
    (area.top()..area.bottom()).rev().zip((1..=height).rev().step_by(8).map(|left| left.min(8)))
}

/// Such as `950`, `12k` and `3.2M`.
fn brief(whole: f64) -> String {
    match whole.abs() {
        ..10_000.0 => whole.to_string(),
        ..1_000_000.0 => format!("{}k", whole / 1e3),
        _ => format!("{}M", whole / 1e6),
    }
}

/// A value along an axis.
pub(super) fn label(ends: Ends, value: f64) -> String {
    let is_large = (1e4..1e12).contains(&value.abs()) && ends.low <= 0.0 && ends.high >= 0.0;
    if is_large { brief(value.round()) } else { ends.written(value) }
}

/// The columns that the numbers of an axis take, with their line.
pub(super) fn gutter(ends: Ends) -> u16 {
    [0.0, 0.5, 1.0]
        .map(|share| width_of(&label(ends, ends.at(share))))
        .into_iter()
        .fold(3, u16::max)
        + 1
}

/// Whether the middle of an axis is worth a label. That of a count must be whole.
pub(super) fn has_middle(ends: Ends) -> bool {
    ends.at(0.5).fract() == 0.0 || ends.high - ends.low < 2.0
}

pub(super) struct Plot {
    pub area: Rect,
    pub left: Rect,
    pub below: Rect,
}

impl Plot {
    /// With so many columns for the numbers on either side.
    pub fn new(inner: Rect, [left, right]: [u16; 2]) -> Option<Self> {
        let width = inner.width.checked_sub(left + right)?;
        let area = Rect::new(inner.x + left, inner.y, width, inner.height.checked_sub(1)?);
        (width > 1 && area.height > 0).then_some(Self {
            area,
            left: Rect { x: inner.x, width: left, ..area },
            below: Rect { y: area.bottom(), height: 1, ..inner },
        })
    }

    pub fn left_axis(&self, surface: &mut Surface, ends: Ends) {
        let (theme, rows) = (surface.theme, self.left.height);
        for (row, area) in (0..).zip(self.left.rows()) {
            let is_middle = rows > 4 && 2 * row + 1 == rows && has_middle(ends);
            let values =
                [(row == 0, ends.high), (row + 1 == rows, ends.low), (is_middle, ends.at(0.5))];
            let (number, line) = match values.into_iter().find(|it| it.0) {
                Some((_, value)) => (label(ends, value), theme.either("┤", "+")),
                None => (String::new(), theme.either("│", "|")),
            };
            let spans = [Span::styled(number, theme.quiet()), Span::styled(line, theme.frame())];
            surface.put(Line::from_iter(spans).right_aligned(), area);
        }
    }

    pub fn time_axis(&self, surface: &mut Surface, axis: TimeAxis) {
        let ticks = axis.labels(usize::from(self.area.width / 6));
        self.label_below(
            surface,
            ticks.map(|tick| (axis.share(tick), brief(tick as f64))).collect(),
        );
        surface.put(Span::styled(" t", surface.theme.quiet()), self.below);
    }

    pub fn bottom_axis(
        &self,
        surface: &mut Surface,
        ends: Ends,
        values: impl Iterator<Item = f64>,
    ) {
        self.label_below(surface, values.map(|it| (ends.share(it), label(ends, it))).collect());
    }

    /// The tick in a column of the screen.
    pub fn tick_at(&self, x: u16, axis: TimeAxis) -> u64 {
        axis.tick_at(f64::from(x - self.area.x) / f64::from(self.area.width - 1))
    }

    /// An upright line behind the dots, at a column of the screen.
    pub fn rule(&self, surface: &mut Surface, x: u16) {
        for y in self.area.top()..self.area.bottom() {
            let cell = &mut surface.buffer[(x, y)];
            if cell.symbol() == " " {
                cell.set_symbol(surface.theme.either("│", "|")).set_style(surface.theme.quiet());
            }
        }
    }

    /// Without colour, a line ends in its letter. The end is a share of the width and of the height.
    pub fn name_line(&self, surface: &mut Surface, letter: char, (across, up): (f64, f64)) {
        let area = self.area;
        let x =
            area.x + ((across * f64::from(area.width - 1)).round() as u16 + 1).min(area.width - 1);
        let y = area.y + dots_down(up, area.height) as u16 / 4;
        let is_free = |&x: &u16| !surface.buffer[(x, y)].symbol().starts_with(char::is_alphabetic);
        let free = (x..area.right()).find(is_free);
        surface.buffer[(free.unwrap_or(x), y)].set_char(letter);
    }

    /// Each label is centred under its share of the width, if it is clear of the one before.
    fn label_below(&self, surface: &mut Surface, labels: Vec<(f64, String)>) {
        let mut free = self.area.x - 1;
        for (share, label) in labels {
            let label = Span::styled(label, surface.theme.quiet());
            let width = label.width() as u16;
            let middle = self.area.x + (share * f64::from(self.area.width - 1)).round() as u16;
            let x = middle.saturating_sub(width / 2).min(self.below.right().saturating_sub(width));
            if x >= free {
                surface.put(label, Rect { x, width, ..self.below });
                free = x + width + 1;
            }
        }
    }
}
