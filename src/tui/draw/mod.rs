//! Drawing. Nothing here changes the app.
//!
//! Scripts read the counts off the screen, so only the counts and the seed may have `tick`, `seed`
//! or the name of a population followed by a number.

mod bars;
mod comparison_chart;
mod field;
mod painter;
mod panes;
mod phase_chart;
mod plot;
mod sheet;
mod time_chart;
mod trait_chart;

use painter::{Overlay, Painter};
use plot::{Dots, Pen, Plot};
use ratatui::widgets::{Block, Clear};

use crate::{
    session::Ends,
    tui::{
        dialogs::{Prompt, Row, Stack, rule_rows},
        layout::{
            Button, Content, Counts, Face, Layout, Pane, ParameterSlider, SheetLayout, Strips,
            Timeline,
        },
        prelude::*,
    },
};

pub(super) fn screen(state: &State, dialogs: &Stack, buffer: &mut Buffer) {
    let layout = Layout::new(state, dialogs);
    let surface = &mut Surface { state, theme: state.theme, buffer };
    surface.blank(surface.buffer.area);
    panes::draw(surface, &layout);
    bars::draw(surface, &layout);
    for dialog in dialogs {
        sheet::draw(surface, &SheetLayout::new(&layout, dialog.sheet(state, layout.for_dialogs)));
    }
    if dialogs.last().is_none_or(|dialog| !dialog.holds_the_run()) {
        bars::draw_status(surface, &layout, dialogs.is_empty());
    }
    if state.theme.is_ascii {
        // Names of files and quoted input can hold anything.
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char('?');
        }
    }
}

/// The screen that is being drawn, with the small things that every part of it draws.
struct Surface<'a> {
    state: &'a State,
    theme: Theme,
    buffer: &'a mut Buffer,
}

impl Surface<'_> {
    fn put(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    fn blank(&mut self, area: Rect) {
        self.put(Clear, area);
        self.buffer.set_style(area, self.theme.page());
    }

    fn frame(&mut self, area: Rect, sides: Borders, style: Style) {
        let block = Block::new().borders(sides).border_set(self.theme.border());
        self.put(block.border_style(style), area);
    }

    /// Over a border, whose style it does not take on.
    fn label(&mut self, line: Line, area: Rect) {
        let area = Rect { width: area.width.min(line.width() as u16), ..area };
        self.blank(area);
        self.put(line, area);
    }

    fn title(&mut self, text: &str, area: Rect) {
        let text = format!(" {} ", shortened(text, area.width.saturating_sub(2)));
        self.label(Span::styled(text, Style::new().bold()).into(), area);
    }

    fn buttons(&mut self, buttons: &[Button]) {
        let theme = self.theme;
        let bracket = |it| Span::styled(it, theme.button().patch(theme.frame()));
        let padded = |text, style| Span::styled(format!(" {text} "), style);
        for Button { area, face, .. } in buttons {
            let spans = match face {
                Face::Plain(text) => {
                    vec![bracket("["), Span::styled(*text, theme.button()), bracket("]")]
                }
                Face::Hint(key, text) => {
                    vec![" ".into(), Span::styled(key, theme.accent()), padded(text, theme.quiet())]
                }
                Face::Tab(name, false) => vec![padded(name, theme.quiet())],
                Face::Tab(name, true) => vec![padded(name, theme.chosen())],
            };
            self.label(spans.into(), *area);
        }
    }

    fn lines<'b>(&mut self, lines: impl IntoIterator<Item = Line<'b>>, area: Rect) {
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| self.put(line, row));
    }

    /// Writes lines at the top of a chart, a column in from its edge, and gives the room below.
    fn caption(&mut self, text: Vec<Line>, area: Rect) -> Rect {
        let rows = (text.len() as u16).min(area.height);
        self.lines(text, Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area });
        Rect { y: area.y + rows, height: area.height - rows, ..area }
    }

    /// With its knob at a share of its width.
    fn slider(&self, share: f64, width: u16) -> [Span<'static>; 3] {
        let (theme, last) = (self.theme, usize::from(width.max(1) - 1));
        let knob = (share * last as f64).round() as usize;
        [
            Span::styled(theme.either("━", "=").repeat(knob), theme.accent().not_bold()),
            theme.either("●", "O").into(),
            Span::styled(theme.either("─", "-").repeat(last - knob) + " ", theme.frame()),
        ]
    }

    fn paragraph(&mut self, text: &str, style: Style, area: Rect) {
        self.lines(wrapped(text, area.width).into_iter().map(|it| Line::styled(it, style)), area);
    }
}
