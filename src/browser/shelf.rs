//! The work that is kept: the present run, and earlier ones. The page mirrors it in the browser's
//! storage, if it may.

use std::{
    cell::{Cell as Shared, RefCell},
    sync::Arc,
    time::Duration,
};

use super::{Device, prelude::*};
use crate::session::KeptRun;

/// From one store of the present run to the next. After any other action it is stored at once.
const AFTER_DRAG: Duration = Duration::from_millis(150);
const AFTER_TICKS: Duration = Duration::from_secs(2);
/// A store that takes longer is followed by a rest of so many times the excess.
const BRISK: Duration = Duration::from_millis(50);
const SPARING: u32 = 20;

/// A kept run. This is a stored format.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Entry {
    pub id: String,
    /// In milliseconds since 1970.
    pub date: f64,
    /// Whether the person went on to another run, and did not just close the page.
    pub is_left: bool,
    /// A [`KeptRun`], as JSON.
    pub summary: String,
    /// A saved run.
    pub run: String,
    /// The scenario as the person wrote it.
    pub text: Option<String>,
    /// What the editor held, if that had not been run.
    pub draft: Option<String>,
}

#[derive(Serialize, Tsify)]
pub enum Stored {
    Put(Entry),
    Remove(String),
}

/// A row in the list of earlier work.
#[derive(Serialize, Tsify)]
pub struct Kept {
    pub id: String,
    pub about: String,
    pub is_left: bool,
}

pub(super) struct Shelf {
    device: Device,
    /// Of the present run. Each page has its own, so that two tabs never overwrite each other.
    pub own_id: String,
    /// The latest first.
    entries: RefCell<Vec<Entry>>,
    changes: RefCell<Vec<Stored>>,
    text: RefCell<Option<Arc<str>>>,
    draft: RefCell<Option<String>>,
    /// When the present run was last stored, with the time that must pass after that at least.
    stored: Shared<(Duration, Duration)>,
    /// How long after that it is due again, if it has changed.
    due: Shared<Option<Duration>>,
    is_tidy: Shared<bool>,
}

fn new_id(device: Device) -> String {
    format!("{:x}-{:x}", (device.date)() as u64, (1e12 * (device.random)()) as u64)
}

impl Shelf {
    pub fn new(device: Device) -> Self {
        let (entries, changes, text, draft, stored, due, is_tidy) = Default::default();
        Self { device, own_id: new_id(device), entries, changes, text, draft, stored, due, is_tidy }
    }

    pub fn add(&self, entry: Entry) {
        let mut entries = self.entries.borrow_mut();
        entries.retain(|it| it.id != entry.id);
        let place = entries.partition_point(|it| it.date > entry.date);
        entries.insert(place, entry);
    }

    pub fn get(&self, id: &str) -> Option<Entry> {
        self.entries.borrow().iter().find(|it| it.id == id).cloned()
    }

    pub fn remove(&self, id: &str) {
        let gone = self.entries.borrow_mut().extract_if(.., |it| it.id == id).next();
        self.changes.borrow_mut().extend(gone.map(|it| Stored::Remove(it.id)));
    }

    pub fn take_changes(&self) -> Vec<Stored> {
        self.changes.take()
    }

    pub fn list(&self) -> Vec<Kept> {
        let kept = |entry: &Entry| {
            let age = Duration::from_millis(((self.device.date)() - entry.date) as u64);
            let about =
                entry.summary().map_or("Made by a newer page".into(), |it| it.describe(age));
            let has_text = entry.text.is_some() || entry.draft.is_some();
            let own = if has_text { ", with your own text" } else { "" };
            Kept { id: entry.id.clone(), about: about + own, is_left: entry.is_left }
        };
        self.entries.borrow().iter().filter(|it| it.id != self.own_id).map(kept).collect()
    }

    pub fn draft(&self) -> Option<String> {
        self.draft.borrow().clone()
    }

    pub fn set_draft(&self, text: Option<String>) {
        self.draft.replace(text);
    }

    /// To be called after every action.
    pub fn note_change(&self, session: &Session, is_drag: bool) {
        self.text.replace(session.live().own_text.clone());
        self.due.set(Some(if is_drag { AFTER_DRAG } else { Duration::ZERO }));
    }

    pub fn note_ticks(&self) {
        self.due.set(self.due.get().or(Some(AFTER_TICKS)));
    }

    /// Has the next store remove the earlier states of the present run.
    pub fn tidy_soon(&self) {
        self.is_tidy.set(false);
    }

    /// Gives the time until it is due, if it is not yet.
    pub fn store_when_due(&self, session: &Session) -> Option<Duration> {
        let ((last, rest), now) = (self.stored.get(), self.device.now());
        let due = if last.is_zero() { now } else { last + self.due.get()?.max(rest) };
        if now < due {
            return Some(due - now);
        }
        self.due.set(None);
        if session.has_unsaved_work() || self.draft.borrow().is_some() {
            self.put(self.own_id.clone(), session.run(), !self.is_tidy.replace(true));
            self.stored.set((now, (self.device.now() - now).saturating_sub(BRISK) * SPARING));
        } else {
            self.remove(&self.own_id);
        }
        None
    }

    /// Keeps a run that is about to be left.
    pub fn keep(&self, run: &Run) {
        self.put(new_id(self.device), run, true);
    }

    fn put(&self, id: String, run: &Run, tidies: bool) {
        let (text, draft) = (self.text.borrow().as_deref().map(str::to_owned), self.draft());
        let summary = match (&text, &draft) {
            (None, None) => KeptRun::of(run),
            _ => KeptRun::of(run).for_good(),
        };
        let summary = serde_json::to_string(&summary).expect("all keys are text");
        let (date, is_left) = ((self.device.date)(), id != self.own_id);
        let entry = Entry { id, date, is_left, summary, run: run.to_json(), text, draft };
        let surplus = if tidies { self.surplus(&entry, run) } else { Vec::new() };
        self.changes.borrow_mut().push(Stored::Put(entry.clone()));
        self.add(entry);
        surplus.iter().for_each(|id| self.remove(id));
    }

    fn surplus(&self, new: &Entry, run: &Run) -> Vec<String> {
        let entries = self.entries.borrow();
        let others: Vec<&Entry> = entries.iter().filter(|it| it.id != self.own_id).collect();
        let summaries: Vec<_> = others.iter().map(|it| it.summary()).collect();
        let open = |place: usize| {
            let Entry { run, text, draft, .. } = others[place];
            let is_held = |old: &Option<String>, new| old.is_none() || old == new;
            let has_its_texts = is_held(text, &new.text) && is_held(draft, &new.draft);
            has_its_texts.then(|| Run::from_json(run).ok())?
        };
        let places = KeptRun::surplus(run, &summaries, open);
        places.into_iter().map(|place| others[place].id.clone()).collect()
    }
}

impl Entry {
    fn summary(&self) -> Option<KeptRun> {
        serde_json::from_str(&self.summary).ok()
    }
}
