//! The field as an animated GIF, written a frame at a time.

use std::{
    io, iter,
    path::{Path, PathBuf},
};

use gif::{Encoder, EncodingError, Repeat};

use super::{Frame, Palette, Window};
use crate::{
    error::{Error, Result},
    formats::output::Output,
    sim::Simulation,
};

/// A small world is enlarged to about this many pixels, and a large one shrunk to the second.
const USUAL_SIDE: usize = 800;
const MAX_SIDE: usize = 1600;
const MAX_SCALE: usize = 24;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;

pub(crate) struct Animation {
    path: PathBuf,
    encoder: Encoder<Output>,
    window: Window,
    scale: usize,
    palette: Palette,
}

impl Animation {
    pub fn create(path: &Path, state: &Simulation) -> Result<Self> {
        let (size, palette) = (state.grid().size, Palette::of(state.settings()));
        let side = size.width().max(size.height());
        let (window, scale) =
            (Window::whole(size, side.div_ceil(MAX_SIDE)), (USUAL_SIDE / side).clamp(1, MAX_SCALE));
        let [width, height] = dimensions(window, scale);
        let colours =
            palette.swatches().iter().flat_map(|swatch| swatch.colour.0).collect::<Vec<_>>();
        let mut encoder =
            Encoder::new(Output::create(path)?, width, height, &colours).map_err(failed(path))?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed(path))?;
        Ok(Self { path: path.to_owned(), encoder, window, scale, palette })
    }

    pub fn add_frame(&mut self, state: &Simulation) -> Result<()> {
        let mut pixels = Vec::new();
        for row in Frame::of(state, self.window).rows() {
            let start = pixels.len();
            pixels
                .extend(row.iter().flat_map(|&shown| {
                    iter::repeat_n(self.palette.index(shown) as u8, self.scale)
                }));
            let line = start..pixels.len();
            (1..self.scale).for_each(|_| pixels.extend_from_within(line.clone()));
        }
        let [width, height] = dimensions(self.window, self.scale);
        let frame = gif::Frame {
            width,
            height,
            delay: FRAME_DELAY,
            buffer: pixels.into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(failed(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map_err(failed(&self.path))?.finish()
    }
}

fn dimensions(window: Window, scale: usize) -> [u16; 2] {
    [window.columns, window.rows].map(|pixels| (pixels * scale) as u16)
}

fn failed(path: &Path) -> impl Fn(EncodingError) -> Error {
    move |cause| match cause {
        EncodingError::Io(cause) => Error::writing(path, &cause),
        other => Error::writing(path, &io::Error::other(other)),
    }
}
