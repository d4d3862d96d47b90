//! What the command line and other programs share: sweeps and pictures.

mod pictures;
mod planning;
mod sweep;

pub use pictures::LegendEntry;
pub use sweep::Sweep;
pub(crate) use sweep::claim;
