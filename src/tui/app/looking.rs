//! Pointing, zooming, panning and arranging the panes.

use super::*;
use crate::tui::state::living_bounds;

impl App {
    pub(super) fn apply_point(&mut self, action: Point) -> Result<()> {
        let (viewport, tool) = (self.layout().viewport, self.state.tool());
        let cursor = &mut self.state.cursor;
        let command = match action {
            Point::Press(cell) => {
                *cursor = Cursor { hovered: Some(cell), ..Cursor::hidden_at(cell) };
                Some(Command::Press(cell))
            }
            Point::Drag(to) => {
                let from = std::mem::replace(&mut cursor.hovered, to);
                to.map(|to| Command::Drag { from, to })
            }
            Point::AtCursor if tool != Tool::Select => Some(Command::Press(cursor.show(&viewport))),
            Point::AtCursor | Point::PenUpOrDown => {
                cursor.is_pen_down = !cursor.is_pen_down;
                cursor.is_pen_down.then(|| Command::Press(cursor.show(&viewport)))
            }
            Point::MoveCursor(right, down) => {
                let from = cursor.show(&viewport);
                let (x, y) = (i32::from(from.x) + right, i32::from(from.y) + down);
                cursor.cell = viewport.size.cell(x.into(), y.into()).unwrap_or(from);
                self.state.camera.reveal(cursor.cell, &viewport);
                cursor.is_pen_down.then_some(Command::Drag { from: Some(from), to: cursor.cell })
            }
        };
        command.map_or(Ok(()), |command| self.send(command))
    }

    /// Readies the cursor for a tool that has just been taken. Following begins at once.
    pub(super) fn point_with(&mut self, tool: Tool) -> Result<()> {
        let (viewport, cursor) = (self.layout().viewport, &mut self.state.cursor);
        let near = cursor.focus().unwrap_or(viewport.middle());
        match tool {
            Tool::Follow => self.send(Command::Press(near))?,
            Tool::Stamp | Tool::Select => _ = cursor.show(&viewport),
            _ => cursor.hovered = None,
        }
        Ok(())
    }

    /// Unless it has a pane of its own, the followed animal takes the chart's.
    pub(super) fn show_animal(&mut self) {
        if self.layout().charts.contains(&Chart::Animal) {
            (self.state.panes.chart, self.state.panes.hides_chart) = (Some(Chart::Animal), false);
        }
    }

    pub(super) fn apply_look(&mut self, action: Look) {
        let (viewport, state) = (self.layout().viewport, &mut self.state);
        match action {
            Look::Hover(at) => {
                state.pointer = Some(at);
                state.cursor.hovered = viewport.cell_at(at, Half::Upper);
            }
            Look::ZoomIn(pointer) | Look::ZoomOut(pointer) => {
                let closer = matches!(action, Look::ZoomIn(_));
                let under_pointer = pointer.and_then(|at| viewport.cell_at(at, Half::Upper));
                state.camera.zoom(closer, under_pointer.or(state.cursor.shown()), &viewport);
            }
            Look::Fit => state.camera = Camera::default(),
            Look::FitLiving => match living_bounds(state.view()) {
                Some(bounds) => state.camera.frame(bounds, &viewport),
                None => state.say("Nothing is alive."),
            },
            Look::Pan(right, down) => state.camera.pan(right, down, &viewport),
            Look::Slide(right, down) => state.camera.slide(right, down, &viewport),
        }
    }

    pub(super) fn apply_arrange(&mut self, action: Arrange) {
        let (charts, panes) = (self.layout().charts, &mut self.state.panes);
        let were_hidden = std::mem::take(&mut panes.are_hidden);
        let was_chart_hidden = panes.hides_chart || were_hidden;
        panes.hides_chart &= matches!(action, Arrange::AllPanes | Arrange::SidePanel);
        match action {
            Arrange::AllPanes => panes.are_hidden = !were_hidden,
            Arrange::ChartPane => panes.hides_chart = !was_chart_hidden,
            Arrange::SidePanel => panes.hides_side = !panes.hides_side && !were_hidden,
            Arrange::Chart(chart) => panes.chart = Some(chart),
            Arrange::NextChart => {
                let place = charts.iter().position(|&it| Some(it) == panes.chart).unwrap_or(0);
                let next = (place + usize::from(!was_chart_hidden)).checked_rem(charts.len());
                panes.chart = next.map(|next| charts[next]);
            }
            Arrange::Subject(number) => panes.subject = number,
            Arrange::NextSubject => panes.subject += 1,
            Arrange::WindowOrWhole => panes.shows_window = !panes.shows_window,
        }
        if panes.are_hidden {
            self.state.say("h brings the panes back.");
        }
    }
}
