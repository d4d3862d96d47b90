//! Agents files: `x,y,kind` a line.

use std::io::{self, Write};

use super::{
    Source,
    fields::{bare, exactly, filled_lines, integer, is_padding, words},
    splitter::{Splitter, in_line, separator_of},
};
use crate::{
    error::{Error, Note, Result, clipped},
    grid::{Cell, Size},
    model::{Kind, MAX_AGENTS, Names, Population},
};

/// Titles and a header row are looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;
pub(super) const LAYOUT: &str = "write one agent a line, as in `12,5,0` or `12,5,sheep`";
const MAX_COLUMNS: usize = 100;
/// NetLogo exports a sheep's kind as `{breed sheep}`.
const NETLOGO_BREED: &str = "{breed ";

pub(super) fn read(
    source: &Source,
    size: Size,
    names: &Names,
    notes: &mut Vec<Note>,
) -> Result<Vec<(Cell, Population)>> {
    check_headings(source, names)?;
    let mut agents = Vec::new();
    for_each(source, notes, |line, [x, y], kind| {
        let cell = size.cell(x, y).map_err(|error| source.locate(line, error))?;
        let population =
            population_named(kind, names).map_err(|error| source.locate(kind, error))?;
        agents.push((cell, population));
        Ok(())
    })?;
    Ok(agents)
}

/// An animal of this scenario with a slip in it must not be skipped as a title.
fn check_headings(source: &Source, names: &Names) -> Result<()> {
    let rows = split_headings(source).0.into_iter().filter_map(exactly::<3>);
    rows.filter(|[_, y, kind]| integer(y).is_some() && population_named(kind, names).is_ok())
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
    Header::of(line).is_some_and(|header| header.names.len() == 3)
}

/// A matrix of three columns is not taken for agents, even with a slip in it.
pub(super) fn resembles(source: &Source) -> bool {
    let mut signs = 0;
    let all_known = for_each(source, &mut Vec::new(), |_, cell, kind| {
        let is_name = kind.len() > 2 && kind.starts_with(char::is_alphabetic);
        signs += usize::from(is_name) + cell.iter().filter(|&&it| it > 1).count();
        (is_name || kind_named(kind).is_some()).then_some(()).ok_or_else(|| Error::new(""))
    });
    all_known.is_ok() && signs > 1
}

