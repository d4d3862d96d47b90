//! RLE files: the comments and the header. [`rle_body`] reads the cells.

use super::{
    Pattern,
    pattern::Anchor,
    rle_body::{self, States},
    rule_string,
};
use crate::{
    error::{Note, Result, clipped},
    formats::{
        Source,
        fields::{after_prefix, bare, integer, words},
    },
    grid::Grid,
};

/// Lines of prose that may stand above the header without a `#`.
const MAX_TITLES: usize = 3;

/// The parts of an RLE file, as slices of it.
pub(super) struct Layout<'a> {
    comments: &'a str,
    titles: Vec<&'a str>,
    header: Option<&'a str>,
    body: &'a str,
}

pub(super) fn recognise(source: &Source) -> Option<Layout<'_>> {
    let lines = source.head().lines().map(bare);
    let lines: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(MAX_TITLES + 1)
        .collect();
    let comments = |first: &str| &source.text[..source.text.len() - source.from(first).len()];
    let is_header = |line: &&str| {
        after_prefix(line, "x").is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    let first = *lines.first()?;
    if is_headless(first, &source.head()[comments(first).len()..]) {
        return Some(Layout {
            comments: comments(first),
            titles: vec![],
            header: None,
            body: source.from(first),
        });
    }
    let at = lines.iter().position(is_header)?;
    let (header, titles) = (lines[at], lines[..at].to_vec());
    Some(Layout {
        comments: comments(header),
        titles,
        header: Some(header),
        body: source.after_line(header),
    })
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

pub(super) fn read(source: &Source, layout: &Layout, notes: &mut Vec<Note>) -> Result<Pattern> {
    for title in &layout.titles {
        notes.push(source.at(title, format!("skipped `{}` above the header", clipped(title))));
    }
    let comments =
        |prefix| layout.comments.lines().filter_map(move |it| bare(it).strip_prefix(prefix));
    let comment = |prefix| comments(prefix).next();
    let field = |name| layout.header.and_then(|header| value_of(header, name));
    let rule = field("rule")
        .or(comment("#r ").or(comment("#R ").filter(|text| text.contains('/'))).map(bare));
    let rule = rule.map(|text| rule_string::read(source, text)).transpose()?;

    let has_history = rule.is_some_and(|rule| rule.has_history);
    let states = States::new(has_history, layout.body);
    let cells =
        rle_body::read(layout.body, &states).map_err(|(part, error)| source.locate(part, error))?;
    let stated = |name| field(name).and_then(|value| integer(words(value).next()?)).unwrap_or(0);
    if layout.header.is_some() && !layout.body.contains('!') {
        let note = source.error("there is no `!` at the end of the pattern");
        notes.push(note.help("check that the file was not cut short"));
    }
    notes.extend(boundary_cell(layout.body).filter(|_| has_history).map(|cell| {
        source.at(cell, "read state F as bare; in Golly it kills the cells that touch it")
    }));
    let anchor =
        match (rule.and_then(|rule| rule.grid), comments("#CXRLE").rev().find_map(position)) {
            (None, _) => Anchor::Centre,
            (Some(grid), Some(corner)) => Anchor::Bounded { grid, corner },
            (Some(grid), None) => centred_box(grid, stated("x"), stated("y")),
        };
    Ok(Pattern { name: source.name.clone(), rule: rule.map(|rule| rule.rule), cells, anchor })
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

/// Golly centres the box that the header states, and starts at the top left if it has no use.
fn centred_box(grid: Grid, width: i64, height: i64) -> Anchor {
    let fits = |side: i64, room: usize| (1..=room as i64).contains(&side);
    if fits(width, grid.size.width()) && fits(height, grid.size.height()) {
        Anchor::Bounded { grid, corner: (-(width / 2), -(height / 2)) }
    } else {
        Anchor::filling(grid)
    }
}
