//! Tests that the simulation is the model of `docs/model.md`, through the public API alone.

mod agreement;
mod balance;
mod cases;
mod fairness;
mod golden;
mod guide;
mod interventions;
mod real;
mod reference;
mod replay;
mod scenario_text;
mod statistics;
mod theory;
mod thresholds;
mod vector;
mod zones;
