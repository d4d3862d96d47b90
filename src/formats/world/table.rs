//! Worlds written a row to a line: matrices, pictures and plaintext `.cells`.

use super::{
    Pattern,
    margins::{counts_up, is_comment, rows_of},
    pattern::Anchor,
    rle_body::too_long,
    rule_string,
    symbols::{Alphabet, is_same, plain},
    write::CELLS_RULE_COMMENT,
};
use crate::{
    error::{Note, Result},
    formats::{
        Source,
        fields::{after_prefix, bare, cells, is_padding, is_separator, unwrapped},
    },
    grid::{Cell, Plane, Size},
};

/// One more than a row may hold, so that a longer one is noticed without being read to its end.
const OVERLONG: usize = Size::MAX_SIDE as usize + 1;
/// Rows that are looked at to tell how the cells are separated.
const SAMPLE: usize = 200;

/// How a line divides into cells.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Split {
    /// At separators, or at spaces between numbers.
    Fields,
    /// Each character but spaces.
    Symbols,
    /// Each character, a space being a bare cell.
    Characters,
}

struct Table<'a> {
    source: &'a Source,
    text: &'a str,
    given_alive: Option<&'a str>,
    split: Split,
    /// Whether bare cells are written as 0, so that a blank line is a gap and not a row.
    is_matrix: bool,
    /// Whether the first column counts the rows, as in the files of pandas and R.
    has_row_numbers: bool,
}

pub(super) fn read(source: &Source, alive: Option<&str>, notes: &mut Vec<Note>) -> Result<Pattern> {
    check_outline(source)?;
    let text = rows_of(source, alive, notes)?;
    let mut table = Table {
        source,
        text,
        given_alive: alive,
        split: Split::Symbols,
        is_matrix: false,
        has_row_numbers: false,
    };
    let is_plaintext = source.text.trim_start().starts_with('!');
    let (alphabet, alive) = table.decide(notes)?;
    let cells = table.draw(&alive, notes)?;
    if alphabet.is_numeric() && (table.is_matrix || alphabet.is_single()) && cells.width() < 3 {
        let error = source
            .at(table.lines().next().unwrap_or(text), "a matrix needs at least three columns");
        return Err(error.help("add bare cells, or write each live cell as a line of `x y`"));
    }
    let mut pattern = Pattern::at_top_left(&source.name, cells);
    if is_plaintext && !table.is_matrix {
        place_plaintext(source, &mut pattern)?;
    }
    Ok(pattern)
}

/// Refuses at a glance what is far over the limit, so that no time goes into studying it.
fn check_outline(source: &Source) -> Result<()> {
    const MOST_LINES: usize = 8 * OVERLONG;
    const MOST_BYTES_IN_A_LINE: usize = 32 * OVERLONG;
    let mut lines = source.text.split('\n').enumerate();
    match lines.find(|&(above, line)| above > MOST_LINES || line.len() > MOST_BYTES_IN_A_LINE) {
        Some((_, line)) => Err(source.locate(line, too_long())),
        None => Ok(()),
    }
}

/// A `.cells` file is centred, unless a comment names a rule with a grid.
fn place_plaintext(source: &Source, pattern: &mut Pattern) -> Result<()> {
    let mut comments = source.text.lines().take_while(|line| line.starts_with('!'));
    let own = comments.find_map(|line| {
        let theirs = || {
            after_prefix(line[1..].trim_start(), "rule")?
                .split_once([':', '='])
                .map(|(_, rule)| rule)
        };
        line.strip_prefix(CELLS_RULE_COMMENT).or_else(|| theirs().filter(|rule| rule.contains('/')))
    });
    let own = own.map(|text| rule_string::read(source, bare(text))).transpose()?;
    pattern.rule = own.map(|own| own.rule);
    pattern.anchor = own.and_then(|own| own.grid).map_or(Anchor::Centre, Anchor::filling);
    Ok(())
}

fn after_first_cell(line: &str) -> &str {
    let line = line.trim_start_matches(' ');
    let end = line.find(is_separator).or(line.find(' '));
    end.map_or("", |end| &line[end + 1..])
}

