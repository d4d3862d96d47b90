//! The cells of a GeoTIFF with one band, with the numbers that GDAL gives them.

use std::{borrow::Cow, io::Cursor};

use tiff::{
    TiffError, TiffResult, TiffUnsupportedError,
    decoder::{ChunkType, DecodingResult, Limits},
    tags::{ByteOrder, PhotometricInterpretation::BlackIsZero, Tag},
};

use super::{Kind, Map, Origin, Row, Sink, geotags, image::MAX_DECODED_BYTES, is_missing};
use crate::{
    formats::{prelude::*, source::convert_with},
    model::Memory,
};

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Cursor<Cow<'a, [u8]>>>;

const TRANSLATE: &str = "gdal_translate";

/// Why a file is not read.
pub(super) enum Refusal {
    /// What is the matter with it, and the program and options that mend that.
    Convertible(String, &'static str),
    Other(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<TiffError> for Refusal {
    fn from(cause: TiffError) -> Self {
        match cause {
            TiffError::UnsupportedError(TiffUnsupportedError::UnsupportedCompressionMethod(it)) => {
                let method = compression(it.to_u16());
                Self::Convertible(
                    format!("is compressed with {method}, which is not read"),
                    TRANSLATE,
                )
            }
            TiffError::LimitsExceeded => too_large_chunks(),
            TiffError::UnsupportedError(cause) => Self::Convertible(
                format!("is of a kind that is not read ({cause})"),
                "gdal_translate -ot Float64",
            ),
            _ => Self::Other(
                Error::new(format!("this TIFF is damaged or cut short ({cause})"))
                    .help("export it again, or use another copy of it"),
            ),
        }
    }
}

impl Refusal {
    fn about(self, name: &str) -> Error {
        match self {
            Self::Convertible(matter, program) => {
                Error::new(format!("this TIFF {matter}")).help(convert_with(program, name))
            }
            Self::Other(error) => error,
        }
        .about(name)
    }
}

fn compression(code: u16) -> String {
    match code {
        6 | 7 => "JPEG".into(),
        34887 => "LERC".into(),
        34925 => "LZMA".into(),
        50000 => "ZSTD".into(),
        50001 => "WebP".into(),
        _ => format!("method {code}"),
    }
}

fn too_large_chunks() -> Refusal {
    Refusal::Convertible(
        "has too large strips, tiles or tags".into(),
        "gdal_translate -co TILED=YES",
    )
}

pub(super) fn is_tiff(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub(super) fn open<'a>(name: &'a str, bytes: &'a [u8]) -> Result<Map<'a>> {
    let open = || {
        let mut decoder = decoder(bytes)?;
        let (width, height) = decoder.dimensions()?;
        Size::check_limits(width.into(), height.into())?;
        check_layout(&mut decoder)?;
        Ok(Map {
            origin: Origin::Image(name),
            width: width as usize,
            height: height as usize,
            kind: Kind::Gis,
            place: geotags::read_place(&mut decoder)?,
            cells: Box::new(move |sink| read(decoder, sink).map_err(|it| it.about(name))),
        })
    };
    open().map_err(|refusal: Refusal| refusal.about(name))
}

fn decoder(bytes: &[u8]) -> TiffResult<Decoder<'_>> {
    let mut decoder = Decoder::new(Cursor::new(bytes.into()))?;
    if decoder.get_tag_u32(Tag::PhotometricInterpretation)? != u32::from(BlackIsZero.to_u16()) {
        decoder = Decoder::new(Cursor::new(as_plain_greys(bytes, &mut decoder).into()))?;
    }
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_DECODED_BYTES as usize;
    limits.intermediate_buffer_size = bytes.len();
    Ok(decoder.with_limits(limits))
}

/// The file with its tag for colours overwritten. Maps of land cover come with a palette, which
/// `tiff` would refuse, and it would change the numbers of a map that is drawn with 0 as white.
fn as_plain_greys(bytes: &[u8], decoder: &mut Decoder) -> Vec<u8> {
    let encode = match decoder.byte_order() {
        ByteOrder::LittleEndian => u16::to_le_bytes,
        ByteOrder::BigEndian => u16::to_be_bytes,
    };
    let is_big_tiff = bytes[2..4] == encode(43);
    let (header, entry_length, value_at) = if is_big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let start = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize) + header;
    let (mut bytes, tag) = (bytes.to_vec(), encode(Tag::PhotometricInterpretation.to_u16()));
    if let Some(entry) = bytes[start..].chunks_exact_mut(entry_length).find(|it| it[..2] == tag) {
        entry[value_at..][..2].copy_from_slice(&encode(BlackIsZero.to_u16()));
    }
    bytes
}

fn check_layout(decoder: &mut Decoder) -> Result<(), Refusal> {
    let bands = decoder.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1_u16);
    let bits = decoder.colortype()?.bit_depth();
    if bands > 1 {
        let matter = format!("has {bands} bands, and a map has one");
        Err(Refusal::Convertible(matter, "gdal_translate -b 1"))
    } else if ![8, 16, 32, 64].contains(&bits) {
        Err(Refusal::Convertible(format!("has {bits}-bit cells"), "gdal_translate -ot Float32"))
    } else if decoder.chunk_dimensions().0 > 1 << 16 {
        Err(too_large_chunks())
    } else if has_mask(decoder)? {
        let matter = "marks its missing cells with a mask, and not with a value".into();
        Err(Refusal::Convertible(matter, "gdalwarp -ot Float64 -dstnodata nan"))
    } else {
        Ok(())
    }
}

/// A mask is one of the further images in a file. The others are smaller copies, as a rule.
fn has_mask(decoder: &mut Decoder) -> TiffResult<bool> {
    const MASK: u32 = 4;
    let mut found = false;
    while !found && decoder.more_images() {
        decoder.next_image()?;
        found = decoder.find_tag_unsigned(Tag::NewSubfileType)?.unwrap_or(0) & MASK != 0;
    }
    decoder.seek_to_image(0).map(|()| found)
}

fn read<'a>(mut decoder: Decoder, sink: Sink<'_, 'a>) -> Result<(), Refusal> {
    let (missing, unpack) = (geotags::missing(&mut decoder)?, geotags::unpacking(&mut decoder)?);
    let lengths = decoder.get_tag_u64_vec(match decoder.get_chunk_type() {
        ChunkType::Strip => Tag::StripByteCounts,
        ChunkType::Tile => Tag::TileByteCounts,
    })?;
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let across = decoder.dimensions()?.0.div_ceil(chunk_width);
    let row_bytes = chunk_width as usize * usize::from(decoder.colortype()?.bit_depth() / 8);
    let bytes = row_bytes as u64 * u64::from(decoder.chunk_data_dimensions(0).1);
    Memory(bytes.min(MAX_DECODED_BYTES)).check()?;
    let mut chunk = DecodingResult::U8(Vec::new());
    for (index, length) in (0..).zip(lengths) {
        let (left, top) = (index % across * chunk_width, index / across * chunk_height);
        let (width, height) = decoder.chunk_data_dimensions(index);
        // With its padding: `tiff` may lose its way in LZW if it has to skip that row by row.
        if length > 0 {
            decoder.read_chunk_to_buffer(&mut chunk, index, row_bytes)?;
        }
        let mut numbers = vec![0.0; width as usize];
        for row in 0..height as usize {
            match length {
                // A sparse file leaves out the chunks that are all missing or, if none can be, all 0.
                0 => numbers.fill(missing.unwrap_or(0.0)),
                _ => widen(&chunk, row * chunk_width as usize, &mut numbers),
            }
            for number in &mut numbers {
                let is_missing = missing.is_some_and(|missing| is_missing(*number, missing));
                *number = if is_missing { f64::NAN } else { unpack(*number) };
            }
            sink(Row { x: left as usize, y: top as usize + row, numbers: &numbers, words: &[] });
        }
    }
    Ok(())
}

fn widen(chunk: &DecodingResult, first: usize, numbers: &mut [f64]) {
    fn copy<T: Copy>(all: &[T], first: usize, numbers: &mut [f64], widen: impl Fn(T) -> f64) {
        let cells = &all[first..];
        numbers.iter_mut().zip(cells).for_each(|(number, &cell)| *number = widen(cell));
    }
    match chunk {
        DecodingResult::U8(all) => copy(all, first, numbers, f64::from),
        DecodingResult::U16(all) => copy(all, first, numbers, f64::from),
        DecodingResult::U32(all) => copy(all, first, numbers, f64::from),
        DecodingResult::U64(all) => copy(all, first, numbers, |cell| cell as f64),
        DecodingResult::I8(all) => copy(all, first, numbers, f64::from),
        DecodingResult::I16(all) => copy(all, first, numbers, f64::from),
        DecodingResult::I32(all) => copy(all, first, numbers, f64::from),
        DecodingResult::I64(all) => copy(all, first, numbers, |cell| cell as f64),
        DecodingResult::F16(all) => copy(all, first, numbers, f64::from),
        DecodingResult::F32(all) => copy(all, first, numbers, f64::from),
        DecodingResult::F64(all) => copy(all, first, numbers, f64::from),
    }
}
