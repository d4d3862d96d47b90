//! Worlds written a row to a line: matrices and pictures.

use super::{
    Pattern, plaintext,
    symbols::{Alphabet, is_same, plain},
};
use crate::formats::{
    fields::{self, bare, is_packed, is_padding, is_separator, unwrapped, words},
    prelude::*,
    rows::{has_word_of, sample},
};

/// How a row divides into cells.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Split {
    /// At separators, or at spaces between numbers.
    Fields,
    /// Each character but spaces.
    Symbols,
    /// Each character, a space being a bare cell.
    Characters,
}

pub(super) fn read(
    source: &Source,
    (mut rows, is_numbered): (Vec<&str>, bool),
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern> {
    let names_word = |row: &str| alive.is_some_and(|alive| has_word_of(row, alive));
    let is_divided = is_numbered || has_fields(&rows) || sample(&rows).any(names_word);
    let mut split = if is_divided { Split::Fields } else { Split::Symbols };
    if let Some(row) = sample(&rows).find(|row| row.contains(|c: char| c.is_control() && c != '\t'))
    {
        return Err(source.at(row, "this is not a row of cells").help(super::FORMS));
    }
    let mut alphabet = Alphabet::default();
    walk(source, &rows, split, |_, _, cell| alphabet.see(cell))?;

    // One symbol among spaces is a picture drawn on them, unless it is a matrix such as `1 1 1`.
    let first = sample(&rows).next().map(unwrapped);
    let is_spaced_out = !has_touching_symbols(&rows);
    let is_uniform = is_spaced_out && sample(&rows).all(|row| Some(unwrapped(row)) == first);
    let is_full = is_uniform && alphabet.is_numeric();
    let has_spaces = split == Split::Symbols && sample(&rows).any(|it| unwrapped(it).contains(' '));
    let on_spaces = has_spaces && alphabet.is_single() && !is_full;
    let grass = match alive {
        Some(named) => alphabet.named(named),
        None => alphabet.alive(source, on_spaces, warnings)?,
    };
    let is_matrix = alphabet.is_numeric() && alphabet.has("0") && !on_spaces;
    let has_gaps = is_spaced_out && !on_spaces && (is_full || alphabet.has_dead_symbol(&grass));
    if split == Split::Symbols && !is_matrix && !has_gaps {
        split = Split::Characters;
    }

    drop_blanks(source, &mut rows, is_matrix, warnings)?;
    let cells = draw(source, &rows, split, &grass, is_matrix, warnings)?;
    if alphabet.is_numeric() && (is_matrix || alphabet.is_single()) && cells.width() < 3 {
        return Err(source.at(rows[0], "a matrix needs at least three columns").help(super::FORMS));
    } else if alive.is_some() && cells.is_empty() {
        let message = phrase!["no cell has a symbol that ", Hint::GrassChoice, " names"];
        warnings.push(source.error(message));
    }
    let pattern = Pattern::at_top_left(&source.name, cells);
    if is_matrix { Ok(pattern) } else { plaintext::place(source, pattern, &rows, warnings) }
}

fn has_fields(rows: &[&str]) -> bool {
    let is_separated = sample(rows).any(|row| bare(row).contains(is_separator));
    // A sheet that leaves bare cells empty may have at most one live cell in each row.
    let is_sparse = sample(rows).all(|row| bare(row).chars().count() == 1)
        && rows.iter().any(|row| row.contains(is_separator));
    // Numbers such as `0 255 0` or `0.0 1.0`, as against packed groups such as `00100 01000`.
    let is_number = |it: &str| (it.parse::<f64>().is_ok() || plain(it) != it) && !is_packed(it);
    let is_numbers = |row| words(row).nth(2).is_some() && words(row).all(is_number);
    is_separated || is_sparse || has_touching_symbols(rows) && sample(rows).all(is_numbers)
}

fn has_touching_symbols(rows: &[&str]) -> bool {
    sample(rows).flat_map(words).any(|word| word.chars().nth(1).is_some())
}

/// Calls `visit` with the column, row and text of each cell, and returns the rows' widths.
fn walk<'a>(
    source: &Source,
    rows: &[&'a str],
    split: Split,
    mut visit: impl FnMut(usize, usize, &'a str),
) -> Result<Vec<usize>> {
    let mut widths = vec![0; rows.len()];
    for (y, &row) in rows.iter().enumerate() {
        let mut take = |cell: &'a str| {
            visit(widths[y], y, cell);
            widths[y] += 1;
        };
        let line = row.strip_suffix(is_separator).unwrap_or(row);
        match split {
            Split::Fields => fields::loose_cells(line, fields::separator_of(line)).for_each(take),
            Split::Symbols => row.matches(|c| !is_padding(c)).for_each(take),
            Split::Characters => unwrapped(row).matches(|_| true).for_each(|it| take(it.trim())),
        }
        Size::check_limits(widths[y] as u64, 1).map_err(|error| source.locate(row, error))?;
    }
    Ok(widths)
}

/// Blank lines at the end are no rows. In a matrix, where bare cells are written as 0, none is.
fn drop_blanks(
    source: &Source,
    rows: &mut Vec<&str>,
    is_matrix: bool,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let is_blank = |row: &str| if is_matrix { bare(row) } else { row.trim_matches(' ') }.is_empty();
    let last = rows.iter().rposition(|row| !is_blank(row));
    let nothing = || source.error("there are no cells, only comments").help(super::FORMS);
    rows.truncate(last.ok_or_else(nothing)? + 1);
    if is_matrix {
        let is_gap = |row: &&str| row.trim_matches(' ').is_empty();
        let blank = rows.iter().copied().skip_while(is_gap).find(|row| is_blank(row));
        warnings.extend(blank.map(|row| match is_gap(&row) {
            true => source.at(row, "skipped an empty line between rows"),
            false => source.at(row, "read a row of empty fields as bare cells"),
        }));
        rows.retain(|row| !is_gap(row));
        rows.iter_mut().for_each(|row| *row = row.trim_end_matches(is_padding));
    }
    Ok(())
}

fn draw(
    source: &Source,
    rows: &[&str],
    split: Split,
    grass: &[&str],
    is_matrix: bool,
    warnings: &mut Vec<Warning>,
) -> Result<Plane> {
    let widths = walk(source, rows, split, |_, _, _| ())?;
    let widest = (0..rows.len()).max_by_key(|&y| widths[y]).unwrap_or(0);
    Size::check_limits(widths[widest] as u64, rows.len() as u64)
        .map_err(|error| source.locate(rows[widest], error))?;
    let usual = widths[widths.len() / 2];
    if let Some(y) = widths.iter().position(|&width| is_matrix && width != usual && width > 0) {
        let message = format!("this row has {} cells where others have {usual}", widths[y]);
        warnings.push(source.at(rows[y], message + "; short rows end in bare cells"));
    }

    let folded = Some(Size::default()).filter(|size| widths == [size.cells()]);
    let mut plane = folded.map_or_else(|| Plane::blank(widths[widest], rows.len()), Plane::new);
    walk(source, rows, split, |x, y, cell| {
        let place = folded.map_or(Cell::at(x, y), |size| size.cell_at(x));
        plane.mark(place, grass.iter().any(|symbol| is_same(symbol, plain(cell))));
    })?;
    Ok(plane)
}
