//! Rows of numbers and of our own names. Nothing that a user typed is written, so no field needs
//! quoting.

use std::{
    fmt::{Display, Write as _},
    io::Write,
    path::{Path, PathBuf},
};

use super::output::Output;
use crate::error::{Error, Result};

pub(crate) struct Csv<W> {
    name: PathBuf,
    out: W,
    row: String,
}

impl<W: Write> Csv<W> {
    pub fn new(name: impl Into<PathBuf>, out: W) -> Self {
        Self { name: name.into(), out, row: String::new() }
    }

    pub fn all(&mut self, fields: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.some(fields.into_iter().map(Some))
    }

    /// As [`Self::all`], but quick enough for a row at every tick.
    pub fn counts(&mut self, fields: impl IntoIterator<Item = u64>) -> &mut Self {
        for field in fields {
            self.row.push_str(itoa::Buffer::new().format(field));
            self.row.push(',');
        }
        self
    }

    /// A missing value is an empty field.
    pub fn some(&mut self, fields: impl IntoIterator<Item = Option<impl Display>>) -> &mut Self {
        for field in fields {
            if let Some(field) = field {
                write!(self.row, "{field}").expect("a string takes any write");
            }
            self.row.push(',');
        }
        self
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.row.pop();
        self.row.push('\n');
        let written = self.out.write_all(self.row.as_bytes());
        self.row.clear();
        written.map_err(|cause| Error::writing(&self.name, &cause))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|cause| Error::writing(&self.name, &cause))
    }
}

impl Csv<Output> {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self::new(path, Output::create(path)?))
    }

    pub fn finish(self) -> Result<()> {
        self.out.finish()
    }
}
