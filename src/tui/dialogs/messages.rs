//! The small dialogs: something to read, a yes or no, and a number.

use super::{App, Command, Dialog, Input, Prompt, Reply, Sheet, TEXT_WIDTH, WIDTH};
use crate::{
    error::{Error, printable},
    tui::layout::wrapped,
};

pub(in crate::tui) struct Notice {
    title: &'static str,
    lines: Vec<String>,
    focus: usize,
}

impl Notice {
    pub fn titled(title: &'static str, lines: Vec<String>) -> Box<dyn Dialog> {
        Box::new(Self { title, lines, focus: 0 })
    }

    pub fn error(error: &Error) -> Box<dyn Dialog> {
        Self::titled("Error", wrapped(&error.to_string(), TEXT_WIDTH))
    }
}

impl Dialog for Notice {
    fn sheet(&self, _: &App) -> Sheet {
        let (title, rows, buttons) = (self.title, self.lines.clone(), &[("Close", Input::Cancel)]);
        Sheet { title, rows, focus: self.focus, buttons, width: WIDTH, ..Sheet::default() }
    }

    /// A key that is read about can be tried at once.
    fn handle(&mut self, input: Input, _: &App) -> Reply {
        input.steer(&mut self.focus, self.lines.len());
        match input {
            Input::Accept | Input::Cancel | Input::Type('?') => Reply::Close,
            Input::Type(_) => Reply::CloseAndPass,
            _ => Reply::Stay,
        }
    }
}

pub(in crate::tui) struct Confirm {
    question: Vec<String>,
    command: Command,
}

impl Confirm {
    pub fn asking(question: &str, command: Command) -> Box<dyn Dialog> {
        Box::new(Self { question: wrapped(&printable(question), TEXT_WIDTH), command })
    }
}

impl Dialog for Confirm {
    fn sheet(&self, _: &App) -> Sheet {
        let buttons = &[("Yes (y)", Input::Type('y')), ("No (n)", Input::Cancel)];
        Sheet {
            title: "Are you sure?",
            rows: self.question.clone(),
            buttons,
            width: WIDTH,
            ..Sheet::default()
        }
    }

    /// Enter does not agree, since Enter is what brought the question up.
    fn handle(&mut self, input: Input, _: &App) -> Reply {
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
    fn sheet(&self, _: &App) -> Sheet {
        let prompt = Prompt {
            label: "t=",
            typed: self.typed.clone(),
            placeholder: "earlier or later".into(),
        };
        let buttons = &[("Go", Input::Accept), ("Cancel", Input::Cancel)];
        Sheet {
            title: "Go to a tick",
            prompt: Some(prompt),
            buttons,
            width: 40,
            ..Sheet::default()
        }
    }

    fn handle(&mut self, input: Input, _: &App) -> Reply {
        input.edit(&mut self.typed);
        match input {
            Input::Accept if !self.typed.is_empty() => {
                Reply::CloseAndDo(Command::GoTo(self.typed.clone()))
            }
            Input::Accept | Input::Cancel => Reply::Close,
            _ => Reply::Stay,
        }
    }
}
