//! A front end whose clock the test sets, and whose files are in memory.

use std::{
    cell::{Cell as Shared, RefCell},
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use pasture::{
    Cell, Result, Run, Scenario, Setup,
    session::{Command, FrontEnd, Outcome, Product, Session, Tool, Wanted},
};

pub const NEW_SEED: u64 = 4242;

#[derive(Default)]
pub struct Machine {
    pub now: Shared<Duration>,
    /// What passes each time that the clock is read, as if the work took that long.
    pub drift: Shared<Duration>,
    pub autosaves: RefCell<Vec<Run>>,
    pub is_full: Shared<bool>,
    pub revisions: RefCell<BTreeMap<PathBuf, u64>>,
}

impl Machine {
    /// As if the file had been written.
    pub fn touch(&self, file: &str) {
        *self.revisions.borrow_mut().entry(file.into()).or_default() += 1;
    }
}

struct Handle(Rc<Machine>);

impl FrontEnd for Handle {
    fn now(&self) -> Duration {
        self.0.now.replace(self.0.now.get() + self.0.drift.get())
    }

    fn new_seed(&self) -> u64 {
        NEW_SEED
    }

    fn autosave(&self, run: &Run) -> Result<PathBuf> {
        if self.0.is_full.get() {
            return Err(Run::from_json("any error will do").unwrap_err());
        }
        self.0.autosaves.borrow_mut().push(run.clone());
        Ok("autosave.json".into())
    }

    fn is_autosave(&self, file: &Path) -> bool {
        file == Path::new("autosave.json")
    }

    fn revision(&self, file: &Path) -> Option<u64> {
        self.0.revisions.borrow().get(file).copied()
    }
}

pub struct Driver {
    pub session: Session,
    pub machine: Rc<Machine>,
    /// Those of the last command, and of the work that it set off.
    pub outcomes: Vec<Outcome>,
}

impl Driver {
    /// With seed 1.
    pub fn of(name: &str) -> Self {
        Self::new(|front_end| Session::bundled(name, 1, front_end).unwrap())
    }

    pub fn new(begin: impl FnOnce(Box<dyn FrontEnd>) -> Session) -> Self {
        let machine = Rc::<Machine>::default();
        Self {
            session: begin(Box::new(Handle(Rc::clone(&machine)))),
            machine,
            outcomes: Vec::new(),
        }
    }

    pub fn with_files(self, files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(name, text)| (PathBuf::from(name), Vec::from(text)));
        Self { session: self.session.with_files(Arc::new(BTreeMap::from_iter(files))), ..self }
    }

    /// Sends a command, and does all the work that is then due.
    #[track_caller]
    pub fn send(&mut self, command: Command) -> &mut Self {
        self.outcomes = self.session.apply(command).unwrap();
        self.catch_up()
    }

    pub fn catch_up(&mut self) -> &mut Self {
        while self.session.next_work() == Some(Duration::ZERO) {
            self.outcomes.extend(self.session.advance().unwrap().into_iter().flatten());
        }
        self
    }

    /// Lets time pass, a millisecond at a time.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        for _ in 0..milliseconds {
            self.machine.now.set(self.machine.now.get() + Duration::from_millis(1));
            self.catch_up();
        }
        self
    }

    /// The error of a command that must fail.
    #[track_caller]
    pub fn refuses(&mut self, command: Command) -> String {
        self.session.apply(command).unwrap_err().to_string()
    }

    #[track_caller]
    pub fn go_to(&mut self, tick: u64) -> &mut Self {
        self.send(Command::GoTo(tick))
    }

    #[track_caller]
    pub fn undo(&mut self) -> &mut Self {
        self.send(Command::Undo)
    }

    #[track_caller]
    pub fn set(&mut self, key: &str, value: &str) -> &mut Self {
        self.send(Command::Set(key.into(), value.into()))
    }

    #[track_caller]
    pub fn load(&mut self, wanted: Wanted, name: &str) -> &mut Self {
        self.send(Command::Load { wanted, name: name.into(), is_bundled: false })
    }

    #[track_caller]
    pub fn press(&mut self, tool: Tool, x: u16, y: u16) -> &mut Self {
        self.send(Command::Choose(tool)).send(Command::Press(Cell::new(x, y)))
    }

    pub fn tick(&self) -> u64 {
        self.session.run().tick()
    }

    #[track_caller]
    pub fn count(&self, name: &str) -> u64 {
        self.session.run().count(name).unwrap()
    }

    /// In reading order.
    pub fn grass(&self) -> Vec<(u16, u16)> {
        self.session.run().view().grass().cells().map(|cell| (cell.x, cell.y)).collect()
    }

    /// The messages and warnings among the outcomes.
    pub fn said(&self) -> String {
        let texts = self.outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Message(text) => Some(text.clone()),
            Outcome::Warning(warning) => Some(warning.to_string()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.said().contains(words), "{:?} lacks {words:?}", self.said());
        self
    }

    #[track_caller]
    pub fn written(&self, product: Product, name: &str) -> String {
        let mut bytes = Vec::new();
        self.session.write(product, Path::new(name), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    /// Whether it stands where another run does, in every animal and cell.
    #[track_caller]
    pub fn agrees_with(&mut self, other: &Run) -> &mut Self {
        let run = self.session.run();
        assert_eq!((run.tick(), run.animals()), (other.tick(), other.animals()));
        assert!(run.view().grass() == other.view().grass(), "the grass differs");
        assert!(run.view().zombies() == other.view().zombies(), "the zombies differ");
        self
    }
}

/// A bundled start as it runs with no session.
pub fn plain_run(name: &str, seed: u64, settings: &[(&str, &str)], tick: u64) -> Run {
    let mut setup = Setup::from(name);
    setup.seed = Some(seed);
    setup.settings = settings.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    let no_files = Arc::new(BTreeMap::<PathBuf, Vec<u8>>::new());
    let mut run = Run::new(Scenario::load_from(no_files, setup).unwrap()).unwrap();
    run.seek(tick).unwrap();
    run
}
