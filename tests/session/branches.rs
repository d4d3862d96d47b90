//! Branches and redo.

use pasture::{
    Run,
    session::{Command, Product, Tool, Wanted},
};

use crate::driver::{Driver, NEW_SEED, plain_run};

fn listed(driver: &Driver) -> Vec<String> {
    let branches = driver.session.branches().into_iter();
    branches.map(|it| format!("{}-{} {}", it.fork, it.last_tick, it.about)).collect()
}

fn reopened(driver: &Driver) -> Driver {
    let json = driver.written(Product::Run, "a.json");
    let mut other = Driver::of("blank").with_files(&[("a.json", &json)]);
    other.load(Wanted::Start, "a.json");
    other
}

#[test]
fn the_future_that_an_edit_leaves_is_returned_to_after_saving() {
    let mut driver = Driver::of("meadow");
    driver.go_to(9).press(Tool::Zombie, 10, 5).set("wolves.cost", "2").go_to(20);
    let old = driver.session.run().clone();
    driver.go_to(2).press(Tool::Animal(1), 30, 8).says("The old one, to t=20, is kept.").go_to(6);
    let new = driver.session.run().clone();

    let mut driver = reopened(&driver);
    assert_eq!(listed(&driver), ["2-20 2 edits: zombies, wolves.cost = 2"]);
    driver.send(Command::Branch(0)).agrees_with(&old);
    assert_eq!(listed(&driver), ["2-6 1 edit: wolves"]);
    reopened(&driver).send(Command::Branch(0)).agrees_with(&new);
    assert_eq!(driver.refuses(Command::Branch(1)), "this run has no such branch");
}

#[test]
fn a_future_without_edits_is_a_branch_until_undo_rejoins_it() {
    let mut driver = Driver::of("glider");
    driver.go_to(30).go_to(10).press(Tool::Zombie, 1, 1);
    assert_eq!(listed(&driver), ["10-30 no further edits"]);
    assert_eq!(driver.undo().session.live().furthest(), 30);
    assert_eq!(listed(&driver), ["10-10 1 edit: zombies"]);
}

#[test]
fn an_edit_that_fails_starts_no_branch() {
    let mut driver = Driver::of("glider");
    driver.go_to(9).go_to(3).refuses(Command::Set("grass.rule".into(), "what".into()));
    assert_eq!((listed(&driver).len(), driver.session.live().furthest()), (0, 9));
}

#[test]
fn redo_goes_through_edits_and_runs_in_the_order_of_undo() {
    let mut driver = Driver::of("meadow");
    driver.go_to(3).press(Tool::Zombie, 1, 1).go_to(5);
    let first = driver.session.run().clone();
    driver.send(Command::NewSeed).go_to(4).press(Tool::Zombie, 9, 9).go_to(8);
    let second = driver.session.run().clone();
    driver.undo().undo().undo().agrees_with(&plain_run("meadow", 1, &[], 5));
    driver.send(Command::Redo).agrees_with(&first);
    driver.send(Command::Redo).agrees_with(&plain_run("meadow", NEW_SEED, &[], 8));
    driver.send(Command::Redo).agrees_with(&second);
    driver.send(Command::Redo).says("There is nothing to redo.");
    assert!(listed(&driver).is_empty());
}

#[test]
fn undone_edits_outlive_a_new_edit_as_one_branch() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Zombie, 1, 1).press(Tool::Zombie, 2, 2).press(Tool::Zombie, 3, 3);
    driver.undo().undo().undo().press(Tool::Grass, 5, 5).send(Command::Redo).says("nothing");
    assert_eq!(listed(&driver), ["0-0 3 edits: zombies"]);
    assert_eq!(driver.send(Command::Branch(0)).count("zombies"), 3);
}

#[test]
fn a_damaged_branch_is_refused() {
    let json =
        Driver::of("blank").go_to(7).go_to(2).press(Tool::Zombie, 1, 1).written(Product::Run, "a");
    for (from, to, cause) in [
        ("\"shared\":0", "\"shared\":2", "shares edits that are not there"),
        ("\"last_tick\":7", "\"last_tick\":18446744073709551615", "out of order"),
        ("\"last_tick\":7", "\"last_tick\":8", "checksum"),
    ] {
        let error = Run::from_json(&json.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_report_of_a_rewound_run_says_where_it_ends() {
    let mut driver = Driver::of("glider");
    assert!(!driver.go_to(20).written(Product::Report, "a.html").contains("ends at"));
    assert_eq!(driver.session.early_end(Product::Report), None);
    let page = driver.go_to(15).written(Product::Report, "a.html");
    assert!(page.contains("This report ends at tick 15.</b> The run had reached tick 20"));
    let remark = driver.session.early_end(Product::Counts).unwrap();
    assert_eq!(remark, "It ends at t=15, though the run has reached t=20.");
    assert_eq!(driver.session.early_end(Product::Run), None);
}
