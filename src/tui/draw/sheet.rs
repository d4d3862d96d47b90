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
    draw_list(surface, layout);
    if layout.footer.height > 0 && layout.footer.y > list.bottom() {
        let divider = Rect { y: list.bottom(), height: 1, ..list };
        surface.frame(divider, Borders::TOP, theme.frame());
    }
    if let Some(run) = &sheet.preview {
        field::draw_preview(surface, run.view(), layout.preview);
    }
    if let Some(column) = &sheet.compared {
        comparison_chart::draw(surface, layout.footer, column, Vec::new());
    }
    let style = match sheet.preview {
        Some(_) => Style::new(),
        None if sheet.is_alarmed => theme.notice(),
        None => theme.quiet(),
    };
    let paragraphs: Vec<String> = sheet.footer.iter().map(|it| printable(it)).collect();
    surface.paragraph(&paragraphs.join("\n"), style, layout.footer);
    surface.buttons(&layout.buttons);
}

fn draw_list(surface: &mut Surface, layout: &SheetLayout) {
    let (sheet, list, theme) = (&layout.sheet, layout.list, surface.theme);
    if sheet.rows.is_empty() && sheet.min_rows > 0 {
        surface.paragraph("Nothing matches. Try another word, or fewer.", theme.quiet(), list);
    }
    for (place, area) in layout.rows.clone().zip(list.rows()) {
        let mut line = row_line(surface, &sheet.rows[place], layout);
        match sheet.cursor {
            _ if sheet.focus != Some(place) => {}
            Some(cursor) => line = with_cursor(&sheet.rows[place].name, cursor),
            None => {
                line.spans.iter_mut().for_each(|span| span.style = Style::new());
                line.style = theme.chosen();
            }
        }
        surface.put(line, area);
    }
}

fn with_cursor(text: &str, cursor: usize) -> Line<'static> {
    let (before, rest) = text.split_at(cursor);
    let (under, after) = rest.split_at(rest.ceil_char_boundary(1));
    let under = if under.is_empty() { " ".to_owned() } else { printable(under) };
    Line::from(vec![printable(before).into(), under.reversed(), printable(after).into()])
}

fn row_line(surface: &Surface, row: &Row, layout: &SheetLayout) -> Line<'static> {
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
        line.extend(surface.slider(share, layout.sliders.width));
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
