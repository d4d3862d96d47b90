//! Taking the terminal, and giving it back on every way out.

use std::{
    io::{self, BufWriter, Stdout},
    mem::ManuallyDrop,
    sync::atomic::{AtomicBool, Ordering},
};

use crossterm::{
    cursor::Show,
    event::{DisableMouseCapture, EnableMouseCapture},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::{Frame, backend::CrosstermBackend};

/// Shared with the panic hook.
static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// Never dropped, since its `Drop` panics once the terminal has hung up.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal = Self { screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?) };
        terminal.take()?;
        Ok(terminal)
    }

    /// Also after a stop, during which the shell has had the terminal.
    pub fn take(&mut self) -> io::Result<()> {
        give_back();
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // `Terminal::clear` would ask for the cursor's place, and race the input thread.
        let area = self.screen.size()?.into();
        self.screen.resize(area)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if TAKEN.load(Ordering::SeqCst) {
            self.screen.draw(render)?;
        }
        Ok(())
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
        drop(execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show));
        drop(disable_raw_mode());
    }
}
