//! A setting's value while it is being written.

use super::{Command, Control, prelude::*};
use crate::formula::MAX_CHARACTERS;

/// The text of a formula or another value, with a cursor and the slip that was last found in it.
///
/// Send its [`command`](Self::command), and tell it of a [refusal](Self::refused).
#[derive(Debug, Clone)]
pub struct Draft {
    key: String,
    text: String,
    cursor: usize,
    slip: Option<Error>,
}

impl Session {
    /// Begins from a key's present value. A formula keeps its lines and comments, and one that has
    /// stopped the run has that as its slip.
    pub fn draft(&self, key: &str) -> Result<Draft> {
        let (control, settings) = (Control::find(key, self.live.settings())?, self.live.settings());
        let formula = control.setting().and_then(|setting| settings.formula(setting));
        let text = formula.map_or_else(|| control.value(self), |it| it.text().replace('\r', ""));
        let slip = self.live.failure().filter(|it| it.key() == Some(control.key())).cloned();
        // What is typed at the very end could be lost in a comment.
        let last_line = text.rfind('\n').unwrap_or(0);
        let comment = text[last_line..].find('#').filter(|_| formula.is_some());
        let cursor = comment.map_or(text.len(), |place| text[..last_line + place].trim_end().len());
        Ok(Draft { key: control.key().to_owned(), text, cursor, slip })
    }
}

impl Draft {
    /// For text that is no setting's.
    pub(crate) fn plain(text: &str) -> Self {
        Self { key: String::new(), text: text.to_owned(), cursor: text.len(), slip: None }
    }

    /// The key that it is for.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// All that has been written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// In bytes from the start.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Why the last command or insertion was refused.
    pub fn slip(&self) -> Option<&Error> {
        self.slip.as_ref()
    }

    /// The command that gives the setting this value.
    pub fn command(&self) -> Command {
        Command::Set(self.key.clone(), self.text.trim().to_owned())
    }

    /// Keeps the error to show, and puts the cursor at the slip if that is in this text.
    pub fn refused(&mut self, error: Error) {
        let place = |(formula, part): &(String, std::ops::Range<usize>)| {
            Some(self.text.find(formula)? + part.start)
        };
        self.cursor = error.formula().and_then(place).unwrap_or(self.cursor);
        self.slip = Some(error);
    }

    /// Types or pastes at the cursor. What would make it longer than a formula may be is refused whole.
    pub fn insert(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        if self.text.chars().chain(text.chars()).nth(MAX_CHARACTERS).is_some() {
            let error = Error::new("that would pass the limit of 4,000 characters");
            self.slip = Some(error.help("move parts of it to a layer, a global or an attribute"));
            return;
        }
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    /// Puts the cursor at this byte, or at the character that it is part of.
    pub fn go_to(&mut self, place: usize) {
        self.cursor = self.text.floor_char_boundary(place);
    }

    /// Removes all between the cursor and this byte.
    pub fn delete_to(&mut self, place: usize) {
        let place = self.text.floor_char_boundary(place);
        self.text.replace_range(place.min(self.cursor)..place.max(self.cursor), "");
        self.cursor = place.min(self.cursor);
    }

    /// Puts this in place of all that has been written.
    pub fn replace(&mut self, text: &str) {
        (self.text, self.cursor) = (text.to_owned(), text.len());
    }

    /// The place one character after the cursor, or before it.
    pub fn character(&self, forward: bool) -> usize {
        let mut is_first = true;
        self.past(forward, |_| std::mem::take(&mut is_first))
    }

    /// The far end of the next word or number.
    pub fn word(&self, forward: bool) -> usize {
        let mut has_begun = false;
        self.past(forward, |symbol| {
            let is_in_word = unicode_ident::is_xid_continue(symbol);
            has_begun |= is_in_word;
            is_in_word || !has_begun
        })
    }

    /// The end of the cursor's line, or its start.
    pub fn line(&self, forward: bool) -> usize {
        self.past(forward, |symbol| symbol != '\n')
    }

    fn past(&self, forward: bool, passes: impl FnMut(char) -> bool) -> usize {
        let (before, after) = self.text.split_at(self.cursor);
        match forward {
            true => self.text.len() - after.trim_start_matches(passes).len(),
            false => before.trim_end_matches(passes).len(),
        }
    }
}
