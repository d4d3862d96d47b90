//! A number for each cell of a rectangle.

use std::sync::Arc;

use derive_more::Deref;

use super::Place;

/// Numbers that are shared until one is changed. Two lists are equal if their bits are, so a
/// missing number, which is NaN, equals itself.
#[derive(Debug, Clone, Default, Deref)]
#[deref(forward)]
pub struct Numbers(Arc<Vec<f64>>);

impl Numbers {
    /// Its list, to be used again, or an empty one if that is shared.
    pub(crate) fn into_spare(self) -> Vec<f64> {
        Arc::into_inner(self.0).unwrap_or_default()
    }

    pub(crate) fn make_mut(&mut self) -> &mut [f64] {
        Arc::make_mut(&mut self.0).as_mut_slice()
    }

    pub(crate) fn push(&mut self, number: f64) {
        Arc::make_mut(&mut self.0).push(number);
    }
}

impl From<Vec<f64>> for Numbers {
    fn from(numbers: Vec<f64>) -> Self {
        Self(Arc::new(numbers))
    }
}

impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&f64, &f64)| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        Arc::ptr_eq(&self.0, &other.0)
            || self.len() == other.len() && self.iter().zip(other.iter()).all(is_same)
    }
}

impl Eq for Numbers {}

/// What a map's file holds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Raster {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top left. A missing cell is NaN, and all others are finite.
    pub values: Numbers,
    pub place: Option<Place>,
}
