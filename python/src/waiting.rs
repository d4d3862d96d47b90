//! Working while Python's other threads go on, and while Ctrl-C is still answered.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::convert::exception;

/// How long work goes on before it looks for a signal.
pub const SLICE: Duration = Duration::from_millis(50);

/// Does `work` without the GIL.
pub fn detached<T: Send>(
    py: Python,
    work: impl FnOnce() -> pasture::Result<T> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(exception)
}

/// As [`detached`], for work that can be broken off. What the watch caught is raised.
pub fn watched<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Watch) -> pasture::Result<T> + Send,
) -> PyResult<T> {
    let mut watch = Watch { looked_at: Instant::now(), raised: None };
    let result = detached(py, || work(&mut watch));
    watch.raised.map_or(result, Err)
}

/// Looks back into Python during long work, and keeps the exception that ends it.
pub struct Watch {
    looked_at: Instant,
    raised: Option<PyErr>,
}

impl Watch {
    /// Cheap enough to ask at every tick.
    pub fn goes_on(&mut self) -> bool {
        self.looked_at.elapsed() < SLICE || self.goes_on_after(|_| Ok(()))
    }

    pub fn goes_on_after(&mut self, call: impl FnOnce(Python) -> PyResult<()>) -> bool {
        self.raised = Python::attach(|py| py.check_signals().and_then(|()| call(py))).err();
        self.looked_at = Instant::now();
        self.raised.is_none()
    }
}
