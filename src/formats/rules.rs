//! Rules files: the survival counts, the birth counts and perhaps the zombie percentage.

use Part::{Birth, Rule, Survival, Zombies};

use super::{
    fields::{after_prefix, bare, integer, is_separator, uncommented, words},
    prelude::*,
    world::rule_string::{self, RulesFile},
};
use crate::model::{Chance, Scalar};

/// More lines than this cannot be a rules file, comments and all.
const MAX_LINES: usize = 1000;
pub(super) const LAYOUT: &str = "write the survival counts, the birth counts and, if wanted, the \
                                 zombie percentage, each on its own line; or a rule such as B3/S23";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Part {
    Survival,
    Birth,
    Zombies,
    /// Both of the first two, as in `B3/S23`.
    Rule,
}

/// A value, which is empty on a blank line, and what its label or its form shows it to be.
type Line<'a> = (&'a str, Option<Part>);

pub(super) fn read(source: &Source, warnings: &mut Vec<Warning>) -> Result<RulesFile> {
    if source.head().len() + 1 < source.text.len() || source.text.lines().count() > MAX_LINES {
        return Err(source.error("far too long for a rules file").help(LAYOUT));
    }
    let lines = lines(source, warnings);
    let [survival, birth, zombies, whole] = assign(source, &lines)?;
    let (rule, grid) = match (whole, survival, birth) {
        (Some(text), ..) => rule_string::read(source, text).map(|it| (it.rule, it.grid))?,
        (None, Some(survival), Some(birth)) if !bare(&source.text).is_empty() => {
            let survival = counts(source, survival, warnings)?;
            (LifeRule::new(counts(source, birth, warnings)?, survival), None)
        }
        (None, Some(line), None) if !line.is_empty() => {
            counts(source, line, warnings)?;
            return Err(source.at(line, "the birth counts should follow this line").help(LAYOUT));
        }
        _ => return Err(source.error("the survival counts are missing").help(LAYOUT)),
    };
    if let Some((blank, _)) = lines.iter().find(|line| is_blank(line)) {
        let rising =
            zombies.map(|text| format!(", and the zombie percentage is {}", clipped(text)));
        let message = format!("read the empty line as no counts, so the rule is {rule}");
        let warning = source.at(blank, message + &rising.unwrap_or_default());
        warnings.push(warning.help("remove the line if it is only a gap, or write `none` on it"));
    }
    Ok(RulesFile { rule, grid, rise_chance: percentage(source, zombies.unwrap_or(""), warnings)? })
}

fn is_blank(line: &Line) -> bool {
    *line == ("", None)
}

fn is_none(text: &str) -> bool {
    text.is_empty() || text == "-" || text.eq_ignore_ascii_case("none")
}

/// Every line but comments, titles and gaps. A heading such as `# birth` labels the next value.
fn lines<'a>(source: &'a Source, warnings: &mut Vec<Warning>) -> Vec<Line<'a>> {
    let (mut lines, mut remarks, mut announced) = (Vec::new(), Vec::new(), None);
    for whole in source.text.lines() {
        let (text, is_first) = (bare(uncommented(whole)), lines.iter().all(is_blank));
        let (value, part) = labelled(text, is_first);
        announced = heading(text).or(heading(&whole[uncommented(whole).len()..])).or(announced);
        let is_remark = heading(text).is_some() || text.is_empty() && !bare(whole).is_empty();
        if part.is_none() && is_remark {
            remarks.push(lines.len());
        } else if part.is_none() && is_first && is_title(text) {
            warnings.push(source.at(text, format!("skipped the title `{}`", clipped(text))));
            remarks.push(lines.len());
        } else {
            lines.push((value, part.or(announced.take_if(|_| !text.is_empty()))));
        }
    }
    while lines.len() > 2 && lines.last().is_some_and(is_blank) {
        lines.pop();
    }
    if has_only_gaps(&lines, &remarks) {
        lines.retain(|line| !is_blank(line));
    }
    lines
}

/// An empty line means "none" where the file would otherwise be short of a line, or where it is one
/// of three plain ones. `remarks` are the places of the lines that follow a comment or a title.
fn has_only_gaps(lines: &[Line], remarks: &[usize]) -> bool {
    let counts = || lines.iter().filter(|line| !is_blank(line) && line.1 != Some(Zombies));
    let is_complete = counts().count() >= 2 || counts().any(|line| line.1 == Some(Rule));
    let [_, _, (last, _)] = lines else { return is_complete };
    let ends_in_list = words(last).count() > 1 && !last.starts_with('0');
    let blank = lines.iter().position(is_blank).unwrap_or(0);
    let is_plain = counts().all(|line| line.1.is_none())
        && !remarks.iter().any(|place| [blank, blank + 1].contains(place));
    is_complete && (ends_in_list || !is_plain)
}

fn part_named(label: &str) -> Option<Part> {
    match label.to_lowercase().as_str() {
        it if it == "s" || it.starts_with("surviv") || it.starts_with("stay") => Some(Survival),
        it if it == "b" || it.starts_with("birth") || it.starts_with("born") => Some(Birth),
        it if it == "z" || it.starts_with("zombi") || it.starts_with("rise") => Some(Zombies),
        _ => None,
    }
}

