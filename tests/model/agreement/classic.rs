//! Random cases with the classic sheep and wolves.

use std::ops::Range;

use pasture::Run;

use super::assert_agree;
use crate::{
    cases::Dice,
    real,
    reference::{CLASSIC_EVENTS, Start, State, World},
};

/// Wolves can double in every tick.
const MOST_WOLVES: u64 = 4000;

#[test]
fn on_the_smallest_grid() {
    compare_cases(0..60, 40, |_| (3, 3));
}

#[test]
fn on_small_grids() {
    compare_cases(100..260, 60, |dice| (dice.between(3, 24), dice.between(3, 24)));
}

#[test]
fn on_tall_grids() {
    compare_cases(300..330, 30, |dice| (dice.between(3, 8), dice.between(60, 200)));
}

#[test]
fn on_widths_around_one_word() {
    compare_cases(400..500, 30, |dice| (dice.between(62, 66), dice.between(3, 20)));
}

#[test]
fn on_widths_around_two_words() {
    compare_cases(500..560, 30, |dice| (dice.between(127, 129), dice.between(3, 14)));
}

#[test]
fn on_widths_around_three_words() {
    compare_cases(600..660, 30, |dice| (dice.between(191, 193), dice.between(3, 10)));
}

#[test]
fn on_grids_of_over_a_thousand_words() {
    compare_cases(700..710, 8, |dice| (dice.between(690, 710), dice.between(100, 130)));
}

#[test]
fn on_narrow_grids_of_over_a_thousand_words() {
    compare_cases(800..810, 12, |dice| (dice.between(3, 20), dice.between(1030, 1200)));
}

/// What a group of cases has exercised, since two empty worlds would agree too.
#[derive(Debug, Default)]
struct Coverage {
    ticks: u64,
    edits: usize,
    events: [u64; 9],
    largest_crowd: usize,
}

fn compare_cases(cases: Range<u64>, ticks: u64, size: fn(&mut Dice) -> (usize, usize)) {
    let mut coverage = Coverage::default();
    for case in cases {
        let mut dice = Dice::new(case);
        let (width, height) = size(&mut dice);
        let start = dice.start(width, height);
        let label = format!("case {case}, {:?}, {:?}", start.space, start.settings);
        compare_case(&start, ticks, dice, &label, &mut coverage);
    }
    println!("{coverage:?}");
    assert!(!coverage.events.contains(&0), "some event never happened: {coverage:?}");
    assert!(coverage.edits > 0, "no edit was made");
    assert!(coverage.largest_crowd > 16, "no cell was crowded: {coverage:?}");
}

fn compare_case(start: &Start, ticks: u64, mut dice: Dice, label: &str, seen: &mut Coverage) {
    let mut run = Run::new(real::scenario(start)).unwrap();
    let mut world = World::new(start).unwrap();
    let mut state = assert_agree(&run, &world, label);
    while state.tick < ticks && run.count("wolves").unwrap() <= MOST_WOLVES {
        for edit in dice.edits(start.space, &state) {
            real::edit(&mut run, &edit).unwrap();
            assert!(world.edit(&edit));
            assert_agree(&run, &world, &format!("{label}, after {edit:?}"));
            seen.edits += 1;
        }
        run.step().unwrap();
        world.step().unwrap();
        state = assert_agree(&run, &world, label);
        seen.largest_crowd = seen.largest_crowd.max(largest_crowd(&state));
    }
    seen.ticks += state.tick;
    for (total, event) in seen.events.iter_mut().zip(CLASSIC_EVENTS) {
        *total += state.events[event];
    }
}

fn largest_crowd(state: &State) -> usize {
    let agents = state.agents();
    let groups = agents.chunk_by(|a, b| (a.cell, a.kind) == (b.cell, b.kind));
    groups.filter(|group| group[0].kind == 0).map(<[_]>::len).max().unwrap_or(0)
}
