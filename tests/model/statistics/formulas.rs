//! The scenarios with formulas.

use super::assert_means;
use crate::real::bundled;

const FIRE: &str = "
    tick | burning       | burnt                | crossed
      30 | 47.49 ± 11.88 | 0.0553805 ± 0.005142 | 0 ± 0
     150 | 27.82 ± 16.81 | 0.172138  ± 0.03678  | 0 ± 0";

const SUGARSCAPE: &str = "
    tick | foragers       | mean_metabolism   | mean_sight        | wealth
       5 | 368.12 ± 5.353 | 2.40945 ± 0.05721 | 3.56223 ± 0.08859 | 14.8948 ± 0.456
      60 | 239.01 ± 8.907 | 1.85595 ± 0.05559 | 3.79674 ± 0.1157  | 72.0259 ± 3.433";

const DAISYWORLD: &str = "
    tick | daisies        | black          | white          | warmth
       5 | 823.9  ± 7.507 | 332.92 ± 13.24 | 490.98 ± 11.36 | 17.0462 ± 1.174
     100 | 838.64 ± 2.023 | 435.42 ± 11    | 403.22 ± 11.25 | 21.246  ± 1.115";

const ANTS: &str = "
    tick | ants    | near_pile      | middle_pile    | far_pile
      60 | 125 ± 0 | 174.15 ± 5.928 | 176.78 ± 5.701 | 191.95 ± 4.147
     200 | 125 ± 0 | 56.18  ± 12.25 | 83.49  ± 16.41 | 111.51 ± 13.08";

const MIGRATION: &str = "
    tick | deer          | season | latitude        | standing
      25 | 181.2 ± 5.703 | 1  ± 0 | 24.167  ± 1.532 | 4.27187  ± 0.02048
     175 | 227.7 ± 6.99  | -1 ± 0 | 25.4402 ± 1.219 | 0.736843 ± 0.06581";

const VIABILITY: &str = "
    tick | lynxes         | weather             | disaster       | females        | gone
      10 | 36.379 ± 22.89 | 0.00631592 ± 0.5004 | 0.029 ± 0.1679 | 18.187 ± 12.47 | 0.038 ± 0.1913
      50 | 38.971 ± 30.8  | -0.0299243 ± 0.5079 | 0.028 ± 0.1651 | 19.368 ± 15.89 | 0.268 ± 0.4431";

const BOLDNESS: &str = "
    tick | voles          | owls   | mean_boldness       | spread
      10 | 522.58 ± 13.24 | 30 ± 0 | 0.205065 ± 0.006738 | 0.114175 ± 0.00275
      60 | 753    ± 17.7  | 30 ± 0 | 0.250077 ± 0.007605 | 0.102239 ± 0.003014";

#[test]
fn fire_has_the_expected_means() {
    assert_means(&bundled("fire"), FIRE, 100, 20);
}

#[test]
fn sugarscape_has_the_expected_means() {
    assert_means(&bundled("sugarscape"), SUGARSCAPE, 100, 50);
}

#[test]
fn daisyworld_has_the_expected_means() {
    assert_means(&bundled("daisyworld"), DAISYWORLD, 100, 50);
}

#[test]
fn ants_has_the_expected_means() {
    assert_means(&bundled("ants"), ANTS, 100, 50);
}

#[test]
fn migration_has_the_expected_means() {
    assert_means(&bundled("migration"), MIGRATION, 100, 50);
}

#[test]
fn viability_has_the_expected_means() {
    assert_means(&bundled("viability"), VIABILITY, 1000, 1000);
}

#[test]
fn boldness_has_the_expected_means() {
    assert_means(&bundled("boldness"), BOLDNESS, 100, 50);
}
