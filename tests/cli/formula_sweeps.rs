//! Sweeps over parameters and formulas, and runs that end as `error`.

use crate::{
    formulas::{POND, rain},
    support::{Folder, column},
};

fn tables(folder: &Folder, options: &str) -> [String; 2] {
    folder.run(&format!("sweep {options} --out o")).ok();
    ["o/runs.csv", "o/summary.csv"].map(|name| folder.read(name))
}

#[test]
fn parameters_vary_below_zero_and_formulas_keep_their_commas() {
    let folder = Folder::new().with("p.toml", POND);
    let options = "--vary drain=-1:0.5:0.75 --vary level.start=max(depth,7),-depth --ticks 2";
    let [runs, _] = tables(&folder, &format!("p.toml --runs 1 {options}"));
    let rows: Vec<_> =
        runs.lines().skip(1).map(|it| it.split_once(",2065550767,").unwrap()).collect();
    let levels =
        rows.iter().map(|(keys, rest)| format!("{keys} {}", rest.split(',').nth(2).unwrap()));
    assert!(levels.eq([
        "-1,\"max(depth,7)\" 9",
        "-1,'-depth -3",
        "-0.25,\"max(depth,7)\" 7.5",
        "-0.25,'-depth -4.5",
        "0.5,\"max(depth,7)\" 6",
        "0.5,'-depth -6",
    ]));
    folder.run("sweep p.toml --vary tiny=1,2 --out x").misused("tiny is a measure");
    folder.run("sweep p.toml --vary drian=1,2 --out x").misused("did you mean `drain`");
}

#[test]
fn a_design_takes_a_parameter_that_is_called_like_an_index() {
    let folder = Folder::new()
        .with("p.toml", POND.replace("drain", "index"))
        .with("d.csv", "index;level.start\n-0,5;min(1, 2)\n2;9\n");
    let [runs, _] = tables(&folder, "p.toml --design d.csv --runs 1 --ticks 2");
    let runs = runs.replace("\"min(1, 2)\"", "1");
    assert_eq!([column(&runs, "index"), column(&runs, "level")], [["-0.5", "2"], ["2", "5"]]);
}

#[test]
fn a_measure_is_averaged_where_it_has_a_value_and_the_summary_says_over_how_many() {
    let folder = Folder::new().with("p.toml", POND);
    let options = "--vary depth=3.5,9 --measure root=sqrt(level-4) --ticks 1 --runs 2";
    let [runs, summary] = tables(&folder, &format!("p.toml {options} --measure-from 0"));
    assert_eq!(column(&runs, "root"), ["", "", "2", "2"]);
    assert_eq!(column(&runs, "min_level"), ["2.5", "2.5", "8", "8"]);
    assert_eq!(column(&summary, "mean_level_mean"), ["3", "8.5"]);
    assert_eq!(
        [column(&summary, "root_mean"), column(&summary, "root_n")],
        [["", "2"], ["0", "2"]]
    );
}

#[test]
fn a_formula_stops_the_runs_and_data_limit_them() {
    let [runs, _] = tables(&rain(), "rain.toml --until rain>top --measure top=5 --runs 1");
    assert_eq!([column(&runs, "ticks"), column(&runs, "ending")], [["2"], ["until"]]);
    let [runs, _] = tables(&rain(), "rain.toml --until rain>9 --runs 1");
    assert_eq!([column(&runs, "ticks"), column(&runs, "ending")], [["3"], ["ticks"]]);
}

#[test]
fn a_run_that_gives_no_number_ends_as_an_error_and_the_others_go_on() {
    let folder = Folder::new().with("p.toml", POND);
    let study = "sweep p.toml --vary depth=9,3,1/0 --ticks 4 --every 3 --runs 2 --events"
        .replace("depth=", "level.start=");
    let outcome = folder.run(&format!("{study} --out whole"));
    outcome
        .refused("4 of 6 runs ended as `error`; the first: with level.start=3: the run with seed");
    let (runs, summary) = (folder.read("whole/runs.csv"), folder.read("whole/summary.csv"));
    assert_eq!(column(&runs, "ending"), ["ticks", "ticks", "error", "error", "error", "error"]);
    assert_eq!(column(&runs, "level"), ["5", "5", "1", "1", "", ""]);
    assert!(runs.contains("stopped before t=3: frogs.cost") && runs.contains("cannot start"));
    assert_eq!(column(&summary, "failed_runs"), ["0", "2", "2"]);
    assert_eq!(column(&summary, "level_mean"), ["5", "", ""]);
    assert_eq!(column(&folder.read("whole/series.csv"), "tick")[6..], ["0", "2", "0", "2"]);

    folder.run(&format!("{study} --out parts --shard 1/6")).ok();
    for _ in 0..2 {
        folder.run(&format!("{study} --out parts --shard 2/3")).refused("1 of 2 runs ended");
    }
    folder.run(&format!("{study} --out parts")).refused("3 of 6 runs to do");
    assert_eq!(folder.contents("parts"), folder.contents("whole"));
}
