//! Each bundled item does what its description says.

use std::fs;

use pasture::{Run, Scenario};

use crate::support::{numbers, pasture};

enum Claim {
    /// The period, and the tick from which it holds.
    Repeats(u64, u64),
    /// Right and down, in so many ticks.
    Moves(i32, i32, u64),
    /// The cells that are left, and the tick from which they repeat.
    Leaves(u64, u64),
    /// So many cells at the start. Its scenario says more.
    Has(u64),
    /// Ticks and populations.
    Grows([(u64, u64); 3]),
}

use Claim::{Grows, Has, Leaves, Moves, Repeats};

const CLAIMS: [(&str, Claim); 26] = [
    ("still-lifes", Repeats(1, 0)),
    ("blinker", Repeats(2, 0)),
    ("pulsar", Repeats(3, 0)),
    ("pentadecathlon", Repeats(15, 0)),
    ("koks-galaxy", Repeats(8, 0)),
    ("queen-bee-shuttle", Repeats(30, 0)),
    ("glider", Moves(1, 1, 4)),
    ("lwss", Moves(2, 0, 4)),
    ("loafer", Moves(-1, 0, 7)),
    ("copperhead", Moves(-1, 0, 10)),
    ("r-pentomino", Leaves(68, 1304)),
    ("acorn", Leaves(26, 421)),
    ("diehard", Leaves(0, 130)),
    ("five-colonies", Has(23)),
    ("gosper-gun", Repeats(30, 29)),
    ("bare-gun", Grows([(0, 36), (30, 41), (90, 51)])),
    ("simkin-gun", Repeats(120, 22)),
    ("blinker-puffer", Grows([(80, 67), (160, 97), (400, 187)])),
    ("puffer-train", Grows([(0, 22), (500, 911), (1000, 2734)])),
    ("eater", Leaves(7, 124)),
    ("eater-2", Leaves(19, 47)),
    ("relay", Repeats(180, 0)),
    ("snark-loop", Repeats(232, 0)),
    ("riley-breeder", Grows([(0, 38), (1200, 1409), (2400, 3453)])),
    ("max", Grows([(50, 1289), (100, 3645), (200, 12_095)])),
    ("replicator", Grows([(0, 12), (12, 24), (36, 48)])),
];

fn check(name: &str, claim: &Claim) {
    let mut run = Run::new(Scenario::load(name).unwrap()).unwrap();
    let settled = || pasture(&format!("run {name} --until settled --every 9999"));
    let cells = |run: &Run| {
        run.view()
            .grass()
            .cells()
            .map(|cell| (cell.x.into(), cell.y.into()))
            .collect::<Vec<(i32, i32)>>()
    };
    match *claim {
        Repeats(period, since) => {
            let state = if period == 1 { "still".to_owned() } else { format!("period {period}") };
            settled().says(&format!("{state} since tick {since}\n"));
        }
        Leaves(left, since) => {
            assert!(
                settled()
                    .says(&format!(" tick {since}\n"))
                    .last_row()
                    .ends_with(&format!(",{left},0,0,0")),
                "{name}"
            );
        }
        Moves(right, down, ticks) => {
            let moved: Vec<_> = cells(&run).iter().map(|(x, y)| (x + right, y + down)).collect();
            run.seek(ticks).unwrap();
            assert_eq!(cells(&run), moved, "{name}");
        }
        Has(population) => assert_eq!(run.count("grass").unwrap(), population, "{name}"),
        Grows(populations) => {
            for (tick, population) in populations {
                run.seek(tick).unwrap();
                assert_eq!(run.count("grass").unwrap(), population, "{name} at {tick}");
            }
        }
    }
}

#[test]
fn every_world_keeps_its_claim() {
    CLAIMS.iter().for_each(|(name, claim)| check(name, claim));
}

fn listed(shelf: &str) -> Vec<String> {
    let list = pasture("list");
    let rows = list.ok().lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.filter(|row| row[0] == shelf && row.len() > 4).map(|row| row[1].to_owned()).collect()
}

#[test]
fn every_file_is_listed_and_opens_from_any_folder() {
    for (folder, shelf, option) in [
        ("scenarios", "scenario", ""),
        ("worlds", "world", "--world"),
        ("rules", "rules", "--rules"),
        ("agents", "agents", "--agents"),
    ] {
        let files = fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut names: Vec<String> = files
            .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
            .collect();
        let mut listed = listed(shelf);
        names.sort();
        listed.sort();
        assert_eq!(listed, names);
        for name in names {
            let printed = pasture(&format!("run {option} {name} --ticks 1"));
            printed.ok();
            let is_a_remark = |it: &&str| it.contains("note:") && !it.contains("after the last");
            assert_eq!(printed.messages().lines().find(is_a_remark), None);
        }
    }
    assert_eq!(listed("world"), CLAIMS.map(|(name, _)| name));
}

#[test]
fn a_mistyped_name_suggests_the_nearest() {
    pasture("run glidder").refused("did you mean `glider`");
    pasture("run medow").refused("did you mean `meadow`");
    pasture("run --world gosper").refused("did you mean `gosper-gun`");
    pasture("run labyrinth").refused("--rules");
}

#[test]
fn colonies_has_its_known_populations() {
    let outcome = pasture("run colonies");
    let grass = numbers(outcome.says("grid 88x78 wall").ok(), "grass");
    assert_eq!(
        (grass.len(), [1, 10, 50, 400].map(|tick| grass[tick])),
        (401, [19.0, 37.0, 65.0, 33.0])
    );
}

#[test]
fn outbreak_takes_a_few_hundred_ticks() {
    for seed in 1..=5 {
        let zombies =
            numbers(pasture(&format!("run outbreak --seed {seed} --ticks 600")).ok(), "zombies");
        assert!(zombies[50] < 100.0 && zombies[600] > 1200.0, "seed {seed}");
    }
}
