//! Choosing what to save, and where.

use super::*;
use crate::session::Offer;

pub(super) struct SaveAs {
    offers: Vec<Offer>,
    typed: String,
    /// Used while nothing is typed, with the offer's word and ending.
    suggested: PathBuf,
    focus: usize,
    /// The offer that was last chosen by hand, which a name overrules only by its ending.
    picked: Option<usize>,
}

impl SaveAs {
    pub fn new(state: &State) -> Self {
        let (name, subject) = (state.session.file_stem(), state.panes.subject);
        let own =
            state.session.own_file().map(|(file, _)| file.canonicalize().unwrap_or(file.into()));
        let suggested = own.map_or(name.into(), |file| file.with_extension(""));
        let offers =
            Offer::all(state.session.charts().pair(subject).map(|_| subject), state.settings());
        Self { offers, typed: String::new(), suggested, focus: 0, picked: None }
    }

    /// `None` for an ending that nothing is written with.
    fn path(&self) -> Option<PathBuf> {
        let (path, offer) = (typed_path(self.typed.trim()), &self.offers[self.focus]);
        let ending = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        if self.typed.trim().is_empty() {
            let mut name = self.suggested.clone().into_os_string();
            name.push(format!("-{}", offer.word).trim_end_matches('-'));
            Some(Path::new(&name).with_added_extension(offer.endings[0]))
        } else if offer.takes(&path) {
            Some(path)
        } else if self.offers.iter().any(|it| it.takes(&path)) {
            Some(path.with_extension(offer.endings[0]))
        } else {
            let is_foreign =
                (2..=4).contains(&ending.len()) && ending.chars().all(char::is_alphabetic);
            (!is_foreign).then(|| path.with_added_extension(offer.endings[0]))
        }
    }

    fn follow_name(&mut self) {
        let name = self.typed.trim().to_lowercase();
        let file = Path::new(&name).file_name().unwrap_or_default().to_string_lossy();
        let fitting = self.offers.iter().enumerate().filter(|it| it.1.takes(Path::new(&name)));
        let best = fitting.min_by_key(|&(place, it)| {
            (Some(place) != self.picked, it.word.is_empty() || !file.contains(it.word))
        });
        self.focus = best.map(|it| it.0).or(self.picked).unwrap_or(0);
    }
}

impl Dialog for SaveAs {
    fn sheet(&self, state: &State, _: Rect) -> Sheet {
        let (theme, path) = (state.theme, self.path().map(|path| path.display().to_string()));
        let row = |it: &Offer| Row::pair(theme, format!(".{}", it.endings.join(" .")), it.about);
        let footer = match &path {
            Some(path) => format!("Enter writes {path}"),
            None => "Nothing is saved with that ending. Use one from the list.".to_owned(),
        };
        let early_end = state.session.early_end(self.offers[self.focus].product);
        let (typed, placeholder) = (self.typed.clone(), path.unwrap_or_default());
        Sheet {
            prompt: Some(Prompt { label: "File: ", typed, placeholder }),
            rows: self.offers.iter().map(row).collect(),
            focus: Some(self.focus),
            footer: [footer].into_iter().chain(early_end).collect(),
            footer_rows: 3,
            ..Sheet::new("Save", &[("Save", Input::Accept), ("Cancel", Input::Cancel)])
        }
    }

    fn handle(&mut self, input: Input, _: &State, _: Rect) -> Reply {
        let product = self.offers[self.focus].product;
        match (input, self.path()) {
            (Input::Cancel, _) => return Reply::Close,
            (Input::Accept, Some(path)) => return Reply::CloseAndDo(Action::Save(product, path)),
            (Input::Accept, None) => {}
            _ if input.edit(&mut self.typed) => self.follow_name(),
            _ => {
                input.steer(&mut self.focus, self.offers.len());
                self.picked = Some(self.focus);
            }
        }
        Reply::Stay
    }
}
