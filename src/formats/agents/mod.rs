//! Agents files: `x,y,kind` a line, perhaps with a header and further columns.

mod header;
mod numbers;
mod write;

use std::sync::Arc;

use self::header::{Header, MAX_COLUMNS, columns};
pub(crate) use self::{numbers::number_names, write::write};
use super::{
    fields::{bare, exactly, filled_lines, integer, words},
    prelude::*,
};
use crate::model::{MAX_ANIMALS, Names, Numbers, Population, classic::Alias};

/// Titles and a header row are looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;
pub(super) const LAYOUT: &str = "write one agent a line, as in `12,5,0` or `12,5,sheep`";
const NOT_AN_AGENT: &str = "which is not an agent or a header of x, y and kind";

/// The fields of a [`Scenario`] that an agents file fills.
#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub agents: Arc<Vec<(Cell, Population)>>,
    pub given: Vec<(String, Numbers)>,
}

pub(super) fn read(
    source: &Source,
    size: Size,
    names: &Names,
    warnings: &mut Vec<Warning>,
) -> Result<Listed> {
    // An animal of this scenario with a slip in it must not be skipped as a title.
    for [x, y, kind] in headings(source).filter_map(exactly) {
        if integer(y).is_some() && population_named(kind, names).is_ok() {
            coordinate(source, x)?;
        }
    }
    let Some(header) = header(source, &mut Vec::new()) else {
        let agents = places(source, (size, false), names, warnings)?;
        return Ok(Listed { agents: Arc::new(agents), given: Vec::new() });
    };
    let columns = numbers::find(source, &header, names)?;
    let used: Vec<usize> = columns.iter().map(|column| column.place).collect();
    header.refuse_several_ticks(source, &used)?;
    let agents = places(source, (size, header.counts_upward()), names, warnings)?;
    warnings.extend(header.guesses(source).chain(header.unused(source, &used)));
    let given = numbers::read(source, (&header, &columns), (&agents, names), warnings)?;
    Ok(Listed { agents: Arc::new(agents), given })
}

fn places(
    source: &Source,
    (size, counts_upward): (Size, bool),
    names: &Names,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Cell, Population)>> {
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

/// Whether it has a header that has x, y and the kind.
#[cfg(feature = "browser")]
pub(super) fn is_headed(source: &Source) -> bool {
    headings(source).filter_map(Header::of).any(|header| header.names_kind)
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
    let header = header(source, warnings);
    let unread = headings(source).last().filter(|_| header.is_none());
    match (lines(source).next(), unread) {
        (None, Some(line)) => return Err(misshapen(source, line, None)),
        (None, None) => warnings.push(source.error("this file holds no agents")),
        _ => {}
    }
    Ok(lines(source).map(move |line| {
        let values = header.as_ref().map_or_else(|| exactly(line), |it| it.pick(line));
        let [x, y, kind] = values.ok_or_else(|| misshapen(source, line, unread))?;
        match &header {
            Some(it) if !it.names_kind && integer(kind).is_some() => Err(no_kind(source, it.line)),
            _ => Ok((bare(line), [coordinate(source, x)?, coordinate(source, y)?], kind)),
        }
    }))
}

/// Finds the header row, which numpy writes as a comment, and notes the lines that are skipped.
fn header<'a>(source: &'a Source, warnings: &mut Vec<Warning>) -> Option<Header<'a>> {
    let comments = source.head().lines().map_while(|line| line.strip_prefix('#'));
    let mut commented = comments.filter_map(Header::of);
    let first = lines(source).next().unwrap_or_default();
    let fits = |it: &Header| [3, it.cells(first).count()].contains(&it.names.len());
    let mut found = commented.clone().filter(|it| it.names_kind && fits(it)).last();
    for line in headings(source) {
        if let Some(header) = Header::of(line) {
            found = Some(header);
        } else {
            let remark = format!("skipped `{}`, {NOT_AN_AGENT}", clipped(bare(line)));
            warnings.push(source.at(bare(line), remark));
        }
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

/// `unread` is the line above the agents, if that could not be read as a header.
fn misshapen(source: &Source, line: &str, unread: Option<&str>) -> Error {
    match unread.map(|header| (bare(header), columns(header).1)) {
        _ if line.matches('"').count() % 2 == 1 => source.unclosed_quote(line),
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

/// The numbers and words for the classic kinds keep their meaning, unless a species is called so.
fn population_named(word: &str, names: &Names) -> Result<Population> {
    if let Some(kind) = integer(word).and_then(Alias::numbered) {
        return kind.among(names);
    }
    let is_named = |id: &_| names.of_species(*id).to_lowercase() == word.to_lowercase();
    if let Some(id) = names.find_species(word).or_else(|| names.species_ids().find(is_named)) {
        return Ok(id.into());
    }
    Alias::of(word).map(|kind| kind.among(names)).unwrap_or_else(|| {
        let placeable = names.populations().filter(|&each| each != Population::Grass);
        let described = placeable.map(|each| match Alias::of(names.of(each)) {
            Some(kind) if kind.among(names) == Ok(each) => {
                format!("{} or {}", kind.number, kind.singular)
            }
            _ => names.of(each).to_owned(),
        });
        Err(Error::new(format!("`{}` is not a kind of agent", clipped(word)))
            .help(format!("use {}", described.collect::<Vec<_>>().join(", ")))
            .suggest(word, names.species.iter().map(String::as_str)))
    })
}
