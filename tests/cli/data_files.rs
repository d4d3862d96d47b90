//! Tables that give a global its values.

use crate::{
    show::assert_same_run,
    support::{Folder, column},
};

const WEATHER: &str = "tick,mm,wind\n0,3,10\n1,0.5,20\n2,-12,30\n";

fn with_rain(rain: &str) -> Folder {
    Folder::new()
        .with("lab/s.toml", format!("size = '5x5'\nticks = 2\n[globals]\nrain = {{ {rain} }}\n"))
        .with("lab/weather.csv", WEATHER)
        .with("dry.csv", "wind,mm\n7,0\n8,1\n9,0\n")
}

#[track_caller]
fn assert_rain(folder: &Folder, options: &str, expected: [&str; 3]) {
    assert_eq!(column(folder.run(&format!("run lab/s.toml {options}")).ok(), "rain"), expected);
}

#[test]
fn the_file_and_the_column_come_in_any_order_and_from_options() {
    for rain in ["data = 'weather.csv', column = 'mm'", "column = 'mm', data = 'weather.csv'"] {
        let folder = with_rain(rain);
        assert_rain(&folder, "", ["3", "0.5", "-12"]);
        assert_rain(&folder, "--set rain.column=wind", ["10", "20", "30"]);
        assert_rain(&folder, "--set rain.data=dry.csv", ["0", "1", "0"]);
        assert_rain(&folder, "--set rain.data=none --set rain.start=4", ["4"; 3]);
    }
    let options = "--set rain.column=wind --set rain.data=dry.csv";
    assert_rain(&with_rain("start = 1, next = 'rain + 1'"), options, ["7", "8", "9"]);
}

#[test]
fn a_sweep_varies_the_file_and_the_column() {
    let folder = with_rain("data = 'weather.csv', column = 'mm'");
    let vary = "--vary rain.data=lab/weather.csv,dry.csv --vary rain.column=mm,wind";
    folder.run(&format!("sweep lab/s.toml {vary} --runs 1 --every 2 --out out")).ok();
    let series = folder.read("out/series.csv");
    assert_eq!(column(&series, "rain"), ["3", "-12", "10", "30", "0", "0", "7", "9"]);
}

#[test]
fn faults_point_at_the_table_or_the_scenario() {
    let run = |rain| with_rain(rain).run("run lab/s.toml");
    run("data = 'weather.csv', column = 'wnd'").refused("weather.csv, line 1").says("`wind`");
    run("data = 'wether.csv'").refused("s.toml, line 4").says("wether.csv` is not a file");
    run("data = 'weather.csv', column = 'mm', next = 1").refused("line 4: rain.next");
}

#[test]
fn the_data_are_shown_and_saved() {
    let folder = with_rain("data = 'weather.csv', column = 'mm', repeats = true");
    assert_same_run(&folder, "lab/s.toml");
    folder.run("run lab/s.toml --save a.json").ok();
    std::fs::remove_file(folder.path("lab/weather.csv")).unwrap();
    assert_eq!(column(folder.run("run a.json --ticks 2").ok(), "rain"), ["-12", "3", "0.5"]);
    folder.run("show a.json --set rain.column=wind").misused("read already");
}
