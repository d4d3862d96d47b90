//! Random ecosystems with formulas, with random edits.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use pasture::Run;

use super::assert_agree;
use crate::{
    cases::{Dice, Ecosystem},
    real,
    reference::{Start, Stop, World},
    scenario_text,
};

const FUNCTIONS: &str = "if min max clamp abs floor ceil round mod sqrt exp ln sin cos logistic \
    item random chance uniform randint normal poisson count sum mean sd lowest highest here around \
    around4 neighbour";

const FIELDS: &str = "count arrivals diffuse when amount start next born scatter_on where density \
    regrow_chance rise_chance infect_chance energy speed vision straight_chance cost max_energy \
    death_chance birth_chance breed_energy breed_age litter eats infects becomes prefers bite \
    leaves mate young_energy set";

#[test]
fn on_the_smallest_grids() {
    compare_cases(100_000..100_200, 20, |dice| (dice.between(3, 4), dice.between(3, 4)))
        .assert_full();
}

#[test]
fn on_small_grids() {
    compare_cases(200_000..200_300, 20, |dice| (dice.between(3, 12), dice.between(3, 12)))
        .assert_full();
}

#[test]
fn on_grids_wider_than_a_word_or_any_radius() {
    compare_cases(300_000..300_030, 6, |dice| (dice.between(62, 70), dice.between(3, 6)));
}

#[test]
fn on_grids_of_thousands_of_cells() {
    compare_cases(400_000..400_020, 3, |dice| (dice.between(25, 45), dice.between(50, 70)));
}

/// What a group of cases has exercised, since two runs that stop at once would agree too.
#[derive(Debug, Default)]
struct Coverage {
    ticks: u64,
    animal_ticks: usize,
    stops: u64,
    /// How many runs that went on for ten ticks had a formula in each field, or called each function.
    uses: BTreeMap<&'static str, usize>,
    edits: BTreeSet<String>,
    coasts: usize,
}

impl Coverage {
    fn add_start(&mut self, start: &Start) {
        let formulas = Vec::from_iter(start.settings.iter().filter(|it| it.1.contains('(')));
        for word in FUNCTIONS.split(' ').chain(FIELDS.split(' ')) {
            let (call, field) = (format!("{word}("), format!(".{word}"));
            let is_used = formulas.iter().any(|it| it.0.ends_with(&field) || it.1.contains(&call));
            *self.uses.entry(word).or_default() += usize::from(is_used);
        }
        let settings = start.all_settings();
        let has_coast = |(key, map): &(String, String)| {
            map.contains("nan") && settings.get(&key.replace(".map", ".missing")) == "none"
        };
        self.coasts += usize::from(start.settings.iter().any(has_coast));
    }

    fn assert_full(&self) {
        assert!(self.uses.values().all(|&runs| runs >= 5), "{self:?}");
        assert!(self.stops >= 5 && self.coasts >= 5 && self.edits.len() == 9, "{self:?}");
    }
}

fn compare_cases(cases: Range<u64>, ticks: u64, size: fn(&mut Dice) -> (usize, usize)) -> Coverage {
    let mut coverage = Coverage::default();
    for case in cases.clone() {
        let mut dice = Dice::new(case);
        let size = size(&mut dice);
        compare_case(case, Ecosystem::with_formulas(dice, size), ticks, &mut coverage);
    }
    println!("{cases:?}: {coverage:?}");
    assert!(coverage.ticks > cases.count() as u64 * ticks * 2 / 3, "too few ticks: {coverage:?}");
    assert!(coverage.animal_ticks > 10_000, "too few animals: {coverage:?}");
    coverage
}

fn compare_case(case: u64, mut ecosystem: Ecosystem, ticks: u64, seen: &mut Coverage) {
    let start = ecosystem.start();
    let mut label = format!("case {case}:\n{}", scenario_text::toml(&start));
    let Ok((mut run, mut world)) =
        both(Run::new(real::scenario(&start)), World::new(&start), &label)
    else {
        return;
    };
    let (mut state, mut mending) = (assert_agree(&run, &world, &label), None);
    for _ in 0..ticks {
        for edit in ecosystem.edits(&state).into_iter().chain(mending.take()) {
            label += &format!("after tick {}: {edit:?}\n", state.tick);
            let (result, is_made) = (real::edit(&mut run, &edit), world.edit(&edit));
            assert_eq!(result.is_ok(), is_made, "{result:?} in {label}");
            assert_agree(&run, &world, &label);
            seen.edits.insert(format!("{edit:?}").split('(').next().unwrap().to_owned());
        }
        if let Err(Stop(key)) = both(run.step(), world.step(), &label) {
            seen.stops += 1;
            mending = Some(ecosystem.change(key));
        }
        state = assert_agree(&run, &world, &label);
        seen.animal_ticks += state.animals.len();
        if ecosystem.is_overrun(&state) {
            break;
        }
    }
    seen.ticks += state.tick;
    if state.tick >= 10 {
        seen.add_start(&start);
    }
}

/// If either stops, so must the other, and at the same key.
fn both<A, B>(
    real: pasture::Result<A>,
    reference: Result<B, Stop>,
    label: &str,
) -> Result<(A, B), Stop> {
    match (real, reference) {
        (Ok(real), Ok(reference)) => Ok((real, reference)),
        (Err(error), Err(stop)) if error.to_string().contains(&stop.0) => Err(stop),
        (real, reference) => panic!("{:?} but {:?} in {label}", real.err(), reference.err()),
    }
}
