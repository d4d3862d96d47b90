//! The small dialogs: an error, a yes or no, and a number.

use super::*;
use crate::tui::advice::error_text;

/// An error to read, or a question to answer.
pub(in crate::tui) struct Notice {
    text: String,
    top: usize,
    kind: Kind,
}

enum Kind {
    Error,
    /// A setting keeps the next tick from running.
    Fault,
    /// With what yes does.
    Question(Action),
}

impl Notice {
    pub fn error(error: &Error) -> Box<dyn Dialog> {
        Box::new(Self { text: error_text(error), top: 0, kind: Kind::Error })
    }

    pub fn fault(error: &Error) -> Box<dyn Dialog> {
        let text = error_text(error) + "\n\nNothing is lost: e mends this, < rewinds, and s saves.";
        Box::new(Self { text, top: 0, kind: Kind::Fault })
    }

    pub fn question(text: String, on_yes: Action) -> Box<dyn Dialog> {
        Box::new(Self { text, top: 0, kind: Kind::Question(on_yes) })
    }

    fn rows(&self, room: Rect) -> Vec<Row> {
        let lines = wrapped(&self.text, Sheet::text_room(room).width);
        lines.into_iter().map(|line| Row::text(Style::new(), line)).collect()
    }
}

impl Dialog for Notice {
    fn sheet(&self, _: &State, room: Rect) -> Sheet {
        let answers = &[("Yes (y)", Input::Type('y')), ("No (n)", Input::Cancel)];
        let remedies = &[("Mend", Input::Type('e')), ("Close", Input::Cancel)];
        let empty = match self.kind {
            Kind::Error => Sheet::new("That did not work", &[("Close", Input::Cancel)]),
            Kind::Fault => Sheet::new("The run has paused", remedies),
            Kind::Question(_) => Sheet::new("Are you sure?", answers),
        };
        Sheet { rows: self.rows(room), top: self.top, ..empty }
    }

    /// Enter does not answer a question, since Enter is what brought it up. A key that an error
    /// names can be tried at once.
    fn handle(&mut self, input: Input, _: &State, room: Rect) -> Reply {
        let rows = self.rows(room).len();
        input.steer(&mut self.top, rows);
        match (input, &self.kind) {
            (Input::Type('y' | 'Y'), Kind::Question(action)) => Reply::CloseAndDo(action.clone()),
            (Input::Type('n' | 'N'), Kind::Question(_)) | (Input::Cancel, _) => Reply::Close,
            (Input::Type(_) | Input::Accept, Kind::Question(_)) => Reply::Stay,
            (Input::Type('e'), Kind::Fault) => Reply::CloseAndDo(Action::Show(Panel::Settings)),
            (Input::Accept, _) => Reply::Close,
            (Input::Type(_), _) => Reply::CloseAndPass,
            (Input::Paste(_), _) => Reply::StayAndPass,
            _ => Reply::Stay,
        }
    }
}

#[derive(Default)]
pub(super) struct GoTo {
    typed: String,
}

impl Dialog for GoTo {
    fn sheet(&self, _: &State, _: Rect) -> Sheet {
        let (typed, placeholder) = (self.typed.clone(), "earlier or later".into());
        let prompt = Some(Prompt { label: "t=", typed, placeholder });
        let buttons = &[("Go", Input::Accept), ("Cancel", Input::Cancel)];
        Sheet { prompt, width: 40, ..Sheet::new("Go to a tick", buttons) }
    }

    fn handle(&mut self, input: Input, _: &State, _: Rect) -> Reply {
        input.edit(&mut self.typed);
        match input {
            Input::Accept if self.typed.is_empty() => Reply::Close,
            Input::Accept => Reply::CloseAndDo(Action::GoTo(self.typed.clone())),
            Input::Cancel => Reply::Close,
            _ => Reply::Stay,
        }
    }
}
