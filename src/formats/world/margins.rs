//! Tells the rows of a matrix or picture from the comments, titles and sizes around them.

use super::symbols::is_picture_symbol;
use crate::{
    error::{Note, Result, clipped},
    formats::{
        Source,
        fields::{bare, integer, is_padding, words},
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
    line.starts_with(['#', '!']) && !line.chars().all(is_cell) || line.starts_with("//")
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
    let gap: usize =
        rest.split_inclusive('\n').take_while(|line| line.trim().is_empty()).map(str::len).sum();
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
            Self::Numbers => is_size_or_number(line) && stands_out(line, others),
        }
    }
}

fn has_word(line: &str) -> bool {
    let letters = line.split(|c: char| !c.is_alphabetic() || is_picture_symbol(c));
    letters.take(SAMPLE).any(|word| word.chars().zip(word.chars().skip(1)).any(|(a, b)| a != b))
}

/// Whether a line has words, or too many different symbols to be a row with a slip in it.
fn is_prose(line: &str) -> bool {
    let line = &line[..line.floor_char_boundary(SAMPLE)];
    let mut values: Vec<&str> = words(line).collect();
    let is_truth =
        |word: &&str| ["true", "false"].iter().any(|truth| word.eq_ignore_ascii_case(truth));
    if values.first().is_some_and(is_truth) {
        return false;
    }
    if values.len() < 3 {
        values = line.matches(|c| !is_padding(c)).collect();
    }
    values.sort_unstable();
    let mut repeats: Vec<usize> = values.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    repeats.sort_unstable();
    let top_two: usize = repeats.iter().rev().take(2).sum();
    has_word(line)
        || top_two * 2 < values.len()
            && !line.chars().all(|c| is_padding(c) || is_picture_symbol(c))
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

/// Whether the other lines are rows that this one is not like: they are of one length and it is
/// of another, or it has a digit that they lack.
fn stands_out<'a>(line: &str, others: impl Iterator<Item = &'a str>) -> bool {
    let rows: Vec<&str> = others
        .filter(|row| row.len() > 11 || row.contains(['0', '1']) || !is_size_or_number(row))
        .take(SAMPLE)
        .collect();
    let length = |row: &str| row.trim().chars().count();
    let is_binary = |row: &str| row.chars().all(|c| is_padding(c) || c == '0' || c == '1');
    let Some(&typical) = rows.get(rows.len() / 2) else { return false };
    let is_regular = rows.len() > 1
        && rows.iter().all(|row| {
            length(row) == length(typical)
                || is_size_or_number(row) && length(row) < length(typical)
        });
    let has_own_digit = !is_binary(line)
        && line.chars().any(|c| !is_padding(c) && !rows.iter().any(|row| row.contains(c)));
    has_own_digit
        || is_regular
            && (length(line) != length(typical)
                || words(line).count() != words(typical).count() && words(line).count() == 2)
}
