//! Maps that give their size and then a number for each cell: ESRI ASCII grids, and the text forms
//! of PBM and PGM.

use super::{Kind, Map, Origin, Row, Sink, is_missing};
use crate::{
    formats::{
        decimals::number,
        fields::{content_lines, exactly, integer, is_padding, words},
        prelude::*,
    },
    model::{CoordinateSystem, Place},
};

/// A header is looked for in this many lines at the top.
const MAX_HEADINGS: usize = 4;
const ESRI_KEYS: &str =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";
const MISSING_KEY: &str = "nodata_value";
pub(super) const USUAL_MISSING: f64 = -9999.0;
/// Begins a first line with the three parts of a [`CoordinateSystem`], in JSON.
pub(super) const SYSTEM_COMMENT: &str = "# GeoTIFF keys: ";

/// `None` if it is neither.
pub(crate) fn open<'a>(source: &'a Source, warnings: &mut Vec<Warning>) -> Option<Result<Map<'a>>> {
    let mut top = content_lines(source.head()).take(MAX_HEADINGS).enumerate();
    let (above, first) = top.find(|(_, line)| is_esri(source, line) || is_netpbm(source, line))?;
    let title = content_lines(source.head()).next().filter(|_| above > 0);
    warnings.extend(title.map(|title| source.at(title, "skipped what stands above the header")));
    Some(match esri_key(first) {
        Some(_) => open_esri(source, source.from(first)),
        None => open_netpbm(source, source.from(first)),
    })
}

/// A size alone might be the title of a matrix.
fn is_esri(source: &Source, line: &str) -> bool {
    content_lines(source.from(line)).map_while(esri_key).nth(2).is_some()
}

fn esri_key(line: &str) -> Option<&'static str> {
    let mut words = words(line);
    let (word, value) = words.next().zip(words.next())?;
    let key = ESRI_KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(word))?;
    (key == MISSING_KEY || number(value).is_some()).then_some(key)
}

fn open_esri<'a>(source: &'a Source, text: &'a str) -> Result<Map<'a>> {
    let header = content_lines(text).take_while(|line| esri_key(line).is_some());
    let value = |key| values(header.clone().find(|line| esri_key(line) == Some(key))?).nth(1);
    let size = value("ncols").zip(value("nrows")).ok_or_else(|| {
        let error = source.at(&text[..0], "this ESRI grid's header lacks `ncols` or `nrows`");
        error.help("begin with lines such as `ncols 80` and `nrows 25`")
    })?;
    let heading = |key| value(key).and_then(number);
    let (mark, missing) = (value(MISSING_KEY), heading(MISSING_KEY).unwrap_or(USUAL_MISSING));
    let body = content_lines(text).skip(header.clone().count()).flat_map(values);
    let map = listed(source, size.into(), body, "a number".into(), move |word| {
        let value = number(word).or_else(|| (Some(word) == mark).then_some(f64::NAN))?;
        Some(if is_missing(value, missing) { f64::NAN } else { value })
    })?;
    let place = esri_place(heading, map.height, commented_system(source)?).ok_or_else(|| {
        let error =
            source.at(&text[..0], "the corner or the cells of this ESRI grid make no sense");
        error.help("give a `cellsize` above 0, or export the file again")
    })?;
    Ok(Map { place: Some(place), ..map })
}

fn commented_system(source: &Source) -> Result<Option<CoordinateSystem>> {
    let first = source.head().lines().next().unwrap_or_default();
    let Some(json) = first.strip_prefix(SYSTEM_COMMENT) else { return Ok(None) };
    let system = serde_json::from_str(json).ok();
    let system = system.map(|(keys, numbers, text)| CoordinateSystem { keys, numbers, text });
    let is_sound = |it: &CoordinateSystem| it.text.is_ascii() && !it.text.contains('\0');
    let damaged = || source.at(json, "this coordinate system is damaged").help("delete the line");
    system.filter(is_sound).map(Some).ok_or_else(damaged)
}

