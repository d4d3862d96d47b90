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
    /// Energies, traits or their means. The mean of no animals is NaN.
    Real(Vec<f64>),
    /// Places in the list of [`Scenario::species`](crate::Scenario::species).
    Species(Vec<u8>),
}

impl Column {
    pub(crate) fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values }
    }
}
