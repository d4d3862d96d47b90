use std::{
    collections::BTreeMap,
    fs,
    process::{Child, Stdio},
};

use crate::support::{Folder, column, numbers, pasture, wait_for};

const STUDY: &str = "sweep classic --size 30x20 --ticks 40 --every 20 --out out \
                     --vary wolves.birth_chance=0.1:0.7:0.2 --vary sheep.starve_after=1,never";

/// Every file of the study's folder.
fn contents(folder: &Folder) -> BTreeMap<String, String> {
    folder.contents("out")
}

fn swept(options: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{STUDY} {options}")).ok();
    folder
}

#[test]
fn runs_come_in_a_fixed_order_with_values_as_typed() {
    let folder = swept("--runs 2");
    let (runs, series) = (folder.read("out/runs.csv"), folder.read("out/series.csv"));
    assert_eq!(
        column(&runs, "wolves.birth_chance"),
        ["0.1", "0.3", "0.5", "0.7"].map(|value| [value; 4]).concat()
    );
    assert_eq!(column(&runs, "sheep.starve_after")[..4], ["1", "1", "never", "never"]);
    assert_eq!(column(&runs, "seed")[..2], ["2065550767", "2065550768"]);
    assert_eq!(column(&series, "tick"), ["0", "20", "40"].repeat(16));
    assert!(folder.read("out/summary.svg").contains("Sheep: starves after"));
}

#[test]
fn run_gives_the_same_row() {
    let runs = swept("--runs 1").read("out/runs.csv");
    for row in 0..8 {
        let field = |name: &str| column(&runs, name)[row];
        let set = ["wolves.birth_chance", "sheep.starve_after"]
            .map(|key| format!("--set {key}={}", field(key)));
        let alone = pasture(&format!(
            "run classic --size 30x20 --ticks 40 --seed {} {}",
            field("seed"),
            set.join(" ")
        ));
        for species in ["grass", "sheep", "wolves"] {
            let counts = numbers(alone.ok(), species);
            let since = counts.iter().rposition(|&count| count > 0.0).map_or(0, |tick| tick + 1);
            let gone = if since > 40 { String::new() } else { since.to_string() };
            assert_eq!(field(species), counts[40].to_string());
            assert_eq!(
                field(&format!("mean_{species}")),
                (counts.iter().sum::<f64>() / 41.0).to_string()
            );
            assert_eq!(field(&format!("{species}_extinct_at")), gone);
        }
    }
}

#[test]
fn the_summary_follows_from_the_runs() {
    let folder = swept("--runs 5");
    let (runs, summary) = (folder.read("out/runs.csv"), folder.read("out/summary.csv"));
    for (row, sheep) in numbers(&runs, "sheep").chunks(5).enumerate() {
        let mean = sheep.iter().sum::<f64>() / 5.0;
        let deviation =
            (sheep.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / 4.0).sqrt();
        let survived = sheep.iter().filter(|&&count| count > 0.0).count() as f64 / 5.0;
        for (name, expected) in
            [("sheep_mean", mean), ("sheep_sd", deviation), ("sheep_survived", survived)]
        {
            assert!((numbers(&summary, name)[row] - expected).abs() < 1e-9, "{name}");
        }
    }
}

#[test]
fn raising_runs_adds_to_the_earlier_ones() {
    let folder = swept("--runs 2");
    let earlier = folder.read("out/runs.csv");
    folder.run(&format!("{STUDY} --runs 3")).says("8 of 24 runs to do");
    assert!(earlier.lines().all(|row| folder.read("out/runs.csv").contains(row)));
    assert_eq!(contents(&folder), contents(&swept("--runs 3 --threads 1")));
}

#[test]
fn too_many_runs_can_be_broken_off_and_are_not_lost() {
    let folder = swept("--runs 1");
    folder.run(&format!("{STUDY} --runs 3 --shard 1/2")).ok();
    folder.run(&format!("{STUDY} --runs 1")).says("0 of 8 runs to do").ok();
    folder.run(&format!("{STUDY} --runs 3")).says("8 of 24 runs to do");
    assert_eq!(contents(&folder), contents(&swept("--runs 3")));
}

#[test]
fn shards_side_by_side_give_the_same_bytes() {
    let folder = Folder::new();
    let start = |shard| {
        folder.command(&format!("{STUDY} --runs 5 --shard {shard}/4")).stderr(Stdio::null()).spawn()
    };
    for mut shard in [1, 2, 4].map(|shard| start(shard).unwrap()) {
        assert!(shard.wait().unwrap().success());
    }
    assert!(!folder.path("out/runs.csv").exists());
    folder.run(&format!("{STUDY} --runs 5")).says("10 of 40 runs to do");
    assert_eq!(contents(&folder), contents(&swept("--runs 5")));
}

/// The numbers of the runs that have a whole line in some part of the journal, repeats included.
fn journalled(folder: &Folder) -> Vec<usize> {
    let parts = fs::read_dir(folder.path("out/parts")).into_iter().flatten();
    let parts: Vec<_> = parts.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    let lines = parts.iter().flat_map(|part| part.split_inclusive('\n'));
    let whole = lines.filter(|line| line.ends_with('\n'));
    whole.map(|line| line.split(' ').nth(1).unwrap().parse().unwrap()).collect()
}

/// Kills the sweep even if the test fails first.
struct Doomed(Child);

