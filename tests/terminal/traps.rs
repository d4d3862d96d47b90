//! Slips that must cost nothing: in the settings, in a search, and in GNU screen.

use crate::screen::{DOWN, RIGHT, Screen};

#[test]
fn blank_waits_to_be_drawn_on_and_a_click_toggles() {
    let mut screen = Screen::of("blank");
    screen.shows("paused").shows("click +grass");
    screen.click((10, 6)).shows("grass 1 ");
    screen.click((10, 6)).shows("grass 0 ").shows("tick 0 ");
}

#[test]
fn the_panel_keeps_its_row_and_what_was_typed_as_a_percentage() {
    let mut screen = Screen::of("meadow --seed 1 --paused");
    screen.keys("e\t\t\t").click_on("Chance of birth").keys("1").shows("1_%");
    screen.keys(DOWN).shows("Chance of birth !");
    screen.click_on("Starves after").keys("8").click_on("[Close]").lacks("Starves after");
    screen.keys("e").shows("(wolves.starve_after)");
    let options = "--set wolves.birth_chance=0.01 --set wolves.starve_after=8";
    screen.keys(">").agrees_with(&format!("meadow --seed 1 {options} --ticks 50"));
}

#[test]
fn a_click_that_chooses_a_row_or_closes_the_panel_changes_nothing() {
    let mut screen = Screen::of("meadow --seed 1 --paused");
    let (_, row) = screen.keys("e\t\t\t").find("Chance of birth");
    screen.click((65, row)).shows("(wolves.birth_chance)");
    screen.click((3, 6)).lacks("Chance of birth");
    screen.keys("u").shows("no edit to undo");
}

#[test]
fn a_stamp_shows_its_place_and_its_rule_is_one_key_away() {
    let mut screen = Screen::of("--seed 1 --paused");
    screen.keys("pglider\r").click((10, 6)).shows("at 10,6");
    let grass = screen.keys("B").shows("The rule is now B3/S23").numbers_after("grass");
    screen.keys("llife\r").shows("Loaded").shows("meadow");
    assert_eq!(screen.numbers_after("grass"), grass);
}

#[test]
fn a_selection_stops_stretching_once_it_is_copied() {
    let mut screen = Screen::of("soup --set grass.density=1 --paused");
    screen.keys("v\r").keys(RIGHT).keys("y").keys(RIGHT).keys("X").shows("Lifted 2 cells");
    screen.keys("\r").shows("grass 2000 ");
}

#[test]
fn a_search_finds_other_words_and_says_when_it_finds_nothing() {
    let mut screen = Screen::of("--paused");
    screen.keys("?xyzzy\r").shows("Nothing matches");
    for (typed, found) in [("speed", "Faster"), ("graph", "Next chart"), ("export", "Save the run")]
    {
        screen.keys("\x15").keys(typed).shows(&format!("> {typed}")).shows(found);
    }
    screen.keys("\x15gosper gun\r").shows("Loaded gosper-gun");
    screen.keys("bxyzzy\r\x15simkin gun\r").shows("Loaded simkin-gun");
}

#[test]
fn gnu_screen_gets_256_colours_and_short_pieces_and_ctrl_l_redraws() {
    let setup = "export STY=1.pts COLORTERM=truecolor TERM=screen";
    let mut screen = Screen::app((80, 24), setup, "soup --paused");
    screen.keys("y").shows("Copied");
    let sent = String::from_utf8_lossy(&screen.bytes()).into_owned();
    assert!(sent.contains("[48;5;") && !sent.contains("[48;2;"));
    let pieces: Vec<_> = sent.split("\x1bP").skip(1).map(|it| it.find("\x1b\\")).collect();
    assert!(pieces.len() > 5 && pieces.iter().all(|length| length.is_some_and(|it| it <= 76)));
    screen.keys("\x0c").until("a new frame", |it| (it.clearings() == 2).then_some(()));
}

#[test]
fn the_legend_leaves_out_what_cannot_occur_until_it_does() {
    let mut screen = Screen::of("food-chain --paused");
    screen.shows("● eagles").lacks("zombies");
    screen.keys("3").click((10, 6)).shows("● zombies 1 ");
}
