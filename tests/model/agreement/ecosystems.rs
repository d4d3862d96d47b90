//! Random ecosystems, with random edits.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use pasture::Run;

use super::assert_agree;
use crate::{
    cases::{Dice, Ecosystem, WITH_FORMULAS},
    real,
    reference::{Edit, FORMER_RULES, Settings, State, Table, World, event_names},
    scenario_text,
};

#[test]
fn on_the_smallest_grids() {
    compare_cases(1000..1200, 30, |dice| (dice.between(3, 4), dice.between(3, 4))).assert_full();
}

#[test]
fn on_small_grids() {
    compare_cases(2000..2300, 40, |dice| (dice.between(3, 24), dice.between(3, 24))).assert_full();
}

#[test]
fn on_tall_grids() {
    compare_cases(3000..3040, 25, |dice| (dice.between(3, 8), dice.between(60, 140)));
}

#[test]
fn on_widths_around_one_word() {
    compare_cases(4000..4080, 25, |dice| (dice.between(62, 66), dice.between(3, 14)));
}

#[test]
fn on_widths_around_two_words() {
    compare_cases(5000..5050, 25, |dice| (dice.between(127, 129), dice.between(3, 9)));
}

#[test]
fn on_grids_wider_and_taller_than_any_vision() {
    compare_cases(6000..6012, 10, |dice| (dice.between(67, 90), dice.between(67, 80)));
}

#[test]
fn on_grids_of_over_a_thousand_words() {
    compare_cases(7000..7004, 3, |dice| (dice.between(690, 710), dice.between(100, 110)));
}

/// What a group of cases has exercised, since two empty worlds would agree too.
#[derive(Debug, Default)]
struct Coverage {
    ticks: u64,
    animal_ticks: usize,
    most_species: usize,
    /// Under the names that they would have for a species called `all`.
    events: BTreeMap<String, u64>,
    edits: BTreeSet<String>,
    refusals: BTreeSet<String>,
    /// Those that an edit has set.
    fields: BTreeSet<String>,
}

impl Coverage {
    fn add_edit(&mut self, edit: &Edit, is_made: bool) {
        let name = format!("{edit:?}").split('(').next().unwrap().to_owned();
        if is_made { &mut self.edits } else { &mut self.refusals }.insert(name);
        if let (Edit::Set(key, _), true) = (edit, is_made) {
            self.fields.insert(key.split('.').nth(1).unwrap_or(key).to_owned());
        }
    }

    fn add_end(&mut self, state: &State) {
        self.ticks += state.tick;
        self.most_species = self.most_species.max(state.species.len());
        for species in state.species.chunks(1) {
            for (own, name) in event_names(species).iter().zip(event_names(&["all".to_owned()])) {
                *self.events.entry(name).or_default() += state.events[own];
            }
        }
    }

    fn assert_full(&self) {
        assert!(self.most_species > 16, "{self:?}");
        assert_eq!(Vec::from_iter(&self.refusals), ["Place", "Plant", "Remove", "Set", "Update"]);
        let tables = [Table::Species, Table::Zone, Table::Intervention];
        for key in Settings::defaults(&tables.map(|table| (table, "x".to_owned()))).values.keys() {
            let field = key.rsplit('.').next().unwrap();
            let is_left = format!("count counts density patches {WITH_FORMULAS}")
                .split(' ')
                .any(|it| it == field);
            assert!(
                is_left || FORMER_RULES.contains(&field) || self.fields.contains(field),
                "no edit set {field}"
            );
        }
        assert_eq!(self.edits.len(), 8, "{self:?}");
    }
}

fn compare_cases(cases: Range<u64>, ticks: u64, size: fn(&mut Dice) -> (usize, usize)) -> Coverage {
    let mut coverage = Coverage::default();
    for case in cases.clone() {
        let mut dice = Dice::new(case);
        let size = size(&mut dice);
        compare_case(case, Ecosystem::new(dice, size), ticks, &mut coverage);
    }
    let Coverage { ticks, animal_ticks, events, .. } = &coverage;
    println!("{cases:?}: {ticks} ticks, {animal_ticks} animal ticks, {events:?}");
    assert!(*animal_ticks > 10_000, "too few animals: {coverage:?}");
    if cases.count() >= 40 {
        assert!(events.values().all(|&total| total > 0), "some event never happened: {events:?}");
    }
    coverage
}

fn compare_case(case: u64, mut ecosystem: Ecosystem, ticks: u64, seen: &mut Coverage) {
    let start = ecosystem.start();
    let mut label = format!("case {case}:\n{}", scenario_text::toml(&start));
    let mut run = Run::new(real::scenario(&start)).unwrap();
    let mut world = World::new(&start).unwrap();
    let mut state = assert_agree(&run, &world, &label);
    while state.tick < ticks && !ecosystem.is_overrun(&state) {
        for edit in ecosystem.edits(&state) {
            label += &format!("after tick {}: {edit:?}\n", state.tick);
            let (result, is_made) = (real::edit(&mut run, &edit), world.edit(&edit));
            assert_eq!(result.is_ok(), is_made, "{result:?} in {label}");
            assert_agree(&run, &world, &label);
            seen.add_edit(&edit, is_made);
        }
        run.step().unwrap();
        world.step().unwrap();
        state = assert_agree(&run, &world, &label);
        seen.animal_ticks += state.animals.len();
    }
    seen.add_end(&state);
}
