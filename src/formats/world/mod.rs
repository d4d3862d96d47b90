//! World files. The format is told from the content, so that standard input works.

mod coordinates;
mod map;
mod pattern;
mod plaintext;
mod rle;
pub(crate) mod rle_body;
pub(super) mod rule_string;
mod symbols;
mod table;
mod write;

pub(crate) use pattern::Pattern;
pub(crate) use rule_string::golly_caveat;
pub(super) use symbols::{is_cell, is_picture_symbol, plain};
pub(crate) use write::{Format, write_free_rle};

use super::{
    fields::{after_prefix, bare},
    raster::{self, Colours},
    rows,
};
use crate::formats::prelude::*;

/// For when what a file was meant to be is not sure, so that no remedy can be promised.
pub(super) const FORMS: &str = "a world is a matrix or picture of two symbols with one row a line, \
                                `x y` coordinates with one pair a line, RLE, or an image";

/// `alive` says which greys are grass. Without it, the dark pixels are.
pub(super) fn read_image(
    name: &str,
    bytes: &[u8],
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern> {
    let colours = if alive.is_some() { Colours::Refused } else { Colours::AsGreys };
    map::read(raster::open_image(name, bytes, colours)?, alive, warnings)
}

/// `alive` says which symbols of a picture, or which numbers of a map, are grass.
pub(super) fn read(
    source: &Source,
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern> {
    let first = bare(source.head().trim_start().lines().next().unwrap_or_default());
    let version = after_prefix(first, "#Life").map(str::trim);
    if source.is_blank() {
        Err(source.error("the file is empty").help(FORMS))
    } else if version == Some("1.06") {
        coordinates::read_life(source, coordinates::walk_pairs)
    } else if let Some(opened) = raster::open_text(source, warnings) {
        map::read(opened?, alive, warnings)
    } else if let Some(rle) = rle::read(source, warnings) {
        rle
    } else if version == Some("1.05") || coordinates::has_blocks(source) {
        coordinates::read_life(source, coordinates::walk_blocks)
    } else if alive.is_none() && coordinates::is_pairs(source) {
        coordinates::read_pairs(source, warnings)
    } else {
        match rows::find(source, alive, warnings)? {
            (rows, _) if map::is_table_of_classes(&rows, alive) => {
                map::read(raster::open_table(source, &rows, 0.0, warnings)?, alive, warnings)
            }
            found => table::read(source, found, alive, warnings),
        }
    }
}
