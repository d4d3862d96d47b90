//! The app: its state and dialogs, and which part each action goes to.

mod beginning;
mod configuring;
mod drawing;
mod loading;
mod looking;
mod saving;
mod timing;

use std::{path::PathBuf, time::Instant};

use super::{
    action::{Action, Draw, Input, Look},
    advice::warnings_text,
    dialogs::{self, Command, Dialog, Notice, Reply},
    keys,
    layout::Layout,
    state::{Pace, Session, State, Tool},
    theme::Theme,
};
use crate::{error::Result, formats::Opener, model::decimal::parse_number};

pub(crate) struct App {
    pub(super) state: State,
    /// The last is on top.
    pub(super) dialogs: Vec<Box<dyn Dialog>>,
    /// For the terminal to put on the clipboard.
    pub(super) copied: Option<String>,
    pub(super) has_quit: bool,
    opener: Opener,
    /// The runs that loads and restarts replaced, the latest last.
    earlier: Vec<beginning::Replaced>,
    saving: saving::Saving,
    /// Where a run with unsaved edits was last put by.
    kept: Option<PathBuf>,
}

impl App {
    pub fn new(session: Session, pace: Pace, theme: Theme, mut opener: Opener) -> Self {
        let mut state = State::new(session, pace, theme);
        state.brush.tool = Tool::usual(&state.settings().names);
        state.message = warnings_text(&std::mem::take(&mut opener.warnings));
        let (dialogs, earlier, saving) = (Vec::new(), Vec::new(), saving::Saving::default());
        Self { state, dialogs, copied: None, has_quit: false, opener, earlier, saving, kept: None }
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.state.session
    }

    fn layout(&self) -> Layout {
        Layout::new(&self.state, dialogs::shows_settings(&self.dialogs))
    }

    /// When [`Self::advance`] next has something to do.
    pub(super) fn next_work(&self) -> Option<Instant> {
        let next_tick = self.is_running().then(|| self.state.pace.next_tick());
        let others =
            [self.state.session.next_work(), self.saving.next_look(), self.state.message_ends()];
        others.into_iter().chain([next_tick]).flatten().min()
    }

    /// Runs the ticks that are due, but none after `deadline`. True if anything changed.
    pub(super) fn advance(&mut self, deadline: Instant) -> bool {
        let has_faded = self.state.message_ends().is_some_and(|end| end <= Instant::now());
        self.state.message.take_if(|_| has_faded);
        let advanced = self.run_ticks(deadline).and_then(|ran| Ok(self.watch_saving()? || ran));
        has_faded
            | advanced.unwrap_or_else(|error| {
                self.state.pace.pause();
                self.dialogs.push(Notice::error(&error));
                true
            })
    }

    pub(super) fn apply(&mut self, action: Action) {
        if !matches!(action, Action::Look(Look::Hover(_)) | Action::Draw(Draw::Drag(_))) {
            self.state.message = None;
        }
        let applied = self.try_apply(action);
        self.show_failure(applied);
    }

    /// Pasted text is a line for a dialog, or else a pattern to stamp. It never acts as keys.
    pub(super) fn paste(&mut self, text: &str) {
        self.state.message = None;
        let line = Some(text.trim()).filter(|it| !it.contains(['\n', '\r']));
        let is_typed = line.zip(self.dialogs.last_mut()).is_some_and(|(line, it)| it.paste(line));
        if !is_typed {
            let taken = self.take_pasted_pattern(text);
            self.show_failure(taken);
        }
    }

    fn show_failure(&mut self, outcome: Result<()>) {
        self.dialogs.extend(outcome.err().map(|error| Notice::error(&error)));
    }

    fn try_apply(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Key { code, shift } => {
                let is_taken = match keys::in_dialog(code) {
                    Some(input) => self.tell_dialog(input)?,
                    None => !self.dialogs.is_empty(),
                };
                if let Some(action) = keys::bound(code, shift).filter(|_| !is_taken) {
                    self.try_apply(action)?;
                }
            }
            Action::Dialog(input) => drop(self.tell_dialog(input)?),
            Action::Time(action) => self.apply_time(action),
            Action::Begin(action) => self.apply_begin(action)?,
            Action::Draw(action) => self.apply_draw(action)?,
            Action::Look(action) => self.apply_look(action),
            Action::Arrange(action) => self.apply_arrange(action),
            Action::Show(panel) => {
                self.state.brush.hover(None);
                self.dialogs = vec![dialogs::open(panel, &self.state)];
            }
            Action::Escape => self.escape(),
            Action::Quit => self.quit(),
            Action::Suspend => {}
        }
        Ok(())
    }

    /// False if no dialog wants the input.
    fn tell_dialog(&mut self, input: Input) -> Result<bool> {
        let Some(mut dialog) = self.dialogs.pop() else { return Ok(false) };
        let reply = dialog.handle(input, self.layout().context(&self.state));
        if matches!(reply, Reply::Stay | Reply::StayAndPass | Reply::StayAndDo(_)) {
            self.dialogs.push(dialog);
        }
        match reply {
            Reply::Stay | Reply::Close => Ok(true),
            Reply::StayAndPass => Ok(false),
            Reply::CloseAndPass => self.tell_dialog(input),
            Reply::StayAndDo(command) | Reply::CloseAndDo(command) => {
                self.execute(command).map(|()| true)
            }
        }
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        self.state.brush.end_stroke();
        self.state.session.arrive()?;
        match command {
            Command::Act(action) => self.try_apply(action),
            Command::Load { wanted, name, is_bundled } => self.load(wanted, &name, is_bundled),
            Command::Configure(field, value) => self.configure(field, &value),
            Command::Save { product, path, may_replace } => self.save(product, path, may_replace),
            Command::GoTo(tick) => parse_number(&tick).map(|tick| self.pause_at(tick)),
        }
    }

    fn say_warnings(&mut self) {
        warnings_text(&std::mem::take(&mut self.opener.warnings))
            .into_iter()
            .for_each(|it| self.state.say(it));
    }
}
