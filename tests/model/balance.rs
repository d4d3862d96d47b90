//! The events account for every change in a population, and no energy comes from nowhere.

use std::collections::BTreeSet;

use pasture::{Edges, Run, Scenario};

use crate::{
    cases::Ecosystem,
    real::{self, bundled, run_to, torus},
    reference::{Seen, State, Table},
};

/// Sheep, wolves and zombies. The events are totals, so what holds from the start to every tick
/// also holds from each tick to the next.
fn accounted_for([_, sheep, wolves, zombies]: [u64; 4], run: &Run) -> [u64; 3] {
    let total = |names: &str| names.split(' ').map(|name| real::count(run, name)).sum::<u64>();
    [
        sheep + total("sheep_born") - total("sheep_starved sheep_eaten"),
        wolves + total("wolves_born wolves_arrived") - total("wolves_starved wolves_lonely"),
        zombies + total("zombies_risen zombies_bitten"),
    ]
}

fn assert_balanced(scenario: Scenario) -> Run {
    let mut run = run_to(0, scenario);
    let start = real::counts(&run);
    for _ in 0..300 {
        run.step().unwrap();
        let [_, sheep, wolves, zombies] = real::counts(&run);
        assert_eq!([sheep, wolves, zombies], accounted_for(start, &run), "{run:?}");
        assert_eq!(real::agents(&run).len() as u64, sheep + wolves + zombies, "{run:?}");
    }
    run
}

#[test]
fn in_the_bundled_scenarios() {
    for name in ["classic", "meadow", "outbreak", "zombies"] {
        let run = assert_balanced(bundled(name).with_seed(3));
        assert_ne!(real::events(&run), [0; 9], "nothing happened in {name}");
    }
}

#[test]
fn with_every_kind_of_event() {
    let settings = "grass.rule=B3/S12345 grass.regrow_chance=2% sheep.count=300 wolves.count=40 \
        wolves.birth_chance=0.4 wolves.starve_after=8 wolves.max_lonely=3 zombies.rise_chance=0.1%";
    for edges in [Edges::Wrap, Edges::Wall] {
        let run = assert_balanced(torus(70, 30, settings).with_edges(edges));
        assert!(!real::events(&run).contains(&0), "{:?}", real::events(&run));
    }
}

/// How often it happened between two states.
fn happened(before: &State, after: &State, event: &str) -> u64 {
    after.events[event] - before.events[event]
}

#[test]
fn in_random_ecosystems() {
    const GAINS: [&str; 4] = ["born", "arrived", "added", "gained"];
    const LOSSES: [&str; 7] =
        ["starved", "eaten", "lonely", "aged", "died_by_chance", "removed", "lost"];
    for case in 10_000..10_150 {
        let mut ecosystem = Ecosystem::of_any_size(case);
        let mut run = run_to(0, real::scenario(&ecosystem.start()));
        let mut after = real::state(&run);
        while after.tick < 30 && !ecosystem.is_overrun(&after) {
            for edit in ecosystem.edits(&after) {
                _ = real::edit(&mut run, &edit);
            }
            let before = real::state(&run);
            assert_eq!(before.events, after.events, "an edit counted in case {case}");
            run.step().unwrap();
            after = real::state(&run);
            let total = |name: &str, events: &[&str]| -> u64 {
                events.iter().map(|e| happened(&before, &after, &format!("{name}_{e}"))).sum()
            };
            for (s, name) in after.species.iter().enumerate() {
                let had = before.animals.iter().filter(|animal| animal.species == s).count() as u64;
                let has = run.count(name).unwrap();
                assert_eq!(had + total(name, &GAINS), has + total(name, &LOSSES), "case {case}");
            }
            let all = |event| after.species.iter().map(|name| total(name, &[event])).sum::<u64>();
            assert_eq!(all("gained"), all("lost"), "case {case}");
            let zombies = before.zombies.len() as u64 + total("zombies", &["risen", "bitten"]);
            assert_eq!(run.count("zombies").unwrap(), zombies, "case {case}");
        }
    }
}

