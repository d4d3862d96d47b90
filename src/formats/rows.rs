//! The rows of a matrix, a picture or a table of numbers, without the comments, titles, sizes and
//! numbering around them.

use super::{
    decimals::number,
    fields::{
        MAX_LINE_BYTES, bare, cells, counts_up, integer, is_padding, is_separator, is_sheet_error,
        separator_of, unbracketed, words,
    },
    prelude::*,
    source::convert_with,
    world::{FORMS, is_cell, is_picture_symbol, plain, rle_body::too_long},
};

/// Far more than the tallest grid with its comments.
const MAX_LINES: usize = 8 << 16;
/// Lines that may be skipped at each end.
const MAX_SKIPPED: usize = 10;
/// Lines of a file, and values of a line, that are looked at.
const SAMPLE: usize = 200;
/// The headings of a list of cells.
const AXES: &str =
    "x/y row/col row/column lon/lat long/lat longitude/latitude easting/northing pxcor/pycor";

/// For `alive`, where the rows are those of a layer.
pub(super) const ANY_NUMBER: Option<&str> = Some("");

/// With whether a column of row numbers was dropped. Whatever is skipped gets a note.
///
/// `alive` has further symbols that are cells. Without it there can be only two kinds of cell, so a row
/// that counts up is none.
pub(super) fn find<'a>(
    source: &'a Source,
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<&'a str>, bool)> {
    let mut all = source.text.lines().enumerate();
    if let Some((_, line)) = all.find(|it| it.0 > MAX_LINES || it.1.len() > MAX_LINE_BYTES) {
        return Err(source.locate(line, too_long()));
    }
    let lines = source.text.lines().filter(|it| !is_comment(it, alive.unwrap_or_default()));
    let mut rows: Vec<&str> = lines.map(unbracketed).collect();
    let Some(header) = trim(source, &mut rows, alive, warnings)? else { return Ok((rows, false)) };
    let (names, first) = (words(header).count(), sample(&rows).next().unwrap_or(header));
    // R's `write.table` gives the numbers of the rows no place in its header.
    let separator = separator_of(header);
    let width = |line| cells(line, separator).count();
    let may_be_numbered =
        has_corner(header) || header.starts_with('"') && width(first) == width(header) + 1;
    let is_numbered =
        may_be_numbered && counts_up(sample(&rows).map(|row| bare(halves(row, separator).0)));
    if is_numbered {
        warnings.push(source.at(first, "skipped the first column, which numbers the rows"));
        rows.iter_mut().for_each(|row| *row = halves(row, separator).1);
    } else if may_be_numbered
        && names > 2
        && (is_numbers(header) || names + 1 == words(first).count())
    {
        let error = source.at(header, "the first row and column may be coordinates, or names");
        return Err(error.help("delete them; if they are cells, write NaN or 0 in the corner"));
    }
    Ok((rows, is_numbered))
}

pub(super) fn sample<'a>(rows: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().copied().filter(|row| !bare(row).is_empty()).take(SAMPLE)
}

/// As pandas and R begin a header above their row numbers.
fn has_corner(header: &str) -> bool {
    header.starts_with([',', ';', '\t']) || header.starts_with("\"\"")
}

/// The first cell, and the others.
fn halves(row: &str, separator: u8) -> (&str, &str) {
    let row = row.trim_start_matches([' ', '|']);
    row.split_once(char::from(separator)).unwrap_or((row, &row[row.len()..]))
}

/// A line that starts with `#` is cells if it holds picture symbols only. It is also a row, with a
/// slip in it, if it is one word that is mostly such symbols.
fn is_comment(line: &str, alive: &str) -> bool {
    let line = line.trim_start_matches(is_padding);
    if !line.starts_with(['#', '!']) || is_sheet_error(line) {
        return line.starts_with("//");
    }
    let others = line.matches(|c| !is_padding(c) && !is_picture_symbol(c) && !alive.contains(c));
    let (others, is_one_word) = (others.count(), !line.trim_end().contains(' '));
    let is_row = alive.contains('#') || 3 * others <= line.chars().count();
    others > 0 && !(line.starts_with('#') && is_one_word && is_row)
}

/// Removes the lines above and below the rows, and gives the last of those above.
fn trim<'a>(
    source: &Source,
    lines: &mut Vec<&'a str>,
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<Option<&'a str>> {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !bare(lines[at]).is_empty()).collect();
    let is_margin = |&&at: &&usize| {
        let others = filled.iter().filter(|&&other| other != at).take(SAMPLE);
        is_margin(lines[at], &Vec::from_iter(others.map(|&other| lines[other])), alive)
    };
    let (above, rest) =
        filled.split_at(filled.iter().take(MAX_SKIPPED).take_while(is_margin).count());
    let is_footer = |at: &&usize| is_margin(at) && !counts_up(words(lines[**at]));
    let below = rest.iter().rev().take(MAX_SKIPPED).take_while(is_footer).count();
    let (rows, below) = rest.split_at(rest.len() - below);

    for line in above.iter().chain(below).map(|&at| bare(lines[at])) {
        let Some(&first) = rows.first() else {
            return Err(source
                .at(line, "this is not a row of cells, and no other line is")
                .help(FORMS));
        };
        // A title may speak of x and y, but it has not a word for each column.
        let names = |axis: &str| words(line).any(|name| name.eq_ignore_ascii_case(axis));
        let names_axes = AXES.split(' ').any(|axes| axes.split('/').all(names));
        if names_axes && words(lines[first]).count().abs_diff(words(line).count()) <= 1 {
            return Err(list_of_cells(source, line, "this is the header of"));
        }
        let message = format!("skipped `{}`, which is not a row of cells", clipped(line));
        warnings.push(source.at(line, message));
    }
    lines.truncate(below.first().copied().unwrap_or(lines.len()));
    let Some(&title) = above.last() else { return Ok(None) };
    // Empty fields are cells only in a sheet that has no other way to write a bare one.
    let any = |holds: fn(&str) -> bool| rows.iter().any(|&at| holds(lines[at]));
    let has_blanks = any(|row| cells(row, separator_of(row)).any(str::is_empty));
    let are_cells = has_blanks && (alive == ANY_NUMBER || !any(|row| row.contains('0')));
    let (header, is_row) = (lines[title], |&at: &usize| are_cells && !lines[at].trim().is_empty());
    lines.drain(..(title + 1..rows[0]).find(is_row).unwrap_or(rows[0]));
    Ok(Some(header))
}

