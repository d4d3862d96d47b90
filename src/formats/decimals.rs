//! The numbers of a table, as spreadsheets, R and pandas write them.

use super::prelude::*;

const MISSING: [&str; 5] = ["NA", "NaN", "null", "N/A", "#N/A"];

/// Reads the cells of one table, and keeps track of what its decimal mark seems to be.
pub(super) struct Decimals<'a> {
    /// The first number with each mark.
    point: Option<&'a str>,
    comma: Option<&'a str>,
    /// Whether the comma has shown that it does not separate thousands.
    is_comma_decimal: bool,
}

impl<'a> Decimals<'a> {
    pub fn beside(separator: u8) -> Self {
        Self { point: None, comma: None, is_comma_decimal: separator == b';' }
    }

    /// NaN for a missing value, and `None` for what is no number.
    pub fn read(&mut self, cell: &'a str) -> Option<f64> {
        let number = number(cell)?;
        if let Some((whole, fraction)) = cell.split_once(',') {
            let whole = whole.trim_start_matches(['-', '−', '+']);
            let may_be_thousands = fraction.len() == 3 && whole.len() <= 3 && whole != "0";
            self.is_comma_decimal |= !may_be_thousands;
            self.comma.get_or_insert(cell);
        } else if self.point.is_none() && cell.contains('.') {
            self.point = Some(cell);
        }
        Some(number)
    }

    /// Fails if some of the numbers that were read may be a thousand times as large.
    pub fn check(&self, source: &Source) -> Result<()> {
        let Some(comma) = self.comma else { return Ok(()) };
        let problem = match self.point {
            Some(point) => format!("has a comma, but `{}` has a point", clipped(point)),
            None if self.is_comma_decimal => return Ok(()),
            None => "may have a decimal comma, or one between thousands".to_owned(),
        };
        let error = source.at(comma, format!("`{}` {problem}", clipped(comma)));
        Err(error.help("write numbers as 1234.5, with nothing between the thousands"))
    }
}

/// One cell by itself, in which a comma is a decimal mark. A missing value is NaN.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| match cell {
        _ if MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) => Some(f64::NAN),
        _ if cell.eq_ignore_ascii_case("false") => Some(0.0),
        _ if cell.eq_ignore_ascii_case("true") => Some(1.0),
        _ => {
            let percent = cell.strip_suffix('%').map(|it| format!("{}e-2", it.trim_end()));
            percent.as_deref().unwrap_or(cell).replace(',', ".").replace('−', "-").parse().ok()
        }
    })
}
