//! Errors, columns and cells, between Rust's forms and Python's.

use std::io;

use numpy::{IntoPyArray, PyReadonlyArray1};
use pasture::{Cell, Column, ErrorKind, Size, Values};
use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
    types::PyDict,
};

pub type Array<'py, T> = PyReadonlyArray1<'py, T>;

pyo3::create_exception!(
    pasture,
    FormulaError,
    PyValueError,
    "A formula gave no number. The run stays before that tick, and goes on once it is mended."
);

pub fn exception(error: pasture::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        ErrorKind::Formula => FormulaError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// numpy takes over each column's memory.
pub fn arrays(py: Python, columns: Vec<Column>) -> PyResult<Bound<PyDict>> {
    let arrays = PyDict::new(py);
    for Column { name, values, .. } in columns {
        match values {
            Values::Whole(values) => arrays.set_item(name, values.into_pyarray(py))?,
            Values::Real(values) => arrays.set_item(name, values.into_pyarray(py))?,
            Values::Text(texts) => arrays.set_item(name, texts)?,
        }
    }
    Ok(arrays)
}

pub fn cells(size: Size, (xs, ys): &(Array<i64>, Array<i64>)) -> PyResult<Vec<Cell>> {
    let pairs = xs.as_slice()?.iter().zip(ys.as_slice()?);
    pairs.map(|(&x, &y)| size.cell(x, y).map_err(exception)).collect()
}
