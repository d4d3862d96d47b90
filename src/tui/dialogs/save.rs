//! Choosing what to save, and where.

use std::path::{Path, PathBuf};

use super::{App, Command, Dialog, Input, Prompt, Reply, Sheet, WIDTH, typed_path};
use crate::{formats::world::Format, study::Export};

const CHOICES: [(Export, &str, &str); 5] = [
    (Export::WholeRun, "json", "The whole run, to continue, rewind or replay"),
    (Export::Grass(Format::Rle), "rle", "A world file: the grass, rule and edges, for Golly too"),
    (Export::Grass(Format::Matrix), "txt", "A world file: the grass as rows of 0 and 1"),
    (Export::Grass(Format::Plaintext), "cells", "A world file: the grass as a picture"),
    (Export::Agents, "csv", "An agents file: where the animals and zombies stand"),
];

pub(super) struct SaveAs {
    typed: String,
    /// Used while nothing is typed, with the chosen ending.
    suggested: PathBuf,
    focus: usize,
}

impl SaveAs {
    pub fn new(app: &App) -> Self {
        let start = app.session.run().scenario();
        let name = start.name.replace(|c: char| !c.is_alphanumeric(), "-");
        let suggested = app
            .session
            .file()
            .map_or_else(|| format!("{name}-{}", start.seed).into(), Path::to_owned);
        Self { typed: String::new(), suggested, focus: 0 }
    }

    fn path(&self) -> PathBuf {
        let (path, ending) = (typed_path(self.typed.trim()), CHOICES[self.focus].1);
        match self.choice_for(&path) {
            _ if self.typed.trim().is_empty() => self.suggested.with_extension(ending),
            Some(choice) if choice == self.focus => path,
            Some(_) => path.with_extension(ending),
            None => path.with_added_extension(ending),
        }
    }

    /// The choice that a typed ending asks for. Agents may go in a `.txt` file too.
    fn choice_for(&self, path: &Path) -> Option<usize> {
        let typed = path.extension()?;
        let is_agents_text = CHOICES[self.focus].0 == Export::Agents && typed == "txt";
        if is_agents_text {
            Some(self.focus)
        } else {
            CHOICES.iter().position(|(_, ending, _)| typed.eq_ignore_ascii_case(ending))
        }
    }
}

impl Dialog for SaveAs {
    fn sheet(&self, _: &App) -> Sheet {
        let path = self.path().display().to_string();
        Sheet {
            title: "Save",
            footer: Some(format!("Enter writes {path}")),
            prompt: Some(Prompt { label: "File: ", typed: self.typed.clone(), placeholder: path }),
            rows: CHOICES.iter().map(|(_, ending, about)| format!(".{ending:7}{about}")).collect(),
            focus: self.focus,
            marks_focus: true,
            buttons: &[("Save", Input::Accept), ("Cancel", Input::Cancel)],
            width: WIDTH,
            ..Sheet::default()
        }
    }

    fn handle(&mut self, input: Input, _: &App) -> Reply {
        if input.edit(&mut self.typed) {
            self.focus = self.choice_for(Path::new(self.typed.trim())).unwrap_or(self.focus);
        }
        input.steer(&mut self.focus, CHOICES.len());
        match input {
            Input::Accept => Reply::CloseAndDo(Command::Save {
                export: CHOICES[self.focus].0,
                path: self.path(),
                may_replace: false,
            }),
            Input::Cancel => Reply::Close,
            _ => Reply::Stay,
        }
    }
}
