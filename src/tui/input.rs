//! Keys, the mouse and signals, on one channel that the main loop can sleep on.
//!
//! Reading has a thread of its own because half an escape sequence blocks crossterm's `poll` past
//! its timeout.

use std::{
    io,
    sync::mpsc::{Receiver, channel},
    thread,
};

use crossterm::event::{self, Event};

#[cfg_attr(not(unix), allow(dead_code))]
pub(super) enum Message {
    Event(Event),
    /// The process has been continued after a stop.
    Continued,
    /// Something outside has asked for a stop.
    Stop,
    /// A signal has asked us to end, or the terminal is gone.
    End,
}

/// Signals are caught from this call on. Events are read once `start_reading` is called, which
/// must wait for raw mode.
pub(super) fn listen() -> io::Result<(Receiver<Message>, impl FnOnce())> {
    let (sender, receiver) = channel();
    #[cfg(unix)]
    unix::forward_signals(sender.clone())?;
    #[cfg(windows)]
    super::closing::on_console_closing({
        let sender = sender.clone();
        move || drop(sender.send(Message::End))
    })?;
    let start_reading = move || {
        thread::spawn(move || {
            while event::read().is_ok_and(|event| sender.send(Message::Event(event)).is_ok()) {}
            drop(sender.send(Message::End));
        });
    };
    Ok((receiver, start_reading))
}

#[cfg(unix)]
pub(super) use unix::{stop_job, stop_process};

#[cfg(not(unix))]
pub(super) fn stop_job() {}

#[cfg(not(unix))]
pub(super) fn stop_process() {}

#[cfg(unix)]
mod unix {
    use std::{io, sync::mpsc::Sender, thread};

    use rustix::{
        event::{PollFd, PollFlags, poll},
        process::{Signal, kill_current_process_group},
    };
    use signal_hook::{consts::signal::*, iterator::Signals, low_level::raise};

    use super::Message;

    pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
        let on_hang_up = sender.clone();
        thread::spawn(move || has_hung_up().then(|| on_hang_up.send(Message::End)));
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| match signal {
                SIGTSTP => sender.send(Message::Stop),
                SIGCONT => sender.send(Message::Continued),
                _ => sender.send(Message::End),
            })
        });
        Ok(())
    }

    /// Waits for it. A shell need not pass SIGHUP on, and crossterm spins on a closed terminal.
    fn has_hung_up() -> bool {
        let terminal = io::stdout();
        let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
        let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        polled.is_ok() && watched[0].revents().contains(PollFlags::HUP)
    }

    /// Does what Ctrl-Z does outside raw mode. It comes back to us as [`Message::Stop`].
    pub fn stop_job() {
        crate::tui::terminal::give_back();
        let _ = kill_current_process_group(Signal::TSTP);
    }

    pub fn stop_process() {
        crate::tui::terminal::give_back();
        drop(raise(SIGSTOP));
    }
}
