//! Moving about the panel, and changing a value.

use super::{
    lines::{Group, Line},
    slider::Slider,
};
use crate::tui::{
    action::Input,
    dialogs::{
        dialog::{Command, Context, Dialog, Field, Reply},
        sheet::{Row, Sheet, Tone},
    },
    state::State,
};

const WIDTH: u16 = 56;
const NAME_WIDTH: u16 = 21;

pub(in crate::tui) struct SettingsPanel {
    groups: Vec<Group>,
    group: usize,
    /// One past the group's lines is the row that unfolds the others.
    focus: usize,
    typed: String,
    /// The value under a slider that is still held.
    held: Option<String>,
}

impl SettingsPanel {
    pub fn new(state: &State) -> Self {
        Self {
            groups: Group::all(state.settings()),
            group: 0,
            focus: 0,
            typed: String::new(),
            held: None,
        }
    }

    fn line(&self) -> Option<&Line> {
        self.groups[self.group].lines.get(self.focus)
    }

    fn length(&self) -> usize {
        let Group { lines, folded, .. } = &self.groups[self.group];
        lines.len() + usize::from(!folded.is_empty())
    }

    /// The arrows go on from the end of one group into the next.
    fn steer(&mut self, input: Input) {
        let (groups, length) = (self.groups.len(), self.length());
        (self.typed, self.held) = (String::new(), None);
        match input {
            Input::ClickTab(group) => (self.group, self.focus) = (group, 0),
            Input::Tab { forward } => {
                (self.group, self.focus) =
                    ((self.group + if forward { 1 } else { groups - 1 }) % groups, 0);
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

    fn row(&self, line: &Line, has_focus: bool, state: &State) -> Row {
        let held = self.held.clone().filter(|_| has_focus);
        let (value, is_changed) =
            (held.unwrap_or(line.field.value(state)), line.field.is_changed(state));
        Row {
            tone: if is_changed { Tone::Changed } else { Tone::Plain },
            name: format!("{}{}", line.field.label(), if is_changed { " !" } else { "" }),
            slider: slider(line, state).map(|slider| slider.share_of(&value)),
            detail: match has_focus && !self.typed.is_empty() {
                true => format!("{}_", self.typed),
                false => line.field.in_words(&value),
            },
        }
    }

    /// Whether a key begins a value, or else keeps its usual meaning.
    fn begins_value(&self, key: char, state: &State) -> bool {
        self.line().is_some_and(|line| match key {
            _ if line.field.takes_names(state) => key.is_alphanumeric() || "./~".contains(key),
            '0'..='9' | '.' | '#' => true,
            _ => {
                let words = ["max", "never", "none", "wrap", "wall", "yes", "no", "true", "false"];
                let is_setting = matches!(line.field, Field::Setting(_));
                let is_word = is_setting && slider(line, state).is_none() && "BbSsa".contains(key);
                is_word || words.iter().any(|word| word.starts_with(key))
            }
        })
    }

    /// The value that some input gives to the row with the focus.
    fn value_for(&mut self, input: Input, state: &State) -> Option<String> {
        let line = self.line()?;
        match input {
            Input::Nudge { up } => Some(line.field.nudged(up, state)),
            Input::Type(sign @ ('+' | '-')) => Some(line.field.nudged(sign == '+', state)),
            Input::Slide { share, is_held, .. } => {
                self.held = Some(slider(line, state)?.value_at(share).to_owned());
                self.held.take_if(|_| !is_held)
            }
            _ => Some(match (self.typed.trim(), line.field.value(state).parse::<bool>()) {
                ("yes", Ok(_)) => "true".to_owned(),
                ("no", Ok(_)) => "false".to_owned(),
                ("", Ok(present)) => (!present).to_string(),
                ("", Err(_)) => return None,
                (typed, _) => typed.to_owned(),
            }),
        }
    }

    fn change(&mut self, input: Input, state: &State) -> Reply {
        let value = self.value_for(input, state);
        self.typed.clear();
        let Some(Line { field, .. }) = self.line() else {
            let Group { lines, folded, .. } = &mut self.groups[self.group];
            lines.append(folded);
            return Reply::Stay;
        };
        match value.filter(|value| *value != field.value(state)) {
            Some(value) => Reply::StayAndDo(Command::Configure(field.clone(), value)),
            None => Reply::Stay,
        }
    }
}

fn slider<'a>(line: &'a Line, state: &State) -> Option<&'a Slider> {
    line.slider.get_or_init(|| Slider::of(&line.field, state)).as_ref()
}

impl Dialog for SettingsPanel {
    fn sheet(&self, Context { state, .. }: Context) -> Sheet {
        let Group { lines, folded, .. } = &self.groups[self.group];
        let rows = lines.iter().enumerate().map(|(at, it)| self.row(it, at == self.focus, state));
        let more = Row::text(Tone::Quiet, format!("{} more...", folded.len()));
        let unfolds = "Enter shows the other settings.".to_owned();
        Sheet {
            title: "Settings".into(),
            tabs: self.groups.iter().map(|group| group.name.clone()).collect(),
            chosen_tab: self.group,
            rows: rows.chain((!folded.is_empty()).then_some(more)).collect(),
            focus: Some(self.focus),
            min_rows: self.groups.iter().map(|it| it.lines.len() + 1).max().unwrap_or(0),
            name_width: NAME_WIDTH,
            footer: self.line().map_or(unfolds, |line| line.field.meaning()),
            footer_rows: 2,
            buttons: &[
                ("-", Input::Nudge { up: false }),
                ("+", Input::Nudge { up: true }),
                ("Close", Input::Cancel),
            ],
            width: WIDTH,
            is_over_field: true,
            ..Sheet::default()
        }
    }

    fn handle(&mut self, input: Input, Context { state, .. }: Context) -> Reply {
        let is_typing = !self.typed.is_empty();
        match input {
            Input::Type(key) if is_typing || self.begins_value(key, state) => self.typed.push(key),
            Input::Type('e') | Input::Cancel if !is_typing => return Reply::Close,
            Input::Type('+' | '-') | Input::Nudge { .. } | Input::Accept => {
                return self.change(input, state);
            }
            Input::Type(_) => return Reply::StayAndPass,
            Input::Backspace | Input::ClearText => _ = input.edit(&mut self.typed),
            _ => {
                self.steer(input);
                let unfolds = matches!(input, Input::Click(_)) && self.line().is_none();
                if unfolds || matches!(input, Input::Slide { .. }) {
                    return self.change(input, state);
                }
            }
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        self.typed += text;
        true
    }

    fn holds_the_run(&self) -> bool {
        false
    }
}
