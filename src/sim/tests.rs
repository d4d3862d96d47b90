//! What must not change a run: storage order, instruction set and threads.

use super::{
    Simulation,
    herd::{Energy, Id, Loneliness},
};
use crate::{
    grid::{Edges, Size, simd},
    model::{
        Edit, Scenario, Snapshot,
        columns::{Measure, Tallied},
    },
};

const CLASSIC: &str = "
    grass.regrow_chance = '1%'
    zombies.rise_chance = '0.1%'
    sheep = { count = MANY, birth_chance = 0.9 }
    wolves = { count = FEW, birth_chance = 0.5, starve_after = 9 }";

/// Every key at once.
const EVERYTHING: &str = "
    grass = { regrow_after = 5, regrow_chance = '1%' }
    zombies.rise_chance = '0.1%'

    [species.hares]
    count = MANY
    energy = '2..9'
    speed = 1.3
    straight_chance = 0.5
    vision = 1.5
    seeks = ['grass']
    flees = ['foxes']
    one_per_cell = true
    eats = { grass = 3.1 }
    cost = 0.3
    step_cost = 0.2
    vision_cost = 0.1
    max_energy = 12
    max_age = 25
    birth_chance = 0.3
    breed_energy = 4
    breed_age = 1
    litter = 3
    evolves = { speed = 0.3, vision = 0.5, birth_chance = 0.05, breed_energy = 1 }

    [species.foxes]
    count = FEW
    energy = 9
    directions = 4
    eats = { hares = 4, mice = 1 }
    cost = 0.7
    death_chance = 0.02
    pack_radius = 3
    max_lonely = 4
    birth_chance = 0.1
    young = 'mice'
    arrive_above = 5
    infects = { mice = 0.5 }

    [species.mice]
    count = MANY
    eats = ['grass']
    shares_food = true
    starve_after = 3
    breeding = 'neighbours'
    birth_chance = 0.5
    fed_parents = true
    becomes = { hares = 0.05 }

    [zones.den]
    area = '0,0:1,1'
    closed_to = ['foxes', 'grass']
    counts = ['hares']

    [interventions]
    cull = { at = 1, every = 7, remove = 'hares', amount = '10%' }
    stock = { at = 2, every = 9, add = 'foxes', amount = 3 }
    drought = { at = 1, every = 11, lasts = 4, set = { 'grass.regrow_after' = 9 } }";

fn busy(text: &str, width: u64, height: u64, edges: Edges, rule: &str) -> Scenario {
    let [many, few] = [15, 40].map(|cells_each| (width * height / cells_each).to_string());
    let text = text.replace("MANY", &many).replace("FEW", &few);
    let scenario = Scenario::from_toml(&format!("size = '{width}x{height}'{text}")).unwrap();
    scenario.with_edges(edges).with_setting("grass.rule", rule).unwrap()
}

fn start(scenario: &Scenario) -> Simulation {
    Simulation::start(scenario, false)
}

/// The state, and the means and counts that would be reported.
fn after(ticks: u64, mut simulation: Simulation) -> (Snapshot, Vec<Option<f64>>) {
    (0..ticks).for_each(|_| simulation.step().unwrap());
    let measures = Measure::all(simulation.settings()).map(|it| simulation.measure(it));
    (simulation.snapshot(), measures.collect())
}

#[test]
fn storage_order_changes_nothing() {
    for (text, kinds_of_event) in [(CLASSIC, 9), (EVERYTHING, 18)] {
        let scenario = busy(text, 80, 25, Edges::Wrap, "B3/S12345");
        let mut shuffled = start(&scenario);
        for _ in 0..60 {
            let mut state = shuffled.snapshot();
            for herd in &mut state.herds {
                let mut rows: Vec<usize> = (0..herd.len()).collect();
                rows.sort_by_key(|&row| super::mix(state.tick << 32 | row as u64));
                *herd = rows.into_iter().map(|row| herd.get(row)).collect();
            }
            shuffled = Simulation::resume(state);
            shuffled.step().unwrap();
        }
        let expected = after(60, start(&scenario));
        let happened = Tallied::all(&scenario.settings).filter(|&it| expected.0.events.get(it) > 0);
        assert!(happened.count() >= kinds_of_event, "{:?}", expected.0.events);
        assert!(after(0, shuffled) == expected);
    }
}

