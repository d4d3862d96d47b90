//! Lists, numbers and settings as a sentence has them.

use std::fmt::Display;

use crate::model::{Chance, Numeric, OrFormula, Owner, Population, Scalar, Setting, Settings};

/// `a`, `a and b`, `a, b and c`, with any word for "and".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, and: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {and} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `sheep and wolves`, or `None` for an empty list.
pub(super) fn names(settings: &Settings, list: &[Population]) -> Option<String> {
    (!list.is_empty()).then(|| listed(list.iter().map(|&it| settings.names.of(it)), "and"))
}

/// `1 step`, `2 steps`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// To two places at most.
pub(crate) fn rounded(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// To so many digits, though with all those before the point. The very large and the very small
/// get an exponent.
pub(crate) fn significant(number: f64, digits: usize) -> String {
    let short = format!("{number:.*e}", digits - 1);
    let value = short.parse().ok().filter(|it: &f64| it.is_finite());
    match (number.abs(), value) {
        (0.0, _) => "0".to_owned(),
        (size @ ..1e9, _) if size >= 10f64.powi(digits as i32) => number.round().to_string(),
        (1e-4..1e9, Some(value)) => value.to_string(),
        (_, Some(value)) => format!("{value:e}"),
        (_, None) => short,
    }
}

/// Nothing, if it is certain.
pub(super) fn with_chance(chance: &OrFormula<Chance>) -> String {
    match chance.number() {
        1.0 => String::new(),
        _ => format!(", with a chance of {}", chance.as_percentage()),
    }
}

/// A formula is set off from the words round it.
pub(super) fn quoted<T: Numeric, const N: bool>(value: &OrFormula<T, N>) -> String {
    if value.formula().is_some() { format!("`{value}`") } else { value.to_string() }
}

/// The same, unless it is `none`.
pub(super) fn given<T: Numeric>(value: &OrFormula<T>) -> Option<String> {
    value.is_given().then(|| quoted(value))
}

/// A setting's name in words, without that of its owner.
pub(crate) fn label(setting: &Setting) -> String {
    match (setting.field.name, &setting.entry) {
        ("value" | "formula", _) => setting.key.clone(),
        (_, None) => setting.field.label.to_owned(),
        ("eats", Some(food)) => format!("Energy from {food}"),
        ("evolves", Some(feature)) => format!("Drift of {}", feature.replace('_', " ")),
        (_, Some(entry)) => format!("{} {entry}", setting.field.label),
    }
}

/// A value with chances as percentages, and `yes` and `no`.
pub(crate) fn value(setting: &Setting, text: &str) -> String {
    let is_chance = match setting.field.name {
        "infects" | "becomes" => setting.entry.is_some(),
        name => name == "density" || name.ends_with("_chance"),
    };
    match (text, Chance::parse(text)) {
        ("true", _) => "yes".to_owned(),
        ("false", _) => "no".to_owned(),
        (_, Ok(chance)) if is_chance => chance.as_percentage(),
        _ => text.to_owned(),
    }
}

/// `"chance of birth" of the wolves`.
pub(super) fn subject(settings: &Settings, setting: &Setting) -> String {
    if setting.key == Setting::RULE {
        return "the rule of the grass".to_owned();
    }
    let owner = match (setting.owner, setting.owner.group()) {
        (Owner::Top, _) => "scenario".to_owned(),
        (Owner::Attribute(id, place), _) => {
            format!("{} of the {}", settings.attributes(id)[place], settings.names.of_species(id))
        }
        (Owner::Parameter(_) | Owner::Measure(_), Some((group, _)))
            if !setting.key.contains('.') =>
        {
            return format!("the {} {}", group.singular(), setting.key);
        }
        (owner, _) => settings.name_of(owner).into(),
    };
    let mut label = label(setting);
    label[..1].make_ascii_lowercase();
    format!("\"{label}\" of the {owner}")
}
