//! Tells the rows of a matrix or picture from the comments, titles and sizes around them.

use super::symbols::{is_picture_symbol, plain};
use crate::{
    error::{Note, Result, clipped},
    formats::{
        Source, agents,
        fields::{bare, integer, is_padding, is_separator, is_sheet_error, words},
    },
};

/// Lines that may be skipped, above and below together.
const MAX_SKIPPED: usize = 10;
/// Characters of a line, or lines of a file, that are looked at to tell what it is.
const SAMPLE: usize = 400;

/// A line that starts with `#` is cells if it holds picture symbols only. It is also a row, with a
/// slip in it, if it is one word that is mostly such symbols.
pub(super) fn is_comment(line: &str, alive: Option<&str>) -> bool {
    let line = line.trim_start_matches(is_padding);
    if !line.starts_with(['#', '!']) || is_sheet_error(line) {
        return line.starts_with("//");
    }
    let is_named = |c: char| alive.is_some_and(|alive| alive.contains(c));
    let others =
        line.chars().filter(|&c| !is_padding(c) && !is_picture_symbol(c) && !is_named(c)).count();
    let is_one_word = line.starts_with('#') && !line.trim_end().contains(' ');
    others > 0 && !(is_one_word && (is_named('#') || 3 * others <= line.chars().count()))
}

/// The text from the first row to the last. Each line skipped gets a note.
pub(super) fn rows_of<'a>(
    source: &'a Source,
    alive: Option<&str>,
    notes: &mut Vec<Note>,
) -> Result<&'a str> {
    let is_filled = |line: &&str| !bare(line).is_empty() && !is_comment(line, alive);
    let (mut text, mut skipped) = (source.text.as_str(), Vec::new());
    while skipped.len() < MAX_SKIPPED {
        let lines = text.lines().filter(is_filled);
        let stray = |mut lines: Box<dyn Iterator<Item = &'a str> + '_>| {
            let line = lines.next()?;
            is_stray(line, &lines.take(SAMPLE).collect::<Vec<_>>()).then_some(line)
        };
        let (line, rest) = match (stray(Box::new(lines.clone())), stray(Box::new(lines.rev()))) {
            (Some(first), _) => (first, after(source, text, first)),
            (_, Some(last)) => (last, source.between(text, &last[..0])),
            _ => break,
        };
        skipped.push(bare(line));
        text = rest;
    }
    if let (Some(line), None) = (skipped.first(), text.lines().find(is_filled)) {
        let error = source.at(line, "this is not a row of cells, and no other line is");
        return Err(error.help("write rows of 0 and 1, a picture of `*` on `.`, or RLE"));
    }
    skipped.sort_by_key(|line| line.as_ptr());
    for line in skipped {
        if agents::is_header(line) {
            let error =
                source.at(line, "this is the header of a list of agents or cells, not of a matrix");
            return Err(error.help("to list the cells of a world, keep only the x and y columns"));
        }
        notes.push(
            source.at(line, format!("skipped `{}`, which is not a row of cells", clipped(line))),
        );
    }
    Ok(text)
}

/// `rows` are the lines beside it, nearest first.
fn is_stray(line: &str, rows: &[&str]) -> bool {
    let is_like_the_rows = line.len() >= 8
        && !line.contains(is_padding)
        && rows.len() > 1
        && rows.iter().all(|row| row.len() == line.len());
    !is_like_the_rows && (is_column_names(line) || is_prose(line) || is_ornament(line, rows))
        || !line.starts_with(is_separator) && is_size_or_number(line) && stands_out(line, rows)
}

/// Names such as `V1,V2,V3`, or the numbers of the columns.
fn is_column_names(line: &str) -> bool {
    let mut names: Vec<&str> = words(line).take(SAMPLE).collect();
    let (count, is_numbered) = (names.len(), counts_up(names.iter().copied()));
    names.sort_unstable();
    names.dedup();
    is_numbered
        || count >= 3
            && names.len() == count
            && names.iter().all(|name| name.starts_with(char::is_alphabetic))
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on.
pub(super) fn counts_up<'a>(values: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |first: i64| {
        values.clone().zip(first..).all(|(value, number)| integer(value) == Some(number))
    };
    values.clone().nth(2).is_some() && (from(0) || from(1))
}

/// An underline or a banner, of marks that the rows do not use.
fn is_ornament(line: &str, rows: &[&str]) -> bool {
    let is_of_marks = |line: &str| line.chars().all(|c| is_padding(c) || "#=-_~`".contains(c));
    let rows = || rows.iter().filter(|row| !is_of_marks(row) && !is_prose(row));
    let mut symbols = rows().flat_map(|row| row.chars().take(SAMPLE)).filter(|&c| !is_padding(c));
    let has_both_kinds = symbols.next().is_some_and(|first| symbols.any(|other| other != first));
    is_of_marks(line) && has_both_kinds && !rows().any(|row| row.contains(|c| "#=-_~`".contains(c)))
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
    let is_list = values.len() >= 3;
    if !is_list {
        values = line.matches(|c| !is_padding(c)).collect();
    }
    let binary = values.iter().filter(|value| ["0", "1"].contains(value)).count();
    if 2 * binary > values.len() || line.chars().all(|c| is_padding(c) || is_picture_symbol(c)) {
        return false;
    }
    values.sort_unstable();
    let mut repeats: Vec<usize> = values.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    repeats.sort_unstable();
    // A list of only two different words is cells, such as `T,F,F`.
    has_word(line) && !(is_list && repeats.len() <= 2 && line.contains(is_separator))
        || 2 * repeats.iter().rev().take(2).sum::<usize>() < values.len()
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
fn stands_out(line: &str, rows: &[&str]) -> bool {
    let Some(&typical) = rows.get(rows.len() / 2) else { return false };
    let fits = |row: &&str| {
        shape(row) == shape(typical)
            || is_size_or_number(row) && row.len() < typical.len()
            || is_prose(row)
    };
    let is_foreign = |digit: char| {
        ('2'..='9').contains(&digit)
            && !rows.iter().any(|row| shape(row) == shape(typical) && row.contains(digit))
    };
    let is_regular = rows.len() > 1
        && rows.iter().all(fits)
        && rows.iter().any(|row| row.contains(|c| c != '1' && c != ' '));
    if shape(line) == shape(typical) {
        // A spreadsheet pads a size with empty cells; a row with a slip has none.
        bare(line).len() < bare(typical).len() && line.chars().any(is_foreign)
    } else {
        is_regular || line.chars().any(is_foreign)
    }
}
