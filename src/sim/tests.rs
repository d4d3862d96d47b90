//! What must not change a run: storage order, instruction set and threads.

use rand::seq::SliceRandom;

use super::{
    Simulation,
    components::{Sheep, Wolf, Zombie},
    resources::Rules,
};
use crate::{
    grid::{Edges, Size, simd::Vectors},
    model::{Scenario, Snapshot},
};

fn busy(width: u64, height: u64, edges: Edges, rule: &str) -> Scenario {
    let mut scenario = Scenario::new(Size::new(width, height).unwrap()).with_edges(edges);
    let counts =
        format!("sheep.count={} wolves.count={}", width * height / 15, width * height / 40);
    let rest = "wolves.birth_chance=0.5 wolves.starve_after=9 zombies.rise_chance=0.1% \
                grass.regrow_chance=1% sheep.birth_chance=0.9";
    for pair in format!("grass.rule={rule} {counts} {rest}").split_whitespace() {
        let (key, value) = pair.split_once('=').unwrap();
        scenario = scenario.with_setting(key, value).unwrap();
    }
    scenario
}

fn after(ticks: u64, mut simulation: Simulation) -> Snapshot {
    (0..ticks).for_each(|_| simulation.step().unwrap());
    let mut state = simulation.snapshot();
    state.sheep.sort();
    state.wolves.sort();
    state
}

#[test]
fn storage_order_changes_nothing() {
    let scenario = busy(80, 25, Edges::Wrap, "B3/S12345");
    let mut shuffled = Simulation::start(&scenario).unwrap();
    for _ in 0..60 {
        let mut state = shuffled.snapshot();
        state.sheep.shuffle(&mut rand::rng());
        state.wolves.shuffle(&mut rand::rng());
        shuffled = Simulation::resume(state);
        shuffled.step().unwrap();
    }
    let expected = after(60, Simulation::start(&scenario).unwrap());
    assert!(expected.events.wolves_born > 0 && expected.events.zombies_bitten > 0);
    assert_eq!(after(0, shuffled), expected);
}

#[test]
fn every_instruction_set_gives_the_same_run() {
    for (width, height) in [(3, 3), (80, 25), (127, 9), (512, 150), (1000, 70)] {
        for (edges, rule) in [(Edges::Wrap, "B3/S23"), (Edges::Wall, "B0357/S1358")] {
            let scenario = busy(width, height, edges, rule);
            let expected = after(12, Simulation::start(&scenario).unwrap());
            for vectors in Vectors::all() {
                let mut simulation = Simulation::start(&scenario).unwrap();
                simulation.world.resource_mut::<Rules>().vectors = vectors;
                assert!(after(12, simulation) == expected, "{vectors:?} on {width}x{height}");
            }
        }
    }
}

#[test]
fn one_two_and_five_threads_give_the_same_run() {
    // Large enough that five threads each get a share of the planes and of the sheep.
    for (edges, rule) in [(Edges::Wrap, "B3/S23"), (Edges::Wall, "B3/S12345")] {
        let scenario = busy(3300, 3201, edges, rule);
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| after(3, Simulation::start(&scenario).unwrap()))
        });
        assert!(one == two && one == five);
    }
}

#[test]
fn every_agent_is_an_entity_and_the_unused_are_let_go() {
    let crowd = Scenario::new(Size::default()).with_setting("sheep.count", 50_000).unwrap();
    let crowd = crowd.with_setting("zombies.rise_chance", "2%").unwrap();
    let mut simulation = Simulation::start(&crowd).unwrap();
    assert_eq!(simulation.world.query::<&Sheep>().iter(&simulation.world).count(), 50_000);
    (0..20).for_each(|_| simulation.step().unwrap());

    let (counts, world) = (simulation.counts(), &mut simulation.world);
    assert!((counts.sheep..10_000).contains(&(world.query::<&Sheep>().iter(world).count() as u64)));
    assert!(world.query::<&Wolf>().iter(world).count() as u64 >= counts.wolves);
    assert_eq!(world.query::<&Zombie>().iter(world).count() as u64, counts.zombies);
}
