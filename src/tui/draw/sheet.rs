//! Any dialog.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Borders, Widget},
};

use super::{field, widgets};
use crate::{
    error::printable,
    tui::{
        dialogs::{Prompt, Row, Sheet, Tone},
        layout::{Layout, SheetLayout},
        state::State,
        text::{shortened, width_of},
        theme::Theme,
    },
};

pub(super) fn draw(state: &State, screen: &Layout, sheet: &Sheet, buffer: &mut Buffer) {
    let (layout, theme) = (SheetLayout::new(screen, sheet), state.theme);
    let (frame, list) = (layout.frame, layout.list);
    widgets::blank(theme, frame, buffer);
    widgets::frame(theme, frame, Borders::ALL, theme.accent().not_bold(), buffer);
    let top = Rect { x: frame.x + 1, width: frame.width.saturating_sub(2), height: 1, ..frame }
        .intersection(frame);
    widgets::title(theme, &printable(&sheet.title), top, buffer);
    if layout.rows.len() < sheet.rows.len() {
        let page =
            format!(" {}-{} of {} ", layout.rows.start + 1, layout.rows.end, sheet.rows.len());
        Line::from(Span::styled(page, theme.quiet())).right_aligned().render(top, buffer);
    }
    if let Some(prompt) = &sheet.prompt {
        prompt_line(theme, prompt, layout.prompt).render(layout.prompt, buffer);
    }
    for (place, area) in layout.rows.clone().zip(list.rows()) {
        let mut line = row_line(theme, &sheet.rows[place], &layout);
        if sheet.focus == Some(place) {
            line.spans.iter_mut().for_each(|span| span.style = Style::new());
            line.style = theme.chosen();
        }
        line.render(area, buffer);
    }
    if layout.footer.height > 0 && layout.footer.y > list.bottom() {
        let divider = Rect { y: list.bottom(), height: 1, ..list };
        widgets::frame(theme, divider, Borders::TOP, theme.frame(), buffer);
    }
    if let Some(run) = &sheet.preview {
        field::draw_preview(theme, run.view(), layout.preview, buffer);
    }
    let style = if sheet.preview.is_some() { Style::new() } else { theme.quiet() };
    widgets::paragraph(&printable(&sheet.footer), style, layout.footer, buffer);
    widgets::buttons(theme, &layout.buttons, buffer);
}

pub(super) fn style_of(theme: Theme, tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Heading => Style::new().bold(),
        Tone::Quiet => theme.quiet(),
        Tone::Changed => theme.notice(),
        Tone::NotClassic | Tone::Key => theme.accent().not_bold(),
    }
}

fn row_line(theme: Theme, row: &Row, layout: &SheetLayout) -> Line<'static> {
    let (style, name) = (style_of(theme, row.tone), printable(&row.name));
    if row.detail.is_empty() {
        return Line::from(Span::styled(name, style));
    }
    let name = shortened(&name, layout.name_width.saturating_sub(1));
    let gap = " ".repeat(layout.name_width.saturating_sub(width_of(&name)).into());
    let mut line = Line::from(vec![Span::styled(name, style), gap.into()]);
    let (detail, room) = (printable(&row.detail), layout.list.width - layout.name_width);
    let has_room = layout.sliders.width > 2 && width_of(&detail) < room - layout.sliders.width;
    if let Some(share) = row.slider.filter(|_| has_room) {
        let last = usize::from(layout.sliders.width - 1);
        let knob = (share * last as f64).round() as usize;
        line.extend([
            Span::styled(theme.either("━", "=").repeat(knob), theme.accent().not_bold()),
            theme.either("●", "O").into(),
            Span::styled(theme.either("─", "-").repeat(last - knob) + " ", theme.frame()),
        ]);
    }
    let style = if row.tone == Tone::Key { Style::new() } else { style };
    line.push_span(Span::styled(shortened(&detail, room), style));
    line
}

/// Text that is too long shows its end, where the typing is.
fn prompt_line(theme: Theme, prompt: &Prompt, area: Rect) -> Line<'static> {
    let typed = printable(&prompt.typed);
    let room = usize::from(area.width).saturating_sub(prompt.label.len() + 1);
    let shown: String = typed.chars().skip(typed.chars().count().saturating_sub(room)).collect();
    let placeholder = if typed.is_empty() { printable(&prompt.placeholder) } else { String::new() };
    let (label, placeholder) =
        (Span::styled(prompt.label, theme.accent()), Span::styled(placeholder, theme.quiet()));
    Line::from(vec![label, shown.into(), " ".reversed(), placeholder])
}
