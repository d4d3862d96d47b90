//! Going on after an output has failed, so that it does not cost the others.

use super::prelude::*;

#[derive(Default)]
pub(super) struct Failures {
    any: bool,
}

impl Failures {
    /// A closed pipe is no failure: its reader has all that it wants.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Some(error) = outcome.err().filter(|error| !error.is_closed_pipe()) {
            say(format_args!("error: {error}"));
            self.any = true;
        }
    }

    pub fn status_or(&self, otherwise: ExitCode) -> ExitCode {
        if self.any { ExitCode::FAILURE } else { otherwise }
    }
}
