//! Any dialog.

use super::*;

pub(super) fn draw(surface: &mut Surface, layout: &SheetLayout) {
    let (sheet, frame, list, theme) = (&layout.sheet, layout.frame, layout.list, surface.theme);
    surface.blank(frame);
    surface.frame(frame, Borders::ALL, theme.accent().not_bold());
    let top = frame.inner(Margin::new(1, 0)).rows().next().unwrap_or_default();
    surface.title(&printable(&sheet.title), top);
    if layout.rows.len() < sheet.rows.len() {
        let (first, last) = (layout.rows.start + 1, layout.rows.end);
        let page = Span::styled(format!(" {first}-{last} of {} ", sheet.rows.len()), theme.quiet());
        surface.put(page.into_right_aligned_line(), top);
    }
    if let Some(prompt) = &sheet.prompt {
        surface.put(prompt_line(theme, prompt, layout.prompt), layout.prompt);
    }
    for (place, area) in layout.rows.clone().zip(list.rows()) {
        let mut line = row_line(theme, &sheet.rows[place], layout);
        if sheet.focus == Some(place) {
            line.spans.iter_mut().for_each(|span| span.style = Style::new());
            line.style = theme.chosen();
        }
        surface.put(line, area);
    }
    if layout.footer.height > 0 && layout.footer.y > list.bottom() {
        let divider = Rect { y: list.bottom(), height: 1, ..list };
        surface.frame(divider, Borders::TOP, theme.frame());
    }
    if let Some(run) = &sheet.preview {
        field::draw_preview(surface, run.view(), layout.preview);
    }
    let style = if sheet.preview.is_some() { Style::new() } else { theme.quiet() };
    surface.paragraph(&printable(&sheet.footer), style, layout.footer);
    surface.buttons(&layout.buttons);
}

fn row_line(theme: Theme, row: &Row, layout: &SheetLayout) -> Line<'static> {
    let (style, name) = (row.style, printable(&row.name));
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
    let style = if row.is_pair { Style::new() } else { style };
    line.push_span(Span::styled(shortened(&detail, room), style));
    line
}

/// Text that is too long shows its end, where the typing is.
fn prompt_line(theme: Theme, prompt: &Prompt, area: Rect) -> Line<'static> {
    let typed = printable(&prompt.typed);
    let room = usize::from(area.width).saturating_sub(prompt.label.len() + 1);
    let shown: String = typed.chars().skip(typed.chars().count().saturating_sub(room)).collect();
    let placeholder = if typed.is_empty() { printable(&prompt.placeholder) } else { String::new() };
    let label = Span::styled(prompt.label, theme.accent());
    Line::from(vec![label, shown.into(), " ".reversed(), Span::styled(placeholder, theme.quiet())])
}
