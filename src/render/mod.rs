//! Pictures of runs and studies: text frames, images of the field and plots, in one palette.

#[cfg(feature = "images")]
mod animation;
mod auto_range;
mod colour_scale;
mod colouring;
mod comparison_plot;
mod envelope;
mod frame;
mod html;
mod lens;
mod marks;
mod page;
mod palette;
mod panels;
mod phase_plot;
#[cfg(feature = "images")]
mod picture;
#[cfg(feature = "images")]
mod png;
mod prelude;
pub(crate) mod related;
mod repeat;
mod report;
mod report_lesson;
mod shades;
mod study;
mod time_plot;
mod tones;
mod underlay;
mod value_axis;

pub use colour_scale::ColourScale;
pub use colouring::Colouring;
pub(crate) use colouring::Scheme;
pub(crate) use comparison_plot::RUN_COLOURS;
pub(crate) use frame::Frame;
pub(crate) use lens::{Axis, Lens};
pub(crate) use page::Drawing;
pub(crate) use palette::{Palette, Pixel, Swatch, nearest_of_256};
#[cfg(feature = "browser")]
pub(crate) use panels::on_paper;
pub use panels::{LegendEntry, legend};
pub(crate) use phase_plot::PhasePlot;
pub(crate) use report::Report;
pub(crate) use shades::{Shade, Shades};
pub(crate) use study::{Figure, study_report};
pub(crate) use time_plot::TimePlot;
pub(crate) use tones::Tone;
pub(crate) use underlay::Underlay;
#[cfg(feature = "images")]
pub(crate) use {animation::Animation, picture::LARGE_PICTURE};
#[cfg(feature = "images")]
pub use {animation::record_gif, picture::to_png};
