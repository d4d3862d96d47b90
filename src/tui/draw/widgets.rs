//! The small things that every part of the screen draws.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::{Block, Borders, Clear, Widget},
};

use crate::tui::{
    layout::{Button, Face},
    text::{shortened, wrapped},
    theme::Theme,
};

pub(super) fn blank(theme: Theme, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    buffer.set_style(area, theme.page());
}

pub(super) fn frame(theme: Theme, area: Rect, borders: Borders, style: Style, buffer: &mut Buffer) {
    Block::new()
        .borders(borders)
        .border_set(theme.border())
        .border_style(style)
        .render(area, buffer);
}

/// Over a border, whose style it does not take on.
pub(super) fn label(theme: Theme, line: Line, area: Rect, buffer: &mut Buffer) {
    let area = Rect { width: area.width.min(line.width() as u16), ..area };
    blank(theme, area, buffer);
    line.render(area, buffer);
}

pub(super) fn title(theme: Theme, text: &str, area: Rect, buffer: &mut Buffer) {
    let text = format!(" {} ", shortened(text, area.width.saturating_sub(2)));
    label(theme, Span::styled(text, Style::new().bold()).into(), area, buffer);
}

pub(super) fn buttons<A>(theme: Theme, buttons: &[Button<A>], buffer: &mut Buffer) {
    for Button { area, face, .. } in buttons {
        let spans = match face {
            Face::Plain(text) => {
                let bracket = |it| Span::styled(it, theme.button().patch(theme.frame()));
                vec![bracket("["), Span::styled(text, theme.button()), bracket("]")]
            }
            Face::Hint(key, meaning) => {
                vec![
                    " ".into(),
                    Span::styled(key, theme.accent()),
                    Span::styled(format!(" {meaning} "), theme.quiet()),
                ]
            }
            Face::Tab { name, is_chosen } => {
                let style = if *is_chosen { theme.chosen() } else { theme.quiet() };
                vec![Span::styled(format!(" {name} "), style)]
            }
        };
        label(theme, spans.into(), *area, buffer);
    }
}

pub(super) fn lines(lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// Writes lines at the top of a chart, a column in from its edge, and gives the room below them.
pub(super) fn caption(text: Vec<Line>, area: Rect, buffer: &mut Buffer) -> Rect {
    let rows = (text.len() as u16).min(area.height);
    lines(text, Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area }, buffer);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

pub(super) fn paragraph(text: &str, style: Style, area: Rect, buffer: &mut Buffer) {
    lines(
        wrapped(text, area.width).into_iter().map(|it| Line::styled(it, style)).collect(),
        area,
        buffer,
    );
}
