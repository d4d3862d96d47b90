//! Maps that are a plain table of numbers, with a row to a line.

use std::ops::Range;

use super::{Kind, Map, Origin, Row, Sink};
use crate::formats::{
    decimals::{Decimals, number},
    fields::{MAX_LINE_BYTES, bare, cells, counts_up, unbracketed, uncommented, words},
    prelude::*,
    source::convert_with,
};

/// Far more than the tallest grid with its titles.
const MAX_LINES: usize = 1 << 17;
/// The headings of a list of cells.
const AXES: [[&str; 2]; 8] = [
    ["x", "y"],
    ["row", "col"],
    ["row", "column"],
    ["lon", "lat"],
    ["long", "lat"],
    ["longitude", "latitude"],
    ["easting", "northing"],
    ["pxcor", "pycor"],
];

struct Table<'a> {
    source: &'a Source,
    separator: u8,
    rows: Vec<&'a str>,
    /// The number of an empty cell.
    blank: f64,
}

pub(crate) fn open<'a>(
    source: &'a Source,
    blank: f64,
    warnings: &mut Vec<Warning>,
) -> Result<Map<'a>> {
    let mut table = Table::of(source, blank)?;
    let first_column = table.skip_headings(warnings)?;
    let columns = table.trim(first_column, warnings)?;
    let (width, height) = (columns.len(), table.rows.len());
    Size::check_limits(width as u64, height as u64).map_err(|error| error.about(&source.name))?;
    if width == 3 && height > 3 {
        let error = list(source, table.rows[0], "these three columns may be those of");
        return Err(error.more_help("a map that is three cells wide can be an ESRI grid"));
    }
    warnings.extend(table.doubt(columns.clone())?);
    let cells = Box::new(move |sink: Sink<'_, 'a>| table.read(&columns, sink));
    Ok(Map { origin: Origin::Text(source), width, height, kind: Kind::Table, place: None, cells })
}

impl<'a> Table<'a> {
    fn of(source: &'a Source, blank: f64) -> Result<Self> {
        let lines = source.text.lines().map(|line| unbracketed(uncommented(line)));
        let lines = lines.map(|line| line.trim_matches([' ', '|'])).filter(|it| !it.is_empty());
        let rows: Vec<&str> = lines.take(MAX_LINES).collect();
        if rows.len() == MAX_LINES || rows.iter().any(|row| row.len() > MAX_LINE_BYTES) {
            let error = source.error("this is over the limit of 65535 cells a side");
            return Err(error.help(forms(source)));
        }
        // Beside any other separator, a comma is a decimal mark.
        let last = rows
            .iter()
            .rfind(|row| row.contains(|c: char| c.is_alphanumeric()))
            .copied()
            .unwrap_or_default();
        let is_used = |&mark: &u8| last.trim_end_matches('\t').contains(char::from(mark));
        let separator = b";\t|,".iter().copied().find(is_used);
        let separator = separator.unwrap_or(if last.contains('\t') { b'\t' } else { b' ' });
        Ok(Self { source, separator, rows, blank })
    }

    fn cells(&self, y: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        cells(self.rows[y], self.separator)
    }

    /// Drops titles and the names of columns. Returns 1 if the first column numbers the rows, which
    /// only a header can show, or else 0.
    fn skip_headings(&mut self, warnings: &mut Vec<Warning>) -> Result<usize> {
        let source = self.source;
        let has_number = |row: &&str| words(row).next().and_then(number).is_some();
        let Some(mut first) = self.rows.iter().position(has_number) else {
            return Err(source.error("there is no row of numbers").help(forms(source)));
        };
        let is_filled = |row: &&str| !bare(row).is_empty();
        let is_counted = |rows: &[&str]| counts_up(rows.iter().filter_map(|row| words(row).next()));
        let mut header = self.rows[..first].iter().rposition(is_filled);
        // pandas numbers the columns as well as the rows.
        if self.cells(first).next() == Some("")
            && counts_up(words(self.rows[first]))
            && is_counted(&self.rows[first + 1..])
        {
            (header, first) = (Some(first), first + 1);
        }
        let Some(header) = header else { return Ok(0) };
        self.check_header(header, first)?;
        // R's `write.table` gives the numbers of the rows no place in its header.
        let has_corner = self.cells(header).next() == Some("")
            || self.cells(header).count() + 1 == self.cells(first).count()
                && self.rows[first].starts_with('"');
        let is_numbered = has_corner && is_counted(&self.rows[first..]);
        for line in self.rows.drain(..=header).filter(is_filled) {
            let message = format!("skipped `{}`, which is not a row of cells", clipped(bare(line)));
            warnings.push(source.at(line, message));
        }
        let numbers = is_numbered.then_some("skipped the first column, which numbers the rows");
        warnings.extend(numbers.map(|message| source.at(self.rows[0], message)));
        Ok(is_numbered.into())
    }

    /// Fails on the header of a list of cells, and on a row with a slip or a name at its start.
    fn check_header(&self, header: usize, first: usize) -> Result<()> {
        refuse_list_header(self.source, self.rows[header])?;
        let numbers = self.cells(header).filter_map(number).count();
        match self.cells(header).find(|cell| !cell.is_empty() && number(cell).is_none()) {
            Some(word) if 2 * numbers > self.cells(first).count() => Err(self.odd(word)),
            _ => Ok(()),
        }
    }

