//! Errors, notes and tips in terms of the page's buttons.

use std::io;

use super::prelude::*;
use crate::{
    error::{Category, ErrorKind, Hint},
    session::{Outcome, Tip},
};

/// An error.
#[derive(Debug, Serialize, Tsify)]
pub struct Problem {
    /// It may have several lines, with a caret under one.
    pub text: String,
    /// Whether another file would mend it.
    pub lacks_file: bool,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let lacks_file = error.kind() == ErrorKind::Io(io::ErrorKind::NotFound);
        Self { text: error.worded(words).to_string(), lacks_file }
    }
}

/// A sentence or two for the person.
#[derive(Serialize, Tsify)]
pub struct Notice {
    pub text: String,
    pub kind: NoticeKind,
    pub step: Option<Step>,
}

#[derive(Serialize, Tsify)]
pub enum NoticeKind {
    Message,
    Warning,
    /// It has stopped the run.
    Error,
}

/// A button beside a notice.
#[derive(Clone, Copy, Serialize, Tsify)]
pub enum Step {
    Undo,
    Redo,
    Restart,
    AdoptRule,
    Repeat,
    Branches,
    Rules,
    Compare,
    Sliders,
    EarlierWork,
}

/// With the text that was copied, if any.
pub(super) fn notices(
    outcomes: impl Iterator<Item = Outcome>,
    failure: Option<Error>,
) -> (Vec<Notice>, Option<String>) {
    let (mut notices, mut copied) = (Vec::new(), None);
    let notice = |kind, text| Notice { text, kind, step: None };
    for outcome in outcomes {
        match (outcome, notices.last_mut()) {
            (Outcome::Message(text), _) => notices.push(notice(NoticeKind::Message, text)),
            (Outcome::Warning(note), _) => {
                let text = format!("Note: {}.", note.worded(words).headline());
                notices.push(notice(NoticeKind::Warning, text));
            }
            (Outcome::Tip(tip), Some(last)) => follow(last, tip),
            (Outcome::Copied(text), _) => copied = Some(text),
            _ => {}
        }
    }
    notices.extend(failure.map(|error| notice(NoticeKind::Error, Problem::from(error).text)));
    (notices, copied)
}

fn follow(notice: &mut Notice, tip: Tip) {
    let (step, sentence) = match tip {
        Tip::Undo => (Some(Step::Undo), ""),
        Tip::Redo => (Some(Step::Redo), ""),
        Tip::Branches => (Some(Step::Branches), ""),
        Tip::Restart | Tip::RestartInstead => (Some(Step::Restart), ""),
        Tip::AdoptRule => (Some(Step::AdoptRule), ""),
        Tip::Explain => (Some(Step::Rules), ""),
        Tip::Resize => (Some(Step::Sliders), ""),
        Tip::OpenAutosave => (Some(Step::EarlierWork), ""),
        Tip::Repeat => (Some(Step::Repeat), " Is it luck?"),
        Tip::Keep | Tip::SeeComparison | Tip::DropKept => (Some(Step::Compare), ""),
        Tip::KeepAnother => (Some(Step::Sliders), " Change something, restart, and keep that too."),
        Tip::Select => (None, " Take the Select tool, and drag."),
        Tip::PickPattern | Tip::SelectOrPickPattern => (None, " Stamp offers patterns."),
        Tip::Paste => (None, " Paste takes it in hand."),
        Tip::ReloadChanged | Tip::SaveScenario | Tip::Reload => (None, ""),
    };
    notice.step = notice.step.or(step);
    notice.text += sentence;
}

pub(super) fn words(hint: &Hint) -> Option<String> {
    Some(match hint {
        Hint::Loader(category) => button(*category).into(),
        Hint::LoadAs(category) => format!("give it to {}", button(*category)),
        Hint::Resize(size) => format!("under Sliders, make the size {size}"),
        Hint::SettingsList => "the Sliders tab shows".into(),
        Hint::BundledList => "the gallery shows".into(),
        Hint::BundledRules => "the list".into(),
        Hint::Save => "Download".into(),
        Hint::Sweep => "a sweep".into(),
        Hint::TryAgain => "try again".into(),
        Hint::GrassChoice => "the key `alive`".into(),
        Hint::ChooseGrassSymbol
        | Hint::ListGrassSymbols
        | Hint::ChooseGrassValues
        | Hint::ListGrassValues => {
            "name it as `world` in the scenario's text, and say what is grass with `alive`".into()
        }
        Hint::Argument(_) | Hint::SettingsOfStart | Hint::EventColumns | Hint::SaveAgents => {
            return None;
        }
    })
}

fn button(category: Category) -> &'static str {
    match category {
        Category::Scenario => "Open",
        Category::World => "Load World",
        Category::Rules => "Load Rules",
        Category::Agents => "Load Agents",
    }
}
