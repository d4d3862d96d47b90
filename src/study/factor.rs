//! What a sweep varies: one `--vary`, or a design.

use std::collections::HashSet;

use super::range;
use crate::{
    error::{Error, Result},
    formats::{Source, design},
    grid::{Edges, Size},
    model::{Form, Settings},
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
    /// `list` is values and ranges, with commas between them.
    pub fn varied(key: &str, list: &str, settings: &Settings) -> Result<Self> {
        let mut trial = settings.clone();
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
        for item in list.split(',') {
            match item.contains(':') && !names_files(key, settings) {
                true => values.extend(range::expand(item, is_share).map_err(|it| it.about(key))?),
                false => values.push(item.to_owned()),
            }
        }
        let values =
            values.iter().map(|value| spell(key, value, &mut trial)).collect::<Result<Vec<_>>>()?;
        let mut seen = HashSet::new();
        if let Some(twice) = values.iter().find(|&value| !seen.insert(value)) {
            return Err(Error::new(format!("{key} takes the value {twice} twice"))
                .help("give each value once; --runs repeats them"));
        }
        Ok(Self { keys: vec![key.to_owned()], values, is_design: false })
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

fn find(key: &str, settings: &Settings) -> Result<crate::model::Setting> {
    settings.find(key).map_err(|error| match key {
        "seed" => error.help("every combination gets the same seeds, from --seed and --runs"),
        _ if key.contains('.') => error,
        _ => error.suggest(key, PARTS_OF_START.into_iter()),
    })
}

/// Checks a value by giving it to `trial`.
fn spell(key: &str, value: &str, trial: &mut Settings) -> Result<String> {
    match key {
        "size" => value.parse::<Size>().map(|size| size.to_string()),
        "edges" => value.parse::<Edges>().map(|edges| edges.to_string()),
        _ if key == "world" || key.ends_with(".map") && names_files(key, trial) => {
            Ok(value.trim().to_owned())
        }
        _ => trial.set(key, value).and_then(|()| trial.get(key)),
    }
}

/// Samplers give real numbers for every key.
fn advise_rounding(error: Error, key: &str, value: &str, trial: &mut Settings) -> Error {
    let rounded = value.parse::<f64>().ok().filter(|it| it.fract() > 0.0).map(f64::round);
    match rounded.is_some_and(|it| it > 1.0 && spell(key, &it.to_string(), trial).is_ok()) {
        true => error.help("round this column to whole numbers"),
        false => error,
    }
}