/// What the header leaves out is as in [`Place::nowhere`].
fn esri_place(
    heading: impl Fn(&'static str) -> Option<f64>,
    rows: usize,
    system: Option<CoordinateSystem>,
) -> Option<Place> {
    let [width, height] =
        ["dx", "dy"].map(|key| heading("cellsize").or(heading(key)).unwrap_or(1.0));
    let edge = |corner, centre, side: f64| {
        heading(corner).or(heading(centre).map(|it| it - side / 2.0)).unwrap_or(0.0)
    };
    let (left, bottom) =
        (edge("xllcorner", "xllcenter", width), edge("yllcorner", "yllcenter", height));
    Place::new([left, bottom + rows as f64 * height], [width, height], system)
}

/// Where spaces, tabs or semicolons divide a line, a comma inside a value is a decimal mark.
fn values(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split([' ', '\t', ';']).filter(|part| !part.is_empty());
    let keeps_commas = parts.clone().nth(1).is_some()
        && parts.clone().all(|part| !part.ends_with(',') && part.matches(',').count() < 2);
    line.split(move |c| is_padding(c) && !(keeps_commas && c == ',')).filter(|it| !it.is_empty())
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

fn open_netpbm<'a>(source: &'a Source, text: &'a str) -> Result<Map<'a>> {
    let mut words = content_lines(text).flat_map(words);
    let [magic, width, height] = [(); 3].map(|()| words.next().unwrap_or(&text[..0]));
    if magic.ends_with('1') {
        let digits = words.flat_map(|word| word.matches(|_| true));
        let bit = |digit: &str| matches!(digit, "0" | "1").then_some(f64::from(digit == "1"));
        let map = listed(source, [width, height], digits, "0 or 1".into(), bit)?;
        return Ok(Map { kind: Kind::Ink, ..map });
    }
    let word = words.next().unwrap_or(height);
    let white = integer(word).filter(|white| (1..=65_535).contains(white)).ok_or_else(|| {
        let error = source.at(word, "a PGM's size is followed by its value of white");
        error.help("write a number from 1 to 65535 there, such as 255")
    })?;
    let grey =
        move |word: &str| integer(word).filter(|it| (0..=white).contains(it)).map(|it| it as f64);
    let map = listed(source, [width, height], words, format!("a grey from 0 to {white}"), grey)?;
    Ok(Map { kind: Kind::Greys { white: white as f64 }, ..map })
}

/// The values are in reading order, however they are divided into lines.
fn listed<'a>(
    source: &'a Source,
    size: [&'a str; 2],
    mut values: impl Iterator<Item = &'a str> + 'a,
    expected: String,
    parse: impl Fn(&str) -> Option<f64> + 'a,
) -> Result<Map<'a>> {
    let side = |word| {
        let odd = || source.expected(word, "a number of cells").help("write a whole number from 1");
        integer(word).filter(|&side| side > 0).map(i64::unsigned_abs).ok_or_else(odd)
    };
    let (width, height) = (side(size[0])?, side(size[1])?);
    Size::check_limits(width, height).map_err(|error| source.locate(size[0], error))?;
    let (width, height) = (width as usize, height as usize);
    let miscounted = move |part, found: &str| {
        let message = format!("the header gives {width}x{height} cells, but there are {found}");
        source.at(part, message).help("correct the size, or export the file again")
    };
    let odd =
        move |word| source.expected(word, &expected).help("correct it, or export the file again");
    let cells = Box::new(move |sink: Sink<'_, 'a>| {
        let (mut words, mut numbers) = (vec![""; width], vec![0.0; width]);
        for y in 0..height {
            for x in 0..width {
                let too_few = || miscounted(size[0], &format!("only {}", y * width + x));
                words[x] = values.next().ok_or_else(too_few)?;
                numbers[x] = parse(words[x]).ok_or_else(|| odd(words[x]))?;
            }
            sink(Row { x: 0, y, numbers: &numbers, words: &words });
        }
        values.next().map_or(Ok(()), |extra| Err(miscounted(extra, "more")))
    });
    let origin = Origin::Text(source);
    Ok(Map { origin, width, height, kind: Kind::Gis, place: None, cells })
}
