//! A population with rates by age grows as its Leslie matrix says.

use super::assert_near;
use crate::real::{from_toml, measure, run_to};

const FOUNDERS: f64 = 40_000.0;

/// For each age at the end of a tick: the chance to have lived through it, and the young in it.
const SURVIVAL: [f64; 4] = [0.0, 0.5, 0.8, 0.6];
const FERTILITY: [f64; 4] = [0.0, 0.6, 1.8, 1.5];

const HERD: &str = "
    size = '9x9'
    grass = 'none'

    [species.deer]
    count = 40000
    speed = 0
    death_chance = '1 - item(age, 0, 0.5, 0.8, 0.6, 0)'
    birth_chance = 'item(age, 0, 0.6, 0.9, 0.5)'
    litter = 'item(age, 0, 1, poisson(2), 3)'";

fn projected(ages: [f64; 4]) -> [f64; 4] {
    let mut next = [0.0; 4];
    for age in 1..4 {
        next[age] = ages[age - 1] * SURVIVAL[age];
        next[0] += next[age] * FERTILITY[age];
    }
    next
}

/// The root of the Euler–Lotka equation `0.3/λ + 0.72/λ² + 0.36/λ³ = 1`.
const GROWTH: f64 = 1.174_2;

#[test]
fn each_age_follows_the_matrix() {
    let mut run = run_to(0, from_toml(HERD).with_seed(1));
    let (mut ages, mut totals) = ([FOUNDERS, 0.0, 0.0, 0.0], vec![FOUNDERS]);
    for tick in 1..=14 {
        run.step().unwrap();
        ages = projected(ages);
        for (age, expected) in ages.into_iter().enumerate() {
            let found = measure(&run, &format!("count(deer, age == {age})"));
            assert_near(found, expected, expected * 0.04, &format!("age {age} at tick {tick}"));
        }
        assert_eq!(measure(&run, "highest(deer, age)"), f64::from(tick.min(3)));
        totals.push(measure(&run, "count(deer)"));
    }
    assert_near((totals[14] / totals[8]).powf(1.0 / 6.0), GROWTH, 0.005, "the growth");
}
