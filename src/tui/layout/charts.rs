//! The chart pane: which charts it offers, and where a plot's axes are.

use ratatui::layout::Rect;

use super::{
    button::{Button, Face, take_buttons, take_last_buttons, total_width},
    hints::hint,
};
use crate::{
    session::charts::WINDOW_TICKS,
    tui::{
        action::{Action, Arrange},
        readouts::causes::Causes,
        state::{Chart, State},
    },
};

/// Those that have something to show. Beside a side panel, the animal has a pane of its own.
pub(super) fn offered(state: &State, has_side: bool) -> Vec<Chart> {
    let charts = [
        (Chart::Counts, true),
        (Chart::Causes, !Causes::of(state).is_empty()),
        (Chart::Phase, !state.charts().pairs().is_empty()),
        (Chart::Traits, !state.charts().evolving().is_empty()),
        (Chart::Animal, state.follower().is_some() && !has_side),
    ];
    charts.into_iter().filter_map(|(chart, is_offered)| is_offered.then_some(chart)).collect()
}

pub(super) fn shown(state: &State, has_side: bool) -> Chart {
    Some(state.panes.chart).filter(|it| offered(state, has_side).contains(it)).unwrap_or_default()
}

/// The tabs on its top border, and its options there or, if they do not fit, on the bottom one.
pub(super) fn buttons(
    state: &State,
    has_side: bool,
    [mut top, mut bottom]: [Rect; 2],
) -> Vec<Button<Action>> {
    let (offered, shown) = (offered(state, has_side), shown(state, has_side));
    let tab = |&chart: &Chart| {
        let face = Face::Tab { name: chart.name().to_owned(), is_chosen: chart == shown };
        (face, Action::Arrange(Arrange::Chart(chart)))
    };
    let mut buttons = take_buttons(&mut top, offered.iter().map(tab));
    let span =
        if state.panes.shows_window { format!("last {WINDOW_TICKS}") } else { "whole run".into() };
    let subjects = match shown {
        Chart::Phase => state.charts().pairs().len(),
        Chart::Traits => state.charts().evolving().len(),
        _ => 0,
    };
    let options = [
        (offered.len() > 1).then(|| hint("next", Action::Arrange(Arrange::NextChart))),
        (subjects > 1).then(|| hint("other", Action::Arrange(Arrange::NextSubject))),
        matches!(shown, Chart::Counts | Chart::Phase)
            .then(|| hint(&span, Action::Arrange(Arrange::WindowOrWhole))),
    ];
    let options: Vec<_> = options.into_iter().flatten().collect();
    let row = if total_width(&options) < top.width { &mut top } else { &mut bottom };
    buttons.extend(take_last_buttons(row, options));
    buttons
}

/// The parts of a chart with two axes.
pub(in crate::tui) struct Plot {
    pub area: Rect,
    pub left: Rect,
    pub right: Rect,
    pub below: Rect,
}

impl Plot {
    /// With so many columns for the numbers on either side.
    pub fn new(inner: Rect, [left, right]: [u16; 2]) -> Option<Self> {
        let (width, height) =
            (inner.width.checked_sub(left + right)?, inner.height.checked_sub(1)?);
        let area = Rect { x: inner.x + left, width, height, ..inner };
        (width > 1 && height > 0).then_some(Self {
            area,
            left: Rect { x: inner.x, width: left, ..area },
            right: Rect { x: area.right(), width: right, ..area },
            below: Rect { y: area.bottom(), height: 1, ..inner },
        })
    }
}
