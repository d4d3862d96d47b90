//! `pasture._native`, which the Python files beside it wrap. They check and convert the arguments
//! and build the DataFrames, and `_native.pyi` gives the types.

mod animals;
mod convert;
mod pictures;
mod run;
mod setup;
mod waiting;

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use pyo3::prelude::*;

/// The `pasture` program. Returns its exit status.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    let status = py.detach(|| pasture::main_with(&args));
    // Python does not do this for Rust as it exits.
    drop(io::stdout().flush());
    // An `ExitCode` can be compared, but does not tell its number.
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("FormulaError", module.py().get_type::<convert::FormulaError>())?;
    module.add_class::<run::Run>()?;
    module.add_function(wrap_pyfunction!(setup::has_setting, module)?)?;
    module.add_function(wrap_pyfunction!(setup::sweep, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
