//! Fitting text into columns.

use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub(super) fn wrapped(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(String::from).collect()
}

pub(super) fn width_of(text: &str) -> u16 {
    text.width().min(usize::from(u16::MAX / 2)) as u16
}

/// With dots for what does not fit.
pub(super) fn shortened(text: &str, width: u16) -> String {
    if width_of(text) <= width {
        return text.to_owned();
    }
    let mut room = usize::from(width.saturating_sub(3));
    let fits =
        |symbol: &char| room.checked_sub(symbol.width().unwrap_or(0)).map(|it| room = it).is_some();
    text.chars().take_while(fits).collect::<String>().trim_end().to_owned() + "..."
}

/// Sets groups of spans side by side, two spaces apart, on as many lines as they need.
pub(super) fn flowed<'a>(
    groups: impl IntoIterator<Item = Line<'a>>,
    width: u16,
    indent: &'a str,
) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    for group in groups {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + group.width() <= width.into() => {
                line.extend([Span::raw("  ")].into_iter().chain(group));
            }
            Some(_) => lines.push([Span::raw(indent)].into_iter().chain(group).collect()),
            None => lines.push(group),
        }
    }
    lines
}
