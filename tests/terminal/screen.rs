//! A terminal to type into and read from.

use std::{
    fs,
    io::{Read, Write},
    num::NonZero,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

/// Part of the last row of any first frame.
pub const READY: &str = "? menu";
pub const ESC: &str = "\x1b";
pub const DOWN: &str = "\x1b[B";
pub const UP: &str = "\x1b[A";
pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const DELETE: &str = "\x1b[3~";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";

const PASTURE: &str = env!("CARGO_BIN_EXE_pasture");
/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

struct Seen {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    is_listening: bool,
}

pub struct Screen {
    folder: TempDir,
    line: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    shell: Box<dyn Child + Send + Sync>,
    seen: Arc<Mutex<Seen>>,
}

fn side(length: u16) -> NonZero<u16> {
    NonZero::new(length).unwrap()
}

fn pty_size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Screen {
    /// Runs `pasture` with these arguments on 80×24, and waits for its first frame.
    pub fn of(arguments: &str) -> Self {
        Self::app((80, 24), "", arguments)
    }

    /// `setup` is shell code to run first. The shell then becomes the app.
    pub fn app(size: (u16, u16), setup: &str, arguments: &str) -> Self {
        let screen = Self::script(size, &format!("{setup}\nexec pasture {arguments}"));
        screen.shows(READY);
        screen
    }

    /// Runs a shell script in an empty folder that is also the home folder.
    pub fn script(size: (u16, u16), script: &str) -> Self {
        let (folder, pty) =
            (TempDir::new().unwrap(), native_pty_system().openpty(pty_size(size)).unwrap());
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.cwd(folder.path());
        command.env_clear();
        command.env("HOME", folder.path());
        command.env(
            "PATH",
            format!("{}:{}", Path::new(PASTURE).parent().unwrap().display(), env!("PATH")),
        );
        for (name, value) in [
            ("TERM", "xterm-256color"),
            ("LANG", "C.UTF-8"),
            ("PROJECT", env!("CARGO_MANIFEST_DIR")),
        ] {
            command.env(name, value);
        }
        let shell = pty.slave.spawn_command(command).unwrap();
        let parser = vt100::Parser::new(side(size.1), side(size.0), 0);
        let seen = Arc::new(Mutex::new(Seen { parser, bytes: Vec::new(), is_listening: true }));
        let (reader, shared) = (pty.master.try_clone_reader().unwrap(), Arc::clone(&seen));
        thread::spawn(move || listen(reader, &shared));
        let writer = pty.master.take_writer().unwrap();
        Self { folder, line: Some((pty.master, writer)), shell, seen }
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.line.as_mut().unwrap().1.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// `button` is 0 for the left one and 2 for the right, 32 more for a drag, 35 for a move, and
    /// 64 or 65 for the wheel.
    pub fn mouse(&mut self, button: u8, (column, row): (u16, u16)) -> &mut Self {
        self.keys(&format!("\x1b[<{button};{};{}M", column + 1, row + 1))
    }

    pub fn click(&mut self, at: (u16, u16)) -> &mut Self {
        self.mouse(0, at).keys(&format!("\x1b[<0;{};{}m", at.0 + 1, at.1 + 1))
    }

    pub fn right_click(&mut self, at: (u16, u16)) -> &mut Self {
        self.mouse(2, at).keys(&format!("\x1b[<2;{};{}m", at.0 + 1, at.1 + 1))
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.keys(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Esc alone, which must not run into the next key.
    #[track_caller]
    pub fn escape(&mut self, gone: &str) -> &mut Self {
        self.shows(gone);
        self.keys(ESC).lacks(gone);
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        self.until(&format!("no {text}"), |screen| (!screen.text().contains(text)).then_some(()));
        self
    }

    /// Waits for words that may be wrapped over several lines of a box.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        self.until(words, |screen| {
            let text = screen.text().replace(['│', '|'], " ");
            text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words).then_some(())
        });
        self
    }

    pub fn rows(&self) -> Vec<String> {
        self.text().lines().map(str::to_owned).collect()
    }

    /// What `pasture` prints in the same folder.
    pub fn output_of(&self, arguments: &str) -> String {
        let mut command = Command::new(PASTURE);
        command.args(arguments.split_whitespace()).current_dir(self.path("")).stdin(Stdio::null());
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let at = self.find(text);
        self.click(at)
    }

    /// The column and row where some text starts, once it is there.
    #[track_caller]
    pub fn find(&self, wanted: &str) -> (u16, u16) {
        self.until(wanted, |screen| {
            let text = screen.text();
            let mut rows = text.lines().zip(0..);
            rows.find_map(|(line, row)| {
                Some((line[..line.find(wanted)?].chars().count() as u16, row))
            })
        })
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        self.find(text);
        self
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, mut found: impl FnMut(&Self) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            if let Some(value) = found(self) {
                return value;
            }
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what:?}:\n{}", self.text());
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn look<T>(&self, read: impl FnOnce(&vt100::Screen) -> T) -> T {
        read(self.seen.lock().unwrap().parser.screen())
    }

    /// Every row ends in a space, so that `tick 1 ` is found wherever it stands.
    pub fn text(&self) -> String {
        self.look(|screen| screen.rows(0, screen.size().1.get()).map(|row| row + " \n").collect())
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.seen.lock().unwrap().bytes.clone()
    }

    /// Every number on screen that follows this word.
    pub fn numbers_after(&self, word: &str) -> Vec<u64> {
        let text = self.text();
        let words: Vec<&str> = text.split_whitespace().collect();
        let pairs = words.windows(2).filter(|pair| pair[0].to_lowercase().ends_with(word));
        pairs
            .filter_map(|pair| pair[1].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
            .collect()
    }

    /// Waits until the counts on screen are the last row of `pasture run` with these arguments.
    #[track_caller]
    pub fn agrees_with(&self, arguments: &str) {
        self.agrees_on(&["sheep", "wolves"], arguments);
    }

    /// The same, for a scenario with these species.
    #[track_caller]
    pub fn agrees_on(&self, species: &[&str], arguments: &str) {
        let table = self.output_of(&format!("run {arguments}"));
        let expected: Vec<u64> =
            table.lines().last().unwrap().split(',').map(|n| n.parse().unwrap()).collect();
        let words = [&["tick", "grass"], species, &["zombies"]].concat();
        let counts = |screen: &Self| -> Vec<u64> {
            let mut counts: Vec<u64> =
                words.iter().flat_map(|word| screen.numbers_after(word)).collect();
            // Zombies are left out where there can be none.
            counts.extend((counts.len() + 1 == words.len()).then_some(0));
            counts
        };
        self.until(&format!("{expected:?}"), |screen| (counts(screen) == expected).then_some(()));
    }

    /// How often the whole screen has been cleared.
    pub fn clearings(&self) -> usize {
        self.seen.lock().unwrap().bytes.windows(4).filter(|it| it == b"\x1b[2J").count()
    }

    /// Waits until the app has drawn a frame of the new size.
    #[track_caller]
    pub fn resize(&mut self, size: (u16, u16)) {
        let before = self.clearings();
        if self.look(|screen| screen.size()) != (side(size.1), side(size.0)) {
            self.seen.lock().unwrap().parser.screen_mut().set_size(side(size.1), side(size.0));
            self.line.as_ref().unwrap().0.resize(pty_size(size)).unwrap();
            self.until("a new frame", |screen| (screen.clearings() > before).then_some(()));
        }
    }

    /// Closes the terminal, as closing its window does. The listener lets go at the next output.
    pub fn hang_up(&mut self) {
        self.seen.lock().unwrap().is_listening = false;
        self.keys(".");
        self.line = None;
    }

    pub fn pid(&self) -> u32 {
        self.shell.process_id().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A file's text, once it has some.
    #[track_caller]
    pub fn file(&self, name: &str) -> String {
        self.until(name, |screen| {
            fs::read_to_string(screen.path(name)).ok().filter(|text| !text.is_empty())
        })
    }
}

/// As a terminal does, it shows a frame only once all of it has come.
fn listen(mut reader: Box<dyn Read + Send>, seen: &Mutex<Seen>) {
    let (mut buffer, mut pending) = ([0; 1 << 14], Vec::new());
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        pending.extend(&buffer[..length]);
        let last = |mark: &[u8]| pending.windows(mark.len()).rposition(|it| it == mark);
        let unfinished = last(b"\x1b[?2026h").filter(|&begun| last(b"\x1b[?2026l") < Some(begun));
        let whole: Vec<u8> = pending.drain(..unfinished.unwrap_or(pending.len())).collect();
        let mut seen = seen.lock().unwrap();
        seen.parser.process(&whole);
        seen.bytes.extend(whole);
        if !seen.is_listening {
            return;
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Ok(None) = self.shell.try_wait() {
            drop(self.shell.kill());
            drop(self.shell.wait());
        }
    }
}
