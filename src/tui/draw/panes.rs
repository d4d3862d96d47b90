//! The panes, each with its frame and title.

use super::*;
use crate::tui::readouts::{animals, causes::Causes};

pub(super) fn draw(surface: &mut Surface, layout: &Layout) {
    let panes = [&layout.field].into_iter().chain(&layout.panes);
    panes.clone().for_each(|it| surface.frame(it.frame, it.borders, surface.theme.frame()));
    surface.buttons(&layout.buttons);
    for pane in panes {
        match pane.content {
            Content::Field => field::draw(surface, &layout.viewport),
            Content::Chart(Chart::Measures) => {
                time_chart::draw(surface, &Strips::of_measures(surface.state, pane.inner()));
            }
            Content::Chart(Chart::Counts) => {
                time_chart::draw(surface, &Strips::of_counts(surface.state, pane.inner()));
            }
            Content::Chart(Chart::Compare) => comparison_chart::draw_pane(surface, pane.inner()),
            Content::Chart(Chart::Phase) => phase_chart::draw(surface, pane.inner()),
            Content::Chart(Chart::Traits) => trait_chart::draw(surface, pane.inner()),
            Content::Chart(Chart::Causes) | Content::Causes => causes(surface, pane),
            Content::Chart(Chart::Animal) | Content::Animal => followed(surface, pane),
            Content::Rules => rules(surface, pane),
        }
    }
    field::draw_title(surface, layout);
}

/// Gives the room for the text. Among the charts, whose tabs are on the border, the title is the
/// first line.
fn heading(surface: &mut Surface, pane: &Pane, title: &str) -> Rect {
    let text = pane.inner().inner(Margin::new(1, 0));
    if !matches!(pane.content, Content::Chart(_)) {
        surface.title(title, pane.edges()[0]);
        return text;
    }
    surface.lines([Line::styled(title, Style::new().bold())], text);
    Rect { y: text.y + text.height.min(1), height: text.height.saturating_sub(1), ..text }
}

fn causes(surface: &mut Surface, pane: &Pane) {
    let causes = Causes::of(surface.state);
    let title = match causes.ticks {
        0 => "Births and deaths".to_owned(),
        ticks if pane.inner().width < 38 => format!("Births, deaths in {}", counted(ticks, "tick")),
        ticks => format!("Births and deaths in the last {}", counted(ticks, "tick")),
    };
    let text = heading(surface, pane, &title);
    surface.lines(causes.lines(text.as_size()), text);
}

fn followed(surface: &mut Surface, pane: &Pane) {
    let Some(follower) = surface.state.follower() else { return };
    let text = heading(surface, pane, &follower.title(surface.state.settings()));
    surface.lines(animals::lines(surface.state, follower, text.width), text);
}

/// As many whole sentences as fit.
fn rules(surface: &mut Surface, pane: &Pane) {
    let text = heading(surface, pane, "The rules");
    let mut rows = rule_rows(surface.state, text.width);
    rows.truncate(text.height.into());
    let whole = rows.iter().rposition(|row| row.name.trim_end_matches(')').ends_with('.'));
    rows.truncate(whole.map_or(rows.len(), |last| last + 1));
    surface.lines(rows.into_iter().map(|row| Line::styled(row.name, row.style)), text);
}
