//! The one error type, which also carries notes about input that was read with a caveat.

mod excerpt;
mod hint;

use std::{fmt, io, ops::Range, path::Path};

pub(crate) use excerpt::Excerpt;
pub(crate) use hint::{Category, Hint, Phrase, Wording, phrase};

/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what to do about it.
///
/// Its [`Display`](fmt::Display) form may take several lines, and is safe to print on a terminal.
#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<Details>);

/// A remark on input that was accepted. It is built and shown as an error is.
pub type Warning = Error;

#[derive(Debug, Clone, PartialEq)]
struct Details {
    message: Phrase,
    /// Clauses, which are shown separated by semicolons.
    help: Vec<Phrase>,
    excerpt: Option<Excerpt>,
    /// A formula and the part of it to blame, until that has been found in a file.
    formula: Option<(String, Range<usize>)>,
    /// The setting, or the owner of settings, whose line in a file is to blame.
    key: Option<String>,
    cause: Cause,
}

/// What sort of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value, a name or the contents of a file cannot be used, or would pass a limit.
    Invalid,
    /// A formula gave no number as it was worked out. A slip in its text is `Invalid`.
    Formula,
    /// A file cannot be found, read or written.
    Io(io::ErrorKind),
    /// The system refuses the memory that is needed.
    OutOfMemory,
    /// The caller asked for long work to stop.
    Interrupted,
}

/// What decides the kind and the exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Other,
    /// An option's value.
    Usage,
    /// The limit on animals.
    Limit,
    /// A formula gave no number.
    Formula,
    Io(io::ErrorKind),
    Memory,
    Interrupted,
}

