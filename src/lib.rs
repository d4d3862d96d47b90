//! Ecosystems as data: species that graze, hunt, flee, breed, evolve and fall sick, on grass that
//! lives by the Game of Life or grows back in time.
//!
//! A [`Scenario`] says how a run begins. A [`Run`] steps it, takes [`Edit`]s, and can be read,
//! rewound and saved. The same scenario, seed and edits always give the same run.
//!
//! ```
//! use pasture::{Edit, Run, Scenario};
//!
//! let scenario = Scenario::load("food-chain")?.with_setting("eagles.count", 15)?.with_seed(1);
//! let mut run = Run::new(scenario)?;
//! while run.tick() < 100 {
//!     run.step()?;
//! }
//! assert!(run.count("rabbits")? > 0);
//!
//! run.edit(Edit::set("foxes.death_chance", "100%"))?;
//! run.step()?;
//! assert!(run.animals().iter().all(|animal| animal.species() != "foxes"));
//! # Ok::<(), pasture::Error>(())
//! ```
//!
//! A [`Setup`] adds the options of the command line to a start, and a [`Sweep`] makes many runs. A
//! clone of a run is a fork of it.
//!
//! `pasture settings` lists the keys, and `docs/model.md` gives the rules exactly. Large worlds
//! use several threads, whose number changes no result.
//!
//! The default feature `cli` is the `pasture` program. The feature `host` is all that needs a
//! machine: loading and saving by path, sweeps and new seeds. It implies `threads` and `images`.
//! Without it the crate builds for WebAssembly, and reads starts from any [`Files`].

// Parts of the engine serve only the program. The default build finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module uses only those before it in this list, which rustfmt would otherwise sort.
mod error;
#[cfg(feature = "host")]
mod headroom;
mod random;
mod sort;

mod grid;

mod formula;

mod model;

mod formats;

mod sim;

mod run;

mod study;

mod search;

mod explain;

mod render;

pub mod session;

/// For the web page only: no part of the public API.
#[cfg(feature = "browser")]
#[doc(hidden)]
pub mod browser;

#[cfg(feature = "host")]
mod host;

#[cfg(feature = "cli")]
mod tui;

#[cfg(feature = "cli")]
mod cli;

/// For the binary and the Python package's command only: no part of the public API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main, main_with};
pub use error::{Error, ErrorKind, Result, Warning};
pub use formats::{Column, Files, Values};
#[cfg(feature = "threads")]
pub use grid::parallel::threads::on_threads;
pub use grid::{Cell, Edges, Grid, Plane, Size};
pub use model::{
    Animal, Edit, Event, EventTotals, Field, Numbers, Population, Quantity, Scenario, Settings,
    SpeciesId, TimedEdit, Trait, Update,
    columns::{EventColumn, Measure},
};
pub use render::{ColourScale, Colouring, LegendEntry, legend};
#[cfg(feature = "images")]
pub use render::{record_gif, to_png};
pub use run::{Edits, Input, Run, Setup, Until, View};
pub use sim::Herd;
#[cfg(feature = "host")]
pub use {
    host::{
        fresh_seed,
        sweep::{SweepJob, SweepResults},
    },
    study::Sweep,
};
