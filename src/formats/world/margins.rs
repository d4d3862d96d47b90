//! Tells the rows of a matrix or picture from the comments, titles and sizes around them.

use super::symbols::{is_picture_symbol, plain};
use crate::{
    error::{Note, Result, clipped},
    formats::{
        Source,
        fields::{bare, integer, is_padding, is_separator, is_sheet_error, words},
    },
};

/// Lines that may be skipped at each end.
const MAX_SKIPPED: usize = 5;
/// Characters of a line that are looked at to tell what it is.
const SAMPLE: usize = 400;

/// A row that starts with `#` is cells if it holds picture symbols only.
pub(super) fn is_comment(line: &str, alive: Option<&str>) -> bool {
    let line = line.trim_start_matches(is_padding);
    let is_cell = |c: char| {
        is_padding(c) || is_picture_symbol(c) || alive.is_some_and(|alive| alive.contains(c))
    };
    let is_marked = line.starts_with(['#', '!']) && !is_sheet_error(line);
    is_marked && !line.chars().all(is_cell) || line.starts_with("//")
}

/// The text from the first row to the last. Each line skipped gets a note.
pub(super) fn rows_of<'a>(
    source: &'a Source,
    alive: Option<&str>,
    notes: &mut Vec<Note>,
) -> Result<&'a str> {
    let is_filled = |line: &&str| !bare(line).is_empty() && !is_comment(line, alive);
    let (mut text, mut skipped) = (source.text.as_str(), Vec::new());
    let only_cells = |line: &str| {
        alive.is_some_and(|alive| line.contains(|c| alive.contains(c)) && !has_word(line))
    };
    for test in [Skip::Prose, Skip::Numbers] {
        for is_top in [true, false] {
            for _ in 0..MAX_SKIPPED {
                let mut lines = text.lines().filter(is_filled);
                let Some(line) = (if is_top { lines.next() } else { lines.next_back() }) else {
                    break;
                };
                if only_cells(line) || !test.applies(line, lines) {
                    break;
                }
                skipped.push(bare(line));
                text = if is_top { after(source, text, line) } else { before(source, text, line) };
            }
        }
    }
    if let (Some(line), None) = (skipped.first(), text.lines().find(is_filled)) {
        let error = source.at(line, "this is not a row of cells, and no other line is");
        return Err(error.help("write rows of 0 and 1, a picture of `*` on `.`, or RLE"));
    }
    for line in skipped {
        notes.push(
            source.at(line, format!("skipped `{}`, which is not a row of cells", clipped(line))),
        );
    }
    Ok(text)
}

/// What follows a title, less the gap under it.
fn after<'a>(source: &'a Source, text: &'a str, title: &str) -> &'a str {
    let rest = source.after_line(title);
    let rest = &rest[..rest.len().saturating_sub(source.from(text).len() - text.len())];
    // Empty fields are cells only in a sheet that has no other way to write a bare one.
    let has_zeros = rest.contains('0');
    let is_gap = |line: &&str| if has_zeros { bare(line) } else { line.trim() }.is_empty();
    let gap: usize = rest.split_inclusive('\n').take_while(is_gap).map(str::len).sum();
    &rest[gap..]
}

fn before<'a>(source: &'a Source, text: &'a str, line: &str) -> &'a str {
    source.between(text, &line[..0])
}

#[derive(Clone, Copy)]
enum Skip {
    Prose,
    /// A size or a lone number, which could also be a short row.
    Numbers,
}

impl Skip {
    fn applies<'a>(self, line: &str, others: impl Iterator<Item = &'a str>) -> bool {
        match self {
            Self::Prose => is_prose(line),
            Self::Numbers => {
                !line.starts_with(is_separator)
                    && is_size_or_number(line)
                    && stands_out(line, others)
            }
        }
    }
}

/// Whether two different letters that are not cells follow each other, as in a word or in `A,B,C`.
fn has_word(line: &str) -> bool {
    let symbols = line.chars().filter(|&c| !is_padding(c)).take(SAMPLE);
    let is_letter = |c: char| c.is_alphabetic() && !is_picture_symbol(c);
    symbols.clone().zip(symbols.skip(1)).any(|(a, b)| a != b && is_letter(a) && is_letter(b))
}

/// Whether a line has words, or many different symbols, and is not a row with a slip in it.
fn is_prose(line: &str) -> bool {
    let line = &line[..line.floor_char_boundary(SAMPLE)];
    let mut values: Vec<&str> = words(line).map(plain).collect();
    if values.len() < 3 {
        values = line.matches(|c| !is_padding(c)).collect();
    }
    let binary = values.iter().filter(|value| ["0", "1"].contains(value)).count();
    if 2 * binary > values.len() || line.chars().all(|c| is_padding(c) || is_picture_symbol(c)) {
        return false;
    }
    values.sort_unstable();
    let mut repeats: Vec<usize> = values.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    repeats.sort_unstable();
    has_word(line) || 2 * repeats.iter().rev().take(2).sum::<usize>() < values.len()
}

fn is_size_or_number(line: &str) -> bool {
    let is_number = |word: &str| {
        word.len() <= 5 && integer(word).is_some() && (word == "0" || !word.starts_with('0'))
    };
    let parts: Vec<&str> = words(line)
        .take(4)
        .flat_map(|word| word.splitn(3, ['x', 'X', '×']))
        .filter(|part| !part.is_empty())
        .collect();
    match parts[..] {
        [number] => is_number(number),
        [width, height] => {
            [width, height].iter().all(|&side| is_number(side) && integer(side) > Some(2))
        }
        _ => false,
    }
}

/// What the rows of a regular matrix have in common: their separators, or else their length.
fn shape(row: &str) -> (usize, usize, bool) {
    match row.matches(is_separator).count() {
        0 => (0, row.trim().chars().count(), words(row).take(3).count() == 2),
        separators => (separators, 0, false),
    }
}

/// Whether a number is unlike the rows beside it: it has a digit that they lack, or they are all of
/// one shape and it is of another.
fn stands_out<'a>(line: &str, others: impl Iterator<Item = &'a str>) -> bool {
    let rows: Vec<&str> = others.take(SAMPLE).collect();
    let Some(&typical) = rows.get(rows.len() / 2) else { return false };
    let fits = |row: &&str| {
        shape(row) == shape(typical) || is_size_or_number(row) && row.len() < typical.len()
    };
    let is_foreign = |digit: char| {
        ('2'..='9').contains(&digit)
            && !rows.iter().any(|row| shape(row) == shape(typical) && row.contains(digit))
    };
    let is_regular = rows.len() > 1 && rows.iter().all(fits);
    if shape(line) == shape(typical) {
        // A spreadsheet pads a size with empty cells; a row with a slip has none.
        bare(line).len() < bare(typical).len() && line.chars().any(is_foreign)
    } else {
        is_regular || line.chars().any(is_foreign)
    }
}
