//! What the comments of a picture say of its place and its rule.

use super::{Pattern, pattern::top_left, rule_string};
use crate::formats::{
    fields::{after_prefix, bare},
    prelude::*,
};

/// Plaintext has no field for a rule or a grid, so ours go in a comment.
pub(super) const CELLS_RULE_COMMENT: &str = "!pasture rule = ";

/// Places a picture as its comments say. One that begins with `!` is plaintext (`.cells`), which is
/// centred unless a comment names a rule with a grid.
pub(super) fn place(
    source: &Source,
    pattern: Pattern,
    rows: &[&str],
    warnings: &mut Vec<Warning>,
) -> Result<Pattern> {
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let gap = |pair: &[&str]| &source.before(pair[1])[source.before(pair[0]).len()..];
    let mut between = rows.windows(2).flat_map(|pair| gap(pair).lines().skip(1));
    let comment = between.find(|line| line.starts_with('#'));
    warnings.extend(comment.map(|it| source.at(it, "took this line for a comment, not a row")));
    if !source.text.trim_start().starts_with('!') {
        return Ok(pattern);
    }
    let mut comments = source.text.lines().take_while(|line| line.starts_with('!'));
    let written = comments.find_map(rule_in).map(|text| rule_string::read(source, bare(text)));
    let written = written.transpose()?;
    let is_ours = source.text.starts_with(CELLS_RULE_COMMENT);
    if let Some(size) = written.and_then(|it| it.grid).map(|grid| grid.size).filter(|_| is_ours)
        && (rows.len() < size.height() || last.len() < first.len().min(size.width()))
    {
        let warning = source.at(last, format!("the rows end before the {size} grid is full"));
        warnings.push(warning.help("check that the file was not cut short"));
    }
    Ok(pattern.placed_by(written, top_left))
}

fn rule_in(comment: &str) -> Option<&str> {
    comment.strip_prefix(CELLS_RULE_COMMENT).or_else(|| {
        let (_, rule) = after_prefix(comment[1..].trim_start(), "rule")?.split_once([':', '='])?;
        rule.contains('/').then_some(rule)
    })
}
