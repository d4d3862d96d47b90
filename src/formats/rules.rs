//! Rules files: the survival counts, the birth counts and perhaps the zombie percentage.

use super::{
    Source,
    fields::{after_prefix, bare, integer, uncommented, words},
};
use crate::{
    error::{Error, Note, Result, clipped},
    grid::LifeRule,
    model::{Chance, Scalar, Setting},
};

/// More lines than this cannot be a rules file, however they are read.
const MAX_LINES: usize = 16;
const LAYOUT: &str = "write the survival counts, the birth counts and, if wanted, the zombie \
                      percentage, each on its own line; or a rule such as B3/S23";

/// What a rules file says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RulesFile {
    pub rule: LifeRule,
    pub rise_chance: Chance,
}

impl RulesFile {
    /// As keys and values.
    pub fn settings(self) -> [(String, String); 2] {
        let both = [
            (Setting::RULE, self.rule.to_string()),
            (Setting::RISE_CHANCE, self.rise_chance.to_string()),
        ];
        both.map(|(key, value)| (key.to_owned(), value))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Part {
    Survival,
    Birth,
    Zombies,
    /// Both of the first two, as in `B3/S23`.
    Rule,
}

#[derive(Debug, Clone, Copy)]
struct Line<'a> {
    /// Empty on a blank line.
    value: &'a str,
    /// What its label or its form shows it to be.
    part: Option<Part>,
    follows_remark: bool,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.value.is_empty() && self.part.is_none()
    }
}

pub(super) fn read(source: &Source, notes: &mut Vec<Note>) -> Result<RulesFile> {
    if source.head().len() + 1 < source.text.len() {
        return Err(source.error("far too long for a rules file").help(LAYOUT));
    }
    let mut lines = lines(source, notes)?;
    drop_spacing(&mut lines);
    let [survival, birth, zombies, whole] = assign(source, &lines)?;
    let rule = match (whole, survival, birth) {
        (Some(text), ..) => text.parse().map_err(|error| source.locate(text, error))?,
        (None, Some(survival), Some(birth)) => {
            let survival = counts(source, survival, notes)?;
            LifeRule::new(counts(source, birth, notes)?, survival)
        }
        (None, Some(line), None) => {
            counts(source, line, notes)?;
            return Err(source.at(line, "the birth counts should follow this line").help(LAYOUT));
        }
        _ => return Err(source.error("the survival counts are missing").help(LAYOUT)),
    };
    let rise_chance = zombies.map(|text| percentage(source, text, notes)).transpose()?;
    if let Some(blank) = lines.iter().find(|line| line.is_blank()) {
        let rising =
            zombies.map_or(String::new(), |text| format!(", and the zombie percentage is {text}"));
        let note = source.at(
            blank.value,
            format!("read the empty line as no counts, so the rule is {rule}{rising}"),
        );
        notes.push(note.help("remove the line if it is only a gap, or write `none` on it"));
    }
    Ok(RulesFile { rule, rise_chance: rise_chance.unwrap_or(Chance::NEVER) })
}

/// Every line but comments and titles. A remark such as `# birth` labels its own line, or the next.
fn lines<'a>(source: &'a Source, notes: &mut Vec<Note>) -> Result<Vec<Line<'a>>> {
    let (mut lines, mut follows_remark, mut announced) = (Vec::<Line>::new(), false, None);
    let is_empty = bare(&source.text).is_empty();
    for whole in source.text.lines().filter(|_| !is_empty) {
        let text = bare(uncommented(whole));
        let is_first = lines.iter().all(Line::is_blank) && notes.len() < MAX_LINES;
        let (part, value) = split_label(text, is_first);
        announced = heading(&whole[uncommented(whole).len()..]).or(announced);
        if text.is_empty() && !bare(whole).is_empty() || part.is_none() && heading(text).is_some() {
            (follows_remark, announced) = (true, heading(text).or(announced));
        } else if part.is_none() && is_first && is_title(text) {
            notes.push(source.at(text, format!("skipped the title `{}`", clipped(text))));
            follows_remark = true;
        } else if lines.len() < MAX_LINES {
            let part = part.or(announced.take_if(|_| !text.is_empty()));
            lines.push(Line { value, part, follows_remark: std::mem::take(&mut follows_remark) });
        } else if !text.is_empty() {
            return Err(source.at(text, "too many lines for a rules file").help(LAYOUT));
        }
    }
    Ok(lines)
}

/// The part that a remark such as `# Birth counts` names, if that is all it says.
fn heading(remark: &str) -> Option<Part> {
    let remark = bare(remark.trim_matches(['#', '/', ':'])).to_lowercase();
    match remark.trim_end_matches("counts").trim_end() {
        "survival" | "survive" => Some(Part::Survival),
        "birth" | "born" => Some(Part::Birth),
        _ => None,
    }
}

fn is_none(text: &str) -> bool {
    text.is_empty() || text == "-" || text.eq_ignore_ascii_case("none")
}

fn is_title(text: &str) -> bool {
    let is_count = |word: &str| integer(word).is_some_and(|count| count < 10);
    text.starts_with(char::is_alphabetic)
        && !is_none(text)
        && !words(text).last().is_some_and(is_count)
}

