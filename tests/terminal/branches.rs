//! Work is never lost: branches, redo, kept runs, and files that are changed outside.

use std::fs;

use crate::screen::{HOME, Screen};

#[test]
fn later_edits_stay_in_a_save_that_is_edited_at_its_start() {
    let mut first = Screen::of("glider --paused");
    first.keys("....3").click((30, 8)).keys("sa\r").shows("Saved a.json");

    let mut screen = Screen::of(&first.path("a.json").display().to_string());
    screen.shows("paused").shows("tick 4 ");
    screen.keys(HOME).keys("1").click((20, 8)).says("Y lists the branches");
    screen.keys("s\r").shows("Saved");

    let mut screen = Screen::of(&first.path("a.json").display().to_string());
    screen.keys("Y").says("t=0 to t=4 1 edit: zombies");
    screen.keys("\r").shows("tick 4 ").shows("zombies 1 ").shows("sheep 0 ");
    screen.keys("u").shows("zombies 0 ").shows("U redo");
    screen.keys("U").shows("zombies 1 ");
}

#[test]
fn saving_asks_before_it_replaces_what_another_program_wrote() {
    let mut screen = Screen::of("glider --paused");
    screen.keys("sa\r").shows("Saved a.json");
    fs::write(screen.path("a.json"), "theirs").unwrap();
    screen.keys("s\r").says("has been changed since");
    screen.keys("n.").shows("tick 1 ");
    assert_eq!(screen.file("a.json"), "theirs");
}

#[test]
fn saving_on_exit_spares_what_another_program_wrote() {
    let setup = "pasture run glider --ticks 1 --save a.json > log";
    let mut screen = Screen::app((80, 24), setup, "a.json --save a.json");
    fs::write(screen.path("a.json"), "theirs").unwrap();
    screen.click((30, 8)).keys("q").shows("not saved").shows("To reopen that run");
    assert_eq!(screen.file("a.json"), "theirs");
}

#[test]
fn a_changed_scenario_is_noticed_with_the_key_that_reloads_it() {
    let setup = "echo 'species.mice.count = 5' > a.toml";
    let mut screen = Screen::app((80, 24), setup, "a.toml --paused");
    fs::write(screen.path("a.toml"), "species.mice.count = 12").unwrap();
    screen.says("a.toml has changed. O reloads it.");
    screen.keys("R").says("this run is of the old one").shows("mice 5 ");
    screen.keys("O").shows("mice 12 ");
}

#[test]
fn single_clicks_do_not_push_a_drawing_out_of_the_kept_runs() {
    let mut screen = Screen::of("glider --paused");
    (0..5).for_each(|column| _ = screen.click((20 + 2 * column, 8)));
    (0..12).for_each(|_| _ = screen.keys("n").click((30, 8)));
    screen.keys("no5 edits").says("at t=0, 5 edits, kept");
    screen.keys("\r").shows("sheep 5 ");
}

#[test]
fn a_report_saved_after_stepping_back_says_where_it_ends() {
    let mut screen = Screen::of("glider --paused");
    screen.keys(">").shows("tick 50 ");
    screen.keys(",,sa.html").says("It ends at t=48");
    screen.keys("\r").says("Saved a.html. It ends at t=48, though the run has reached t=50.");
}
