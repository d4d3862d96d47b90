//! Agents files: `x,y,kind` a line.

use std::io::{self, Write};

use super::{
    fields::{
        Splitter, bare, cells, exactly, filled_lines, in_line, integer, is_padding, separator_of,
        words,
    },
    prelude::*,
};
use crate::model::{MAX_ANIMALS, Names, Population, classic::Alias};

/// Titles and a header row are looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;
pub(super) const LAYOUT: &str = "write one agent a line, as in `12,5,0` or `12,5,sheep`";
const NOT_AN_AGENT: &str = "which is not an agent or a header of x, y and kind";
const MAX_COLUMNS: usize = 100;
/// For x, y and the kind. Of two that a header has, the earlier wins.
const COLUMN_NAMES: [&[&str]; 3] =
    [&["x", "xcor", "col", "column"], &["y", "ycor", "row"], &["kind", "species", "breed", "type"]];
const TICK_NAMES: [&str; 6] = ["tick", "ticks", "step", "[step]", "time", "year"];
/// NetLogo exports a sheep's kind as `{breed sheep}`.
const NETLOGO_BREED: &str = "{breed ";

pub(super) fn read(
    source: &Source,
    size: Size,
    names: &Names,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Cell, Population)>> {
    // An animal of this scenario with a slip in it must not be skipped as a title.
    for [x, y, kind] in headings(source).filter_map(exactly) {
        if integer(y).is_some() && population_named(kind, names).is_ok() {
            coordinate(source, x)?;
        }
    }
    let header = header(source, &mut Vec::new());
    header.as_ref().map_or(Ok(()), |header| header.refuse_several_ticks(source))?;
    let counts_upward = header.is_some_and(|header| header.counts_upward());
    let agent = |(line, [x, y], kind): Row| {
        let mut cell = size.cell(x, y).map_err(|error| source.locate(line, error))?;
        if counts_upward {
            cell.y = size.height() as u16 - 1 - cell.y;
        }
        Ok((cell, population_named(kind, names).map_err(|error| source.locate(kind, error))?))
    };
    rows(source, warnings)?.map(|row| agent(row?)).collect()
}

/// The lines above the agents.
fn headings(source: &Source) -> impl Iterator<Item = &str> {
    filled_lines(&source.text).take(MAX_HEADINGS).take_while(|line| is_heading(bare(line)))
}

/// A line for each agent, in the order in which `read` gives them.
pub(super) fn lines(source: &Source) -> impl Iterator<Item = &str> {
    filled_lines(&source.text).skip(headings(source).count())
}

/// The number of lines that are not of zombies.
pub(super) fn count_animals(source: &Source) -> usize {
    let is_zombie = |row: &Row| kind_named(row.2).is_some_and(|it| it.population == "zombies");
    let rows = rows(source, &mut Vec::new()).into_iter().flatten();
    rows.filter(|row| !row.as_ref().is_ok_and(is_zombie)).count()
}

/// Checks the shape of the first lines, which can be done before the grid is known.
pub(super) fn check(source: &Source) -> Result<()> {
    let head = Source::new(&source.name, source.head());
    rows(&head, &mut Vec::new())?.try_for_each(|row| row.map(drop))
}

/// Whether a line names the three columns of an agents file.
pub(super) fn is_header(line: &str) -> bool {
    Header::of(line).is_some_and(|header| header.names.len() == 3)
}

/// A matrix of three columns is not taken for agents, even with a slip in it.
pub(super) fn resembles(source: &Source) -> bool {
    let is_name = |kind: &str| kind.len() > 2 && kind.starts_with(char::is_alphabetic);
    let signs = |(_, cell, kind): Row| {
        let signs = usize::from(is_name(kind)) + cell.iter().filter(|&&it| it > 1).count();
        (is_name(kind) || kind_named(kind).is_some()).then_some(signs)
    };
    let Ok(rows) = rows(source, &mut Vec::new()) else { return false };
    rows.map(|row| signs(row.ok()?)).sum::<Option<usize>>() > Some(1)
}

/// A line, with its coordinates and its kind.
type Row<'a> = (&'a str, [i64; 2], &'a str);

fn rows<'a>(
    source: &'a Source,
    warnings: &mut Vec<Warning>,
) -> Result<impl Iterator<Item = Result<Row<'a>>> + use<'a>> {
    let (header, mut splitter) = (header(source, warnings), Splitter::default());
    let unread = headings(source).last().filter(|_| header.is_none());
    match (lines(source).next(), unread) {
        (None, Some(line)) => return Err(misshapen(source, line, None)),
        (None, None) => warnings.push(source.error("this file holds no agents")),
        _ => {}
    }
    Ok(lines(source).map(move |line| {
        let values =
            header.as_ref().map_or_else(|| exactly(line), |it| it.pick(line, &mut splitter));
        let [x, y, kind] = values.ok_or_else(|| misshapen(source, line, unread))?;
        match &header {
            Some(it) if !it.names_kind && integer(kind).is_some() => Err(no_kind(source, it.line)),
            _ => Ok((bare(line), [coordinate(source, x)?, coordinate(source, y)?], kind)),
        }
    }))
}

/// Finds the header row, which numpy writes as a comment, and notes whatever is not used.
fn header<'a>(source: &'a Source, warnings: &mut Vec<Warning>) -> Option<Header<'a>> {
    let comments = source.head().lines().map_while(|line| line.strip_prefix('#'));
    let mut commented = comments.filter_map(Header::of);
    let mut found = commented.clone().filter(|it| it.names_kind && it.unused().is_none()).last();
    for line in headings(source) {
        let remark = match Header::of(line) {
            Some(header) => {
                let Some(remark) = found.insert(header).unused() else { continue };
                remark
            }
            None => format!("skipped `{}`, {NOT_AN_AGENT}", clipped(bare(line))),
        };
        warnings.push(source.at(bare(line), remark));
    }
    let doubtful = commented.find(|it| !it.names_kind && found.is_none());
    let remark = "this comment names no kind column, so the columns are read as x, y and kind";
    warnings.extend(doubtful.map(|it| source.at(it.line, remark)));
    found
}

