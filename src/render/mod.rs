//! Pictures of runs and studies: text frames, SVG plots and GIF animations, in one palette.

mod animation;
mod frame;
mod palette;
mod plot;
mod scale;
mod summary_plot;
mod svg;

pub(crate) use animation::Animation;
pub(crate) use frame::{Frame, Pixel, Window};
pub(crate) use palette::{Palette, Swatch};
pub(crate) use plot::write_plot;
pub(crate) use summary_plot::write_summary_plot;
