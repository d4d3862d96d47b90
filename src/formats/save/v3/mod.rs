//! Versions 2 and 3 of a saved run. Version 2 lacks the fields that may be left out.
//!
//! These types are the stored format, whatever becomes of the model's own. A checksum is taken of
//! what they write, so what has been read must be written the same way again, for ever.
//!
//! Nothing in it depends on the order of an object's keys or on a number above 2⁵³, so a JSON tool
//! can rewrite the file without harm.

mod named;
mod notes;
mod present;
mod start;

use serde::{Deserialize, Serialize};

pub(crate) use {super::edits::StoredEdit, notes::Notes, present::Present, start::StoredScenario};

use crate::{
    error::Result,
    model::{Record, SavedRun},
};

/// A whole number of any size, written as a string.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Digits(pub u64);

impl TryFrom<String> for Digits {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<Digits> for String {
    fn from(digits: Digits) -> Self {
        digits.0.to_string()
    }
}

pub(crate) fn pack(record: &Record) -> (StoredScenario, Vec<StoredEdit>, Present) {
    let Record { start, edits, present, .. } = record;
    let edits = edits.iter().map(|stamped| StoredEdit::of(stamped, start));
    (StoredScenario::of(start), edits.collect(), Present::of(present, start))
}

pub(crate) fn unpack(
    start: StoredScenario,
    edits: Vec<StoredEdit>,
    present: Present,
    version: u64,
) -> Result<SavedRun> {
    let start = start.unpack(version)?;
    start.check()?;
    let edits = edits.into_iter().map(|it| it.unpack(start.size())).collect::<Result<_>>()?;
    let (lacks_ages, present) = (present.lacks_ages, present.unpack(&start)?);
    super::validation::checked(start, edits, present, lacks_ages)
}
