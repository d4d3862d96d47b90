//! Formats that give cells by their coordinates: Life 1.05, Life 1.06 and bare pairs.

use super::{Pattern, rule_string};
use crate::{
    error::Category,
    formats::{
        fields::{after_prefix, bare, content_lines, exactly, integer, is_separator, words},
        prelude::*,
    },
};

/// Lines that are looked at to recognise a format.
const SAMPLE: usize = 50;
const IF_NEGATIVE: &str = "if this is an end marker, delete it; cells can lie left of 0 or above \
                           it only in a file that begins `#Life 1.06`";

/// Takes a cell's coordinates and the text that gave them.
type Visit<'a> = &'a mut dyn FnMut(i64, i64, &str) -> Result<()>;
type Walk = fn(&Source, &str, Visit) -> Result<()>;

/// Whether the file is Life 1.05 that has lost its first line.
pub(super) fn has_blocks(source: &Source) -> bool {
    let mut comments = source.head().lines().take_while(|line| line.starts_with('#'));
    comments.any(|line| line.strip_prefix("#P ").and_then(pair).is_some())
}

/// The cells of Life 1.05.
pub(super) fn walk_blocks(source: &Source, text: &str, visit: Visit) -> Result<()> {
    let (mut left, mut y) = (0, 0);
    for line in text.lines().map(bare) {
        if let Some(place) = after_prefix(line, "#P") {
            (left, y) = if place.is_empty() { (0, 0) } else { pair_on(source, place)? };
        } else if !line.starts_with('#') && !line.is_empty() {
            for (x, symbol) in (left..).zip(line.matches(|_| true)).filter(|it| it.1 != ".") {
                if !matches!(symbol, "*" | "O" | "o") {
                    let error = source.expected(symbol, "a cell of Life 1.05");
                    return Err(error.help("its rows are made of `.` and `*`"));
                }
                visit(x, y, symbol)?;
            }
            y += 1;
        }
    }
    Ok(())
}

/// In both versions `#R` gives the rule, and `#N` says that it is the normal one.
pub(super) fn read_life(source: &Source, walk: Walk) -> Result<Pattern> {
    let (pattern, corner) = gather(source, None, |visit| walk(source, &source.text, visit))?;
    let mut lines = source.text.lines().map(bare);
    let written = lines.clone().find_map(|line| after_prefix(line, "#R "));
    let written = written.or_else(|| lines.any(|line| line == "#N").then_some("Life"));
    let rule = written.map(|text| rule_string::read(source, text.trim())).transpose()?;
    Ok(pattern.placed_by(rule, |_| corner))
}

/// Whether most lines are two numbers.
pub(super) fn is_pairs(source: &Source) -> bool {
    let is_pair = |line: &str| {
        let is_packed = |cell: &str| cell.len() > 2 && cell.starts_with('0') && !cell.contains('.');
        // A sheet that leaves bare cells empty may have two live ones in a row.
        let is_sparse_row =
            line.matches(is_separator).nth(1).is_some() && words(line).all(|cell| cell == "1");
        let is_drawn = line.contains("  ") && line.chars().all(|c| c == '0' || c == ' ');
        pair(line).is_some() && !is_sparse_row && !is_drawn && !words(line).any(is_packed)
    };
    let lines =
        source.head().lines().filter(|line| content_lines(line).any(|line| !is_heading(line)));
    let (pairs, others): (Vec<&str>, Vec<&str>) =
        lines.take(SAMPLE).partition(|line| is_pair(line));
    pairs.len() > others.len()
}

fn is_heading(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && !line.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn read_pairs(source: &Source, warnings: &mut Vec<Warning>) -> Result<Pattern> {
    let (mut body, mut is_row_first) = (source.text.as_str(), false);
    for line in content_lines(body).take(SAMPLE).take_while(|line| is_heading(line)) {
        let names = exactly(line).map(|names| names.map(str::to_lowercase));
        is_row_first = names.is_some_and(|[first, _]| first == "y" || first == "row");
        warnings.push(source.at(line, format!("took `{}` for a heading", clipped(line))));
        body = source.after_line(line);
    }
    let (pattern, _) = gather(source, Some((0, 0)), |visit| {
        walk_pairs(source, body, &mut |first, second, line| match (first, second) {
            (..0, _) | (_, ..0) => {
                Err(source.at(line, "bare coordinates cannot be negative").help(IF_NEGATIVE))
            }
            (y, x) if is_row_first => visit(x, y, line),
            (x, y) => visit(x, y, line),
        })
    })?;
    let order = if is_row_first { "row and column" } else { "column and row" };
    let first = content_lines(body).next().unwrap_or(body);
    let warning =
        source.at(first, format!("read each line as the {order} of one cell, counted from 0"));
    let help = "a matrix needs three columns or more, and a rules file goes to ";
    warnings.push(warning.help(phrase![help, Hint::Loader(Category::Rules)]));
    Ok(pattern)
}

/// The cells of Life 1.06, or bare pairs.
pub(super) fn walk_pairs(source: &Source, text: &str, visit: Visit) -> Result<()> {
    content_lines(text)
        .try_for_each(|line| pair_on(source, line).and_then(|(x, y)| visit(x, y, line)))
}

fn pair(text: &str) -> Option<(i64, i64)> {
    let [x, y] = exactly(text)?;
    integer(x).zip(integer(y))
}

fn pair_on(source: &Source, text: &str) -> Result<(i64, i64)> {
    pair(text).ok_or_else(|| {
        source.at(text, "expected two whole numbers").help("write a column and a row, as in `12 5`")
    })
}

/// Walks the cells twice, to measure and then to draw, so that no list of them is ever held.
/// Returns them with the coordinates of their corner, which is `origin` if that is given.
fn gather(
    source: &Source,
    origin: Option<(i64, i64)>,
    walk: impl Fn(Visit) -> Result<()>,
) -> Result<(Pattern, (i64, i64))> {
    let mut extent = origin.map(|(x, y)| [x, y, x, y]);
    walk(&mut |x, y, text| {
        let [left, top, right, bottom] = extent.get_or_insert([x, y, x, y]);
        (*left, *top, *right, *bottom) = (x.min(*left), y.min(*top), x.max(*right), y.max(*bottom));
        Size::check_limits(right.abs_diff(*left) + 1, bottom.abs_diff(*top) + 1)
            .map_err(|error| source.locate(text, error))
    })?;
    let [left, top, right, bottom] = extent.unwrap_or_default();
    let mut cells = Plane::blank((right - left + 1) as usize, (bottom - top + 1) as usize);
    walk(&mut |x, y, _| {
        cells.set(Cell::at((x - left) as usize, (y - top) as usize), true);
        Ok(())
    })?;
    Ok((Pattern::at_top_left(&source.name, cells), (left, top)))
}
