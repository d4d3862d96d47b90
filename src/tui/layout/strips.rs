//! Sharing a chart's room among groups of measures, each of which has an axis of its own.

use super::*;

/// A caption and three rows of dots.
const LEAST_HEIGHT: u16 = 4;
const USUAL_HEIGHT: u16 = 6;
const LEAST_WIDTH: u16 = 38;

/// Groups of measures one above the other, over one axis of time.
pub(in crate::tui) struct Strips {
    pub area: Rect,
    pub groups: Vec<Vec<String>>,
}

impl Strips {
    /// Side by side, with as many groups as fit. Those then begin with the chosen one.
    pub fn all(state: &State, inner: Rect) -> Vec<Self> {
        let mut groups = state.session.charts().groups();
        let fitting = usize::from(inner.height.saturating_sub(1) / LEAST_HEIGHT).max(1);
        let columns = groups.len().div_ceil(fitting).min((inner.width / LEAST_WIDTH).into()).max(1);
        if groups.len() > columns * fitting {
            let first = state.panes.subject % groups.len();
            groups.rotate_left(first);
            groups.truncate(columns * fitting);
        }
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
