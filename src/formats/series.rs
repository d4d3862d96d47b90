//! A global's data: one column of a table, which has a row for each tick.

use super::{
    decimals::{Decimals, number},
    fields::{bare, cells, integer, is_sheet_error},
    prelude::*,
};
use crate::model::Numbers;

/// The header is looked for in this many lines at the top.
const MAX_HEADINGS: usize = 50;
/// Names that a message lists.
const MAX_LISTED: usize = 12;

/// A table of one column needs no `column`.
pub(super) fn read(source: &Source, column: Option<&str>) -> Result<Numbers> {
    let header = Header::find(source, column)?;
    let (mut decimals, mut values) = (Decimals::beside(header.separator), Vec::new());
    let body = header.body.trim_end();
    // An empty line may be a missing value only where there is no other column.
    let is_row = |line: &&str| !is_comment(line) && (header.width == 1 || !bare(line).is_empty());
    for line in body.lines().skip_while(|line| line.trim().is_empty()).filter(is_row) {
        let cell = header.pick(source, line, values.len())?;
        match decimals.read(cell).or(cell.is_empty().then_some(f64::NAN)) {
            Some(value) if value.is_finite() => values.push(value),
            Some(value) if value.is_nan() => {
                let error = source.at(cell, format!("tick {} has no value", values.len()));
                return Err(error.help("give every row a number"));
            }
            _ => return Err(source.expected(cell, "a plain number").help("write it as 1234.5")),
        }
    }
    if values.is_empty() {
        return Err(source.error("there are no rows").help("give a row for each tick from 0"));
    }
    decimals.check(source).map(|()| values.into())
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !is_sheet_error(line)
}

struct Header<'a> {
    separator: u8,
    /// The number of columns, and the places among them of the values and of the ticks.
    width: usize,
    values: usize,
    ticks: Option<usize>,
    /// The text below it.
    body: &'a str,
}

impl<'a> Header<'a> {
    fn find(source: &'a Source, column: Option<&str>) -> Result<Self> {
        let top = source.text.lines().take(MAX_HEADINGS).filter(|line| !bare(line).is_empty());
        let has_number = |line: &str| names(line, None).1.into_iter().any(is_number);
        let above: Vec<&str> =
            top.clone().take_while(|line| is_comment(line) || !has_number(line)).collect();
        let found = match column {
            Some(column) => top.clone().filter_map(|it| Self::of(source, it, column)).last(),
            None => Self::of_one_column(source, above.last().copied()).map(Ok),
        };
        found.unwrap_or_else(|| {
            let line = above.last().copied().or(top.clone().next());
            Err(no_column(source, line.unwrap_or(&source.text[..0]), column))
        })
    }

    fn of_one_column(source: &'a Source, line: Option<&'a str>) -> Option<Self> {
        let body = line.map_or(source.text.as_str(), |line| source.after_line(line));
        // With no name above it, `0,5` may as well be two columns.
        let first =
            line.or_else(|| body.lines().find(|line| !bare(line).is_empty())).unwrap_or_default();
        let is_one = !first.contains([',', ';', '\t']);
        is_one.then_some(Self { separator: b'\n', width: 1, values: 0, ticks: None, body })
    }

    /// `None` unless the line names the column.
    fn of(source: &'a Source, line: &'a str, column: &str) -> Option<Result<Self>> {
        let (mut separator, mut names) = names(line, Some(column));
        let body = source.after_line(line);
        // R's `write.table` gives the names of the rows no place in its header.
        let first = body.lines().next().filter(|row| row.starts_with("\"1\"")).unwrap_or_default();
        if let Some(&mark) = first.as_bytes().get(3)
            && cells(first, mark).count() == names.len() + 1
        {
            separator = mark;
            names.insert(0, "");
        }
        let is_exact = names.contains(&column);
        let is_meant = |name: &str| name == column || !is_exact && is_called(name, column);
        let mut places = (0..names.len()).filter(|&at| is_meant(names[at]));
        let values = places.next()?;
        if let Some(other) = places.next() {
            let message = format!("two columns are called `{}`", clipped(column));
            return Some(Err(source.at(names[other], message).help("rename one of them")));
        }
        let ticks = names.iter().position(|name| is_called(name, "tick"));
        Some(Ok(Self { separator, width: names.len(), values, ticks, body }))
    }

