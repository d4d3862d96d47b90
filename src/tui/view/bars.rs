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
    model::{Species, Speed},
    tui::{
        App,
        action::{Action, Draw},
        layout::{Button, Layout, Timeline},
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
    let facts = format!("  seed {}  {}  {state:7}  ", start.seed, settings.rule);
    // The name gives way before the finding does.
    let room = usize::from(app.screen.width).saturating_sub(facts.len() + finding.trim_end().len());
    let name: String =
        printable(&app.session.title()).chars().take(room.clamp(MIN_NAME, MAX_NAME)).collect();
    let grid = format!("{} {}", start.size(), start.edges());
    vec![name.bold(), facts.into(), finding.bold(), grid.into()].into()
}

/// Also the legend, unless the numbers need the room.
pub(super) fn counts(app: &App, width: u16) -> Line<'static> {
    let (run, counts) = (app.session.run(), app.session.run().counts());
    let line = |has_legend: bool, digits: usize| {
        let mut line = Line::from(format!("tick {:<digits$}", run.tick()).bold());
        for species in Species::ALL {
            if has_legend {
                line.extend([Span::raw("  "), field::swatch(app.theme, species)]);
            }
            line.push_span(format!(" {} {:<digits$}", species.name(), counts.of(species)));
        }
        line
    };
    let mut fitting =
        [line(true, 4), line(true, 1)].into_iter().filter(|line| line.width() <= width.into());
    fitting.next().unwrap_or_else(|| line(false, 1))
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

/// With a mark at each edit.
fn timeline(app: &App, timeline: &Timeline) -> Line<'static> {
    let (run, theme) = (app.session.run(), app.theme);
    let now = usize::from(timeline.column_of(app.session.destination()));
    let stretch =
        |column| if column < now { theme.either("━", "=") } else { theme.either("─", "-") };
    let mut bar: Vec<&str> = (0..timeline.bar.width.into()).map(stretch).collect();
    let edits = run.edits_made().iter().chain(run.edits_due());
    let marks = edits.map(|edit| (timeline.column_of(edit.tick).into(), theme.either("┼", "+")));
    for (column, mark) in marks.chain([(now, theme.either("●", "O"))]) {
        if let Some(place) = bar.get_mut(column) {
            *place = mark;
        }
    }
    format!("0 {} {}", bar.concat(), timeline.last_tick).into()
}
