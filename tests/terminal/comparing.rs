//! A whole lesson: predict, compare, repeat, answer, and hand it in.

use crate::screen::{DOWN, Screen};

#[test]
fn a_pupil_compares_two_runs_and_hands_in_a_report() {
    let mut screen = Screen::app((120, 36), "true", "viability --seed 1 --ticks 12 --speed max");
    screen.shows("tick 12 ");
    screen.keys("N").shows("A few lynxes are released");
    screen.keys("Ann\rFewer, quite\rOne in ten").shows("> One in ten");
    screen.escape("Your name");
    screen.keys("k").says("Kept as the control").shows(" Compare ");
    screen.keys("e").keys(DOWN).keys("2\r").says("begun again");
    screen.escape("[Close]");
    screen.keys("k").says("Kept as B: founders=2");
    screen.keys("EV").shows("A control: founders=24").shows(": more than luck");
    screen.keys(DOWN).keys("\x1b[3~").shows("Drop B (founders=2)");
    screen.keys("n");
    screen.keys("sa.html\r").says("Saved a.html");
    let page = screen.file("a.html");
    for part in ["</b> Ann", "Fewer, quite", "One in ten", "founders=2</th>", "more than luck"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(screen.output_of("show a.html").contains("questions = [\n  \"Repeat the run"));
}
