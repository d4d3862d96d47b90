//! Being asked to stop: by Ctrl-C, by `kill` or a job's time limit, or by the terminal closing.

use std::{
    ffi::c_int,
    io,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

#[derive(Default)]
pub(super) struct StopRequest {
    pub is_made: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl StopRequest {
    /// From now on, such signals only set the flag. Where they cannot be caught, they still kill.
    pub fn listen() -> Self {
        let request = Self::default();
        for signal in [SIGINT, SIGTERM] {
            drop(request.catch(signal));
        }
        drop(request.listen_to_system());
        request
    }

    fn catch(&self, signal: c_int) -> io::Result<()> {
        flag::register_usize(signal, Arc::clone(&self.signal), signal as usize)?;
        flag::register(signal, Arc::clone(&self.is_made)).map(drop)
    }

    /// Ends the program as the signal would have, since only then does a shell leave a loop of
    /// commands. Work that was complete ends so only for Ctrl-C. Where that cannot be done, it gives
    /// the status that shells would show.
    pub fn obey(&self, was_cut_short: bool) -> Option<ExitCode> {
        let is_made = self.is_made.load(Ordering::SeqCst);
        let signal = self.signal.load(Ordering::SeqCst) as c_int;
        (is_made && (was_cut_short || signal == SIGINT)).then(|| {
            #[cfg(unix)]
            drop(signal_hook::low_level::emulate_default_handler(signal));
            ExitCode::from(128 + signal as u8)
        })
    }

    #[cfg(unix)]
    fn listen_to_system(&self) -> io::Result<()> {
        if !unix::ignores_hang_ups() {
            self.catch(signal_hook::consts::SIGHUP)?;
        }
        unix::end_if_asked_again()
    }

    /// Ctrl-Break is left to end the program at once.
    #[cfg(windows)]
    fn listen_to_system(&self) -> io::Result<()> {
        let (is_made, signal) = (Arc::clone(&self.is_made), Arc::clone(&self.signal));
        crate::tui::on_console_closing(move || {
            signal.store(SIGTERM as usize, Ordering::SeqCst);
            is_made.store(true, Ordering::SeqCst);
        })
    }
}

/// Makes a write past `ulimit -f` fail as any other does. It would otherwise kill the program.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    drop(flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}

#[cfg(unix)]
mod unix {
    use std::{
        io::{self, IsTerminal},
        thread,
        time::{Duration, Instant},
    };

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    use crate::host::output::discard_drafts;

    /// Signals this close together are one request: `timeout` sends two, and wrappers add theirs.
    const ECHO: Duration = Duration::from_secs(1);

    pub fn end_if_asked_again() -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        let watch = move || {
            let mut first = None;
            for signal in &mut signals {
                if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                    discard_drafts();
                    drop(emulate_default_handler(signal));
                }
            }
        };
        thread::Builder::new().spawn(watch).map(drop)
    }

    /// As under `nohup`, which a handler would undo. Only Linux tells safe code; elsewhere the sign
    /// is that `nohup` takes standard error off the terminal.
    pub fn ignores_hang_ups() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask >> (SIGHUP - 1) & 1 == 1,
            None => !io::stderr().is_terminal(),
        }
    }
}
