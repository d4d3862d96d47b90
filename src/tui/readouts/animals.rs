//! The animal that is followed.

use crate::tui::prelude::*;

/// Its state, or how it died.
pub(in crate::tui) fn lines(state: &State, follower: &Follower, width: u16) -> Vec<Line<'static>> {
    let (theme, settings) = (state.theme, state.settings());
    let style = match follower.status {
        Status::Unborn => theme.quiet(),
        Status::Alive => theme.page(),
        Status::Dead(..) => theme.notice(),
    };
    let fact = |(name, value)| {
        Line::from(vec![Span::styled(format!("{name} "), theme.quiet()), Span::raw(value)])
    };
    let fate = wrapped(&follower.fate(settings), width).into_iter();
    let facts = flowed(follower.facts(settings).into_iter().map(fact), width, "");
    fate.map(|line| Line::styled(line, style)).chain(facts).collect()
}
