//! A simulation with its history, and the ways to read it.

mod animal_tables;
mod branches;
mod driver;
mod edit_log;
mod editing;
mod export;
mod history;
mod reading;
mod replay;
mod settling;
mod setup;
mod tables;
mod until;
mod view;

use std::{fmt, sync::Arc};

pub(crate) use animal_tables::{Lives, Trace};
pub(crate) use branches::Branch;
pub(crate) use driver::{Ending, Plan, drive};
pub use edit_log::Edits;
pub(crate) use export::Export;
use history::History;
pub(crate) use replay::Replay;
pub(crate) use settling::{Confirmation, Settled, SettlingWatch};
pub use setup::{Input, Setup};
pub(crate) use setup::{Opened, unused_setting};
pub use until::Until;
pub use view::View;

use crate::{
    error::{Cause, Error, Result, Warning},
    formats::{Files, Recipe, Source, link::Link, save},
    grid::Size,
    model::{
        LifeEvent, Memory, Notebook, Record, SavedRun, Scenario, Settings, TimedEdit, remarks,
    },
    sim::Simulation,
};

/// A simulation under way, which can be stepped, edited, read, rewound and saved.
///
/// Its course follows from its [`Scenario`] and its edits alone.
///
/// ```
/// use pasture::{Cell, Edit, Run, Scenario};
///
/// let mut run = Run::new(Scenario::load("meadow")?.with_seed(7))?;
/// run.seek(20)?;
/// run.edit(Edit::PlaceZombie(Cell::new(40, 12)))?;
/// run.seek(50)?;
/// let first_time = run.animals();
///
/// run.seek(0)?;
/// assert_eq!(run.count("zombies")?, 0);
/// run.seek(50)?;
/// assert_eq!(run.animals(), first_time);
/// # Ok::<(), pasture::Error>(())
/// ```
pub struct Run {
    history: History,
    simulation: Simulation,
    /// How many of the history's edits lie at or before the present.
    edits_made: usize,
    warnings: Vec<Warning>,
    /// Why the next tick cannot run, if that has been tried.
    obstacle: Option<Error>,
    /// The settings before the edits that have not been remarked on yet.
    unremarked: Option<Arc<Settings>>,
    pub(crate) notebook: Arc<Notebook>,
}

/// Later warnings are dropped while so many wait to be taken.
const MAX_WARNINGS: usize = 100;

impl Run {
    /// Begins at tick 0. Fails if the scenario has more than 50 million animals or settings that do
    /// not go together, if a formula of the start gives no number, or if the system refuses the memory
    /// that the start needs.
    pub fn new(scenario: Scenario) -> Result<Self> {
        scenario.check()?;
        Memory::to_start(&scenario, &scenario.settings).check()?;
        Self::unchecked(scenario, None)
    }

    fn of(history: History, simulation: Simulation, edits_made: usize) -> Self {
        Self {
            history,
            simulation,
            edits_made,
            warnings: Vec::new(),
            obstacle: None,
            unremarked: None,
            notebook: Arc::default(),
        }
    }

    /// For a scenario that has passed its check. It starts sooner in the place of a `used` run.
    pub(crate) fn unchecked(scenario: Scenario, used: Option<Self>) -> Result<Self> {
        let simulation = match used {
            Some(used) => used.simulation.restart(&scenario),
            None => Simulation::start(&scenario, false),
        };
        if let Some(error) = simulation.failure() {
            return Err(error.clone().about("cannot start"));
        }
        Ok(Self::of(History::new(scenario, Vec::new()), simulation, 0))
    }

    /// As `Run::open`, with `files` in place of the file system.
    pub fn open_from(files: Arc<dyn Files>, setup: impl Into<Setup>) -> Result<Self> {
        setup.into().run(files)
    }

    /// Goes on from the text of a saved run. Fails if it is damaged, or from a newer version.
    pub fn from_json(text: &str) -> Result<Self> {
        save::read(&Source::new("the text", text)).and_then(Self::reopen)
    }

