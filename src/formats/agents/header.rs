//! The header row of an agents file, which says what each column holds.

use super::lines;
use crate::formats::{
    fields::{bare, exactly, is_padding, loose_cells, separator_of},
    prelude::*,
};

/// More than all species can have attributes.
pub(super) const MAX_COLUMNS: usize = 4096;
/// Columns that a message lists.
const MAX_LISTED: usize = 20;
/// For x, y and the kind. Of two that a header has, the earlier wins.
const COLUMN_NAMES: [&[&str]; 3] =
    [&["x", "xcor", "col", "column"], &["y", "ycor", "row"], &["species", "kind", "breed", "type"]];
const TICK_NAMES: [&str; 9] =
    ["tick", "ticks", "step", "[step]", "time", "year", "t", "timestep", "iteration"];
/// NetLogo exports a sheep's kind as `{breed sheep}`.
const NETLOGO_BREED: &str = "{breed ";

/// Where a header row puts x, y and the kind, perhaps among other columns.
#[derive(Clone)]
pub(super) struct Header<'a> {
    pub line: &'a str,
    pub names: Vec<&'a str>,
    pub separator: u8,
    places: [usize; 3],
    /// If not, the third of three columns serves, but only if it holds names: numbers there might
    /// be ids or energies.
    pub names_kind: bool,
}

/// The names in a line, and the places among them of x, y and the kind.
pub(super) fn columns(line: &str) -> (Vec<&str>, [Option<usize>; 3]) {
    let line = line.trim_end_matches(is_padding);
    let names: Vec<&str> = loose_cells(line, separator_of(line)).take(MAX_COLUMNS).collect();
    let places = COLUMN_NAMES.map(|wanted| {
        let fits = names.iter().enumerate().filter_map(|(at, it)| Some((misfit(it, wanted)?, at)));
        fits.min().map(|(_, at)| at)
    });
    (names, places)
}

/// How far a name is from the wanted ones: `x` is nearer than `X`, and that than `home_x`.
fn misfit(name: &str, wanted: &[&str]) -> Option<(bool, usize, bool)> {
    let lower = name.to_lowercase();
    let has = |wanted: &&str| lower.split(|c: char| !c.is_alphabetic()).any(|it| it == *wanted);
    let rank = wanted.iter().position(has)?;
    Some((lower != wanted[rank], rank, name != lower))
}

impl<'a> Header<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let (names, [x, y, named]) = columns(line);
        let (x, y) = x.zip(y).filter(|(x, y)| x != y)?;
        let kind =
            named.or((names.len() == 3).then(|| 3 - x - y)).filter(|it| ![x, y].contains(it))?;
        let (separator, names_kind) = (separator_of(line), named.is_some());
        Some(Self { line: bare(line), names, separator, places: [x, y, kind], names_kind })
    }

    /// The places and names of the columns that are none of the three, nor among the `used`.
    pub fn others(&self, used: &[usize]) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let is_free = |at: &usize| !self.places.contains(at) && !used.contains(at);
        self.names.iter().copied().enumerate().filter(move |it| is_free(&it.0) && !it.1.is_empty())
    }

    /// A note on the columns that are left out.
    pub fn unused(&self, source: &Source, used: &[usize]) -> Option<Warning> {
        let names = self.others(used).take(MAX_LISTED).map(|it| format!("`{}`", clipped(it.1)));
        let remark = match &names.collect::<Vec<_>>()[..] {
            [] => return None,
            [one] => format!("the column {one} is not used"),
            several => format!("the columns {} are not used", several.join(", ")),
        };
        Some(source.at(self.line, remark))
    }

    /// A note on each heading that only has a wanted word in it, as `habitat_type` has.
    pub fn guesses(&self, source: &Source) -> impl Iterator<Item = Warning> {
        let all = self.places.map(|place| self.names[place]).into_iter().zip(COLUMN_NAMES);
        let near = all.filter(|(name, wanted)| misfit(name, wanted).is_some_and(|it| it.0));
        near.map(|(name, wanted)| {
            let note = source.at(name, format!("took `{}` for `{}`", clipped(name), wanted[0]));
            note.help(format!("call the right column `{}`", wanted[0]))
        })
    }

    /// NetLogo's rows are counted from the bottom.
    pub fn counts_upward(&self) -> bool {
        self.names[self.places[1]].to_lowercase().contains("ycor")
    }

    pub fn refuse_several_ticks(&self, source: &Source, used: &[usize]) -> Result<()> {
        let is_tick = |name: &str| TICK_NAMES.contains(&name.to_lowercase().as_str());
        self.others(used).filter(|it| is_tick(it.1)).try_for_each(|(place, name)| {
            let mut ticks = lines(source).filter_map(|line| self.cells(line).nth(place));
            let first = ticks.next().unwrap_or_default();
            let Some(other) = ticks.find(|&tick| tick != first) else { return Ok(()) };
            let both = [first, other].map(clipped).join(" and ");
            Err(source
                .at(other, format!("this table holds several ticks: `{name}` is {both}"))
                .help("keep the rows of one; if all are there at once, delete that column"))
        })
    }

    pub fn cells<'b>(&self, line: &'b str) -> impl Iterator<Item = &'b str> + use<'b> {
        let is_usual = self.separator != b' ' && line.contains(char::from(self.separator));
        loose_cells(line, if is_usual { self.separator } else { separator_of(line) })
            .take(MAX_COLUMNS)
    }

    pub fn pick<'b>(&self, line: &'b str) -> Option<[&'b str; 3]> {
        let is_narrow = self.names.len() == 3;
        if let Some(values) = exactly::<3>(line).filter(|_| is_narrow) {
            return Some(self.places.map(|place| values[place]));
        }
        let cells: Vec<&str> = self.cells(line).collect();
        if is_narrow && cells.iter().skip(3).any(|cell| !cell.is_empty()) {
            return None;
        }
        let [x, y, kind] = self.places.map(|at| cells.get(at).copied().filter(|it| !it.is_empty()));
        let kind = kind?.strip_prefix(NETLOGO_BREED).and_then(|it| it.strip_suffix('}')).or(kind);
        Some([x?, y?, kind?])
    }
}
