//! The end of a Windows console, which sends no signal.

use std::{future::poll_fn, io, task::Poll, thread};

use tokio::{runtime, signal::windows};

/// Calls `react` when the window is closed, the user logs off or the system shuts down. The program
/// then has about five seconds.
///
/// Windows ends a process as soon as its handler returns. Those of `signal-hook` and `ctrlc` return
/// at once, while that of `tokio` waits.
pub(crate) fn on_console_closing(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread().build()?;
    let (mut close, mut log_off, mut shut_down) =
        (windows::ctrl_close()?, windows::ctrl_logoff()?, windows::ctrl_shutdown()?);
    let wait = move || {
        runtime.block_on(poll_fn(|task| {
            let events =
                [close.poll_recv(task), log_off.poll_recv(task), shut_down.poll_recv(task)];
            if events.iter().any(Poll::is_ready) { Poll::Ready(()) } else { Poll::Pending }
        }));
        react();
    };
    thread::Builder::new().spawn(wait).map(drop)
}
