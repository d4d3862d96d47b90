//! From the mouse to actions, by way of what is under the pointer.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind::*};

use super::{
    dialogs::Stack,
    layout::{Layout, SheetLayout},
    prelude::*,
};

/// What the button that is down took hold of.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Mouse {
    #[default]
    Free,
    Painting,
    Selecting(Position),
    Timeline,
    /// That of a dialog, in a row that the press has only chosen. It takes a drag to move it.
    NewRow(usize),
    /// That of a dialog, in this row.
    Slider(usize),
    /// The slider at this place under the field.
    Parameter(usize),
    /// The right button, which clicks if it is let go where it was pressed.
    RightDown(Position),
    Panning(Position),
}

impl Mouse {
    pub fn action(&mut self, event: MouseEvent, state: &State, dialogs: &Stack) -> Option<Action> {
        let (at, layout) = (Position::new(event.column, event.row), Layout::new(state, dialogs));
        let held = *self;
        if matches!(event.kind, Down(_) | Up(_)) {
            *self = Self::Free;
        }
        if let (Self::Parameter(place), Drag(_) | Up(_)) = (held, event.kind) {
            return Some(layout.bars.sliders.get(place)?.slide(at, matches!(event.kind, Drag(_))));
        }
        if let Some(dialog) = dialogs.last() {
            let places = SheetLayout::new(&layout, dialog.sheet(state, layout.for_dialogs));
            if let (Self::Slider(row), Drag(_) | Up(_)) | (Self::NewRow(row), Drag(_)) =
                (held, event.kind)
            {
                let (share, is_held) = (places.share_at(at.x), matches!(event.kind, Drag(_)));
                *self = if is_held { Self::Slider(row) } else { Self::Free };
                return Some(Action::Dialog(Input::Slide { row, share, is_held }));
            }
            // Beside a dialog that lets the run go on, the rest of the screen works as usual.
            if places.frame.contains(at) || dialog.holds_the_run() {
                return self.on_sheet(&places, event);
            }
            // All but the tool: such a click is meant to put the dialog away.
            let is_click = matches!(
                (event.kind, held),
                (Down(MouseButton::Left), _) | (Up(_), Self::RightDown(_))
            );
            if is_click && layout.viewport.cell_at(at, Half::Upper).is_some() {
                return (!dialog.edits_text()).then_some(Action::Dialog(Input::Close));
            }
        }
        match (event.kind, held) {
            (Down(MouseButton::Left), _) => self.press(state, &layout, at),
            (Up(_), Self::RightDown(_)) if layout.viewport.zoom.splits_characters() => {
                layout.viewport.cell_at(at, Half::Lower).map(Point::Press).map(Action::Point)
            }
            _ => self.on_screen(state, &layout, event),
        }
    }

    fn press(&mut self, state: &State, layout: &Layout, at: Position) -> Option<Action> {
        if let Some(timeline) = layout.bars.timeline.as_ref().filter(|it| it.bar.contains(at)) {
            *self = Self::Timeline;
            Some(timeline.action_at(at, state))
        } else if let Some(slider) = layout.bars.sliders.iter().find(|it| it.bar.contains(at)) {
            *self = Self::Parameter(slider.place);
            Some(slider.slide(at, true))
        } else if let Some(cell) = layout.viewport.cell_at(at, Half::Upper) {
            *self = if state.tool() == Tool::Select { Self::Selecting(at) } else { Self::Painting };
            Some(Action::Point(Point::Press(cell)))
        } else {
            layout.action_at(at, state)
        }
    }

    fn on_screen(&mut self, state: &State, layout: &Layout, event: MouseEvent) -> Option<Action> {
        let (at, viewport) = (Position::new(event.column, event.row), &layout.viewport);
        let cell = viewport.cell_at(at, Half::Upper);
        Some(match (event.kind, *self) {
            (Down(button), _) => {
                let is_right = button == MouseButton::Right;
                *self = if is_right { Self::RightDown(at) } else { Self::Panning(at) };
                return None;
            }
            (Drag(_), Self::Painting) => Action::Point(Point::Drag(cell)),
            (Drag(_), Self::Selecting(from)) if state.tool() == Tool::Select => {
                Action::Do(Command::Select(viewport.cells_between(from, at)))
            }
            (Drag(_), Self::Timeline) => layout.bars.timeline.as_ref()?.action_at(at, state),
            (Drag(_), Self::RightDown(from) | Self::Panning(from)) if from != at => {
                *self = Self::Panning(at);
                let moved = |from: u16, to: u16| i32::from(from) - i32::from(to);
                Action::Look(Look::Slide(moved(from.x, at.x), moved(from.y, at.y)))
            }
            (Moved, _) => Action::Look(Look::Hover(at)),
            (ScrollUp, _) => Action::Look(Look::ZoomIn(Some(at))),
            (ScrollDown, _) => Action::Look(Look::ZoomOut(Some(at))),
            (ScrollLeft, _) => Action::Look(Look::Slide(-4, 0)),
            (ScrollRight, _) => Action::Look(Look::Slide(4, 0)),
            _ => return None,
        })
    }

    fn on_sheet(&mut self, places: &SheetLayout, event: MouseEvent) -> Option<Action> {
        let at = Position::new(event.column, event.row);
        Some(Action::Dialog(match event.kind {
            ScrollUp => Input::Move(-1),
            ScrollDown => Input::Move(1),
            kind if kind != Down(MouseButton::Left) => return None,
            _ if !places.frame.contains(at) => Input::Cancel,
            _ if places.list.contains(at) => {
                let row = places.rows.clone().nth(usize::from(at.y - places.list.y))?;
                let is_on_slider =
                    places.sheet.rows[row].slider.is_some() && places.sliders.contains(at);
                if is_on_slider && places.sheet.focus != Some(row) {
                    *self = Self::NewRow(row);
                    Input::Click(row)
                } else if is_on_slider {
                    *self = Self::Slider(row);
                    Input::Slide { row, share: places.share_at(at.x), is_held: true }
                } else if places.sheet.cursor.is_some() {
                    Input::ClickText(row, at.x - places.list.x)
                } else {
                    Input::Click(row)
                }
            }
            _ => {
                return Some(places.buttons.iter().find(|it| it.area.contains(at))?.action.clone());
            }
        }))
    }
}
