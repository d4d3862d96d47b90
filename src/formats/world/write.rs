//! Writing grass as a world file.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{pattern::top_left, plaintext::CELLS_RULE_COMMENT, rle_body, rule_string};
use crate::formats::prelude::*;

const RLE_LINE_LENGTH: usize = 70;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Rle,
    Plaintext,
    Matrix,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "txt" => Some(Self::Matrix),
            _ => None,
        }
    }

    /// The length of its file, unless that depends on the cells.
    pub fn length(self, grid: Grid, rule: LifeRule) -> Option<usize> {
        let rows = (grid.size.width() + 1) * grid.size.height();
        match self {
            Self::Rle => None,
            Self::Plaintext => Some(plaintext_header(rule, grid).len() + rows),
            Self::Matrix => Some(rows),
        }
    }

    pub fn write(
        self,
        out: &mut dyn Write,
        grass: &Plane,
        grid: Grid,
        rule: LifeRule,
    ) -> io::Result<()> {
        match self {
            Self::Rle => {
                let (x, y) = top_left(grid.size);
                writeln!(out, "#CXRLE Pos={x},{y}")?;
                write_rle(out, grass, &rule_string::write(rule, grid))
            }
            Self::Plaintext => {
                out.write_all(plaintext_header(rule, grid).as_bytes())?;
                write_rows(out, grass, *b".O")
            }
            Self::Matrix => write_rows(out, grass, *b"01"),
        }
    }
}

fn plaintext_header(rule: LifeRule, grid: Grid) -> String {
    format!("{CELLS_RULE_COMMENT}{}\n", rule_string::write(rule, grid))
}

/// Writes a pattern that has no grid of its own. `comment` must be a single line.
pub(crate) fn write_free_rle(
    out: &mut dyn Write,
    cells: &Plane,
    rule: LifeRule,
    comment: &str,
) -> io::Result<()> {
    writeln!(out, "#C {comment}")?;
    write_rle(out, cells, &rule.to_string())
}

fn write_rle(out: &mut dyn Write, cells: &Plane, rule: &str) -> io::Result<()> {
    writeln!(out, "x = {}, y = {}, rule = {rule}", cells.width(), cells.height())?;
    let body = rle_body::encode(cells);
    let mut rest = body.as_str();
    while !rest.is_empty() {
        // A count stays on the line of its cell.
        let line =
            rest[..rest.len().min(RLE_LINE_LENGTH)].trim_end_matches(|c: char| c.is_ascii_digit());
        writeln!(out, "{line}")?;
        rest = &rest[line.len()..];
    }
    Ok(())
}

fn write_rows(out: &mut dyn Write, cells: &Plane, symbols: [u8; 2]) -> io::Result<()> {
    (0..cells.height()).try_for_each(|y| {
        let row = (0..cells.width()).map(|x| symbols[usize::from(cells.get(Cell::at(x, y)))]);
        out.write_all(&row.chain([b'\n']).collect::<Vec<u8>>())
    })
}
