//! Fire crosses a square forest once the trees are denser than 0.5927, the threshold of site
//! percolation. At that density it does so half of the time, whatever the size.

use super::assert_near;
use crate::real::{from_toml, measure, run_to};

const FOREST: &str = "
    size = '48x48'
    edges = 'wall'
    grass = 'none'
    parameters.density = 0

    [layers.forest]
    start = 'chance(density) * if(x == 0, 2, 1)'
    next = 'if(forest == 2, 3, forest + (forest == 1 and around4(forest == 2)))'

    [measures]
    burning = 'count(cells, forest == 2)'
    crossed = 'count(cells, forest > 1 and x == width - 1) > 0'";

fn share_of_crossings(density: f64, seeds: u64) -> f64 {
    let forest = from_toml(FOREST).with_setting("density", density).unwrap();
    let crosses = |seed| {
        let mut run = run_to(0, forest.clone().with_seed(seed));
        while measure(&run, "burning") > 0.0 {
            run.seek(run.tick() + 20).unwrap();
        }
        measure(&run, "crossed")
    };
    (0..seeds).map(crosses).sum::<f64>() / seeds as f64
}

#[test]
fn fire_crosses_from_the_threshold_on() {
    // Four standard errors, which is as much as 0.008 in density would do.
    assert_near(share_of_crossings(0.5927, 400), 0.5, 0.1, "at the threshold");
    assert_near(share_of_crossings(0.52, 50), 0.0, 0.06, "below it");
    assert_near(share_of_crossings(0.66, 50), 1.0, 0.06, "above it");
}