impl<'a> Table<'a> {
    /// The lines that are not comments, less the brackets of an array copied from a program.
    fn lines(&self) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        let alive = self.given_alive;
        self.text.lines().filter(move |line| !is_comment(line, alive)).map(|line| {
            let is_bracket = |c: char| "[]{}".contains(c);
            let is_array = bare(line).starts_with(is_bracket);
            if is_array { line.trim_matches(|c| is_bracket(c) || is_padding(c)) } else { line }
        })
    }

    fn sample(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let start = |line: &'a str| &line[..line.floor_char_boundary(4 * OVERLONG)];
        self.lines().filter(|line| !bare(line).is_empty()).take(SAMPLE).map(start)
    }

    /// Calls `visit` on each cell of a line, with "" for an empty one, and returns how many.
    fn walk(&self, line: &'a str, mut visit: impl FnMut(usize, &'a str)) -> usize {
        let mut count = 0;
        let mut take = |cell| {
            visit(count, cell);
            count += 1;
        };
        let line = if self.has_row_numbers { after_first_cell(line) } else { line };
        match self.split {
            Split::Fields if self.is_matrix => {
                cells(line.trim_end_matches(is_padding)).take(OVERLONG).for_each(take)
            }
            Split::Fields => {
                cells(line.strip_suffix(is_separator).unwrap_or(line)).take(OVERLONG).for_each(take)
            }
            Split::Symbols => line.matches(|c| !is_padding(c)).take(OVERLONG).for_each(take),
            Split::Characters => {
                unwrapped(line).matches(|_| true).take(OVERLONG).for_each(|cell| take(cell.trim()))
            }
        }
        count
    }

    /// Settles how lines divide and which symbols are grass.
    fn decide(&mut self, notes: &mut Vec<Note>) -> Result<(Alphabet<'a>, Vec<&'a str>)> {
        let firsts: Vec<&str> = self.sample().filter_map(|line| cells(line).next()).collect();
        self.has_row_numbers = counts_up(firsts.iter().copied());
        if self.has_row_numbers {
            notes.push(
                self.source.at(firsts[0], "skipped the first column, which numbers the rows"),
            );
        }
        if self.has_row_numbers || self.has_fields() {
            self.split = Split::Fields;
        }
        let alphabet = self.survey()?;
        let has_spaces = self.sample().any(|line| unwrapped(line).contains(' '));
        let first = self.sample().next().map(unwrapped);
        let is_uniform = self.sample().all(|line| Some(unwrapped(line)) == first)
            && !self.has_touching_symbols();
        let is_full_matrix = alphabet.is_numeric() && is_uniform;
        let on_spaces =
            self.split == Split::Symbols && has_spaces && alphabet.is_single() && !is_full_matrix;
        let alive = match self.given_alive {
            Some(given) => given.matches(|_| true).chain([given]).collect(),
            None => alphabet.alive(self.source, on_spaces, notes)?,
        };
        self.is_matrix = alphabet.is_numeric() && alphabet.has("0") && !on_spaces;
        let is_spaced_out =
            (alphabet.has_dead_symbol(&alive) || is_full_matrix) && !self.has_touching_symbols();
        if self.split == Split::Symbols && !self.is_matrix && (on_spaces || !is_spaced_out) {
            self.split = Split::Characters;
        }
        Ok((alphabet, alive))
    }

    fn has_fields(&self) -> bool {
        let is_separated = self.sample().any(|line| bare(line).contains(is_separator));
        // A sheet that leaves bare cells empty may have at most one live cell in each row.
        let is_sparse = self.lines().take(SAMPLE).any(|line| line.contains(is_separator))
            && self.sample().all(|line| bare(line).chars().count() == 1);
        // Numbers such as `0 255 0` or `0.0 1.0`, as against packed groups such as `00100 01000`.
        let is_number = |cell: &str| {
            let is_packed =
                cell.len() > 1 && cell.bytes().all(|digit| digit == b'0' || digit == b'1');
            (cell.parse::<f64>().is_ok() || plain(cell) != cell) && !is_packed
        };
        let is_long_numbers =
            self.sample().all(|line| cells(line).nth(2).is_some() && cells(line).all(is_number))
                && self.has_touching_symbols();
        is_separated || is_sparse || is_long_numbers
    }

    fn has_touching_symbols(&self) -> bool {
        self.sample().any(|line| line.split(is_padding).any(|word| word.chars().nth(1).is_some()))
    }

    fn survey(&self) -> Result<Alphabet<'a>> {
        let mut alphabet = Alphabet::default();
        for (above, line) in self.lines().filter(|line| !line.trim().is_empty()).enumerate() {
            let width = self.walk(line, |_, cell| alphabet.see(cell));
            self.check_limits(line, width, above + 1)?;
        }
        Ok(alphabet)
    }

    fn check_limits(&self, line: &str, width: usize, height: usize) -> Result<()> {
        Size::check_limits(width as u64, height as u64)
            .map_err(|error| self.source.locate(line, error))
    }

    /// The lines that are rows, without the blank ones at the end.
    fn rows(&self, notes: &mut Vec<Note>) -> Result<Vec<&'a str>> {
        let is_blank = |line: &str| {
            if self.is_matrix { bare(line) } else { line.trim_matches(' ') }.is_empty()
        };
        let Some(last) = self.lines().rfind(|line| !is_blank(line)) else {
            return Err(self
                .source
                .error("there are no cells, only comments")
                .help("add rows of 0 and 1"));
        };
        let (mut rows, mut oddity) = (Vec::new(), None);
        for line in self.lines().take_while(|line| line.as_ptr() <= last.as_ptr()) {
            let is_gap = self.is_matrix && line.trim_matches(' ').is_empty();
            if self.is_matrix && is_blank(line) && !(is_gap && rows.is_empty()) {
                let message = if is_gap {
                    "skipped an empty line between rows"
                } else {
                    "read a row of empty fields as bare cells"
                };
                oddity.get_or_insert((line, message));
            }
            if !is_gap {
                rows.push(line);
                self.check_limits(line, 1, rows.len())?;
            }
        }
        let inside = self.source.between(rows.first().unwrap_or(&last), last);
        let remark = inside.lines().find(|line| {
            !self.is_matrix && line.starts_with('#') && is_comment(line, self.given_alive)
        });
        notes.extend(
            remark.map(|line| self.source.at(line, "took this line for a comment, not a row")),
        );
        notes.extend(oddity.map(|(line, message)| self.source.at(line, message)));
        Ok(rows)
    }

    fn draw(&self, alive: &[&str], notes: &mut Vec<Note>) -> Result<Plane> {
        let rows = self.rows(notes)?;
        let widths: Vec<usize> = rows.iter().map(|row| self.walk(row, |_, _| ())).collect();
        let widest = (0..rows.len()).max_by_key(|&row| widths[row]).unwrap_or(0);
        self.check_limits(rows[widest], widths[widest], rows.len())?;
        notes.extend(self.uneven_row(&rows, &widths));

        let usual = Size::default();
        let is_unbroken = widths == [usual.cells()];
        let mut plane =
            if is_unbroken { Plane::new(usual) } else { Plane::blank(widths[widest], rows.len()) };
        for (y, row) in rows.iter().enumerate() {
            self.walk(row, |x, cell| {
                let place = if is_unbroken { usual.cell_at(x) } else { Cell::at(x, y) };
                plane.mark(place, alive.iter().any(|symbol| is_same(symbol, plain(cell))));
            });
        }
        if self.given_alive.is_some() && plane.is_empty() {
            notes.push(self.source.error("no cell has a symbol that --alive names"));
        }
        Ok(plane)
    }

    /// In a matrix, a row of another length may have lost or gained a cell.
    fn uneven_row(&self, rows: &[&str], widths: &[usize]) -> Option<Note> {
        let usual = widths[widths.len() / 2];
        let odd = widths.iter().position(|&width| self.is_matrix && width != usual && width > 0)?;
        let message = format!(
            "this row has {} cells where others have {usual}; short rows end in bare cells",
            widths[odd]
        );
        Some(self.source.at(rows[odd], message))
    }
}
