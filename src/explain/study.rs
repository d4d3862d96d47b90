//! A sweep in words: its keys, its outcomes and its methods.

use super::words::{self, counted, listed};
use crate::{
    model::{
        Event, Owner, Population, Settings,
        columns::{EventColumn, Measure},
    },
    run::Until,
    study::{Response, Study},
};

/// A longer `about` of a parameter does not fit along an axis.
const LONGEST_ABOUT: usize = 64;

fn settings(study: &Study) -> &Settings {
    study.protocol.origin.settings()
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// `Wolves: chance of birth`.
pub(crate) fn key(study: &Study, key: &str) -> String {
    let settings = settings(study);
    let Ok(setting) = settings.find(key) else { return capitalised(key) };
    let owner =
        capitalised(&spaced(&settings.name_of(setting.owner).replace(".attributes.", ", ")));
    let mut what = match settings.parameter(&setting) {
        Some(it) if it.about.0.len() > LONGEST_ABOUT => String::new(),
        Some(it) => it.about.0.trim_end_matches('.').to_owned(),
        None => words::label(&setting),
    };
    if setting.owner == Owner::Top {
        return what;
    } else if let [b'A'..=b'Z', b'a'..=b'z' | b' ', ..] = what.as_bytes() {
        what[..1].make_ascii_lowercase();
    }
    if what.is_empty() { owner } else { format!("{owner}: {what}") }
}

/// `founders = 8, hunt.amount = 50%`.
pub(crate) fn pairs(all: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let each = all.into_iter().map(|(key, value)| format!("{} = {}", key.as_ref(), value.as_ref()));
    Vec::from_iter(each).join(", ")
}

/// What makes a combination the control of another.
pub(crate) fn control(study: &Study) -> String {
    let is_alone = study.protocol.keys().count() == study.aim.control.len();
    pairs(study.aim.control.iter().cloned()) + if is_alone { "" } else { ", all else being equal" }
}

/// To begin a label with. A symbol such as `r` keeps its case, since `R` may be another.
pub(crate) fn capitalised(text: &str) -> String {
    let is_symbol = text.chars().take_while(|it| it.is_alphabetic()).count() < 3;
    if is_symbol { text.to_owned() } else { words::capitalised(text) }
}

/// `number of sheep`.
pub(crate) fn measure(study: &Study, place: usize) -> String {
    let names = &settings(study).names;
    let count = |population| match population {
        Population::Grass => "cells of grass".to_owned(),
        _ => format!("number of {}", names.of(population)),
    };
    spaced(&match study.measures[place] {
        Measure::Count(population) => count(population),
        Measure::CountIn(zone, it) => format!("{} in the {}", count(it), names.zones[zone]),
        Measure::Mean(id, it) => format!("mean {} of the {}", it.key(), names.of_species(id)),
        named => named.name(settings(study)),
    })
}

/// `number of sheep, mean over ticks 301 to 400`.
pub(crate) fn response(study: &Study, response: Response) -> String {
    let protocol = &study.protocol;
    let (first, last) = (protocol.origin.tick(), protocol.last_tick());
    let (end, span) = match (protocol.measure_from, &protocol.plan.until) {
        (None, Some(_)) => ("the end of the run".to_owned(), "the run".to_owned()),
        (from, until) => (
            if until.is_some() { "the end of the run".into() } else { format!("tick {last}") },
            format!("ticks {} to {last}", from.unwrap_or(first).max(first)),
        ),
    };
    let over_time = |place, what| format!("{}, {what} over {span}", measure(study, place));
    match response {
        Response::Last(place) => format!("{} at {end}", measure(study, place)),
        Response::Mean(place) => over_time(place, "mean"),
        Response::Deviation(place) => over_time(place, "standard deviation"),
        Response::Least(place) => over_time(place, "least"),
        Response::Greatest(place) => over_time(place, "greatest"),
        Response::Survived(place) => {
            let name = spaced(&Response::Last(place).name(study));
            format!("share of runs with {name} at tick {last}")
        }
        Response::AllSurvived => format!("share of runs with every species at tick {last}"),
        Response::Event(place) => format!("{} in a run", event(study, study.events[place])),
    }
}

fn event(study: &Study, column: EventColumn) -> String {
    let EventColumn::Animals(id, event) = column else {
        return spaced(&column.name(settings(study)));
    };
    let what = match event {
        Event::Arrived => "that arrived",
        Event::Lonely => "that died of loneliness",
        Event::Aged => "that died of age",
        Event::DiedByChance => "that died by chance",
        _ => event.name(),
    };
    format!("{} {what}", spaced(settings(study).names.of_species(id)))
}

/// That which was given, or else that which the design asks.
pub(crate) fn question(study: &Study, responses: &[Response]) -> String {
    if !study.aim.question.is_empty() {
        return study.aim.question.clone();
    }
    let mut names: Vec<String> = Vec::new();
    for name in responses.iter().filter_map(|it| it.measure()).map(|it| measure(study, it)) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let subject = match names.len() {
        1..=3 => listed(names.iter().map(|name| format!("the {name}")), "and"),
        _ => "the outcomes".to_owned(),
    };
    match listed(study.protocol.keys().map(|key| format!("`{key}`")), "and") {
        none if none.is_empty() => format!("What does chance alone do to {subject}?"),
        keys => format!("What is the effect of {keys} on {subject}?"),
    }
}

/// Paragraphs for a methods section: on the runs, and on the statistics.
pub(crate) fn methods(study: &Study) -> [String; 2] {
    [[runs(study), seeds(study)].join(" "), statistics(study)]
}

fn runs(study: &Study) -> String {
    let Study { protocol, replicates, .. } = study;
    let (times, ticks) = (counted(replicates, "time"), counted(protocol.plan.ticks, "tick"));
    let (name, version) = (&protocol.name, env!("CARGO_PKG_VERSION"));
    let how_often = match study.combinations() {
        1 => times,
        count => format!("{times} for each of {count} treatments, {} runs in all", study.runs()),
    };
    let start = match protocol.origin.tick() {
        0 => String::new(),
        tick => format!(" went on from one saved state at tick {tick}, and"),
    };
    let stop = protocol.plan.until.as_ref().map(|until| match until {
        Until::Settled => "its state repeated".to_owned(),
        Until::Extinct => "a species was gone for good".to_owned(),
        Until::Absent => "a species was gone".to_owned(),
        Until::Formula(text) => format!("`{text}` was true"),
    });
    let stop = stop.map(|it| format!(", or until {it}")).unwrap_or_default();
    format!(
        "The model {name} was run in pasture {version}, {how_often}. Each run{start} lasted {ticks}{stop}."
    )
}

fn seeds(study: &Study) -> String {
    let (first, from) = (study.seed(0), study.protocol.seed);
    let whose = match study.protocol.has_independent_seeds || study.combinations() == 1 {
        true => "Every run had a seed of its own.",
        false => "Every treatment had the same seeds (common random numbers).",
    };
    format!("{whose} They follow from the study's seed, {from}, and count up from {first}.")
}

fn statistics(study: &Study) -> String {
    let effects = study.has_control().then(|| {
        let how = match study.protocol.has_independent_seeds {
            true => "the difference of the two means, with Welch's interval",
            false => "the mean of the differences between runs with the same seed, with Student's t interval",
        };
        format!(" The control has {}. An effect is {how}.", control(study))
    });
    format!(
        "All intervals are 95% confidence intervals: Student's t for means, and Wilson's for shares.{} \
         The chance of extinction is the Kaplan-Meier estimate, in which a run that ended with the \
         species alive is censored. The intervals tell how far chance leaves the model's results in \
         doubt, not how well the model fits the world, and are not adjusted for multiple comparisons.",
        effects.unwrap_or_default()
    )
}
