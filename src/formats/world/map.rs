//! Which numbers of a map are grass.

use super::Pattern;
use crate::formats::{
    decimals::number,
    fields::{is_packed, words},
    prelude::*,
    raster::{Footprint, Kind, Map, Origin, Row},
    rows::sample,
};

/// Whether it is a table of numbers that says more than a matrix of 0 and one other number does.
pub(super) fn is_table_of_classes(rows: &[&str], alive: Option<&str>) -> bool {
    let is_long = |word: &str| word.len() > 1 && word.parse::<f64>().is_ok();
    let is_numbers = |row: &str| {
        let numbers = words(row).filter_map(number).count();
        numbers > 1 && (numbers == words(row).count() || alive.is_some() && words(row).any(is_long))
    };
    let (all, numeric) = (sample(rows).count(), sample(rows).filter(|it| is_numbers(it)).count());
    if alive.is_some_and(|alive| words(alive).any(|it| is_long(it) && number(it) != Some(1.0))) {
        return true;
    } else if numeric < 2 || 2 * numeric < all || sample(rows).flat_map(words).any(is_packed) {
        return false;
    }
    let mut values =
        rows.iter().flat_map(|row| words(row)).filter(|&it| it != "0").flat_map(number);
    let mut first = alive.map(|_| 1.0);
    let is_third = |value: f64| value != 0.0 && *first.get_or_insert(value) != value;
    alive.is_some_and(|alive| alive != "1") || values.any(is_third)
}

pub(super) fn read(map: Map, alive: Option<&str>, warnings: &mut Vec<Warning>) -> Result<Pattern> {
    let (origin, kind, footprint) = (map.origin, map.kind, map.footprint());
    if kind == Kind::Table && map.width < 3 {
        return Err(origin
            .at(None, "a table needs at least three columns")
            .help("if each digit is a cell, put commas between those that are grass, as in 1,2"));
    }
    let is_drawing = alive.is_none() && matches!(kind, Kind::Greys { .. } | Kind::Ink);
    let (grass, missing) = match (kind, alive) {
        (_, Some(alive)) => {
            let chosen = chosen_values(origin, alive)?;
            marked(map, |value, _| chosen.iter().any(|&it| is_same(value, it)))?
        }
        (Kind::Greys { white }, None) => marked(map, |grey, _| 2.0 * grey < white)?,
        (_, None) => all_but_zero(map, warnings)?,
    };
    let is_image = is_drawing && matches!(origin, Origin::Image(_));
    let remark = if alive.is_some() && grass.is_empty() {
        Some(phrase!["no cell has a value that ", Hint::GrassChoice, " names"])
    } else if is_image && grass.is_empty() {
        Some("no pixel is dark and opaque, so there is no grass".into())
    } else if is_image && grass.count() == grass.width() * grass.height() {
        Some("every pixel is dark, so all of it is grass".into())
    } else {
        None
    };
    warnings.extend(remark.map(|remark| origin.at(None, remark)));
    let mut pattern = Pattern::at_top_left(origin.name(), grass);
    // In a drawing, what is clear is merely bare.
    pattern.missing =
        Some(missing).filter(|cells| !is_drawing && !cells.is_empty()).map(Into::into);
    pattern.footprint = match kind == Kind::Gis || pattern.missing.is_some() {
        true => Some(footprint?),
        false => {
            footprint.ok().filter(|_| !is_drawing).map(|it| Footprint { is_grid: false, ..it })
        }
    };
    Ok(pattern)
}

/// Most maps hold fractions in 32 bits, in which 0.7 is 0.699999988.
fn is_same(value: f64, chosen: f64) -> bool {
    value == chosen || chosen.fract() != 0.0 && value as f32 == chosen as f32
}

fn all_but_zero(map: Map, warnings: &mut Vec<Warning>) -> Result<(Plane, Plane)> {
    let (origin, kind, mut first, mut other) = (map.origin, map.kind, None, None);
    let planes = marked(map, |value, word| {
        if value != 0.0 && *first.get_or_insert(value) != value {
            other.get_or_insert(word);
        }
        value != 0.0
    })?;
    if let (Kind::Table, Some(word)) = (kind, other) {
        let written = clipped(word.unwrap_or_default());
        let message = format!("a world has two kinds of cell, but `{written}` is a third");
        return Err(origin.at(word, message).help(Hint::ListGrassValues));
    }
    let problem = "the grid has several values, and all but 0 are grass; ";
    warnings.extend(other.map(|word| origin.at(word, phrase![problem, Hint::ChooseGrassValues])));
    Ok(planes)
}

/// The grass, and the missing cells. `is_grass` gets each number, and its text if that is known.
fn marked<'a>(
    map: Map<'a>,
    mut is_grass: impl FnMut(f64, Option<&'a str>) -> bool,
) -> Result<(Plane, Plane)> {
    let [mut grass, mut missing] = [(); 2].map(|()| Plane::blank(map.width, map.height));
    map.read(&mut |Row { x, y, numbers, words }| {
        for (at, &value) in numbers.iter().enumerate() {
            let cell = Cell::at(x + at, y);
            match value.is_nan() {
                true => missing.set(cell, true),
                false => _ = grass.mark(cell, is_grass(value, words.get(at).copied())),
            }
        }
    })?;
    Ok((grass, missing))
}

fn chosen_values(origin: Origin, alive: &str) -> Result<Vec<f64>> {
    let value = |word| number(word).filter(|value| value.is_finite());
    words(alive).map(value).collect::<Option<_>>().ok_or_else(|| {
        let error = origin.at(None, format!("`{}` is not among a grid's numbers", clipped(alive)));
        error.help(Hint::ListGrassValues)
    })
}
