//! What the comments of a picture say. One that begins with `!` is plaintext (`.cells`).

use super::{Pattern, pattern::Anchor, rule_string, write::CELLS_RULE_COMMENT};
use crate::{
    error::{Note, Result},
    formats::{
        Source,
        fields::{after_prefix, bare},
    },
};

/// Plaintext is centred, unless a comment names a rule with a grid.
pub(super) fn place(
    source: &Source,
    mut pattern: Pattern,
    rows: &[&str],
    notes: &mut Vec<Note>,
) -> Result<Pattern> {
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let between = rows.windows(2).flat_map(|pair| {
        source.between(pair[0], &pair[1][..0]).lines().skip(1).filter(|it| it.starts_with('#'))
    });
    notes
        .extend(between.take(1).map(|it| source.at(it, "took this line for a comment, not a row")));
    if !source.text.trim_start().starts_with('!') {
        return Ok(pattern);
    }
    let mut comments = source.text.lines().take_while(|line| line.starts_with('!'));
    let written = comments.find_map(rule_in).map(|text| rule_string::read(source, bare(text)));
    let written = written.transpose()?;
    let grid = written.and_then(|it| it.grid);
    let is_ours = source.text.starts_with(CELLS_RULE_COMMENT);
    if let Some(size) = grid.map(|grid| grid.size).filter(|_| is_ours)
        && (rows.len() < size.height() || last.len() < first.len().min(size.width()))
    {
        let note = source.at(last, format!("the rows end before the {size} grid is full"));
        notes.push(note.help("check that the file was not cut short"));
    }
    pattern.rule = written.map(|it| it.rule);
    pattern.anchor = grid.map_or(Anchor::Centre, Anchor::filling);
    Ok(pattern)
}

fn rule_in(comment: &str) -> Option<&str> {
    comment.strip_prefix(CELLS_RULE_COMMENT).or_else(|| {
        let (_, rule) = after_prefix(comment[1..].trim_start(), "rule")?.split_once([':', '='])?;
        rule.contains('/').then_some(rule)
    })
}
