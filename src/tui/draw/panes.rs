//! The panes, each with its frame and title.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::Line,
};

use super::{field, field_title, phase_chart, sheet, time_chart, trait_chart, widgets};
use crate::{
    explain::{Explanation, words::counted},
    tui::{
        dialogs::rule_rows,
        layout::{Content, Layout, Pane},
        readouts::{animal, causes::Causes},
        state::{Chart, State},
    },
};

pub(super) fn draw(state: &State, layout: &Layout, buffer: &mut Buffer) {
    let (theme, explanation) = (state.theme, state.live().explanation());
    let panes = [&layout.field].into_iter().chain(&layout.panes);
    panes.clone().for_each(|it| widgets::frame(theme, it.frame, it.borders, theme.frame(), buffer));
    widgets::buttons(theme, &layout.buttons, buffer);
    for pane in panes {
        let (top, text) = (pane.edges()[0], pane.inner().inner(Margin::new(1, 0)));
        match pane.content {
            Content::Field => field::draw(state, &layout.viewport, buffer),
            Content::Chart(Chart::Counts) => time_chart::draw(state, pane.inner(), buffer),
            Content::Chart(Chart::Phase) => phase_chart::draw(state, pane.inner(), buffer),
            Content::Chart(Chart::Traits) => trait_chart::draw(state, pane.inner(), buffer),
            Content::Chart(Chart::Causes) | Content::Causes => causes(state, pane, text, buffer),
            Content::Chart(Chart::Animal) | Content::Animal => followed(state, pane, text, buffer),
            Content::Rules => {
                widgets::title(theme, "The rules", top, buffer);
                rules(state, &explanation, text, buffer);
            }
        }
    }
    field_title::draw(state, layout, &explanation, buffer);
}

/// Among the charts, whose tabs are on the border, the title is the first line.
fn heading(state: &State, pane: &Pane, title: &str, text: Rect, buffer: &mut Buffer) -> Rect {
    if !matches!(pane.content, Content::Chart(_)) {
        widgets::title(state.theme, title, pane.edges()[0], buffer);
        return text;
    }
    widgets::lines(vec![Line::styled(title, Style::new().bold())], text, buffer);
    Rect { y: text.y + text.height.min(1), height: text.height.saturating_sub(1), ..text }
}

fn causes(state: &State, pane: &Pane, text: Rect, buffer: &mut Buffer) {
    let causes = Causes::of(state);
    let lead = if text.width < 36 { "Births, deaths in" } else { "Births and deaths in the last" };
    let title = match causes.ticks {
        0 => "Births and deaths".to_owned(),
        ticks => format!("{lead} {}", counted(ticks, "tick")),
    };
    let text = heading(state, pane, &title, text, buffer);
    widgets::lines(causes.lines(text.as_size()), text, buffer);
}

fn followed(state: &State, pane: &Pane, text: Rect, buffer: &mut Buffer) {
    let Some(follower) = state.follower() else { return };
    let text = heading(state, pane, &animal::title(state, follower), text, buffer);
    widgets::lines(animal::lines(state, follower, text.width), text, buffer);
}

/// As many whole sentences as fit.
fn rules(state: &State, explanation: &Explanation, text: Rect, buffer: &mut Buffer) {
    let mut rows = rule_rows(explanation, text.width);
    rows.truncate(text.height.into());
    let whole = rows.iter().rposition(|row| row.name.trim_end_matches(')').ends_with('.'));
    rows.truncate(whole.map_or(rows.len(), |last| last + 1));
    let lines =
        rows.into_iter().map(|row| Line::styled(row.name, sheet::style_of(state.theme, row.tone)));
    widgets::lines(lines.collect(), text, buffer);
}