/// What a line is about, if it shows, and the line without its label.
fn split_label(text: &str, is_first: bool) -> (Option<Part>, &str) {
    let split = text.find([':', '=']).or_else(|| text.find(|c: char| c.is_ascii_digit()));
    let (label, rest) = text.split_at(split.unwrap_or(text.len()));
    let value = bare(rest.trim_start_matches([':', '=']));
    let label = bare(label).to_lowercase();
    let says = |names: &[&str]| names.iter().any(|name| label.starts_with(name));
    let is_rule =
        |text: &str| text.starts_with(['b', 'B', 's', 'S']) && text.parse::<LifeRule>().is_ok();
    let is_one_word = text.contains(['b', 'B']) && text.contains(['s', 'S']) && !text.contains(' ');

    if label.len() <= 2
        && (text.contains('/') && (is_first || !label.is_empty()) || is_one_word && is_rule(text))
    {
        (Some(Part::Rule), text)
    } else if says(&["rule"]) && (value.contains('/') || is_rule(value)) {
        (Some(Part::Rule), value)
    } else if says(&["rule"]) && text.contains('/') {
        (Some(Part::Rule), bare(after_prefix(text, "rule").unwrap_or(text)))
    } else if split.is_none() {
        (None, text)
    } else if label == "s" || says(&["surviv", "stay"]) {
        (Some(Part::Survival), value)
    } else if label == "b" || says(&["birth", "born"]) {
        (Some(Part::Birth), value)
    } else if label == "z" || says(&["zombi", "rise"]) {
        (Some(Part::Zombies), value)
    } else {
        let is_percentage =
            text.strip_suffix('%').is_some_and(|number| !bare(number).contains(' '));
        (is_percentage.then_some(Part::Zombies), text)
    }
}

/// An empty line means "none" only where the file would otherwise be short of a line, or where it
/// stands by itself in the place of one. Elsewhere it only spaces the file out.
fn drop_spacing(lines: &mut Vec<Line>) {
    while lines.len() > 2 && lines.last().is_some_and(Line::is_blank) {
        lines.pop();
    }
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let counts = filled().filter(|line| line.part != Some(Part::Zombies)).count();
    let is_labelled = filled().any(|line| line.part.is_some_and(|part| part != Part::Zombies));
    let beside_remark = |at: usize| lines[at..].iter().take(2).any(|line| line.follows_remark);
    let stands_alone =
        lines.len() == 3 && !lines.iter().position(Line::is_blank).is_some_and(beside_remark);
    let ends_in_list = lines
        .last()
        .is_some_and(|line| words(line.value).count() > 1 && !line.value.starts_with('0'));
    let is_complete = counts >= 2 || filled().any(|line| line.part == Some(Part::Rule));
    if is_complete && (is_labelled || ends_in_list || !stands_alone) {
        lines.retain(|line| !line.is_blank());
    }
}

/// Gives each line its part: the one it names, or else the first that is free.
fn assign<'a>(source: &Source, lines: &[Line<'a>]) -> Result<[Option<&'a str>; 4]> {
    let mut parts = [None; 4];
    let is_free = |parts: &[Option<&str>; 4], part: Part| match part {
        Part::Zombies => parts[2].is_none(),
        Part::Rule => parts[0].or(parts[1]).or(parts[3]).is_none(),
        _ => parts[part as usize].or(parts[3]).is_none(),
    };
    let (named, unnamed): (Vec<&Line>, Vec<_>) = lines.iter().partition(|line| line.part.is_some());
    for line in named.into_iter().chain(unnamed) {
        let in_order = [Part::Survival, Part::Birth, Part::Zombies];
        let part = line.part.or_else(|| in_order.into_iter().find(|&part| is_free(&parts, part)));
        let Some(part) = part.filter(|&part| is_free(&parts, part)) else {
            return Err(source.at(line.value, "one line too many for a rules file").help(LAYOUT));
        };
        parts[part as usize] = Some(line.value);
    }
    Ok(parts)
}

/// A line of neighbour counts, as a set of bits.
fn counts(source: &Source, line: &str, notes: &mut Vec<Note>) -> Result<u16> {
    if is_none(line) {
        return Ok(0);
    }
    let is_packed = line.len() > 1
        && line.bytes().all(|digit| digit.is_ascii_digit())
        && line.as_bytes().is_sorted_by(|a, b| a < b);
    if is_packed {
        notes.push(source.at(line, format!("read each digit of {line} as a count")));
        return Ok(line.bytes().fold(0, |set, digit| set | 1 << (digit - b'0')));
    }
    let set = words(line).try_fold(0, |set, word| match integer(word) {
        Some(count @ 0..=9) => Ok(set | 1 << count),
        _ => Err(source
            .at(word, format!("`{}` is not a neighbour count from 0 to 8", clipped(word)))
            .help(LAYOUT)),
    })?;
    if set <= 0b11 && words(line).count() > 2 {
        return Err(source.at(line, "this is a row of cells, not a list of counts").help(LAYOUT));
    }
    Ok(set)
}

fn percentage(source: &Source, text: &str, notes: &mut Vec<Note>) -> Result<Chance> {
    if is_none(text) {
        return Ok(Chance::NEVER);
    }
    let number = bare(text.trim_end_matches('%')).replacen(',', ".", 1);
    let chance = Chance::parse(&format!("{number}%")).map_err(|_| {
        let error = Error::new(format!("`{}` is not a percentage from 0 to 100", clipped(text)));
        source
            .locate(text, error.help("the third line is the zombie percentage, such as 2 or 0.5%"))
    })?;
    let may_surprise = chance.is_possible() && chance.0 < 0.01 || text.contains(',');
    if may_surprise && !text.ends_with('%') {
        let note = source.at(text, format!("read {text} as {number}%, a chance of {chance}"));
        notes.push(note.help("the third line is always a percentage; add `%` to say so"));
    }
    Ok(chance)
}
