//! The settings panel, which lets the run go on.

use unicode_width::UnicodeWidthStr;

use super::{App, Command, Dialog, Input, Reply, Sheet};
use crate::{
    formats::bundled::Category,
    model::{Setting, Settings},
};

/// A row of the panel.
#[derive(Debug, Clone)]
pub(in crate::tui) enum Field {
    Speed,
    Limit,
    Seed,
    Setting(Setting),
}

const LIMIT_STEP: u64 = 100;

impl Field {
    /// Those that the scenario is likeliest to be about come first.
    fn all(settings: &Settings) -> Vec<Self> {
        let (base, mut all) =
            (settings.defaults(), settings.all_with_entries().collect::<Vec<_>>());
        all.sort_by_cached_key(|it| match settings.declares_species {
            false => settings.classic_rank(it),
            true => usize::from(it.is_cosmetic() || settings.text(it) == base.text(it)),
        });
        let settings = all.into_iter().map(Self::Setting);
        [Self::Speed, Self::Limit, Self::Seed].into_iter().chain(settings).collect()
    }

    fn name(&self) -> &str {
        match self {
            Self::Speed => "speed",
            Self::Limit => "tick limit",
            Self::Seed => "seed of the run",
            Self::Setting(setting) => &setting.key,
        }
    }

    fn meaning(&self) -> String {
        match self {
            Self::Speed => "Ticks a second, or max.".into(),
            Self::Limit => "The run pauses when it gets here; none for no limit.".into(),
            Self::Seed => "Decides every random choice. Restarts the run.".into(),
            Self::Setting(setting) if setting.field.shapes_start => {
                format!("{}. Restarts the run.", setting.field.meaning)
            }
            Self::Setting(setting) => format!("{}.", setting.field.meaning),
        }
    }

    fn value(&self, app: &App) -> String {
        let run = app.session.run();
        match self {
            Self::Speed => app.pace.speed().to_string(),
            Self::Limit => app.pace.limit().map_or("none".into(), |limit| limit.to_string()),
            Self::Seed => run.scenario().seed.to_string(),
            Self::Setting(setting) => run.simulation().settings().text(setting),
        }
    }

    fn nudged(&self, up: bool, app: &App) -> String {
        let run = app.session.run();
        match self {
            Self::Speed => app.pace.speed().nudged(up).to_string(),
            Self::Limit => {
                let steps = app.pace.limit().unwrap_or(run.tick()) / LIMIT_STEP;
                let limit =
                    steps.saturating_add_signed(if up { 1 } else { -1 }).saturating_mul(LIMIT_STEP);
                if limit > run.tick() { limit.to_string() } else { "none".into() }
            }
            Self::Seed => {
                run.scenario().seed.saturating_add_signed(if up { 1 } else { -1 }).to_string()
            }
            Self::Setting(setting) if setting.key == Setting::RULE => {
                next_named_rule(&self.value(app), up)
            }
            Self::Setting(setting) => run.simulation().settings().nudged(setting, up),
        }
    }
}

/// The catalogue gives each bundled rule's string as its class.
fn next_named_rule(rule: &str, up: bool) -> String {
    let mut rules: Vec<&str> = Category::Rules.items().map(|item| item.class).collect();
    rules.sort_unstable();
    rules.dedup();
    let step = if up { 1 } else { rules.len() - 1 };
    let next =
        rules.iter().position(|&named| named == rule).map_or(0, |at| (at + step) % rules.len());
    rules[next].to_owned()
}

pub(super) struct SettingsPanel {
    fields: Vec<Field>,
    focus: usize,
    typed: String,
}

impl SettingsPanel {
    pub fn new(app: &App) -> Self {
        let fields = Field::all(app.session.run().simulation().settings());
        Self { fields, focus: 0, typed: String::new() }
    }
}

impl Dialog for SettingsPanel {
    fn sheet(&self, app: &App) -> Sheet {
        let fields = &self.fields;
        let room = fields.iter().map(|field| field.name().width() + 2).fold(23, usize::max);
        let row = |(at, field): (usize, &Field)| {
            let is_typed_in = at == self.focus && !self.typed.is_empty();
            // An entry ends in a name, which must not be taken for a count.
            let is_entry = matches!(field, Field::Setting(Setting { entry: Some(_), .. }));
            let gap = if is_entry { " =" } else { "" };
            format!(
                "{}{gap:2$}{}",
                field.name(),
                if is_typed_in { format!("{}_", self.typed) } else { field.value(app) },
                room - field.name().width(),
            )
        };
        Sheet {
            title: "Settings: arrows, or type and Enter",
            rows: fields.iter().enumerate().map(row).collect(),
            focus: self.focus,
            marks_focus: true,
            footer: Some(fields[self.focus].meaning()),
            buttons: &[
                ("-", Input::Nudge { up: false }),
                ("+", Input::Nudge { up: true }),
                ("Set", Input::Accept),
                ("Close", Input::Cancel),
            ],
            width: room as u16 + 25,
            is_at_side: true,
            ..Sheet::default()
        }
    }

    fn handle(&mut self, input: Input, app: &App) -> Reply {
        let (field, was_typing) = (self.fields[self.focus].clone(), !self.typed.is_empty());
        let settings = app.session.run().simulation().settings();
        let takes_name = matches!(&field, Field::Setting(setting) if settings.takes_names(setting));
        let value = match input {
            Input::Type(letter) if takes_name && letter.is_alphabetic() => {
                self.typed.push(letter);
                return Reply::Stay;
            }
            // No other value begins with these, so they keep their usual meaning.
            Input::Type(' ' | ',' | 'u' | 'r' | 'q' | '?') if !was_typing => {
                return Reply::StayAndPass;
            }
            Input::Type('e') | Input::Cancel if !was_typing => return Reply::Close,
            Input::Type(sign @ ('+' | '-')) if !was_typing => field.nudged(sign == '+', app),
            Input::Nudge { up } => field.nudged(up, app),
            Input::Accept if was_typing => self.typed.trim().to_owned(),
            _ if input.edit(&mut self.typed) => return Reply::Stay,
            _ => field.value(app),
        };
        self.typed.clear();
        input.steer(&mut self.focus, self.fields.len());
        if value == field.value(app) {
            Reply::Stay
        } else {
            Reply::StayAndDo(Command::Configure(field, value))
        }
    }

    fn holds_the_run(&self) -> bool {
        false
    }
}
