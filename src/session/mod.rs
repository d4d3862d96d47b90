//! A person at work: all that a terminal and a web page share.
//!
//! A front end turns its events into [`Command`]s, gives them to a [`Session`], and shows the
//! [`Outcome`]s. Between events it calls [`Session::advance`], which runs the ticks that are due
//! and does long work a slice at a time. What depends on the machine comes from a [`FrontEnd`].

mod branches;
mod chart_history;
pub(crate) mod charts;
mod command;
mod comparing;
mod control;
mod draft;
mod drawing;
mod ends;
mod findings;
mod follower;
mod inspection;
mod kept;
mod layers;
mod live_run;
mod loading;
mod outcome;
mod outside;
mod pace;
mod panel;
mod prelude;
mod replacing;
mod saving;
mod selection;
mod slider;
mod tools;
mod writing;

use std::time::Duration;

pub use branches::BranchSummary;
pub use chart_history::Series;
pub use charts::Charts;
pub use command::{Command, Comparing, Wanted};
pub(crate) use control::Control;
pub use draft::Draft;
pub(crate) use ends::Ends;
pub(crate) use follower::{Follower, Status};
pub use kept::KeptRun;
pub use live_run::LiveRun;
pub(crate) use loading::{bundled_run, preview};
pub(crate) use outcome::shown;
pub use outcome::{Outcome, Tip};
pub use outside::Overwrite;
pub use pace::Pace;
pub(crate) use panel::{ControlRow, Group, ranged_parameters};
pub(crate) use saving::Offer;
pub use saving::{Job, Product};
pub(crate) use slider::Slider;
pub use tools::{Tool, Tools};
pub use writing::{Completion, Slip};

use self::prelude::*;
use crate::{formats::Files, model::Notebook};
pub use crate::{
    model::Blank,
    study::{Band, Compared, Comparison, Score, Verdict},
};

/// How long one kind of work may keep the front end from its events.
const SLICE: Duration = Duration::from_millis(5);
/// How long a command waits for ticks that have never been run.
const PATIENCE: Duration = Duration::from_millis(40);

/// What a session needs from the machine that it runs on.
pub trait FrontEnd {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// A seed that nobody has chosen.
    fn new_seed(&self) -> u64;

    /// Stores a run whose edits would otherwise be lost, and says where.
    fn autosave(&self, run: &Run) -> Result<PathBuf>;

    /// Whether this is one of the files that autosaves take in turn.
    fn is_autosave(&self, file: &Path) -> bool;

    /// A number that changes whenever the file does. `None` if it is gone, or if that cannot be known.
    fn revision(&self, _file: &Path) -> Option<u64> {
        None
    }

    /// The most bytes that a start may need, where the system would grant more than it can bear.
    fn memory(&self) -> Option<u64> {
        None
    }
}

/// A run with its pace, the tools to edit it, and the earlier runs that undo goes back to.
pub struct Session {
    live: LiveRun,
    pace: Pace,
    is_held: bool,
    tools: Tools,
    views: layers::Views,
    /// The latest is last.
    replaced: Vec<replacing::Replaced>,
    /// Those that undo has left, the latest last.
    undone_runs: Vec<replacing::Replaced>,
    last_autosave: Option<PathBuf>,
    /// When the scenario's files are next looked at.
    next_look: Duration,
    comparison: Comparison,
    /// As it was when it was last opened or saved.
    saved_notebook: Arc<Notebook>,
    opener: Opener,
    front_end: Box<dyn FrontEnd>,
    /// Those that the front end has yet to be given.
    outcomes: Vec<Outcome>,
}

impl Session {
    /// Begins with any run, paused.
    pub fn new(run: Run, front_end: Box<dyn FrontEnd>) -> Self {
        let recipe = Recipe::of(run.scenario());
        Self::of(LiveRun::new(run, recipe), front_end)
    }

    /// Begins with a bundled scenario or world, paused. Fails on an unknown name.
    pub fn bundled(name: &str, seed: u64, front_end: Box<dyn FrontEnd>) -> Result<Self> {
        let (run, recipe) = bundled_run(name, Some(seed))?;
        Ok(Self::of(LiveRun::new(run, recipe), front_end))
    }

