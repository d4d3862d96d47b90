//! The real binary, without a terminal.

mod agents_files;
mod encodings;
mod library;
#[cfg(unix)]
mod limits;
mod pictures;
mod rules_files;
mod run;
mod saved_runs;
mod scenario_files;
mod search;
mod settling;
mod support;
mod sweep;
mod world_files;
