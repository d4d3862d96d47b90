//! Stamps, selections and pasted text.

use std::fs;

use crate::screen::{DELETE, DOWN, RIGHT, Screen};

const BLANK: &str = "blank --seed 1 --paused";
const ELL: &str = "#C quit? save: q s\r\nx = 2, y = 3\r\no$o$2o!\r\n";

/// The rows of the saved grass, cut down to what lives.
fn shape(screen: &mut Screen, name: &str) -> String {
    screen.keys(&format!("s{name}.cells\r")).shows(&format!("Saved {name}"));
    let text = screen.file(&format!("{name}.cells"));
    let rows: Vec<&str> = text.lines().skip(1).filter(|row| row.contains('O')).collect();
    let left = rows.iter().filter_map(|row| row.find('O')).min().unwrap_or(0);
    rows.iter().map(|row| row[left..].trim_end_matches('.')).collect::<Vec<_>>().join("/")
}

#[test]
fn a_pasted_pattern_is_a_stamp_with_a_preview_that_turns_and_flips() {
    let mut screen = Screen::app((120, 30), "", &format!("{BLANK} --ascii"));
    assert!(screen.look(vt100::Screen::bracketed_paste));
    screen.paste(ELL).shows(".@@.").shows("grass 0 ");
    for (keys, name, expected) in [("", "a", "O/O/OO"), ("T", "b", "OOO/O"), ("M", "c", "OOO/..O")]
    {
        screen.keys(keys).keys("\r").shows("grass 4 ");
        assert_eq!(shape(&mut screen, name), expected);
        screen.keys("u").shows("grass 0 ");
    }
    screen.escape("@");
    screen.click((9, 9)).shows("grass 1 ");
}

#[test]
fn pasted_text_never_acts_as_keys() {
    let mut screen = Screen::of(BLANK);
    screen.paste("smy name\r").says("pasted text never acts as keys");
    screen.paste("q").keys("\r.").shows("tick 1 ");
    screen.keys("s").paste("pasted.json\n").shows("Enter writes pasted.json");
    assert_eq!(fs::read_dir(screen.path("")).unwrap().count(), 0);
}

#[test]
fn two_guns_are_made_to_collide_and_that_replays() {
    let mut screen = Screen::of(BLANK);
    screen.keys("pbare-gun\r").click((19, 6)).keys("M").click((60, 6)).shows("grass 72 ");
    let start = shape(&mut screen, "start");
    let mirrored =
        |row: &str| format!("{row:.<78}").chars().rev().eq(format!("{row:.<78}").chars());
    assert!(start.split('/').all(mirrored), "{start}");
    // Left alone, each gun would have 36 cells and ten gliders by then.
    let grass = screen.keys("t300\r").shows("tick 300 ").numbers_after("grass");
    assert!(grass[0] < 2 * (36 + 10 * 5));
    screen.keys("srun\r").shows("Saved run.json").agrees_with("run.json --replay");
    screen.keys("R").shows("tick 0 ").shows("grass 72 ");
    screen.keys("u").shows("tick 300 ");
    screen.keys("uu").shows("tick 300 ").shows("grass 0 ");
}

#[test]
fn a_selection_is_copied_as_rle_pasted_and_cleared() {
    let mut screen = Screen::of(BLANK);
    screen
        .keys("p")
        .paste("o$o$2o!")
        .click((11, 5))
        .keys("1")
        .click((10, 6))
        .click((30, 6))
        .shows("sheep 2 ");
    screen.keys("v").mouse(0, (15, 8)).mouse(32, (8, 3)).shows("8x12 from 8,0");
    screen.keys("y").shows("Copied 4 cells (2x3)");
    let sent = String::from_utf8_lossy(&screen.bytes()).into_owned();
    let copied = sent.split("\x1b]52;c;").nth(1).unwrap().split('\x07').next().unwrap();
    let copied = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, copied).unwrap();
    assert!(copied.ends_with(b"x = 2, y = 3, rule = B3/S23\no$o$2o!\n"));

    screen.keys(DELETE).shows("grass 0 ").shows("sheep 1 ");
    screen.keys("u").shows("grass 4 ").shows("sheep 2 ");
    screen.keys("P").click((50, 9)).shows("grass 8 ");
    screen.keys("v\r").keys(RIGHT).keys(DOWN).shows("2x2 from 50,12");
    screen.keys(DELETE).shows("grass 7 ");
    screen.keys(".srun\r").shows("Saved run.json").agrees_with("run.json --replay");
}

#[test]
fn a_drag_selects_every_cell_of_the_characters_that_it_covers() {
    for (size, cells) in [("80x24", "1920"), ("320x104", "33280")] {
        let mut screen = Screen::of(&format!("soup --size {size} --set grass.density=1 --paused"));
        screen.shows(&format!("grass {cells} "));
        screen.keys("v").mouse(0, (0, 3)).mouse(32, (79, 23)).shows(&format!("{size} from 0,0"));
        screen.keys(DELETE).shows("grass 0 ");
    }
}

#[test]
fn the_view_fits_what_is_alive() {
    let mut screen = Screen::of("pulsar --size 2000x600 --paused --ascii");
    screen.shows("1 dot = ");
    screen.keys("F").lacks("1 dot = ").shows("f fits");
    let marks = |it: &Screen| it.rows()[3..18].concat().matches('#').count();
    screen.until("every cell, two characters wide", |it| (marks(it) == 2 * 48).then_some(()));
}
