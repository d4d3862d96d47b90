//! Parameters, globals, layers, attributes and measures in words.

use super::{
    Process, Topic,
    words::{counted, given, listed, quoted},
};
use crate::model::{Attribute, Global, Layer, OrFormula, Settings, Signed};

/// What the classic rules lack altogether cannot differ from them.
fn aside(topics: impl IntoIterator<Item = Topic>) -> Vec<Topic> {
    topics.into_iter().map(|topic| Topic { is_rule: false, ..topic }).collect()
}

pub(super) fn parameter(settings: &Settings, place: usize) -> Vec<Topic> {
    let (name, it) = (&settings.names.parameters[place], &settings.parameters[place]);
    let about = Some(it.about.0.trim_end_matches('.')).filter(|about| !about.is_empty());
    let about = about.map(|about| format!(" {about}.")).unwrap_or_default();
    vec![Topic::aside(format!("`{name}` is {}.{about}", it.value))]
}

pub(super) fn global(name: &str, it: &Global) -> Vec<Topic> {
    let start = quoted(&it.start);
    vec![Topic::aside(match (&it.data.0, given(&it.next)) {
        (Some(rows), _) => {
            let again = if it.repeats { ", which then begins again" } else { "" };
            format!("`{name}` follows a table of {}{again}.", counted(rows.len(), "row"))
        }
        (_, Some(next)) => format!("`{name}` starts at {start}, and in each tick becomes {next}."),
        (_, None) => format!("`{name}` starts at {start}, and stays so."),
    })]
}

pub(super) fn layer(it: &Layer) -> Vec<Topic> {
    let has_gaps = it.map.0.as_ref().map(|map| map.values.iter().any(|value| value.is_nan()));
    let start = match (has_gaps, it.missing.0) {
        (None, _) => format!("Each cell starts at {}.", quoted(&it.start)),
        (Some(false), _) => "It starts as a map gives it.".to_owned(),
        (_, Some(value)) => {
            format!("It starts as a map gives it, with {value} where that has none.")
        }
        _ => {
            "It starts as a map gives it. The cells that the map lacks are off the land.".to_owned()
        }
    };
    let classes = it.classes.0.iter().zip(0..).map(|(name, value)| format!("{value} is {name}"));
    let classes = Some(listed(classes, "and")).filter(|all| !all.is_empty());
    let spreading = it.diffuse.is_possible().then(|| {
        let share = it.diffuse.as_percentage();
        format!(
            "Then each cell gives {share} of what it has to the cells beside it, an eighth to each."
        )
    });
    aside([
        Topic::remark(classes.map(|all| format!("On a cell, {all}."))).of(Process::Start),
        Topic::start(start),
        Topic::optional(
            given(&it.next).map(|next| format!("In each tick, each cell becomes {next}.")),
            "It does not change by itself.",
        ),
        Topic::optional(spreading, "It does not spread."),
    ])
}

pub(super) fn attribute(name: &str, it: &Attribute) -> Vec<Topic> {
    let next = given(&it.next).map(|next| format!("After feeding, its `{name}` becomes {next}."));
    let born = given(&it.born).map(|born| format!("The `{name}` of its young is {born}."));
    aside([
        Topic::start(format!(
            "Each has its own `{name}`. One with no parent begins with {}.",
            quoted(&it.start)
        )),
        Topic::optional(next, &format!("Its `{name}` stays as it is.")).of(Process::Attributes),
        Topic::optional(born, &format!("Its young have the same `{name}`.")).of(Process::Breeding),
    ])
}

pub(super) fn measure(name: &str, formula: &OrFormula<Signed>) -> Vec<Topic> {
    vec![Topic::aside(format!("`{name}` is {}.", quoted(formula)))]
}