pub(super) fn list_of_cells(source: &Source, line: &str, lead: &str) -> Error {
    let convert = convert_with("gdal_translate", &source.name);
    source
        .at(line, format!("{lead} a list of cells, not of a matrix"))
        .help("for a world, keep only the rows of live cells, and the x and y columns")
        .more_help(format!("for a list of x, y and a value, {convert}"))
}

/// Whether a line at the top or the bottom is no row, to judge by the `others`.
fn is_margin(line: &str, others: &[&str], alive: Option<&str>) -> bool {
    let (own, named) = (values(line), alive.unwrap_or_default());
    let is_named =
        |it: &str| named.split(',').chain(named.matches(|_| true)).any(|name| name == it);
    let has_named = |it: &str| words(it).count() != 2 && values(it).into_iter().any(is_named);
    let is_pair = |it: &str| it.trim().contains(' ') && is_one_or_two_numbers(it);
    let is_sure =
        |it: &&str| (is_plain_row(it) || has_named(it)) && !is_pair(it) && !is_underline(it);
    let rows: Vec<&str> = others.iter().copied().filter(is_sure).collect();
    let cells: Vec<&str> = rows.iter().flat_map(|row| values(row)).collect();
    let is_new = |it: &str| !cells.contains(&it) && !is_named(it);
    if counts_up(words(line)) {
        let is_binary = alive.is_none()
            && (others.len() > 1 || cells.iter().all(|it| it.parse().is_ok_and(is_cell)));
        return is_binary || has_corner(line) || cells.iter().any(|it| number(it).is_none());
    } else if has_corner(line) && is_axis(words(line)) {
        // A pivot table has coordinates in its first row and column.
        return is_axis(others.iter().map(|row| halves(row, separator_of(line)).0));
    } else if is_underline(line) {
        return is_new(own[0]) && cells.iter().any(|it| *it != cells[0]);
    }
    // At least half of a title is unlike cells, whereas a row with a slip in it is mostly cells.
    let is_usual =
        |it: &str| it.parse().is_ok_and(is_cell) || is_list(line) && number(it).is_some();
    let foreign = own.iter().filter(|it| !is_usual(it) && is_new(it)).count();
    let is_unlike =
        2 * foreign >= own.len() && (foreign > 1 || line.starts_with(char::is_alphabetic));
    let is_like = |other: &&&str| other.len() == line.len() && !other.contains(is_padding);
    let is_packed = line.len() >= 8 && is_like(&&line) && others.iter().filter(is_like).count() > 1;
    let is_row = is_plain_row(line) || is_numbers(line) || has_word_of(line, named);
    is_unlike && !is_row && !is_packed || alive != ANY_NUMBER && is_size(line, rows)
}

fn is_list(line: &str) -> bool {
    words(line).nth(2).is_some()
}

fn is_numbers(line: &str) -> bool {
    words(line).take(SAMPLE).all(|word| number(word).is_some())
}

/// Whether a row is a list with one of the words in it that are grass, such as `oak`.
pub(super) fn has_word_of(row: &str, alive: &str) -> bool {
    let is_word = |it: &&str| it.chars().nth(1).is_some() && it.starts_with(char::is_alphabetic);
    is_list(row) && words(alive).filter(is_word).any(|it| words(row).any(|word| word == it))
}

/// Whether these are numbers that only rise, or only fall.
fn is_axis<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<f64> = cells.map(|cell| number(cell).unwrap_or(f64::NAN)).collect();
    numbers.len() > 2 && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b))
}

/// The words of a list, or else the characters.
fn values(line: &str) -> Vec<&str> {
    match is_list(line) {
        true => words(line).take(SAMPLE).map(plain).collect(),
        false => line.matches(|c| !is_padding(c)).take(SAMPLE).collect(),
    }
}

/// Whether a line is surely a row: numbers, the usual symbols, or two values over and over after any
/// number of its own.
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
        || (is_list(line) || line.contains(is_separator)) && is_numbers(line)
        || count == 1 && line.contains(is_separator)
        || line.chars().all(|c| is_padding(c) || is_cell(c))
}

/// One mark over and over. It is a row unless the others have two other symbols.
fn is_underline(line: &str) -> bool {
    "#=-_~`".chars().any(|mark| line.chars().all(|it| it == mark || is_padding(it)))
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
