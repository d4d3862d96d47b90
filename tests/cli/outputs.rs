//! No output costs an input or another output.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::support::{Folder, Outcome, pasture};

const SCENARIO: &str = r#"
world = "w.txt"
rules = "r.txt"
agents = "a.txt"
size = "4x3"
[zones.pond]
map = "m.txt"
"#;

fn project() -> Folder {
    Folder::new()
        .with("d/s.toml", SCENARIO)
        .with("d/w.txt", "0100\n0100\n0100\n")
        .with("d/r.txt", "2 3\n3\n")
        .with("d/a.txt", "1,1,0\n")
        .with("d/m.txt", "1100\n0000\n0000\n")
}

fn run(folder: &Folder, rest: &str) -> Outcome {
    folder.shell(&format!("\"$0\" run --ticks 1 {rest}"))
}

fn names(folder: &Folder) -> Vec<String> {
    folder.contents("").into_keys().collect()
}

#[test]
fn no_file_of_a_scenario_is_replaced() {
    let folder = project().with("d/s.txt", SCENARIO);
    let before = folder.contents("d");
    for option in ["--save", "--save-agents", "--trace", "--lives"] {
        for file in ["s", "w", "r", "a", "m"] {
            run(&folder, &format!("d/s.txt {option} d/../d/{file}.txt")).refused("is an input");
        }
    }
    run(&folder, "d/s.toml --world d/m.txt --save d/m.txt").refused("is an input");
    run(&folder, "d/w.txt --save-agents d/w.txt").refused("is an input");
    run(&folder, "d/s.toml >> d/r.txt").refused("standard output is an input");
    assert_eq!(folder.contents("d"), before);
}

#[test]
fn an_input_is_known_through_links_and_redirection() {
    let folder = project();
    let before = folder.contents("d");
    folder.shell("ln -s d/r.txt soft.txt && ln d/r.txt hard.txt && ln -s d e").ok();
    for name in ["soft.txt", "hard.txt", "e/r.txt"] {
        run(&folder, &format!("--rules d/r.txt --save {name}")).refused("is an input");
    }
    run(&folder, "--save d/w.txt < d/w.txt").refused("is an input");
    run(&folder, "--rules - --save d/r.txt < d/r.txt").refused("is an input");
    assert_eq!(folder.contents("d"), before);
}

#[test]
fn a_design_is_not_replaced_by_a_table() {
    let folder = Folder::new().with("design.csv", "sheep.count\n1\n");
    let sweep =
        |design| folder.run(&format!("sweep --ticks 1 --every 1 --out o --design {design}"));
    sweep("design.csv --shard 1/2").ok();
    fs::rename(folder.path("design.csv"), folder.path("o/series.csv")).unwrap();
    sweep("o/series.csv").refused("is an input");
    assert_eq!(folder.read("o/series.csv"), "sheep.count\n1\n");
}

#[test]
fn a_file_on_the_command_line_may_give_way_to_its_later_self() {
    let folder = project();
    run(&folder, "d/w.txt --size 4x3 --edges wall --save ./d/w.txt --save a.json").ok();
    assert_eq!(folder.read("d/w.txt"), "0000\n1110\n0000\n");
    run(&folder, "--world d/w.txt --agents d/a.txt --save d/w.txt --save-agents d/a.txt").ok();
    run(&folder, "a.json --save a.json").ok();
    assert!(run(&folder, "a.json").last_row().starts_with("3,"));
}

#[test]
fn two_outputs_are_never_one_file() {
    let folder = project();
    folder.shell("ln -s x.txt dangling && ln -s . here").ok();
    for name in ["d/../x.txt", "dangling", "here/x.txt"] {
        run(&folder, &format!("--save x.txt --save-agents {name}")).refused("two outputs");
    }
    run(&folder, "--save-agents o.csv > o.csv").refused("standard output");
    run(&folder, "--lives e.csv 2> e.csv").exited_with(1);
    assert!(folder.read("e.csv").contains("standard error"));
    run(&folder, "--trace /dev/null --lives /dev/null > /dev/null").ok();
}

#[test]
fn an_output_to_standard_output_takes_its_turn() {
    let (folder, line) = (project(), "d/s.toml --seed 1 --show --save-agents /dev/stdout");
    run(&folder, &format!("{line} > both")).ok();
    assert_eq!(folder.read("both"), run(&folder, line).ok());
    assert_eq!(folder.read("both").lines().count(), 1 + 3);
}

#[test]
fn a_dangling_link_gets_an_ordinary_file_and_an_old_file_keeps_its_mode() {
    let folder = Folder::new().with("old.txt", "");
    let script = "umask 027; chmod 604 old.txt; ln -s new.txt link.txt; \"$0\" run --ticks 0";
    folder.shell(&format!("{script} --save link.txt --save old.txt")).ok();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("new.txt"), mode("old.txt")], [0o640, 0o604]);
    assert!(folder.path("link.txt").is_symlink());
}

#[test]
fn the_longest_name_can_be_written() {
    let (folder, name) = (Folder::new(), "é".repeat(125) + ".json");
    run(&folder, &format!("--save {name}")).ok();
    assert_eq!(names(&folder), [name]);
}

#[test]
fn a_save_that_cannot_be_made_is_refused_before_the_work() {
    let folder = Folder::new();
    folder.shell("ln -s nowhere/a.json lost.json && ln -s loop.json loop.json").ok();
    for name in ["a.json/", "lost.json", "loop.json", &("a".repeat(300) + ".json")] {
        assert_eq!(run(&folder, &format!("--save {name}")).refused("cannot write").out, "");
    }
    let capped = folder.shell("ulimit -f 8; \"$0\" run --size 200x200 --save a.txt");
    assert_eq!(capped.refused("cannot write a.txt").out, "");
    assert_eq!(names(&folder), ["loop.json", "lost.json"]);
}

#[test]
fn a_world_that_would_not_open_again_is_refused_before_the_work() {
    for name in ["s.txt", "s.cells"] {
        let outcome = pasture(&format!("run soup --size 16384x16384 --ticks 1 --save {name}"));
        assert_eq!(outcome.refused("would not open again").says(".rle").out, "");
    }
}

#[test]
fn a_failed_output_does_not_cost_the_others() {
    let line = "run meadow --seed 1 --ticks 200 --save a.json --save a.rle --picture a.png";
    let (whole, capped) = (Folder::new(), Folder::new().with("a.gif", "old"));
    let too_long = "--gif a.gif --trace t.csv --lives l.csv";
    let outcome = capped.shell(&format!("ulimit -f 200; \"$0\" {line} {too_long}"));
    let printed = outcome.refused("cannot write a.gif").says("write t.csv").says("write l.csv");
    assert_eq!(printed.out, whole.run(line).ok());
    assert_eq!(capped.contents(""), whole.with("a.gif", "old").contents(""));
}

#[test]
fn a_closed_pipe_does_not_cost_the_files() {
    let folder = Folder::new();
    let run = "\"$0\" run blinker --ticks 20000 --save a.json";
    folder
        .shell(&format!("({run}; echo status $? >&2) | head -n 1"))
        .says("goes on")
        .says("status 0");
    assert_eq!(folder.run("run a.json --ticks 0").last_row(), "20000,3,0,0,0");
}

#[test]
fn a_search_prints_its_table_though_a_file_fails() {
    let folder = Folder::new().with("found/blinker.rle/in-the-way", "");
    let outcome = folder.run("search --runs 20 --out found");
    assert!(outcome.refused("blinker.rle").out.contains("beehive"));
    assert!(folder.path("found/beehive.rle").is_file());
}
