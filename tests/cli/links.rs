//! `pasture link`, and links as starts.

use pasture::{Cell, Edit, Run, Scenario};

use crate::support::{Folder, pasture};

const OWN: &str = "description = 'A few hares'\nticks = 7\n\
                   about = 'Hares <b>only</b>'\nquestions = ['Why?']\nsize = '12x9'\n\
                   [species.hares]\ncount = 20\nbirth_chance = '0.1 + tick / 1000'\n";

fn edited() -> Run {
    let mut run = Run::new(Scenario::load("meadow").unwrap().with_seed(3)).unwrap();
    run.seek(10).unwrap();
    run.edit(Edit::PlaceAnimal("wolves".into(), Cell::new(4, 4))).unwrap();
    run.seek(20).unwrap();
    run.edit(Edit::set("sheep.birth_chance", "90%")).unwrap();
    run.seek(30).unwrap();
    run
}

#[test]
fn a_simple_link_can_be_read_and_typed() {
    let made =
        pasture("link wolf-sheep --seed 1 --set wolves.cost=2 --tick 30 --page https://a.test/#x");
    assert_eq!(made.ok(), "https://a.test/#scenario=wolf-sheep&seed=1&wolves.cost=2&tick=30\n");
    let direct = pasture("run wolf-sheep --seed 1 --set wolves.cost=2 --ticks 30");
    for link in [made.ok().trim(), "#tick=30&embed&wolves.cost=1+1&seed=1&scenario=wolf-sheep&"] {
        assert_eq!(pasture(&format!("run {link}")).last_row(), direct.last_row());
    }
}

#[test]
fn options_win_over_a_link() {
    let linked =
        pasture("run #scenario=meadow&seed=1&tick=9&sheep.count=5 --seed 2 --set sheep.count=70");
    assert_eq!(linked.ok(), pasture("run meadow --seed 2 --set sheep.count=70 --ticks 9").ok());
}

#[test]
fn every_bundled_start_has_a_simple_link() {
    let listed = pasture("list");
    let rows = listed.ok().lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    for row in rows.filter(|row| ["scenario", "world"].contains(&row[0])) {
        let run = Run::open(row[1]).unwrap();
        let link = run.to_link(None).unwrap();
        assert!(link.starts_with("#scenario=") && link.contains(row[1]), "{link}");
        assert_eq!(Run::open(&link).unwrap().scenario(), run.scenario());
    }
}

#[test]
fn a_packed_link_holds_a_scenario_with_its_lesson() {
    let folder = Folder::new().with("own.toml", OWN);
    let link = folder.run("link own.toml --seed 4 --tick 25").ok().trim().to_owned();
    assert_eq!(
        pasture(&format!("run {link}")).ok(),
        folder.run("run own.toml --seed 4 --ticks 25").ok()
    );
    assert_eq!(Scenario::load(&link).unwrap().about(), "Hares <b>only</b>");
    let open_ended = folder.run("link own.toml").ok().trim().to_owned();
    assert!(pasture(&format!("run {open_ended}")).last_row().starts_with("7,"));
    assert!(pasture(&format!("explain {open_ended}")).ok().contains("A few hares."));
}

#[test]
fn a_saved_runs_link_makes_its_edits_again() {
    let folder = Folder::new().with("run.json", edited().to_json());
    let link = folder.run("link run.json").ok().trim().to_owned();
    assert_eq!(pasture(&format!("run {link}")).ok(), folder.run("run run.json --replay").ok());
    pasture(&format!("show {link}")).says("without its edits").ok();
}

#[test]
fn a_packed_link_that_is_cut_or_changed_anywhere_is_refused() {
    let link = edited().to_link(Some(30)).unwrap();
    let whole = Run::open(&link).unwrap().to_json();
    for place in 1..link.len() {
        assert!(Run::open(&link[..place]).is_err(), "cut at {place}");
        let changed = format!("{}_{}", &link[..place], &link[place + 1..]);
        assert!(
            Run::open(changed).map_or(true, |run| run.to_json() == whole),
            "changed at {place}"
        );
    }
}

#[test]
fn a_link_opens_as_mail_and_pages_leave_it() {
    let link = edited().to_link(Some(30)).unwrap();
    let (whole, (head, tail)) = (Run::open(&link).unwrap().to_json(), link.split_at(40));
    let broken = ["\r\n", "%20"].map(|gap| format!(" {head}{gap}{tail}\n"));
    for copy in broken.into_iter().chain([format!("pasture.html{link}&amp;embed")]) {
        assert_eq!(Run::open(copy).unwrap().to_json(), whole);
    }
}

#[test]
fn a_link_that_cannot_be_opened_says_why() {
    for (link, cause) in [
        ("#run=1.eNqr", "cut short or damaged"),
        ("#run=2.eNqr", "newer pasture"),
        ("#scenario=meadow&version=2&novelty=1", "newer pasture"),
        ("#scenario=medow", "did you mean `meadow`"),
        ("#scenario=meadow&see", "cut short"),
        ("#scenario=meadow&seed=1&seed=2", "twice"),
        ("#scenario=meadow&wolves.cots=1", "wolves.cost"),
        ("#scenario=meadow&tick=99999999999999", "limit"),
        ("https://a.test/pasture.html", "names no scenario"),
        (&format!("#run=1.{}", "A".repeat(8000)), "8,000 characters"),
    ] {
        pasture(&format!("run {link}")).refused(cause);
    }
}

#[test]
fn a_link_reads_no_file() {
    let folder = Folder::new().with("own.toml", OWN).with("map.txt", "0 1 0\n1 1 1\n0 1 0\n");
    for link in [
        "#scenario=own.toml",
        "#scenario=soup&world=map.txt",
        "#scenario=reserve&reserve.map=map.txt",
    ] {
        folder.run(&format!("run {link}")).refused("is not a file or a bundled name");
    }
}

#[test]
fn a_run_that_is_too_long_for_a_link_is_refused() {
    let folder = Folder::new();
    folder.run("run soup --size 400x400 --ticks 0 --save big.rle").ok();
    folder.run("link big.rle").refused("does not fit in a link");
}

/// Each line of the fixture is a link, and the last row that it gives.
#[test]
fn links_of_version_1_still_open() {
    for line in include_str!("../fixtures/links-v1.tsv").lines() {
        let (link, row) = line.split_once('\t').unwrap();
        assert_eq!(pasture(&format!("run {link}")).last_row(), row);
    }
}