/// The part that a remark such as `# Birth counts` names, if that is all it says.
fn heading(remark: &str) -> Option<Part> {
    let remark = bare(remark.trim_matches(['#', '/', ':'])).to_lowercase();
    let name = remark.trim_end_matches("counts").trim_end();
    part_named(name).filter(|_| ["survival", "survive", "birth", "born"].contains(&name))
}

fn is_title(text: &str) -> bool {
    let ends_in_count = words(text).last().and_then(integer).is_some_and(|count| count < 10);
    text.starts_with(char::is_alphabetic) && !is_none(text) && !ends_in_count
}

/// Whether text is written as a rule, though perhaps not as one that is supported.
fn is_rule(text: &str) -> bool {
    let counts = text.trim_start_matches(['b', 'B', 's', 'S', '/', ' ']);
    let has_both_letters = text.contains(['b', 'B']) && text.contains(['s', 'S']);
    text.contains('/') && counts.starts_with(|c: char| c.is_ascii_digit())
        || has_both_letters && text.parse::<LifeRule>().is_ok()
}

fn labelled(text: &str, is_first: bool) -> Line<'_> {
    let tidy = |value| bare(str::trim_start_matches(value, [':', '=', ' ']));
    let digit = text.find(|c: char| c.is_ascii_digit());
    let end = text.find([':', '=']).or(digit.map(|at| text[..at].find(is_separator).unwrap_or(at)));
    let (label, value) = text.split_at(end.unwrap_or(text.len()));
    let after_word = text.trim_start_matches(char::is_alphabetic);
    let mut values = [after_word, value].map(tidy).into_iter();
    let named_rule = values.find(|it| is_rule(it) || it.parse::<LifeRule>().is_ok());
    if is_rule(text) && (is_first || after_word != text) {
        (text, Some(Rule))
    } else if let Some(rule) = after_prefix(text, "rule").and(named_rule) {
        (rule, Some(Rule))
    } else if let Some(part) = end.and(part_named(bare(label))) {
        (tidy(value), Some(part))
    } else {
        let is_percentage = text.strip_suffix('%').is_some_and(|it| !bare(it).contains(' '));
        (text, is_percentage.then_some(Zombies))
    }
}

/// Gives each line its part: the one it names, or else the first that is free.
fn assign<'a>(source: &Source, lines: &[Line<'a>]) -> Result<[Option<&'a str>; 4]> {
    let has_rule = lines.iter().any(|line| line.1 == Some(Rule));
    let mut free = if has_rule { vec![Rule, Zombies] } else { vec![Survival, Birth, Zombies] };
    let (mut parts, mut lines) = ([None; 4], lines.to_vec());
    crate::sort::by_key(&mut lines, |(_, named)| named.is_none());
    for (value, named) in lines {
        let place = free.iter().position(|&part| named.is_none_or(|named| named == part));
        let surplus = || source.at(value, "one line too many for a rules file").help(LAYOUT);
        parts[free.remove(place.ok_or_else(surplus)?) as usize] = Some(value);
    }
    Ok(parts)
}

/// A line of neighbour counts, as a set of bits.
fn counts(source: &Source, line: &str, warnings: &mut Vec<Warning>) -> Result<u16> {
    let digits = line.as_bytes();
    if line.len() > 1 && digits.iter().all(u8::is_ascii_digit) && digits.is_sorted_by(|a, b| a < b)
    {
        warnings.push(source.at(line, format!("read each digit of {line} as a count")));
        return Ok(line.bytes().fold(0, |set, digit| set | 1 << (digit - b'0')));
    }
    let mut set = 0;
    for word in words(line).filter(|_| !is_none(line)) {
        let odd = || source.expected(word, "a neighbour count from 0 to 8").help(LAYOUT);
        set |= 1 << integer(word).filter(|count| (0..=9).contains(count)).ok_or_else(odd)?;
    }
    if set <= 0b11 && words(line).count() > 2 {
        return Err(source.at(line, "this is a row of cells, not a list of counts").help(LAYOUT));
    }
    Ok(set)
}

fn percentage(source: &Source, text: &str, warnings: &mut Vec<Warning>) -> Result<Chance> {
    if is_none(text) {
        return Ok(Chance::NEVER);
    }
    let number = bare(text.trim_end_matches('%')).replacen(',', ".", 1);
    let chance = Chance::parse(&format!("{number}%")).map_err(|_| {
        let error = source.expected(text, "a percentage from 0 to 100");
        error.help("the third line is the zombie percentage, such as 2 or 0.5%")
    })?;
    let may_surprise = chance.is_possible() && chance.0 < 0.01 || text.contains(',');
    if may_surprise && !text.ends_with('%') {
        let warning = source.at(text, format!("read {text} as {number}%, a chance of {chance}"));
        warnings.push(warning.help("the third line is always a percentage; add `%` to say so"));
    }
    Ok(chance)
}
