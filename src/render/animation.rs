//! The field as an animated GIF, written a frame at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use gif::{Encoder, EncodingError, Repeat};

use super::{Colouring, Frame, Palette, Swatch, picture::Raster};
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
    colouring: Colouring,
    /// Those of each frame that brings none of its own.
    colours: Vec<[u8; 3]>,
}

impl<W: Write> Animation<W> {
    pub fn new(name: &Path, out: W, state: View, colouring: Colouring) -> Result<Self> {
        let raster = Raster::of(state, USUAL_SIDE, MAX_SIDE);
        let [width, height] = raster.dimensions;
        let colours = Palette::of(state.settings()).colours();
        let mut encoder =
            Encoder::new(out, width, height, colours.as_flattened()).map_err(failed(name))?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed(name))?;
        Ok(Self { name: name.to_owned(), encoder, raster, colouring, colours })
    }

    pub fn add_frame(&mut self, state: View) -> Result<()> {
        let [width, height] = self.raster.dimensions;
        self.colouring.observe(state);
        let (pixels, colours) = self.draw(state);
        let buffer = pixels.into();
        let palette = (colours != self.colours).then(|| colours.into_flattened());
        let frame =
            gif::Frame { width, height, delay: FRAME_DELAY, buffer, palette, ..Default::default() };
        self.encoder.write_frame(&frame).map_err(failed(&self.name))
    }

    /// Each pixel's place among the colours, and those. Animals fill their cells, unless that would
    /// hide a layer.
    fn draw(&self, state: View) -> (Vec<u8>, Vec<[u8; 3]>) {
        let (raster, scheme) = (&self.raster, self.colouring.scheme(state));
        let frame = Frame::of(state, &scheme, raster.block);
        let has_discs = raster.has_room_for_discs() && !scheme.layers.is_empty();
        let ground = has_discs.then(|| Frame::of_ground(state, &scheme, raster.block));
        let table = ColourTable::of(&scheme.palette, [&frame].into_iter().chain(&ground));
        let hatching = (table.colours.len() - 1) as u8;
        let draw = |it| raster.enlarged(it, &table.places(it, &scheme.palette), hatching);
        let mut pixels = draw(&frame);
        if let Some(ground) = &ground {
            let mix = |under, over, share| if share < 0.5 { under } else { over };
            raster.round_off(&mut pixels, &draw(ground), &scheme, mix);
        }
        (pixels, table.colours)
    }

    pub fn into_inner(self) -> Result<W> {
        self.encoder.into_inner().map_err(|cause| Error::writing(&self.name, &cause))
    }
}

/// The at most 256 colours of a frame: the palette's and, if it has any of its own, those and then
/// that of the hatching.
struct ColourTable {
    colours: Vec<[u8; 3]>,
    /// Its own, in order, without their lowest `bits`.
    own: Vec<[u8; 3]>,
    bits: u8,
}

impl ColourTable {
    /// Colours that differ only in their lowest bits become one, until few enough are left.
    fn of<'a>(palette: &Palette, frames: impl Iterator<Item = &'a Frame>) -> Self {
        let (mut colours, mut all) = (palette.colours(), BTreeSet::new());
        all.extend(frames.flat_map(Frame::own_colours).map(|(_, colour)| colour.0));
        let kinds = |bits| all.iter().map(|&it| (coarse(it, bits), it)).collect::<BTreeMap<_, _>>();
        let bits = (0..7).find(|&bits| colours.len() + kinds(bits).len() < 256).unwrap_or(7);
        let own = kinds(bits);
        colours.extend(own.values().chain((!own.is_empty()).then_some(&Swatch::HATCHING.colour.0)));
        Self { colours, own: own.into_keys().collect(), bits }
    }

    fn places(&self, frame: &Frame, palette: &Palette) -> Vec<u8> {
        let mut places: Vec<u8> = frame.pixels.iter().map(|&it| palette.index(it) as u8).collect();
        for (pixel, colour) in frame.own_colours() {
            let place = self.own.partition_point(|&it| it < coarse(colour.0, self.bits));
            places[pixel] = (self.colours.len() - 1 - self.own.len() + place) as u8;
        }
        places
    }
}

fn coarse(colour: [u8; 3], bits: u8) -> [u8; 3] {
    colour.map(|part| part >> bits)
}

/// Runs so many ticks, and writes them as `pasture run --gif FILE --every EVERY` does.
///
/// `go_on` is told each tick. If it answers false, the run stays there, and this fails as
/// [interrupted](crate::ErrorKind::Interrupted). A [`Colouring`] can choose the layers.
pub fn record_gif(
    out: impl Write,
    run: &mut Run,
    ticks: u64,
    every: NonZero<u64>,
    go_on: impl FnMut(u64) -> bool,
) -> Result<()> {
    Colouring::default().record_gif(out, run, ticks, every, go_on)
}

impl Colouring {
    /// The same as [`record_gif`], with these layers.
    pub fn record_gif(
        &self,
        out: impl Write,
        run: &mut Run,
        ticks: u64,
        every: NonZero<u64>,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<()> {
        let mut animation =
            Animation::new(Path::new("the animation"), out, run.view(), self.clone())?;
        let plan = Plan { ticks, every: every.get(), until: None };
        let observe = |run: &mut Run, is_frame| match (go_on(run.tick()), is_frame) {
            (false, _) => Err(Error::interrupted()),
            (true, true) => animation.add_frame(run.view()),
            (true, false) => Ok(()),
        };
        match drive(run, &plan, &AtomicBool::new(false), observe)? {
            Ending::TooManyAnimals(error) | Ending::Failed(error) => Err(error),
            _ => animation.into_inner().map(drop),
        }
    }
}

fn failed(path: &Path) -> impl Fn(EncodingError) -> Error {
    move |cause| match cause {
        EncodingError::Io(cause) => Error::writing(path, &cause),
        other => Error::writing(path, &io::Error::other(other)),
    }
}