impl Error {
    pub(crate) fn new(message: impl Into<Phrase>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            help: Vec::new(),
            excerpt: None,
            formula: None,
            key: None,
            cause: Cause::Other,
        }))
    }

    /// What sort of thing went wrong. Unlike the wording, this is for programs to act on.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Other | Cause::Usage | Cause::Limit => ErrorKind::Invalid,
            Cause::Formula => ErrorKind::Formula,
            Cause::Io(kind) => ErrorKind::Io(kind),
            Cause::Memory => ErrorKind::OutOfMemory,
            Cause::Interrupted => ErrorKind::Interrupted,
        }
    }

    pub(crate) fn interrupted() -> Self {
        Self::new("interrupted").caused_by(Cause::Interrupted)
    }

    pub(crate) fn caused_by(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    pub(crate) fn reading(path: &Path, cause: &io::Error) -> Self {
        Self::new(format!("cannot read {}: {cause}", path.display()))
            .help("check the path and its permissions")
            .caused_by(Cause::Io(cause.kind()))
    }

    pub(crate) fn writing(path: impl AsRef<Path>, cause: &io::Error) -> Self {
        let help = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                phrase!["free some space and ", Hint::TryAgain]
            }
            io::ErrorKind::FileTooLarge => "write less, or raise the limit on a file's size".into(),
            _ => "choose a place that exists and that you may write to".into(),
        };
        Self::new(format!("cannot write {}: {cause}", path.as_ref().display()))
            .help(help)
            .caused_by(Cause::Io(cause.kind()))
    }

    /// Says what to do next.
    pub(crate) fn help(mut self, help: impl Into<Phrase>) -> Self {
        self.0.help = vec![help.into()];
        self
    }

    /// Adds a clause to the help.
    pub(crate) fn more_help(mut self, help: impl Into<Phrase>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// The same error in a front end's own words, without the help that it has no words for.
    pub(crate) fn worded(&self, wording: Wording) -> Self {
        let worded = |phrase: &Phrase| phrase.worded(wording).map(Phrase::from);
        let message = worded(&self.0.message).unwrap_or_else(|| self.0.message.clone());
        let help = self.0.help.iter().filter_map(worded).collect();
        Self(Box::new(Details { message, help, ..*self.0.clone() }))
    }

    /// The same error, with other words for some of its hints.
    pub(crate) fn replacing(mut self, words: fn(&Hint) -> Option<&'static str>) -> Self {
        let Details { message, help, .. } = &mut *self.0;
        help.iter_mut().chain([message]).for_each(|phrase| phrase.replace(words));
        self
    }

    /// Gives the advice of another error.
    pub(crate) fn help_of(mut self, other: Self) -> Self {
        self.0.help = other.0.help;
        self
    }

    /// Puts likelier advice before the present help.
    pub(crate) fn help_first(mut self, help: impl Into<Phrase>) -> Self {
        if let Some(other) = self.0.help.first_mut() {
            *other = phrase!["otherwise, ", other.clone()];
        }
        self.0.help.insert(0, help.into());
        self
    }

    /// Offers the choice nearest to a mistyped word. If none is near, the present help stays.
    pub(crate) fn suggest<'a>(self, typed: &str, choices: impl Iterator<Item = &'a str>) -> Self {
        match nearest(typed, choices) {
            Some(choice) => self.help(format!("did you mean `{choice}`?")),
            None => self,
        }
    }

    /// Names the file, option or setting that the message is about.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = phrase![format!("{subject}: "), self.0.message];
        self
    }

    /// Blames a setting, and names it in the message.
    pub(crate) fn about_key(self, key: String) -> Self {
        self.about(&key).on_key(key)
    }

    /// Blames a setting, so that the reader of its file can point at its line.
    pub(crate) fn on_key(mut self, key: String) -> Self {
        self.0.key = Some(key);
        self
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// Blames the value of a command-line option.
    pub(crate) fn in_usage(self) -> Self {
        self.caused_by(Cause::Usage)
    }

    pub(crate) fn for_lack_of_memory(self) -> Self {
        self.caused_by(Cause::Memory)
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause
    }

    pub(crate) fn showing(mut self, excerpt: Excerpt) -> Self {
        (self.0.excerpt, self.0.formula) = (Some(excerpt), None);
        self
    }

    /// Blames a part of a formula, unless something else has been pointed at.
    pub(crate) fn in_formula(mut self, text: &str, part: Range<usize>) -> Self {
        self.0.formula.get_or_insert_with(|| (text.to_owned(), part));
        self
    }

    pub(crate) fn formula(&self) -> Option<&(String, Range<usize>)> {
        self.0.formula.as_ref()
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// The message and the help, for one who sees the line already.
    pub(crate) fn without_excerpt(mut self) -> Self {
        (self.0.excerpt, self.0.formula) = (None, None);
        self
    }

    pub(crate) fn is_located(&self) -> bool {
        self.0.excerpt.is_some()
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.cause == Cause::Io(io::ErrorKind::BrokenPipe)
    }

    /// The message alone, on one line.
    pub(crate) fn headline(&self) -> String {
        printable(&self.0.message.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        let of_formula = self.formula().map(|(text, part)| Excerpt::of(text, part.clone(), 0));
        if let Some(excerpt) = self.0.excerpt.as_ref().or(of_formula.as_ref()) {
            write!(f, "\n{excerpt}")?;
        }
        self.0.help.iter().enumerate().try_for_each(|(place, clause)| {
            let lead = if place == 0 { "\nhelp: " } else { "; " };
            write!(f, "{lead}{}", printable(&clause.to_string()))
        })
    }
}

impl std::error::Error for Error {}

/// The choice that is most like a mistyped word, if any is near.
pub(crate) fn nearest<'a>(typed: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clipped(typed).to_lowercase();
    let scored = choices.map(|choice| (likeness(&typed, &choice.to_lowercase()), choice));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 >= 0.5).map(|best| best.1)
}

fn likeness(typed: &str, choice: &str) -> f64 {
    let score = strsim::normalized_damerau_levenshtein(typed, choice);
    let is_part = typed.len() >= 3 && choice.contains(typed);
    if is_part { 0.6 + 0.4 * score } else { score }
}

/// Spells out the characters that a terminal would obey rather than show.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\t' => shown.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                shown.extend(symbol.escape_unicode());
            }
            _ if symbol.is_control() => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
    shown
}

/// Shortens users' text to a length that a message can quote.
pub(crate) fn clipped(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// One word of a command that we tell the user to type.
pub(crate) fn shell_quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-=,:%".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
