//! The comments, titles and sizes around the rows of a matrix or picture.

use super::{
    Pattern,
    pattern::top_left,
    rule_string,
    symbols::{is_cell, is_picture_symbol, plain},
};
use crate::formats::{
    fields::{
        after_prefix, bare, counts_up, integer, is_padding, is_separator, is_sheet_error, words,
    },
    prelude::*,
    raster::refuse_list_header,
};

/// Plaintext has no field for a rule or a grid, so ours go in a comment.
pub(super) const CELLS_RULE_COMMENT: &str = "!pasture rule = ";
/// Lines that may be skipped at each end.
const MAX_SKIPPED: usize = 10;
/// Lines of a file, and values of a line, that are looked at.
const SAMPLE: usize = 200;

/// A line that starts with `#` is cells if it holds picture symbols only. It is also a row, with a
/// slip in it, if it is one word that is mostly such symbols.
pub(super) fn is_comment(line: &str, alive: &str) -> bool {
    let line = line.trim_start_matches(is_padding);
    if !line.starts_with(['#', '!']) || is_sheet_error(line) {
        return line.starts_with("//");
    }
    let others = line.matches(|c| !is_padding(c) && !is_picture_symbol(c) && !alive.contains(c));
    let (others, is_one_word) = (others.count(), !line.trim_end().contains(' '));
    let is_row = alive.contains('#') || 3 * others <= line.chars().count();
    others > 0 && !(line.starts_with('#') && is_one_word && is_row)
}

/// Removes the lines above and below the rows, each with a note.
pub(super) fn trim(
    source: &Source,
    lines: &mut Vec<&str>,
    is_row: &dyn Fn(&str) -> bool,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !bare(lines[at]).is_empty()).collect();
    let is_margin = |&&at: &&usize| {
        let others = filled.iter().filter(|&&other| other != at).take(SAMPLE);
        !is_row(lines[at])
            && is_margin(lines[at], &others.map(|&other| lines[other]).collect::<Vec<_>>())
    };
    let (above, rest) =
        filled.split_at(filled.iter().take(MAX_SKIPPED).take_while(is_margin).count());
    let below = rest.iter().rev().take(MAX_SKIPPED).take_while(is_margin).count();
    let (rows, below) = rest.split_at(rest.len() - below);

    for line in above.iter().chain(below).map(|&at| bare(lines[at])) {
        if rows.is_empty() {
            let error = source.at(line, "this is not a row of cells, and no other line is");
            return Err(error.help(super::FORMS));
        }
        // A title may speak of x and y, but it has not a word for each column.
        if words(line).count() == words(lines[rows[0]]).count() {
            refuse_list_header(source, line)?;
        }
        let message = format!("skipped `{}`, which is not a row of cells", clipped(line));
        warnings.push(source.at(line, message));
    }
    lines.truncate(below.first().copied().unwrap_or(lines.len()));
    if let Some(&title) = above.last() {
        // Empty fields are cells only in a sheet that has no other way to write a bare one.
        let has_zeros = rows.iter().any(|&at| lines[at].contains('0'));
        let is_row = |&at: &usize| !has_zeros && !lines[at].trim().is_empty();
        lines.drain(..(title + 1..rows[0]).find(is_row).unwrap_or(rows[0]));
    }
    Ok(())
}

fn is_margin(line: &str, others: &[&str]) -> bool {
    let is_pair = |it: &str| it.trim().contains(' ') && is_one_or_two_numbers(it);
    let rows: Vec<&str> =
        others.iter().copied().filter(|it| is_plain_row(it) && !is_pair(it)).collect();
    let is_like = |other: &&&str| other.len() == line.len() && !other.contains(is_padding);
    let is_aligned = others.iter().filter(is_like).count() > 1;
    counts_up(words(line))
        || is_title(line, &rows, is_aligned)
        || is_underline(line, &rows)
        || is_size(line, rows)
}

/// The words of a list, or else the characters.
fn values(line: &str) -> Vec<&str> {
    match words(line).nth(2) {
        Some(_) => words(line).take(SAMPLE).map(plain).collect(),
        None => line.matches(|c| !is_padding(c)).take(SAMPLE).collect(),
    }
}

/// Whether a line is surely a row: the usual symbols, or two values over and over after any number
/// of its own.
fn is_plain_row(line: &str) -> bool {
    let mut values = values(line);
    let is_sentence = !line.contains(is_separator)
        && values.iter().any(|it| it.chars().nth(1).is_some() && it.contains(char::is_alphabetic));
    if values.len() > 3 && integer(values[0]).is_some() {
        values.remove(0);
    }
    let count = values.len();
    values.sort_unstable();
    values.dedup();
    values.len() <= 2 && count > values.len() && !is_sentence
        || count == 1 && line.contains(is_separator)
        || line.chars().all(|c| is_padding(c) || is_cell(c))
}

