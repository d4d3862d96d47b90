//! Diffusion keeps its total, evens out, and spreads as a random walk does.

use super::assert_near;
use crate::real::{from_toml, measure, run_to};

/// With a lake, a cape, and a cell that is an island of its own at the top right.
const COAST: &str = "
[layers.land]
map = '''
ncols 7
nrows 5
cellsize 1
NODATA_value -9
-9 -9  1  1  1 -9  1
-9  1  1  1  1 -9 -9
 1  1 -9 -9  1  1 -9
 1  1  1  1  1  1 -9
-9  1 -9 -9  1 -9 -9
'''";

#[test]
fn the_total_stays_at_walls_and_coasts() {
    for (edges, coast) in [("wrap", ""), ("wall", ""), ("wrap", COAST), ("wall", COAST)] {
        let dye = "layers.dye = { start = '100 * random()^4', diffuse = 'random()' }";
        let text = format!("size = '7x5'\nedges = '{edges}'\ngrass = 'none'\n{dye}{coast}");
        let mut run = run_to(0, from_toml(&text).with_seed(1));
        let total = measure(&run, "sum(cells, dye)");
        assert_eq!(measure(&run, "count(cells)"), if coast.is_empty() { 35.0 } else { 20.0 });
        for tick in [1, 10, 2000] {
            run.seek(tick).unwrap();
            assert_near(measure(&run, "sum(cells, dye)"), total, total * 1e-12, edges);
        }
        assert_near(measure(&run, "sd(cells, dye, around(1) > 0)"), 0.0, 1e-9, "what is uneven");
    }
}

/// Six of a cell's eight gifts go to another column, so the variance gains `0.75 · diffuse` a tick.
#[test]
fn a_drop_spreads_at_the_right_rate() {
    for diffuse in [0.1, 0.5, 1.0] {
        let dye = format!("layers.dye = {{ start = 'x == 30 and y == 25', diffuse = {diffuse} }}");
        let run = run_to(24, from_toml(&format!("size = '61x51'\ngrass = 'none'\n{dye}")));
        let variance = 0.75 * diffuse * 24.0;
        for (moment, expected) in [
            ("(x - 30)", 0.0),
            ("(y - 25)", 0.0),
            ("(x - 30) * (y - 25)", 0.0),
            ("(x - 30)^2", variance),
            ("(y - 25)^2", variance),
        ] {
            let found = measure(&run, &format!("sum(cells, dye * {moment})"));
            assert_near(found, expected, 1e-10, moment);
        }
    }
}
