//! Which columns of a run are worth seeing together, in a file or on a screen.

use super::prelude::*;
use crate::{formula::Unit, model::Colour};

/// For the lines of globals and measures that share an axis. They stay apart for colour-blind readers.
pub(crate) const LINE_COLOURS: [Colour; 6] = [
    Colour::hex(0x5fafff),
    Colour::hex(0xffaf00),
    Colour::hex(0x00d7af),
    Colour::hex(0xff87d7),
    Colour::hex(0xff5f5f),
    Colour::hex(0xafafaf),
];
/// Only so many globals and measures are paired, since pairs grow as their square.
const MOST_PAIRED: usize = 8;

/// The measures and then the globals.
fn named(settings: &Settings) -> impl Iterator<Item = Measure> + use<> {
    let globals = (0..settings.globals.len()).map(Measure::Global);
    (0..settings.measures.len()).map(Measure::Formula).chain(globals)
}

pub(super) fn unit(measure: Measure, settings: &Settings) -> Option<Unit> {
    let Measure::Formula(place) = measure else { return None };
    settings.measures[place].formula.formula()?.unit()
}

/// The measures and then the globals, in groups that can share an axis: counts of animals, counts of
/// cells, sums of the same thing, and other statistics of the same thing.
pub(crate) fn sharing_axes(settings: &Settings) -> Vec<Vec<Measure>> {
    let mut groups: Vec<(Option<Unit>, Vec<Measure>)> = Vec::new();
    for measure in named(settings) {
        let unit = unit(measure, settings);
        let mut open = groups.iter_mut().filter(|group| group.1.len() < LINE_COLOURS.len());
        match open.find(|group| unit.is_some() && group.0 == unit) {
            Some(group) => group.1.push(measure),
            None => groups.push((unit, vec![measure])),
        }
    }
    groups.into_iter().map(|group| group.1).collect()
}

/// Every two of these populations, the measures and the globals. Two populations without grass come
/// first, then two that are no populations, and then the others.
pub(crate) fn pairs(populations: &[Population], settings: &Settings) -> Vec<[Measure; 2]> {
    let counts = populations.iter().copied().map(Measure::Count);
    let all: Vec<Measure> = counts.chain(named(settings).take(MOST_PAIRED)).collect();
    let with_later = |(place, &first): (usize, &Measure)| {
        all[place + 1..].iter().map(move |&second| [first, second])
    };
    let mut pairs: Vec<_> = all.iter().enumerate().flat_map(with_later).collect();
    crate::sort::by_key(&mut pairs, |pair| match pair.map(Measure::is_named) {
        [false, false] if pair[0] != Measure::Count(Population::Grass) => 0,
        [true, true] => 1,
        [false, false] => 2,
        _ => 3,
    });
    pairs
}
