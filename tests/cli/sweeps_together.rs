//! Several sweeps in one folder at once, and handing a sweep to Slurm.

use std::process::{Output, Stdio};

use crate::support::Folder;

const STUDY: &str = "sweep blinker --ticks 2 --threads 1 --out out";
const TRIES: usize = 25;

fn together<const N: usize>(options: [&str; N]) -> (Folder, [Output; N]) {
    let folder = Folder::new();
    let started = options.map(|options| {
        let mut command = folder.command(&format!("{STUDY} {options}"));
        command.stderr(Stdio::piped()).spawn().unwrap()
    });
    (folder, started.map(|sweep| sweep.wait_with_output().unwrap()))
}

#[test]
fn of_different_sweeps_one_wins() {
    let options = ["--seed 1", "--seed 2", "--seed 3"];
    let alone = options.map(|options| together([options]).0.contents("out"));
    for _ in 0..TRIES {
        let (folder, outputs) = together(options);
        let winners: Vec<_> = (0..3).filter(|&at| outputs[at].status.success()).collect();
        assert_eq!(winners.len(), 1, "{outputs:?}");
        assert_eq!(folder.contents("out"), alone[winners[0]]);
    }
}

#[cfg(unix)]
#[test]
fn like_sweeps_all_succeed() {
    let alone = together([""]).0.contents("out");
    for _ in 0..TRIES {
        let (folder, outputs) = together(["", "", "--shard 1/2", ""]);
        assert!(outputs.iter().all(|output| output.status.success()), "{outputs:?}");
        assert_eq!(folder.contents("out"), alone);
    }
}

#[cfg(unix)]
#[test]
fn fewer_runs_never_replace_more() {
    let alone = together(["--runs 9"]).0.contents("out");
    for _ in 0..TRIES {
        let (folder, outputs) = together(["--runs 9", "--runs 8"]);
        assert!(outputs[0].status.success(), "{outputs:?}");
        let mut contents = folder.contents("out");
        // The one that was refused may have left its part.
        contents.remove("parts");
        assert_eq!(contents, alone);
    }
}

#[test]
fn a_dry_run_checks_and_writes_nothing() {
    let folder = Folder::new().with("file", "");
    folder.run("sweep --vary sheep.count=1:3:1 --out a/b/ --dry-run").says("30 runs").ok();
    folder.run("sweep --vary sheep.parents=9 --out a --dry-run").misused("1 to 8");
    folder.run("sweep --out file/a --dry-run").refused("cannot write");
    assert!(folder.contents("").keys().eq(["file"]));
    folder.run(STUDY).ok();
    folder.run(&format!("{STUDY} --seed 1 --dry-run")).refused("different study");
}

#[test]
fn a_design_names_the_row_of_a_missing_world() {
    let folder = Folder::new().with("d.csv", "sheep.count,world\n1,glider\n2,glider\n3,no.rle\n");
    folder.run("sweep --design d.csv --out o").refused("row 3 of the design, with world=no.rle");
}

#[test]
fn counts_are_whole_numbers_in_any_spelling() {
    let folder = Folder::new();
    folder.run("sweep --out o --ticks 1 --threads 1.0 --runs 1e1 --shard 1.0/2").says("5 of").ok();
    folder.run("run --seed 1e400").misused("over the limit");
    folder.run("run --threads 1.5").misused("from 1 to 1024");
    for option in ["--seed", "--runs", "--ticks"] {
        folder
            .run(&format!("sweep --out o {option} 18446744073709551616"))
            .misused("over the limit");
    }
}

#[cfg(unix)]
#[test]
fn the_slurm_script_submits_only_what_its_jobs_can_run() {
    let folder = Folder::new().with("w.txt", "111\n").with("sbatch", "echo 7; echo \"$*\" >> jobs");
    let submit = |arguments: &str| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slurm-sweep.sh");
        let setup = "chmod +x sbatch; PATH=$PWD:${0%/*}:$PATH";
        folder.shell(&format!("{setup}; bash '{script}' {arguments}"))
    };
    submit("2 --out o < w.txt").misused("standard input");
    submit("2 - --out o < w.txt").misused("standard input");
    submit("2 --rules life --out o < w.txt").misused("standard input");
    submit("2 --out o --threads 4").misused("--threads");
    submit("2 --out o --shard=1/2").misused("--shard");
    submit("2 --out o --vary sheep.parents=9").misused("1 to 8");
    submit("2 meadow").misused("--out");
    submit("00 meadow --out o").misused("usage");
    submit("2,5/4 meadow --out o").misused("no shard 5 of 4");
    assert!(!folder.path("jobs").exists());
    submit("2 glider --out o < w.txt").ok();
    assert!(folder.read("jobs").contains("--dependency=afterany:7"));

    submit("2/3 glider --ticks 1 --out o").ok();
    let jobs = folder.read("jobs");
    let (_, job) = jobs.split_once("--array=2 ").unwrap();
    let alone = "PATH=${0%/*}:$PATH SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_COUNT=1";
    let arguments = job.lines().next().unwrap().rsplit_once(".sh ").unwrap().1;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slurm-sweep.sh");
    folder.shell(&format!("{alone} bash '{script}' {arguments}")).says("shard 2/3 is done");
}
