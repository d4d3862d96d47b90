//! The settings panel, which lets the run go on.

use super::{editor::Editor, *};
use crate::session::{Control, ControlRow, Group};

const WIDTH: u16 = 56;
const NAME_WIDTH: u16 = 21;
/// The values that are typed as words.
const WORDS: [&str; 9] = ["max", "never", "none", "wrap", "wall", "yes", "no", "true", "false"];
const BUTTONS: &[(&str, Input)] = &[
    ("-", Input::Nudge(false)),
    ("+", Input::Nudge(true)),
    ("Edit", Input::Accept),
    ("Close", Input::Close),
];

pub(in crate::tui) struct SettingsPanel {
    groups: Vec<Group>,
    group: usize,
    /// One past the group's rows is the row that unfolds the others.
    focus: usize,
    typed: String,
    /// The value under a slider that is still held.
    held: Option<String>,
    editor: Option<Editor>,
    /// The group and the row of a typed value that is being applied, once the focus has moved on.
    left: Option<(usize, usize)>,
}

impl SettingsPanel {
    /// It opens on whatever has stopped the run, or else where it was closed.
    pub fn new(state: &State) -> Self {
        let fault = state.session.live().fault();
        let mut panel = Self::at(fault.or(state.last_setting.as_deref()), state);
        if fault.is_some() && panel.setting() == fault {
            panel.editor = panel.new_editor(state);
        }
        panel
    }

    fn at(key: Option<&str>, state: &State) -> Self {
        let mut groups = Group::all(state.settings());
        let found = groups.iter_mut().enumerate().find_map(|(at, it)| Some((at, it.reveal(key?)?)));
        let (group, focus) = found.unwrap_or_default();
        Self { groups, group, focus, typed: String::new(), held: None, editor: None, left: None }
    }

    /// For the row with the focus, unless that names a file.
    fn new_editor(&self, state: &State) -> Option<Editor> {
        let control = &self.focused()?.control;
        control.setting().filter(|it| !it.is_map()).and_then(|_| Editor::new(control, state))
    }

    fn focused(&self) -> Option<&ControlRow> {
        self.groups[self.group].rows.get(self.focus)
    }

    fn length(&self) -> usize {
        let Group { rows, folded, .. } = &self.groups[self.group];
        rows.len() + usize::from(!folded.is_empty())
    }

    /// The arrows go on from the end of one group into the next.
    fn steer(&mut self, input: Input) {
        let (groups, length) = (self.groups.len(), self.length());
        self.held = None;
        match input {
            Input::ClickTab(group) => (self.group, self.focus) = (group, 0),
            Input::Tab(by) => {
                (self.group, self.focus) = ((self.group + groups).strict_add_signed(by) % groups, 0)
            }
            Input::Move(1) if self.focus + 1 == length && self.group + 1 < groups => {
                (self.group, self.focus) = (self.group + 1, 0);
            }
            Input::Move(-1) if self.focus == 0 && self.group > 0 => {
                self.group -= 1;
                self.focus = self.length() - 1;
            }
            _ => input.steer(&mut self.focus, length),
        }
    }

    fn sheet_row(&self, row: &ControlRow, has_focus: bool, state: &State) -> Row {
        let (session, held) = (&state.session, self.held.clone().filter(|_| has_focus));
        let value = held.unwrap_or(row.control.value(session));
        let is_changed = row.control.is_changed(session);
        Row {
            style: if is_changed { state.theme.notice() } else { Style::new() },
            is_pair: false,
            name: format!(
                "{}{}",
                row.control.label(state.settings()),
                if is_changed { " !" } else { "" }
            ),
            slider: row.slider(session).map(|slider| slider.share_of(&value)),
            detail: match has_focus && !self.typed.is_empty() {
                true => format!("{}_{}", self.typed, row.control.unit(&self.typed, session)),
                false => row.control.in_words(&value),
            },
        }
    }

    /// Applies what has been typed, on the way to another row or out of the panel.
    fn leave_row(&mut self, input: Input, state: &State) -> Reply {
        let reply = if self.typed.trim().is_empty() {
            Reply::Stay
        } else {
            self.change(Input::Accept, state)
        };
        match (input, reply) {
            (Input::Close, Reply::StayAndDo(action)) => Reply::CloseAndDo(action),
            (Input::Close, _) => Reply::Close,
            (_, Reply::StayAndDo(action)) => {
                self.left = Some((self.group, self.focus));
                self.steer(input);
                Reply::StayAndDo(action)
            }
            _ => {
                self.typed.clear();
                self.steer(input);
                let unfolds = matches!(input, Input::Click(_)) && self.focused().is_none();
                if unfolds { self.change(input, state) } else { Reply::Stay }
            }
        }
    }

    /// Whether a key begins a value, or else keeps its usual meaning.
    fn begins_value(&self, key: char, session: &Session) -> bool {
        let Some(row) = self.focused() else { return false };
        if let Control::Setting(setting) = &row.control {
            if setting.is_map() || session.live().settings().takes_names(setting) {
                return key.is_alphanumeric() || "./~".contains(key);
            } else if row.slider(session).is_none() && "BbSsa".contains(key) {
                return true;
            }
        }
        matches!(key, '0'..='9' | '.' | '#') || WORDS.iter().any(|word| word.starts_with(key))
    }

