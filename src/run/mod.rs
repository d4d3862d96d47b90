//! A simulation with its history, and the ways to read it.

mod animal_tables;
mod branches;
mod driver;
mod edit_log;
mod export;
mod history;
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
    formats::{Column, Files, Source, save},
    grid::Size,
    model::{
        Animal, Edit, EventTotals, Group, LifeEvent, Memory, Notebook, Record, SavedRun, Scenario,
        Settings, TimedEdit, classic, columns::EventColumn, remarks,
    },
    sim::{Herd, Simulation},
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

    /// Changes the present. After a rewind this starts a new future, without the later edits.
    ///
    /// Fails, and changes nothing, if a cell is off the grid or closed, if a species, an id or a
    /// setting is unknown, if a value is out of range, or if the setting is only of use at the start.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        if let (Edit::Set(..), None) = (&edit, &self.unremarked) {
            self.unremarked = Some(Arc::clone(self.view().settings()));
        }
        let note = matches!(edit, Edit::Reseed(_)).then(|| self.note_on_future(false)).flatten();
        self.edit_joined(edit, false).map(|()| self.warnings.extend(note))
    }

    /// Says what becomes of the edits that lie ahead, if there are any.
    pub(crate) fn note_on_future(&self, is_kept: bool) -> Option<Warning> {
        let (count, first) = (self.edits_due().len(), self.edits_due().iter().next()?.tick);
        let edits = match count {
            1 => format!("1 edit that lies ahead, at tick {first}, is"),
            _ => format!("{count} edits that lie ahead, from tick {first} on, are"),
        };
        let fate =
            if is_kept { "made as it goes on" } else { "left out, since a new future begins" };
        Some(Warning::new(format!("this run was rewound: {edits} {fate}")))
    }

    /// A `joined` edit is undone together with the one before it.
    pub(crate) fn edit_joined(&mut self, edit: Edit, joined: bool) -> Result<()> {
        self.simulation.apply(&edit)?;
        self.obstacle = None;
        let tick = self.tick();
        let displaced = self.history.cut(tick, self.edits_made);
        self.history.edits.push(TimedEdit { tick, edit, joined, displaced });
        self.edits_made += 1;
        Ok(())
    }

    /// Forgets the last edit and those joined to it, and goes back to a tick that they had not
    /// touched. False if there is none.
    pub(crate) fn take_back_edit(&mut self) -> bool {
        if self.edits_made == 0 {
            return false;
        }
        let first = self.edits_made().iter().rposition(|edit| !edit.joined).unwrap_or(0);
        let tick = self.history.edits.get(first).tick;
        self.history.take_back(first);
        self.restore(tick);
        true
    }

    /// The edits that led up to the present, in order.
    pub fn edits_made(&self) -> Edits<'_> {
        self.history.edits.before(self.edits_made)
    }

    /// The edits that lie ahead after a rewind.
    pub fn edits_due(&self) -> Edits<'_> {
        self.history.edits.since(self.edits_made)
    }

    /// The present, borrowed.
    pub fn view(&self) -> View<'_> {
        View { simulation: &self.simulation }
    }

    /// How many there are now of `grass`, `zombies` or a species, or of what a zone counts, as in
    /// `sheep_in_reserve`; or how often something has happened since tick 0, as in `foxes_starved`.
    /// The names are the columns of `pasture run --events`. Fails on an unknown name.
    ///
    /// ```
    /// let run = pasture::Run::new(pasture::Scenario::load("food-chain")?)?;
    /// assert_eq!(run.count("foxes")?, 50);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn count(&self, name: &str) -> Result<u64> {
        tables::count(self.view(), name)
    }

    /// A layer's numbers, row by row from the top left, with NaN off the land. Fails on an unknown name.
    ///
    /// ```
    /// let toml = "size = '5x3'\nlayers.depth.start = 'x + 10 * y'";
    /// let run = pasture::Run::new(pasture::Scenario::from_toml(toml)?)?;
    /// let (x, y, width) = (4, 1, run.scenario().size().width());
    /// assert_eq!(run.layer("depth")?[y * width + x], 14.0);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn layer(&self, name: &str) -> Result<&[f64]> {
        Ok(self.view().layer(self.view().settings().names.place_in(Group::Layers, name)?))
    }

    /// Works a formula out for the world as it is now, as a measure is. `None` if that gives no
    /// number. Fails on a slip in the formula.
    ///
    /// ```
    /// let run = pasture::Run::new(pasture::Scenario::load("food-chain")?)?;
    /// assert_eq!(run.measure("count(foxes, energy >= 0) / 2")?, Some(25.0));
    /// assert_eq!(run.measure("mean(foxes, energy, false)")?, None);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn measure(&self, formula: &str) -> Result<Option<f64>> {
        Ok(self.simulation.measure(&self.view().settings().question("the measure", formula)?))
    }

    /// Adds a measure to the whole run, its past included. Fails if the name is taken, or if the
    /// formula has a slip.
    ///
    /// ```
    /// let mut run = pasture::Run::open("viability")?;
    /// run.seek(2)?;
    /// run.add_measure("year", "2000 + tick")?;
    /// let column = run.history(|_| true)?.pop().unwrap();
    /// assert_eq!(column.values, pasture::Values::Real(vec![2000.0, 2001.0, 2002.0]));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn add_measure(&mut self, name: &str, formula: &str) -> Result<()> {
        let start = self.scenario().clone().with_measure(name, formula)?;
        start.check()?;
        let mut present = Settings::clone(self.view().settings());
        present.add_measure(name, formula)?;
        let notes_more = present.keeps_meals() && !self.view().settings().keeps_meals();
        (self.history.start, self.unremarked) = (start, None);
        self.history.forget_frames();
        if !notes_more {
            self.simulation.adopt(present);
            return Ok(());
        }
        let tick = self.tick();
        self.restore(0);
        self.seek(tick)
    }

    /// The animals of every species, by id.
    pub fn animals(&self) -> Vec<Animal> {
        let herds: Vec<Herd> = self.view().herds().collect();
        Herd::by_id(&herds).into_iter().map(|(herd, row)| herd.animal(row)).collect()
    }

    /// The animals with these ids, in that order. Fails if one is not alive. The first call in a tick
    /// makes an index, so that later ones take no longer in a large herd than in a small one.
    pub fn animals_with_ids(&mut self, ids: &[u64]) -> Result<Vec<Animal>> {
        self.simulation.animals_with_ids(ids)
    }

    /// A setting's present value, written as for `--set`. Fails on an unknown key.
    pub fn setting(&self, key: &str) -> Result<String> {
        self.view().settings().get(key)
    }

    /// The start, with the settings that hold now.
    pub fn present_scenario(&self) -> Scenario {
        Scenario { settings: Arc::clone(self.view().settings()), ..self.scenario().clone() }
    }

    /// The events that `pasture run --events` counts. They are fewer if it has only ever had, and
    /// will only have, classic sheep and wolves.
    pub fn event_columns(&self) -> Vec<EventColumn> {
        let (settings, mut edits) = (&self.scenario().settings, self.history.edits.all().iter());
        let is_classic = classic::is_classic(settings)
            && edits.all(|it| classic::stays_classic(settings, &it.edit));
        classic::event_columns(settings, is_classic)
    }

    /// The totals that a table which begins now leaves out. What happened at tick 0 belongs in it.
    pub fn earlier_events(&self) -> EventTotals {
        match self.tick() {
            0 => EventTotals::none(self.scenario().settings.species.len()),
            _ => self.view().events(),
        }
    }

    /// The columns of `pasture run` for every tick from 0 to now, each after its edits. A run does
    /// not keep them, so this goes through it again. `go_on` is told each tick; if it answers false,
    /// this fails as [interrupted](crate::ErrorKind::Interrupted).
    pub fn history(&self, go_on: impl FnMut(u64) -> bool) -> Result<Vec<Column>> {
        tables::history(self, go_on)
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

/// A fork: it has the same past, and the same future until one of the two is edited, as by
/// [`Edit::Reseed`].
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
