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
//! [`Counts`], [`Events`], [`Agent`] and [`Kind`] are views of the classic sheep and wolves.
//!
//! `pasture settings` lists the keys, and `docs/model.md` gives the rules exactly. Large worlds
//! use several threads, whose number changes no result.

// Each module uses only those before it in this list, which rustfmt would otherwise sort.
mod error;

mod grid;

mod model;

mod formats;

mod sim;

mod study;

mod explain;

mod render;

mod tui;

mod cli;

/// For the binary only: no part of the public API.
#[doc(hidden)]
pub use cli::main;
pub use error::{Error, Result};
pub use grid::{Cell, Edges, Size};
pub use model::{Agent, Animal, Counts, Edit, Events, Kind, Scenario, Update};
pub use study::Run;
