//! Each number of the basic model, by itself and at its default.

use pasture::{Cell, Run, Scenario};

use crate::real::{run_to, torus, zombies};

const SEEDS: std::ops::Range<u64> = 0..20;

fn bare(side: u64, settings: &str) -> Scenario {
    torus(side, side, settings).with_grass([]).unwrap()
}

#[test]
fn a_sheep_without_food_dies_in_its_second_tick() {
    let mut run = run_to(1, bare(9, "sheep.count=1"));
    assert_eq!((run.count("sheep").unwrap(), run.animals()[0].hunger), (1, 1));
    run.step().unwrap();
    assert_eq!((run.count("sheep").unwrap(), run.count("sheep_starved").unwrap()), (0, 1));
}

#[test]
fn a_lone_wolf_dies_in_its_sixth_tick() {
    let mut run = run_to(5, bare(9, "wolves.count=1"));
    assert_eq!((run.count("wolves").unwrap(), run.animals()[0].loneliness), (1, 5));
    run.step().unwrap();
    assert_eq!((run.count("wolves").unwrap(), run.count("wolves_lonely").unwrap()), (0, 1));
}

fn wolves_drawn_by(sheep: u64) -> u64 {
    let run = run_to(1, bare(30, &format!("sheep.count={sheep} sheep.birth_chance=0")));
    assert_eq!(run.count("sheep").unwrap(), sheep);
    run.count("wolves").unwrap()
}

#[test]
fn twenty_sheep_bring_no_wolf() {
    assert_eq!(wolves_drawn_by(20), 0);
}

#[test]
fn twenty_one_sheep_bring_one_wolf() {
    assert_eq!(wolves_drawn_by(21), 1);
}

/// On a 3×3 torus every free cell has all the sheep as neighbours, wherever they walk.
fn after_a_tick_among(sheep: u64, seed: u64) -> Run {
    run_to(1, bare(3, &format!("sheep.count={sheep}")).with_seed(seed))
}

#[test]
fn two_neighbours_give_a_lamb() {
    for seed in SEEDS {
        let run = after_a_tick_among(2, seed);
        let parents: Vec<_> = run.animals().into_iter().filter(|sheep| sheep.hunger == 1).collect();
        let free_cells = if parents[0].cell == parents[1].cell { 8 } else { 7 };
        assert_eq!(run.count("sheep_born").unwrap(), free_cells, "seed {seed}");
    }
}

#[test]
fn one_neighbour_gives_no_lamb() {
    for seed in SEEDS {
        assert_eq!(after_a_tick_among(1, seed).count("sheep").unwrap(), 1, "seed {seed}");
    }
}

#[test]
fn three_neighbours_give_no_lamb() {
    for seed in SEEDS {
        assert_eq!(after_a_tick_among(3, seed).count("sheep").unwrap(), 3, "seed {seed}");
    }
}

#[test]
fn zombies_never_move_or_die() {
    let settings = "sheep.count=100 wolves.count=30 zombies.rise_chance=2%";
    let mut run = run_to(0, torus(40, 25, settings));
    let mut before = Vec::new();
    for _ in 0..200 {
        run.step().unwrap();
        let now = zombies(&run);
        assert!(before.iter().all(|cell| now.binary_search(cell).is_ok()), "{run:?}");
        before = now;
    }
    assert!(before.len() > 10, "too few zombies to tell: {run:?}");
}

const LATTICE_SIDE: u16 = 900;

/// Cells that share no neighbour, so that each is a trial of its own.
fn lattice() -> impl Iterator<Item = Cell> {
    let places = || (0..LATTICE_SIDE).step_by(3);
    places().flat_map(move |y| places().map(move |x| Cell::new(x, y)))
}

fn assert_share_of_lattice(successes: u64, chance: f64) {
    let trials = lattice().count() as f64;
    let share = successes as f64 / trials;
    let standard_error = (chance * (1.0 - chance) / trials).sqrt();
    assert!((share - chance).abs() < 4.5 * standard_error, "{share} is not {chance}");
}

#[test]
fn two_percent_of_dying_grass_rises() {
    let side = LATTICE_SIDE.into();
    let scenario = torus(side, side, "zombies.rise_chance=2%").with_grass(lattice()).unwrap();
    let run = run_to(1, scenario);
    assert_eq!(run.count("grass").unwrap(), 0);
    assert_share_of_lattice(run.count("zombies_risen").unwrap(), 0.02);
}

#[test]
fn a_quarter_of_zombies_bite() {
    let side = LATTICE_SIDE.into();
    let lawn = torus(side, side, "grass.density=1 grass.rule=B/S012345678");
    let scenario = lattice().fold(lawn, |lawn, cell| lawn.with_zombie(cell).unwrap());
    assert_share_of_lattice(run_to(1, scenario).count("zombies_bitten").unwrap(), 0.25);
}
