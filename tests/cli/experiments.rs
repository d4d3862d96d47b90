//! Sweeps with designs, measuring windows, events, varied starts and saved runs.

use crate::support::{Folder, column, numbers};

/// One for each kind of study. Each has two combinations.
const STUDIES: [&str; 6] = [
    "food-chain --size 20x20 --design design.csv",
    "evolution --size 20x20 --vary sheep.cost=1,2 --measure-from 5 --every 5",
    "rewilding --size 20x20 --set hunt.at=3 --vary hunt.amount=0,50% --events",
    "meadow --vary size=20x10,30x20",
    "meadow --size 20x20 --vary world=acorn,world.txt --vary edges=wall",
    "saved.json --set foxes.cost=2 --vary eagles.speed=1,3 --events",
];

fn lab() -> Folder {
    let folder = Folder::new()
        .with("design.csv", "foxes.cost,foxes.eats.rabbits\n1,8\n2,5\n")
        .with("world.txt", "111\n010\n");
    folder.run("run food-chain --size 20x20 --seed 1 --ticks 6 --save saved.json").ok();
    folder
}

fn runs_of(folder: &Folder, study: &str) -> String {
    folder.run(&format!("sweep {study} --ticks 10 --runs 2 --out out")).ok();
    folder.read("out/runs.csv")
}

#[test]
fn each_kind_resumes_shards_and_repeats_from_its_manifest() {
    for study in STUDIES {
        let (folder, sweep) = (lab(), format!("sweep {study} --ticks 10"));
        folder.run(&format!("{sweep} --runs 3 --out whole")).ok();
        let whole = folder.contents("whole");

        folder.run(&format!("{sweep} --runs 1 --out parts")).ok();
        folder.run(&format!("{sweep} --runs 3 --out parts --shard 2/3")).says("2 of 6 runs");
        folder.run(&format!("{sweep} --runs 3 --out parts")).says("2 of 6 runs");
        assert!(folder.contents("parts") == whole, "{study}");

        let elsewhere = Folder::new().with("manifest.json", &whole["manifest.json"]);
        elsewhere.run("sweep manifest.json --out again").ok();
        assert!(elsewhere.contents("again") == whole, "{study}");
    }
}

#[test]
fn a_change_to_a_file_or_to_what_is_measured_makes_a_different_study() {
    let again = |study: &str| format!("sweep {study} --ticks 10 --runs 2 --out out");
    for (study, name, contents) in
        [(0, "design.csv", "foxes.cost,foxes.eats.rabbits\n2,5\n1,8\n"), (4, "world.txt", "111\n")]
    {
        let folder = lab();
        runs_of(&folder, STUDIES[study]);
        folder.with(name, contents).run(&again(STUDIES[study])).refused("different study");
    }
    let folder = lab();
    runs_of(&folder, "saved.json");
    folder.run(&again("saved.json --events")).refused("different study");
    folder.run(&again("saved.json --measure-from 8")).refused("different study");
    folder.run("run saved.json --ticks 1 --save saved.json").ok();
    folder.run(&again("saved.json")).refused("different study");
}

#[test]
fn run_repeats_a_row_of_each_kind() {
    let last_combinations = [
        "food-chain --size 20x20 --set foxes.cost=2 --set foxes.eats.rabbits=5",
        "evolution --size 20x20 --set sheep.cost=2",
        "rewilding --size 20x20 --set hunt.at=3 --set hunt.amount=50%",
        "meadow --size 30x20",
        "meadow --size 20x20 --world world.txt --edges wall",
        "saved.json --set foxes.cost=2 --set eagles.speed=3",
    ];
    for (study, start) in STUDIES.into_iter().zip(last_combinations) {
        let folder = lab();
        let runs = runs_of(&folder, study);
        let seed = column(&runs, "seed")[3];
        let alone = folder.run(&format!("run {start} --ticks 10 --seed {seed}"));
        for name in alone.ok().lines().next().unwrap().split(',').skip(1) {
            assert_eq!(column(&runs, name)[3], column(alone.ok(), name)[10], "{name} of {study}");
        }
    }
}

#[test]
fn measures_leave_out_the_ticks_before_and_events_are_totals() {
    for (start, skipped) in [("food-chain", 8), ("saved.json", 2)] {
        let folder = lab();
        let runs = runs_of(&folder, &format!("{start} --measure-from 8 --events"));
        let seed = column(&runs, "seed")[0];
        let alone = folder.run(&format!("run {start} --ticks 10 --events --seed {seed}"));
        let counts = &numbers(alone.ok(), "rabbits")[skipped..];
        let mean = counts.iter().sum::<f64>() / counts.len() as f64;
        let squares: f64 = counts.iter().map(|count| (count - mean).powi(2)).sum();
        for (name, expected) in [
            ("mean_rabbits", mean),
            ("sd_rabbits", (squares / (counts.len() - 1) as f64).sqrt()),
            ("min_rabbits", counts.iter().copied().fold(f64::MAX, f64::min)),
            ("max_rabbits", counts.iter().copied().fold(0.0, f64::max)),
            ("rabbits_eaten", numbers(alone.ok(), "rabbits_eaten").iter().sum()),
        ] {
            assert!((numbers(&runs, name)[0] - expected).abs() < 1e-9, "{name} of {start}");
        }
    }
    lab().run("sweep saved.json --ticks 3 --measure-from 10 --out o").refused("the last tick, 9");
}

#[test]
fn replicates_of_a_saved_run_begin_alike_and_then_part() {
    let folder = lab();
    runs_of(&folder, "saved.json --every 16");
    let series = folder.read("out/series.csv");
    let rows: Vec<&str> = series.lines().skip(1).map(|it| it.split_once(',').unwrap().1).collect();
    assert_eq!([rows[0], rows[2]], [folder.run("run saved.json --ticks 0").last_row(); 2]);
    assert!(rows[1].starts_with("16,") && rows[1] != rows[3]);
    folder.run("sweep saved.json --vary size=9x9 --out o").refused("has its own size");
    folder.run("sweep saved.json --vary foxes.count=9 --out o").refused("once a run has begun");
}

#[test]
fn every_shard_gets_a_like_share_of_each_combination() {
    for shard in [1, 2] {
        let folder = Folder::new();
        let study = "soup --vary size=5x5,9x9 --set grass.density=1 --ticks 0 --runs 6";
        folder.run(&format!("sweep {study} --out o --shard {shard}/2")).ok();
        let done: String = folder.contents("o/parts").into_values().collect();
        let runs_with = |grass: u32| done.matches(&format!("\"last\":[{grass},")).count();
        assert_eq!([runs_with(25), runs_with(81)], [3, 3], "{done}");
    }
}
