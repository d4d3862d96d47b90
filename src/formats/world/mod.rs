//! World files. The format is told from the content, so that standard input works.

pub(super) mod bitmap;
mod coordinates;
mod margins;
mod pattern;
mod raster;
mod rle;
pub(crate) mod rle_body;
pub(super) mod rule_string;
mod symbols;
mod table;
mod write;

pub(crate) use pattern::Pattern;
pub(crate) use rule_string::golly_caveat;
pub(crate) use write::{Format, write_free_rle};

use super::fields::{after_prefix, bare};
use crate::formats::prelude::*;

/// For when what a file was meant to be is not sure, so that no remedy can be promised.
pub(super) const FORMS: &str = "a world is a matrix or picture of two symbols with one row a line, \
                                `x y` coordinates with one pair a line, RLE, or an image";

/// `alive` says which symbols of a picture are grass.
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
    } else if let Some(raster) = raster::read(source, alive, warnings) {
        raster
    } else if let Some(rle) = rle::read(source, warnings) {
        rle
    } else if version == Some("1.05") || coordinates::has_blocks(source) {
        coordinates::read_life(source, coordinates::walk_blocks)
    } else if alive.is_none() && coordinates::is_pairs(source) {
        coordinates::read_pairs(source, warnings)
    } else {
        table::read(source, alive, warnings)
    }
}
