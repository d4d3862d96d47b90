//! Agents files: `x,y,kind` a line.

use std::io::{self, Write};

use super::{
    Source,
    fields::{bare, cells, exactly, filled_lines, integer, is_padding, words},
};
use crate::{
    error::{Error, Note, Result, clipped},
    grid::{Cell, Size},
    model::{Kind, MAX_AGENTS, Names, Population},
};

/// Titles and a header row are looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;

pub(super) fn read(
    source: &Source,
    size: Size,
    names: &Names,
    notes: &mut Vec<Note>,
) -> Result<Vec<(Cell, Population)>> {
    check_headings(source, names, size)?;
    let mut agents = Vec::new();
    for_each(source, notes, |line, [x, y], kind| {
        let cell = size.cell(x, y).map_err(|error| source.locate(line, error))?;
        let population =
            population_named(kind, names, size).map_err(|error| source.locate(kind, error))?;
        agents.push((cell, population));
        Ok(())
    })?;
    Ok(agents)
}

/// An animal of this scenario with a slip in it must not be skipped as a title.
fn check_headings(source: &Source, names: &Names, size: Size) -> Result<()> {
    let rows = split_headings(source).0.into_iter().filter_map(exactly::<3>);
    rows.filter(|[_, y, kind]| integer(y).is_some() && population_named(kind, names, size).is_ok())
        .try_for_each(|[x, ..]| coordinate(source, x).map(drop))
}

/// Adds to an error the line of the agent that `read` gave at this place.
pub(super) fn locate(source: &Source, place: usize, error: Error) -> Error {
    match filled_lines(split_headings(source).1).nth(place) {
        Some(line) => source.locate(bare(line), error),
        None => error,
    }
}

/// A quick count that takes no memory. It is never more than `read` finds, and seldom less.
pub(super) fn count(source: &Source) -> usize {
    let is_agent = |line: &&[u8]| {
        let first_mark = line.iter().find(|byte| matches!(byte, b'0'..=b'9' | b'#' | b'/'));
        first_mark.is_some_and(u8::is_ascii_digit)
    };
    let (_, body) = split_headings(source);
    body.as_bytes().split(|&byte| byte == b'\n').filter(is_agent).count()
}

/// Checks the shape of the first lines, which can be done before the grid is known.
pub(super) fn check(source: &Source) -> Result<()> {
    let head = Source::new(&source.name, source.head());
    for_each(&head, &mut Vec::new(), |_, _, _| Ok(()))
}

/// Whether a line names the three columns of an agents file.
pub(super) fn is_header(line: &str) -> bool {
    Header::of(line).is_some_and(|header| header.columns == 3)
}

pub(super) fn resembles(source: &Source) -> bool {
    let mut agents = 0;
    let all_known = for_each(source, &mut Vec::new(), |_, _, kind| {
        agents += 1;
        let is_name = kind.len() > 2 && kind.starts_with(char::is_alphabetic);
        (is_name || kind_named(kind).is_some()).then_some(()).ok_or_else(|| Error::new(""))
    });
    all_known.is_ok() && agents > 0
}

/// Calls `visit` with each line, its coordinates and its kind.
fn for_each(
    source: &Source,
    notes: &mut Vec<Note>,
    mut visit: impl FnMut(&str, [i64; 2], &str) -> Result<()>,
) -> Result<()> {
    let (headings, body) = split_headings(source);
    let mut lines = filled_lines(body).peekable();
    let header = read_headings(source, &headings, notes);
    match (lines.peek(), &header, headings.last()) {
        (None, None, Some(line)) => return Err(misshapen(source, bare(line))),
        (None, ..) => notes.push(source.error("this file holds no agents")),
        _ => {}
    }
    lines.try_for_each(|line| {
        let values = header.as_ref().map_or_else(|| exactly(line), |header| header.pick(line));
        let [x, y, kind] = values.ok_or_else(|| misshapen(source, bare(line)))?;
        visit(bare(line), [coordinate(source, x)?, coordinate(source, y)?], kind)
    })
}

/// The lines above the agents, and the text below them.
fn split_headings(source: &Source) -> (Vec<&str>, &str) {
    let top = filled_lines(&source.text).take(MAX_HEADINGS);
    let headings: Vec<&str> = top.take_while(|line| is_heading(bare(line))).collect();
    let body = headings.last().map_or(source.text.as_str(), |last| source.after_line(last));
    (headings, body)
}

