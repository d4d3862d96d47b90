//! The classic sheep, wolves and zombies.

use pasture::Edges;

use super::assert_means;
use crate::real::{bundled, counts, run_to, torus};

const TABLE_RUNS: u64 = 20_000;
const SEEDS: u64 = 400;

const CLASSIC: &str = "
    tick | grass          | sheep          | wolves         | zombies
       1 | 668.06 ± 26.60 | 358.69 ± 13.41 |  21.00 ±  0.00 |
       2 | 537.21 ± 26.07 | 462.49 ± 24.96 |  22.00 ±  0.00 |
       3 | 458.79 ± 28.48 | 562.49 ± 33.17 |  23.00 ±  0.00 |
       6 | 227.90 ± 29.35 | 728.12 ± 42.47 |  11.30 ±  2.51 |
      10 |  60.85 ± 19.59 | 784.26 ± 41.40 |  10.28 ±  2.52 |
      25 |                | 772.26 ± 43.15 |   7.04 ±  1.44 |
      50 |                | 771.49 ± 43.59 |   6.66 ±  1.08 |";

const MEADOW: &str = "
    tick | grass          | sheep          | wolves         | zombies
       1 | 925.10 ± 26.12 | 245.21 ±  9.02 |  21.96 ±  0.95 |
       2 | 913.96 ± 21.19 | 276.75 ± 19.77 |  23.85 ±  1.36 |
       3 | 940.00 ± 19.16 | 330.31 ± 27.40 |  25.98 ±  1.78 |
       6 | 875.16 ± 24.40 | 503.10 ± 46.19 |  21.18 ±  4.84 |
      10 | 737.59 ± 35.71 | 673.65 ± 52.39 |  27.80 ±  7.65 |
      25 | 655.05 ± 48.67 | 444.50 ± 60.72 |  63.78 ± 22.97 |
      50 | 742.91 ± 59.13 | 466.02 ± 66.97 | 130.70 ± 48.25 |";

const ZOMBIES: &str = "
    tick | grass          | sheep          | wolves         | zombies
       1 | 736.95 ± 28.63 |                |                |   7.98 ±  3.34
       2 | 619.82 ± 28.66 |                |                |  19.33 ±  5.52
       3 | 588.38 ± 30.50 |                |                |  30.64 ±  7.42
       6 | 478.49 ± 34.75 |                |                |  72.60 ± 13.68
      10 | 348.02 ± 38.13 |                |                | 139.25 ± 22.00
      25 |  66.69 ± 24.31 |                |                | 296.00 ± 35.00
      50 |  12.75 ±  8.52 |                |                | 327.30 ± 36.59";

const WALLED: &str = "
    tick | grass          | sheep          | wolves         | zombies
       1 | 133.62 ± 11.18 |  77.30 ±  4.89 |  13.00 ±  0.00 |
       2 | 123.28 ± 11.55 |  94.71 ±  7.19 |  14.00 ±  0.00 |
       3 | 111.32 ± 11.94 |  98.34 ±  9.51 |  15.00 ±  0.00 |   1.19 ±  1.49
       6 |  83.10 ± 13.57 | 108.74 ± 12.11 |  16.12 ±  1.30 |   2.81 ±  2.79
      10 |  57.85 ± 14.09 | 106.54 ± 13.17 |  18.88 ±  1.68 |   5.36 ±  4.65
      25 |  41.88 ± 14.04 |  69.61 ± 17.05 |  29.78 ±  2.84 |  18.74 ± 12.79
      50 |  51.82 ± 21.92 |  20.47 ± 14.74 |  46.64 ±  6.31 |  79.84 ± 35.78";

#[test]
fn classic_has_the_expected_means() {
    assert_means(&bundled("classic"), CLASSIC, TABLE_RUNS, SEEDS);
}

#[test]
fn meadow_has_the_expected_means() {
    assert_means(&bundled("meadow"), MEADOW, TABLE_RUNS, SEEDS);
}

#[test]
fn zombies_have_the_expected_means() {
    assert_means(&bundled("zombies"), ZOMBIES, TABLE_RUNS, SEEDS);
}

#[test]
fn a_walled_world_has_the_expected_means() {
    let settings = "grass.rule=B357/S135 grass.regrow_chance=0.05 sheep.count=60 wolves.count=12 \
        sheep.birth_chance=0.5 sheep.starve_after=3 wolves.pack_radius=2 zombies.rise_chance=0.004";
    assert_means(&torus(24, 16, settings).with_edges(Edges::Wall), WALLED, TABLE_RUNS, SEEDS);
}

#[test]
fn grass_sheep_and_wolves_last_in_the_meadow() {
    for seed in 0..5 {
        let run = run_to(5000, bundled("meadow").with_seed(seed));
        let [grass, sheep, wolves, _] = counts(&run);
        assert!(grass > 0 && sheep > 0 && wolves > 0, "seed {seed}: {run:?}");
    }
}
