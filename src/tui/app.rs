//! The app's state, and which part of it each action goes to.

use std::{path::PathBuf, time::Instant};

use ratatui::layout::{Position, Size};

use super::{
    Pace, Session, Theme,
    action::{Action, Draw, Look, Time},
    dialogs::{self, Command, Dialog, Field, Input, Notice, Reply},
    keys,
    layout::Layout,
    state::{Brush, Camera, Tool},
};
use crate::{
    error::{Note, Result},
    formats::Opener,
    grid::Cell,
    model::Edit,
    sim::fresh_seed,
};

const NEW_FUTURE: &str = "A new future begins, without your later edits. Undo brings them back.";

pub(crate) struct App {
    pub session: Session,
    pub(super) pace: Pace,
    pub(super) camera: Camera,
    pub(super) brush: Brush,
    /// The last is on top.
    pub(super) dialogs: Vec<Box<dyn Dialog>>,
    /// Shown until the next key or click.
    pub(super) message: Option<String>,
    pub(super) theme: Theme,
    pub(super) screen: Size,
    pub(super) opener: Opener,
    /// Where a run with unsaved edits was last put by.
    pub(super) kept: Option<PathBuf>,
    pub(super) has_quit: bool,
}

impl App {
    pub fn new(session: Session, pace: Pace, theme: Theme, mut opener: Opener) -> Self {
        Self {
            brush: Brush::new(session.run().scenario().size()),
            session,
            pace,
            camera: Camera::default(),
            dialogs: Vec::new(),
            message: notes_line(&std::mem::take(&mut opener.notes)),
            theme,
            screen: Size::default(),
            opener,
            kept: None,
            has_quit: false,
        }
    }

    fn is_running(&self) -> bool {
        let is_held = self.dialogs.iter().any(|dialog| dialog.holds_the_run());
        !self.pace.is_paused() && !self.has_quit && !is_held
    }

    /// When [`Self::advance`] next has something to do.
    pub(super) fn next_work(&self) -> Option<Instant> {
        let next_tick = self.is_running().then(|| self.pace.next_tick());
        self.session.next_work().into_iter().chain(next_tick).min()
    }

    /// Runs the ticks that are due, but none after `deadline`. True if anything changed.
    pub(super) fn advance(&mut self, deadline: Instant) -> bool {
        self.try_advance(deadline).unwrap_or_else(|error| {
            self.pace.pause();
            self.dialogs.push(Notice::error(&error));
            true
        })
    }

    fn try_advance(&mut self, deadline: Instant) -> Result<bool> {
        let mut has_changed = self.session.catch_up(deadline)?;
        while self.is_running()
            && !self.session.is_travelling()
            && self.pace.take_due_tick(deadline)
        {
            self.session.step()?;
            self.pace.reached(self.session.run().tick());
            has_changed = true;
        }
        Ok(has_changed)
    }

