use crate::screen::{DOWN, END, HOME, RIGHT, Screen};

#[test]
fn the_counts_equal_those_of_run_at_any_speed_and_view() {
    for (size, options) in
        [((80, 24), "--speed max"), ((120, 40), "--speed 120 --ascii"), ((200, 55), "--speed 1000")]
    {
        let mut screen = Screen::app(size, "", &format!("outbreak --seed 7 --ticks 90 {options}"));
        screen.keys("]L").shows("paused").agrees_with("outbreak --seed 7 --ticks 90");
    }
}

#[test]
fn the_limit_pauses_and_space_goes_on() {
    let mut screen = Screen::of("colonies --speed max");
    screen.shows("tick 400 ").shows("paused");
    screen.keys(" ").shows("running").shows("/s ");
    assert!(screen.numbers_after("tick")[0] > 400);
}

#[test]
fn back_and_forward_repeat_the_run_through_clicks_and_rules() {
    let mut screen = Screen::of("meadow --seed 2 --paused");
    screen
        .keys("....2")
        .click((10, 5))
        .keys("......lzombie\r.....sfirst\r")
        .shows("Saved first.json");
    screen.keys(&",".repeat(12)).shows("B3/S12345").agrees_with("meadow --seed 2 --ticks 3");
    screen.keys(&".".repeat(12)).keys("ssecond\r").shows("Saved second.json").shows("B3/S23");
    assert_eq!(screen.file("first.json"), screen.file("second.json"));

    screen.keys(HOME).agrees_with("meadow --seed 2 --ticks 0");
    screen.keys(END).agrees_with("first.json --replay");
    screen.keys("t9\r").agrees_with("first.json --replay --ticks 9");
}

#[test]
fn the_timeline_jumps_by_mouse() {
    let mut screen = Screen::of("meadow --seed 2 --speed max --ticks 200");
    let end = screen.shows("tick 200 ").shows("paused").find("● 200");
    let start = (screen.find("0 ━").0 + 2, end.1);
    screen.mouse(0, start).agrees_with("meadow --seed 2 --ticks 0");
    screen.mouse(32, end).agrees_with("meadow --seed 2 --ticks 200");
}

#[test]
fn one_key_restarts_and_another_takes_a_new_seed() {
    let mut screen = Screen::of("meadow --seed 4000000000 --paused");
    screen.keys(">").shows("tick 50 ");
    screen.keys("r").agrees_with("meadow --seed 4000000000 --ticks 0");
    let seed = screen.keys("n").until("a new seed", |screen| {
        screen.numbers_after("seed").pop().filter(|&seed| seed < 1 << 31)
    });
    screen.agrees_with(&format!("meadow --seed {seed} --ticks 0"));
}

#[test]
fn the_panel_changes_settings_the_seed_the_limit_and_the_start() {
    let mut screen = Screen::of("classic --seed 1 --paused");
    screen.keys("emax\r").keys(DOWN).keys("30\r").keys(DOWN).keys("8\r").shows("seed 8 ");
    screen
        .keys("\t")
        .click_on("Cover at the start")
        .keys("50%\r\t")
        .click_on("Parents needed")
        .keys(RIGHT);
    screen.keys("9\r").shows("from 1 to 8");
    screen
        .keys("\r ")
        .agrees_with("classic --seed 8 --set grass.density=0.5 --set sheep.parents=3 --ticks 30");
    screen.shows("Parents needed");
}

#[test]
fn keys_need_no_tick_to_be_heard() {
    // At one key a tick, these would take longer than the screen waits.
    let mut screen = Screen::of("--speed 1");
    screen.keys(&"?\r".repeat(100)).keys(" ").shows("paused");

    let mut screen = Screen::of("soup --size 2048x2048 --speed max");
    screen.keys(" ").shows("paused");
}
