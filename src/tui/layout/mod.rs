//! Where everything is on the screen. Drawing and the mouse both ask here, so they cannot differ.

mod bars;
mod button;
mod charts;
mod counts;
mod hints;
mod legend;
mod panes;
mod sheet;
mod sliders;
mod strips;
mod timeline;

pub(super) use button::{Button, Face};
pub(super) use counts::Counts;
pub(super) use panes::{Content, Pane};
pub(super) use sheet::SheetLayout;
pub(super) use sliders::ParameterSlider;
pub(super) use strips::Strips;
pub(super) use timeline::Timeline;

use self::{bars::Bars, button::*, hints::hint, legend::Legend, panes::PaneLayout};
use crate::tui::{
    dialogs::{Sheet, Stack, edits_text, shows_settings},
    prelude::*,
    readouts::{animals, causes::Causes},
};

pub(super) struct Layout {
    pub bars: Bars,
    pub field: Pane,
    pub viewport: Viewport,
    pub panes: Vec<Pane>,
    /// Those on the panes' borders.
    pub buttons: Vec<Button>,
    pub charts: Vec<Chart>,
    /// What a dialog may cover, which is never the counts.
    pub for_dialogs: Rect,
}

impl Layout {
    pub fn new(state: &State, dialogs: &Stack) -> Self {
        let mut area = Rect::from(state.screen);
        let bars = match state.panes.are_hidden {
            true => Bars::default(),
            false => Bars::take_from(&mut area, state, dialogs),
        };
        let PaneLayout { field, rooms, others: panes, has_side } = PaneLayout::new(state, area);
        let read_all = || vec![hint("read all", Action::Show(Panel::Rules))];
        let on_borders = |pane: &Pane| match pane.content {
            Content::Chart(_) => charts::buttons(state, has_side, pane),
            Content::Rules => take_last_buttons(&mut pane.edges()[1], read_all()),
            _ => Vec::new(),
        };
        // A wide screen has the seed and the Load buttons at the bottom, which must stay in sight.
        let height = if bars.run.y < area.y { state.screen.height - area.y } else { area.height };
        let (for_dialogs, charts) = (Rect { height, ..area }, charts::offered(state, has_side));
        let viewport = state.camera.viewport(state.view().grid().size, rooms);
        let buttons = panes.iter().flat_map(on_borders).collect();
        Self { bars, field, viewport, panes, buttons, charts, for_dialogs }
    }

    /// The globals, measures and parameters that the chart shows.
    pub fn charted(&self, state: &State) -> Vec<String> {
        let of_pane = |pane: &Pane| match pane.content {
            Content::Chart(Chart::Measures) => Strips::of_measures(state, pane.inner())
                .iter()
                .flat_map(|it| it.groups.concat())
                .collect(),
            Content::Chart(Chart::Compare) => Vec::from_iter(state.compared_column()),
            Content::Chart(Chart::Phase) => {
                let pair = state.session.charts().pair(state.panes.subject);
                pair.into_iter().flatten().map(|it| it.name(state.settings())).collect()
            }
            _ => Vec::new(),
        };
        self.panes.iter().flat_map(of_pane).collect()
    }

    /// What is under the pointer or the cursor, unless the tool's own hints matter more.
    pub fn status(&self, state: &State) -> Option<String> {
        let is_in_use = |it: &&ParameterSlider| match &state.held_slider {
            Some((place, _)) => *place == it.place,
            None => state.pointer.is_some_and(|at| it.area.contains(at)),
        };
        if let Some(slider) = self.bars.sliders.iter().find(is_in_use) {
            return Some(slider.control.meaning(state.settings()));
        }
        let is_shown = state.tool().is_pen() && !state.panes.are_hidden;
        let cell = state.cursor.focus().filter(|_| is_shown)?;
        let pen = if state.cursor.is_pen_down { "  (drawing; d stops)" } else { "" };
        Some(format!("{cell}: {}{pen}", state.session.describe_cell(cell)))
    }

    /// What a click asks for. A count chooses its population as the tool, and the legend
    /// shows the next layer.
    pub fn action_at(&self, at: Position, state: &State) -> Option<Action> {
        let shows_hints = state.message.is_none() && self.status(state).is_none();
        let hints = self.bars.hints.iter().filter(|_| shows_hints);
        let mut buttons = self.bars.buttons.iter().chain(&self.buttons).chain(hints);
        let count = self.bars.counts.items.iter().find(|item| item.0.contains(at));
        let tool = count.and_then(|item| Some(Action::Do(Command::Choose(Tool::adding(item.1?)))));
        let layer = self.bars.legend.area.contains(at).then_some(Action::Do(Command::NextLayer));
        let button = buttons.find(|button| button.area.contains(at));
        button.map(|button| button.action.clone()).or(tool).or(layer)
    }
}
