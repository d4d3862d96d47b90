//! Sharing a chart's room among groups of lines, each of which has an axis of its own.

use super::*;

/// A caption and three rows of dots.
const LEAST_HEIGHT: u16 = 4;
const USUAL_HEIGHT: u16 = 6;
const LEAST_WIDTH: u16 = 38;

/// Groups of lines one above the other, over one axis of time.
pub(in crate::tui) struct Strips {
    pub area: Rect,
    pub groups: Vec<Vec<String>>,
}

impl Strips {
    /// As many groups as fit. Those then begin with the chosen one.
    pub fn of_measures(state: &State, inner: Rect) -> Vec<Self> {
        let (mut groups, most) = (state.session.charts().groups(), most_groups(inner));
        if groups.len() > most {
            let first = state.panes.subject % groups.len();
            groups.rotate_left(first);
            groups.truncate(most);
        }
        Self::side_by_side(&groups, inner)
    }

    pub fn of_counts(state: &State, inner: Rect) -> Vec<Self> {
        let data = state.session.charts();
        let ticks = data.time_axis(state.panes.shows_window).ticks();
        Self::side_by_side(&data.count_groups(ticks, most_groups(inner)), inner)
    }

    fn side_by_side(groups: &[Vec<String>], inner: Rect) -> Vec<Self> {
        let columns = groups.len().div_ceil(most_in_column(inner)).max(1);
        let width = inner.width / columns as u16;
        let column = |(groups, place): (&[Vec<String>], u16)| Self {
            area: Rect { x: inner.x + place * width, width, ..inner },
            groups: groups.to_vec(),
        };
        groups.chunks(groups.len().div_ceil(columns).max(1)).zip(0..).map(column).collect()
    }

    /// The rows, with the borders, in which one column shows all groups well.
    pub(super) fn rows_wanted(state: &State) -> u16 {
        state.session.charts().groups().len().min(64) as u16 * USUAL_HEIGHT + 3
    }

    /// The same for the least that three groups of counts need.
    pub(super) fn rows_for_counts(state: &State) -> u16 {
        state.session.charts().populations().len().min(3) as u16 * LEAST_HEIGHT + 3
    }

    /// The room of each group. The last row of each is the first of the next, or the axis of time.
    pub fn rooms(&self) -> impl Iterator<Item = Rect> {
        let (count, height) = (self.groups.len() as u32, u32::from(self.area.height.max(1) - 1));
        let top = move |place: u32| self.area.y + (place * height).div_ceil(count) as u16;
        (0..count).map(move |it| Rect {
            y: top(it),
            height: top(it + 1) - top(it) + 1,
            ..self.area
        })
    }
}

fn most_in_column(inner: Rect) -> usize {
    usize::from(inner.height.saturating_sub(1) / LEAST_HEIGHT).max(1)
}

fn most_groups(inner: Rect) -> usize {
    most_in_column(inner) * usize::from(inner.width / LEAST_WIDTH).max(1)
}
