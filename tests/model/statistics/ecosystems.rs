//! The scenarios that declare their own species.

use std::path::Path;

use pasture::Scenario;

use super::assert_means;
use crate::real::{bundled, with_settings};

const TABLE_RUNS: u64 = 2000;
const SEEDS: u64 = 300;

const WOLF_SHEEP: &str = "
    tick | grass            | sheep             | wolves
       1 | 1293.61  ± 25.15 |  95.838  ±  3.383 | 51.165 ±  1.929
       3 | 1285.17  ± 24.6  |  94.7185 ±  4.901 | 53.423 ±  3.479
      10 | 1266.9   ± 30.54 | 100.019  ±  7.962 | 55.267 ±  6.451
      30 | 1130.32  ± 77.88 | 135.377  ± 15.43  | 35.348 ±  7.45
     100 |  700.159 ± 66.27 | 230.815  ± 25.37  | 48.225 ± 13.55";

const WA_TOR: &str = "
    tick | grass | fish               | sharks
       1 | 0 ± 0 |  640.811 ±   8.812 |  65.994  ±  2.315
       3 | 0 ± 0 |  739.062 ±  17.39  |  76.9735 ±  4.826
      10 | 0 ± 0 | 1085.05  ±  55.8   | 121.23   ± 12.14
      30 | 0 ± 0 |  328.635 ±  94.14  | 231.103  ± 38.69
     100 | 0 ± 0 |  661.806 ± 309.3   | 121.083  ± 46.28";

const FOOD_CHAIN: &str = "
    tick | grass           | rabbits          | foxes             | eagles
       1 | 932.178 ± 20.96 | 309.945 ±  7.163 |  50.36  ±  0.9289 | 10      ± 0
       3 | 824.061 ± 20.23 | 375.036 ± 13.85  |  51.91  ±  1.783  | 10      ± 0
      10 | 511.578 ± 32.1  | 582.299 ± 23.07  |  56.265 ±  4.735  | 10.003  ± 0.0547
      30 | 479.168 ± 29.35 | 555.75  ± 25.55  | 101.49  ± 12.03   |  8.7645 ± 1.1
     100 | 702.654 ± 49.08 | 382.853 ± 28.24  | 202.086 ± 13.83   |  9.3185 ± 2.976";

const CHASE: &str = "
    tick | grass            | hares            | lynxes
       1 | 888.596 ± 22.32  | 155.781 ±  2.858 | 10      ± 0
       3 | 684.078 ± 22.25  | 171.776 ±  5.074 | 10      ± 0
      10 | 209.065 ± 25.61  | 241.477 ±  9.913 | 10.004  ± 0.06313
      30 |  35.61  ±  7.498 | 312.082 ± 10.79  | 10.2205 ± 0.5675
     100 | 155.664 ± 34.11  | 243.354 ± 14.14  | 13.298  ± 1.967";

const EVOLUTION: &str = "
    tick | grass           | sheep            | sheep_vision
       1 | 934.625 ± 21.41 | 194.299 ±  4.556 | 0.00193205 ± 0.001125
       3 | 836.02  ± 20.32 | 205.228 ±  7.89  | 0.00827725 ± 0.00223
      10 | 600.146 ± 28.05 | 276.735 ± 15.75  | 0.0310888  ± 0.004309
      30 | 273.365 ± 30.57 | 227.196 ± 15.84  | 0.102929   ± 0.01373
     100 | 101.212 ± 24.57 | 312.812 ± 23.35  | 0.543803   ± 0.06337";

const EPIDEMIC: &str = "
    tick | grass           | healthy         | sick              | immune
       1 | 863.131 ± 20.12 | 472.407 ±  5.94 |  34.384  ±  2.917 |   1.722  ±  1.326
       3 | 710.792 ± 18.8  | 447.042 ±  8.98 |  41.116  ±  5.453 |   5.9785 ±  2.284
      10 | 738.708 ± 22.45 | 399.225 ± 15.29 |  57.9675 ± 10.96  |  24.8475 ±  4.63
      30 | 654.252 ± 24.38 | 333.707 ± 35.65 |  94.545  ± 18.3   | 108.091  ± 16.08
     100 | 404.696 ± 21    | 235.656 ± 35.51 | 122.965  ± 23.72  | 529.862  ± 27.81";

