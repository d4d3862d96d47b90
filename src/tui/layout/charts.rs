//! The chart pane: which charts it offers, and the buttons on its borders.

use super::*;
use crate::session::charts::WINDOW_TICKS;

/// Those that have something to show. Beside a side panel, the animal has a pane of its own.
pub(super) fn offered(state: &State, has_side: bool) -> Vec<Chart> {
    let charts = [
        (Chart::Counts, true),
        (Chart::Causes, !Causes::of(state).is_empty()),
        (Chart::Phase, !state.session.charts().pairs().is_empty()),
        (Chart::Traits, !state.session.charts().evolving().is_empty()),
        (Chart::Animal, state.follower().is_some() && !has_side),
    ];
    charts.into_iter().filter_map(|(chart, is_offered)| is_offered.then_some(chart)).collect()
}

pub(super) fn shown(state: &State, has_side: bool) -> Chart {
    Some(state.panes.chart).filter(|it| offered(state, has_side).contains(it)).unwrap_or_default()
}

/// The tabs on its top border, and its options there or, if they do not fit, on the bottom one.
pub(super) fn buttons(state: &State, has_side: bool, [mut top, mut low]: [Rect; 2]) -> Vec<Button> {
    let (offered, shown) = (offered(state, has_side), shown(state, has_side));
    let tab = |&chart: &Chart| {
        (Face::Tab(chart.to_string(), chart == shown), Action::Arrange(Arrange::Chart(chart)))
    };
    let mut buttons = take_buttons(&mut top, offered.iter().map(tab));
    let span =
        if state.panes.shows_window { format!("last {WINDOW_TICKS}") } else { "whole run".into() };
    let subjects = match shown {
        Chart::Phase => state.session.charts().pairs().len(),
        Chart::Traits => state.session.charts().evolving().len(),
        _ => 0,
    };
    let options = [
        (offered.len() > 1, "next", Arrange::NextChart),
        (subjects > 1, "other", Arrange::NextSubject),
        (matches!(shown, Chart::Counts | Chart::Phase), &span, Arrange::WindowOrWhole),
    ];
    let options = options.into_iter().filter(|it| it.0);
    let options: Vec<_> = options.map(|(_, name, it)| hint(name, Action::Arrange(it))).collect();
    let row = if total_width(&options) < top.width { &mut top } else { &mut low };
    buttons.extend(take_last_buttons(row, options));
    buttons
}
