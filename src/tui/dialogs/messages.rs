//! The small dialogs: an error, a yes or no, and a number.

use super::{
    dialog::{Command, Context, Dialog, Reply},
    sheet::{Prompt, Row, Sheet, Tone},
};
use crate::{
    error::{Error, printable},
    tui::{action::Input, advice::error_text, text::wrapped},
};

fn rows(text: &str, context: Context) -> Vec<Row> {
    let lines = wrapped(text, Sheet::text_room(context.room).width);
    lines.into_iter().map(|line| Row::text(Tone::Plain, line)).collect()
}

pub(in crate::tui) struct Notice {
    text: String,
    top: usize,
}

impl Notice {
    pub fn error(error: &Error) -> Box<dyn Dialog> {
        Box::new(Self { text: error_text(error), top: 0 })
    }
}

impl Dialog for Notice {
    fn sheet(&self, context: Context) -> Sheet {
        Sheet {
            title: "That did not work".into(),
            rows: rows(&self.text, context),
            top: self.top,
            buttons: &[("Close", Input::Cancel)],
            width: Sheet::USUAL_WIDTH,
            ..Sheet::default()
        }
    }

    /// A key that is read about can be tried at once.
    fn handle(&mut self, input: Input, context: Context) -> Reply {
        input.steer(&mut self.top, rows(&self.text, context).len());
        match input {
            Input::Accept | Input::Cancel => Reply::Close,
            Input::Type(_) => Reply::CloseAndPass,
            _ => Reply::Stay,
        }
    }
}

pub(in crate::tui) struct Confirm {
    question: String,
    command: Command,
}

impl Confirm {
    pub fn asking(question: &str, command: Command) -> Box<dyn Dialog> {
        Box::new(Self { question: printable(question), command })
    }
}

impl Dialog for Confirm {
    fn sheet(&self, context: Context) -> Sheet {
        Sheet {
            title: "Are you sure?".into(),
            rows: rows(&self.question, context),
            buttons: &[("Yes (y)", Input::Type('y')), ("No (n)", Input::Cancel)],
            width: Sheet::USUAL_WIDTH,
            ..Sheet::default()
        }
    }

    /// Enter does not agree, since Enter is what brought the question up.
    fn handle(&mut self, input: Input, _: Context) -> Reply {
        match input {
            Input::Type('y' | 'Y') => Reply::CloseAndDo(self.command.clone()),
            Input::Type('n' | 'N') | Input::Cancel => Reply::Close,
            _ => Reply::Stay,
        }
    }
}

#[derive(Default)]
pub(super) struct GoTo {
    typed: String,
}

impl Dialog for GoTo {
    fn sheet(&self, _: Context) -> Sheet {
        let placeholder = "earlier or later".into();
        Sheet {
            title: "Go to a tick".into(),
            prompt: Some(Prompt { label: "t=", typed: self.typed.clone(), placeholder }),
            buttons: &[("Go", Input::Accept), ("Cancel", Input::Cancel)],
            width: 40,
            ..Sheet::default()
        }
    }

    fn handle(&mut self, input: Input, _: Context) -> Reply {
        input.edit(&mut self.typed);
        match input {
            Input::Accept if !self.typed.is_empty() => {
                Reply::CloseAndDo(Command::GoTo(self.typed.clone()))
            }
            Input::Accept | Input::Cancel => Reply::Close,
            _ => Reply::Stay,
        }
    }

    fn paste(&mut self, text: &str) -> bool {
        self.typed += text;
        true
    }
}
