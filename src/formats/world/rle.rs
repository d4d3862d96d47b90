//! RLE files: the comments and the header. [`rle_body`] reads the cells.

use super::{Pattern, pattern::top_left, rle_body, rule_string};
use crate::formats::{
    fields::{after_prefix, bare, integer, words},
    prelude::*,
};

/// Lines of prose that may stand above the header without a `#`.
const MAX_TITLES: usize = 3;

/// `None` if it is not RLE.
pub(super) fn read(source: &Source, warnings: &mut Vec<Warning>) -> Option<Result<Pattern>> {
    let lines = source.head().lines().map(bare);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.clone().next()?;
    if is_headless(first, &source.head()[source.before(first).len()..]) {
        return Some(read_parts(source, None, source.from(first), warnings));
    }
    let is_header = |line: &&str| {
        after_prefix(line, "x").is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    let header = lines.clone().take(MAX_TITLES + 1).find(is_header)?;
    for title in lines.take_while(|line| !is_header(line)) {
        warnings.push(source.at(title, format!("skipped `{}` above the header", clipped(title))));
    }
    Some(read_parts(source, Some(header), source.after_line(header), warnings))
}

/// Whether text with no header is RLE, and not a picture drawn with `o`.
fn is_headless(first_line: &str, text: &str) -> bool {
    let is_code = |c: char| c.is_ascii_digit() || c.is_whitespace() || "bo$".contains(c);
    let cells = &text[..text.find('!').unwrap_or(text.len())];
    let line = &first_line[..first_line.len().min(cells.len())];
    if !line.starts_with(is_code) || !cells.contains(['b', 'o']) {
        return false;
    }
    let is_one_line = line.len() == cells.trim_end().len();
    let has_counts = cells.contains(|c: char| ('1'..='9').contains(&c));
    let has_marks = cells.contains('$') || cells.len() < text.len();
    // A stray letter is let through, so that the reader can point at it.
    let strays = line.chars().filter(|&c| !is_code(c)).count();
    let is_nearly_code =
        line.contains('$') && line.contains(['b', 'o']) && strays * 5 <= line.len();
    is_nearly_code || (has_marks || is_one_line && has_counts) && cells.chars().all(is_code)
}

fn read_parts(
    source: &Source,
    header: Option<&str>,
    body: &str,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern> {
    let comments =
        |tag| source.before(body).lines().filter_map(move |it| bare(it).strip_prefix(tag));
    let field = |name| value_of(header?, name);
    let remark = comments("#r ").next().or(comments("#R ").next().filter(|it| it.contains('/')));
    let written = field("rule").or(remark.map(bare));
    let rule = written.map(|text| rule_string::read(source, text)).transpose()?;

    let has_history = written.is_some_and(|it| it.to_lowercase().contains(rule_string::HISTORY));
    let cells = rle_body::read(source, body, has_history)?;
    if header.is_some() && !body.contains('!') {
        let warning = source.error("there is no `!` at the end of the pattern");
        warnings.push(warning.help("check that the file was not cut short"));
    }
    if has_history && let Some(cell) = boundary_cell(body) {
        let message = "read state F as bare; in Golly it kills the cells that touch it";
        warnings.push(source.at(cell, message));
    }
    let stated = |name| field(name).and_then(|value| integer(words(value).next()?)).unwrap_or(0);
    let given = comments("#CXRLE").rev().find_map(position);
    let corner = |size| given.unwrap_or_else(|| centred_box(size, stated("x"), stated("y")));
    Ok(Pattern::at_top_left(&source.name, cells).placed_by(rule, corner))
}

fn boundary_cell(body: &str) -> Option<&str> {
    let lines = body.split('!').next()?.lines();
    lines.filter(|line| !line.trim_start().starts_with('#')).find_map(|it| it.matches('F').next())
}

/// All that follows `name =` on a line.
fn value_of<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.match_indices('=').find_map(|(at, _)| {
        let key = line[..at].trim_end();
        after_prefix(key.get(key.len().checked_sub(name.len())?..)?, name)?;
        Some(bare(&line[at + 1..]))
    })
}

fn position(comment: &str) -> Option<(i64, i64)> {
    let mut numbers = words(value_of(comment, "Pos")?).map(integer);
    numbers.next()?.zip(numbers.next()?)
}

/// Golly centres the box that the header states, and starts at the top left if it does not fit.
fn centred_box(size: Size, width: i64, height: i64) -> (i64, i64) {
    let fits = |side: i64, room: usize| (1..=room as i64).contains(&side);
    let is_of_use = fits(width, size.width()) && fits(height, size.height());
    if is_of_use { (-(width / 2), -(height / 2)) } else { top_left(size) }
}
