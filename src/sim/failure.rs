//! How a system stops a run.

use bevy_ecs::prelude::*;

use crate::error::Error;

/// Once it holds an error, the run goes no further than the end of this tick.
#[derive(Resource)]
pub(super) struct Failure(pub Option<Error>);