#[test]
fn every_instruction_set_gives_the_same_run() {
    for (width, height) in [(3, 3), (80, 25), (127, 9), (300, 40), (512, 150), (1000, 70)] {
        for (text, edges, rule) in [
            (CLASSIC, Edges::Wrap, "B3/S23"),
            (CLASSIC, Edges::Wall, "B0357/S1358"),
            (EVERYTHING, Edges::Wrap, "B3/S12345"),
        ] {
            let scenario = busy(text, width, height, edges, rule);
            let expected = after(12, start(&scenario));
            simd::with_each_level(|level| {
                assert!(after(12, start(&scenario)) == expected, "{level:?} on {width}x{height}");
            });
        }
    }
}

#[test]
fn one_two_and_five_threads_give_the_same_run() {
    // Large enough that five threads each get a share of the planes and of the animals.
    for (text, edges, rule) in [
        (CLASSIC, Edges::Wrap, "B3/S23"),
        (CLASSIC, Edges::Wall, "B3/S12345"),
        (EVERYTHING, Edges::Wall, "B3/S12345"),
    ] {
        let scenario = busy(text, 3300, 3201, edges, rule);
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| after(3, start(&scenario)))
        });
        assert!(one == two && one == five);
    }
}

#[test]
fn regrouping_a_great_herd_changes_nothing() {
    let scenario = busy(CLASSIC, 2100, 2000, Edges::Wrap, "B3/S12345");
    // A herd that has just been resumed is not yet due to be regrouped.
    let resumed = |simulation| Simulation::resume(after(1, simulation).0);
    assert!(
        after(0, (0..4).fold(start(&scenario), |it, _| resumed(it))) == after(4, start(&scenario))
    );
}

#[test]
fn a_restart_gives_the_same_run_as_a_start() {
    let everything = busy(EVERYTHING, 80, 25, Edges::Wrap, "B3/S12345");
    let bundled = ["food-chain", "evolution", "meadow", "wolf-sheep", "chase", "classic"];
    let scenarios = bundled.map(|name| Scenario::load(name).unwrap());
    let mut used = start(&everything);
    for scenario in scenarios.iter().chain([&everything]).cycle().take(14) {
        used = used.restart(scenario);
        (0..20).for_each(|_| used.step().unwrap());
        assert!(used.snapshot() == after(20, start(scenario)).0, "{}", scenario.name);
    }
}

fn entities_with<C: bevy_ecs::component::Component>(simulation: &mut Simulation) -> u64 {
    simulation.world.query::<&C>().iter(&simulation.world).count() as u64
}

#[test]
fn every_animal_is_an_entity_and_the_unused_are_let_go() {
    let crowd = Scenario::new(Size::default()).with_setting("sheep.count", 50_000).unwrap();
    let mut simulation = start(&crowd);
    assert_eq!(entities_with::<Id>(&mut simulation), 50_000);
    (0..20).for_each(|_| simulation.step().unwrap());

    let animals = simulation.agents().count() as u64;
    assert!((animals..10_000).contains(&entities_with::<Id>(&mut simulation)));
}

#[test]
fn a_species_has_only_the_components_that_it_uses() {
    let mut simulation = start(&Scenario::load("classic").unwrap());
    assert_eq!(entities_with::<Loneliness>(&mut simulation), 20);
    assert_eq!(entities_with::<Energy>(&mut simulation), 0);
    simulation.apply(&Edit::set("sheep.cost", 1)).unwrap();
    assert_eq!(entities_with::<Energy>(&mut simulation), 200);
}
