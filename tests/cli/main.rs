//! The real binary, without a terminal.

mod advice;
mod agents_files;
mod any_species;
mod bundled;
mod class_tables;
mod data_files;
mod designs;
mod early_ends;
mod encodings;
mod experiments;
mod explain;
mod formula_sweeps;
mod formulas;
mod individuals;
#[cfg(unix)]
mod limits;
mod links;
mod maps;
mod numbers;
mod odd;
#[cfg(unix)]
mod outputs;
mod picture_worlds;
mod pictures;
mod refusals;
mod remarks;
mod rules_files;
mod run;
mod saved_formulas;
mod saved_runs;
mod scenario_files;
mod search;
mod settling;
mod shared_work;
mod show;
#[cfg(unix)]
mod signals;
mod stored_formats;
mod studies;
mod support;
mod sweep;
mod sweeps_together;
mod world_files;
