//! Short labels for runs that are compared, which say how each differs from the control.

use std::{collections::BTreeMap, sync::Arc};

use super::words::{self, counted};
use crate::{
    error::{clipped, printable},
    formats::Recipe,
    model::{Edit, Settings, TimedEdit, Trial},
    study::Band,
};

/// Between two scenarios, more settings than this are counted and not named.
const MOST_NAMED: usize = 3;

/// The control's label gives its own values for the keys that the others change.
pub(crate) fn labels(trials: &[Arc<Trial>]) -> Vec<String> {
    let Some((control, others)) = trials.split_first() else { return Vec::new() };
    let mut own: Vec<String> = Vec::new();
    for clause in
        others.iter().filter(|it| !is_far(it, control)).flat_map(|it| settings(control, it))
    {
        own.extend((!own.contains(&clause)).then_some(clause));
    }
    let first =
        if own.is_empty() { "control".into() } else { format!("control: {}", own.join(", ")) };
    let label = |trial: &Arc<Trial>| match differences(trial, control).join(", ") {
        none if none.is_empty() => "as the control".to_owned(),
        some => some,
    };
    [first].into_iter().chain(others.iter().map(label)).map(|it| printable(&it)).collect()
}

/// Empty if the two are the same run.
pub(crate) fn differences(trial: &Trial, control: &Trial) -> Vec<String> {
    let (ours, theirs) = (&trial.start, &control.start);
    let mut clauses = Vec::from_iter((ours.name != theirs.name).then(|| clipped(&ours.name)));
    if is_far(trial, control) {
        clauses.push(format!("{} other settings", settings(trial, control).len()));
    } else if ours.settings.names == theirs.settings.names {
        clauses.extend(settings(trial, control));
        let has_same_size = ours.name == theirs.name && ours.size() == theirs.size();
        let has_other_agents = (&ours.agents, &ours.given) != (&theirs.agents, &theirs.given);
        clauses.extend((has_same_size && ours.grass != theirs.grass).then(|| "other grass".into()));
        clauses.extend(has_other_agents.then(|| "other agents".into()));
    } else if is_same_scenario(trial, control) {
        clauses.push("other species or names".into());
    }
    let (made, of_control) = (edits(trial), edits(control));
    clauses.extend(made.iter().filter(|it| !of_control.contains(it)).cloned());
    clauses.extend(of_control.iter().filter(|it| !made.contains(it)).map(|it| format!("no {it}")));
    let plain = |it: &TimedEdit| (it.tick, it.edit.clone());
    if made == of_control && !later_edits(trial).map(plain).eq(later_edits(control).map(plain)) {
        clauses.push("other edits".into());
    }
    if clauses.is_empty() && at_start(trial) != at_start(control) {
        clauses.push("other maps or data".into());
    }
    clauses.extend((ours.seed != theirs.seed).then(|| "another seed".into()));
    clauses
}

fn is_same_scenario(trial: &Trial, other: &Trial) -> bool {
    Recipe::parts_of_title(&trial.start.name).0 == Recipe::parts_of_title(&other.start.name).0
}

fn is_far(trial: &Trial, other: &Trial) -> bool {
    !is_same_scenario(trial, other) && settings(trial, other).len() > MOST_NAMED
}

/// A setting that is changed at tick 0 counts as part of the start.
fn at_start(trial: &Trial) -> Settings {
    let mut settings = Settings::clone(&trial.start.settings);
    for made in trial.edits.iter().take_while(|it| it.tick == 0) {
        if let Edit::Set(key, value) = &made.edit {
            drop(settings.set(key, value));
        }
    }
    settings
}

fn later_edits(trial: &Trial) -> impl Iterator<Item = &TimedEdit> {
    trial.edits.iter().filter(|it| it.tick > 0 || !matches!(it.edit, Edit::Set(..)))
}

/// `key=value` for each that the other has too, with another value.
fn settings(trial: &Trial, other: &Trial) -> Vec<String> {
    let (ours, theirs, grid) = (at_start(trial), at_start(other), trial.start.grid);
    if ours.names != theirs.names {
        return Vec::new();
    }
    let size = (grid.size != other.start.size()).then(|| format!("size={}", grid.size));
    let edges = (grid.edges != other.start.edges()).then(|| format!("edges={}", grid.edges));
    let changed = ours.all_with_entries().filter(|it| ours.text(it) != theirs.text(it));
    let changed: Vec<_> = changed.collect();
    let has_entry =
        |key: &str| changed.iter().any(|it| it.entry.is_some() && it.key.starts_with(key));
    let named = changed.iter().filter(|it| it.entry.is_some() || !has_entry(&it.key));
    let named =
        named.map(|it| format!("{}={}", it.key, clipped(&words::value(it, &ours.text(it)))));
    size.into_iter().chain(edges).chain(named).collect()
}

/// Of a key that is nudged several times in one tick, only the last value counts.
fn edits(trial: &Trial) -> Vec<String> {
    let (mut set, mut drawn) = (BTreeMap::new(), BTreeMap::new());
    for TimedEdit { tick, edit, .. } in later_edits(trial) {
        let added = match edit {
            Edit::Set(key, value) => {
                set.insert((*tick, key), value);
                continue;
            }
            Edit::PlaceAnimal(name, _) => Some(name.as_str()),
            Edit::PlaceZombie(_) => Some("zombies"),
            Edit::Plant(_) => Some("grass"),
            _ => None,
        };
        drawn.entry(added).or_insert((*tick, 0)).1 += 1;
    }
    let set =
        set.into_iter().map(|((tick, key), it)| format!("{key}={} from t={tick}", clipped(it)));
    let drawn = drawn.into_iter().map(|(added, (tick, count))| match added {
        Some(name) => format!("+{count} {name} from t={tick}"),
        None => format!("{} from t={tick}", counted(count, "edit")),
    });
    set.chain(drawn).collect()
}

/// `31`, or `31.4 (25 to 38)` for several seeds that differ.
pub(crate) fn band(band: Option<Band>) -> String {
    let Some(Band { low, mean, high }) = band else { return "none".to_owned() };
    let [low, mean, high] = [low, mean, high].map(|it| words::significant(it, 3));
    match low == high {
        true if mean == low => mean,
        true => format!("{mean} (mostly {low})"),
        false => format!("{mean} ({low} to {high})"),
    }
}

pub(crate) fn about_bands() -> String {
    format!("means of {} seeds, with the middle 80% as bands", crate::study::Comparison::SEEDS)
}
