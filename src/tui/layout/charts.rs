//! The chart pane: which charts it offers, and the buttons on its borders.

use super::*;
use crate::session::charts::WINDOW_TICKS;

/// Those that have something to show. Beside a side panel, the animal has a pane of its own.
pub(super) fn offered(state: &State, has_side: bool) -> Vec<Chart> {
    let settings = state.settings();
    let mut charts = [
        (Chart::Measures, !state.session.charts().groups().is_empty()),
        (Chart::Counts, !state.session.charts().populations().is_empty()),
        (Chart::Causes, !Causes::of(state).is_empty()),
        (Chart::Phase, !state.session.charts().pairs().is_empty()),
        (Chart::Traits, !state.session.charts().traits().is_empty()),
        (Chart::Compare, !state.session.comparison().runs().is_empty()),
        (Chart::Animal, state.follower().is_some() && !has_side),
    ];
    // Measures say what a scenario is about. Globals alone do not.
    if settings.measures.is_empty() {
        charts.swap(0, 1);
    }
    charts.into_iter().filter_map(|(chart, is_offered)| is_offered.then_some(chart)).collect()
}

pub(super) fn is_hidden(state: &State) -> bool {
    let data = state.session.charts();
    state.panes.hides_chart || data.populations().is_empty() && data.groups().is_empty()
}

pub(super) fn shown(state: &State, has_side: bool) -> Chart {
    let offered = offered(state, has_side);
    let chosen = state.panes.chart.filter(|it| offered.contains(it));
    chosen.or(offered.first().copied()).unwrap_or(Chart::Counts)
}

/// The tabs on its top border, and its options there or, if they do not fit, on the bottom one.
pub(super) fn buttons(state: &State, has_side: bool, pane: &Pane) -> Vec<Button> {
    let [mut top, mut low] = pane.edges();
    let (offered, shown) = (offered(state, has_side), shown(state, has_side));
    let tab = |&chart: &Chart| {
        (Face::Tab(chart.to_string(), chart == shown), Action::Arrange(Arrange::Chart(chart)))
    };
    // Where they do not all fit, the chosen one must.
    let mut tabs: Vec<_> = offered.iter().map(tab).collect();
    let mut through = offered.iter().position(|&it| it == shown).map_or(0, |place| place + 1);
    while through > 1 && total_width(&tabs[..through]) > top.width {
        tabs.remove(0);
        through -= 1;
    }
    let mut buttons = take_buttons(&mut top, tabs);
    let span =
        if state.panes.shows_window { format!("last {WINDOW_TICKS}") } else { "whole run".into() };
    let options = [
        (offered.len() > 1, "next", Arrange::NextChart),
        (has_others(state, shown, pane), "other", Arrange::NextSubject),
        (
            matches!(shown, Chart::Measures | Chart::Counts | Chart::Phase),
            &span,
            Arrange::WindowOrWhole,
        ),
    ];
    let options = options.into_iter().filter(|it| it.0);
    let mut options: Vec<_> =
        options.map(|(_, name, it)| hint(name, Action::Arrange(it))).collect();
    options
        .extend((shown == Chart::Compare).then(|| hint("table", Action::Show(Panel::Comparison))));
    let row = if total_width(&options) < top.width { &mut top } else { &mut low };
    buttons.extend(take_last_buttons(row, options));
    buttons
}

/// Whether the chart has further subjects.
fn has_others(state: &State, shown: Chart, pane: &Pane) -> bool {
    let data = state.session.charts();
    match shown {
        Chart::Measures => {
            let strips = Strips::of_measures(state, pane.inner());
            strips.iter().map(|it| it.groups.len()).sum::<usize>() < data.groups().len()
        }
        Chart::Compare => state.session.comparison().subjects().len() > 1,
        Chart::Phase => data.pairs().len() > 1,
        Chart::Traits => data.traits().len() > 1,
        _ => false,
    }
}