    /// Begins with the meadow that stands in while nothing is named, paused.
    pub fn unnamed(front_end: Box<dyn FrontEnd>) -> Result<Self> {
        let seed = Some(front_end.new_seed());
        let recipe = Recipe::unnamed(Overrides { seed, ..Overrides::default() })?;
        let run = Run::new(recipe.build_titled(&mut Vec::new())?)?;
        Ok(Self::of(LiveRun::new(run, recipe), front_end))
    }

    pub(crate) fn of(live: LiveRun, front_end: Box<dyn FrontEnd>) -> Self {
        let pace = Pace::new(Speed::default(), None, true);
        let tools = Tools::holding(live.usual_tool());
        let (is_held, replaced, last_autosave, opener, outcomes) = Default::default();
        let mut views = layers::Views::default();
        views.shown.observe(live.run.view());
        let mut session = Self {
            comparison: Comparison::default(),
            saved_notebook: Arc::clone(&live.run.notebook),
            live,
            pace,
            is_held,
            tools,
            views,
            replaced,
            undone_runs: Vec::new(),
            last_autosave,
            next_look: Duration::ZERO,
            opener,
            front_end,
            outcomes,
        };
        session.follow_notebook();
        session
    }

    /// Lets commands load from these files, besides what is bundled.
    pub fn with_files(self, files: Arc<dyn Files>) -> Self {
        Self { opener: Opener::over(files), ..self }
    }

    pub(crate) fn with_options(self, pace: Pace, opener: Opener) -> Self {
        Self { pace, opener, ..self }
    }

    /// The run that is shown.
    pub fn run(&self) -> &Run {
        &self.live.run
    }

    /// That run, with what is known of its past and its future.
    pub fn live(&self) -> &LiveRun {
        &self.live
    }

