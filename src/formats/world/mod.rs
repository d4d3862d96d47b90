//! World files. The format is told from the content, so that standard input works.

mod bitmap;
mod coordinates;
mod margins;
mod pattern;
mod raster;
mod rle;
pub(crate) mod rle_body;
mod rule_string;
mod symbols;
mod table;
mod write;

pub(crate) use bitmap::Bitmap;
pub(crate) use pattern::Pattern;
pub(crate) use write::{Format, write_free_rle};

use super::{
    Source,
    fields::{after_prefix, bare},
};
use crate::error::{Note, Result};

/// `alive` says which symbols of a picture are grass.
pub(super) fn read(source: &Source, alive: Option<&str>, notes: &mut Vec<Note>) -> Result<Pattern> {
    let first = bare(source.head().trim_start().lines().next().unwrap_or_default());
    let version = after_prefix(first, "#Life").map(str::trim);
    if source.is_blank() {
        Err(source.error("the file is empty").help("write rows of 0 and 1, or a pattern in RLE"))
    } else if first.starts_with("[M2]") {
        Err(source
            .at(&first[..4], "macrocell files (`[M2]`) are not supported")
            .help("open it in Golly and save it as RLE"))
    } else if version == Some("1.06") {
        coordinates::read_life_106(source)
    } else if let Some(raster) = raster::read(source, alive, notes) {
        raster
    } else if let Some(layout) = rle::recognise(source) {
        rle::read(source, &layout, notes)
    } else if version == Some("1.05") || coordinates::has_blocks(source) {
        coordinates::read_life_105(source)
    } else if alive.is_none() && coordinates::is_pairs(source) {
        coordinates::read_pairs(source, notes)
    } else {
        table::read(source, alive, notes)
    }
}