fn energy<'a>(animals: impl IntoIterator<Item = &'a Seen>) -> f64 {
    animals.into_iter().map(|animal| animal.energy).sum()
}

/// Those of `before` that are still alive, as they were then.
fn survivors<'a>(before: &'a State, after: &State) -> Vec<&'a Seen> {
    let alive: BTreeSet<u64> = after.animals.iter().map(|animal| animal.id).collect();
    before.animals.iter().filter(|animal| alive.contains(&animal.id)).collect()
}

fn assert_near(found: f64, expected: f64, label: &str) {
    assert!(
        (found - expected).abs() <= 1e-9 * expected.abs(),
        "{label}: {found} is not {expected}"
    );
}

#[test]
fn births_and_changes_of_species_keep_all_energy_and_the_dead_take_theirs() {
    const CLOSED: &str = "energy=1..9 arrive_above=never eats=none cost=0 step_cost=0 \
        vision_cost=0 max_energy=never breeding=single";
    let mut births = 0;
    for case in 11_000..11_100 {
        let mut ecosystem = Ecosystem::of_any_size(case);
        let mut start = ecosystem.start();
        start.tables.retain(|(table, _)| *table != Table::Intervention);
        let mut scenario = real::scenario(&start);
        for name in real::species(&scenario) {
            let settings: Vec<_> = CLOSED.split(' ').map(|pair| format!("{name}.{pair}")).collect();
            scenario = real::with_settings(scenario, &settings.join(" "));
        }
        let mut run = run_to(0, scenario);
        let mut before = real::state(&run);
        while before.tick < 20 && !ecosystem.is_overrun(&before) {
            run.step().unwrap();
            let after = real::state(&run);
            let survivors = survivors(&before, &after);
            births += after.animals.len() - survivors.len();
            assert_near(energy(&after.animals), energy(survivors), &format!("case {case}"));
            before = after;
        }
    }
    assert!(births > 5000, "only {births} births");
}

/// The foxes go first, so that a rabbit is eaten with the energy that it was last seen with. A meal
/// covers a tick's costs, so that all who eat survive.
const FOOD_CHAIN: &str = r#"
    size = "40x30"
    grass = { rule = "B/S012345678", density = 0.3 }
    interventions.sowing = { at = 1, every = 1, add = "grass", amount = 60 }

    [species.foxes]
    count = 20
    energy = "5..20"
    eats = { rabbits = 7.5 }
    cost = 0.7
    speed = 2
    step_cost = 0.2
    birth_chance = 0.1
    breed_energy = 25

    [species.rabbits]
    count = 200
    energy = "0..10"
    eats = { grass = 4.25 }
    cost = 0.5
    vision = 1.5
    vision_cost = 0.1
    seeks = ["grass"]
    birth_chance = 0.3
    breed_energy = 8
    litter = 3
"#;

#[test]
fn energy_is_what_was_eaten_less_the_costs_and_the_dead() {
    let costs = [0.7 + 2.0 * 0.2, 0.5 + 1.5 * 0.1];
    let mut run = run_to(0, real::from_toml(FOOD_CHAIN).with_seed(1));
    let mut before = real::state(&run);
    for tick in 1..=150 {
        run.step().unwrap();
        let after = real::state(&run);
        assert!(after.grass.len() < 40 * 30, "no room was left to sow");
        let grazed = before.grass.len() + 60 - after.grass.len();
        let gains = 4.25 * grazed as f64 + 7.5 * happened(&before, &after, "rabbits_eaten") as f64;
        let kept = survivors(&before, &after).into_iter().map(|a| a.energy - costs[a.species]);
        assert_near(energy(&after.animals), kept.sum::<f64>() + gains, &format!("tick {tick}"));
        before = after;
    }
    for event in ["foxes_born", "foxes_starved", "rabbits_born", "rabbits_starved", "rabbits_eaten"]
    {
        assert!(before.events[event] > 0, "no {event}");
    }
}
