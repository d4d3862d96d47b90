//! Which symbols of a matrix or picture are grass.

use crate::formats::{decimals::number, fields::words, prelude::*};

const DEAD: &str = "0.·-_∙⋅░□▢⬜";
const ALIVE: &str = "*#@OoXx+█▓■●◼⬛•";

pub(crate) fn is_picture_symbol(symbol: char) -> bool {
    DEAD.contains(symbol) || ALIVE.contains(symbol)
}

pub(crate) fn is_cell(symbol: char) -> bool {
    symbol == '1' || is_picture_symbol(symbol)
}

/// The usual spelling of a cell that a spreadsheet or a script wrote as `1.0` or `TRUE`.
#[inline]
pub(crate) fn plain(cell: &str) -> &str {
    if cell.len() <= 1 { cell } else { respelled(cell) }
}

fn respelled(cell: &str) -> &str {
    let is_packed = cell.bytes().all(|digit| digit.is_ascii_digit());
    match number(cell).filter(|_| !is_packed) {
        Some(0.0) => "0",
        Some(1.0) => "1",
        _ => cell,
    }
}

/// `==` without its call to `memcmp`, which costs more than all else for a cell of one byte.
#[inline]
pub(super) fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}

fn is_one_of(set: &str, symbol: &str) -> bool {
    symbol.chars().nth(1).is_none() && set.contains(symbol)
}

/// The different symbols of a file, each as the slice where it first stands.
#[derive(Debug, Default)]
pub(super) struct Alphabet<'a> {
    first_seen: Vec<&'a str>,
    has_empty_cells: bool,
}

impl<'a> Alphabet<'a> {
    /// No file with more than this is a world, so more need not be told apart.
    const MAX: usize = 8;

    pub fn see(&mut self, cell: &'a str) {
        self.has_empty_cells |= cell.is_empty();
        let is_new = !cell.is_empty() && !self.has(plain(cell));
        if is_new && self.first_seen.len() < Self::MAX {
            self.first_seen.push(cell);
        }
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.symbols().any(|seen| is_same(seen, symbol))
    }

    fn symbols(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.first_seen.iter().map(|cell| plain(cell))
    }

    pub fn is_numeric(&self) -> bool {
        self.symbols().all(|symbol| symbol.parse::<f64>().is_ok())
    }

    pub fn is_single(&self) -> bool {
        self.first_seen.len() == 1
    }

    /// Whether anything but the space stands for a bare cell.
    pub fn has_dead_symbol(&self, alive: &[&str]) -> bool {
        self.symbols().any(|symbol| !alive.contains(&symbol))
    }

    /// The symbols that `--alive` names: whole words or numbers, or else its characters.
    pub fn named<'b>(&self, list: &'b str) -> Vec<&'b str> {
        let has_words = self.symbols().any(|symbol| symbol.chars().nth(1).is_some());
        if has_words && (list.contains(',') || self.has(plain(list))) {
            words(list).chain([list]).map(plain).collect()
        } else {
            list.matches(|_| true).chain([list]).collect()
        }
    }

    /// The symbols that are grass. `on_spaces` says that spaces are among the cells.
    pub fn alive(
        &self,
        source: &Source,
        on_spaces: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<&'a str>> {
        let (dead, alive): (Vec<&str>, Vec<&str>) =
            self.symbols().partition(|it| is_one_of(DEAD, it));
        let (has_bare, mut kinds) = (!dead.is_empty() || self.has_empty_cells, alive.clone());
        kinds.dedup_by(|a, b| has_bare && a.eq_ignore_ascii_case(b));
        match kinds[..] {
            [] if dead.len() + usize::from(on_spaces) < 2 => {}
            [symbol] if symbol == "1" || is_one_of(ALIVE, symbol) => {}
            [symbol] if symbol.parse().is_ok_and(f64::is_finite) => {
                let message = format!("took anything but 0 for grass, here `{}`", clipped(symbol));
                warnings.push(source.at(symbol, message));
            }
            [symbol] if has_bare && symbol.chars().count() == 1 => {
                warnings.push(source.at(symbol, format!("took `{symbol}` for grass")));
            }
            _ => return Err(self.unclear(source, on_spaces)),
        }
        Ok(alive)
    }

    fn unclear(&self, source: &Source, on_spaces: bool) -> Error {
        let quoted = self.symbols().map(|symbol| format!("`{}`", clipped(symbol)));
        let names = quoted.chain(on_spaces.then(|| "spaces".into())).collect::<Vec<_>>().join(", ");
        let odd = self.first_seen.iter().rev().find(|cell| !["0", "1"].contains(&plain(cell)));
        let place = odd.or(self.first_seen.last()).copied().unwrap_or_default();
        if self.first_seen.len() <= 2 {
            let message = format!("ambiguous: cannot tell which is grass among {names}");
            return source.at(place, message).help(Hint::ChooseGrassSymbol);
        }
        let error =
            source.at(place, format!("a world has two kinds of cell, but this has {names}"));
        // Numbers may as well be coordinates, of which --alive would make nonsense.
        let is_drawn = |symbol: &str| symbol.parse().is_ok_and(|c: char| !c.is_ascii_digit());
        match self.symbols().all(is_drawn) {
            true => error.help(Hint::ListGrassSymbols),
            false => error.help(super::FORMS),
        }
    }
}
