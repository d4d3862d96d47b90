//! Design files: a table with keys for its header, and a combination of values in each row.

use super::{
    decimals::{Decimals, number},
    fields::cells,
    prelude::*,
};
use crate::model::decimal::may_be_thousands;

/// What pandas, R and people call a column that only numbers the rows.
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
    let header = rows.next().ok_or_else(|| no_rows(source))?;
    let mut words = header.line.split([',', ';', '\t', ' ']).filter(|word| !word.is_empty());
    if words.all(|word| number(word).is_some()) {
        let help = "add a first row that has the key of each column, such as sheep.cost";
        return Err(source.at(header.line, "this design has no header").help(help));
    }
    let (indices, keys) = keys(&header, |key| spell(key, None))?;

    let (mut values, mut skipped, mut marks) = (Vec::new(), None, Decimals::beside(separator));
    for row in rows {
        // R's `write.table` names the rows, but gives that column no place in the header.
        let is_named = row.cells.len() == indices + keys.len() + 1 && row.line.starts_with('"');
        let skipped = *skipped.get_or_insert(indices + usize::from(is_named && indices == 0));
        if row.cells.len() != skipped + keys.len() {
            let (found, wanted) = (row.cells.len().saturating_sub(skipped), keys.len());
            let message = format!("the number of values is {found}, but that of keys is {wanted}");
            let help = "give every key a value, and put quotes round one that has a comma";
            let error = source.at(row.line, message).help(help);
            return Err(match number(row.line.trim()) {
                Some(it) => error.help_first(format!("if that is a decimal comma, write {it}")),
                None => error,
            });
        }
        for (key, (place, cell)) in keys.iter().zip(row.cells.iter().enumerate().skip(skipped)) {
            let spelt = match separator {
                _ if cell.is_empty() => Err(Error::new(format!("{key} has no value")).help(EMPTY)),
                b',' | b' ' => spell(key, Some(cell)),
                _ => spell(key, Some(&with_decimal_point(cell))),
            };
            if may_be_thousands(cell) || cell.contains(',') {
                marks.read(row.find(place));
            }
            values.push(spelt.map_err(|error| row.locate(place, error))?);
        }
    }
    if values.is_empty() {
        return Err(no_rows(source));
    }
    marks.check(source).map(|()| (keys, values))
}

const EMPTY: &str = "fill the cell; an empty list is `none`";
const HEADER: &str = "the first row must hold the keys and nothing else";
const STRAY: &str = "if this is a title, or a column of notes or results, delete it";

/// The number of columns that only number the rows, and the keys after them.
fn keys(
    header: &Row,
    mut check: impl FnMut(&str) -> Result<String>,
) -> Result<(usize, Vec<String>)> {
    let names = header.cells.iter().map(|key| key.trim_start_matches(['#', ' ']));
    // A parameter may be called `sample`.
    let is_index =
        |name: &&str| INDEX_NAMES.contains(&name.to_lowercase().as_str()) && check(name).is_err();
    let indices = names.clone().take_while(is_index).count().min(header.cells.len() - 1);
    let mut keys: Vec<String> = Vec::new();
    for (place, key) in names.enumerate().skip(indices) {
        let lower = key.to_lowercase();
        let key = check(&lower).map(|_| lower.as_str()).or_else(|_| check(key).map(|_| key));
        let key =
            key.map_err(|error| header.locate(place, error.about(HEADER)).help_first(STRAY))?;
        if keys.iter().any(|earlier| earlier == key) {
            let error = Error::new(format!("{} has two columns", clipped(key)));
            return Err(header.locate(place, error.help("leave one out")));
        }
        keys.push(key.to_owned());
    }
    Ok((indices, keys))
}

/// What a spreadsheet may put above the header, to name the separator.
fn is_hint(line: &str) -> bool {
    line.starts_with("sep=")
}

/// No key has any of these in it, so the header shows which is in use. numpy and R use spaces
/// unless told otherwise.
fn separator(source: &Source) -> u8 {
    let is_header = |line: &&str| line.contains(char::is_alphabetic) && !is_hint(line);
    let header = source.text.lines().find(is_header).unwrap_or("");
    let header = header.trim_start_matches(['#', ' ']).trim_end_matches(' ');
    let used = b",;\t ".iter().copied().find(|&mark| header.contains(char::from(mark)));
    used.unwrap_or(b',')
}

struct Row<'a> {
    source: &'a Source,
    line: &'a str,
    /// At least one.
    cells: Vec<String>,
}

impl<'a> Row<'a> {
    fn locate(&self, place: usize, error: Error) -> Error {
        self.source.locate(self.find(place), error)
    }

    /// The cell, or the whole line if quoting hides where that is.
    fn find(&self, place: usize) -> &'a str {
        let next = |(_, rest): (&'a str, &'a str), cell: &String| {
            rest[rest.find(cell)?..].split_at_checked(cell.len())
        };
        let found = self.cells[..=place].iter().try_fold(("", self.line), next).map(|it| it.0);
        found.filter(|it| !it.is_empty()).unwrap_or(self.line)
    }
}

/// Each row that holds anything, without the empty cells at its end.
fn rows(source: &Source, separator: u8) -> impl Iterator<Item = Row<'_>> {
    source.text.lines().skip_while(|line| is_hint(line)).filter_map(move |line| {
        let cells = cells(line, separator).filter(|&it| separator != b' ' || it != "#");
        let mut cells: Vec<String> = cells.map(|cell| cell.replace("\"\"", "\"")).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { source, line, cells })
    })
}

/// Where commas do not separate the cells, one between digits is a decimal mark.
fn with_decimal_point(cell: &str) -> String {
    let changed = cell.replace(',', ".");
    let is_number = |end: &str| end.trim_end_matches('%').trim_end().parse::<f64>().is_ok();
    if changed.split("..").all(is_number) { changed } else { cell.to_owned() }
}

fn no_rows(source: &Source) -> Error {
    let help = "write the keys in the first row, and their values in each row below";
    source.error("this design has no rows").help(help)
}
