//! Taking the terminal, and giving it back on every way out.

use std::{
    io::{self, BufWriter, Stdout, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use crossterm::{cursor, event, execute, queue, terminal};
use ratatui::{buffer::Buffer, layout::Rect};

use super::{escapes::write_changes, theme::is_gnu_screen};

/// GNU screen prints what is left of a long sequence, but passes short pieces on to its terminal.
const SCREEN_PIECE: usize = 76;

/// Shared with the panic hook.
static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    out: BufWriter<Stdout>,
    shown: Buffer,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let mut terminal = Self { out, shown: Buffer::default() };
        terminal.take()?;
        Ok(terminal)
    }

    /// Also after a stop, during which the shell has had the terminal.
    pub fn take(&mut self) -> io::Result<()> {
        give_back();
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        self.shown = Buffer::default();
        execute!(self.out, terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        execute!(self.out, event::EnableBracketedPaste, cursor::Hide)
    }

    /// Asks the terminal to put text on the clipboard, which also works over SSH. Not all do.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        let request = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
        if is_gnu_screen() {
            for piece in request.as_bytes().chunks(SCREEN_PIECE) {
                self.out.write_all(&[&b"\x1bP"[..], piece, b"\x1b\\"].concat())?;
            }
        } else {
            self.out.write_all(request.as_bytes())?;
        }
        self.out.flush()
    }

    /// The next is drawn whole, over whatever else has been written to the screen.
    pub fn forget_frame(&mut self) {
        self.shown = Buffer::default();
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let (columns, rows) = terminal::size()?;
        let mut next = Buffer::empty(Rect::new(0, 0, columns, rows));
        queue!(self.out, terminal::BeginSynchronizedUpdate)?;
        if next.area != self.shown.area {
            queue!(self.out, terminal::Clear(terminal::ClearType::All))?;
            self.shown = next.clone();
        }
        render(&mut next);
        write_changes(&mut self.out, &self.shown, &next)?;
        self.shown = next;
        execute!(self.out, terminal::EndSynchronizedUpdate)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// After a hang-up these calls fail, and there is then nothing to restore.
pub(super) fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        drop(execute!(io::stdout(), event::DisableBracketedPaste, event::DisableMouseCapture));
        drop(execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show));
        drop(terminal::disable_raw_mode());
    }
}
