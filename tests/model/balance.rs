//! The events account for every change in a population.

use pasture::{Counts, Edges, Events, Run, Scenario};

use crate::real::{self, bundled, run_to, torus};

/// Sheep, wolves and zombies. The events are totals, so what holds from the start to every tick
/// also holds from each tick to the next.
fn accounted_for(start: Counts, events: Events) -> [u64; 3] {
    let wolves_gained = events.wolves_born + events.wolves_arrived;
    [
        start.sheep + events.sheep_born - events.sheep_starved - events.sheep_eaten,
        start.wolves + wolves_gained - events.wolves_starved - events.wolves_lonely,
        start.zombies + events.zombies_risen + events.zombies_bitten,
    ]
}

fn assert_balanced(scenario: Scenario) -> Run {
    let mut run = run_to(0, scenario);
    let start = run.counts();
    for _ in 0..300 {
        run.step().unwrap();
        let Counts { sheep, wolves, zombies, .. } = run.counts();
        assert_eq!([sheep, wolves, zombies], accounted_for(start, run.events()), "{run:?}");
        assert_eq!(run.agents().len() as u64, sheep + wolves + zombies, "{run:?}");
    }
    run
}

#[test]
fn in_the_bundled_scenarios() {
    for name in ["classic", "meadow", "outbreak", "zombies"] {
        let run = assert_balanced(bundled(name).with_seed(3));
        assert_ne!(run.events(), Events::default(), "nothing happened in {name}");
    }
}

#[test]
fn with_every_kind_of_event() {
    let settings = "grass.rule=B3/S12345 grass.regrow_chance=2% sheep.count=300 wolves.count=40 \
        wolves.birth_chance=0.4 wolves.starve_after=8 wolves.max_lonely=3 zombies.rise_chance=0.1%";
    for edges in [Edges::Wrap, Edges::Wall] {
        let run = assert_balanced(torus(70, 30, settings).with_edges(edges));
        assert!(!real::events(&run).contains(&0), "{:?}", run.events());
    }
}
