//! Agents files: `x,y,kind` a line.

use std::io::{self, Write};

use super::{
    Source,
    fields::{bare, cells, exactly, integer, is_padding, uncommented, words},
};
use crate::{
    error::{Error, Note, Result, clipped},
    grid::{Cell, Size},
    model::Kind,
};

/// Titles and a header row are looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;

pub(super) fn read(
    source: &Source,
    size: Size,
    notes: &mut Vec<Note>,
) -> Result<Vec<(Cell, Kind)>> {
    let mut agents = Vec::new();
    for_each(source, notes, |line, [x, y], kind| {
        let cell = size.cell(x, y).map_err(|error| source.locate(line, error))?;
        let kind = kind_named(kind).ok_or_else(|| {
            source
                .at(kind, format!("`{}` is not a kind of agent for the {size} grid", clipped(kind)))
                .help("use 0 or sheep, 1 or wolf, 2 or zombie")
        })?;
        agents.push((cell, kind));
        Ok(())
    })?;
    Ok(agents)
}

/// Checks the shape of every line, which can be done before the grid is known.
pub(super) fn check(source: &Source) -> Result<()> {
    for_each(source, &mut Vec::new(), |_, _, _| Ok(()))
}

pub(super) fn resembles(source: &Source) -> bool {
    let mut agents = 0;
    let all_known = for_each(source, &mut Vec::new(), |_, _, kind| {
        agents += 1;
        kind_named(kind).map(drop).ok_or_else(|| Error::new(""))
    });
    all_known.is_ok() && agents > 0
}

/// Calls `visit` with each line, its coordinates and its kind.
fn for_each(
    source: &Source,
    notes: &mut Vec<Note>,
    mut visit: impl FnMut(&str, [i64; 2], &str) -> Result<()>,
) -> Result<()> {
    let mut lines =
        source.text.lines().map(uncommented).filter(|line| !bare(line).is_empty()).peekable();
    let (mut header, mut title) = (None, None);
    for _ in 0..MAX_HEADINGS {
        let Some(line) = lines.next_if(|line| is_heading(bare(line))) else { break };
        header = Header::of(line).or(header);
        if Header::of(line).is_none() {
            let line = *title.insert(bare(line));
            notes.push(
                source.at(line, format!("skipped `{}`, which is not an agent", clipped(line))),
            );
        }
    }
    match (lines.peek(), &header, title) {
        (None, None, Some(line)) => return Err(misshapen(source, line)),
        (None, ..) => notes.push(source.error("this file holds no agents")),
        _ => {}
    }
    lines.try_for_each(|line| {
        let values = header.as_ref().map_or_else(|| exactly(line), |header| header.pick(line));
        let [x, y, kind] = values.ok_or_else(|| misshapen(source, bare(line)))?;
        visit(bare(line), [coordinate(source, x)?, coordinate(source, y)?], kind)
    })
}

/// A line that starts with a word and is not an agent with a slip in it.
fn is_heading(line: &str) -> bool {
    let starts_with_word = !line.starts_with(|c: char| c.is_ascii_digit() || "+-.([".contains(c));
    let numbers = words(line).filter_map(integer).count();
    let ends_in_kind = exactly::<3>(line).is_some_and(|[.., kind]| kind_named(kind).is_some());
    starts_with_word && numbers < 2 && !(numbers == 1 && ends_in_kind)
}

/// Where a header row puts x, y and the kind, perhaps among other columns.
struct Header {
    places: [usize; 3],
    columns: usize,
}

impl Header {
    const MAX_COLUMNS: usize = 100;

    fn of(line: &str) -> Option<Self> {
        let names: Vec<String> = cells(line.trim_end_matches(is_padding))
            .take(Self::MAX_COLUMNS)
            .map(str::to_lowercase)
            .collect();
        let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let (x, y) = (find(&["x", "col", "column"])?, find(&["y", "row"])?);
        let remaining = (names.len() == 3).then(|| 3 - x - y);
        let kind = find(&["kind", "type", "species", "agent"]).or(remaining)?;
        Some(Self { places: [x, y, kind], columns: names.len() })
    }

    fn pick<'a>(&self, line: &'a str) -> Option<[&'a str; 3]> {
        if self.columns == 3 {
            return exactly::<3>(line).map(|values| self.places.map(|place| values[place]));
        }
        let [x, y, kind] = self.places.map(|place| cells(line).nth(place));
        Some([x?, y?, kind?])
    }
}

fn misshapen(source: &Source, line: &str) -> Error {
    source
        .at(line, format!("expected three values, x,y,kind, but found {}", words(line).count()))
        .help("write one agent a line, as in `12,5,0` or `12,5,sheep`")
}

fn coordinate(source: &Source, word: &str) -> Result<i64> {
    integer(word).ok_or_else(|| {
        source
            .at(word, format!("`{}` is not a whole number", clipped(word)))
            .help("write the column, the row and then the kind, as in `12,5,sheep`")
    })
}

fn kind_named(word: &str) -> Option<Kind> {
    match integer(word) {
        Some(number) => Kind::ALL.into_iter().find(|&kind| kind as i64 == number),
        None => match word.to_lowercase().as_str() {
            "sheep" => Some(Kind::Sheep),
            "wolf" | "wolves" => Some(Kind::Wolf),
            "zombie" | "zombies" => Some(Kind::Zombie),
            _ => None,
        },
    }
}

/// Writes the agents sorted by column, row and kind.
pub(crate) fn write(
    out: &mut dyn Write,
    agents: impl Iterator<Item = (Cell, Kind)>,
) -> io::Result<()> {
    let mut lines: Vec<_> = agents.map(|(cell, kind)| (cell.x, cell.y, kind as u8)).collect();
    lines.sort_unstable();
    lines.iter().try_for_each(|(x, y, kind)| writeln!(out, "{x},{y},{kind}"))
}
