//! Lines to fields, as people and spreadsheets write them.
//!
//! Every result is a slice of the line, so that an error can point at it.

/// No row of cells or agents is nearly so long, and splitting takes eight bytes for each cell.
pub(super) const MAX_LINE_BYTES: usize = 2 << 20;

#[inline]
pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ';' | ',' | '|' | '\t')
}

#[inline]
fn is_wrapping(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '(' | ')' | '“' | '”' | '‘' | '’')
}

/// Anything that stands around and between values.
#[inline]
pub(super) fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || is_separator(symbol) || is_wrapping(symbol)
}

/// The line without the quotes, spaces and empty cells at its ends.
pub(super) fn bare(line: &str) -> &str {
    line.trim_matches(is_padding)
}

/// The line without the quotes and empty cells that a spreadsheet puts around a single column.
/// Spaces at its start stay, since in a picture they are cells.
pub(super) fn unwrapped(line: &str) -> &str {
    line.trim_end_matches(is_padding).trim_start_matches(is_wrapping)
}

/// The values of a line, whatever separates them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_padding).filter(|word| !word.is_empty())
}

/// The cells between the separators that are not in quotes, without their quotes and spaces. Empty
/// ones are included, except that several spaces are one separator.
pub(super) fn cells(line: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    // A quote in the middle of a cell, as in `5" tall`, is only a mark.
    let (mut is_quoted, mut may_open) = (false, true);
    let parts = line.split(move |symbol| {
        let (is_quote, is_end) = (symbol == '"', symbol == char::from(separator) && !is_quoted);
        is_quoted ^= is_quote && (is_quoted || may_open);
        may_open = is_end || may_open && (is_quoted || is_quote || symbol == ' ');
        is_end
    });
    parts.map(str::trim).filter(move |cell| separator != b' ' || !cell.is_empty()).map(|cell| {
        cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map_or(cell, str::trim)
    })
}

/// The cells of a row of a world or of agents, without anything that is wrapped around them.
pub(super) fn loose_cells(line: &str, separator: u8) -> impl Iterator<Item = &str> {
    let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
    // A row that was pasted into one cell of a sheet is saved in quotes.
    let pasted = line.strip_prefix('"').filter(|it| !it.trim_end_matches('"').contains('"'));
    // A table drawn with bars has one before its first cell too.
    cells(pasted.or(line.strip_prefix('|')).unwrap_or(line), separator).map(bare)
}

/// The line without the brackets of an array that was copied from a program.
pub(super) fn unbracketed(line: &str) -> &str {
    let is_bracket = |c: char| "[]{}".contains(c);
    match bare(line).starts_with(is_bracket) {
        true => line.trim_matches(|c| is_bracket(c) || is_padding(c)),
        false => line,
    }
}

/// Whether a word is several cells side by side, as `00100` is, since no number is written so.
pub(super) fn is_packed(word: &str) -> bool {
    word.len() > 2 && word.starts_with('0') && word.bytes().all(|it| matches!(it, b'0' | b'1'))
}

/// Whether text starts with what a spreadsheet writes for a failed formula. It is no comment.
pub(super) fn is_sheet_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    ERRORS.iter().any(|error| text.starts_with(error))
}

/// The line up to a `#` or `//` comment.
pub(super) fn uncommented(line: &str) -> &str {
    let comment = line.find('#').filter(|&at| !is_sheet_error(&line[at..]));
    let line = &line[..comment.unwrap_or(line.len())];
    &line[..line.find("//").unwrap_or(line.len())]
}

/// The lines that hold something, without their comments. An empty first cell is still there.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(uncommented).filter(|line| !line.chars().all(is_padding))
}

/// The same lines, without their padding.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    filled_lines(text).map(bare)
}

/// A whole number, which a program may have written as `12.0` or `1.2e+01`. One too large to hold
/// exactly becomes a number past every limit.
pub(super) fn integer(word: &str) -> Option<i64> {
    const HUGE: f64 = (1u64 << 53) as f64;
    let is_numeral = word.ends_with(|c: char| c.is_ascii_digit() || c == '.');
    let number = word.parse::<i32>().map(f64::from).or_else(|_| word.parse::<f64>());
    let number = number.ok().filter(|_| is_numeral)?.clamp(-HUGE, HUGE);
    (number.fract() == 0.0).then_some(number as i64)
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on.
pub(super) fn counts_up<'a>(values: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |first: i64| values.clone().zip(first..).all(|(it, n)| integer(it) == Some(n));
    values.clone().nth(2).is_some() && (from(0) || from(1))
}

/// Exactly `N` values.
pub(super) fn exactly<const N: usize>(line: &str) -> Option<[&str; N]> {
    let (mut words, mut found) = (words(line), [""; N]);
    for slot in &mut found {
        *slot = words.next()?;
    }
    words.next().is_none().then_some(found)
}

/// The line after `prefix`, in any letter case.
pub(super) fn after_prefix<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A comma may be a decimal mark beside semicolons, so those are looked for first.
pub(super) fn separator_of(line: &str) -> u8 {
    b";,|\t".iter().copied().find(|&mark| line.contains(char::from(mark))).unwrap_or(b' ')
}
