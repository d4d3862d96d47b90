//! The colours of pictures, as a page needs them.

use pasture::{ColourScale, Colouring, View};
use pyo3::prelude::*;

use crate::convert::exception;

/// What the colours of a layer, or of a shaded species, stand for.
#[derive(IntoPyObject)]
pub struct Scale {
    name: String,
    species: Option<String>,
    colours: Vec<String>,
    range: [f64; 2],
    classes: Vec<String>,
}

impl From<ColourScale> for Scale {
    fn from(scale: ColourScale) -> Self {
        Self {
            name: scale.name().to_owned(),
            species: scale.species().map(str::to_owned),
            colours: scale.colours().into_iter().map(css).collect(),
            range: scale.range(),
            classes: scale.classes().to_vec(),
        }
    }
}

pub fn colouring(view: View, layers: &[String]) -> PyResult<Colouring> {
    Colouring::of_layers(view.settings(), layers).map_err(exception)
}

pub fn css([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
