//! Kept runs, and files that are changed outside.

use std::time::Duration;

use pasture::{
    Run,
    session::{Command, KeptRun, Outcome, Overwrite, Product, Tip, Tool, Wanted},
};

use crate::driver::Driver;

fn with_zombies(row: u16, count: u16) -> Run {
    let mut driver = Driver::of("blank");
    (0..count).for_each(|column| _ = driver.press(Tool::Zombie, column, row));
    driver.session.run().clone()
}

fn surplus(new: &Run, kept: &[Run]) -> Vec<usize> {
    let summaries: Vec<_> = kept.iter().map(|run| Some(KeptRun::of(run))).collect();
    KeptRun::surplus(new, &summaries, |place| Some(kept[place].clone()))
}

#[test]
fn a_kept_run_is_described_by_its_scenario_edits_and_age() {
    let kept = KeptRun::of(&with_zombies(0, 4));
    for (seconds, age) in [(59, "just now"), (60, "1 minute ago"), (200_000, "2 days ago")] {
        let text = kept.describe(Duration::from_secs(seconds));
        assert_eq!(text, format!("blank at t=0, 4 edits, kept {age}"));
    }
}

#[test]
fn only_trivial_runs_and_earlier_states_make_way() {
    let mut kept: Vec<Run> = (1..=10).map(|row| with_zombies(row, 1)).collect();
    kept.push(with_zombies(11, 4));
    assert_eq!(surplus(&with_zombies(0, 1), &kept), [9]);
    assert_eq!(surplus(&with_zombies(0, 9), &kept), [0; 0]);
    assert_eq!(surplus(&with_zombies(11, 5), &kept[9..]), [1]);
    assert_eq!(surplus(&with_zombies(11, 3), &kept[9..]), [0; 0]);
}

#[test]
fn a_run_whose_file_was_changed_is_unsaved_again() {
    let mut driver = Driver::of("blank");
    driver.machine.touch("a.json");
    driver.press(Tool::Zombie, 1, 1).send(Command::Saved(Product::Run, "a.json".into()));
    assert_eq!(driver.session.own_file(), Some(("a.json".as_ref(), Overwrite::Harmless)));
    assert_eq!(driver.session.autosave(), Ok(None));
    driver.machine.touch("a.json");
    assert_eq!(driver.session.own_file().unwrap().1, Overwrite::ChangedOutside);
    assert!(driver.session.autosave().unwrap().is_some());
}

#[test]
fn a_changed_scenario_or_world_is_told_of_once_and_at_each_restart() {
    for changed in ["a.toml", "w.txt"] {
        let files = [("a.toml", "world = 'w.txt'"), ("w.txt", "010\n010\n010\n")];
        let mut driver = Driver::of("blank").with_files(&files);
        files.iter().for_each(|file| driver.machine.touch(file.0));
        driver.load(Wanted::Start, "a.toml").send(Command::Pause).machine.touch(changed);
        assert_eq!(driver.wait(3000).said(), format!("{changed} has changed."));
        assert!(driver.outcomes.contains(&Outcome::Tip(Tip::ReloadChanged)));
        driver.send(Command::Restart).says("this run is of the old one");
        assert!(!driver.send(Command::Reload).send(Command::Restart).said().contains("changed"));
    }
}
