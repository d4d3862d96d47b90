//! Opening files of any kind, and earlier work.

use super::{Entry, Kept, Page, Stored, prelude::*};
use crate::{
    error::Category,
    formats::{Source, check_length, wrong_file_type::kind_of},
    session::Outcome,
};

const RESTORED: &str = "earlier work";

impl Page {
    /// To be asked before a file of so many bytes is read.
    pub fn check_file(&self, name: &str, length: f64) -> Result<()> {
        check_length(length as usize).map_err(|error| error.about(name))
    }

    /// It takes the place of any other of that name.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.uploads.add(name, bytes);
    }

    pub(super) fn open(&mut self, names: &[String]) -> Result<()> {
        let scenarios: Vec<&String> = names.iter().filter(|it| it.ends_with(".toml")).collect();
        let name = match (&scenarios[..], names) {
            (&[only], _) | ([], [only]) => only,
            _ => {
                return Err(Error::new("it is unclear which of these files to open")
                    .help("give one file, or one scenario with the files that it names"));
            }
        };
        let text =
            Source::open(&*self.uploads, name.as_ref()).ok().filter(|_| scenarios.is_empty());
        match text.as_ref().map(kind_of).transpose()? {
            Some(Category::Rules) => self.load(Wanted::Rules, name),
            Some(Category::Agents) => self.load(Wanted::Agents, name),
            _ => self.load(Wanted::Start, name),
        }
    }

    pub(super) fn open_link(&mut self, link: &str, may_play: bool) -> Result<()> {
        let earlier = self.outcomes.len();
        self.load(Wanted::Start, link)?;
        self.keep_only_warnings(earlier);
        if may_play { Ok(()) } else { self.send(Command::Pause) }
    }

    /// For what the person has not loaded, and so would not think of undoing.
    fn keep_only_warnings(&mut self, from: usize) {
        let later = self.outcomes.split_off(from).into_iter();
        self.outcomes.extend(later.filter(|it| matches!(it, Outcome::Warning(_))));
    }

    fn load(&mut self, wanted: Wanted, name: &str) -> Result<()> {
        self.send(Command::Load { wanted, name: name.into(), is_bundled: false })
    }

    pub(super) fn restore(&mut self, id: &str) -> Result<()> {
        let entry = self.shelf.get(id).ok_or_else(|| Error::new("that work is no longer kept"))?;
        if entry.draft.is_some() && self.shelf.draft().is_some_and(|it| Some(it) != entry.draft) {
            self.shelf.keep(self.session.run());
        }
        self.uploads.add(RESTORED, entry.run.into_bytes());
        let earlier = self.outcomes.len();
        self.load(Wanted::Start, RESTORED)?;
        self.keep_only_warnings(earlier);
        self.outcomes.push(Outcome::Message("Your earlier work is back, paused.".to_owned()));
        self.session.adopt_start(entry.text.as_deref());
        self.shelf.set_draft(entry.draft.or(self.shelf.draft()));
        self.shelf.tidy_soon();
        Ok(())
    }

    /// Takes in what the browser has stored.
    pub fn shelve(&mut self, entry: Entry) {
        self.shelf.add(entry);
    }

    /// The latest first.
    pub fn earlier_work(&self) -> Vec<Kept> {
        self.shelf.list()
    }

    /// What the browser has yet to store or remove, in order.
    pub fn take_stored(&mut self) -> Vec<Stored> {
        self.shelf.take_changes()
    }

    /// The id under which the present work is kept.
    pub fn work_id(&self) -> String {
        self.shelf.own_id.clone()
    }
}
