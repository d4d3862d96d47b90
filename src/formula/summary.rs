//! One number from those of many animals or cells.

use super::{
    Within,
    exact_sum::exact_sum,
    functions::{greater, lesser},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Statistic {
    Count,
    Sum,
    Mean,
    Deviation,
    Lowest,
    Highest,
}

/// What a result is a number of. Those with the same unit can share an axis.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Unit {
    Cells,
    Animals,
    /// The total of this expression.
    Total(String),
    /// What one animal or cell may have of this expression.
    Each(String),
}

impl Statistic {
    pub fn unit(self, over: Within, of: String) -> Unit {
        match self {
            Self::Count if over == Within::Cells => Unit::Cells,
            Self::Count => Unit::Animals,
            Self::Sum => Unit::Total(of),
            _ => Unit::Each(of),
        }
    }

    /// Sums are exact and then rounded once, so that the order of storage plays no part.
    pub fn of(self, mut values: Vec<f64>) -> f64 {
        let count = values.len() as f64;
        let result = match self {
            Self::Count => count,
            Self::Sum => exact_sum(&values),
            Self::Mean => exact_sum(&values) / count,
            Self::Deviation => {
                let mean = exact_sum(&values) / count;
                values.iter_mut().for_each(|value| *value = (*value - mean) * (*value - mean));
                (exact_sum(&values) / count).sqrt()
            }
            Self::Lowest => values.into_iter().reduce(lesser).unwrap_or(f64::NAN),
            Self::Highest => values.into_iter().reduce(greater).unwrap_or(f64::NAN),
        };
        // Whether the lowest of 0 and -0 is negative would depend on their order.
        result + 0.0
    }
}
