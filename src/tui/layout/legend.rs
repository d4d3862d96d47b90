//! The place of the legend: beside the counts if it fits there, and otherwise under them.

use super::{button::take_top, *};
use crate::tui::readouts::legend::parts;

/// Of the screen's rows, it takes at most one in so many.
const SHARE_OF_ROWS: u16 = 10;

#[derive(Default)]
pub(in crate::tui) struct Legend {
    pub area: Rect,
    pub lines: Vec<Line<'static>>,
}

impl Legend {
    pub(super) fn take_from(screen: &mut Rect, beside_counts: Rect, state: &State) -> Self {
        let parts = parts(state);
        if let [line] = &flowed(parts.clone(), screen.width, "")[..]
            && let Some(spare) = beside_counts.width.checked_sub(line.width() as u16)
        {
            let (x, width) = (beside_counts.x + spare, beside_counts.width - spare);
            return Self { area: Rect { x, width, ..beside_counts }, lines: vec![line.clone()] };
        }
        let most = usize::from(screen.height / SHARE_OF_ROWS).max(1);
        let mut lines = flowed(parts.clone(), screen.width, "");
        if lines.len() > most {
            lines = flowed(parts, screen.width.saturating_sub(4), "");
            lines.truncate(most);
            lines[most - 1].push_span(" ...");
        }
        Self { area: take_top(screen, lines.len() as u16), lines }
    }
}
