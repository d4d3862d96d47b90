//! The panes, each with its frame and title.

use ratatui::prelude::{Line, Margin, Rect, Style};

use super::{Canvas, field, field_title, phase_chart, sheet, time_chart, trait_chart};
use crate::{
    explain::words::counted,
    tui::{
        dialogs::{Row, rule_rows},
        layout::{Content, Layout, Pane},
        readouts::{animal, causes::Causes},
        state::Chart,
    },
};

pub(super) fn draw(canvas: &mut Canvas, layout: &Layout) {
    let panes = [&layout.field].into_iter().chain(&layout.panes);
    panes.clone().for_each(|it| canvas.frame(it.frame, it.borders, canvas.theme.frame()));
    canvas.buttons(&layout.buttons);
    for pane in panes {
        match pane.content {
            Content::Field => field::draw(canvas, &layout.viewport),
            Content::Chart(Chart::Counts) => time_chart::draw(canvas, pane.inner()),
            Content::Chart(Chart::Phase) => phase_chart::draw(canvas, pane.inner()),
            Content::Chart(Chart::Traits) => trait_chart::draw(canvas, pane.inner()),
            Content::Chart(Chart::Causes) | Content::Causes => causes(canvas, pane),
            Content::Chart(Chart::Animal) | Content::Animal => followed(canvas, pane),
            Content::Rules => rules(canvas, pane),
        }
    }
    field_title::draw(canvas, layout);
}

/// Gives the room for the text. Among the charts, whose tabs are on the border, the title is the
/// first line.
fn heading(canvas: &mut Canvas, pane: &Pane, title: &str) -> Rect {
    let text = pane.inner().inner(Margin::new(1, 0));
    if !matches!(pane.content, Content::Chart(_)) {
        canvas.title(title, pane.edges()[0]);
        return text;
    }
    canvas.lines([Line::styled(title, Style::new().bold())], text);
    Rect { y: text.y + text.height.min(1), height: text.height.saturating_sub(1), ..text }
}

fn causes(canvas: &mut Canvas, pane: &Pane) {
    let causes = Causes::of(canvas.state);
    let title = match causes.ticks {
        0 => "Births and deaths".to_owned(),
        ticks if pane.inner().width < 38 => format!("Births, deaths in {}", counted(ticks, "tick")),
        ticks => format!("Births and deaths in the last {}", counted(ticks, "tick")),
    };
    let text = heading(canvas, pane, &title);
    canvas.lines(causes.lines(text.as_size()), text);
}

fn followed(canvas: &mut Canvas, pane: &Pane) {
    let Some(follower) = canvas.state.follower() else { return };
    let text = heading(canvas, pane, &animal::title(canvas.state, follower));
    canvas.lines(animal::lines(canvas.state, follower, text.width), text);
}

/// As many whole sentences as fit.
fn rules(canvas: &mut Canvas, pane: &Pane) {
    let (theme, text) = (canvas.theme, heading(canvas, pane, "The rules"));
    let mut rows = rule_rows(&canvas.state.live().explanation(), text.width);
    rows.truncate(text.height.into());
    let whole = rows.iter().rposition(|row| row.name.trim_end_matches(')').ends_with('.'));
    rows.truncate(whole.map_or(rows.len(), |last| last + 1));
    let line = |row: Row| Line::styled(row.name, sheet::style_of(theme, row.tone));
    canvas.lines(rows.into_iter().map(line), text);
}