    /// The cell that holds the value.
    fn pick(&self, source: &Source, line: &'a str, tick: usize) -> Result<&'a str> {
        let cells: Vec<&str> = cells(line, self.separator).collect();
        source.check_row(line, &cells, self.width, self.separator)?;
        if cells.iter().any(|cell| cell.starts_with('"')) {
            return Err(source.unclosed_quote(line));
        }
        let cell = |at: usize| cells.get(at).copied().unwrap_or(&line[line.len()..]);
        match self.ticks.map(cell).filter(|written| integer(written) != Some(tick as i64)) {
            Some(written) => Err(source
                .at(written, format!("this row is that of tick {tick}, but does not say so"))
                .help("give a row for each tick from 0, in order")),
            None => Ok(cell(self.values)),
        }
    }
}

fn is_called(name: &str, wanted: &str) -> bool {
    name.to_lowercase() == wanted.to_lowercase()
}

fn is_number(cell: &str) -> bool {
    number(cell).is_some()
}

/// The separator of a header, which numpy writes as a comment, and its names.
fn names<'a>(line: &'a str, wanted: Option<&str>) -> (u8, Vec<&'a str>) {
    let line = line.trim_start_matches(['#', ' ']);
    let is_one = wanted.is_some_and(|it| is_called(line.trim().trim_matches('"'), it));
    let divides = |&mark: &u8| !is_one && cells(line, mark).nth(1).is_some();
    let separator = b";\t,| ".iter().copied().find(divides).unwrap_or(b'\n');
    (separator, cells(line, separator).collect())
}

fn no_column(source: &Source, header: &str, column: Option<&str>) -> Error {
    let mut names = names(header, None).1;
    names.retain(|name| !name.is_empty() && !is_number(name));
    names.truncate(MAX_LISTED);
    let listed: Vec<String> = names.iter().map(|name| format!("`{}`", clipped(name))).collect();
    let problem = column.map_or("this table has several columns".to_owned(), |column| {
        format!("there is no column `{}`", clipped(column))
    });
    let error = source.at(header, problem).help(match listed.join(", ") {
        all if all.is_empty() => "name the columns in a first row, and one as `column`".to_owned(),
        all => format!("give one of {all} as `column`"),
    });
    error.suggest(column.unwrap_or_default(), names.into_iter().filter(|_| column.is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rain(text: &str, column: Option<&str>) -> Result<Vec<f64>, String> {
        let read = read(&Source::new("rain.csv", text), column);
        read.map(|values| values.to_vec()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_column_is_read_as_programs_and_spreadsheets_write_it() {
        for text in [
            "tick,mm\n0,3\n1,0.5\n2,12\n",
            "Rain at the hut;;\n;;\nday;MM;\n1 May;3;\n2 May;0,5;\n;;\n3 May;12;\n;;\n",
            "\"\",\"note\",\"mm\"\n\"1\",\"wet, cold\",3\n\"2\",NA,0.5\n\"3\",\"\",12",
            "\"mm\" \"wind\"\n\"1\" 3 9\n\"2\" 0.5 9\n\"3\" 12 9\n",
            "\"mm\"\n\"1\" 3\n\"2\" 0.5\n\"3\" 12\n",
            "# wind mm\n9 3.0e+00\n9 5.0e-01\n9 1.2e+01\n",
            "mm\n3\n0,5\n12\n\n",
            "MM\tmm\n9\t3\n9\t0.5\n9\t12\n",
        ] {
            assert_eq!(rain(text, Some("mm")), Ok(vec![3.0, 0.5, 12.0]), "{text}");
        }
        for text in ["3\n0.5\n12\n", "rain in mm\n3\n0.5\n12"] {
            assert_eq!(rain(text, None), Ok(vec![3.0, 0.5, 12.0]), "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for (text, column, cause) in [
            ("day,rain\n1,3\n", Some("rian"), "did you mean `rain`"),
            ("day,mm\n1,3\n", None, "one of `day`, `mm`"),
            ("mm,mm\n1,3\n", Some("mm"), "two columns"),
            ("mm\n3\n\n4\n", Some("mm"), "line 3: tick 1 has no value"),
            ("day,mm\n1,3\n2,NA\n", Some("mm"), "line 3: tick 1 has no value"),
            ("day,mm\n1,3\n2,0,5\n", Some("mm"), "3 cells, but the header has 2"),
            ("day,mm\n1,\"1,200\"\n", Some("mm"), "thousands"),
            ("tick,mm\n1,3\n2,4\n", Some("mm"), "that of tick 0"),
            ("mm\ntrace\n", Some("mm"), "`trace` is not a plain number"),
            ("day,mm\n", Some("mm"), "no rows"),
        ] {
            let message = rain(text, column).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }
}