    pub(super) fn apply(&mut self, action: Action) {
        if !matches!(action, Action::Look(Look::Hover(_)) | Action::Draw(Draw::Drag(_))) {
            self.message = None;
        }
        if let Err(error) = self.try_apply(action) {
            self.dialogs.push(Notice::error(&error));
        }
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
            Action::Draw(action) => self.apply_draw(action)?,
            Action::Look(action) => self.apply_look(action),
            Action::Show(panel) => self.dialogs = vec![dialogs::open(panel, self)],
            Action::NewRun => {
                self.execute(Command::Configure(Field::Seed, fresh_seed().to_string()))?
            }
            Action::Quit => self.has_quit = true,
            Action::Suspend => {}
        }
        Ok(())
    }

    /// False if no dialog wants the input.
    fn tell_dialog(&mut self, input: Input) -> Result<bool> {
        let Some(mut dialog) = self.dialogs.pop() else { return Ok(false) };
        let reply = dialog.handle(input, self);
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

    fn apply_time(&mut self, action: Time) {
        self.brush.end_stroke();
        match action {
            Time::PauseOrResume if self.session.stop_travelling() => {}
            Time::PauseOrResume => self.pace.pause_or_resume(),
            Time::Faster | Time::Slower => {
                self.pace.set_speed(self.pace.speed().nudged(action == Time::Faster))
            }
            Time::Restart => {
                self.session.travel_to(0);
                self.pace.restart();
            }
            Time::Step(ticks) => {
                self.pause_at(self.session.destination().saturating_add_signed(ticks))
            }
            Time::GoTo(tick) => self.pause_at(tick),
            Time::Latest => self.pause_at(self.session.furthest()),
        }
    }

    pub(super) fn pause_at(&mut self, tick: u64) {
        self.pace.pause();
        self.session.travel_to(tick);
    }

    fn apply_draw(&mut self, action: Draw) -> Result<()> {
        let viewport = Layout::new(self).field;
        let cells = match action {
            Draw::Choose(_) | Draw::NextTool => {
                self.choose_tool(action);
                Vec::new()
            }
            Draw::Undo => {
                self.brush.end_stroke();
                let was_undone = self.session.undo()?;
                self.message = (!was_undone).then(|| "There is no edit to undo.".to_owned());
                return Ok(());
            }
            Draw::Press(cell) => self.brush.press(cell),
            Draw::Drag(cell) => self.brush.drag(cell),
            Draw::AtCursor => self.brush.press_at_cursor(&viewport),
            Draw::PenUpOrDown => self.brush.pen_up_or_down(&viewport),
            Draw::MoveCursor(right, down) => {
                let cells = self.brush.move_cursor(right, down, &viewport);
                self.camera.reveal(self.brush.cursor(), &viewport);
                cells
            }
        };
        self.use_tool(cells)
    }

    fn choose_tool(&mut self, action: Draw) {
        let mut tools = Tool::all(&self.session.run().scenario().settings.names);
        let chosen = match action {
            Draw::Choose(wanted) => tools.find(|&tool| tool == wanted),
            _ => tools.cycle().skip_while(|&tool| tool != self.brush.tool).nth(1),
        };
        self.message = chosen.is_none().then(|| "This scenario has no such species.".to_owned());
        self.brush.tool = chosen.unwrap_or(self.brush.tool);
    }

    /// A stroke passes over the cells that are closed to the tool.
    fn use_tool(&mut self, mut cells: Vec<Cell>) -> Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        self.session.arrive()?;
        let (state, tool) = (self.session.run().simulation(), self.brush.tool);
        let (names, wanted) = (&state.settings().names, cells.len());
        if let Tool::Put(population) = tool {
            cells.retain(|&cell| state.is_open(cell, population));
            if cells.len() < wanted {
                self.message = Some(format!("That zone is closed to {}.", names.of(population)));
            }
        }
        let edits: Vec<Edit> = cells.into_iter().map(|cell| tool.edit(cell, names)).collect();
        let continues = !edits.is_empty() && self.brush.continues_stroke();
        self.edit(edits, continues)
    }

    pub(super) fn edit(&mut self, edits: Vec<Edit>, continues: bool) -> Result<()> {
        if self.session.edit(edits, continues)? {
            self.message = Some(NEW_FUTURE.to_owned());
        }
        Ok(())
    }

    fn apply_look(&mut self, action: Look) {
        let viewport = Layout::new(self).field;
        match action {
            Look::Hover(cell) => self.brush.hover(cell),
            Look::Zoom { closer, pointer } => {
                let under_pointer = pointer.and_then(|at| viewport.cell_at(Position::from(at)));
                self.camera.zoom(closer, under_pointer.or(self.brush.shown_cursor()), &viewport);
            }
            Look::Fit => self.camera = Camera::default(),
            Look::Pan(right, down) => self.camera.pan(right, down, &viewport),
            Look::Slide(right, down) => self.camera.slide(right, down, &viewport),
        }
    }
}

/// The notes without their excerpts, to fit on the screen.
pub(super) fn notes_line(notes: &[Note]) -> Option<String> {
    let headlines: Vec<String> =
        notes.iter().map(|note| format!("Note: {}.", note.headline())).collect();
    (!notes.is_empty()).then(|| headlines.join(" "))
}
