//! Undoing edits, loads and restarts, and autosaving what would be lost.

use pasture::{
    Cell,
    session::{Command, Outcome, Tip, Tool, Wanted},
};

use crate::driver::{Driver, NEW_SEED, plain_run};

#[test]
fn undo_stays_at_the_tick_and_leaves_the_run_that_would_have_been() {
    let mut driver = Driver::of("meadow");
    driver.go_to(3).press(Tool::Zombie, 10, 6).go_to(53);
    driver.undo().agrees_with(&plain_run("meadow", 1, &[], 53));
    driver.undo().says("There is no edit to undo.");
}

#[test]
fn quick_undos_on_a_slow_machine_take_one_edit_each() {
    let mut driver = Driver::of("blank");
    for column in 1..=3 {
        driver.press(Tool::Zombie, 10 * column, 8).send(Command::Step(50));
    }
    driver.machine.drift.set(std::time::Duration::from_secs(1));
    driver.session.apply(Command::Undo).unwrap();
    assert_eq!((driver.undo().tick(), driver.count("zombies")), (150, 1));
}

#[test]
fn an_edit_in_the_past_cuts_off_a_future_that_undo_brings_back() {
    let mut driver = Driver::of("blank");
    driver.go_to(20).press(Tool::Zombie, 10, 5);
    driver.go_to(2).press(Tool::Grass, 30, 8).says("A new branch begins");
    assert_eq!(driver.session.live().furthest(), 2);
    assert_eq!(driver.go_to(25).count("zombies"), 0);
    assert_eq!(driver.undo().count("zombies"), 1);
}

#[test]
fn undo_in_the_past_leaves_the_later_edits() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Zombie, 0, 3).go_to(9).press(Tool::Zombie, 5, 3);
    assert_eq!(driver.go_to(7).undo().count("zombies"), 0);
    assert_eq!((driver.send(Command::GoToLatest).tick(), driver.count("zombies")), (9, 1));
}

#[test]
fn an_edit_that_an_undo_has_made_impossible_is_skipped_with_a_warning() {
    let mut driver = Driver::of("reserve");
    driver.set("reserve.closed_to", "none").go_to(5).press(Tool::Animal(1), 5, 5);
    driver.go_to(2).undo().go_to(5).says("skipped an edit at tick 5");
}

#[test]
fn a_restart_keeps_the_drawing_of_tick_0_and_is_undone_with_it() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Zombie, 1, 1).go_to(9).press(Tool::Zombie, 9, 9);
    driver.send(Command::Restart).says("Restarted");
    assert_eq!((driver.tick(), driver.count("zombies")), (0, 1));
    driver.undo().says("Back in blank at t=9");
    assert_eq!((driver.tick(), driver.count("zombies")), (9, 2));
}

#[test]
fn a_new_seed_comes_from_the_front_end_and_drops_the_drawing() {
    let mut driver = Driver::of("meadow");
    driver.press(Tool::Zombie, 1, 1).send(Command::NewSeed);
    driver.agrees_with(&plain_run("meadow", NEW_SEED, &[], 0));
}

#[test]
fn undo_goes_back_through_sixteen_runs() {
    let mut driver = Driver::of("glider");
    for seed in 2..=20 {
        driver.set("seed", &seed.to_string());
    }
    for seed in (4..20).rev() {
        assert_eq!(driver.undo().session.value("seed"), Ok(seed.to_string()));
    }
    driver.undo().says("There is no edit to undo.");
}

#[test]
fn only_a_run_with_unsaved_edits_is_autosaved() {
    let mut driver = Driver::of("blank");
    driver.go_to(5).load(Wanted::Start, "glider");
    assert_eq!(driver.session.autosave(), Ok(None));

    driver.press(Tool::Zombie, 1, 1).load(Wanted::Start, "blank").says("is kept");
    assert!(driver.outcomes.contains(&Outcome::Tip(Tip::OpenAutosave)));
    assert_eq!(driver.session.autosave(), Ok(Some("autosave.json".as_ref())));
    let autosaves = driver.machine.autosaves.borrow();
    let zombies: Vec<Vec<Cell>> =
        autosaves.iter().map(|run| run.view().zombies().cells().collect()).collect();
    assert_eq!(zombies, [[Cell::new(1, 1)]]);
}

#[test]
fn a_changed_start_is_autosaved_once_it_is_left() {
    let kept = |driver: &Driver| {
        let autosaves = driver.machine.autosaves.borrow();
        autosaves.iter().map(|run| run.count("sheep").unwrap()).collect::<Vec<_>>()
    };
    let mut driver = Driver::of("meadow");
    driver.set("sheep.count", "7").set("sheep.count", "8").send(Command::NewSeed);
    assert!(kept(&driver).is_empty());
    driver.load(Wanted::Start, "wolf-sheep");
    assert_eq!(kept(&driver), [8]);
    driver.set("sheep.count", "9").session.autosave().unwrap();
    assert_eq!(kept(&driver), [8, 9]);
}

#[test]
fn a_run_that_cannot_be_autosaved_is_not_replaced() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Zombie, 1, 1).machine.is_full.set(true);
    assert!(driver.refuses(Command::NewSeed).starts_with("the present run cannot be kept"));
    assert_eq!(driver.count("zombies"), 1);
}
