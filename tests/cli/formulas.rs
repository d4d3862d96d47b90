//! `pasture run` and `pasture settings` with formulas.

use crate::support::{Folder, column};

/// The level falls by 1 in each tick, so that the cost has no number in tick 5.
pub const POND: &str = r#"
size = "5x4"
grass = "none"
[parameters]
depth = { value = 5, about = "How deep the pond is at first." }
drain = 1
[globals]
level = { start = "depth", next = "level - drain" }
[species.frogs]
count = 2
energy = 100
cost = "1 / level"
attributes.size = -0.5
[species.flies]
count = 1
[measures]
tiny = "level * 1e-16"
"#;

fn pond() -> Folder {
    Folder::new().with("pond.toml", POND)
}

pub fn rain() -> Folder {
    let scenario = "size = '4x4'\ngrass = 'none'\n[globals]\nrain = { data = 'rain.csv' }";
    Folder::new().with("rain.toml", scenario).with("rain.csv", "mm\n3\n0\n8\n1\n")
}

#[test]
fn globals_and_measures_are_columns_that_read_well() {
    let outcome = pond().run("run pond.toml --seed 1 --ticks 1 --set depth=2 --measure m=-level/4");
    outcome.says("scenario pond, seed 1, grid 5x4 wrap\n");
    assert_eq!(
        outcome.ok(),
        "tick,frogs,flies,level,tiny,m\n0,2,1,2,2e-16,-0.5\n1,2,1,1,1e-16,-0.25\n"
    );
}

#[test]
fn a_trace_has_attributes_and_is_empty_where_there_is_no_number() {
    let options = "--set frogs.evolves=speed=0 --set flies.speed=level/9";
    let folder = pond();
    folder.run(&format!("run pond.toml --ticks 0 --trace t.csv {options}")).ok();
    let trace = folder.read("t.csv");
    assert_eq!(column(&trace, "size"), ["-0.5", "-0.5", ""]);
    assert_eq!(column(&trace, "speed"), ["1", "1", ""]);
}

#[test]
fn a_formula_says_when_to_stop() {
    let folder = pond();
    let outcome = folder.run("run pond.toml --until tiny<2.5e-16 --every 9");
    assert_eq!(column(outcome.says("`tiny<2.5e-16` is true at tick 3").ok(), "tick"), ["0", "3"]);
    folder.run("run pond.toml --until level<0 --ticks 2").says("not true by tick 2");
    for (until, cause) in [
        ("levl<1", "did you mean `level`"),
        ("extinkt", "did you mean `extinct`"),
        ("energy<1", "mean(frogs, energy)"),
        ("settled --measure settled=1", "write `settled != 0`"),
    ] {
        folder.run(&format!("run pond.toml --until {until} --trace t.csv")).misused(cause);
        folder.run(&format!("sweep pond.toml --until {until} --out o")).misused(cause);
    }
    assert!(folder.contents("").keys().eq(["pond.toml"]));
}

#[test]
fn a_formula_that_gives_no_number_loses_nothing() {
    let (folder, files) = (pond(), "--every 3 --trace t.csv --lives l.csv --report r.html");
    let outcome = folder.run(&format!("run pond.toml --seed 1 --save a.json {files}"));
    let printed = outcome.refused("stopped before t=5: frogs.cost: this gives infinity");
    assert_eq!(column(&printed.out, "level"), ["5", "2", "1"]);
    assert_eq!(column(&folder.read("t.csv"), "tick"), ["0", "3", "4"].map(|it| [it; 3]).concat());
    assert_eq!(column(&folder.read("l.csv"), "id"), ["0", "1", "2"]);
    assert!(folder.read("r.html").contains("It stopped before t=5"));

    folder.run("run a.json").refused("stopped before t=5");
    let mended = folder.run("run a.json --set frogs.cost=1 --ticks 2");
    assert_eq!(column(mended.ok(), "level"), ["1", "0", "-1"]);
    assert_eq!(
        folder.run("run pond.toml --set level.start=1/0").refused("cannot start").out.len(),
        0
    );
}

#[test]
fn a_run_that_would_outlast_its_data_is_refused() {
    let folder = rain();
    for options in ["", "--ticks 4", "--ticks 4 --until rain>5"] {
        let outcome = folder.run(&format!("run rain.toml {options}"));
        assert_eq!(outcome.refused("the data end at tick 3").says("give --ticks 3").out, "");
        folder.run(&format!("sweep rain.toml --out o {options}")).refused("end at tick 3");
    }
    assert!(!folder.path("o").exists());
    assert_eq!(folder.run("run rain.toml --until rain>9").says("by tick 3").last_row(), "3,1");
    assert_eq!(folder.run("run rain.toml --ticks 6 --set rain.repeats=true").last_row(), "6,8");

    folder.run("run rain.toml --ticks 1 --save a.json").ok();
    let elsewhere = Folder::new().with("a.json", folder.read("a.json"));
    elsewhere.run("run a.json --ticks 3").refused("give --ticks 2");
    assert_eq!(elsewhere.run("run a.json --until rain>5").last_row(), "2,8");
}

#[test]
fn settings_lists_what_a_scenario_names_and_what_it_could() {
    let outcome = pond().run("settings pond.toml");
    for part in [
        "depth = 5   (start only)\n    How deep the pond is at first.\n",
        "\ndrain = 1\n",
        "\nfrogs.attributes.size.start = -0.5\n",
        "\ntiny = level * 1e-16\n",
        "start, map, missing, next, diffuse",
    ] {
        assert!(outcome.ok().contains(part), "no {part:?} in {}", outcome.ok());
    }
}

#[test]
fn an_added_measure_is_no_change_and_is_repeated_by_a_report() {
    let folder = Folder::new();
    folder.run("run chase --seed 2 --ticks 1 --measure old=count(hares,age>0) --save a.json").ok();
    folder.run("run a.json --ticks 0 --report r.html").ok();
    let page = folder.read("r.html");
    assert!(page.contains("Nothing was changed") && page.contains("run chase --seed 2 --measure"));
    assert!(!folder.run("explain chase --measure n=count(hares)").ok().contains('!'));
}
