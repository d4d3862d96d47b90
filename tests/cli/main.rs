//! The real binary, without a terminal.

mod agents_files;
mod any_species;
mod bundled;
mod designs;
mod encodings;
mod experiments;
mod individuals;
#[cfg(unix)]
mod limits;
mod numbers;
mod picture_worlds;
mod pictures;
mod refusals;
mod remarks;
mod rules_files;
mod run;
mod saved_runs;
mod scenario_files;
mod search;
mod settling;
mod show;
mod stored_formats;
mod support;
mod sweep;
mod world_files;
