//! What must not change a run: storage order, instruction set and threads.

use bevy_ecs::{prelude::*, system::RunSystemOnce};

use super::{
    Simulation,
    herd::{
        Herds,
        components::{Energy, Id, Loneliness, Position},
    },
    zombies::Zombie,
};
use crate::{
    grid::{Cell, Edges, Size, simd},
    model::{Edit, Scenario, Snapshot, SpeciesId, columns::EventColumn},
    random::mix,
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

fn stepped(ticks: u64, mut simulation: Simulation) -> Simulation {
    (0..ticks).for_each(|_| simulation.step().unwrap());
    simulation
}

fn after(ticks: u64, simulation: Simulation) -> Snapshot {
    stepped(ticks, simulation).snapshot()
}

#[test]
fn storage_order_changes_nothing() {
    for (text, kinds_of_event) in [(CLASSIC, 9), (EVERYTHING, 18)] {
        let scenario = busy(text, 80, 25, Edges::Wrap, "B3/S12345");
        let mut shuffled = start(&scenario);
        for _ in 0..60 {
            let mut state = shuffled.snapshot();
            for (animals, id) in state.herds.iter_mut().zip(0..) {
                let mut rows: Vec<usize> = (0..animals.len()).collect();
                rows.sort_by_key(|&row| mix(state.tick << 32 | row as u64));
                *animals = shuffled.herd(SpeciesId(id)).copy(rows.into_iter());
            }
            shuffled = Simulation::resume(state);
            shuffled.step().unwrap();
        }
        let expected = after(60, start(&scenario));
        let happened =
            EventColumn::all(&scenario.settings).filter(|&it| expected.events.get(it) > 0);
        assert!(happened.count() >= kinds_of_event, "{:?}", expected.events);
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
fn one_and_three_threads_give_the_same_run() {
    // Large enough that three threads each get a share of the planes and of the commonest species.
    for (text, edges, rule) in
        [(CLASSIC, Edges::Wrap, "B3/S23"), (EVERYTHING, Edges::Wall, "B3/S12345")]
    {
        let scenario = busy(text, 2600, 2451, edges, rule);
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| after(3, start(&scenario)))
        });
        assert!(one == three);
    }
}

#[test]
fn regrouping_a_large_herd_brings_neighbours_together_and_changes_nothing_else() {
    let text = "
        grass = { rule = 'B/S012345678', density = 0 }
        species.mice = { count = MANY, energy = '1..9', max_age = 99, death_chance = 0.4 }";
    let first_tick = stepped(1, start(&busy(text, 2100, 2000, Edges::Wrap, "B/S")));
    // Deaths make it due, which a herd that has just been resumed has not had.
    let resumed = Simulation::resume(first_tick.snapshot());
    let [regrouped, plain] = [first_tick, resumed].map(|mut simulation| {
        simulation.apply(&Edit::set("mice.death_chance", 0)).unwrap();
        stepped(1, simulation)
    });
    let leaps = |simulation: &Simulation| {
        let cells: Vec<Cell> = simulation.herd(SpeciesId(0)).cells().collect();
        cells.windows(2).filter(|pair| pair[0].y.abs_diff(pair[1].y) > 40).count()
    };
    assert!(10 * leaps(&regrouped) < leaps(&plain), "{} {}", leaps(&regrouped), leaps(&plain));
    assert!(regrouped.snapshot() == plain.snapshot());
}

#[test]
fn a_restart_gives_the_same_run_as_a_start() {
    let everything = busy(EVERYTHING, 80, 25, Edges::Wrap, "B3/S12345");
    let bundled = [
        "food-chain",
        "evolution",
        "meadow",
        "wolf-sheep",
        "chase",
        "outbreak",
        "zombies",
        "classic",
    ];
    let scenarios = bundled.map(|name| Scenario::load(name).unwrap());
    let mut used = start(&everything);
    for scenario in scenarios.iter().chain([&everything]).cycle().take(18) {
        used = stepped(20, used.restart(scenario));
        assert!(used.snapshot() == after(20, start(scenario)), "{}", scenario.name);
    }
}

fn entities_with<C: Component>(simulation: &mut Simulation) -> u64 {
    simulation.world.query::<&C>().iter(&simulation.world).count() as u64
}

#[test]
fn every_animal_is_an_entity_and_the_unused_are_let_go() {
    let crowd = Scenario::new(Size::default()).with_setting("sheep.count", 50_000).unwrap();
    let mut simulation = start(&crowd);
    assert_eq!(entities_with::<Id>(&mut simulation), 50_000);
    (0..20).for_each(|_| simulation.step().unwrap());

    let animals = simulation.snapshot().herds.iter().map(|herd| herd.len() as u64).sum();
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

#[test]
fn no_query_sees_a_dead_animal() {
    let mut simulation = stepped(30, start(&Scenario::load("classic").unwrap()));
    let sheep = simulation.count(SpeciesId(0).into());
    assert!(entities_with::<Id>(&mut simulation) > sheep as u64 + 100, "none waits to be reused");
    let rows = |herds: Herds<(&Id, &Position)>| herds.living(SpeciesId(0)).0.len();
    assert_eq!(simulation.world.run_system_once(rows).unwrap(), sheep);
}

#[test]
fn every_zombie_is_an_entity_and_the_plane_is_their_index() {
    let assert_indexed = |simulation: &mut Simulation| {
        let mut zombies = simulation.world.query::<&Zombie>();
        let mut cells: Vec<Cell> = zombies.iter(&simulation.world).map(|zombie| zombie.0).collect();
        cells.sort_unstable();
        assert!(cells.len() > 10 && cells == simulation.ground().zombies().to_list());
    };
    let scenario = Scenario::load("zombies").unwrap();
    let mut simulation = stepped(10, start(&scenario));
    let corner = Cell::new(0, 0);
    let place = Edit::PlaceZombie(corner);
    for edit in [Edit::Clear(corner, Cell::new(40, 12)), place.clone(), place, Edit::Erase(corner)]
    {
        simulation.apply(&edit).unwrap();
        assert_indexed(&mut simulation);
    }
    assert_indexed(&mut Simulation::resume(simulation.snapshot()));
    assert_indexed(&mut stepped(5, simulation.restart(&scenario)));
}
