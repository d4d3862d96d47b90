//! Writing tables.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

use super::Value;
use crate::{
    error::{Error, Result, printable},
    model::Signed,
};

/// A row is built a field at a time. A failure is reported when the row ends.
pub(crate) struct Csv<W: Write> {
    name: PathBuf,
    writer: csv::Writer<W>,
    row: csv::ByteRecord,
    field: Vec<u8>,
    /// Whether a very small or large number is written as 1.2e-16. Formulas give many such.
    pub uses_exponents: bool,
}

impl<W: Write> Csv<W> {
    pub fn new(name: impl Into<PathBuf>, out: W) -> Self {
        let writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        let (row, field) = Default::default();
        Self { name: name.into(), writer, row, field, uses_exponents: false }
    }

    /// Names and settings' values, which may come from users. None can become a formula.
    pub fn texts(&mut self, fields: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        for field in fields {
            let text = printable(field.as_ref());
            let is_risky = text.trim_start().starts_with(['=', '+', '-', '@'])
                && !text.parse().is_ok_and(f64::is_finite);
            let guard = if is_risky { "'" } else { "" };
            self.push(format_args!("{guard}{text}"));
        }
        self
    }

    /// A name that is known to be harmless, without the cost of checking it in every row.
    pub fn name(&mut self, name: &str) -> &mut Self {
        self.row.push_field(name.as_bytes());
        self
    }

    /// A missing value is an empty field.
    pub fn counts(&mut self, fields: impl IntoIterator<Item: Into<Option<u64>>>) -> &mut Self {
        let mut digits = itoa::Buffer::new();
        for field in fields {
            self.name(field.into().map_or("", |count| digits.format(count)));
        }
        self
    }

    /// With as many digits as it takes to read the same number back. One that is not finite is missing.
    pub fn numbers(&mut self, fields: impl IntoIterator<Item: Into<Option<f64>>>) -> &mut Self {
        for field in fields {
            match field.into().filter(|number| number.is_finite()) {
                None => _ = self.name(""),
                Some(number) if number as u32 as f64 == number => _ = self.counts([number as u64]),
                Some(number) if self.uses_exponents => self.push(Signed::<false>(number)),
                Some(number) => self.push(number),
            }
        }
        self
    }

    pub fn row(&mut self, fields: &[Value]) -> Result<()> {
        for &field in fields {
            match field {
                Value::Whole(count) => self.counts([count]),
                Value::Real(number) => self.numbers([number]),
                Value::Text(text) => self.texts([text]),
            };
        }
        self.end_row()
    }

    fn push(&mut self, field: impl Display) {
        self.field.clear();
        write!(self.field, "{field}").expect("memory takes any write");
        self.row.push_field(&self.field);
    }

    pub fn end_row(&mut self) -> Result<()> {
        let written = self.writer.write_byte_record(&self.row);
        self.row.clear();
        written.map_err(|cause| match cause.into_kind() {
            csv::ErrorKind::Io(cause) => Error::writing(&self.name, &cause),
            other => Error::writing(&self.name, &io::Error::other(format!("{other:?}"))),
        })
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(|cause| Error::writing(&self.name, &cause))
    }

    pub fn into_inner(self) -> Result<W> {
        self.writer.into_inner().map_err(|cause| Error::writing(&self.name, cause.error()))
    }
}
