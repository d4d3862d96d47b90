//! How the results depend on one or two keys, with the others averaged over: what a sweep's picture
//! shows.

use std::collections::{HashMap, HashSet};

use super::{Study, Summary, outcome::Outcome, study::Combination};
use crate::model::columns::Measure;

/// A picture has no room for more values of a key than this.
const MAX_DRAWN: usize = 100;
/// Nor for more keys of a design.
const MAX_PROFILES: usize = 12;
/// A design's key with more numbers than this has them gathered into as many equal stretches.
const STRETCHES: usize = 12;

pub(crate) struct Profile {
    /// A profile of fewer than two keys has empty ones, each with one empty label.
    pub keys: [String; 2],
    pub labels: [Vec<String>; 2],
    /// For each pair of labels, the second changing fastest.
    pub summaries: Vec<Summary>,
    /// Each value that is drawn, with the number of its label.
    places: [HashMap<String, usize>; 2],
}

type Axis = (String, Vec<String>, HashMap<String, usize>);

impl Profile {
    /// One for each key of a design, and otherwise one for the first two keys.
    pub(super) fn all(study: &Study) -> Vec<Self> {
        let factors = &study.protocol.factors;
        let mut axes = factors.iter().flat_map(|factor| {
            factor.keys.iter().enumerate().map(|(place, key)| {
                let values = factor.values.iter().skip(place).step_by(factor.keys.len());
                axis(key, values, factor.is_design)
            })
        });
        let blank = || axis("", [String::new()].iter(), false);
        if factors.iter().any(|factor| factor.is_design) {
            return axes.take(MAX_PROFILES).map(|axis| Self::new(axis, blank())).collect();
        }
        vec![Self::new(axes.next().unwrap_or_else(blank), axes.next().unwrap_or_else(blank))]
    }

    fn new(first: Axis, second: Axis) -> Self {
        let summaries = vec![Summary::default(); first.1.len() * second.1.len()];
        Self {
            keys: [first.0, second.0],
            labels: [first.1, second.1],
            summaries,
            places: [first.2, second.2],
        }
    }

    pub(super) fn add(
        &mut self,
        combination: Combination,
        outcome: &Outcome,
        measures: &[Measure],
    ) {
        let [first, second] = [0, 1].map(|axis| {
            let value = combination.pairs().find(|pair| pair.0 == self.keys[axis]);
            self.places[axis].get(value.map_or("", |pair| pair.1)).copied()
        });
        if let Some((first, second)) = first.zip(second) {
            self.summaries[first * self.labels[1].len() + second].add(outcome, measures);
        }
    }
}

fn axis<'a>(key: &str, values: impl Iterator<Item = &'a String>, may_gather: bool) -> Axis {
    let mut seen = HashSet::new();
    let distinct: Vec<&String> = values.filter(|&value| seen.insert(value)).collect();
    let gathered = (may_gather && distinct.len() > STRETCHES).then(|| middles(&distinct)).flatten();
    let labelled: Vec<(&String, String)> = match gathered {
        Some(middles) => distinct.into_iter().zip(middles).collect(),
        None => {
            let drawn = distinct.iter().step_by(distinct.len().div_ceil(MAX_DRAWN));
            drawn.map(|&value| (value, value.clone())).collect()
        }
    };
    let (mut labels, mut places) = (Vec::new(), HashMap::new());
    for (value, label) in labelled {
        let place = labels.iter().position(|known| *known == label).unwrap_or(labels.len());
        labels.extend((place == labels.len()).then_some(label));
        places.insert(value.clone(), place);
    }
    (key.to_owned(), labels, places)
}

/// For each value the middle of its stretch, if all are numbers or all are percentages.
fn middles(values: &[&String]) -> Option<Vec<String>> {
    let sign = if values[0].ends_with('%') { "%" } else { "" };
    let numbers = values.iter().map(|value| value.strip_suffix(sign)?.parse().ok());
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    let (low, high) =
        numbers.iter().fold((f64::MAX, f64::MIN), |it, &n| (it.0.min(n), it.1.max(n)));
    let width = (high - low) / STRETCHES as f64;
    let middle = |number: f64| {
        low + (((number - low) / width).floor().min(STRETCHES as f64 - 1.0) + 0.5) * width
    };
    Some(numbers.into_iter().map(|number| format!("{}{sign}", middle(number) as f32)).collect())
}
