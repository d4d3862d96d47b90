//! The engine's side of the web page. Actions become commands of a session, whose state is then
//! described as plain data. TypeScript's types are generated from those here.

mod advice;
mod charts;
mod downloads;
mod gallery;
mod looks;
mod opening;
mod outline;
mod prelude;
mod shelf;
mod sketch;
mod status;
mod sweeping;
mod uploads;
mod writing;

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

pub use advice::{Notice, Problem};
pub use downloads::{Download, Progress};
pub use gallery::{Exhibit, Picture, gallery, picture};
pub use shelf::{Entry, Kept, Stored};
pub use sketch::{Sketch, Viewport};
pub use sweeping::{SweepFile, SweepPlan, SweepProgress};
pub use writing::{Mark, Suggestion};

use self::{
    charts::{Chart, ComparisonView, Subjects},
    outline::{Outline, Panel},
    prelude::*,
    shelf::Shelf,
    status::Status,
    uploads::Uploads,
};
use crate::{
    run::link_to,
    session::{Control, FrontEnd, Outcome},
};

/// While ticks run, charts are drawn no more often than this.
const CHART_INTERVAL: Duration = Duration::from_millis(80);

/// What the browser provides.
#[derive(Clone, Copy)]
pub struct Device {
    /// In milliseconds from any fixed moment.
    pub now: fn() -> f64,
    /// In milliseconds since 1970.
    pub date: fn() -> f64,
    /// From 0 up to 1.
    pub random: fn() -> f64,
    /// The bytes that a start may take.
    pub memory: u64,
}

impl Device {
    fn now(self) -> Duration {
        Duration::from_micros((1000.0 * (self.now)()) as u64)
    }
}

struct Browser(Device, Rc<Shelf>);

impl FrontEnd for Browser {
    fn now(&self) -> Duration {
        self.0.now()
    }

    /// Short enough to be read out to a class.
    fn new_seed(&self) -> u64 {
        (1e6 * (self.0.random)()) as u64
    }

    fn autosave(&self, run: &Run) -> Result<PathBuf> {
        self.1.keep(run);
        Ok(PathBuf::new())
    }

    /// A page cannot know that a file is still there, so what it opens counts as unsaved.
    fn is_autosave(&self, _: &Path) -> bool {
        true
    }

    fn memory(&self) -> Option<u64> {
        Some(self.0.memory)
    }
}

/// All that a person can ask of the page's engine, downloads aside.
#[derive(Debug, Deserialize, Tsify)]
pub enum Action {
    Do(Command),
    /// Gives a key the value that was typed in its row.
    Enter(String, String),
    /// Files that were added: a scenario with those that it names, or one of any kind.
    Open(Vec<String>),
    /// One without a tick plays, if it may.
    Link {
        link: String,
        may_play: bool,
    },
    /// Goes back to the earlier work with this id.
    Restore(String),
    /// Removes that for good.
    Forget(String),
    /// Notes what the editor holds, unless that is the scenario which runs.
    Draft(Option<String>),
    /// Shows the unused settings of the group at this place.
    Unfold(usize),
    /// Charts the subject at this place.
    Chart(usize),
    /// Compares this column, at the end or on average.
    Compare {
        column: String,
        at_end: bool,
    },
    /// Lets no tick fall due while the page is hidden.
    Hold(bool),
}

/// What to show. A part that has not changed is left out.
#[derive(Serialize, Tsify)]
pub struct Update {
    pub status: Status,
    pub sketch: Sketch,
    pub outline: Option<Outline>,
    pub chart: Option<Chart>,
    pub comparison: Option<ComparisonView>,
    pub notices: Vec<Notice>,
    /// For the clipboard.
    pub copied: Option<String>,
}

/// What the last update has told.
#[derive(Default)]
struct Told {
    settings: Option<Arc<Settings>>,
    chart_at: Option<Duration>,
    compared: Option<Option<u64>>,
}

/// One person's session, with their files and their earlier work.
pub struct Page {
    session: Session,
    device: Device,
    shelf: Rc<Shelf>,
    uploads: Arc<Uploads>,
    panel: Panel,
    subjects: Subjects,
    saving: Option<downloads::Saving>,
    sweeping: Option<sweeping::Sweeping>,
    outcomes: Vec<Outcome>,
    failure: Option<Error>,
    told: Told,
    has_news: bool,
}

impl Page {
    /// Begins with the meadow, paused.
    pub fn new(device: Device) -> Result<Self> {
        let (shelf, uploads) = (Rc::new(Shelf::new(device)), Arc::<Uploads>::default());
        let session = Session::unnamed(Box::new(Browser(device, Rc::clone(&shelf))))?;
        let session = session.with_files(uploads.clone());
        let (subjects, saving, sweeping, outcomes, failure, told) = Default::default();
        let (panel, has_news) = (Panel::of(&session), true);
        Ok(Self {
            session,
            device,
            shelf,
            uploads,
            panel,
            subjects,
            saving,
            sweeping,
            outcomes,
            failure,
            told,
            has_news,
        })
    }

