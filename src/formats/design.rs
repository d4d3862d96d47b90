//! Design files: a table with keys for its header, and a combination of values in each row.

use super::{
    decimals::{Decimals, number},
    fields::{bare, words},
    headed::{Header, UNDIVIDED},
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
    // A spreadsheet may name the separator above the header.
    let is_row = |line: &&str| !bare(line).is_empty() && !line.starts_with("sep=");
    let line = source.text.lines().find(is_row).ok_or_else(|| no_rows(source))?;
    if words(line).all(|word| number(word).is_some()) {
        let help = "add a first row that has the key of each column, such as sheep.cost";
        return Err(source.at(line, "this design has no header").help(help));
    }
    let header = Header::at(source, line);
    let keys = keys(source, &header.names, |key| spell(key, None))?;
    let (mut values, mut marks) = (Vec::new(), Decimals::beside(header.separator));
    for line in header.body.lines().filter(is_row) {
        let cells = header.cells(line)?;
        for (key, &cell) in keys.iter().zip(&cells[cells.len() - keys.len()..]) {
            let text = cell.replace("\"\"", "\"");
            let spelt = match header.separator {
                _ if cell.is_empty() => Err(Error::new(format!("{key} has no value")).help(EMPTY)),
                b',' | b' ' => spell(key, Some(&text)),
                // A list has commas too.
                UNDIVIDED if spell(key, Some(&text)).is_ok() => spell(key, Some(&text)),
                _ => spell(key, Some(&with_decimal_point(&text))),
            };
            if may_be_thousands(cell) || cell.contains(',') {
                marks.read(cell);
            }
            values.push(spelt.map_err(|error| source.locate(cell, error))?);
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

/// The names after those of the columns that only number the rows.
fn keys(
    source: &Source,
    names: &[&str],
    mut check: impl FnMut(&str) -> Result<String>,
) -> Result<Vec<String>> {
    // A parameter may be called `sample`.
    let is_index =
        |name: &&&str| INDEX_NAMES.contains(&name.to_lowercase().as_str()) && check(name).is_err();
    let indices = names.iter().take_while(is_index).count().min(names.len() - 1);
    let mut keys: Vec<String> = Vec::new();
    for &name in &names[indices..] {
        let lower = name.to_lowercase();
        let key = check(&lower).map(|_| lower.as_str()).or_else(|_| check(name).map(|_| name));
        let key = key.map_err(|it| source.locate(name, it.about(HEADER)).help_first(STRAY))?;
        if keys.iter().any(|earlier| earlier == key) {
            let error = source.at(name, format!("{} has two columns", clipped(key)));
            return Err(error.help("leave one out"));
        }
        keys.push(key.to_owned());
    }
    Ok(keys)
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