/// Finds the header row, which numpy writes as a comment, and notes whatever is not used.
fn read_headings(source: &Source, headings: &[&str], notes: &mut Vec<Note>) -> Option<Header> {
    let comments = source.head().lines().map_while(|line| line.strip_prefix('#'));
    let mut found = comments.filter_map(Header::of).filter(|header| header.doubt.is_none()).last();
    for &line in headings {
        let remark = match Header::of(line) {
            Some(header) => found.insert(header).doubt.clone(),
            None => Some(format!(
                "skipped `{}`, which is not an agent or a header of x, y and kind",
                clipped(bare(line))
            )),
        };
        notes.extend(remark.map(|remark| source.at(bare(line), remark)));
    }
    found
}

/// A lone number, or a line that starts with a word and is not an agent with a slip in it.
fn is_heading(line: &str) -> bool {
    let starts_with_word = !line.starts_with(|c: char| c.is_ascii_digit() || "+-.[".contains(c));
    let numbers = words(line).take(Header::MAX_COLUMNS).filter_map(integer).count();
    let ends_in_kind = exactly::<3>(line).is_some_and(|[.., kind]| kind_named(kind).is_some());
    let is_count =
        !line.starts_with('0') && integer(line).is_some_and(|count| count <= MAX_AGENTS as i64);
    is_count || starts_with_word && numbers < 2 && !(numbers == 1 && ends_in_kind)
}

/// Where a header row puts x, y and the kind, perhaps among other columns.
struct Header {
    places: [usize; 3],
    columns: usize,
    /// What was guessed or left out.
    doubt: Option<String>,
}

impl Header {
    const MAX_COLUMNS: usize = 100;

    fn of(line: &str) -> Option<Self> {
        let names: Vec<String> = cells(line.trim_end_matches(is_padding))
            .take(Self::MAX_COLUMNS)
            .map(str::to_lowercase)
            .collect();
        let find = |wanted: &[&str]| {
            let says = |name: &String| {
                name.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word))
            };
            names.iter().position(says)
        };
        let (x, y) = (find(&["x", "xcor", "col", "column"])?, find(&["y", "ycor", "row"])?);
        let named = find(&["kind", "type", "species", "breed"]);
        let kind = named
            .or((names.len() == 3 && x != y).then(|| 3 - x - y))
            .filter(|&kind| x != y && kind != x && kind != y)?;
        let unused =
            (0..names.len()).find(|at| ![x, y, kind].contains(at) && !names[*at].is_empty());
        let doubt = match named {
            None => Some(format!("took the column `{}` for the kind", clipped(&names[kind]))),
            Some(_) => unused.map(|at| format!("the column `{}` is not used", clipped(&names[at]))),
        };
        Some(Self { places: [x, y, kind], columns: names.len(), doubt })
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
        .at(line, "expected three values: x, y and kind")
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
    integer(word).map_or_else(|| Kind::named(word), Kind::numbered)
}

/// The numbers and words for the classic kinds keep their meaning in any ecosystem.
fn population_named(word: &str, names: &Names, size: Size) -> Result<Population> {
    if let Some(kind) = kind_named(word) {
        return kind.among(names);
    }
    let in_any_case = || {
        let lower = word.to_lowercase();
        names.species_ids().find(|&id| names.of_species(id).to_lowercase() == lower)
    };
    names.find_species(word).or_else(in_any_case).map(Population::Species).ok_or_else(|| {
        let placeable = names.populations().filter(|&each| each != Population::Grass);
        let described = placeable.map(|each| match Kind::of(each, names) {
            Some(kind) => format!("{} or {kind}", kind as u8),
            None => names.of(each).to_owned(),
        });
        Error::new(format!("`{}` is not a kind of agent for the {size} grid", clipped(word)))
            .help(format!("use {}", described.collect::<Vec<_>>().join(", ")))
            .suggest(word, names.species.iter().map(String::as_str))
    })
}

/// Writes the agents sorted by column, row and kind: the classic kinds by number, and other species
/// by name.
pub(crate) fn write(
    out: &mut dyn Write,
    names: &Names,
    agents: impl Iterator<Item = (Cell, Population)>,
) -> io::Result<()> {
    let mut kinds: Vec<(String, Population)> = names
        .populations()
        .map(|each| {
            (Kind::of(each, names).map_or(names.of(each).into(), |it| (it as u8).to_string()), each)
        })
        .collect();
    kinds.sort_unstable();
    let rank = |population| kinds.iter().position(|kind| kind.1 == population).unwrap_or(0) as u8;
    let mut lines: Vec<_> = agents.map(|(cell, kind)| (cell.x, cell.y, rank(kind))).collect();
    lines.sort_unstable();
    lines
        .iter()
        .try_for_each(|&(x, y, rank)| writeln!(out, "{x},{y},{}", kinds[usize::from(rank)].0))
}
