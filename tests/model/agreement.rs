//! The simulation and the reference agree in all that can be seen, at every tick.

use std::{fmt::Debug, ops::Range};

use pasture::Run;

use crate::{
    cases::Dice,
    real,
    reference::{DEFAULTS, Kind, Space, Start, State, World},
};

/// Wolves can double in every tick, and the reference compares every pair of them.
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

#[test]
fn on_the_bundled_scenarios() {
    for name in ["classic", "meadow", "soup", "zombies"] {
        let mut run = Run::new(real::bundled(name).with_seed(1)).unwrap();
        let mut world = World::new(&Start {
            space: Space { width: 80, height: 25, wraps: true },
            seed: 1,
            settings: DEFAULTS.map(|(key, _)| (key, run.setting(key).unwrap())).into(),
            grass: None,
            agents: Vec::new(),
        });
        for _ in 0..=200 {
            assert_agree(&run, &world, name);
            run.step().unwrap();
            world.step();
        }
    }
}

#[test]
fn on_the_defaults() {
    let run = Run::new(real::torus(3, 3, "")).unwrap();
    for (key, documented) in DEFAULTS {
        assert_eq!(run.setting(key).unwrap(), documented, "{key}");
    }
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
    let mut world = World::new(start);
    let mut state = assert_agree(&run, &world, label);
    while state.tick < ticks && run.counts().wolves <= MOST_WOLVES {
        for edit in dice.edits(start.space, &state) {
            run.edit(real::edit(start.space, &edit)).unwrap();
            world.edit(&edit);
            assert_agree(&run, &world, &format!("{label}, after {edit:?}"));
            seen.edits += 1;
        }
        run.step().unwrap();
        world.step();
        state = assert_agree(&run, &world, label);
        seen.largest_crowd = seen.largest_crowd.max(largest_crowd(&state));
    }
    seen.ticks += state.tick;
    for (total, in_this_case) in seen.events.iter_mut().zip(state.events) {
        *total += in_this_case;
    }
}

fn largest_crowd(state: &State) -> usize {
    let groups = state.agents.chunk_by(|a, b| (a.cell, a.kind) == (b.cell, b.kind));
    groups.filter(|group| group[0].kind == Kind::Sheep).map(<[_]>::len).max().unwrap_or(0)
}

fn assert_agree(run: &Run, world: &World, label: &str) -> State {
    let (real, reference) = (real::state(run), world.state());
    let place = format!("tick {} of {label}", reference.tick);
    assert_eq!(real.tick, reference.tick, "{place}");
    assert_same(&real.grass, &reference.grass, "grass", &place);
    assert_same(&real.agents, &reference.agents, "agents", &place);
    assert_eq!(real.counts, reference.counts, "counts at {place}");
    assert_eq!(real.events, reference.events, "events at {place}");
    reference
}

/// Shows only the first difference, since the lists can be very long.
fn assert_same<T: PartialEq + Debug>(real: &[T], reference: &[T], what: &str, place: &str) {
    let alike = real.iter().zip(reference).take_while(|(a, b)| a == b).count();
    assert_eq!(real.get(alike), reference.get(alike), "{what} at {place}");
}
