use std::{
    cell::Cell,
    collections::BTreeMap,
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub const PASTURE: &str = env!("CARGO_BIN_EXE_pasture");

pub type Cells = Vec<(usize, usize)>;

/// An empty folder to run commands in.
pub struct Folder(TempDir);

/// How a command ended. Every way to what it printed checks its exit status, and dropping it
/// unchecked fails the test.
#[must_use]
pub struct Outcome {
    status: Option<i32>,
    is_checked: Cell<bool>,
    printed: Printed,
}

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file in a folder.
    pub fn contents(&self, name: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path(name)).unwrap().map(Result::unwrap);
        let text = |path| fs::read_to_string(path).unwrap_or_default();
        entries.map(|it| (it.file_name().into_string().unwrap(), text(it.path()))).collect()
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PASTURE);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.pipe(line, "")
    }

    pub fn pipe(&self, line: &str, input: &str) -> Outcome {
        outcome(self.command(line), input)
    }

    /// Runs a shell script, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-c", script, PASTURE]).current_dir(self.0.path());
        outcome(command, "")
    }
}

fn outcome(mut command: Command, input: &str) -> Outcome {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The command need not read all of it.
        scope.spawn(move || drop(stdin.write_all(input.as_bytes())));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome {
        status: output.status.code(),
        is_checked: false.into(),
        printed: Printed { out, err },
    }
}

/// Asks until there is an answer. The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_for<T>(mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        match answer() {
            Some(answer) => return answer,
            None => assert!(Instant::now() < deadline, "it never happened"),
        }
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn pasture(line: &str) -> Outcome {
    Folder::new().run(line)
}

/// Shows a world file, at tick 0 unless the options say otherwise.
pub fn world(contents: impl AsRef<[u8]>, options: &str) -> Outcome {
    let ticks = if options.contains("--ticks") { "" } else { "--ticks 0" };
    Folder::new().with("in", contents).run(&format!("run --world in --show {ticks} {options}"))
}

impl Printed {
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }
}

impl Drop for Outcome {
    fn drop(&mut self) {
        assert!(self.is_checked.get() || thread::panicking(), "an exit status was not checked");
    }
}

impl Outcome {
    #[track_caller]
    pub fn exited_with(&self, status: i32) -> &Printed {
        assert_eq!(self.status, Some(status), "{}", self.printed.err);
        self.is_checked.set(true);
        &self.printed
    }

    /// It succeeded, with this on standard output.
    #[track_caller]
    pub fn ok(&self) -> &str {
        &self.exited_with(0).out
    }

    /// It succeeded, with this on standard error.
    #[track_caller]
    pub fn messages(&self) -> &str {
        &self.exited_with(0).err
    }

    /// It succeeded, and its messages hold `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        self.exited_with(0).says(text);
        self
    }

    #[track_caller]
    pub fn is_quiet(&self) -> &Self {
        assert!(!self.messages().contains("note:"), "{}", self.messages());
        self
    }

    /// Refused as bad input, with a cause and advice.
    #[track_caller]
    pub fn refused(&self, cause: &str) -> &Printed {
        self.exited_with(1).says(cause).says("help: ")
    }

    #[track_caller]
    pub fn misused(&self, cause: &str) {
        assert_eq!(self.exited_with(2).says(cause).out, "");
    }

    #[track_caller]
    pub fn last_row(&self) -> &str {
        self.ok().lines().last().unwrap()
    }

    /// The grass of `--show`, in reading order.
    #[track_caller]
    pub fn cells(&self) -> Cells {
        let rows = self.ok().lines().enumerate();
        rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y))).collect()
    }

    /// The grass, moved to the top left.
    #[track_caller]
    pub fn shape(&self) -> Cells {
        let cells = self.cells();
        let (left, top) = (cells.iter().map(|cell| cell.0).min().unwrap(), cells[0].1);
        cells.iter().map(|(x, y)| (x - left, y - top)).collect()
    }

    #[track_caller]
    pub fn size(&self) -> (usize, usize) {
        (self.ok().lines().next().unwrap().len(), self.ok().lines().count())
    }
}

pub const GLIDER: [(usize, usize); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// One column of CSV.
pub fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let place = table.lines().next().unwrap().split(',').position(|field| field == name).unwrap();
    table.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
}

pub fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|field| field.parse().unwrap()).collect()
}

/// Runs a scenario file with these contents for no ticks.
pub fn scenario(contents: &str) -> Outcome {
    Folder::new().with("s.toml", contents).run("run s.toml --ticks 0 --seed 1")
}
