//! Tables with a name above each column, as spreadsheets, R, numpy and pandas write them.

use super::{
    fields::{bare, cells},
    prelude::*,
};

/// Stands for the separator of a table that has one column, in which a comma is then a decimal mark.
pub(super) const UNDIVIDED: u8 = b'\n';

pub(super) struct Header<'a> {
    source: &'a Source,
    pub separator: u8,
    pub names: Vec<&'a str>,
    /// The text below it.
    pub body: &'a str,
}

impl<'a> Header<'a> {
    /// numpy writes the `line` as a comment.
    pub fn at(source: &'a Source, line: &'a str) -> Self {
        let (body, text) =
            (source.after_line(line), line.trim_start_matches(['#', ' ']).trim_end());
        let first = body.lines().find(|row| !bare(row).is_empty()).unwrap_or_default();
        let width = |line, mark| cells(line, mark).count();
        // R's `write.table` names the rows, but gives that column no place in the header.
        let names_rows = |mark| {
            text.starts_with('"')
                && first.starts_with('"')
                && width(first, mark) == width(text, mark) + 1
        };
        let divides =
            |&mark: &u8| width(text, mark) > 1 && (mark != b' ' || width(first, mark) > 1);
        let marks = || b";\t,| ".iter().copied();
        let separator = marks().find(divides).or(marks().find(|&it| names_rows(it)));
        let separator = separator.unwrap_or(UNDIVIDED);
        let corner = names_rows(separator).then_some(&text[..0]);
        let mut names: Vec<&str> = corner.into_iter().chain(cells(text, separator)).collect();
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(1, |last| last + 1));
        Self { source, separator, names, body }
    }

    /// For a file that is a list of values and nothing else.
    pub fn none(source: &'a Source) -> Self {
        Self { source, separator: UNDIVIDED, names: vec![""], body: &source.text }
    }

    /// One for each name.
    pub fn cells(&self, line: &'a str) -> Result<Vec<&'a str>> {
        let mut cells: Vec<&str> = cells(line, self.separator).collect();
        self.source.check_row(line, &cells, self.names.len(), self.separator)?;
        if cells.iter().any(|cell| cell.starts_with('"') && cell.matches('"').count() % 2 == 1) {
            return Err(self.source.unclosed_quote(line));
        }
        cells.resize(self.names.len(), &line[line.len()..]);
        Ok(cells)
    }
}

/// The place of the `wanted` one among the names of some columns. One that is spelt so wins over one in
/// other capitals.
pub(super) fn column<'a>(
    source: &Source,
    names: impl Iterator<Item = (usize, &'a str)> + Clone,
    wanted: &str,
) -> Result<Option<usize>> {
    let is_exact = names.clone().any(|it| it.1 == wanted);
    let is_near = |name: &str| !is_exact && name.to_lowercase() == wanted.to_lowercase();
    let mut fits = names.filter(|it| it.1 == wanted || is_near(it.1));
    match (fits.next(), fits.next()) {
        (_, Some((_, twin))) => {
            let message = format!("two columns are called `{}`", clipped(wanted));
            Err(source.at(twin, message).help("rename one of them"))
        }
        (only, None) => Ok(only.map(|it| it.0)),
    }
}
