//! Tables in memory.

/// One column of a table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its heading in the CSV of the command line.
    pub name: String,
    /// One for each row.
    pub values: Values,
}

/// What a [`Column`] holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// Ticks, counts or seeds.
    Whole(Vec<u64>),
    /// Means, or what a sweep measured. A missing value is NaN.
    Real(Vec<f64>),
    /// The values that a sweep varies, or how its runs ended.
    Text(Vec<String>),
}

/// One value of a row.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Whole(u64),
    Real(Option<f64>),
    Text(&'a str),
}

impl Column {
    /// A column with this heading.
    pub fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values }
    }

    /// It takes the type of the first field that it is given.
    pub(crate) fn empty(name: impl Into<String>) -> Self {
        Self::new(name, Values::Whole(Vec::new()))
    }

    pub(crate) fn push(&mut self, field: Value) {
        match (&mut self.values, field) {
            (Values::Whole(all), Value::Whole(one)) => all.push(one),
            (Values::Real(all), Value::Real(one)) => all.push(one.unwrap_or(f64::NAN)),
            (Values::Text(all), Value::Text(one)) => all.push(one.into()),
            (empty, Value::Whole(one)) => *empty = Values::Whole(vec![one]),
            (empty, Value::Real(one)) => *empty = Values::Real(vec![one.unwrap_or(f64::NAN)]),
            (empty, Value::Text(one)) => *empty = Values::Text(vec![one.into()]),
        }
    }
}