    /// The text that [`save`](Self::save) writes to a `.json` file.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        save::write(&mut json, &self.record_with_branches()).expect("memory takes any write");
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    /// The part of a link from its `#` on, which holds the start and the edits. With a `tick` the link
    /// opens paused there, and otherwise it plays from the start. Fails past 8,000 characters.
    ///
    /// ```
    /// let scenario = pasture::Scenario::load("wolf-sheep")?.with_setting("wolves.cost", 2)?;
    /// let link = pasture::Run::new(scenario.with_seed(1))?.to_link(Some(300))?;
    /// assert_eq!(link, "#scenario=wolf-sheep&seed=1&wolves.cost=2&tick=300");
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn to_link(&self, tick: Option<u64>) -> Result<String> {
        link_to(self, &Recipe::of(self.scenario()), tick)
    }

    pub(crate) fn reopen(saved: SavedRun) -> Result<Self> {
        match saved {
            SavedRun::Whole(record) => Ok(Self::resume(*record)),
            SavedRun::Past { start, edits, tick } => {
                Replay::up_to(tick, History::new(*start, edits)).play(|_| Ok(()))
            }
        }
    }

    pub(crate) fn resume(Record { start, edits, present, branches, notebook }: Record) -> Self {
        let edits_made = edits.partition_point(|edit| edit.tick <= present.tick);
        let mut history = History::new(start, edits);
        history.branches = Branch::all_of(branches, history.edits.clone());
        Self { notebook, ..Self::of(history, Simulation::resume(present), edits_made) }
    }

    /// At tick 0, with these edits ahead of it.
    pub(crate) fn planned(start: Scenario, edits: Vec<TimedEdit>) -> Result<Self> {
        let mut run = Self::new(start)?;
        run.history.edits = edits.into();
        run.make_due_edits();
        Ok(run)
    }

    /// Begins what the recipe built, and takes its planned edits.
    pub(crate) fn following(start: Scenario, recipe: &mut Recipe) -> Result<Self> {
        let edits = std::mem::take(&mut recipe.planned);
        Self::planned(start, edits).map_err(|error| recipe.locate(error))
    }

    /// At the latest tick up to `tick` that takes no running to reach.
    fn restored(history: History, tick: u64) -> Self {
        let (simulation, edits_made) = history.restore(tick);
        let mut run = Self::of(history, simulation, edits_made);
        run.make_due_edits();
        run
    }