    /// One that fails leaves the run as it was.
    pub fn act(&mut self, action: Action) -> Result<()> {
        let is_drag = matches!(action, Action::Do(Command::Drag { .. } | Command::GoTo(_)));
        let is_typing = matches!(action, Action::Do(Command::Fill(..)) | Action::Draft(_));
        let keeps_outline = is_drag || is_typing;
        let settings = self.told.settings.take().filter(|_| keeps_outline);
        (self.has_news, self.told) = (true, Told { settings, ..Told::default() });
        self.uploads.begin_reading();
        let done = self.dispatch(action);
        self.shelf.note_change(&self.session, is_drag);
        self.session.watch(&self.subjects.watched(&self.session));
        done
    }

    fn dispatch(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Do(command) => self.send(command)?,
            Action::Enter(key, typed) => {
                let control = Control::find(&key, self.session.live().settings())?;
                let value = typed.trim().to_owned() + control.unit(&typed, &self.session);
                self.send(Command::Set(key, value))?;
            }
            Action::Open(names) => self.open(&names)?,
            Action::Link { link, may_play } => self.open_link(&link, may_play)?,
            Action::Restore(id) => self.restore(&id)?,
            Action::Forget(id) => self.shelf.remove(&id),
            Action::Draft(text) => self.shelf.set_draft(text),
            Action::Unfold(group) => self.panel.unfold(group),
            Action::Chart(place) => self.subjects.charted = place,
            Action::Compare { column, at_end } => self.subjects.compared = (column, at_end),
            Action::Hold(is_held) => self.session.hold(is_held),
        }
        Ok(())
    }

    fn send(&mut self, command: Command) -> Result<()> {
        let is_new_start = matches!(command, Command::Load { .. } | Command::Rewrite { .. });
        let is_from_file = matches!(&command, Command::Load { name, wanted, .. }
            if *wanted != Wanted::Stamp && self.uploads.has(name));
        let outcomes = self.session.apply(command)?;
        if is_new_start || outcomes.contains(&Outcome::NewNames) {
            self.panel = Panel::of(&self.session);
        }
        if outcomes.contains(&Outcome::NewNames) {
            self.subjects.charted = 0;
        }
        if is_from_file {
            self.session.adopt_start(None);
        }
        self.outcomes.extend(outcomes);
        Ok(())
    }

    /// Works for a few milliseconds. Gives the milliseconds until there is more to do, if ever.
    pub fn advance(&mut self) -> Option<f64> {
        match self.session.advance() {
            Ok(None) => {}
            Ok(Some(outcomes)) => {
                self.outcomes.extend(outcomes);
                self.shelf.note_ticks();
                self.has_news = true;
            }
            Err(error) => (self.failure, self.has_news) = (Some(error), true),
        }
        let waits = [self.shelf.store_when_due(&self.session), self.session.next_work()];
        waits.into_iter().flatten().min().map(|wait| 1000.0 * wait.as_secs_f64())
    }

    /// Whether an update would show anything new.
    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn update(&mut self, viewport: Viewport) -> Update {
        let (session, told, now) = (&self.session, &mut self.told, self.device.now());
        let (view, compared) = (session.run().view(), session.comparison().percent_done());
        let has_outline =
            told.settings.as_ref().is_some_and(|told| Arc::ptr_eq(told, view.settings()));
        let is_moving = !session.pace().is_paused() || session.live().is_travelling();
        let has_chart = is_moving && told.chart_at.is_some_and(|at| now < at + CHART_INTERVAL);
        let has_comparison = told.compared.replace(compared) == Some(compared);
        told.settings = Some(Arc::clone(view.settings()));
        told.chart_at = told.chart_at.filter(|_| has_chart).or(Some(now));
        let (notices, copied) = advice::notices(self.outcomes.drain(..), self.failure.take());
        self.has_news = false;
        Update {
            status: Status::of(session),
            sketch: Sketch::of(view, session.colouring(), viewport),
            outline: (!has_outline).then(|| Outline::of(session, &self.panel)),
            chart: (!has_chart).then(|| self.subjects.chart(session)),
            comparison: (!has_comparison).then(|| self.subjects.comparison(session)),
            notices,
            copied,
        }
    }

    /// All that is on a cell, in words.
    pub fn describe(&self, cell: Cell) -> String {
        format!("{cell}: {}", self.session.describe_cell(cell))
    }

    /// For the address of the page. Empty if the run does not fit in a link.
    pub fn address(&self) -> String {
        let tick = self.session.pace().is_paused().then(|| self.session.live().destination());
        self.link(tick).unwrap_or_default()
    }

    /// The part of a link from its `#` on.
    pub fn link(&self, tick: Option<u64>) -> Result<String> {
        let (speed, recipe) = (self.session.pace().speed, self.session.live().recipe_now());
        let link = link_to(self.session.run(), &recipe, tick)?;
        let is_usual = speed == recipe.own_speed().unwrap_or_default();
        Ok(if is_usual { link } else { format!("{link}&speed={speed}") })
    }
}
