//! Changing a setting in the run, or by beginning it again.

use pasture::{
    Edit,
    session::{Command, Outcome, Tip, Tool},
};

use crate::driver::{Driver, plain_run};

#[test]
fn a_setting_holds_from_this_tick_and_after_a_restart_from_the_start() {
    let (mut driver, mut expected) =
        (Driver::of("wolf-sheep"), plain_run("wolf-sheep", 1, &[], 20));
    driver.go_to(20).set("wolves.cost", "2");
    let said = Outcome::Message("Changed from t=20 on.".into());
    assert_eq!(driver.outcomes, [said, Outcome::Tip(Tip::Restart)]);

    expected.edit(Edit::set("wolves.cost", 2)).unwrap();
    expected.seek(50).unwrap();
    driver.go_to(50).agrees_with(&expected).send(Command::Restart);
    driver.go_to(50).agrees_with(&plain_run("wolf-sheep", 1, &[("wolves.cost", "2")], 50));
}

#[test]
fn a_setting_of_the_start_begins_a_new_run() {
    let mut driver = Driver::of("meadow");
    driver.go_to(20).set("wolves.count", "7").says("The run has begun again.");
    driver.agrees_with(&plain_run("meadow", 1, &[("wolves.count", "7")], 0));
    driver.undo().agrees_with(&plain_run("meadow", 1, &[], 20));
}

#[test]
fn a_smaller_grid_says_what_it_leaves_out_of_the_drawing() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Grass, 2, 2).press(Tool::Grass, 50, 2).press(Tool::Grass, 60, 2);
    driver.set("size", "20x20").says("left out part of what you drew: 50,2").says("1 more");
    assert!(driver.outcomes.contains(&Outcome::NewSize));
    assert_eq!(driver.grass(), [(2, 2)]);
}

#[test]
fn a_bad_key_or_value_leaves_the_run_as_it_was() {
    let mut driver = Driver::of("meadow");
    driver.go_to(5);
    for (key, value, error) in [
        ("wolves.cots", "2", "is not a setting"),
        ("wolves.birth_chance", "often", "is not a chance"),
        ("speed", "0", "is not a speed"),
        ("size", "0x0", "0x0"),
    ] {
        let refusal = driver.refuses(Command::Set(key.into(), value.into()));
        assert!(refusal.contains(error), "{refusal}");
    }
    driver.agrees_with(&plain_run("meadow", 1, &[], 5)).undo().says("no edit to undo");
}
