//! The cells of RLE: runs such as `3o2b`, with `$` between rows and `!` at the end.

use std::hint::select_unpredictable;

use crate::{formats::prelude::*, grid::set_bits};

const MAX_SIDE: usize = Size::MAX_SIDE as usize;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Code {
    Dead,
    Alive,
    Digit,
    Space,
    Other,
}

/// What each byte means.
fn codes(body: &str, has_history: bool) -> [Code; 256] {
    let cells = body[..body.floor_char_boundary(1 << 20)].split('!').next().unwrap_or_default();
    let (dead, alive) = match has_history {
        true => ("b.BDF", "oACE"),
        // `B` is a third state, unless it stands beside `O` as a capital `b`.
        false if cells.contains('A') => ("b.", "oA"),
        false if !cells.contains(['o', 'O']) => ("b.", "oOxyz"),
        // Old collections mark parts of a pattern with `x`, `y` and `z`.
        false => ("b.B", "oOxyz"),
    };
    std::array::from_fn(|byte| match char::from(byte as u8) {
        symbol if dead.contains(symbol) => Code::Dead,
        symbol if alive.contains(symbol) => Code::Alive,
        '0'..='9' => Code::Digit,
        ' ' | '\t' | '\n' => Code::Space,
        _ => Code::Other,
    })
}

/// Reads `text`, a slice of the source, into a plane that reaches to the last live cell.
pub(super) fn read(source: &Source, text: &str, has_history: bool) -> Result<Plane> {
    let mut rows = Rows { current: vec![0; 2 * MAX_SIDE / 64 + 3], ..Rows::default() };
    let (codes, mut at, mut count) = (codes(text, has_history), 0, 0);
    loop {
        at += rows.read_runs(&text.as_bytes()[at..], &codes, &mut count);
        let (before, symbol) = (&text[..at], &text[at..text.ceil_char_boundary(at + 1)]);
        let located = |error| source.locate(symbol, error);
        let digits =
            || before.trim_end().rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or(symbol);
        match symbol {
            _ if count > MAX_SIDE => return Err(source.locate(digits(), too_long())),
            _ if rows.x > MAX_SIDE => return Err(located(too_long())),
            "" if count > 0 => {
                let error =
                    source.at(digits(), "the pattern ends in a count with no cell after it");
                return Err(error.help("check that the file was not cut short"));
            }
            "" | "!" => return rows.end_row(0).map(|()| rows.into_plane()).map_err(located),
            "$" => rows.end_row(std::mem::take(&mut count).max(1)).map_err(located)?,
            "#" if before.rsplit('\n').next().is_some_and(|lead| lead.trim().is_empty()) => {
                at += text[at..].find('\n').unwrap_or(text.len() - at) - 1;
            }
            _ => return Err(stray(source, symbol)),
        }
        at += 1;
    }
}

fn stray(source: &Source, symbol: &str) -> Error {
    let error = match symbol.starts_with(|c: char| c.is_ascii_uppercase()) {
        true => source.at(symbol, format!("this rule has no state {symbol}")),
        false => source.expected(symbol, "a cell of a two-state pattern"),
    };
    error.help("RLE has `b` for bare, `o` for alive, `$` for a new row and `!` at the end")
}

pub(crate) fn too_long() -> Error {
    Error::new(format!("the pattern is over the limit of {MAX_SIDE} cells a side"))
        .help("use a smaller pattern")
}

/// Rows of bits, each as long as it needs to be, since the header's size cannot be trusted.
#[derive(Default)]
struct Rows {
    x: usize,
    y: usize,
    /// The row being read, with room for a run that overshoots the limit.
    current: Vec<u64>,
    /// The number of each row that holds anything, and its words.
    finished: Vec<(usize, Box<[u64]>)>,
    width: usize,
}

impl Rows {
    /// Takes runs until something else comes or a limit is passed, and says how many bytes it took.
    fn read_runs(&mut self, bytes: &[u8], codes: &[Code; 256], pending: &mut usize) -> usize {
        let (mut x, mut count, mut taken) = (self.x, *pending, 0);
        while let (Some(&byte), true) = (bytes.get(taken), x.max(count) <= MAX_SIDE) {
            match codes[usize::from(byte)] {
                Code::Other => break,
                Code::Space => {}
                // Digits and cells alternate at random, so they share a path without branches.
                code => {
                    let (is_digit, longer) =
                        (code == Code::Digit, count * 10 + usize::from(byte & 15));
                    let length = select_unpredictable(is_digit, 0, count.max(1));
                    fill(&mut self.current, x, length * usize::from(code == Code::Alive));
                    (x, count) = (x + length, select_unpredictable(is_digit, longer, 0));
                }
            }
            taken += 1;
        }
        (self.x, *pending) = (x, count);
        taken
    }

    fn end_row(&mut self, down: usize) -> Result<()> {
        let used = &mut self.current[..self.x.div_ceil(64)];
        if let Some(last) = used.iter().rposition(|&word| word != 0) {
            self.width = self.width.max((last + 1) * 64 - used[last].leading_zeros() as usize);
            Size::check_limits(self.width as u64, self.y as u64 + 1)?;
            self.finished.push((self.y, used[..=last].into()));
            used.fill(0);
        }
        (self.x, self.y) = (0, self.y + down);
        if self.y > MAX_SIDE { Err(too_long()) } else { Ok(()) }
    }

    fn into_plane(self) -> Plane {
        let mut plane = Plane::blank(self.width, self.finished.last().map_or(0, |(y, _)| y + 1));
        for (y, words) in self.finished {
            plane.row_mut(y)[..words.len()].copy_from_slice(&words);
        }
        plane
    }
}

#[inline]
fn fill(row: &mut [u64], mut start: usize, mut length: usize) {
    while start % 64 + length >= 64 {
        row[start / 64] |= !0 << (start % 64);
        length -= 64 - start % 64;
        start = (start | 63) + 1;
    }
    row[start / 64] |= ((1 << length) - 1) << (start % 64);
}

/// Cells from the top left of a grid, which they must fit.
pub(crate) fn decode(text: &str, size: Size) -> Result<Plane> {
    let source = Source::new("RLE", text);
    let cells = read(&source, &source.text, false)?;
    if cells.width() > size.width() || cells.height() > size.height() {
        return Err(Error::new(format!("cells lie off the {size} grid")));
    }
    let mut plane = Plane::new(size);
    plane.paste(&cells, 0, 0);
    Ok(plane)
}

/// The cells from the plane's top left, on one line.
pub(crate) fn encode(cells: &Plane) -> String {
    let (mut text, mut digits) = (String::new(), itoa::Buffer::new());
    let mut push = |count: usize, symbol: char| {
        if count > 1 {
            text.push_str(digits.format(count));
        }
        if count > 0 {
            text.push(symbol);
        }
    };
    let mut last_row = 0;
    for y in (0..cells.height()).filter(|&y| cells.any_in(y, 0..cells.width())) {
        push(y - std::mem::replace(&mut last_row, y), '$');
        let mut start = 0;
        for (end, symbol) in changes(cells.row(y)).zip(['b', 'o'].into_iter().cycle()) {
            push(end - std::mem::replace(&mut start, end), symbol);
        }
    }
    text + "!"
}

/// The columns that differ from the one before. The spare bit ends a run that reaches the edge.
fn changes(row: &[u64]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(column, &word)| {
        let carried = if column == 0 { 0 } else { row[column - 1] >> 63 };
        set_bits(word ^ (word << 1 | carried)).map(move |bit| column * 64 + bit)
    })
}
