//! The screen that is being drawn, and the small things that every part of it draws.

use ratatui::{
    prelude::{Buffer, Line, Rect, Span, Style, Widget},
    widgets::{Block, Borders, Clear},
};

use crate::tui::{
    layout::{Button, Face},
    state::State,
    text::{shortened, wrapped},
    theme::Theme,
};

pub(super) struct Canvas<'a> {
    pub state: &'a State,
    pub theme: Theme,
    pub buffer: &'a mut Buffer,
}

impl Canvas<'_> {
    pub fn put(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    pub fn blank(&mut self, area: Rect) {
        self.put(Clear, area);
        self.buffer.set_style(area, self.theme.page());
    }

    pub fn frame(&mut self, area: Rect, sides: Borders, style: Style) {
        let block = Block::new().borders(sides).border_set(self.theme.border());
        self.put(block.border_style(style), area);
    }

    /// Over a border, whose style it does not take on.
    pub fn label(&mut self, line: Line, area: Rect) {
        let area = Rect { width: area.width.min(line.width() as u16), ..area };
        self.blank(area);
        self.put(line, area);
    }

    pub fn title(&mut self, text: &str, area: Rect) {
        let text = format!(" {} ", shortened(text, area.width.saturating_sub(2)));
        self.label(Span::styled(text, Style::new().bold()).into(), area);
    }

    pub fn buttons(&mut self, buttons: &[Button]) {
        let theme = self.theme;
        let bracket = |it| Span::styled(it, theme.button().patch(theme.frame()));
        let padded = |text, style| Span::styled(format!(" {text} "), style);
        for Button { area, face, .. } in buttons {
            let spans = match face {
                Face::Plain(text) => {
                    vec![bracket("["), Span::styled(text, theme.button()), bracket("]")]
                }
                Face::Hint(key, text) => {
                    vec![" ".into(), Span::styled(key, theme.accent()), padded(text, theme.quiet())]
                }
                Face::Tab(name) => vec![padded(name, theme.quiet())],
                Face::ChosenTab(name) => vec![padded(name, theme.chosen())],
            };
            self.label(spans.into(), *area);
        }
    }

    pub fn lines<'b>(&mut self, lines: impl IntoIterator<Item = Line<'b>>, area: Rect) {
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| self.put(line, row));
    }

    /// Writes lines at the top of a chart, a column in from its edge, and gives the room below.
    pub fn caption(&mut self, text: Vec<Line>, area: Rect) -> Rect {
        let rows = (text.len() as u16).min(area.height);
        self.lines(text, Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area });
        Rect { y: area.y + rows, height: area.height - rows, ..area }
    }

    pub fn paragraph(&mut self, text: &str, style: Style, area: Rect) {
        self.lines(wrapped(text, area.width).into_iter().map(|it| Line::styled(it, style)), area);
    }
}
