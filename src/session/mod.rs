//! A person at work: all that a terminal and a web page share.

mod chart_history;
pub(crate) mod charts;
mod follower;
mod results;

pub(crate) use chart_history::ChartHistory;
pub(crate) use follower::{Follower, Status};
pub(crate) use results::Results;
