//! From the mouse to actions, by way of what is under the pointer.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{
    action::{Action, Input, Look, Point},
    dialogs::{Dialog, Sheet, shows_settings},
    layout::{Layout, SheetLayout},
    state::{Half, State},
};
use crate::session::{Command, Tool};

/// What the button that is down took hold of.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Mouse {
    #[default]
    Free,
    Painting,
    Selecting(Position),
    Timeline,
    Slider(usize),
    /// The right button, which clicks if it is let go where it was pressed.
    Poised(Position),
    Panning(Position),
}

impl Mouse {
    pub fn action(
        &mut self,
        event: MouseEvent,
        state: &State,
        dialogs: &[Box<dyn Dialog>],
    ) -> Option<Action> {
        let (at, layout) =
            (Position::new(event.column, event.row), Layout::new(state, shows_settings(dialogs)));
        let held = *self;
        if matches!(event.kind, MouseEventKind::Down(_) | MouseEventKind::Up(_)) {
            *self = Self::Free;
        }
        if let Some(dialog) = dialogs.last() {
            let sheet = dialog.sheet(layout.context(state));
            let places = SheetLayout::new(&layout, &sheet);
            if let (Self::Slider(row), MouseEventKind::Drag(_) | MouseEventKind::Up(_)) =
                (held, event.kind)
            {
                let is_held = matches!(event.kind, MouseEventKind::Drag(_));
                return Some(Action::Dialog(Input::Slide {
                    row,
                    share: places.share_at(at.x),
                    is_held,
                }));
            }
            // Beside a dialog that lets the run go on, the rest of the screen works as usual.
            if places.frame.contains(at) || dialog.holds_the_run() {
                return self.on_sheet(&sheet, &places, event.kind, at).map(Action::Dialog);
            }
        }
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) => self.press(state, &layout, at),
            kind => self.on_screen(state, &layout, kind, held, at),
        }
    }

    fn press(&mut self, state: &State, layout: &Layout, at: Position) -> Option<Action> {
        if let Some(timeline) = layout.bars.timeline.as_ref().filter(|it| it.bar.contains(at)) {
            *self = Self::Timeline;
            Some(Action::Do(Command::GoTo(timeline.tick_under(at.x, state.run()))))
        } else if let Some(cell) = layout.viewport.cell_at(at, Half::Upper) {
            *self = if state.tool() == Tool::Select { Self::Selecting(at) } else { Self::Painting };
            Some(Action::Point(Point::Press(cell)))
        } else {
            layout.action_at(at, state.message.is_none() && layout.status(state).is_none())
        }
    }

    fn on_screen(
        &mut self,
        state: &State,
        layout: &Layout,
        kind: MouseEventKind,
        held: Self,
        at: Position,
    ) -> Option<Action> {
        Some(match (kind, held) {
            (MouseEventKind::Down(button), _) => {
                *self =
                    if button == MouseButton::Right { Self::Poised(at) } else { Self::Panning(at) };
                return None;
            }
            (MouseEventKind::Up(_), Self::Poised(_))
                if layout.viewport.zoom.splits_characters() =>
            {
                Action::Point(Point::Press(layout.viewport.cell_at(at, Half::Lower)?))
            }
            (MouseEventKind::Drag(_), Self::Painting) => {
                Action::Point(Point::Drag(layout.viewport.cell_at(at, Half::Upper)))
            }
            (MouseEventKind::Drag(_), Self::Selecting(from)) if state.tool() == Tool::Select => {
                Action::Do(Command::Select(layout.viewport.cells_between(from, at)))
            }
            (MouseEventKind::Drag(_), Self::Timeline) => Action::Do(Command::GoTo(
                layout.bars.timeline.as_ref()?.tick_under(at.x, state.run()),
            )),
            (MouseEventKind::Drag(_), Self::Poised(from) | Self::Panning(from)) if from != at => {
                *self = Self::Panning(at);
                let moved = |from: u16, to: u16| i32::from(from) - i32::from(to);
                Action::Look(Look::Slide(moved(from.x, at.x), moved(from.y, at.y)))
            }
            (MouseEventKind::Moved, _) => Action::Look(Look::Hover(at)),
            (MouseEventKind::ScrollUp, _) => Action::Look(Look::ZoomIn(Some(at))),
            (MouseEventKind::ScrollDown, _) => Action::Look(Look::ZoomOut(Some(at))),
            (MouseEventKind::ScrollLeft, _) => Action::Look(Look::Slide(-4, 0)),
            (MouseEventKind::ScrollRight, _) => Action::Look(Look::Slide(4, 0)),
            _ => return None,
        })
    }

    fn on_sheet(
        &mut self,
        sheet: &Sheet,
        layout: &SheetLayout,
        kind: MouseEventKind,
        at: Position,
    ) -> Option<Input> {
        match kind {
            MouseEventKind::ScrollUp => Some(Input::Move(-1)),
            MouseEventKind::ScrollDown => Some(Input::Move(1)),
            MouseEventKind::Down(MouseButton::Left) if !layout.frame.contains(at) => {
                Some(Input::Cancel)
            }
            MouseEventKind::Down(MouseButton::Left) if layout.list.contains(at) => {
                let row = layout.rows.clone().nth(usize::from(at.y - layout.list.y))?;
                if sheet.rows[row].slider.is_none() || !layout.sliders.contains(at) {
                    return Some(Input::Click(row));
                }
                *self = Self::Slider(row);
                Some(Input::Slide { row, share: layout.share_at(at.x), is_held: true })
            }
            MouseEventKind::Down(MouseButton::Left) => {
                Some(layout.buttons.iter().find(|button| button.area.contains(at))?.action)
            }
            _ => None,
        }
    }
}
