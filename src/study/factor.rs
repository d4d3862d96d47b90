//! What a sweep varies: one `--vary`, or a design.

use std::collections::HashSet;

use super::range;
use crate::{
    error::{Error, Result, clipped},
    formats::{Source, design},
    formula::split_list,
    grid::{Edges, Size},
    model::{Form, Owner, Setting, Settings},
};

/// Some keys, and the levels at which they are tried together.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Factor {
    pub keys: Vec<String>,
    /// Level after level, each value checked and in its usual spelling.
    pub values: Vec<String>,
    pub is_design: bool,
}

/// The keys that are no settings, but vary as settings do.
pub(super) const PARTS_OF_START: [&str; 3] = ["size", "edges", "world"];

/// Whether a key's values are the names of files.
pub(super) fn names_files(key: &str, settings: &Settings) -> bool {
    key == "world" || settings.find(key).is_ok_and(|setting| setting.is_map())
}

impl Factor {
    /// `list` is values and ranges, separated by commas. They have yet to be [spelt](Self::spell_values).
    pub fn varied(key: &str, list: &str, settings: &Settings) -> Result<Self> {
        let setting = (!PARTS_OF_START.contains(&key)).then(|| find(key, settings)).transpose()?;
        if setting
            .as_ref()
            .is_some_and(|it| it.entry.is_none() && !matches!(settings.form(it), Form::Single(_)))
        {
            return Err(Error::new(format!(
                "{key} takes a list, which --vary cannot tell from its own"
            ))
            .help("give its values in a column of a --design file, or vary one entry of a table"));
        }
        let (is_share, mut values) =
            (setting.is_some_and(|it| it.field.name == "amount"), Vec::new());
        // Some keys take a range such as 5..20 as one value.
        let is_span = |it: &str| it.contains("..") && settings.clone().set(key, it).is_err();
        if names_files(key, settings) {
            values.extend(list.split(',').map(str::to_owned));
        } else {
            for item in split_list(list) {
                match item.contains(':') || item.contains('[') || is_span(item) {
                    true => {
                        values.extend(range::expand(item, is_share).map_err(|it| it.about(key))?)
                    }
                    false => values.push(item.to_owned()),
                }
            }
        }
        Ok(Self { keys: vec![key.to_owned()], values, is_design: false })
    }

    /// Checks the values of a `--vary`, which takes long for a long range.
    pub fn spell_values(&mut self, settings: &Settings) -> Result<()> {
        let (key, mut trial) = (&self.keys[0], settings.clone());
        for value in &mut self.values {
            *value = spell(key, value, &mut trial)?;
        }
        let mut seen = HashSet::new();
        match self.values.iter().find(|&value| !seen.insert(value)) {
            Some(twice) => Err(Error::new(format!("{key} takes the value {twice} twice"))
                .help("give each value once; --runs repeats them")),
            None => Ok(()),
        }
    }

    pub fn design(source: &Source, settings: &Settings) -> Result<Self> {
        let mut trial = settings.clone();
        let (keys, values) = design::read(source, |key, value| match value {
            Some(value) => spell(key, value, &mut trial)
                .map_err(|error| advise_rounding(error, key, value, &mut trial)),
            None if PARTS_OF_START.contains(&key) => Ok(String::new()),
            None => find(key, settings).map(|_| String::new()),
        })?;
        Ok(Self { keys, values, is_design: true })
    }

    pub fn levels(&self) -> usize {
        self.values.len() / self.keys.len()
    }

    pub fn level(&self, number: usize) -> &[String] {
        &self.values[number * self.keys.len()..][..self.keys.len()]
    }
}

/// One value for each varied key.
#[derive(Clone, Copy)]
pub(crate) struct Combination<'a> {
    pub factors: &'a [Factor],
    pub number: usize,
}

impl<'a> Combination<'a> {
    pub fn pairs(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all: usize = self.factors.iter().map(Factor::levels).product();
        let levels = self.factors.iter().scan(all, move |block, factor| {
            *block /= factor.levels();
            Some(factor.keys.iter().zip(factor.level(self.number / *block % factor.levels())))
        });
        levels.flatten().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn values(self) -> impl Iterator<Item = &'a str> {
        self.pairs().map(|pair| pair.1)
    }

    /// Says which combination an error is about.
    pub fn blame(self, error: Error) -> Error {
        let is_cause =
            |key: &str| error.key().is_some_and(|it| it.split('.').next() == key.split('.').next());
        let (causes, others): (Vec<_>, Vec<_>) = self.pairs().partition(|pair| is_cause(pair.0));
        let shown = causes
            .iter()
            .chain(&others)
            .take(4)
            .map(|(key, value)| format!("{key}={}", clipped(value)));
        let shown = shown.collect::<Vec<_>>().join(", ");
        match self.factors.first() {
            Some(design) if design.is_design => {
                let row =
                    self.number / self.factors[1..].iter().map(Factor::levels).product::<usize>();
                error.about(format_args!("row {} of the design, with {shown}", row + 1))
            }
            Some(_) => error.about(format_args!("with {shown}")),
            None => error,
        }
    }
}

fn find(key: &str, settings: &Settings) -> Result<Setting> {
    let setting = settings.find(key).map_err(|error| match key {
        "seed" => error.help("every combination gets the same seeds, from --seed and --runs"),
        _ if key.contains('.') => error,
        _ => {
            let parameters = settings.names.parameters.iter().map(String::as_str);
            error.suggest(key, parameters.chain(PARTS_OF_START))
        }
    })?;
    if let Owner::Measure(_) = setting.owner {
        return Err(Error::new(format!("{key} is a measure, which changes nothing in a run"))
            .help("vary a parameter, or add a --measure for each formula"));
    }
    Ok(setting)
}

/// Checks a value by giving it to `trial`.
pub(super) fn spell(key: &str, value: &str, trial: &mut Settings) -> Result<String> {
    match key {
        "size" => value.parse::<Size>().map(|size| size.to_string()),
        "edges" => value.parse::<Edges>().map(|edges| edges.to_string()),
        _ if names_files(key, trial) => Ok(value.trim().to_owned()),
        _ => {
            trial.check_thousands(key, value)?;
            trial.set(key, value).and_then(|()| trial.get(key))
        }
    }
}

/// Samplers give real numbers for every key.
fn advise_rounding(error: Error, key: &str, value: &str, trial: &mut Settings) -> Error {
    let rounded = value.parse::<f64>().ok().filter(|it| it.fract() > 0.0).map(f64::round);
    let rounded = rounded.filter(|_| trial.check_thousands(key, value).is_ok());
    match rounded.is_some_and(|it| it > 1.0 && spell(key, &it.to_string(), trial).is_ok()) {
        true => error.help("round this column to whole numbers"),
        false => error,
    }
}
