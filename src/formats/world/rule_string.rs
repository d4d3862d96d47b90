//! Golly's way of writing a rule and a grid together, as in `B3/S23:T80,25`.

use crate::{
    formats::{fields::integer, prelude::*},
    grid::Edges,
    model::{Chance, Setting},
};

/// Ends the name of a rule that has more states, which mark cells, as LifeHistory does.
pub(super) const HISTORY: &str = "history";

/// What a rules file, or a rule in its place, says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RulesFile {
    pub rule: LifeRule,
    /// As in `B3/S23:T30,20`.
    pub grid: Option<Grid>,
    pub rise_chance: Chance,
}

impl RulesFile {
    /// The keys and values that bring these rules into a run that has begun on `grid`.
    pub fn changes(self, grid: Grid) -> Result<[(String, String); 2]> {
        if self.grid.is_some_and(|own| own != grid) {
            let Grid { size, edges } = grid;
            let message = format!("the rule names another grid than this run's {size} {edges}");
            let help = format!("give only the rule, {}, or begin a new run", self.rule);
            return Err(Error::new(message).help(help));
        }
        let rising = (Setting::RISE_CHANCE.to_owned(), self.rise_chance.to_string());
        Ok([rule_setting(self.rule), rising])
    }
}

pub(crate) fn rule_setting(rule: LifeRule) -> (String, String) {
    (Setting::RULE.to_owned(), rule.to_string())
}

/// `text` must be a slice of the source.
pub(crate) fn read(source: &Source, text: &str) -> Result<RulesFile> {
    let (name, bounds) = text.split_at(text.find(':').unwrap_or(text.len()));
    let help = "only two-state birth/survival rules run here, such as B3/S23";
    let lower = name.trim().to_lowercase();
    let rule = match lower.strip_suffix(HISTORY).unwrap_or(&lower) {
        "" | "life" | "conway" => Ok(LifeRule::LIFE),
        plain => plain.parse().or_else(|_| name.parse()),
    };
    let rule = rule.map_err(|error| source.locate(name, error).help(help))?;
    let grid = (!bounds.is_empty()).then(|| grid(source, bounds)).transpose()?;
    Ok(RulesFile { rule, grid, rise_chance: Chance::NEVER })
}

/// `bounds` starts with the colon.
fn grid(source: &Source, bounds: &str) -> Result<Grid> {
    let refuse = |what: &str| {
        let message = format!("`{}` is {what}, which is not supported", clipped(bounds));
        let help = "the grids here are a torus, such as :T80,25, and a plane with walls, :P80,25";
        Err(source.at(bounds, message).help(help))
    };
    let mut rest = bounds[1..].trim().chars();
    let edges = match rest.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('T') => Edges::Wrap,
        Some('P') => Edges::Wall,
        Some('K') => return refuse("a Klein bottle"),
        Some('C') => return refuse("a cross-surface"),
        Some('S') => return refuse("a sphere"),
        _ => return refuse("an unknown topology"),
    };
    let sides = rest.as_str();
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match integer(width.trim()).zip(integer(height.trim())) {
        _ if sides.contains(['+', '-']) => refuse("a shifted torus"),
        None => refuse("an unknown topology"),
        Some((0, _) | (_, 0)) => refuse("a grid with an endless side"),
        Some((width, height)) => {
            let size = Size::new(width as u64, height as u64);
            Ok(Grid { size: size.map_err(|error| source.locate(bounds, error))?, edges })
        }
    }
}

pub(super) fn write(rule: LifeRule, grid: Grid) -> String {
    let topology = if grid.wraps() { 'T' } else { 'P' };
    format!("{rule}:{topology}{},{}", grid.size.width(), grid.size.height())
}

/// Golly keeps an endless field from filling by running two other rules in turn.
pub(crate) fn golly_caveat(rule: LifeRule) -> Option<Warning> {
    rule.fills_empty_space().then(|| {
        Warning::new(format!("{rule} has B0, so it runs differently in Golly, which alternates two other rules in its place"))
    })
}
