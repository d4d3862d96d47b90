//! Values that are free text, or lists of it.

use super::{Colour, Form, Scalar, Scope, Value, is_none};
use crate::error::{Error, Result, printable};

const MAX_CHARACTERS: usize = 400;
const MAX_ITEMS: usize = 64;

/// One line, which is safe to show.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Text(pub String);

impl Text {
    pub fn given(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }
}

impl Value for Text {
    fn expected(&self) -> String {
        "a line of text".to_owned()
    }

    fn read(&mut self, text: &str, _: Scope) -> Result<()> {
        line(text).map(|line| self.0 = line)
    }

    fn text(&self, _: Scope) -> String {
        self.0.clone()
    }
}

fn line(text: &str) -> Result<String> {
    let line = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    match line.chars().nth(MAX_CHARACTERS) {
        Some(_) => Err(Error::new("this is over the limit of 400 characters").help("shorten it")),
        None => Ok(line),
    }
}

/// Items in their order, which may repeat.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Series<T>(pub Vec<T>);

pub(crate) type Words = Series<String>;
pub(crate) type Colours = Series<Colour>;

pub(crate) trait Member: Sized + ToString {
    const EXPECTED: &str;

    fn read(text: &str) -> Result<Self>;
}

impl Member for String {
    const EXPECTED: &str = "a list of words, as in bare,tree";

    fn read(text: &str) -> Result<Self> {
        line(text)
    }
}

impl Member for Colour {
    const EXPECTED: &str = "a list of colours, as in #102030,#c86432";

    fn read(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl<T> Series<T> {
    pub const NONE: Self = Self(Vec::new());
}

impl<T: Member> Value for Series<T> {
    fn expected(&self) -> String {
        format!("{}; or `none`", T::EXPECTED)
    }

    fn read(&mut self, text: &str, _: Scope) -> Result<()> {
        let items = text.split(',').filter(|_| !is_none(text));
        if items.clone().nth(MAX_ITEMS).is_some() {
            return Err(Error::new("this list is over the limit of 64").help("leave some out"));
        }
        self.0 = items.map(|item| T::read(item.trim())).collect::<Result<_>>()?;
        Ok(())
    }

    fn text(&self, _: Scope) -> String {
        super::lists::joined(self.0.iter().map(T::to_string), ",")
    }

    fn form(&self, _: Scope) -> Form {
        Form::List(self.0.iter().map(T::to_string).collect())
    }
}
