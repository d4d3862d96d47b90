//! Design files: a table with keys for its header, and a combination of values in each row.

use super::Source;
use crate::error::{Error, Result, clipped};

/// What pandas, R and people call a first column that only numbers the rows.
const INDEX_NAMES: [&str; 9] =
    ["", "x", "...1", "unnamed: 0", "index", "id", "row", "run", "sample"];

/// Gives the keys, and the values row after row.
///
/// `spell` is called with each key and no value, and then with each key and value, which it returns
/// in its usual spelling. Its errors get the file, the line and the cell.
pub(crate) fn read(
    source: &Source,
    mut spell: impl FnMut(&str, Option<&str>) -> Result<String>,
) -> Result<(Vec<String>, Vec<String>)> {
    let separator = separator(source);
    let mut rows = rows(source, separator);
    let (line, header) = rows.next().transpose()?.ok_or_else(|| no_rows(source))?;
    let mut keys: Vec<&str> = header.iter().map(|key| key.trim_start_matches(['#', ' '])).collect();
    let has_index = INDEX_NAMES.contains(&keys[0].to_lowercase().as_str());
    keys.drain(..usize::from(has_index));
    for key in &keys {
        spell(key, None).map_err(|error| at(source, line, key, error).help_first(HEADER))?;
    }

    let (mut values, mut skipped) = (Vec::new(), None);
    for row in rows {
        let (line, row) = row?;
        // R's `write.table` names the rows, but gives that column no place in the header.
        let is_named = !has_index && row.len() == keys.len() + 1 && line.starts_with('"');
        let skipped = *skipped.get_or_insert(usize::from(has_index || is_named));
        if row.len() != skipped + keys.len() {
            let (found, wanted) = (row.len().saturating_sub(skipped), keys.len());
            let error = source.at(line, format!("this row has {found} values for {wanted} keys"));
            return Err(
                error.help("give every key a value, and put quotes round one that has a comma")
            );
        }
        for (key, cell) in keys.iter().zip(row.iter().skip(skipped)) {
            let value = if separator == b',' { cell.to_owned() } else { with_decimal_point(cell) };
            let spelt =
                if cell.is_empty() { Err(empty_cell(key)) } else { spell(key, Some(&value)) };
            values.push(spelt.map_err(|error| at(source, line, cell, error))?);
        }
    }
    if values.is_empty() {
        return Err(no_rows(source));
    }
    Ok((keys.into_iter().map(str::to_owned).collect(), values))
}

const HEADER: &str = "the first row must hold the keys";

/// No key has any of these in it, so the header shows which is in use.
fn separator(source: &Source) -> u8 {
    let header = source.text.lines().find(|line| line.contains(char::is_alphabetic)).unwrap_or("");
    let used = [b',', b';', b'\t'].into_iter().find(|&mark| header.contains(char::from(mark)));
    used.unwrap_or(b',')
}

/// Each row that holds anything, with its line, and without the empty cells at its end.
fn rows(source: &Source, separator: u8) -> impl Iterator<Item = Result<(&str, csv::StringRecord)>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    reader.from_reader(source.text.as_bytes()).into_records().filter_map(|row| {
        let mut row = match row {
            Ok(row) => row,
            Err(cause) => return Some(Err(source.error(cause.to_string()).help("save it as CSV"))),
        };
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let line = source.text[start..].trim_start_matches('\n').lines().next().unwrap_or("");
        row.truncate((0..row.len()).rfind(|&cell| !row[cell].is_empty())? + 1);
        Some(Ok((line, row)))
    })
}

/// Where commas do not separate the cells, one between digits is a decimal mark.
fn with_decimal_point(cell: &str) -> String {
    let changed = cell.replace(',', ".");
    let is_number = |end: &str| end.trim_end_matches('%').trim_end().parse::<f64>().is_ok();
    if changed.split("..").all(is_number) { changed } else { cell.to_owned() }
}

fn at(source: &Source, line: &str, cell: &str, error: Error) -> Error {
    let is_whole = |&(start, _): &(usize, &str)| {
        let is_edge = |symbol: Option<char>| symbol.is_none_or(|it| ",;\t\" ".contains(it));
        is_edge(line[..start].chars().next_back())
            && is_edge(line[start + cell.len()..].chars().next())
    };
    source.locate(line.match_indices(cell).find(is_whole).map_or(line, |found| found.1), error)
}

fn empty_cell(key: &str) -> Error {
    Error::new(format!("{} has no value", clipped(key)))
        .help("fill the cell; an empty list is `none`")
}

fn no_rows(source: &Source) -> Error {
    source
        .error("this design has no rows")
        .help(format!("{HEADER}, and each row below their values"))
}
