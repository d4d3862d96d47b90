//! `pasture explain`, and the report of `run`.

use std::fs;

use pasture::{Cell, Edit, Run, Scenario};

use crate::support::{Folder, pasture};

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[test]
fn classic_says_why_sheep_last_without_grass_and_meadow_is_told_from_it() {
    let classic = pasture("explain classic");
    assert_has(classic.ok(), &["These are the classic rules", "can go on with no grass at all"]);
    assert!(!classic.ok().contains("\n* ") && !classic.ok().contains("\n! "));

    let meadow = pasture("explain meadow");
    let marked = ["* They starve after 14 ticks", "(Classic: They do not breed.)"];
    assert_has(meadow.ok(), &["These are not the classic rules", "differ in 4 places"]);
    assert_has(meadow.ok(), &marked);
    assert!(!meadow.ok().contains("no grass at all"));
}

#[test]
fn options_and_edits_are_marked_as_changes() {
    let changed = pasture("explain chase --set lynxes.vision=7 --edges wall --seed 5");
    let marked = ["! They see 7 steps far", "(Changed from: They see 4 steps", "! It has walls"];
    assert_has(changed.ok(), &marked);
    assert_has(changed.ok(), &["follows from the seed 5."]);

    let folder = Folder::new();
    folder.run("run wolf-sheep --ticks 9 --save a.json").ok();
    folder.run("run a.json --set wolves.cost=2 --ticks 1 --save b.json").ok();
    let edit = "After 9 ticks: \"cost of living\" of the wolves is 2, not 1.";
    assert_has(folder.run("explain b.json").ok(), &["! One with no parent", edit]);
}

#[test]
fn every_setting_that_shapes_a_run_shows_in_the_words() {
    let all = "count=7 energy=3..9 speed=2 directions=4 straight_chance=0.3 vision=9 seeks=lynxes \
        flees=grass one_per_cell=true eats.grass=9 shares_food=true cost=3 step_cost=3 \
        vision_cost=3 max_energy=30 starve_after=9 max_age=9 death_chance=0.3 max_lonely=3 \
        breeding=neighbours birth_chance=0.3 fed_parents=true breed_energy=3 breed_age=3 litter=3 \
        young=lynxes evolves.speed=0.3 arrive_above=3 infects.lynxes=0.3 becomes.lynxes=0.3";
    let of_hares = all.split_whitespace().map(|it| format!("hares.{it}"));
    let others = "grass.rule=B2/S grass.regrow_chance=0.1 grass.regrow_after=3 grass.density=0.1 \
        grass.patches=3 zombies.rise_chance=0.1";
    for change in of_hares.chain(others.split_whitespace().map(String::from)) {
        assert!(
            pasture(&format!("explain chase --set {change}")).ok().contains("\n! "),
            "{change}"
        );
    }
    assert_has(pasture("explain reserve").ok(), &["from 4,4 to 23,19", "closed to wolves"]);
    assert_has(
        pasture("explain rewilding").ok(),
        &["After 300 ticks, it removes 100% of the wolves"],
    );
}

/// Runs the command in a report, in a folder that holds nothing else.
fn repeated(name: &str, html: &str) -> String {
    let command = html.split("<pre><code>pasture ").nth(1).unwrap().split('<').next().unwrap();
    Folder::new().with(name, html).shell(&format!("\"$0\" {command}")).ok().to_owned()
}

#[test]
fn a_report_holds_everything_and_its_command_repeats_the_run() {
    let folder = Folder::new();
    let options = "wolf-sheep --seed 4 --size 40x30 --set wolves.eats.sheep=25 --ticks 60";
    let counts = folder.run(&format!("run {options} --report r.html"));
    let html = folder.read("r.html");
    let parts = ["Seed 4", "<svg", "data:image/png;base64,", "They eat sheep (for 25 energy)"];
    assert_has(&html, &parts);
    assert_has(
        &html,
        &["is 25, not 20", "the grid is 40x30 wrap, not 51x51", "run wolf-sheep --seed 4"],
    );
    assert!(
        !html.contains("href=") && !html.contains("<script") && html.matches("src=").count() == 1
    );
    assert_eq!(repeated("r.html", &html), counts.ok());
    folder.run("run r.html").refused("holds no saved run");
    folder.run("run --report r.pdf").misused(".html");
}

#[test]
fn a_report_holds_the_run_that_no_options_could_repeat() {
    let scenario = "description = '<script>alert(1)</script>'\n[species.mice]\ncount = 9";
    let folder = Folder::new().with("<b>.toml", scenario);
    let counts = folder.run("run <b>.toml --ticks 5 --report it's.html");
    let html = folder.read("it's.html");
    assert!(!html.contains("<script") && !html.contains("<b>,") && !html.contains("\"<b>"));
    assert_eq!(repeated("it's.html", &html), counts.ok());

    let mut run = Run::new(Scenario::load("meadow").unwrap()).unwrap();
    run.seek(7).unwrap();
    run.edit(Edit::Clear(Cell::new(30, 20), Cell::new(0, 0))).unwrap();
    run.edit(Edit::Stamp(vec![Cell::new(1, 1), Cell::new(2, 1)])).unwrap();
    assert_eq!(run.view().grass().cells().filter(|it| it.x <= 30 && it.y <= 20).count(), 2);
    assert!(run.animals().iter().all(|it| it.cell.x > 30 || it.cell.y > 20));
    assert!(run.edit(Edit::Stamp(vec![Cell::new(80, 0)])).is_err());
    run.save(folder.path("a.json")).unwrap();
    let counts = folder.run("run a.json --ticks 5 --report b.html");
    let html = fs::read_to_string(folder.path("b.html")).unwrap();
    assert_has(&html, &["At tick 7: a pattern of 2 cells stamped.", "<th>sheep</th><td>200</td>"]);
    assert!(repeated("b.html", &html).ends_with(&format!("{}\n", counts.last_row())));
}

#[test]
fn a_saved_run_keeps_the_name_of_its_world() {
    let folder = Folder::new();
    folder.run("run glider --ticks 1 --save a.json").ok();
    folder.run("run a.json --ticks 1").says("scenario soup (glider),");
}
