//! The drawing functions have the right distributions, and each formula has luck of its own.

use pasture::Run;

use super::assert_near;
use crate::real::{from_toml, measure, run_to};

const DRAWS: f64 = 40_000.0;

/// The mean, the variance and the third central moment.
const MOMENTS: [(&str, [f64; 3]); 13] = [
    ("random()", [0.5, 1.0 / 12.0, 0.0]),
    ("chance(30%)", [0.3, 0.21, 0.084]),
    ("uniform(-2, 4)", [1.0, 3.0, 0.0]),
    ("randint(1, 6)", [3.5, 35.0 / 12.0, 0.0]),
    ("randint(-1.5, 1.5)", [0.0, 2.0 / 3.0, 0.0]),
    ("normal(3, 2)", [3.0, 4.0, 0.0]),
    ("poisson(0.2)", [0.2; 3]),
    ("poisson(7)", [7.0; 3]),
    ("poisson(500)", [500.0; 3]),
    ("poisson(501)", [501.0; 3]),
    ("neighbour(x) - x", [0.0, 0.75, 0.0]),
    // Two calls, and one call on two cells, are independent.
    ("random() - random()", [0.0, 1.0 / 6.0, 0.0]),
    ("around4(normal(0, 1))", [0.0, 4.0, 0.0]),
];

#[test]
fn each_function_has_the_right_moments() {
    // Only every third cell counts, so that none is at an edge or shares a neighbour with another.
    let is_apart = "mod(x, 3) == 1 and mod(y, 3) == 1";
    for (formula, [mean, variance, third]) in MOMENTS {
        let text = format!("size = '600x600'\ngrass = 'none'\nlayers.v.start = '{formula}'");
        let run = run_to(0, from_toml(&text).with_seed(1));
        for (power, expected) in [(1, 0.0), (2, variance), (3, third)] {
            let term = vec![format!("(v - {mean})"); power].join(" * ");
            let [found, deviation] =
                ["mean", "sd"].map(|it| measure(&run, &format!("{it}(cells, {term}, {is_apart})")));
            let margin = 4.5 * deviation / DRAWS.sqrt();
            assert_near(found, expected, margin, &format!("moment {power} of {formula}"));
        }
    }
}

const LUCK: &str = "
    size = '12x9'
    grass = 'none'
    globals = { wind.next = 'random()', rain.next = 'random()' }
    layers = { dust.next = 'random()', dew.next = 'random()' }

    [species.moths]
    count = 200
    attributes = { mood.next = 'random()', size.next = 'random()' }
    prefers = 'random()'
    death_chance = '0.1 * random()'";

/// Each key with a sum that shows what it drew.
const KEYS: [(&str, &str); 6] = [
    ("wind.next", "wind"),
    ("rain.next", "rain"),
    ("dust.next", "sum(cells, dust * (x + 12 * y))"),
    ("dew.next", "sum(cells, dew * (x + 12 * y))"),
    ("moths.attributes.mood.next", "sum(moths, mood * (x + 12 * y))"),
    ("moths.attributes.size.next", "sum(moths, size * (x + 12 * y))"),
];

#[test]
fn changing_one_formula_leaves_the_draws_of_the_others() {
    let sums = |run: Run| KEYS.map(|(_, sum)| measure(&run, sum));
    let control = sums(run_to(10, from_toml(LUCK).with_seed(1)));
    assert!(control.chunks(2).all(|pair| pair[0] != pair[1]), "like formulas drew alike");
    for (changed, _) in KEYS {
        let scenario = from_toml(LUCK).with_setting(changed, "normal(poisson(3), random())");
        let treatment = sums(run_to(10, scenario.unwrap().with_seed(1)));
        for (n, (key, _)) in KEYS.into_iter().enumerate() {
            assert_eq!(treatment[n] == control[n], key != changed, "{key} after {changed}");
        }
    }
}
