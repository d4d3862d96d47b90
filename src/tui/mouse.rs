//! From the mouse to actions, by way of what is under the pointer.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{
    App,
    action::{Action, Draw, Look, Time},
    dialogs::Input,
    layout::{Layout, SheetLayout},
};

/// What the button that is down took hold of.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Mouse {
    #[default]
    Free,
    Painting,
    Timeline,
    Panning(Position),
}

impl Mouse {
    pub fn action(&mut self, event: MouseEvent, app: &App) -> Option<Action> {
        let at = Position::new(event.column, event.row);
        if matches!(event.kind, MouseEventKind::Down(_) | MouseEventKind::Up(_)) {
            *self = Self::Free;
        }
        if let Some(dialog) = app.dialogs.last() {
            let sheet = dialog.sheet(app);
            let layout = SheetLayout::new(app, &sheet);
            // Beside a dialog that lets the run go on, the rest of the screen works as usual.
            if layout.frame.contains(at) || dialog.holds_the_run() {
                return on_sheet(&layout, event.kind, at).map(Action::Dialog);
            }
        }
        self.on_screen(&Layout::new(app), event.kind, at)
    }

    fn on_screen(&mut self, layout: &Layout, kind: MouseEventKind, at: Position) -> Option<Action> {
        let (cell, pointer) = (layout.field.cell_at(at), Some((at.x, at.y)));
        let scrub = Action::Time(Time::GoTo(layout.timeline.tick_at(at.x)));
        Some(match (kind, *self) {
            (MouseEventKind::Down(MouseButton::Left), _) if layout.timeline.bar.contains(at) => {
                *self = Self::Timeline;
                scrub
            }
            (MouseEventKind::Down(MouseButton::Left), _) if cell.is_some() => {
                *self = Self::Painting;
                Action::Draw(Draw::Press(cell?))
            }
            (MouseEventKind::Down(MouseButton::Left), _) => {
                layout.buttons.iter().find(|button| button.area.contains(at))?.action
            }
            (MouseEventKind::Down(_), _) => {
                *self = Self::Panning(at);
                return None;
            }
            (MouseEventKind::Drag(_), Self::Painting) => Action::Draw(Draw::Drag(cell)),
            (MouseEventKind::Drag(_), Self::Timeline) => scrub,
            (MouseEventKind::Drag(_), Self::Panning(from)) => {
                *self = Self::Panning(at);
                Action::Look(Look::Slide(
                    i32::from(from.x) - i32::from(at.x),
                    i32::from(from.y) - i32::from(at.y),
                ))
            }
            (MouseEventKind::Moved, _) => Action::Look(Look::Hover(cell)),
            (MouseEventKind::ScrollUp, _) => Action::Look(Look::Zoom { closer: true, pointer }),
            (MouseEventKind::ScrollDown, _) => Action::Look(Look::Zoom { closer: false, pointer }),
            (MouseEventKind::ScrollLeft, _) => Action::Look(Look::Slide(-4, 0)),
            (MouseEventKind::ScrollRight, _) => Action::Look(Look::Slide(4, 0)),
            _ => return None,
        })
    }
}

fn on_sheet(layout: &SheetLayout, kind: MouseEventKind, at: Position) -> Option<Input> {
    match kind {
        MouseEventKind::ScrollUp => Some(Input::Move(-1)),
        MouseEventKind::ScrollDown => Some(Input::Move(1)),
        MouseEventKind::Down(MouseButton::Left) if !layout.frame.contains(at) => {
            Some(Input::Cancel)
        }
        MouseEventKind::Down(MouseButton::Left) if layout.list.contains(at) => {
            layout.rows.clone().nth(usize::from(at.y - layout.list.y)).map(Input::Click)
        }
        MouseEventKind::Down(MouseButton::Left) => {
            Some(layout.buttons.iter().find(|button| button.area.contains(at))?.action)
        }
        _ => None,
    }
}