/// Calls `visit` with each line, its coordinates and its kind.
fn for_each(
    source: &Source,
    notes: &mut Vec<Note>,
    mut visit: impl FnMut(&str, [i64; 2], &str) -> Result<()>,
) -> Result<()> {
    let (headings, body) = split_headings(source);
    let (mut lines, mut splitter) = (filled_lines(body).peekable(), Splitter::default());
    let header = read_headings(source, &headings, notes);
    match (lines.peek(), &header, headings.last()) {
        (None, None, Some(line)) => return Err(misshapen(source, line, None)),
        (None, ..) => notes.push(source.error("this file holds no agents")),
        _ => {}
    }
    lines.try_for_each(|line| {
        let values =
            header.as_ref().map_or_else(|| exactly(line), |it| it.pick(line, &mut splitter));
        let unread = headings.last().copied().filter(|_| header.is_none());
        let [x, y, kind] = values.ok_or_else(|| misshapen(source, line, unread))?;
        if let Some(header) = header.as_ref().filter(|it| !it.names_kind && integer(kind).is_some())
        {
            return Err(no_kind_column(source, header.line));
        }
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
fn read_headings<'a>(
    source: &'a Source,
    headings: &[&'a str],
    notes: &mut Vec<Note>,
) -> Option<Header<'a>> {
    let comments = source.head().lines().map_while(|line| line.strip_prefix('#'));
    let (mut commented, doubtful): (Vec<_>, Vec<_>) =
        comments.filter_map(Header::of).partition(|it| it.names_kind && it.unused().is_none());
    let mut found = commented.pop();
    for &line in headings {
        let remark = match Header::of(line) {
            Some(header) => found
                .insert(header)
                .unused()
                .map(|it| format!("the column `{}` is not used", clipped(it))),
            None => Some(format!(
                "skipped `{}`, which is not an agent or a header of x, y and kind",
                clipped(bare(line))
            )),
        };
        notes.extend(remark.map(|remark| source.at(bare(line), remark)));
    }
    notes.extend(doubtful.iter().find(|it| !it.names_kind && found.is_none()).map(|it| {
        source.at(
            it.line,
            "this comment names no kind column, so the columns are read as x, y and kind",
        )
    }));
    found
}

/// A lone number, or a line that starts with a word and is not an agent with a slip in it.
fn is_heading(line: &str) -> bool {
    let starts_with_word = !line.starts_with(|c: char| c.is_ascii_digit() || "+-.[".contains(c));
    let numbers = words(line).take(MAX_COLUMNS).filter_map(integer).count();
    let ends_in_kind = exactly::<3>(line).is_some_and(|[.., kind]| kind_named(kind).is_some());
    let is_count =
        !line.starts_with('0') && integer(line).is_some_and(|count| count <= MAX_AGENTS as i64);
    is_count || starts_with_word && numbers < 2 && !(numbers == 1 && ends_in_kind)
}

/// Where a header row puts x, y and the kind, perhaps among other columns.
struct Header<'a> {
    line: &'a str,
    names: Vec<String>,
    separator: u8,
    places: [usize; 3],
    /// If not, the third of three columns serves, but only if it holds names: numbers there might
    /// be ids or energies.
    names_kind: bool,
}

const X: &[&str] = &["x", "xcor", "col", "column"];
const Y: &[&str] = &["y", "ycor", "row"];
const KIND: &[&str] = &["kind", "type", "species", "breed"];

fn column_names(line: &str) -> Vec<String> {
    let (line, mut splitter) = (line.trim_end_matches(is_padding), Splitter::default());
    splitter.cells(line, separator_of(line)).take(MAX_COLUMNS).map(str::to_lowercase).collect()
}

fn find_column(names: &[String], wanted: &[&str]) -> Option<usize> {
    names
        .iter()
        .position(|it| it.split(|c: char| !c.is_alphabetic()).any(|it| wanted.contains(&it)))
}

impl<'a> Header<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let names = column_names(line);
        let [x, y, named] = [X, Y, KIND].map(|wanted| find_column(&names, wanted));
        let (x, y) = x.zip(y).filter(|(x, y)| x != y)?;
        let kind =
            named.or((names.len() == 3).then(|| 3 - x - y)).filter(|it| ![x, y].contains(it))?;
        let (separator, names_kind) = (separator_of(line), named.is_some());
        Some(Self { line: bare(line), names, separator, places: [x, y, kind], names_kind })
    }

    fn unused(&self) -> Option<&str> {
        let mut names = self.names.iter().enumerate();
        names.find(|(at, name)| !self.places.contains(at) && !name.is_empty()).map(|it| &**it.1)
    }

    fn pick<'b>(&self, line: &'b str, splitter: &mut Splitter<'b>) -> Option<[&'b str; 3]> {
        let is_narrow = self.names.len() == 3;
        if let Some(values) = exactly::<3>(line).filter(|_| is_narrow) {
            return Some(self.places.map(|place| values[place]));
        }
        let is_usual = self.separator != b' ' && line.contains(char::from(self.separator));
        let separator = if is_usual { self.separator } else { separator_of(line) };
        let cells: Vec<&str> = splitter.cells(line, separator).take(MAX_COLUMNS).collect();
        if is_narrow && cells.iter().skip(3).any(|cell| !cell.is_empty()) {
            return None;
        }
        let [x, y, kind] = self.places.map(|at| cells.get(at).copied().filter(|it| !it.is_empty()));
        let kind = kind?.strip_prefix(NETLOGO_BREED).and_then(|it| it.strip_suffix('}')).or(kind);
        Some([x?, y?, kind?].map(|cell| in_line(line, cell)))
    }
}

/// `unread` is the line above the agents, if that could not be read as a header.
fn misshapen(source: &Source, line: &str, unread: Option<&str>) -> Error {
    let names = unread.map(column_names).unwrap_or_default();
    match (unread, [X, Y, KIND].map(|wanted| find_column(&names, wanted))) {
        _ if line.matches('"').count() % 2 == 1 => source
            .at(line, "a cell in quotes runs over more than one line")
            .help("remove the line break from it, or add the missing quote"),
        (Some(header), [Some(_), Some(_), None]) => no_kind_column(source, bare(header)),
        (Some(header), [.., Some(_)]) => source
            .at(bare(header), "x and y need a column each")
            .help("give the header the names `x`, `y` and `kind`, and each one value in a row"),
        _ => source.at(bare(line), "expected three values: x, y and kind").help(LAYOUT),
    }
}

fn no_kind_column(source: &Source, header: &str) -> Error {
    source
        .at(header, "this header has no kind column")
        .help("the column of each agent's species must be called kind, type, species or breed")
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
fn population_named(word: &str, names: &Names) -> Result<Population> {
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
        Error::new(format!("`{}` is not a kind of agent", clipped(word)))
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
