//! Tests that the simulation is the model of `docs/model.md`, through the public API alone.

mod agreement;
mod balance;
mod cases;
mod golden;
mod real;
mod reference;
mod statistics;
mod thresholds;