/// At least half of a title is unlike cells, whereas a row with a slip in it is mostly cells.
fn is_title(line: &str, rows: &[&str], is_aligned: bool) -> bool {
    let is_numbers = words(line).all(|word| word.parse::<f64>().is_ok());
    let is_packed = is_aligned && !line.contains(is_padding) && (is_numbers || line.len() >= 8);
    if is_plain_row(line) || is_packed || is_numbers && words(line).nth(2).is_some() {
        return false;
    }
    let cells: Vec<&str> = rows.iter().flat_map(|row| values(row)).collect();
    let values = values(line);
    let foreign =
        values.iter().filter(|it| !it.parse().is_ok_and(is_cell) && !cells.contains(it)).count();
    2 * foreign >= values.len() && (foreign > 1 || line.starts_with(char::is_alphabetic))
}

/// A line of marks, beside rows that have two other symbols.
fn is_underline(line: &str, rows: &[&str]) -> bool {
    let is_mark = |c: char| "#=-_~`".contains(c);
    let is_of_marks = |line: &str| line.chars().all(|c| is_padding(c) || is_mark(c));
    let (underlines, rows): (Vec<&str>, Vec<&str>) = rows.iter().partition(|row| is_of_marks(row));
    let mut symbols = rows.iter().flat_map(|row| row.chars()).filter(|&c| !is_padding(c));
    is_of_marks(line)
        && underlines.len() < rows.len()
        && !symbols.clone().any(is_mark)
        && symbols.next().is_some_and(|first| symbols.any(|other| other != first))
}

/// One or two numbers that would not pass for a row: they have a digit that no row has, or the rows
/// are all of another width.
fn is_size(line: &str, mut rows: Vec<&str>) -> bool {
    let usual = rows.get(rows.len() / 2).map_or(0, |row| row.len());
    rows.retain(|row| row.len() >= usual || !is_one_or_two_numbers(row));
    let Some(&row) = rows.get(rows.len() / 2).filter(|_| is_one_or_two_numbers(line)) else {
        return false;
    };
    let width = |row: &str| match row.matches(is_separator).count() {
        0 => (0, row.trim().chars().count(), words(row).take(3).count() == 2),
        separators => (separators, 0, false),
    };
    let has_new_digit =
        line.matches(|c| ('2'..='9').contains(&c)).any(|it| !rows.iter().any(|r| r.contains(it)));
    let is_regular = rows.len() > 1
        && rows.iter().all(|other| width(other) == width(row))
        && rows.iter().any(|row| row.contains(|c| c != '1' && c != ' '));
    // A spreadsheet pads a size to the width of the rows; a row with a slip needs no padding.
    let is_short = bare(line).len() < bare(row).len();
    if width(line) == width(row) { is_short && has_new_digit } else { is_regular || has_new_digit }
}

fn is_one_or_two_numbers(line: &str) -> bool {
    let parts =
        words(line).flat_map(|word| word.split(['x', 'X', '×'])).filter(|it| !it.is_empty());
    let number = |word: &str| integer(word).filter(|&it| it < 100_000 && !word.starts_with('0'));
    match parts.take(3).map(number).collect::<Vec<_>>()[..] {
        _ if line.starts_with(is_separator) => false,
        [Some(_)] | [Some(3..), Some(3..)] => true,
        _ => bare(line) == "0",
    }
}

/// Places a picture as its comments say. One that begins with `!` is plaintext (`.cells`), which is
/// centred unless a comment names a rule with a grid.
pub(super) fn place(
    source: &Source,
    pattern: Pattern,
    rows: &[&str],
    warnings: &mut Vec<Warning>,
) -> Result<Pattern> {
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let gap = |pair: &[&str]| &source.before(pair[1])[source.before(pair[0]).len()..];
    let mut between = rows.windows(2).flat_map(|pair| gap(pair).lines().skip(1));
    let comment = between.find(|line| line.starts_with('#'));
    warnings.extend(comment.map(|it| source.at(it, "took this line for a comment, not a row")));
    if !source.text.trim_start().starts_with('!') {
        return Ok(pattern);
    }
    let mut comments = source.text.lines().take_while(|line| line.starts_with('!'));
    let written = comments.find_map(rule_in).map(|text| rule_string::read(source, bare(text)));
    let written = written.transpose()?;
    let is_ours = source.text.starts_with(CELLS_RULE_COMMENT);
    if let Some(size) = written.and_then(|it| it.grid).map(|grid| grid.size).filter(|_| is_ours)
        && (rows.len() < size.height() || last.len() < first.len().min(size.width()))
    {
        let warning = source.at(last, format!("the rows end before the {size} grid is full"));
        warnings.push(warning.help("check that the file was not cut short"));
    }
    Ok(pattern.placed_by(written, top_left))
}

fn rule_in(comment: &str) -> Option<&str> {
    comment.strip_prefix(CELLS_RULE_COMMENT).or_else(|| {
        let (_, rule) = after_prefix(comment[1..].trim_start(), "rule")?.split_once([':', '='])?;
        rule.contains('/').then_some(rule)
    })
}