    /// The value that some input gives to the row with the focus.
    fn value_for(&mut self, input: Input, session: &Session) -> Option<String> {
        let row = self.focused()?;
        match input {
            Input::Nudge(up) => Some(row.control.nudged(up, session)),
            Input::Type(sign @ ('+' | '-')) => Some(row.control.nudged(sign == '+', session)),
            Input::Slide { share, is_held, .. } => {
                self.held = Some(row.slider(session)?.value_at(share).to_owned());
                self.held.take_if(|_| !is_held)
            }
            _ => Some(match (self.typed.trim(), row.control.value(session).parse::<bool>()) {
                ("yes", Ok(_)) => "true".to_owned(),
                ("no", Ok(_)) => "false".to_owned(),
                ("", Ok(present)) => (!present).to_string(),
                ("", Err(_)) => return None,
                (typed, _) => format!("{typed}{}", row.control.unit(&self.typed, session)),
            }),
        }
    }

    fn change(&mut self, input: Input, state: &State) -> Reply {
        let value = self.value_for(input, &state.session);
        if input == Input::Accept && value.is_none() {
            self.editor = self.new_editor(state);
        }
        let Some(ControlRow { control, .. }) = self.focused() else {
            self.groups[self.group].unfold();
            return Reply::Stay;
        };
        let Some(mut value) = value.filter(|value| *value != control.value(&state.session)) else {
            self.typed.clear();
            return Reply::Stay;
        };
        if matches!(control, Control::Setting(setting) if setting.is_map()) {
            value = typed_path(&value).to_string_lossy().into_owned();
        }
        Reply::StayAndDo(Action::Do(Command::Set(control.key().to_owned(), value)))
    }

    /// That of the parameters is low, so that the field can be seen while they are moved.
    fn sizes(&self, state: &State) -> (usize, u16) {
        let rows = &self.groups[self.group].rows;
        if self.group > 0 || state.settings().parameters.is_empty() {
            return (self.groups.iter().map(|it| it.rows.len() + 1).max().unwrap_or(0), 2);
        }
        let lines =
            |row: &ControlRow| wrapped(&row.control.meaning(state.settings()), WIDTH - 4).len();
        (0, self.focused().map_or(1, lines).max(rows.len().min(2)) as u16)
    }
}

impl Dialog for SettingsPanel {
    fn sheet(&self, state: &State, room: Rect) -> Sheet {
        if let Some(editor) = &self.editor {
            return editor.sheet(room);
        }
        let (min_rows, footer_rows) = self.sizes(state);
        let Group { rows, folded, .. } = &self.groups[self.group];
        let row = |(at, row)| self.sheet_row(row, at == self.focus, state);
        let rows = rows.iter().enumerate().map(row);
        let more = Row::text(state.theme.quiet(), format!("{} more...", folded.len()));
        let unfolds = "Enter shows the other settings.".to_owned();
        Sheet {
            tabs: self.groups.iter().map(|group| group.name.clone()).collect(),
            chosen_tab: self.group,
            rows: rows.chain((!folded.is_empty()).then_some(more)).collect(),
            focus: Some(self.focus),
            min_rows,
            name_width: NAME_WIDTH,
            footer: vec![
                self.focused().map_or(unfolds, |row| row.control.meaning(state.settings())),
            ],
            footer_rows,
            width: WIDTH,
            is_over_field: true,
            ..Sheet::new("Settings", BUTTONS)
        }
    }

    fn handle(&mut self, input: Input, state: &State, room: Rect) -> Reply {
        if let Some(editor) = &mut self.editor {
            let present = || state.session.draft(editor.draft.key());
            match input {
                Input::Accept if !present().is_ok_and(|it| it.text() == editor.draft.text()) => {
                    return Reply::StayAndDo(Action::Do(editor.draft.command()));
                }
                Input::Accept | Input::Cancel => self.editor = None,
                _ => editor.edit(input, room),
            }
            return Reply::Stay;
        }
        let (session, is_typing) = (&state.session, !self.typed.is_empty());
        match input {
            Input::Type(key) if is_typing || self.begins_value(key, session) => {
                self.typed.push(key)
            }
            Input::Type('e') | Input::Cancel if !is_typing => return Reply::Close,
            Input::Type('+' | '-') | Input::Nudge(_) | Input::Accept => {
                return self.change(input, state);
            }
            Input::Type(_) => return Reply::StayAndPass,
            _ if input.edit(&mut self.typed) => {}
            Input::Slide { .. } => {
                self.typed.clear();
                self.steer(input);
                return self.change(input, state);
            }
            Input::Cancel | Input::Delete | Input::DeleteWord => self.typed.clear(),
            _ => return self.leave_row(input, state),
        }
        Reply::Stay
    }

    fn holds_the_run(&self) -> bool {
        false
    }

    fn edits_text(&self) -> bool {
        self.editor.is_some()
    }

    fn setting(&self) -> Option<&str> {
        Some(self.focused()?.control.key())
    }

    /// A formula that is refused stays in the editor. Text that is taken may have changed the rows.
    fn hear(&mut self, result: Result<()>, state: &State) -> Result<()> {
        let typed = std::mem::take(&mut self.typed);
        if let Some(row) = self.left.take().filter(|_| result.is_err()) {
            (self.group, self.focus) = row;
        }
        let takes_formula = |row: &ControlRow| row.control.takes_formula(state.settings());
        if result.is_err() && !typed.is_empty() && self.focused().is_some_and(takes_formula) {
            self.editor = self.new_editor(state);
            self.editor.iter_mut().for_each(|it| it.draft.replace(&typed));
        }
        match (result, &mut self.editor) {
            (Err(error), Some(editor)) => editor.draft.refused(error),
            (Ok(()), Some(editor)) => *self = Self::at(Some(editor.draft.key()), state),
            (result, None) => return result,
        }
        Ok(())
    }
}