    /// A note on a first row or column that may be numbering, but has no header to say so. Fails if
    /// both may be, below an empty corner.
    fn doubt(&self, columns: Range<usize>) -> Result<Option<Warning>> {
        let (height, width) = (self.rows.len(), columns.len());
        let row = |y| self.cells(y).skip(columns.start).take(width);
        let column = |x| (0..height).map(move |y| self.cells(y).nth(x).unwrap_or_default());
        let (top, left) = (row(0), column(columns.start));
        if top.clone().next() == Some("")
            && is_axis(top.clone().skip(1))
            && is_axis(left.clone().skip(1))
        {
            let error = self.source.at(self.rows[0], "the first row and column may be coordinates");
            return Err(error.help("delete them; if they are cells, write NaN in the corner"));
        }
        let (line, others) = match () {
            () if counts_up(top) && !counts_up(row(height - 1)) => ("row", "columns"),
            () if counts_up(left) && !counts_up(column(columns.end - 1)) => ("column", "rows"),
            () => return Ok(None),
        };
        let message = format!("took the first {line} for cells, though it counts up");
        let note = self.source.at(self.rows[0], message);
        Ok(Some(note.help(format!("if it numbers the {others}, delete it"))))
    }

    /// Drops the empty cells that a spreadsheet leaves around a table, and returns the columns that
    /// are left. Where empty cells stand for something, as they do for pandas, they stay.
    fn trim(&mut self, first_column: usize, warnings: &mut Vec<Warning>) -> Result<Range<usize>> {
        let (mut left, mut right, mut widest, mut filled) = (usize::MAX, 0, 0, 0);
        for y in 0..self.rows.len() {
            for (x, cell) in self.cells(y).enumerate().skip(first_column) {
                widest = widest.max(x + 1);
                if !cell.is_empty() {
                    (left, right, filled) = (left.min(x), right.max(x + 1), filled + 1);
                }
            }
        }
        let is_filled = |row: &&str| !bare(row).is_empty();
        let rows = self.rows.iter().filter(|row| is_filled(row)).count();
        if !self.blank.is_nan() {
            self.rows.truncate(self.rows.iter().rposition(is_filled).map_or(1, |last| last + 1));
            return self.check_widths().map(|()| first_column..right.max(first_column + 1));
        } else if filled == 0 || filled != (left..right).len() * rows {
            return self.check_widths().map(|()| first_column..widest.max(first_column + 1));
        } else if rows < self.rows.len() || (left..right) != (first_column..widest) {
            let note = self.source.error("skipped rows or columns that are empty");
            warnings.push(note.help("if they are missing cells, write NaN in them"));
        }
        self.rows.retain(is_filled);
        Ok(left..right)
    }

    fn check_widths(&self) -> Result<()> {
        let widths: Vec<usize> = (0..self.rows.len()).map(|y| self.cells(y).count()).collect();
        let usual = *widths.clone().select_nth_unstable(widths.len() / 2).1;
        let Some(y) = widths.iter().position(|&width| width != usual) else { return Ok(()) };
        let message = format!("this row has {} cells where others have {usual}", widths[y]);
        Err(self.source.at(self.rows[y], message).help(forms(self.source)))
    }

    fn read(&self, columns: &Range<usize>, sink: Sink<'_, 'a>) -> Result<()> {
        let mut decimals = Decimals::beside(self.separator);
        let (mut words, mut numbers) = (Vec::new(), vec![self.blank; columns.len()]);
        for y in 0..self.rows.len() {
            words.clear();
            words.extend(self.cells(y).take(columns.end).skip(columns.start));
            for (number, &word) in numbers.iter_mut().zip(&words) {
                let read = if word.is_empty() { Some(self.blank) } else { decimals.read(word) };
                *number = read.ok_or_else(|| self.odd(word))?;
            }
            sink(Row { x: 0, y, numbers: &numbers, words: &words });
        }
        decimals.check(self.source)
    }

    fn odd(&self, cell: &str) -> Error {
        self.source.expected(cell, "a plain number").help(forms(self.source))
    }
}

/// Whether these are numbers that only rise, or only fall.
fn is_axis<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<f64> = cells.map(|cell| number(cell).unwrap_or(f64::NAN)).collect();
    numbers.len() > 2 && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b))
}

pub(crate) fn refuse_list_header(source: &Source, line: &str) -> Result<()> {
    let names = |axis: &&str| words(line).any(|name| name.eq_ignore_ascii_case(axis));
    let is_list = AXES.iter().any(|axes| axes.iter().all(names));
    if is_list { Err(list(source, line, "this is the header of")) } else { Ok(()) }
}

fn list(source: &Source, line: &str, lead: &str) -> Error {
    let convert = convert_with("gdal_translate", &source.name);
    source
        .at(line, format!("{lead} a list of cells, not of a matrix"))
        .help("for a world, keep only the rows of live cells, and the x and y columns")
        .more_help(format!("for a list of x, y and a value, {convert}"))
}

fn forms(source: &Source) -> String {
    format!(
        "a table has a number such as 1234.5 for each cell, or NaN for a missing one; \
         if this is another kind of map, {}",
        convert_with("gdal_translate", &source.name)
    )
}
