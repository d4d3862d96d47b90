use pasture::{Cell, Edit, Run, Scenario};
use serde_json::{Value, json};

use crate::support::Folder;

/// Written by version 0.1. It must open, and go on in the same way, for ever.
const VERSION_1: &str = include_str!("../fixtures/run-v1.json");

#[test]
fn a_saved_run_continues_as_the_unbroken_one() {
    let folder = Folder::new();
    folder.run("run outbreak --seed 3 --ticks 120 --save half.json").ok();
    let resumed = folder.run("run half.json --ticks 80 --events --save resumed.json");
    let unbroken = folder.run("run outbreak --seed 3 --ticks 200 --events --save unbroken.json");
    assert!(resumed.ok().lines().skip(2).eq(unbroken.ok().lines().skip(122)));
    assert_eq!(folder.read("resumed.json"), folder.read("unbroken.json"));
}

#[test]
fn a_saved_run_holds_contents_and_not_paths() {
    let folder = Folder::new().with("w.txt", "111\n").with("a.csv", "5,5,1\n");
    folder.run("run w.txt --agents a.csv --ticks 3 --save run.json").ok();
    let elsewhere = Folder::new().with("run.json", folder.read("run.json"));
    assert_eq!(elsewhere.run("run run.json --replay --ticks 0").last_row(), "0,3,0,1,0");
}

#[test]
fn options_on_a_saved_run_are_edits_that_replay_repeats() {
    let folder = Folder::new();
    folder.run("run meadow --seed 1 --ticks 10 --save a.json").ok();
    let edited =
        folder.run("run a.json --rules zombie --set sheep.parents=3 --ticks 10 --save b.json");
    assert_eq!(folder.run("run b.json --replay --save c.json").last_row(), edited.last_row());
    assert_eq!(folder.read("b.json"), folder.read("c.json"));
    folder.run("run a.json --size 9x9").refused("--size");
    folder.run("run a.json --set sheep.count=2").refused("shapes the start");
    folder.run("run meadow --replay").refused("needs a saved run");
}

#[test]
fn a_seed_gives_a_saved_run_another_future_which_replays() {
    let folder = Folder::new();
    let saved = folder.run("run meadow --seed 1 --ticks 10 --save a.json");
    let other = folder.run("run a.json --seed 2 --ticks 10 --save b.json");
    assert_eq!(other.ok().lines().nth(1), Some(saved.last_row()));
    assert_ne!(other.last_row(), folder.run("run a.json --ticks 10").last_row());
    assert_eq!(other.last_row(), folder.run("run b.json --replay").last_row());
    folder.run("run b.json --replay --seed 3").refused("--seed");
}

#[test]
fn a_rewound_run_keeps_its_future_until_an_edit() {
    let folder = Folder::new();
    let mut run = Run::new(Scenario::load("blinker").unwrap()).unwrap();
    run.seek(10).unwrap();
    run.edit(Edit::PlaceZombie(Cell::new(1, 1))).unwrap();
    run.seek(5).unwrap();
    run.save(folder.path("run.json")).unwrap();
    assert_eq!(folder.run("run run.json --ticks 5").last_row(), "10,3,0,0,1");

    assert!(run.edit(Edit::Plant(Cell::new(80, 0))).is_err());
    run.edit(Edit::Plant(Cell::new(0, 0))).unwrap();
    run.seek(10).unwrap();
    assert_eq!(run.count("zombies").unwrap(), 0);
}

#[test]
fn version_1_opens_continues_and_replays() {
    let folder = Folder::new().with("v1.json", VERSION_1);
    let (saved, later) = ("12,91,47,13,5", "32,75,18,24,28");
    assert_eq!(folder.run("run v1.json --ticks 0").last_row(), saved);
    assert_eq!(folder.run("run v1.json --replay").last_row(), saved);
    assert_eq!(folder.run("run v1.json --ticks 20").last_row(), later);
    assert_eq!(folder.run("run v1.json --replay --ticks 32").last_row(), later);
}

fn opened_with(pointer: &str, value: Value) -> crate::support::Outcome {
    let mut saved: Value = serde_json::from_str(VERSION_1).unwrap();
    *saved.pointer_mut(pointer).unwrap() = value;
    Folder::new().with("run.json", format!("{saved:#}")).run("run run.json --ticks 1")
}

#[test]
fn reformatting_does_no_harm() {
    opened_with("/version", json!(1)).ok();
}

#[test]
fn a_damaged_inconsistent_or_newer_save_is_refused() {
    opened_with("/version", json!(4)).refused("newer pasture");
    opened_with("/format", json!("other")).refused("not a saved run");
    opened_with("/present/tick", json!(13)).refused("checksum");
    opened_with("/start/seed", json!(99)).refused("checksum");
    opened_with("/present/sheep/0/1", json!(500)).refused("off the 20x10 grid");
    opened_with("/present/next_id", json!(0)).refused("never given");
    opened_with("/present/tick", json!(u64::MAX)).refused("out of range");
    opened_with("/present/grass", json!("99o!")).refused("off the 20x10 grid");
    opened_with("/edits/0/tick", json!(999)).refused("out of order");
    opened_with("/start/size", json!("60000x60000")).refused("limit");
    for length in [1, 30, VERSION_1.len() / 2, VERSION_1.len() - 3] {
        Folder::new().with("run.json", &VERSION_1[..length]).run("run run.json").refused("damaged");
    }
}