const RESERVE: &str = "
    tick | grass            | sheep             | wolves
       1 | 1550.55  ± 27.65 |  96.1855 ±  3.27  | 51.173  ±  1.911
       3 | 1557.97  ± 27.11 |  95.6595 ±  5.055 | 53.224  ±  3.418
      10 | 1586.87  ± 32.71 | 103.336  ±  8.496 | 54.581  ±  6.468
      30 | 1511.26  ± 92.56 | 150.635  ± 16.39  | 29.5075 ±  6.733
     100 |  801.457 ± 61.96 | 306.851  ± 25.69  | 32.074  ± 11.8";

const REWILDING: &str = "
    tick | grass            | sheep           | wolves
     300 | 904.152 ± 105.8  | 170.318 ± 27.7  |  0      ±  0
     600 | 633.295 ±  36.13 | 268.098 ± 13.64 | 20      ±  0
     700 | 837.653 ±  78.71 | 184.287 ± 22.93 | 66.0683 ± 13.43
    1100 | 700.508 ±  75.88 | 166.237 ± 19.89 | 22.64   ±  8.474
    1200 | 806.243 ±  88.47 | 190.63  ± 26.9  | 65.09   ± 17.27";

const BENCHMARK_SMALL: &str = "
    tick | grass           | sheep             | wolves
       1 | 297.961 ± 12.12 |  68.3095 ±  3.503 | 44.02   ±  1.877
       3 | 268.791 ± 11.74 |  82.086  ±  7.645 | 49.021  ±  4.207
      10 | 202.856 ± 19.43 | 102.952  ± 14.64  | 58.151  ±  8.164
      30 | 288.303 ± 38.35 |  61.517  ± 15.42  | 57.703  ± 11.74
     100 | 231.175 ± 44.38 |  87.055  ± 19.85  | 41.6425 ± 12.09";

const BENCHMARK_LARGE: &str = "
    tick | grass            | sheep             | wolves
       1 | 4976.87 ±  47.51 | 1352.7   ±  16.55 |  600.381 ±   9.039
       3 | 4594.1  ±  45.69 | 2240.02  ±  46.14 |  783.302 ±  21.76
      10 | 2261.9  ±  89.91 | 4166     ± 107.3  | 1590.03  ±  63.06
      30 | 6115.8  ± 171.8  |  709.953 ±  69.58 | 4918.05  ± 164.2
     100 | 6252.77 ± 302.8  | 1314.66  ± 161.5  | 2575.96  ± 249.1";

#[test]
fn wolf_sheep_has_the_expected_means() {
    assert_means(&bundled("wolf-sheep"), WOLF_SHEEP, TABLE_RUNS, SEEDS);
}

#[test]
fn wa_tor_has_the_expected_means() {
    assert_means(&bundled("wa-tor"), WA_TOR, TABLE_RUNS, SEEDS);
}

#[test]
fn food_chain_has_the_expected_means() {
    assert_means(&bundled("food-chain"), FOOD_CHAIN, TABLE_RUNS, SEEDS);
}

#[test]
fn chase_has_the_expected_means() {
    assert_means(&bundled("chase"), CHASE, TABLE_RUNS, SEEDS);
}

#[test]
fn evolution_has_the_expected_means() {
    assert_means(&bundled("evolution"), EVOLUTION, TABLE_RUNS, SEEDS);
}

/// The table is of one chance of infection for each cell.
#[test]
fn epidemic_has_the_expected_means() {
    let former = "infects_once=true turn_order=listed becomes_in_order=true";
    assert_means(&with_settings(bundled("epidemic"), former), EPIDEMIC, TABLE_RUNS, SEEDS);
}

#[test]
fn reserve_has_the_expected_means() {
    assert_means(&bundled("reserve"), RESERVE, TABLE_RUNS, SEEDS);
}

#[test]
fn rewilding_has_the_expected_means() {
    assert_means(&bundled("rewilding"), REWILDING, 600, 60);
}

#[test]
fn the_small_benchmark_has_the_expected_means() {
    assert_means(&benchmark("benchmark-small.toml"), BENCHMARK_SMALL, TABLE_RUNS, SEEDS);
}

#[test]
fn the_large_benchmark_has_the_expected_means() {
    assert_means(&benchmark("benchmark-large.toml"), BENCHMARK_LARGE, TABLE_RUNS, 40);
}

fn benchmark(file: &str) -> Scenario {
    Scenario::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(file)).unwrap()
}