impl Drop for Doomed {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

#[test]
fn a_sweep_that_is_killed_again_and_again_does_no_run_twice_and_ends_with_the_same_bytes() {
    let folder = Folder::new();
    // Far too many runs to end before it is killed, however late that is.
    let endless = format!("{STUDY} --runs 100000");
    for more in [0, 1, 2, 5, 20, 50] {
        let wanted = journalled(&folder).len() + more;
        let _sweep = Doomed(folder.command(&endless).stderr(Stdio::null()).spawn().unwrap());
        wait_for(|| {
            (folder.path("out").exists() && journalled(&folder).len() >= wanted).then_some(())
        });
    }
    let mut done = journalled(&folder);
    done.sort();
    assert!(done.is_sorted_by(|a, b| a < b), "a run was done twice: {done:?}");

    let runs = done.last().unwrap() / 8 + 2;
    let to_do = format!(": {} of {} runs to do", 8 * runs - done.len(), 8 * runs);
    folder.run(&format!("{STUDY} --runs {runs}")).says(&to_do);
    assert_eq!(contents(&folder), contents(&swept(&format!("--runs {runs}"))));
}

#[test]
fn torn_and_altered_results_are_run_again() {
    let folder = swept("--runs 1 --shard 1/1");
    let part = folder.read("out/parts/1.log").replacen("\"ticks\":40", "\"ticks\":41", 1);
    let folder = folder
        .with("out/parts/1.log", &part[..part.len() - 9])
        .with("out/.runs.csv.a1B2c3", "half");
    folder.run(&format!("{STUDY} --runs 1")).says("2 of 8 runs to do");
    assert_eq!(contents(&folder), contents(&swept("--runs 1")));
}

#[cfg(unix)]
#[test]
fn a_failed_write_loses_nothing_finished() {
    let folder = Folder::new();
    folder.shell(&format!("ulimit -f 8; exec \"$0\" {STUDY} --runs 20")).refused("cannot write");
    let finished = folder.read("out/parts/1.log").matches('\n').count();
    assert!(finished > 0);
    folder.run(&format!("{STUDY} --runs 20")).says(&format!("{} of 160 runs", 160 - finished));
    assert_eq!(contents(&folder), contents(&swept("--runs 20")));
}

#[test]
fn a_folder_with_a_different_study_is_refused_untouched() {
    let folder = swept("--runs 2");
    let before = contents(&folder);
    for change in ["--seed 1", "--set sheep.count=7", "--vary sheep.parents=2,3", "--until extinct"]
    {
        folder.run(&format!("{STUDY} --runs 2 {change}")).refused("different study");
    }
    folder.run(&format!("{STUDY} --runs 1")).refused("--runs 2 or more");
    assert_eq!(contents(&folder), before);
    Folder::new().with("out/parts/1.log", "mine").run(STUDY).refused("different study");
    Folder::new().with("out/runs.csv", "mine").run(STUDY).refused("different study");
}

#[test]
fn the_manifest_alone_repeats_the_study() {
    let original = swept("--runs 2 --rules growth --world pentadecathlon");
    let elsewhere = Folder::new().with("manifest.json", original.read("out/manifest.json"));
    elsewhere.run("sweep manifest.json --out out").ok();
    assert_eq!(contents(&elsewhere), contents(&original));
    elsewhere.run("sweep manifest.json --out other --ticks 5").refused("settles the whole study");
}

#[test]
fn a_folder_of_version_1_is_continued() {
    let folder = Folder::new()
        .with("out/manifest.json", include_str!("../fixtures/sweep-v1/manifest.json"))
        .with("out/results.log", include_str!("../fixtures/sweep-v1/results.log"));
    folder.run(&format!("{STUDY} --runs 2")).says("8 of 16 runs to do");
    let (made, anew) = (folder.read("out/runs.csv"), swept("--runs 2").read("out/runs.csv"));
    // Wolves come and go, and an earlier row does not say when the last one went.
    for name in anew.lines().next().unwrap().split(',').filter(|&it| it != "wolves_extinct_at") {
        assert_eq!(column(&made, name), column(&anew, name), "{name}");
    }
}

#[test]
fn every_value_is_checked_before_the_first_run() {
    let folder = Folder::new();
    let sweep = |options| folder.run(&format!("sweep --out out {options}"));
    sweep("--vary sheep.parents=2,9").misused("1 to 8");
    sweep("--vary grass.density=0.5:1.5:0.5").misused("1.5");
    sweep("--vary grass.density=0.5,50%").misused("twice");
    sweep("--vary grass.density=0.5:0.1:0.1").misused("must rise");
    sweep("--shard 0/4").misused("from 1");
    sweep("--vary sheep.parents=2 --vary sheep.parents=3").refused("varied twice");
    sweep("--vary sheep.count=1,50000000").refused("50 million");
    sweep("--vary sheep.count=1:999999:1 --runs 99").refused("10 million runs");
    assert!(!folder.path("out").exists());
}

#[test]
fn any_number_of_varied_keys_gets_a_picture() {
    let keys =
        ["grass.rule=B3/S23,B3678/S34678", "sheep.fed_parents=true", "grass.density=0%:100%:0.5%"];
    for varied in [&keys[..0], &keys[..1], &keys[2..], &keys[1..], &keys[..]] {
        let folder = Folder::new();
        let vary: String = varied.iter().map(|key| format!(" --vary {key}")).collect();
        folder.run(&format!("sweep --out out --ticks 1 --runs 1 {vary}")).ok();
        assert!(folder.read("out/summary.svg").ends_with("</svg>\n"));
    }
}
