use crate::support::{Folder, column, numbers, pasture};

#[test]
fn the_output_is_csv_and_nothing_else() {
    let outcome = pasture("run blinker --ticks 2 --seed 9");
    assert_eq!(
        outcome.says("seed 9").ok(),
        "tick,grass,sheep,wolves,zombies\n0,3,0,0,0\n1,3,0,0,0\n2,3,0,0,0\n"
    );
    assert_eq!(pasture("run blinker").last_row(), "1000,3,0,0,0");
}

#[test]
fn every_gives_the_first_each_kth_and_the_last() {
    assert_eq!(column(pasture("run --ticks 25 --every 10").ok(), "tick"), ["0", "10", "20", "25"]);
    assert_eq!(column(pasture("run --ticks 20 --every 10").ok(), "tick"), ["0", "10", "20"]);
}

#[test]
fn the_seed_that_was_picked_repeats_the_run() {
    let first = pasture("run --ticks 30");
    let seed: u64 =
        first.messages().split("seed ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert!(seed < 1 << 31);
    assert_eq!(pasture(&format!("run --ticks 30 --seed {seed} --threads 3")).ok(), first.ok());
    pasture(&format!("run --ticks 1 --seed {}", u64::MAX)).ok();
}

#[test]
fn events_add_up_between_rows() {
    let outcome = pasture("run outbreak --seed 1 --ticks 200 --every 7 --events");
    let of = |name| numbers(outcome.ok(), name);
    for (species, gains, losses) in [
        ("sheep", vec!["sheep_born"], vec!["sheep_starved", "sheep_eaten"]),
        ("wolves", vec!["wolves_born", "wolves_arrived"], vec!["wolves_starved", "wolves_lonely"]),
        ("zombies", vec!["zombies_risen", "zombies_bitten"], vec![]),
    ] {
        for (row, pair) in (1..).zip(of(species).windows(2)) {
            let sum = |names: &[&'static str]| names.iter().map(|&name| of(name)[row]).sum::<f64>();
            assert_eq!(pair[1] - pair[0], sum(&gains) - sum(&losses));
        }
    }
}

#[test]
fn a_world_comes_from_standard_input_unless_one_is_named() {
    let folder = Folder::new();
    assert_eq!(folder.pipe("run --ticks 0", "111\n").says("soup").last_row(), "0,3,0,0,0");
    assert_eq!(folder.pipe("run - --ticks 0", "2o$2o!").last_row(), "0,4,0,0,0");
    assert_eq!(folder.pipe("run glider --ticks 0", "111\n").last_row(), "0,5,0,0,0");
    folder.pipe("run --ticks 0", "\n").says("meadow");
    folder.pipe("run", "0 1 0\n0 2 0\n").refused("standard input, line 2");
}

#[test]
fn show_puts_a_wolf_before_a_sheep_a_zombie_and_grass() {
    let agents = "0,0,0\n0,0,1\n1,0,2\n1,0,0\n2,0,2\n";
    let folder = Folder::new().with("world", "1111\n0000\n0000\n").with("agents", agents);
    assert_eq!(
        folder.run("run world --agents agents --size 4x3 --ticks 0 --show").ok(),
        "WSZ#\n....\n....\n"
    );
}

#[test]
fn the_grass_is_saved_in_the_format_that_the_name_asks_for() {
    let folder = Folder::new().with("in", "010\n001\n111\n");
    let options = "--size 4x3 --edges wall --rules blob --ticks 0";
    folder.run(&format!("run in {options} --save a.txt --save a.rle --save a.cells")).ok();
    assert_eq!(folder.read("a.txt"), "0100\n0010\n1110\n");
    assert_eq!(
        folder.read("a.rle"),
        "#CXRLE Pos=-2,-1\nx = 4, y = 3, rule = B357/S135:P4,3\nbo$2bo$3o!\n"
    );
    assert_eq!(folder.read("a.cells"), "!pasture rule = B357/S135:P4,3\n.O..\n..O.\nOOO.\n");
}

#[test]
fn outputs_are_checked_before_the_work_and_left_alone_on_failure() {
    let folder = Folder::new().with("old.txt", "precious");
    for option in
        ["--save no/a.rle", "--save-agents no/a", "--plot no/a.svg", "--gif no/a.gif", "--gif ."]
    {
        assert_eq!(
            folder.run(&format!("run --save old.txt {option}")).refused("cannot write").out,
            ""
        );
    }
    folder.run("run --save old.txt --save-agents old.txt").refused("two outputs");
    folder.run("run nowhere --save old.txt").refused("nowhere");
    assert_eq!(folder.read("old.txt"), "precious");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn bad_usage_exits_with_2() {
    pasture("run --set zombies.rise_chance=2").misused("`2%`");
    pasture("run --set sheep.parnts=2").misused("`sheep.parents`");
    pasture("run --set sheep.parents=9").misused("1 to 8");
    pasture("run --set sheep.starve_after=0").misused("from 1");
    pasture("run --set grass.density=NaN").misused("chance");
    pasture("run --every 0").misused("a whole number from 1");
    pasture("run --set birth_chance=1").misused("`sheep.birth_chance` or `wolves.birth_chance`");
    pasture("run --gif field.csv").misused("ends in .gif");
    pasture("run --save-agents run.json").misused("--save");
    pasture("run --save a.png").misused(".rle");
    pasture("--speed 0").misused("max");
    pasture("run --frobnicate").misused("--frobnicate");
}

#[test]
fn slips_in_the_command_are_told_apart() {
    pasture("sweeep meadow").misused("did you mean `sweep`?");
    pasture("serch").refused("did you mean `search`?");
    pasture("--seed 1 run meadow").misused("`run` must come first");
    pasture("meadow --plot a.svg").misused("use `pasture run`");
    pasture("run meadow --vary sheep.count=1,2").misused("use `pasture sweep`");
    pasture("run --speed=5").misused("use `pasture` with no command");
    pasture("run meadow --set sheep.count 5").misused("sheep.count=VALUE");
    pasture("run a.json --replay --rules life").misused("cannot be used with");
}

#[test]
fn the_world_and_the_rising_of_zombies_are_announced() {
    pasture("run diehard --rules zombie --ticks 0").says("soup (diehard)").says("chance of 2%");
}

#[test]
fn the_app_points_to_run_when_it_has_no_terminal() {
    pasture("").refused("`pasture run`");
}

#[test]
fn settings_help_and_completions_are_there() {
    assert!(pasture("settings").ok().contains("wolves.max_lonely = 5\n"));
    assert!(pasture("completions bash").ok().contains("--save-agents"));
    for command in ["", "run", "sweep", "search"] {
        assert!(pasture(&format!("{command} --help")).ok().contains("Examples:"));
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let outcome =
        Folder::new().shell("(\"$0\" run --ticks 999999999999; echo status $? >&2) | head -n 1");
    assert!(!outcome.says("status 0").messages().contains("error"));
}

#[cfg(unix)]
#[test]
fn a_link_or_a_device_is_written_through() {
    let folder = Folder::new().with("real", "");
    let outcome = folder.shell(
        "ln -s real link && \"$0\" run --agents pack --ticks 0 --save-agents link && test -L link",
    );
    outcome.ok();
    assert_eq!(folder.read("real").lines().count(), 12);
    folder.shell("\"$0\" run --agents pack --ticks 0 --save-agents /dev/stdout >> real").ok();
    assert_eq!(folder.read("real").lines().count(), 12 + 2 + 12);
    assert!(
        folder
            .run("run --agents pack --ticks 0 --save-agents /dev/stdout")
            .ok()
            .contains("58,11,1\n")
    );
}