    /// What the charts show.
    pub fn charts(&self) -> Charts<'_> {
        Charts(&self.live)
    }

    /// Names the `[measures]` that are being shown. Only those are worked out in each tick, and so
    /// have a [`Series`]. The past of a new one is filled in by [`advance`](Self::advance).
    pub fn watch(&mut self, measures: &[String]) {
        self.live.watch(measures);
    }

    /// Whether ticks run, and how fast.
    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    /// The tool in hand, and the selection.
    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    /// Carries out a command. One that fails leaves the run as it was.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Outcome>> {
        self.opener.warnings.clear();
        self.tools.is_in_stroke &= command.continues_stroke();
        if command.depends_on_tick() {
            self.live.arrive(timer(&*self.front_end, PATIENCE))?;
        }
        self.dispatch(command)?;
        Ok(self.take_outcomes())
    }

    fn dispatch(&mut self, command: Command) -> Result<()> {
        match command {
            Command::PauseOrResume | Command::Stay if self.live.stop_late_journey() => {}
            Command::PauseOrResume => self.pace.pause_or_resume(),
            Command::Pause => self.pace.pause(),
            Command::Resume => self.pace.resume(),
            Command::Faster | Command::Slower => self.pace.nudge(command == Command::Faster),
            Command::Step(by) => self.pause_at(self.live.destination().saturating_add_signed(by)),
            Command::GoTo(tick) => self.pause_at(tick),
            Command::GoToLatest => self.pause_at(self.live.furthest()),
            Command::Arrive | Command::Stay => {}
            Command::Replay => self.replay(),
            Command::Restart => self.restart()?,
            Command::NewSeed => self.restart_with_new_seed()?,
            Command::Reload => self.reload()?,
            Command::Load { wanted, name, is_bundled } => self.load(wanted, &name, is_bundled)?,
            Command::Rewrite { name, text } => self.rewrite(&name, &text)?,
            Command::Set(key, value) => self.configure(&key, &value)?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Branch(place) => self.switch_branch(place)?,
            Command::Choose(tool) => self.choose(tool),
            Command::NextPen => self.choose(self.tools.next_pen(&self.live.settings().names)),
            Command::PutAway => self.put_away(),
            Command::Press(cell) => self.press(cell)?,
            Command::Drag { from, to } => self.drag(from, to)?,
            Command::Select(corners) => self.select(corners)?,
            Command::TurnStamp => self.change_stamp(tools::Stamp::turn)?,
            Command::FlipStamp => self.change_stamp(tools::Stamp::flip)?,
            Command::Copy => self.copy()?,
            Command::Cut => self.cut()?,
            Command::AdoptRule => self.adopt_rule()?,
            Command::Paste(text) => self.paste(&text)?,
            Command::Clear => self.clear()?,
            Command::ShowLayers(names) => self.show_layers(&names)?,
            Command::NextLayer => self.next_layer(),
            Command::Compare(what) => self.compare(what)?,
            Command::Fill(blank, text) => self.fill(blank, text)?,
            Command::Saved(product, file) => self.note_saved(product, file),
        }
        Ok(())
    }

    fn pause_at(&mut self, tick: u64) {
        self.pace.pause();
        self.live.travel_to(tick);
    }

    fn replay(&mut self) {
        let mut edits = self.run().edits_made().iter();
        if let Some(change) = edits.find(|it| it.tick > 0 && matches!(it.edit, Edit::Set(..))) {
            let text = format!("Replay: the old settings hold until t={}.", change.tick);
            self.advise(text, Tip::RestartInstead);
        }
        self.remind_of_sources();
        self.live.travel_to(0);
        self.pace.restart();
    }

    /// Lets no tick fall due, as while a question is being asked, without pausing.
    pub fn hold(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// How soon [`advance`](Self::advance) has something to do, if ever.
    pub fn next_work(&self) -> Option<Duration> {
        let is_comparing = self.comparison.percent_done().is_some();
        match self.live.is_travelling() || self.live.has_background_work() || is_comparing {
            true => Some(Duration::ZERO),
            false => {
                let tick = self.pace.time_to_tick(self.front_end.now()).filter(|_| !self.is_held);
                tick.into_iter().chain(self.time_to_look()).min()
            }
        }
    }

    /// Works for a few milliseconds at most, or for one slow tick. `None` if there is nothing new
    /// to show. A tick that fails pauses the run; see [`LiveRun::fault`].
    pub fn advance(&mut self) -> Result<Option<Vec<Outcome>>> {
        let has_news = self.live.work_in_background(timer(&*self.front_end, SLICE));
        let has_news = self.look_at_sources() || has_news;
        let has_news = self.work_on_comparison() || has_news;
        let has_run = self.run_ticks().inspect_err(|_| self.pace.pause_at_fault())?;
        Ok((has_run || has_news).then(|| self.take_outcomes()))
    }

    /// False if there were none to run.
    fn run_ticks(&mut self) -> Result<bool> {
        let has_time = timer(&*self.front_end, SLICE);
        let mut has_run = self.live.is_travelling();
        self.live.travel(&has_time)?;
        let may_run = !self.is_held && !self.live.is_travelling();
        while may_run && self.pace.take_due_tick(self.front_end.now()) {
            self.live.step()?;
            self.pace.reached(self.live.run.tick());
            has_run = true;
            if !has_time() {
                break;
            }
        }
        Ok(has_run)
    }

    fn take_outcomes(&mut self) -> Vec<Outcome> {
        self.views.shown.observe(self.live.run.view());
        let mut warnings = self.live.take_warnings().into_iter();
        self.warn(warnings.next());
        if warnings.len() > 0 {
            self.say(format!("The same goes for {} more.", warnings.len()));
        }
        std::mem::take(&mut self.outcomes)
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.outcomes.push(Outcome::Message(sentence.into()));
    }

    fn advise(&mut self, sentence: impl Into<String>, tip: Tip) {
        self.say(sentence);
        self.outcomes.push(Outcome::Tip(tip));
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        self.outcomes.extend(warnings.into_iter().map(Outcome::Warning));
    }

    /// Passes on the warnings about the files and settings that this command has read.
    fn warn_of_input(&mut self) {
        self.outcomes.extend(self.opener.warnings.drain(..).map(Outcome::Warning));
    }
}

/// Tells whether any of `span` is left, counted from now.
fn timer(front_end: &dyn FrontEnd, span: Duration) -> impl Fn() -> bool {
    let end = front_end.now() + span;
    move || front_end.now() < end
}
