//! Which tick is where on the timeline.

use super::{button::take, *};

/// A bar from tick 0 to the furthest tick reached, with a number at each end.
pub(in crate::tui) struct Timeline {
    pub area: Rect,
    pub bar: Rect,
    pub last_tick: u64,
}

impl Timeline {
    pub(super) fn new(area: Rect, last_tick: u64) -> Self {
        let digits = last_tick.to_string().len().max(5) as u16;
        let mut bar = Rect { width: area.width.saturating_sub(digits + 1), ..area };
        take(&mut bar, 1);
        Self { area, bar, last_tick }
    }

    fn steps(&self) -> u128 {
        u128::from(self.bar.width.max(2) - 1)
    }

    fn tick_at(&self, column: u16) -> u64 {
        let along = u128::from(column.saturating_sub(self.bar.x)).min(self.steps());
        (along * u128::from(self.last_tick)).div_ceil(self.steps()) as u64
    }

    /// Going to the tick under the pointer, which is that of the mark if its column has one.
    pub fn action_at(&self, Position { x: column, .. }: Position, state: &State) -> Action {
        let run = state.session.run();
        let edits = run.edits_made().iter().chain(run.edits_due()).map(|edit| edit.tick);
        let mut marks = self.acting_ticks(state).chain(edits);
        let is_inside = self.bar.x < column && column + 1 < self.bar.right();
        let marked = marks.find(|&tick| is_inside && self.bar.x + self.column_of(tick) == column);
        Action::Do(Command::GoTo(marked.unwrap_or(self.tick_at(column))))
    }

    /// For each column in which an intervention acts, the first tick at which one does.
    pub fn acting_ticks(&self, state: &State) -> impl Iterator<Item = u64> {
        let (data, columns) = (state.session.charts(), self.bar.x..self.bar.right());
        let firsts = columns.filter_map(move |x| data.act_from(self.tick_at(x)));
        firsts.filter(|&tick| tick <= self.last_tick)
    }

    /// Counted from the start of the bar.
    pub fn column_of(&self, tick: u64) -> u16 {
        let along = u128::from(tick.min(self.last_tick)) * self.steps();
        (along / u128::from(self.last_tick.max(1))) as u16
    }
}
