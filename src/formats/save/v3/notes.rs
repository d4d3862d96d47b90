//! The stored form of a scenario's lesson and a person's notebook.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{StoredEdit, StoredScenario};
use crate::{
    formats::{
        prelude::*,
        save::{
            VERSION, checksum,
            validation::{MAX_COUNTER, check_edits, ensure},
        },
    },
    model::{Blank, Lesson, Notebook, Record, Trial, check_text},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Notes {
    checksum: u32,
    contents: Contents,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    about: String,
    questions: Vec<String>,
    name: String,
    prediction: String,
    /// Each after its question.
    answers: Vec<(String, String)>,
    /// The first is the control.
    compared: Vec<StoredTrial>,
    repeated: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTrial {
    start: StoredScenario,
    edits: Vec<StoredEdit>,
    ticks: u64,
}

impl Notes {
    /// `None` if there is nothing to note.
    pub fn of(Record { start, notebook, .. }: &Record) -> Option<Self> {
        if notebook.is_empty() && *start.lesson == Lesson::default() {
            return None;
        }
        let answer = |(blank, text): &(Blank, String)| match blank {
            Blank::Answer(question) => Some((question.clone(), text.clone())),
            _ => None,
        };
        let contents = Contents {
            about: start.about().to_owned(),
            questions: start.questions().to_vec(),
            name: notebook.text(&Blank::Name).to_owned(),
            prediction: notebook.text(&Blank::Prediction).to_owned(),
            answers: notebook.texts.iter().filter_map(answer).collect(),
            compared: notebook.trials.iter().map(|it| StoredTrial::of(it)).collect(),
            repeated: notebook.is_repeated,
        };
        Some(Self { checksum: checksum(&contents), contents })
    }

    pub fn add_to(self, record: &mut Record) -> Result<()> {
        ensure(self.checksum == checksum(&self.contents), "its notes do not match their checksum")?;
        let Contents { about, questions, name, prediction, answers, compared, repeated } =
            self.contents;
        ensure(compared.len() <= Notebook::MAX_TRIALS, "it compares too many runs")?;
        record.start.lesson = Arc::new(Lesson::checked(&about, &questions)?);

        let notebook = Arc::make_mut(&mut record.notebook);
        let answers = answers.into_iter().map(|(question, text)| (Blank::Answer(question), text));
        let texts = [(Blank::Name, name), (Blank::Prediction, prediction)].into_iter();
        notebook.texts = texts.chain(answers).filter(|it| !it.1.is_empty()).collect();
        notebook.texts.iter().try_for_each(|it| check_text(&it.1))?;
        notebook.trials = compared.into_iter().map(StoredTrial::unpack).collect::<Result<_>>()?;
        notebook.is_repeated = repeated;
        Ok(())
    }
}

impl StoredTrial {
    fn of(Trial { start, edits, ticks }: &Trial) -> Self {
        let edits = edits.iter().map(|it| StoredEdit::of(it, start)).collect();
        Self { start: StoredScenario::of(start), edits, ticks: *ticks }
    }

    fn unpack(self) -> Result<Arc<Trial>> {
        let start = self.start.unpack(VERSION)?;
        start.check()?;
        let edits = self.edits.into_iter().map(|it| it.unpack(start.size()));
        let edits = edits.collect::<Result<Vec<_>>>()?;
        check_edits(&edits, &start)?;
        ensure(self.ticks < MAX_COUNTER, "a counter is out of range")?;
        Ok(Arc::new(Trial { start, edits, ticks: self.ticks }))
    }
}
