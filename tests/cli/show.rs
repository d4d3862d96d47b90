//! `pasture show` and `pasture settings`.

use crate::support::{Folder, pasture};

#[track_caller]
pub fn assert_same_run(folder: &Folder, start: &str) {
    let shown = folder.run(&format!("show {start}")).ok().to_owned();
    let elsewhere = Folder::new().with("shown.toml", &shown);
    let options = "--seed 5 --ticks 40 --every 20 --trace trace.csv";
    let original = folder.run(&format!("run {start} {options}"));
    let copy = elsewhere.run(&format!("run shown.toml {options}"));
    assert_eq!(original.ok(), copy.ok(), "{start}");
    assert!(folder.read("trace.csv") == elsewhere.read("trace.csv"), "{start}");
    assert_eq!(elsewhere.run("show shown.toml").ok(), shown, "{start}");
}

#[test]
fn every_bundled_scenario_is_shown_as_a_file_with_the_same_run() {
    let list = pasture("list");
    let rows = list.ok().lines().filter_map(|row| row.strip_prefix("scenario"));
    let names: Vec<&str> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(names.len() >= 21, "{names:?}");
    names.into_iter().for_each(|name| assert_same_run(&Folder::new(), name));
}

#[test]
fn options_and_the_contents_of_files_are_in_it() {
    let folder = Folder::new()
        .with("park.txt", "0110\n0110\n0000\n")
        .with("a.csv", "9,9,foxes\n8,8,zombie\n")
        .with(
            "s.toml",
            "[species.foxes]\n[zones.park]\nmap = 'park.txt'\ncounts = ['foxes', 'grass']",
        );
    assert_same_run(&folder, "s.toml --agents a.csv --world acorn --set foxes.count=50");
    assert_same_run(&folder, "rewilding --set hunt.at=9 --set release.at=15 --set drought.at=2");
}

#[test]
fn taking_the_mark_off_every_default_changes_nothing() {
    for name in ["rewilding", "viability", "ants"] {
        let shown = pasture(&format!("show {name}")).ok().to_owned();
        let lines = shown.lines().skip(1).map(|it| it.trim_start_matches("# ").to_owned() + "\n");
        let folder = Folder::new().with("all.toml", lines.collect::<String>());
        assert_eq!(folder.run("show all.toml").ok(), shown);
    }
}

#[test]
fn what_has_a_name_is_shown_as_people_write_it() {
    let parts = [
        "[parameters]\nlow = \"-1e20\"\n\"größe\" = { value = 0, range = \"0..2\" }\n",
        "[globals.rain]\nnext = '''\n  rain  # as \"before\"\n  + 1'''",
        "\n[species.deer]\n",
        "attributes.fat.start = 0",
        "\n[measures]\nnone_yet = 0\nherd = \"count(deer)\"\n",
    ];
    let folder = Folder::new().with("s.toml", parts.join("\n"));
    let shown = folder.run("show s.toml");
    parts.iter().for_each(|part| assert!(shown.ok().contains(part), "{part}\n{}", shown.ok()));
    assert_same_run(&folder, "s.toml");
}

#[test]
fn settings_are_those_of_the_start() {
    let has = |list: &str, line: &str| list.lines().any(|it| it.starts_with(line));
    let (chain, classic) = (pasture("settings food-chain"), pasture("settings"));
    assert!(has(chain.ok(), "eagles.speed = 3") && has(chain.ok(), "foxes.eats = rabbits=8"));
    assert!(!has(chain.ok(), "sheep.") && has(classic.ok(), "sheep.starve_after = 2"));
    assert!(has(pasture("settings reserve").ok(), "reserve.closed_to = wolves"));

    let folder = Folder::new();
    folder.run("run rewilding --ticks 1 --save a.json").ok();
    folder.run("run a.json --ticks 1 --set hunt.amount=25% --save b.json").ok();
    assert!(has(folder.run("settings b.json").ok(), "hunt.amount = 25%"));
}

#[test]
fn what_would_not_open_again_is_not_shown() {
    let tail = "_".repeat(18);
    let changes = ["cost", "speed", "vision", "birth_chance", "death_chance", "straight_chance"];
    let changes = changes.map(|key| format!("'s{tail}.{key}' = 1, 'w{tail}.{key}' = 1")).join(", ");
    let mut text = format!("[species.s{tail}]\n[species.w{tail}]\n");
    text.extend(
        (1..=1000).map(|at| format!("[interventions.i{at}]\nat = {at}\nset = {{{changes}}}\n")),
    );
    let folder = Folder::new().with("s.toml", text);
    folder.run("run s.toml --ticks 0").ok();
    assert_eq!(folder.run("show s.toml").refused("would not open again").says("1 MiB").out, "");
}
