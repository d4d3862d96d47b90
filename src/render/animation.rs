//! The field as an animated GIF, written a frame at a time.

use std::{
    io,
    path::{Path, PathBuf},
};

use gif::{Encoder, EncodingError, Repeat};

use super::{Frame, canvas::Canvas};
use crate::{
    error::{Error, Result},
    host::output::Output,
    run::View,
};

const USUAL_SIDE: usize = 800;
const MAX_SIDE: usize = 1600;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;

pub(crate) struct Animation {
    path: PathBuf,
    encoder: Encoder<Output>,
    canvas: Canvas,
}

impl Animation {
    pub fn create(path: &Path, state: View) -> Result<Self> {
        let canvas = Canvas::of(state, USUAL_SIDE, MAX_SIDE);
        let ([width, height], colours) = (canvas.dimensions(), canvas.colours());
        let mut encoder =
            Encoder::new(Output::create(path)?, width, height, colours.as_flattened())
                .map_err(failed(path))?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed(path))?;
        Ok(Self { path: path.to_owned(), encoder, canvas })
    }

    pub fn add_frame(&mut self, state: View) -> Result<()> {
        let [width, height] = self.canvas.dimensions();
        let buffer = self.canvas.draw(&Frame::of(state, self.canvas.window)).into();
        let frame = gif::Frame { width, height, delay: FRAME_DELAY, buffer, ..Default::default() };
        self.encoder.write_frame(&frame).map_err(failed(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map_err(failed(&self.path))?.finish()
    }
}

fn failed(path: &Path) -> impl Fn(EncodingError) -> Error {
    move |cause| match cause {
        EncodingError::Io(cause) => Error::writing(path, &cause),
        other => Error::writing(path, &io::Error::other(other)),
    }
}
