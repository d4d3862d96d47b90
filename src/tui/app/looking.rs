//! Zooming, panning and arranging the panes.

use super::App;
use crate::tui::{
    action::{Arrange, Look},
    state::{Camera, Half, living_bounds},
};

impl App {
    pub(super) fn apply_look(&mut self, action: Look) {
        let (view, state) = (self.layout().view, &mut self.state);
        match action {
            Look::Hover(at) => {
                state.pointer = Some(at);
                state.brush.hover(view.cell_at(at, Half::Upper));
            }
            Look::Zoom { closer, pointer } => {
                let under_pointer = pointer.and_then(|at| view.cell_at(at, Half::Upper));
                state.camera.zoom(closer, under_pointer.or(state.brush.shown_cursor()), &view);
            }
            Look::Fit => state.camera = Camera::default(),
            Look::FitLiving => match living_bounds(state.view()) {
                Some(bounds) => state.camera.frame(bounds, &view),
                None => state.say("Nothing is alive."),
            },
            Look::Pan(right, down) => state.camera.pan(right, down, &view),
            Look::Slide(right, down) => state.camera.slide(right, down, &view),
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
            Arrange::Chart(chart) => panes.chart = chart,
            Arrange::NextChart => {
                let place = charts.iter().position(|&it| it == panes.chart).unwrap_or(0);
                panes.chart = charts[(place + usize::from(!was_chart_hidden)) % charts.len()];
            }
            Arrange::NextSubject => panes.subject += 1,
            Arrange::WindowOrWhole => panes.shows_window = !panes.shows_window,
        }
        if panes.are_hidden {
            self.state.say("h brings the panes back.");
        }
    }
}
