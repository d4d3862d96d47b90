//! A global's data: one column of a table, which has a row for each tick.

use super::{
    decimals::{Decimals, number},
    fields::{bare, integer, is_sheet_error, words},
    headed::{self, Header},
    prelude::*,
};
use crate::model::Numbers;

/// The header is looked for in this many lines at the top.
const MAX_HEADINGS: usize = 50;
/// Names that a message lists.
const MAX_LISTED: usize = 12;

/// A table of one column needs no `column`.
pub(super) fn read(source: &Source, column: Option<&str>) -> Result<Numbers> {
    let (header, place) = find(source, column)?;
    let ticks = header.names.iter().position(|name| name.eq_ignore_ascii_case("tick"));
    let (mut decimals, mut values) = (Decimals::beside(header.separator), Vec::new());
    // An empty line may be a missing value only where there is no other column.
    let is_row =
        |line: &&str| !is_comment(line) && (header.names.len() == 1 || !bare(line).is_empty());
    for line in header.body.trim_end().lines().skip_while(|it| it.trim().is_empty()).filter(is_row)
    {
        let (cells, tick) = (header.cells(line)?, values.len());
        if let Some(written) =
            ticks.map(|at| cells[at]).filter(|it| integer(it) != Some(tick as i64))
        {
            let error =
                source.at(written, format!("this row is that of tick {tick}, but does not say so"));
            return Err(error.help("give a row for each tick from 0, in order"));
        }
        let cell = cells[place];
        match decimals.read(cell).or(cell.is_empty().then_some(f64::NAN)) {
            Some(value) if value.is_finite() => values.push(value),
            Some(value) if value.is_nan() => {
                let error = source.at(cell, format!("tick {tick} has no value"));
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

/// The header, and the place in it of the column.
fn find<'a>(source: &'a Source, column: Option<&str>) -> Result<(Header<'a>, usize)> {
    let top =
        Vec::from_iter(source.text.lines().take(MAX_HEADINGS).filter(|it| !bare(it).is_empty()));
    for header in top.iter().rev().map(|line| Header::at(source, line)) {
        let names = header.names.iter().copied().enumerate();
        if let Some(place) = column.map_or(Ok(None), |it| headed::column(source, names, it))? {
            return Ok((header, place));
        }
    }
    let is_heading =
        |line: &&&str| is_comment(line) || words(line).next().and_then(number).is_none();
    let above = top.iter().take_while(is_heading).last();
    let line = above.or(top.first()).copied().unwrap_or(&source.text[..0]);
    let header = Header::at(source, line);
    // With no name above it, `0,5` may as well be two columns.
    if column.is_none() && header.names.len() == 1 {
        return Ok((if above.is_some() { header } else { Header::none(source) }, 0));
    }
    let names = header
        .names
        .into_iter()
        .filter(|it| !it.is_empty() && number(it).is_none())
        .take(MAX_LISTED);
    let listed =
        Vec::from_iter(names.clone().map(|name| format!("`{}`", clipped(name)))).join(", ");
    let help = match listed.is_empty() {
        true => "name the columns in a first row, and one as `column`".to_owned(),
        false => format!("give one of {listed} as `column`"),
    };
    Err(match column {
        Some(it) => source
            .at(line, format!("there is no column `{}`", clipped(it)))
            .help(help)
            .suggest(it, names),
        None => source.at(line, "this table has several columns").help(help),
    })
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
