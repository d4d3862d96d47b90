//! Writing products, whole or in steps.

use std::path::Path;

use pasture::{
    Run,
    session::{Command, Job, Product, Tool, Wanted},
};

use crate::driver::{Driver, plain_run};

#[test]
fn the_run_and_its_parts_are_written_as_their_files_are() {
    let mut driver = Driver::of("blank");
    driver.set("size", "3x3").press(Tool::Grass, 1, 0).press(Tool::Animal(1), 2, 1);
    assert_eq!(driver.written(Product::Grass, "a.txt"), "010\n000\n000\n");
    assert_eq!(driver.written(Product::Agents, "a.csv"), "2,1,1\n");
    let reopened = Run::from_json(&driver.written(Product::Run, "a.json")).unwrap();
    driver.agrees_with(&reopened);
    assert!(driver.session.write(Product::Grass, Path::new("a.pdf"), &mut Vec::new()).is_err());
}

#[test]
fn a_saved_scenario_has_the_present_settings() {
    let mut driver = Driver::of("wolf-sheep");
    let toml = driver.go_to(9).set("wolves.cost", "2").written(Product::Scenario, "a.toml");
    let mut other = Driver::of("blank").with_files(&[("a.toml", &toml)]);
    other.load(Wanted::Start, "a.toml").go_to(20);
    other.agrees_with(&plain_run("wolf-sheep", 1, &[("wolves.cost", "2")], 20));
}

#[test]
fn the_counts_have_a_row_for_every_tick() {
    let table = Driver::of("glider").go_to(2).written(Product::Counts, "a.csv");
    assert_eq!(table, "tick,grass,sheep,wolves,zombies\n0,5,0,0,0\n1,5,0,0,0\n2,5,0,0,0\n");
}

#[test]
fn a_job_done_in_steps_writes_the_same_whatever_the_session_does_meanwhile() {
    for product in [Product::Counts, Product::Report, Product::Chart, Product::Phase(0)] {
        let mut driver = Driver::of("meadow");
        let whole = driver.go_to(40).written(product, "a.svg");
        let (mut job, mut bytes) =
            (Job::new(&driver.session, product, "a.svg".as_ref()), Vec::new());
        driver.go_to(3).press(Tool::Zombie, 1, 1);
        let mut steps = 0;
        while let Some(rest) = job {
            job = rest.advance(&mut bytes, |percent| percent % 25 != 0).unwrap();
            steps += 1;
        }
        assert_eq!((String::from_utf8(bytes).unwrap(), steps), (whole, 5), "{product:?}");
    }
}

#[test]
fn only_saving_the_whole_run_makes_its_edits_safe() {
    for (product, autosaves) in [(Product::Run, 0), (Product::Agents, 1)] {
        let mut driver = Driver::of("blank");
        driver.press(Tool::Zombie, 1, 1).send(Command::Saved(product, "a".into())).says("Saved a.");
        assert_eq!(driver.send(Command::NewSeed).machine.autosaves.borrow().len(), autosaves);
    }
}

#[test]
fn a_reopened_autosave_still_counts_as_unsaved() {
    let json = Driver::of("blank").press(Tool::Zombie, 1, 1).written(Product::Run, "a.json");
    for (name, is_unsaved) in [("a.json", false), ("autosave.json", true)] {
        let mut driver = Driver::of("meadow").with_files(&[(name, &json)]);
        assert_eq!(driver.load(Wanted::Start, name).count("zombies"), 1);
        assert_eq!(driver.session.autosave().unwrap().is_some(), is_unsaved);
    }
}