/// A lone number, or a line that starts with a word and is not an agent with a slip in it.
fn is_heading(line: &str) -> bool {
    let starts_with_word = !line.starts_with(|c: char| c.is_ascii_digit() || "+-.[".contains(c));
    let numbers = words(line).take(MAX_COLUMNS).filter_map(integer).count();
    let ends_in_kind = exactly::<3>(line).is_some_and(|[.., kind]| kind_named(kind).is_some());
    let is_count =
        !line.starts_with('0') && integer(line).is_some_and(|count| count <= MAX_ANIMALS as i64);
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

/// The names in a line, and the places among them of x, y and the kind.
fn columns(line: &str) -> (Vec<String>, [Option<usize>; 3]) {
    let (line, mut splitter) = (line.trim_end_matches(is_padding), Splitter::default());
    let cells = splitter.cells(line, separator_of(line)).take(MAX_COLUMNS);
    let names: Vec<String> = cells.map(str::to_owned).collect();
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
    fn of(line: &'a str) -> Option<Self> {
        let (names, [x, y, named]) = columns(line);
        let (x, y) = x.zip(y).filter(|(x, y)| x != y)?;
        let kind =
            named.or((names.len() == 3).then(|| 3 - x - y)).filter(|it| ![x, y].contains(it))?;
        let (separator, names_kind) = (separator_of(line), named.is_some());
        Some(Self { line: bare(line), names, separator, places: [x, y, kind], names_kind })
    }

    /// A remark on the columns that are left out.
    fn unused(&self) -> Option<String> {
        let names = self.names.iter().enumerate();
        let unused = names.filter(|(at, name)| !self.places.contains(at) && !name.is_empty());
        match &unused.map(|(_, name)| format!("`{}`", clipped(name))).collect::<Vec<_>>()[..] {
            [] => None,
            [one] => Some(format!("the column {one} is not used")),
            several => Some(format!("the columns {} are not used", several.join(", "))),
        }
    }

    /// NetLogo's rows are counted from the bottom.
    fn counts_upward(&self) -> bool {
        self.names[self.places[1]].to_lowercase().contains("ycor")
    }

    fn refuse_several_ticks(&self, source: &'a Source) -> Result<()> {
        let is_tick = |name: &String| TICK_NAMES.contains(&name.to_lowercase().as_str());
        let Some(place) = self.names.iter().position(is_tick) else { return Ok(()) };
        let mut ticks = lines(source).filter_map(|line| cells(line, self.separator).nth(place));
        let first = ticks.next().unwrap_or_default();
        let Some(other) = ticks.find(|&tick| tick != first) else { return Ok(()) };
        let (name, both) = (&self.names[place], [first, other].map(clipped).join(" and "));
        let error = source.at(other, format!("this table holds several ticks: `{name}` is {both}"));
        Err(error.help("keep the rows of one; if all are there at once, delete that column"))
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
    match unread.map(|header| (bare(header), columns(header).1)) {
        _ if line.matches('"').count() % 2 == 1 => source
            .at(line, "a cell in quotes runs over more than one line")
            .help("remove the line break from it, or add the missing quote"),
        Some((header, [Some(_), Some(_), None])) => no_kind(source, header),
        Some((header, [.., Some(_)])) => source
            .at(header, "x and y need a column each")
            .help("give the header the names `x`, `y` and `kind`, and each one value in a row"),
        _ => source.at(bare(line), "expected three values: x, y and kind").help(LAYOUT),
    }
}

fn no_kind(source: &Source, header: &str) -> Error {
    let help = "the column of each agent's species must be called kind, type, species or breed";
    source.at(header, "this header has no kind column").help(help)
}

fn coordinate(source: &Source, word: &str) -> Result<i64> {
    let help = "write the column, the row and then the kind, as in `12,5,sheep`";
    integer(word).ok_or_else(|| source.expected(word, "a whole number").help(help))
}

fn kind_named(word: &str) -> Option<Alias> {
    integer(word).map_or_else(|| Alias::of(word), Alias::numbered)
}

/// The numbers and words for the classic kinds keep their meaning in any ecosystem.
fn population_named(word: &str, names: &Names) -> Result<Population> {
    if let Some(kind) = kind_named(word) {
        return kind.among(names);
    }
    let is_named = |id: &_| names.of_species(*id).to_lowercase() == word.to_lowercase();
    let in_any_case = || names.species_ids().find(is_named);
    names.find_species(word).or_else(in_any_case).map(Population::Species).ok_or_else(|| {
        let placeable = names.populations().filter(|&each| each != Population::Grass);
        let described = placeable.map(|each| match Alias::of(names.of(each)) {
            Some(kind) => format!("{} or {}", kind.number, kind.singular),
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
    let word =
        |each| Alias::of(names.of(each)).map_or(names.of(each).into(), |it| it.number.to_string());
    let mut kinds: Vec<_> = names.populations().map(|each| (word(each), each)).collect();
    kinds.sort_unstable();
    let rank = |population| kinds.iter().position(|kind| kind.1 == population).unwrap_or(0) as u8;
    let mut lines: Vec<_> = agents.map(|(cell, kind)| (cell.x, cell.y, rank(kind))).collect();
    lines.sort_unstable();
    lines.into_iter().try_for_each(|(x, y, at)| writeln!(out, "{x},{y},{}", kinds[at as usize].0))
}