    /// Runs one tick. After a rewind, it also repeats the edits that were made at that tick.
    ///
    /// Fails if the animals grow past 50 million. The run can then be read or rewound, but goes no
    /// further. It also fails if a formula gives no number, if a global's data end, or if the system
    /// refuses more memory. It then stays before that tick, and goes on once an edit has mended it.
    ///
    /// ```
    /// use pasture::{Edit, ErrorKind, Run};
    ///
    /// let mut run = Run::open("viability")?;
    /// run.edit(Edit::set("capacity", 0))?;
    /// assert_eq!(run.step().unwrap_err().kind(), ErrorKind::Formula);
    /// run.edit(Edit::set("capacity", 80))?;
    /// run.step()?;
    /// assert_eq!(run.tick(), 1);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn step(&mut self) -> Result<()> {
        self.obstacle.clone().map_or(Ok(()), Err)?;
        let tick = self.tick();
        if let Err(error) = self.simulation.step() {
            // A copy of the state in every tick would cost more than going through the run again.
            if matches!(error.cause(), Cause::Formula | Cause::Memory) && self.tick() > tick {
                let warnings = std::mem::take(&mut self.warnings);
                self.seek(tick)?;
                (self.warnings, self.obstacle) = (warnings, Some(error.clone()));
            }
            return Err(error);
        }
        self.history.observe(&self.simulation, self.edits_made);
        self.make_due_edits();
        Ok(())
    }

    /// Undoing an earlier edit may have made one impossible, which is then skipped.
    fn make_due_edits(&mut self) {
        let tick = self.tick();
        for due in
            self.history.edits.since(self.edits_made).iter().take_while(|edit| edit.tick == tick)
        {
            if let Err(error) = self.simulation.apply(&due.edit)
                && self.warnings.len() < MAX_WARNINGS
            {
                self.warnings.push(error.about(format_args!("skipped an edit at tick {tick}")));
            }
            self.edits_made += 1;
        }
    }

    /// Why the next tick cannot run, if that has been tried.
    pub(crate) fn obstacle(&self) -> Option<&Error> {
        self.obstacle.as_ref()
    }

    /// The warnings that have come up since this was last called, such as that an edit was skipped, or
    /// that a setting which an edit has changed cannot act.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        if let Some(before) = self.unremarked.take() {
            self.warnings.extend(remarks(self.view().settings(), &before, self.tick() + 1));
        }
        std::mem::take(&mut self.warnings)
    }

    /// Goes to any tick, later or earlier. Going back runs again from the start.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.jump_towards(tick);
        (self.tick()..tick).try_for_each(|_| self.step())
    }

    /// Gets as near to `tick` as key frames allow, without passing it.
    pub(crate) fn jump_towards(&mut self, tick: u64) {
        if tick < self.tick() || self.history.restorable_tick(tick) > self.tick() {
            self.restore(tick);
        }
    }

    fn restore(&mut self, tick: u64) {
        if self.simulation.failure().is_some() {
            // It may have failed for lack of memory, which two would lack all the more.
            self.simulation = Simulation::start(&Scenario::new(Size::default()), false);
        }
        (self.simulation, self.edits_made) = self.history.restore(tick);
        self.obstacle = None;
        self.make_due_edits();
    }

    /// Runs one tick, and tells what single animals went through in it.
    pub(crate) fn step_logged(&mut self) -> Result<Vec<LifeEvent>> {
        self.simulation.set_logging(true);
        let stepped = self.step();
        let log = self.simulation.take_log();
        self.simulation.set_logging(false);
        stepped.map(|()| log)
    }

    pub(crate) fn forget_key_frames(&mut self) {
        self.history.forget_frames();
    }

    /// Spends up to this much memory on making rewinds quick.
    pub(crate) fn keep_key_frames(&mut self, max_bytes: usize) {
        self.history.set_memory_cap(max_bytes);
        self.history.keep(&self.simulation, self.edits_made);
    }

    /// The present, borrowed.
    pub fn view(&self) -> View<'_> {
        View { simulation: &self.simulation }
    }

    /// Of the present course alone.
    pub(crate) fn record(&self) -> Record {
        let History { start, edits, .. } = &self.history;
        Record {
            start: start.clone(),
            edits: edits.all().to_vec(),
            present: self.simulation.snapshot(),
            branches: Vec::new(),
            notebook: Arc::clone(&self.notebook),
        }
    }

    /// What the run started from.
    pub fn scenario(&self) -> &Scenario {
        &self.history.start
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }
}

/// As [`Run::to_link`], with all that the `recipe` of its start knows.
pub(crate) fn link_to(run: &Run, recipe: &Recipe, tick: Option<u64>) -> Result<String> {
    let edits = run.history.edits.all().iter().collect();
    Link { start: run.scenario(), recipe, edits, tick }.text()
}

/// A fork: it has the same past, and the same future until one of the two is edited, as by
/// [`Edit::Reseed`](crate::Edit::Reseed).
impl Clone for Run {
    fn clone(&self) -> Self {
        let simulation = Simulation::resume(self.simulation.snapshot());
        let notebook = Arc::clone(&self.notebook);
        Self { notebook, ..Self::of(self.history.clone(), simulation, self.edits_made) }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
