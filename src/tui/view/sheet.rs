//! Any dialog.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Style, Stylize},
    text::Line,
    widgets::{Block, Clear, Paragraph, Widget},
};

use super::bars;
use crate::{
    error::printable,
    tui::{
        App,
        dialogs::{Prompt, Sheet},
        layout::{SheetLayout, wrapped},
    },
};

pub(super) fn draw(app: &App, sheet: &Sheet, buffer: &mut Buffer) {
    let (layout, theme) = (SheetLayout::new(app, sheet), app.theme);
    let mut frame =
        Block::bordered().border_set(theme.border()).title(format!(" {} ", sheet.title).bold());
    if layout.rows.len() < sheet.rows.len() {
        let page =
            format!(" {}-{} of {} ", layout.rows.start + 1, layout.rows.end, sheet.rows.len());
        frame = frame.title_bottom(Line::from(page).right_aligned());
    }
    Clear.render(layout.frame, buffer);
    frame.render(layout.frame, buffer);

    if let Some(prompt) = &sheet.prompt {
        prompt_line(prompt, layout.prompt).render(layout.prompt, buffer);
    }
    for (row, area) in layout.rows.clone().zip(layout.list.rows()) {
        let style =
            if sheet.marks_focus && row == sheet.focus { theme.chosen() } else { Style::new() };
        Line::styled(printable(&sheet.rows[row]), style).render(area, buffer);
    }
    if let Some(footer) = &sheet.footer {
        let lines = wrapped(&printable(footer), layout.footer.width);
        Paragraph::new(lines.join("\n")).italic().render(layout.footer, buffer);
    }
    layout.buttons.iter().for_each(|button| bars::button(button, theme.button(), buffer));
}

/// Text that is too long shows its end, where the typing is.
fn prompt_line(prompt: &Prompt, area: Rect) -> Line<'static> {
    let typed = printable(&prompt.typed);
    let room = usize::from(area.width).saturating_sub(prompt.label.len() + 1);
    let shown: String = typed.chars().skip(typed.chars().count().saturating_sub(room)).collect();
    let placeholder = if typed.is_empty() { printable(&prompt.placeholder) } else { String::new() };
    Line::from(vec![prompt.label.bold(), shown.into(), " ".reversed(), placeholder.dim()])
}
