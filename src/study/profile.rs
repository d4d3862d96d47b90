//! How the results depend on one or two keys, with the others held or averaged over: what a
//! sweep's summary figure shows.

use std::collections::{HashMap, HashSet};

use super::{Study, Summary, factor::Combination, overview::MOST_PANELS};

/// A picture has no room for more values of a key than this.
const MAX_DRAWN: usize = 100;
/// Nor for more keys of a design.
const MAX_PROFILES: usize = 24;
/// A design's key with more numbers than this has them gathered into as many equal stretches.
const STRETCHES: usize = 12;

#[derive(Clone)]
pub(crate) struct Profile {
    /// A profile of fewer than two keys has empty ones, each with one empty label.
    pub keys: [String; 2],
    pub labels: [Vec<String>; 2],
    /// The further keys that are held at one value.
    pub held: Vec<(String, String)>,
    /// For each pair of labels, the second changing fastest.
    pub summaries: Vec<Summary>,
    /// Each value that is drawn, with the number of its label.
    places: [HashMap<String, usize>; 2],
}

/// A key, its labels, and the number of the label of each value.
type Axis = (String, Vec<String>, HashMap<String, usize>);

impl Profile {
    /// One for each key of a design, and otherwise one for the first two keys at each value of the
    /// others, if there is room.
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
            return axes.take(MAX_PROFILES).map(|axis| Self::new(study, axis, blank())).collect();
        }
        let [first, second] = [(); 2].map(|()| axes.next().unwrap_or_else(blank));
        let whole = Self::new(study, first, second);
        let held = |number| {
            let further = study.combination(number).pairs().skip(2);
            let held = further.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
            Self { held, ..whole.clone() }
        };
        match factors.iter().skip(2).map(|factor| factor.levels()).product() {
            panels @ ..=MOST_PANELS => (0..panels).map(held).collect(),
            _ => vec![whole],
        }
    }

    fn new(study: &Study, first: Axis, second: Axis) -> Self {
        let summaries = vec![Summary::new(study); first.1.len() * second.1.len()];
        Self {
            keys: [first.0, second.0],
            labels: [first.1, second.1],
            held: Vec::new(),
            summaries,
            places: [first.2, second.2],
        }
    }

    /// That which the runs of a combination count towards, if its values are drawn.
    pub(super) fn summary_of(&mut self, combination: Combination) -> Option<&mut Summary> {
        if !combination.values().skip(2).zip(&self.held).all(|(value, held)| value == held.1) {
            return None;
        }
        let [first, second] = [0, 1].map(|axis| {
            let value = combination.pairs().find(|pair| pair.0 == self.keys[axis]);
            self.places[axis].get(value.map_or("", |pair| pair.1)).copied()
        });
        self.summaries.get_mut(first? * self.labels[1].len() + second?)
    }
}

fn axis<'a>(key: &str, values: impl Iterator<Item = &'a String>, is_design: bool) -> Axis {
    let mut seen = HashSet::new();
    let mut distinct: Vec<&String> = values.filter(|&value| seen.insert(value)).collect();
    if is_design {
        // A sampler's rows come in no order. Words, such as `never`, follow the numbers.
        crate::sort::by_key(&mut distinct, |value| number_in(value).unwrap_or(f64::INFINITY));
    }
    let numbers: Vec<f64> = distinct.iter().map_while(|value| number_in(value)).collect();
    let gathered = if is_design && numbers.len() > STRETCHES { numbers.len() } else { 0 };
    let (many, others) = distinct.split_at(gathered);
    let middles = many.iter().zip(&numbers).map(|(&value, &number)| {
        let sign = if value.ends_with('%') { "%" } else { "" };
        (value, format!("{}{sign}", middle(number, numbers[0], numbers[gathered - 1]) as f32))
    });
    let drawn = others.iter().step_by(others.len().div_ceil(MAX_DRAWN).max(1));
    let (mut labels, mut places) = (Vec::new(), HashMap::new());
    for (value, label) in middles.chain(drawn.map(|&value| (value, value.clone()))) {
        let place = labels.iter().position(|known| *known == label).unwrap_or(labels.len());
        labels.extend((place == labels.len()).then_some(label));
        places.insert(value.clone(), place);
    }
    (key.to_owned(), labels, places)
}

/// The number that a value or a label is, with or without `%`.
pub(crate) fn number_in(value: &str) -> Option<f64> {
    value.trim_end_matches('%').parse().ok().filter(|number: &f64| number.is_finite())
}

/// The middle of the stretch that a number lies in.
fn middle(number: f64, low: f64, high: f64) -> f64 {
    let width = (high - low) / STRETCHES as f64;
    low + (((number - low) / width).floor().min(STRETCHES as f64 - 1.0) + 0.5) * width
}
