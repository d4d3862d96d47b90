use crate::screen::{DOWN, RIGHT, Screen};

const EMPTY: &str = "soup --set grass.density=0 --paused";

#[test]
fn each_tool_works_by_key_and_by_button_and_is_undone() {
    let mut screen = Screen::of(EMPTY);
    screen.click((10, 6)).shows("10,6: a sheep (hunger 0), bare ground");
    screen.keys("2").click((10, 6)).shows("a wolf (hunger 0, loneliness 0), a sheep");
    screen.click_on("grass ").click((10, 6)).shows("grass 1 ");
    screen.click_on("zombies ").click((10, 6)).shows("zombies 1 ").shows("grass 0 ");
    screen.keys("5").click((10, 6)).shows("10,6: bare ground").shows("wolves 0 ");
    screen.keys("u").shows("wolves 1 ").shows("zombies 1 ");
    screen.keys("?undo\r").shows("grass 1 ");
    screen.keys("uuuu").shows("no edit to undo").shows("sheep 0 ");
}

#[test]
fn a_drag_paints_a_line_without_gaps_and_is_undone_whole() {
    let mut screen = Screen::of(&format!("{EMPTY} --save-agents a"));
    screen.mouse(0, (10, 3)).mouse(32, (40, 7)).shows("sheep 31 ");
    screen.keys("u").shows("sheep 0 ");
    screen.mouse(0, (5, 3)).mouse(32, (5, 5)).mouse(32, (7, 6)).keys("q");
    assert_eq!(screen.file("a"), "5,0,0\n5,1,0\n5,2,0\n5,3,0\n5,4,0\n6,5,0\n7,6,0\n");
}

#[test]
fn the_keyboard_alone_reaches_every_cell_and_draws() {
    let mut screen = Screen::of(&format!("{EMPTY} --save-agents a"));
    screen.keys(DOWN).keys("\r").shows("40,13: a sheep");
    screen.keys(RIGHT).keys("2d").keys(RIGHT).keys(DOWN).keys("d").keys(DOWN).keys("q");
    assert_eq!(screen.file("a"), "40,13,0\n41,13,1\n42,13,1\n42,14,1\n");
}

#[test]
fn a_click_lands_under_the_pointer_at_every_zoom_and_pan() {
    let mut screen = Screen::of(&format!("{EMPTY} --size 500x200 --ascii"));
    for (view, at) in [
        ("", (30, 6)),
        ("]L", (11, 3)),
        ("]JJ", (70, 9)),
        ("]H", (0, 3)),
        ("]K", (79, 14)),
        ("]LJ", (40, 8)),
        ("[[[[", (13, 5)),
    ] {
        screen.keys(view).click(at).shows("sheep 1 ");
        let letter = |screen: &vt100::Screen| screen.cell(at.1, at.0).unwrap().contents() == "S";
        screen.until("a sheep under the pointer", |screen| screen.look(letter).then_some(()));
        screen.keys("u").shows("sheep 0 ");
    }
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_a_right_drag_pans() {
    let (mut screen, at) = (Screen::of(&format!("{EMPTY} --size 320x104")), (30, 9));
    screen.click(at).shows("120,48: a sheep");
    screen.mouse(64, at).mouse(64, at).mouse(64, at).click(at).shows("120,48: 2 sheep");
    screen.mouse(2, at).mouse(34, (25, 7)).mouse(35, at).shows("125,50: bare ground");
}

#[test]
fn the_mouse_reaches_odd_rows_and_the_screen_says_how() {
    let mut screen = Screen::of(&format!("{EMPTY} --save-agents a"));
    screen.mouse(35, (7, 4)).shows("7,2: bare ground").shows("right-click: the cell below");
    screen.right_click((7, 4)).shows("7,3: a sheep");
    screen.mouse(2, (9, 4)).mouse(34, (12, 4)).keys("\x1b[<2;13;5m");
    screen.mouse(35, (20, 4)).keys(DOWN).keys("\rq");
    assert_eq!(screen.file("a"), "7,3,0\n20,3,0\n");

    let mut screen = Screen::of(&format!("{EMPTY} --size 320x104"));
    screen.shows("1 dot = 4 cells");
    screen.mouse(35, (7, 4)).shows("wheel: zoom in to each cell");
}
