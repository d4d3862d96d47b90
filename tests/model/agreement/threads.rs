//! A world with formulas that is large enough to be shared among threads.

use pasture::Run;
use rayon::ThreadPoolBuilder;

use super::assert_agree;
use crate::{real, reference::World};

const CROWD: &str = "
    size = '330x210'
    grass = { rule = 'still', density = 'moist', regrow_chance = 'moist / 50' }
    globals.level = { next = 'sd(cells, moist * random()) + mean(voles, size)' }
    layers.moist = { start = 'random()', next = 'moist + around4(owls, 2) / 9', diffuse = 0.4 }
    layers.seeds = { start = 1, next = 'neighbour(seeds, moist) + here(voles, size) / level' }

    [species.voles]
    count = 70000
    scatter_on = 'moist'
    energy = 'normal(5, 1)'
    attributes.size = { start = 'random()', next = 'size + meal / 7', born = 'mate.size * random()' }
    prefers = 'seeds - turn / 3 + random()'
    eats = { seeds = 'size', grass = 1 }
    bite = 'size / 2'
    leaves = { moist = 'size / 10' }
    cost = 'size^0.75'
    death_chance = 'voles / 30'
    mate = 'size > 0.5'
    birth_chance = 'logistic(-energy / 2)'
    litter = 'poisson(1)'
    becomes = { owls = 'size / 500' }

    [species.owls]
    count = 2000
    one_per_cell = true
    vision = 2
    jumps = 'area'
    prefers = 'voles - distance / 4'
    eats = ['voles']

    [measures]
    stock = 'sum(cells, seeds, not grass)'";

#[test]
fn with_any_number_of_threads() {
    let pools = [1, 2, 5].map(|n| ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    let begin = || Run::new(real::from_toml(CROWD).with_seed(1)).unwrap();
    let mut runs = pools.each_ref().map(|pool| pool.install(begin));
    let mut world = World::new(&real::start(&runs[0])).unwrap();
    assert_agree(&runs[0], &world, "the start");
    for _ in 0..2 {
        world.step().unwrap();
        for (pool, run) in pools.iter().zip(&mut runs) {
            pool.install(|| run.step()).unwrap();
            assert_agree(run, &world, &format!("{pool:?}"));
        }
    }
    assert!(runs[0].count("voles").unwrap() > 50_000 && runs[0].count("voles_born").unwrap() > 0);
}
