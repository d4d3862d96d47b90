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
    /// Ticks, counts, ids or coordinates.
    Whole(Vec<u64>),
    /// Energies, traits, or what a sweep measured. A missing value is NaN.
    Real(Vec<f64>),
    /// Places in the list of [`Scenario::species`](crate::Scenario::species).
    Species(Vec<u8>),
    /// The values that a sweep varies, or how its runs ended.
    Text(Vec<String>),
}

/// One value of a row.
#[derive(Clone, Copy)]
pub(crate) enum Field<'a> {
    Whole(u64),
    Real(Option<f64>),
    Text(&'a str),
}

impl Column {
    pub(crate) fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values }
    }

    /// It takes the type of the first field that it is given.
    pub(crate) fn empty(name: impl Into<String>) -> Self {
        Self::new(name, Values::Whole(Vec::new()))
    }

    pub(crate) fn push(&mut self, field: Field) {
        match (&mut self.values, field) {
            (Values::Whole(all), Field::Whole(one)) => all.push(one),
            (Values::Real(all), Field::Real(one)) => all.push(one.unwrap_or(f64::NAN)),
            (Values::Text(all), Field::Text(one)) => all.push(one.into()),
            (empty, Field::Whole(one)) => *empty = Values::Whole(vec![one]),
            (empty, Field::Real(one)) => *empty = Values::Real(vec![one.unwrap_or(f64::NAN)]),
            (empty, Field::Text(one)) => *empty = Values::Text(vec![one.into()]),
        }
    }
}
