//! Worlds that give their size and then a number for each cell: ESRI ASCII grids, and the text
//! forms of PBM and PGM.

use super::Pattern;
use crate::formats::{
    fields::{content_lines, exactly, integer, is_padding, words},
    prelude::*,
};

/// A header is looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;
const ESRI_KEYS: &str =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";
const USUAL_MISSING: f64 = -9999.0;

/// `None` if it is neither.
pub(super) fn read(
    source: &Source,
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Option<Result<Pattern>> {
    let mut top = content_lines(source.head()).take(MAX_HEADINGS).enumerate();
    let (above, first) = top.find(|(_, line)| is_esri(source, line) || is_netpbm(source, line))?;
    let title = content_lines(source.head()).next().filter(|_| above > 0);
    warnings.extend(title.map(|title| source.at(title, "skipped what stands above the header")));
    let cells = match esri_key(first) {
        Some(_) => read_esri(source, source.from(first), alive, warnings),
        None => read_netpbm(source, source.from(first)),
    };
    Some(cells.map(|cells| Pattern::at_top_left(&source.name, cells)))
}

/// A size alone might be the title of a matrix.
fn is_esri(source: &Source, line: &str) -> bool {
    content_lines(source.from(line)).map_while(esri_key).nth(2).is_some()
}

fn esri_key(line: &str) -> Option<&'static str> {
    let mut words = words(line);
    let (word, _) = words.next().zip(words.next().and_then(number))?;
    ESRI_KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(word))
}

fn read_esri(
    source: &Source,
    text: &str,
    alive: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<Plane> {
    let header = content_lines(text).take_while(|line| esri_key(line).is_some());
    let value = |key| values(header.clone().find(|line| esri_key(line) == Some(key))?).nth(1);
    let size = value("ncols").zip(value("nrows")).ok_or_else(|| {
        let error = source.at(&text[..0], "this ESRI grid's header lacks `ncols` or `nrows`");
        error.help("begin with lines such as `ncols 80` and `nrows 25`")
    })?;
    let missing = value("nodata_value").and_then(number).unwrap_or(USUAL_MISSING);
    let chosen = alive.map(|alive| chosen_values(source, alive)).transpose()?;
    let (mut first_grass, mut other_grass) = (None, None);
    let body = content_lines(text).skip(header.clone().count()).flat_map(values);
    let cells = fill(source, size.into(), body, "a number", |word| {
        let value = number(word)?;
        // Programs write the same missing value with more digits in the header than in the rows.
        let is_missing = value.is_nan() || value as f32 == missing as f32;
        let is_grass =
            !is_missing && chosen.as_ref().map_or(value != 0.0, |it| it.contains(&value));
        if is_grass && *first_grass.get_or_insert(value) != value {
            other_grass.get_or_insert(word);
        }
        Some(is_grass)
    })?;
    warnings.extend(other_grass.filter(|_| chosen.is_none()).map(|word| {
        let problem = "the grid has several values, and all but 0 are grass; ";
        source.at(word, phrase![problem, Hint::ChooseGrassValues])
    }));
    Ok(cells)
}

fn chosen_values(source: &Source, alive: &str) -> Result<Vec<f64>> {
    words(alive).map(number).collect::<Option<_>>().ok_or_else(|| {
        let error = source.error(format!("`{}` is not among a grid's numbers", clipped(alive)));
        error.help(Hint::ListGrassValues)
    })
}

/// Where spaces, tabs or semicolons divide a line, a comma inside a value is a decimal mark.
fn values(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split([' ', '\t', ';']).filter(|part| !part.is_empty());
    let keeps_commas = parts.clone().nth(1).is_some()
        && parts.clone().all(|part| !part.ends_with(',') && part.matches(',').count() < 2);
    line.split(move |c| is_padding(c) && !(keeps_commas && c == ',')).filter(|it| !it.is_empty())
}

fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

/// `P1` may also be the title of a matrix, but then a row follows it, and not a size.
fn is_netpbm(source: &Source, line: &str) -> bool {
    let lines = content_lines(source.from(line));
    let is_side = |word: &&str| !word.starts_with('0') && integer(word).is_some();
    let size: Vec<&str> = lines.clone().flat_map(words).skip(1).take(2).filter(is_side).collect();
    let is_binary = |word: &&str| word.chars().all(|digit| matches!(digit, '0' | '1'));
    let has_size_line =
        lines.take(2).any(|it| exactly::<2>(it).is_some()) || words(line).count() > 2;
    matches!(words(line).next(), Some("P1" | "P2" | "p1" | "p2"))
        && size.len() == 2
        && (has_size_line || !size.iter().all(is_binary))
}

fn read_netpbm(source: &Source, text: &str) -> Result<Plane> {
    let mut words = content_lines(text).flat_map(words);
    let [magic, width, height] = [(); 3].map(|()| words.next().unwrap_or(&text[..0]));
    if magic.ends_with('1') {
        let digits = words.flat_map(|word| word.matches(|_| true));
        let is_black = |digit: &str| matches!(digit, "0" | "1").then_some(digit == "1");
        return fill(source, [width, height], digits, "0 or 1", is_black);
    }
    let word = words.next().unwrap_or(height);
    let white = integer(word).filter(|white| (1..=65_535).contains(white)).ok_or_else(|| {
        let error = source.at(word, "a PGM's size is followed by its value of white");
        error.help("write a number from 1 to 65535 there, such as 255")
    })?;
    fill(source, [width, height], words, &format!("a grey from 0 to {white}"), |word| {
        integer(word).filter(|grey| (0..=white).contains(grey)).map(|grey| 2 * grey < white)
    })
}

/// The values are in reading order, however they are divided into lines.
fn fill<'a>(
    source: &Source,
    size: [&str; 2],
    mut values: impl Iterator<Item = &'a str>,
    expected: &str,
    mut is_grass: impl FnMut(&'a str) -> Option<bool>,
) -> Result<Plane> {
    let side = |word| {
        let odd = || source.expected(word, "a number of cells").help("write a whole number from 1");
        integer(word).filter(|&side| side > 0).map(i64::unsigned_abs).ok_or_else(odd)
    };
    let (width, height) = (side(size[0])?, side(size[1])?);
    Size::check_limits(width, height).map_err(|error| source.locate(size[0], error))?;
    let mut cells = Plane::blank(width as usize, height as usize);
    let miscounted = |part, found: &str| {
        let message = format!("the header gives {width}x{height} cells, but there are {found}");
        source.at(part, message).help("correct the size, or export the file again")
    };
    for place in 0..width * height {
        let word = values.next().ok_or_else(|| miscounted(size[0], &format!("only {place}")))?;
        let odd = || source.expected(word, expected).help("correct it, or export the file again");
        let is_grass = is_grass(word).ok_or_else(odd)?;
        cells.mark(Cell::at((place % width) as usize, (place / width) as usize), is_grass);
    }
    values.next().map_or(Ok(cells), |extra| Err(miscounted(extra, "more")))
}
