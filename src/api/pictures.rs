//! The field as a picture and as an animation.

use std::{num::NonZero, path::Path, sync::atomic::AtomicBool};

use plotters::style::RGBColor;

use crate::{
    error::{Error, Result},
    model::columns::Measure,
    render::{Animation, Inks, Palette, write_picture},
    run::{Ending, Plan, Run, drive},
};

/// The usual and the greatest side of a picture, in pixels.
const SIDES: [usize; 2] = [640, 1600];

/// The colours of the grass, a species or the zombies, as red, green and blue.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// That of its count.
    pub name: String,
    /// On the dark field.
    pub on_field: [u8; 3],
    /// As a line on white paper.
    pub on_paper: [u8; 3],
}

impl Run {
    /// The field as a PNG file, of a size that suits a page.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        write_picture(&mut png, self.view(), SIDES).expect("memory takes any write");
        png
    }

    /// The colours that pictures and plots give the grass, each species and the zombies.
    pub fn legend(&self) -> Vec<LegendEntry> {
        let settings = self.view().settings();
        let (palette, inks) = (Palette::of(settings), Inks::of(settings));
        let entry = |population| {
            let RGBColor(red, green, blue) = inks.get(Measure::Count(population));
            LegendEntry {
                name: settings.names.of(population).to_owned(),
                on_field: palette.swatch(population).colour.0,
                on_paper: [red, green, blue],
            }
        };
        settings.names.populations().map(entry).collect()
    }

    /// Runs so many ticks, and records them as `pasture run --gif PATH --every EVERY` does.
    ///
    /// `go_on` is told each tick. If it answers false, the run stays there, nothing is written, and
    /// this fails as [interrupted](crate::ErrorKind::Interrupted).
    pub fn record_gif(
        &mut self,
        path: impl AsRef<Path>,
        ticks: u64,
        every: NonZero<u64>,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<()> {
        let mut animation = Animation::create(path.as_ref(), self.view())?;
        let plan = Plan { ticks, every: every.get(), until: None };
        let ending = drive(self, plan, &AtomicBool::new(false), |run, is_frame| {
            match (go_on(run.tick()), is_frame) {
                (false, _) => Err(Error::interrupted()),
                (true, true) => animation.add_frame(run.view()),
                (true, false) => Ok(()),
            }
        })?;
        match ending {
            Ending::TooManyAgents(error) => Err(error),
            _ => animation.finish(),
        }
    }
}
