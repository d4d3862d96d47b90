//! The tags that GeoTIFF and GDAL add to TIFF: the place on Earth, and what the numbers mean.

use std::io::Cursor;

use tiff::{
    TiffFormatError::InvalidTagValueType,
    TiffResult,
    decoder::ifd::Value,
    encoder::{DirectoryEncoder, TiffKindStandard},
    tags::Tag,
};

use super::geotiff::{Decoder, Refusal};
use crate::{
    formats::decimals::number,
    model::{CoordinateSystem, Place},
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The key that says whether coordinates are those of a cell's corner or of its middle.
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

pub(super) fn read_place(decoder: &mut Decoder) -> Result<Option<Place>, Refusal> {
    let crooked = || {
        let matter = "is turned or flipped, and a map has north at its top".into();
        Refusal::Convertible(matter, "gdalwarp -ot Float64 -dstnodata nan")
    };
    let scale = numbers(decoder, Tag::ModelPixelScaleTag)?;
    let ties = numbers(decoder, Tag::ModelTiepointTag)?;
    let matrix = numbers(decoder, Tag::ModelTransformationTag)?;
    let (mut corner, cell) = match (&scale[..], &ties[..], &matrix[..]) {
        (&[width, height, ..], &[column, row, _, x, y, ..], _) => {
            ([x - column * width, y + row * height], [width, height])
        }
        (_, _, &[width, 0.0, _, x, 0.0, up, _, y, ..]) => ([x, y], [width, -up]),
        (_, [], []) => return Ok(None),
        _ => return Err(crooked()),
    };
    let mut system = read_system(decoder)?;
    if let Some(system) = &mut system
        && let Some(at) = system.position(RASTER_TYPE)
        && std::mem::replace(&mut system.keys[at], PIXEL_IS_AREA) == PIXEL_IS_POINT
    {
        corner = [corner[0] - cell[0] / 2.0, corner[1] + cell[1] / 2.0];
    }
    Place::new(corner, cell, system).map(Some).ok_or_else(crooked)
}

fn read_system(decoder: &mut Decoder) -> TiffResult<Option<CoordinateSystem>> {
    let Some(keys) = decoder.find_tag(Tag::GeoKeyDirectoryTag)? else { return Ok(None) };
    let numbers = numbers(decoder, Tag::GeoDoubleParamsTag)?;
    if !numbers.iter().all(|number| number.is_finite()) {
        return Err(InvalidTagValueType(Tag::GeoDoubleParamsTag).into());
    }
    let text = text(decoder, Tag::GeoAsciiParamsTag)?;
    Ok(Some(CoordinateSystem { keys: keys.into_u16_vec()?, numbers, text }))
}

/// The value that missing cells have, besides NaN.
pub(super) fn missing(decoder: &mut Decoder) -> TiffResult<Option<f64>> {
    match text(decoder, Tag::GdalNodata)?.trim() {
        "" => Ok(None),
        text => Ok(Some(number(text).ok_or(InvalidTagValueType(Tag::GdalNodata))?)),
    }
}

/// Climate maps pack fractions into whole numbers, and give a scale and an offset to undo that.
pub(super) fn unpacking(decoder: &mut Decoder) -> TiffResult<impl Fn(f64) -> f64 + use<>> {
    let metadata = text(decoder, GDAL_METADATA)?;
    let item = |role: &str| {
        let (_, rest) = metadata.split_once(&format!(r#"role="{role}">"#))?;
        number(rest.split('<').next()?)
    };
    let (scale, offset) = (item("scale").unwrap_or(1.0), item("offset").unwrap_or(-0.0));
    Ok(move |stored| stored * scale + offset)
}

fn numbers(decoder: &mut Decoder, tag: Tag) -> TiffResult<Vec<f64>> {
    decoder.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec)
}

/// Only ASCII is allowed, but names of places have other letters. Each byte of those becomes a `?`,
/// so that keys still point to the right part.
fn text(decoder: &mut Decoder, tag: Tag) -> TiffResult<String> {
    let mut directory = decoder.image_ifd();
    let length = directory.find_entry(tag).map_or(0, |entry| entry.count().min(1 << 20));
    let mut bytes = vec![0; length as usize];
    directory.find_tag_bytes(tag, &mut bytes, 0)?;
    let letter = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '?' };
    Ok(bytes.iter().take_while(|&&byte| byte != 0).map(letter).collect())
}

pub(super) fn write(
    directory: &mut DirectoryEncoder<&mut Cursor<Vec<u8>>, TiffKindStandard>,
    place: &Place,
) -> TiffResult<()> {
    let ([x, y], [width, height]) = (place.corner, place.cell);
    directory.write_tag(Tag::GdalNodata, "nan")?;
    directory.write_tag(Tag::ModelPixelScaleTag, &[width, height, 0.0][..])?;
    directory.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
    let Some(CoordinateSystem { keys, numbers, text }) = &place.system else { return Ok(()) };
    directory.write_tag(Tag::GeoKeyDirectoryTag, &keys[..])?;
    if !numbers.is_empty() {
        directory.write_tag(Tag::GeoDoubleParamsTag, &numbers[..])?;
    }
    if !text.is_empty() {
        directory.write_tag(Tag::GeoAsciiParamsTag, &text[..])?;
    }
    Ok(())
}
