//! The app: where each action goes, and what the screen does about the session's outcomes.

mod looking;
mod saving;

use crate::{
    error::Warning,
    model::decimal::parse_number,
    session::{Outcome, Slider, ranged_parameters},
    tui::{
        advice::{warnings_text, with_tip},
        dialogs::{self, Dialog, Notice, Reply},
        keys,
        layout::Layout,
        prelude::*,
    },
};

pub(crate) struct App {
    pub(super) state: State,
    pub(super) dialogs: Vec<Box<dyn Dialog>>,
    /// For the terminal to put on the clipboard.
    pub(super) copied: Option<String>,
    pub(super) has_quit: bool,
    /// Whether it quits as soon as the tasks are done.
    is_quitting: bool,
    tasks: Vec<saving::Task>,
}

impl App {
    pub fn new(session: Session, theme: Theme, warnings: &[Warning]) -> Self {
        let mut state = State::new(session, theme);
        state.message = warnings_text(warnings);
        let (dialogs, tasks) = (Vec::new(), Vec::new());
        Self { state, dialogs, copied: None, has_quit: false, is_quitting: false, tasks }
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.state.session
    }

    fn layout(&self) -> Layout {
        Layout::new(&self.state, &self.dialogs)
    }

    /// How soon [`Self::advance`] has something to do.
    pub(super) fn next_work(&self) -> Option<Duration> {
        let saving = (!self.tasks.is_empty()).then_some(saving::POLL_INTERVAL);
        let waits = [self.state.session.next_work(), saving, self.state.time_left_for_message()];
        waits.into_iter().flatten().min()
    }

    /// Does a slice of the work that is due. True if anything changed.
    pub(super) fn advance(&mut self) -> bool {
        let has_faded = self.state.time_left_for_message() == Some(Duration::ZERO);
        self.state.message.take_if(|_| has_faded);
        let is_held = self.has_quit || self.dialogs.iter().any(|dialog| dialog.holds_the_run());
        self.state.session.hold(is_held);
        let advanced = self.run_ticks().and_then(|has_run| Ok(self.poll_tasks()? || has_run));
        let has_changed = advanced != Ok(false) || has_faded;
        match advanced {
            Err(error) if self.state.session.live().fault().is_some() && !self.edits_text() => {
                self.dialogs.push(Notice::fault(&error));
            }
            other => self.show_failure(other),
        }
        has_changed
    }

    fn edits_text(&self) -> bool {
        dialogs::edits_text(&self.dialogs)
    }

    /// Has the session work out the measures that are about to be drawn, and no others.
    pub(super) fn watch_measures(&mut self) {
        let charted = self.layout().charted(&self.state);
        self.state.session.watch(&charted);
    }

    fn run_ticks(&mut self) -> Result<bool> {
        let Some(outcomes) = self.state.session.advance()? else { return Ok(false) };
        if let Some(follower) = self.state.follower().filter(|it| it.status == Status::Alive) {
            let (cell, viewport) = (follower.animal.cell, self.layout().viewport);
            self.state.camera.reveal(cell, &viewport);
        }
        outcomes.into_iter().try_for_each(|outcome| self.show(outcome)).map(|()| true)
    }

    pub(super) fn apply(&mut self, action: Action) {
        if !matches!(action, Action::Look(Look::Hover(_)) | Action::Point(Point::Drag(_))) {
            self.state.message = None;
        }
        let applied = self.try_apply(action);
        self.show_failure(applied);
    }

    fn show_failure<T>(&mut self, result: Result<T>) {
        self.dialogs.extend(result.err().map(|error| Notice::error(&error)));
    }

