//! Standard output and standard error, neither of which may make us panic.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::error::{Error, Result, Warning};

pub(super) const STDOUT: &str = "standard output";
/// Work that is over sooner than this gets no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Writes a line on standard error. If that fails, there is nowhere left to say so.
pub(super) fn say(line: impl Display) {
    drop(writeln!(io::stderr(), "{line}"));
}

pub(super) fn say_warnings(warnings: &[Warning]) {
    warnings.iter().for_each(|warning| say(format_args!("note: {warning}")));
}

pub(super) fn print(contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    contents(&mut out).and_then(|()| out.flush()).map_err(|cause| Error::writing(STDOUT, &cause))
}

/// Writes rows with their columns lined up.
pub(super) fn write_table<const N: usize>(
    out: &mut dyn Write,
    rows: &[[String; N]],
) -> io::Result<()> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for row in rows {
        for (text, width) in row[..N - 1].iter().zip(widths) {
            write!(out, "{text:width$}  ")?;
        }
        writeln!(out, "{}", row[N - 1])?;
    }
    Ok(())
}

/// A bar on standard error, if that is a terminal and the work turns out to be long. Dropping it
/// clears it.
pub(super) struct Progress {
    bar: ProgressBar,
    shown: std::sync::Once,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("[{bar:36}] {human_pos}/{human_len} {msg}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.expect("a valid template").progress_chars("=> "))
            .with_message(unit);
        Self { bar, shown: std::sync::Once::new() }
    }

    pub fn advance(&self, done: u64) {
        if self.bar.elapsed() > PATIENCE {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(done);
    }

    /// Takes the bar off the screen while something else is written.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}
