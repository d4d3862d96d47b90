//! Choosing what to save, and where.

use std::path::{Path, PathBuf};

use super::{
    dialog::{Command, Context, Dialog, Product, Reply, typed_path},
    sheet::{Prompt, Row, Sheet},
};
use crate::{
    formats::world::Format,
    run::Export,
    session::Results,
    tui::{action::Input, state::State},
};

struct Choice {
    product: Product,
    /// The usual one first.
    endings: &'static [&'static str],
    /// Ends the suggested name. In a typed name it settles between choices with the same ending.
    word: &'static str,
    about: &'static str,
}

fn choices(state: &State) -> Vec<Choice> {
    let choice = |product, endings, word, about| Some(Choice { product, endings, word, about });
    let grass = |format| Product::Export(Export::Grass(format));
    let (run, agents) = (Product::Export(Export::WholeRun), Product::Export(Export::Agents));
    let [report, counts, chart] =
        [Results::Report, Results::Counts, Results::Chart].map(Product::Results);
    let phase = state.pair().map(|pair| Product::Results(Results::Phase(pair)));
    let choices = [
        choice(run, &["json"], "", "The whole run, to continue, rewind or replay"),
        choice(report, &["html"], "report", "A report to hand in: chart, field, rules and changes"),
        choice(counts, &["csv"], "counts", "The counts at every tick, for a spreadsheet"),
        choice(chart, &["png", "svg"], "chart", "The chart of the counts"),
        phase.and_then(|it| {
            choice(it, &["png", "svg"], "phase", "The chart of one species against another")
        }),
        choice(Product::Picture, &["png"], "field", "A picture of the field"),
        choice(
            grass(Format::Rle),
            &["rle"],
            "",
            "The grass, with its rule and edges, for Golly too",
        ),
        choice(grass(Format::Matrix), &["txt"], "", "The grass as rows of 0 and 1"),
        choice(grass(Format::Plaintext), &["cells"], "", "The grass as rows of . and O"),
        choice(
            agents,
            &["csv", "txt"],
            "agents",
            "The agents: where the animals and zombies stand",
        ),
        choice(Product::Scenario, &["toml"], "", "The scenario with the present settings, to edit"),
    ];
    choices.into_iter().flatten().collect()
}

impl Choice {
    fn takes(&self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|typed| self.endings.iter().any(|it| typed.eq_ignore_ascii_case(it)))
    }
}

pub(super) struct SaveAs {
    choices: Vec<Choice>,
    typed: String,
    /// Used while nothing is typed, with the choice's word and ending.
    suggested: PathBuf,
    focus: usize,
    /// The choice that was last made by hand, which a name overrules only by its ending.
    picked: Option<usize>,
}

impl SaveAs {
    pub fn new(state: &State) -> Self {
        let start = state.session.run().scenario();
        let words = start.name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let name = format!("{}-{}", words.collect::<Vec<_>>().join("-"), start.seed);
        let suggested = state.session.file().map_or(name.into(), |file| file.with_extension(""));
        Self { choices: choices(state), typed: String::new(), suggested, focus: 0, picked: None }
    }

    /// `None` for an ending that nothing is written with.
    fn path(&self) -> Option<PathBuf> {
        let (path, choice) = (typed_path(self.typed.trim()), &self.choices[self.focus]);
        let ending = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        if self.typed.trim().is_empty() {
            let mut name = self.suggested.clone().into_os_string();
            name.push(if choice.word.is_empty() {
                String::new()
            } else {
                format!("-{}", choice.word)
            });
            Some(Path::new(&name).with_added_extension(choice.endings[0]))
        } else if choice.takes(&path) {
            Some(path)
        } else if self.choices.iter().any(|it| it.takes(&path)) {
            Some(path.with_extension(choice.endings[0]))
        } else {
            let is_foreign =
                (2..=4).contains(&ending.len()) && ending.chars().all(char::is_alphabetic);
            (!is_foreign).then(|| path.with_added_extension(choice.endings[0]))
        }
    }

    fn follow_name(&mut self) {
        let name = self.typed.trim().to_lowercase();
        let file = Path::new(&name).file_name().unwrap_or_default().to_string_lossy();
        let fitting = self.choices.iter().enumerate().filter(|it| it.1.takes(Path::new(&name)));
        let best = fitting.min_by_key(|&(place, it)| {
            (Some(place) != self.picked, it.word.is_empty() || !file.contains(it.word))
        });
        self.focus = best.map(|it| it.0).or(self.picked).unwrap_or(0);
    }
}

impl Dialog for SaveAs {
    fn sheet(&self, _: Context) -> Sheet {
        let path = self.path().map(|path| path.display().to_string());
        let row = |it: &Choice| Row::pair(format!(".{}", it.endings.join(" .")), it.about);
        Sheet {
            title: "Save".into(),
            footer: match &path {
                Some(path) => format!("Enter writes {path}"),
                None => "Nothing is saved with that ending. Use one from the list.".to_owned(),
            },
            footer_rows: 2,
            prompt: Some(Prompt {
                label: "File: ",
                typed: self.typed.clone(),
                placeholder: path.unwrap_or_default(),
            }),
            rows: self.choices.iter().map(row).collect(),
            focus: Some(self.focus),
            buttons: &[("Save", Input::Accept), ("Cancel", Input::Cancel)],
            width: Sheet::USUAL_WIDTH,
            ..Sheet::default()
        }
    }

    fn handle(&mut self, input: Input, _: Context) -> Reply {
        match (input, self.path()) {
            (Input::Cancel, _) => return Reply::Close,
            (Input::Accept, Some(path)) => {
                let product = self.choices[self.focus].product;
                return Reply::CloseAndDo(Command::Save { product, path, may_replace: false });
            }
            (Input::Accept, None) => {}
            _ if input.edit(&mut self.typed) => self.follow_name(),
            _ => {
                input.steer(&mut self.focus, self.choices.len());
                self.picked = Some(self.focus);
            }
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        self.typed += text;
        self.follow_name();
        true
    }
}
