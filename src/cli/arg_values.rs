//! Reading and checking the values of options.

use std::{ffi::OsStr, num::NonZero, str::FromStr};

use super::prelude::*;
use crate::{
    error::clipped,
    formats::world::Format,
    grid::LifeRule,
    host::threads::MAX_THREADS,
    model::{Setting, Settings, decimal},
    run::Export,
};

pub(super) fn ticks(text: &str) -> Result<u64> {
    decimal::check_thousands(text).and_then(|()| decimal::parse_number(text))
}

pub(super) fn seed(text: &str) -> Result<u64> {
    decimal::check_thousands(text)?;
    decimal::parse_number(text).map_err(|error| {
        error.help(
            "a seed is any whole number from 0, as in --seed 7; the same one gives the same run",
        )
    })
}

/// `N` is a `NonZero` type.
pub(super) fn at_least_one<N: FromStr>(text: &str) -> Result<N> {
    decimal::check_thousands(text)?;
    let refusal = || {
        Error::new(format!("`{}` is not a whole number from 1", clipped(text)))
            .help("write digits only, as in 10")
    };
    let is_huge = text.trim().parse().is_ok_and(|number: f64| number >= u64::MAX as f64);
    let number = decimal::parse_number(text).map_err(|it| if is_huge { it } else { refusal() })?;
    number.to_string().parse().map_err(|_| refusal())
}

pub(super) fn thread_count(text: &str) -> Result<NonZero<usize>> {
    let count = decimal::whole(text).filter(|&count| count <= MAX_THREADS);
    count.and_then(NonZero::new).ok_or_else(|| {
        Error::new(format!("`{}` is not a whole number from 1 to {MAX_THREADS}", clipped(text)))
            .help("leave it out to use every core")
    })
}

/// Which keys there are depends on the scenario, so they are checked with it.
pub(super) fn assignment(text: &str) -> Result<(String, String)> {
    split(text, "value", "write KEY=VALUE, as in grass.density=0.5")
}

pub(super) fn variation(text: &str) -> Result<(String, String)> {
    split(text, "values", "write KEY=A,B,C or KEY=FROM:TO:STEP")
}

pub(super) fn named_formula(text: &str) -> Result<(String, String)> {
    let help = "write NAME=FORMULA in quotes, as in 'old=count(sheep, age > 50)'";
    // An `=` within a bare formula is part of a comparison.
    let is_named =
        |it: &(String, String)| !it.0.contains(['(', '<', '>', '!']) && !it.1.starts_with('=');
    split(text, "name", help).ok().filter(is_named).ok_or_else(|| {
        Error::new(format!("`{}` is not a name and a formula", clipped(text))).help(help)
    })
}

fn split(text: &str, lack: &str, help: &str) -> Result<(String, String)> {
    let (key, value) = text
        .split_once('=')
        .ok_or_else(|| Error::new(format!("`{}` has no {lack}", clipped(text))).help(help))?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

pub(super) fn rule_assignment(text: &str) -> Result<LifeRule> {
    let (key, value) = assignment(text)?;
    if Settings::default().find(&key)?.key != Setting::RULE {
        return Err(Error::new(format!("{key} plays no part in a search")).help("leave it out"));
    }
    value.parse()
}

pub(super) fn table_path(text: &str) -> Result<PathBuf> {
    if text == "-" {
        return Err(Error::new("standard output holds the counts").help("give the name of a file"));
    }
    path_ending_in(text, &["csv", "gz", "txt"]).ok_or_else(|| {
        Error::new("this table is written as CSV")
            .help("give a name that ends in .csv, or in .csv.gz to have it compressed")
    })
}

pub(super) fn save_target(text: &str) -> Result<(PathBuf, Export)> {
    Ok((text.into(), Export::of(text.as_ref())?))
}

pub(super) fn layer_target(text: &str) -> Result<(PathBuf, Export)> {
    let (name, path) = split(text, "`=`", "write NAME=FILE, as in forage=forage.tif")?;
    Export::layer(&name, path.as_ref()).map(|export| (path.into(), export))
}

/// Agents must not replace a saved run or a world. Text files may hold either.
pub(super) fn agents_path(text: &str) -> Result<PathBuf> {
    match Export::of(text.as_ref()) {
        Err(_) | Ok(Export::Grass(Format::Matrix)) => Ok(text.into()),
        Ok(_) => Err(Error::new("agents are written as CSV")
            .help("end the name in .csv, or give this name to --save")),
    }
}

pub(super) fn two_names(text: &str) -> Result<[String; 2]> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [first, second] if first != second => Ok([first, second].map(String::from)),
        _ => Err(Error::new(format!("`{}` is not two different names", clipped(text)))
            .help("write them separated by a comma, as in sheep,wolves")),
    }
}

pub(super) fn html_path(text: &str) -> Result<PathBuf> {
    let refusal = Error::new("a report is written as HTML").help("give a name that ends in .html");
    path_ending_in(text, &["html", "htm"]).ok_or(refusal)
}

pub(super) fn picture(endings: &'static [&str]) -> impl Fn(&str) -> Result<PathBuf> + Clone {
    let kinds: Vec<String> = endings.iter().map(|it| it.to_uppercase()).collect();
    let refusal = Error::new(format!("this picture is written as {}", kinds.join(" or ")))
        .help(format!("give a name that ends in .{}", endings.join(" or .")));
    move |text| path_ending_in(text, endings).ok_or_else(|| refusal.clone())
}

/// Another ending may well be that of an input, named where the option was taken for a switch.
fn path_ending_in(text: &str, endings: &[&str]) -> Option<PathBuf> {
    let is_known = |given: &OsStr| endings.iter().any(|it| given.eq_ignore_ascii_case(it));
    Path::new(text).extension().is_none_or(is_known).then(|| text.into())
}
