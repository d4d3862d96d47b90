//! What a scenario asks, and what a person answers and keeps to compare. None of it changes a run.

use std::sync::Arc;

use super::{Scenario, TimedEdit};
use crate::error::{Error, Result, printable};

/// A scenario's `about` and `questions`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub about: String,
    pub questions: Vec<String>,
}

impl Lesson {
    pub const MAX_QUESTIONS: usize = 30;

    /// From texts that were stored.
    pub fn checked(about: &str, questions: &[String]) -> Result<Self> {
        if questions.len() > Self::MAX_QUESTIONS {
            return Err(Error::new("it has too many questions"));
        }
        let questions = questions.iter().map(|it| Self::paragraph(it)).collect::<Result<_>>()?;
        Ok(Self { about: Self::paragraph(about)?, questions })
    }

    /// One line that is safe to show, however it was broken in its file.
    pub fn paragraph(text: &str) -> Result<String> {
        let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        check_text(&text).map(|()| text)
    }
}

pub(crate) fn check_text(text: &str) -> Result<()> {
    match text.chars().nth(4000) {
        Some(_) => Err(Error::new("this text is over the limit of 4,000 characters")),
        None => Ok(()),
    }
}

/// What a person can fill in for a report.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
pub enum Blank {
    /// Their name.
    Name,
    /// What they expect to happen.
    Prediction,
    /// Their answer to this question.
    Answer(String),
}

/// A run that is kept to compare.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Trial {
    pub start: Scenario,
    pub edits: Vec<TimedEdit>,
    /// How far it had got.
    pub ticks: u64,
}

/// It passes from each run to the next, and is saved with it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Notebook {
    /// None is empty.
    pub texts: Vec<(Blank, String)>,
    /// The first is the control.
    pub trials: Vec<Arc<Trial>>,
    /// Whether the trials are to be repeated with other seeds.
    pub is_repeated: bool,
    /// Shared by all states of one notebook.
    identity: Arc<()>,
}

impl Notebook {
    pub const MAX_TRIALS: usize = 7;

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.trials.is_empty()
    }

    /// Whether one has come from the other.
    pub fn is_version_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.identity, &other.identity)
    }

    /// Whether it has all that is in an `earlier` one.
    pub fn holds(&self, earlier: &Self) -> bool {
        earlier.texts.iter().all(|(blank, text)| self.text(blank).starts_with(text))
            && earlier.trials.iter().all(|trial| self.trials.contains(trial))
    }

    pub fn text(&self, blank: &Blank) -> &str {
        self.texts.iter().find(|it| it.0 == *blank).map_or("", |it| &it.1)
    }

    pub fn fill(&mut self, blank: Blank, text: String) {
        self.texts.retain(|it| it.0 != blank);
        if !text.trim().is_empty() {
            self.texts.push((blank, text));
        }
    }
}