    fn try_apply(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Key(key) => {
                let is_taken = match keys::in_dialog(key) {
                    Some(input) => self.tell_dialog(input)?,
                    None => !self.dialogs.is_empty(),
                };
                if let Some(action) = keys::bound(key).filter(|_| !is_taken) {
                    self.try_apply(action)?;
                }
            }
            Action::Paste(text) => self.paste(text)?,
            Action::Dialog(input) => drop(self.tell_dialog(input)?),
            Action::Do(command) => self.send(command)?,
            Action::GoTo(tick) => self.send(Command::GoTo(parse_number(&tick)?))?,
            Action::Save(product, path) => self.save(product, path)?,
            Action::Overwrite(product, path) => self.write(product, path)?,
            Action::Slide { slider, share, is_held } => self.slide(slider, share, is_held)?,
            Action::Point(action) => self.apply_point(action)?,
            Action::Look(action) => self.apply_look(action),
            Action::Arrange(action) => self.apply_arrange(action),
            Action::Show(_) if !action.suits(&self.state.session) => {
                self.state.say("This scenario has no use for that.");
            }
            Action::Show(panel) => {
                self.state.cursor.hovered = None;
                self.dialogs = vec![dialogs::open(panel, &self.state)];
            }
            Action::Ask(question, command) => {
                self.dialogs.push(Notice::question(question, Action::Do(command)));
            }
            Action::Escape => {
                self.state.cursor = Cursor::hidden_at(self.state.cursor.cell);
                self.state.panes.are_hidden = false;
                self.send(Command::PutAway)?;
            }
            Action::Quit => self.quit()?,
            Action::Redraw | Action::Suspend => {}
        }
        Ok(())
    }

    /// The change is made when the slider is let go, and so is one step of undo.
    fn slide(&mut self, place: usize, share: f64, is_held: bool) -> Result<()> {
        let State { session, held_slider, .. } = &mut self.state;
        let control = ranged_parameters(session.run().view().settings()).nth(place);
        let Some(control) = control else { return Ok(()) };
        *held_slider =
            Slider::of(&control, session).map(|it| (place, it.value_at(share).to_owned()));
        match held_slider.take_if(|_| !is_held).filter(|it| it.1 != control.value(session)) {
            Some((_, value)) => self.send(Command::Set(control.key().to_owned(), value)),
            None => Ok(()),
        }
    }

    /// Pasted text is for a dialog, or else a pattern to stamp. It never acts as keys.
    fn paste(&mut self, text: String) -> Result<()> {
        let line = Some(text.trim()).filter(|it| !it.contains(['\n', '\r']));
        let line = if self.edits_text() { Some(text.as_str()) } else { line };
        if !line.map_or(Ok(false), |line| self.tell_dialog(Input::Paste(line)))? {
            self.send(Command::Paste(text))?;
            self.dialogs.clear();
        }
        Ok(())
    }

    /// False if no dialog wants the input.
    fn tell_dialog(&mut self, input: Input) -> Result<bool> {
        let Some(mut dialog) = self.dialogs.pop() else { return Ok(false) };
        let reply = dialog.handle(input, &self.state, self.layout().for_dialogs);
        if let Some(key) = dialog.setting() {
            self.state.last_setting = Some(key.to_owned());
        }
        if matches!(reply, Reply::Stay | Reply::StayAndPass | Reply::StayAndDo(_)) {
            self.dialogs.push(dialog);
        }
        match reply {
            Reply::Stay | Reply::Close => Ok(true),
            Reply::StayAndPass => Ok(false),
            Reply::CloseAndPass => self.tell_dialog(input),
            Reply::CloseAndDo(action) => {
                self.send(Command::Arrive)?;
                self.try_apply(action).map(|()| true)
            }
            Reply::StayAndDo(action) => {
                self.send(Command::Arrive)?;
                match (self.try_apply(action), self.dialogs.last_mut()) {
                    (done, Some(dialog)) => dialog.hear(done, &self.state).map(|()| true),
                    (done, None) => done.map(|()| true),
                }
            }
        }
    }

    fn send(&mut self, command: Command) -> Result<()> {
        if let Command::Load { name, is_bundled: false, .. } = &command {
            refuse_stream(name)?;
        }
        self.state.cursor.is_pen_down &= command != Command::Clear;
        let had_pen = self.state.tool().is_pen();
        for outcome in self.state.session.apply(command)? {
            if let Outcome::Chosen(tool) = outcome {
                self.state.cursor.is_pen_down &= had_pen && tool.is_pen();
            }
            self.show(outcome)?;
        }
        Ok(())
    }

    fn show(&mut self, outcome: Outcome) -> Result<()> {
        let state = &mut self.state;
        match outcome {
            Outcome::Message(text) => state.say(text),
            Outcome::Tip(tip) => state.message = state.message.as_ref().map(|it| with_tip(it, tip)),
            Outcome::Warning(warning) => state.say(warnings_text(&[warning]).unwrap_or_default()),
            Outcome::Copied(text) => (self.copied, state.cursor.is_pen_down) = (Some(text), false),
            Outcome::Lifted(cell) => {
                state.cursor = Cursor { is_shown: true, ..Cursor::hidden_at(cell) }
            }
            Outcome::Chosen(tool) => return self.point_with(tool),
            Outcome::Compared => self.apply_arrange(Arrange::Chart(Chart::Compare)),
            Outcome::Following => self.show_animal(),
            Outcome::NewSize => {
                state.camera = Camera::default();
                state.cursor = Cursor::amid(state.session.run().scenario().size());
            }
            // The settings panel has rows for the species that it was opened with.
            Outcome::NewNames if dialogs::shows_settings(&self.dialogs) => self.dialogs.clear(),
            Outcome::NewNames => {}
        }
        Ok(())
    }
}

/// Reading a pipe or a device could hold up the app for ever.
fn refuse_stream(name: &Path) -> Result<()> {
    if name == Path::new("-") || name.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error::new(format!("{} is not an ordinary file", name.display()))
            .help("copy what it holds into a file, and choose that"));
    }
    Ok(())
}
