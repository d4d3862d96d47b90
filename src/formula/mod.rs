//! Formulas: parsed and checked once, and then worked out for many animals or cells at a time.
//!
//! Text becomes terms in postfix order ([`parse`]), and those a [`Program`] whose names are known
//! ([`compile`]). Each time that it is needed, all that is the same for every animal or cell is worked
//! out first ([`prepare`]), and the rest runs over chunks of columns ([`columns`]).

mod around;
mod blocks;
mod columns;
mod compile;
mod draws;
mod exact_sum;
mod functions;
mod names;
mod operations;
mod parse;
mod prepare;
mod scene;
mod summary;

use std::{
    fmt,
    ops::{Range, RangeInclusive},
    sync::Arc,
};

pub(crate) use around::Window;
pub(crate) use blocks::Room;
pub(crate) use columns::{CHUNK, Evaluator};
use compile::{Program, Step};
pub(crate) use functions::{function_names, function_usages};
pub(crate) use names::{Level, Name, Need, Own, Use, Vocabulary, Within};
pub(crate) use operations::Prepared;
pub(crate) use parse::{KEYWORDS, on_one_line, split_list};
pub(crate) use scene::{Animals, Scene, Subjects};
pub(crate) use summary::Unit;

use crate::error::{Error, Result};

pub(crate) const MAX_CHARACTERS: usize = 4000;

/// A formula whose names are known. Whether they may be used where it stands is checked with
/// [`Self::uses`].
#[derive(Debug, Clone)]
pub(crate) struct Formula(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    key: String,
    /// FNV-1a of the key.
    stream: u64,
    text: String,
    range: RangeInclusive<f64>,
    program: Program,
    uses: Vec<Use>,
}

impl Formula {
    /// `key` is that of its setting, which gives it draws of its own, and `range` is that of its results.
    pub fn new(
        key: &str,
        text: &str,
        range: RangeInclusive<f64>,
        vocabulary: &dyn Vocabulary,
    ) -> Result<Self> {
        if text.chars().nth(MAX_CHARACTERS).is_some() {
            return Err(Error::new("this formula is over the limit of 4,000 characters")
                .help("move parts of it to a layer, a global or an attribute"));
        }
        let (program, uses) = compile::compile(text, &parse::parse(text)?, vocabulary)?;
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Ok(Self(Arc::new(Compiled {
            key: key.to_owned(),
            stream: key.bytes().fold(0xcbf2_9ce4_8422_2325, step),
            text: text.to_owned(),
            range,
            program,
            uses,
        })))
    }

    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// As it was written, with its lines and comments.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// That of its results.
    pub fn range(&self) -> &RangeInclusive<f64> {
        &self.0.range
    }

    /// Whether the two are copies of one.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// All that it needs from outside, in the order of the text.
    pub fn uses(&self) -> &[Use] {
        &self.0.uses
    }

    pub fn reads(&self, name: Name) -> bool {
        self.uses().iter().any(|it| it.need == Need::Name(name))
    }

    /// Known only if the whole is one function over animals or cells.
    pub fn unit(&self) -> Option<Unit> {
        let [(Step::Summary { statistic, over, of, .. }, _)] = &self.0.program.0[..] else {
            return None;
        };
        let of = of.0.last().map_or("", |step| &self.text()[step.1.clone()]);
        Some(statistic.unit(*over, parse::on_one_line(of).replace(' ', "")))
    }

    /// Blames a part of the text.
    pub fn blame(&self, part: &Range<usize>, error: Error) -> Error {
        error.in_formula(self.text(), part.clone()).about_key(self.key().to_owned())
    }

    /// Gets it ready to be worked out for about so many animals or cells.
    pub fn prepare<'a>(&'a self, scene: &'a dyn Scene, subjects: usize) -> Prepared<'a> {
        prepare::Preparer::new(scene, self.0.stream).prepare(&self.0.program, subjects)
    }

    /// Each thing that it reads, as written and with its value for one of the subjects.
    pub fn readings(
        &self,
        scene: &dyn Scene,
        subjects: Subjects,
        row: usize,
    ) -> Vec<(String, f64)> {
        let (preparer, mut all) = (prepare::Preparer::new(scene, self.0.stream), Vec::new());
        for (part, reading) in self.0.program.readings() {
            let text = parse::on_one_line(&self.text()[part]);
            if all.iter().all(|known: &(String, f64)| known.0 != text) {
                all.push((text, preparer.prepare(&reading, 1).value(subjects, row)));
            }
        }
        all
    }
}

/// On one line, and without its comments.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&parse::on_one_line(self.text()))
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.to_string() == other.to_string()
    }
}
