//! Maps that are a plain table of numbers, with a row to a line.

use super::{Kind, Map, Origin, Row, Sink};
use crate::formats::{
    decimals::Decimals,
    fields::{bare, cells, counts_up, uncommented},
    prelude::*,
    rows::list_of_cells,
    source::convert_with,
};

struct Table<'a> {
    source: &'a Source,
    separator: u8,
    rows: Vec<&'a str>,
    /// The number of an empty cell.
    blank: f64,
}

/// Of the `rows` that were found in the source.
pub(crate) fn open<'a>(
    source: &'a Source,
    rows: &[&'a str],
    blank: f64,
    warnings: &mut Vec<Warning>,
) -> Result<Map<'a>> {
    let rows = rows.iter().map(|row| uncommented(row).trim_matches([' ', '|']));
    let rows: Vec<&str> = rows.filter(|row| !row.is_empty()).collect();
    let last = rows.iter().rfind(|row| !bare(row).is_empty());
    let last =
        last.ok_or_else(|| source.error("there is no row of numbers").help(forms(source)))?;
    // Beside any other separator, a comma is a decimal mark.
    let is_used = |&mark: &u8| last.trim_end_matches('\t').contains(char::from(mark));
    let separator = b";\t|,".iter().copied().find(is_used);
    let separator = separator.unwrap_or(if last.contains('\t') { b'\t' } else { b' ' });
    let mut table = Table { source, separator, rows, blank };
    let (width, height) = (table.trim(warnings)?, table.rows.len());
    Size::check_limits(width as u64, height as u64).map_err(|error| error.about(&source.name))?;
    if width == 3 && height > 3 {
        let error = list_of_cells(source, table.rows[0], "these three columns may be those of");
        return Err(error.more_help("a map that is three cells wide can be an ESRI grid"));
    }
    warnings.extend(table.doubt(width));
    let cells = Box::new(move |sink: Sink<'_, 'a>| table.read(width, sink));
    Ok(Map { origin: Origin::Text(source), width, height, kind: Kind::Table, place: None, cells })
}

impl<'a> Table<'a> {
    fn cells(&self, y: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        cells(self.rows[y], self.separator)
    }

    /// Gives the width, without the empty cells that a spreadsheet leaves after a table. In a table with
    /// other missing cells, as pandas writes them, they stay.
    fn trim(&mut self, warnings: &mut Vec<Warning>) -> Result<usize> {
        let (mut right, mut bottom, mut filled, mut widths) = (1, 1, 0, vec![0; self.rows.len()]);
        for (y, width) in widths.iter_mut().enumerate() {
            for cell in self.cells(y) {
                *width += 1;
                if !cell.is_empty() {
                    (right, bottom, filled) = (right.max(*width), y + 1, filled + 1);
                }
            }
        }
        let usual = *widths[..bottom].to_vec().select_nth_unstable(bottom / 2).1;
        let is_full = filled == right * bottom;
        if let Some(y) = widths[..bottom].iter().position(|&width| width != usual && !is_full) {
            let message = format!("this row has {} cells where others have {usual}", widths[y]);
            return Err(self.source.at(self.rows[y], message).help(forms(self.source)));
        } else if self.blank.is_nan() && !is_full {
            return Ok(usual);
        } else if self.blank.is_nan() && (right, bottom) != (usual, self.rows.len()) {
            let note = self.source.error("skipped the last rows or columns, which are empty");
            warnings.push(note.help("if they are missing cells, write NaN in them"));
        }
        self.rows.truncate(bottom);
        Ok(right)
    }

    /// A note on a first row or column that may be numbering, but has no header to say so.
    fn doubt(&self, width: usize) -> Option<Warning> {
        let height = self.rows.len();
        let row = |y| counts_up(self.cells(y).take(width));
        let column = |x| counts_up((0..height).map(|y| self.cells(y).nth(x).unwrap_or_default()));
        let line = (row(0) && !row(height - 1)).then_some("row");
        let line = line.or_else(|| (column(0) && !column(width - 1)).then_some("column"))?;
        let message = format!("took the first {line} for cells, though it counts up");
        Some(self.source.at(self.rows[0], message).help("if it is only numbering, delete it"))
    }

    fn read(&self, width: usize, sink: Sink<'_, 'a>) -> Result<()> {
        let odd = |cell| self.source.expected(cell, "a plain number").help(forms(self.source));
        let mut decimals = Decimals::beside(self.separator);
        let (mut words, mut numbers) = (Vec::new(), vec![self.blank; width]);
        for y in 0..self.rows.len() {
            words.clear();
            words.extend(self.cells(y).take(width));
            numbers.fill(self.blank);
            for (number, &word) in numbers.iter_mut().zip(&words).filter(|it| !it.1.is_empty()) {
                *number = decimals.read(word).ok_or_else(|| odd(word))?;
            }
            sink(Row { x: 0, y, numbers: &numbers, words: &words });
        }
        decimals.check(self.source)
    }
}

fn forms(source: &Source) -> String {
    format!(
        "a table has a number such as 1234.5 for each cell, or NaN for a missing one; \
         if this is another kind of map, {}",
        convert_with("gdal_translate", &source.name)
    )
}
