//! Waiting, ticking and drawing.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    process::ExitCode,
    sync::mpsc::Receiver,
    time::Instant,
};

use crossterm::event::{Event, KeyEvent, KeyEventKind};

use super::{app::App, draw, input::*, keys, mouse::Mouse, prelude::*, terminal::Terminal};

/// The least time between two frames, unless a key is to be answered.
const FRAME: Duration = Duration::from_micros(16_667);
/// What a Rust program exits with after a panic.
const PANICKED: u8 = 101;

/// Shows the app until it quits. It returns after a panic too, so that edits can still be kept.
pub(crate) fn show(app: &mut App) -> Result<ExitCode> {
    let (messages, start_reading) = listen().map_err(unusable)?;
    let terminal = Terminal::open().map_err(unusable)?;
    start_reading();
    let (mouse, next_frame) = (Mouse::default(), Instant::now());
    let mut main = EventLoop { app, terminal, messages, mouse, is_stale: true, next_frame };
    match catch_unwind(AssertUnwindSafe(|| main.run())) {
        Ok(ended) => ended.map(|()| ExitCode::SUCCESS).map_err(unusable),
        Err(_) => Ok(PANICKED.into()),
    }
}

fn unusable(cause: io::Error) -> Error {
    Error::new(format!("cannot use the terminal: {cause}")).help("`pasture run` needs none")
}

struct EventLoop<'a> {
    app: &'a mut App,
    terminal: Terminal,
    messages: Receiver<Message>,
    mouse: Mouse,
    is_stale: bool,
    next_frame: Instant,
}

impl EventLoop<'_> {
    fn run(&mut self) -> io::Result<()> {
        self.app.state.screen = crossterm::terminal::size()?.into();
        while !self.app.has_quit {
            self.draw_if_due()?;
            let mut message = self.wait();
            while let Some(next) = message.filter(|_| !self.app.has_quit) {
                self.handle(next)?;
                self.is_stale = true;
                message = self.messages.try_recv().ok();
            }
            self.is_stale |= self.app.advance();
        }
        Ok(())
    }

    fn draw_if_due(&mut self) -> io::Result<()> {
        if self.is_stale && Instant::now() >= self.next_frame {
            self.terminal.draw(|buffer| {
                self.app.state.screen = buffer.area.as_size();
                self.app.watch_measures();
                draw::screen(&self.app.state, &self.app.dialogs, buffer);
            })?;
            (self.is_stale, self.next_frame) = (false, Instant::now() + FRAME);
        }
        Ok(())
    }

    /// Sleeps until there is input or something is due. While paused, that may be for ever.
    fn wait(&self) -> Option<Message> {
        let to_frame = self.next_frame.saturating_duration_since(Instant::now());
        let waits = self.app.next_work().into_iter().chain(self.is_stale.then_some(to_frame));
        // The channel never closes before `Message::End` has come.
        self.messages.recv_timeout(waits.min().unwrap_or(Duration::MAX)).ok()
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Event(Event::Key(key)) if key.kind != KeyEventKind::Release => self.press(key),
            Message::Event(Event::Mouse(event)) => {
                if let Some(action) = self.mouse.action(event, &self.app.state, &self.app.dialogs) {
                    self.app.apply(action);
                }
            }
            Message::Event(Event::Paste(text)) => self.app.apply(Action::Paste(text)),
            Message::Event(_) => {}
            Message::Continued => self.terminal.take()?,
            Message::Stop => stop_process(),
            Message::End => self.app.has_quit = true,
        }
        self.app.copied.take().map_or(Ok(()), |text| self.terminal.copy(&text))
    }

    fn press(&mut self, key: KeyEvent) {
        // Lets a test see that the terminal comes back after a panic.
        assert!(std::env::var_os("PASTURE_TEST_PANIC").is_none(), "a panic on request");
        (self.app.state.pointer, self.next_frame) = (None, Instant::now());
        for action in keys::actions(key) {
            match action {
                Action::Suspend => stop_job(),
                Action::Redraw => self.terminal.forget_frame(),
                _ => self.app.apply(action),
            }
        }
    }
}
