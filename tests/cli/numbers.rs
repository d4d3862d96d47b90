//! Numbers are read as Python and R write them.

use crate::support::{Folder, column, pasture};

#[test]
fn in_a_scenario_file() {
    let shown = |[count, energy, age, most, area]: [&str; 5]| {
        let species = format!("count = {count}\nenergy = {energy}\nmax_age = {age}");
        let file = format!("[species.a]\n{species}\nmax_energy = {most}\n[zones.b]\narea = {area}");
        Folder::new().with("s.toml", file).run("show s.toml").ok().to_owned()
    };
    let plain = shown(["14", "'1..100000'", "100000", "'never'", "'0,0:10,5'"]);
    assert_eq!(plain, shown(["14.0", "'1.0..1e+05'", "1e+05", "inf", "'0.0,0:1e+01,5.0'"]));
    assert_eq!(plain, shown(["'1.4e+01'", "'1e0..100000.0'", "'1E5'", "'Inf'", "'0,0:10,5'"]));
}

#[test]
fn in_options() {
    let plain = "--seed 100000 --ticks 14 --every 7 --size 30x20 --set foxes.count=10";
    let long = "--seed 1e+05 --ticks 14.0 --every 7.0 --size 3e+01x20.0 --set foxes.count=1e+01";
    let [plain, long] = [plain, long].map(|it| pasture(&format!("run food-chain {it}")));
    assert_eq!(column(plain.ok(), "tick"), ["0", "7", "14"]);
    assert_eq!(plain.ok(), long.ok());
}

#[test]
fn in_the_values_and_ranges_of_a_sweep() {
    for (key, values, expected) in [
        ("foxes.count", "1e+01:3e+01:10.0", &["10", "20", "30"][..]),
        ("foxes.energy", "1.0..5.0,1e+01..2e+01", &["1..5", "10..20"]),
        ("foxes.death_chance", "1e-04,0.5", &["0.0001", "0.5"]),
        ("foxes.max_age", "14.0,Inf", &["14", "never"]),
    ] {
        let folder = Folder::new();
        folder
            .run(&format!("sweep food-chain --ticks 0 --runs 1.0 --out o --vary {key}={values}"))
            .ok();
        assert_eq!(column(&folder.read("o/runs.csv"), key), expected);
    }
}

#[test]
fn a_number_that_may_be_misread_is_refused_with_the_cause() {
    for (line, cause) in [
        ("run --set sheep.count=2.000", "between thousands"),
        ("run --ticks 5.000", "as in 5000"),
        ("sweep --out o --runs 1.000", "between thousands"),
        ("sweep --out o --vary sheep.count=500,1.000", "between thousands"),
        ("sweep --out o --vary sheep.count=0:5:50", "larger than the range"),
        ("sweep --out o --vary sheep.count=1:1:9", "did you mean 1:9:1?"),
        ("sweep --out o --vary sheep.cost=2:0.5:4", "did you mean 2:4:0.5?"),
        ("run --seed -12", "a seed is any whole number from 0"),
        ("search --seed -1", "a seed is any whole number from 0"),
        ("--seed 0.5", "a seed is any whole number from 0"),
        ("run --ticks -3", "`-3` is not a whole number from 0"),
        ("run --set seed=3", "an option of its own: --seed"),
        ("sweep --out o --set size=9x9", "an option of its own: --size"),
    ] {
        crate::support::pasture(line).misused(cause);
    }
}
