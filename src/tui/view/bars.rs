//! The rows of text and buttons above and below the field.

use ratatui::{
    buffer::Buffer,
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::Widget,
};

use super::field;
use crate::{
    error::printable,
    model::{Population, Speed},
    render::Palette,
    tui::{
        App,
        action::{Action, Draw},
        layout::{Button, CountsLayout, Layout, Timeline},
    },
};

const MIN_NAME: usize = 8;
const MAX_NAME: usize = 40;

pub(super) fn title(app: &App) -> Line<'static> {
    let (start, settings) =
        (app.session.run().scenario(), app.session.run().simulation().settings());
    let state = match (app.session.is_travelling(), app.pace.is_paused()) {
        (true, _) => format!("going to t={}", app.session.destination()),
        (false, true) => "paused".to_owned(),
        (false, false) => "running".to_owned(),
    };
    let finding = app.session.finding().map_or(String::new(), |finding| finding + "  ");
    let facts = format!(
        "  seed {}  {}  {state:7}  ",
        app.session.run().simulation().seed(),
        settings.grass.rule
    );
    // The name gives way before the finding does.
    let room = usize::from(app.screen.width).saturating_sub(facts.len() + finding.trim_end().len());
    let name: String =
        printable(&app.session.title()).chars().take(room.clamp(MIN_NAME, MAX_NAME)).collect();
    let grid = format!("{} {}", start.size(), start.edges());
    vec![name.bold(), facts.into(), finding.bold(), grid.into()].into()
}

/// Also the legend, unless the numbers need the room.
pub(super) fn counts(app: &App, layout: &CountsLayout, palette: &Palette) -> Vec<Line<'static>> {
    let line = |row: &Vec<(Option<Population>, String)>| {
        let mut line = Line::default();
        for (place, (population, text)) in row.iter().enumerate() {
            line.push_span(if place == 0 {
                ""
            } else if layout.has_legend {
                "  "
            } else {
                " "
            });
            if let Some(population) = population.filter(|_| layout.has_legend) {
                line.extend([field::swatch(app.theme, palette, population), Span::raw(" ")]);
            }
            line.push_span(if population.is_some() {
                text.clone().into()
            } else {
                text.clone().bold()
            });
        }
        line
    };
    layout.rows.iter().map(line).collect()
}

pub(super) fn controls(app: &App, layout: &Layout, buffer: &mut Buffer) {
    for each in &layout.buttons {
        let is_chosen = each.action == Action::Draw(Draw::Choose(app.brush.tool));
        button(each, if is_chosen { app.theme.chosen() } else { app.theme.button() }, buffer);
    }
    let speed = match (app.pace.speed(), app.pace.measured_rate()) {
        (Speed::Max, Some(rate)) => format!("speed max {rate:.0}/s"),
        (Speed::Max, None) => "speed max".to_owned(),
        (speed, _) => format!("speed {speed}/s"),
    };
    Line::from(speed).render(layout.speed, buffer);
    timeline(app, &layout.timeline).render(layout.timeline.area, buffer);
}

pub(super) fn button<A>(button: &Button<A>, style: Style, buffer: &mut Buffer) {
    Line::from(format!("[{}]", button.label)).style(style).render(button.area, buffer);
}

/// With a mark at each edit, and another at each intervention.
fn timeline(app: &App, timeline: &Timeline) -> Line<'static> {
    let (run, theme) = (app.session.run(), app.theme);
    let now = usize::from(timeline.column_of(app.session.destination()));
    let stretch =
        |column| if column < now { theme.either("━", "=") } else { theme.either("─", "-") };
    let mut bar: Vec<&str> = (0..timeline.bar.width.into()).map(stretch).collect();
    let edits = run.edits_made().iter().chain(run.edits_due());
    let marks = edits.map(|edit| (timeline.column_of(edit.tick).into(), theme.either("┼", "+")));
    let acts = timeline.columns_with(&run.simulation().settings().interventions);
    let acts = acts.map(|column| (column.into(), theme.either("▲", "^")));
    for (column, mark) in acts.chain(marks).chain([(now, theme.either("●", "O"))]) {
        if let Some(place) = bar.get_mut(column) {
            *place = mark;
        }
    }
    format!("0 {} {}", bar.concat(), timeline.last_tick).into()
}
