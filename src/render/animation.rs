//! The field as an animated GIF, written a frame at a time.

use std::{
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use gif::{Encoder, EncodingError, Repeat};

use super::{Frame, picture::Raster};
use crate::{
    error::{Error, Result},
    run::{Ending, Plan, Run, View, drive},
};

const USUAL_SIDE: usize = 800;
const MAX_SIDE: usize = 1600;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;

pub(crate) struct Animation<W: Write> {
    /// For messages.
    name: PathBuf,
    encoder: Encoder<W>,
    raster: Raster,
}

impl<W: Write> Animation<W> {
    pub fn new(name: &Path, out: W, state: View) -> Result<Self> {
        let raster = Raster::of(state, USUAL_SIDE, MAX_SIDE);
        let [width, height] = raster.dimensions;
        let colours = raster.palette.colours().into_flattened();
        let mut encoder = Encoder::new(out, width, height, &colours).map_err(failed(name))?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed(name))?;
        Ok(Self { name: name.to_owned(), encoder, raster })
    }

    pub fn add_frame(&mut self, state: View) -> Result<()> {
        let [width, height] = self.raster.dimensions;
        let buffer = self.raster.draw(&Frame::of(state, self.raster.block)).into();
        let frame = gif::Frame { width, height, delay: FRAME_DELAY, buffer, ..Default::default() };
        self.encoder.write_frame(&frame).map_err(failed(&self.name))
    }

    pub fn into_inner(self) -> Result<W> {
        self.encoder.into_inner().map_err(|cause| Error::writing(&self.name, &cause))
    }
}

/// Runs so many ticks, and writes them as `pasture run --gif FILE --every EVERY` does.
///
/// `go_on` is told each tick. If it answers false, the run stays there, and this fails as
/// [interrupted](crate::ErrorKind::Interrupted).
pub fn record_gif(
    out: impl Write,
    run: &mut Run,
    ticks: u64,
    every: NonZero<u64>,
    mut go_on: impl FnMut(u64) -> bool,
) -> Result<()> {
    let mut animation = Animation::new(Path::new("the animation"), out, run.view())?;
    let plan = Plan { ticks, every: every.get(), until: None };
    let observe = |run: &mut Run, is_frame| match (go_on(run.tick()), is_frame) {
        (false, _) => Err(Error::interrupted()),
        (true, true) => animation.add_frame(run.view()),
        (true, false) => Ok(()),
    };
    match drive(run, plan, &AtomicBool::new(false), observe)? {
        Ending::TooManyAnimals(error) => Err(error),
        _ => animation.into_inner().map(drop),
    }
}

fn failed(path: &Path) -> impl Fn(EncodingError) -> Error {
    move |cause| match cause {
        EncodingError::Io(cause) => Error::writing(path, &cause),
        other => Error::writing(path, &io::Error::other(other)),
    }
}
