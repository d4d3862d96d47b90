use crate::screen::Screen;

#[test]
fn long_work_shows_a_bar_until_ctrl_c() {
    for (command, unit) in [
        ("run --ticks 999999999 > counts.csv", "/999,999,999 ticks"),
        ("sweep --runs 999999 --ticks 100 --out study", "/999,999 runs"),
    ] {
        let mut screen =
            Screen::script((100, 24), &format!("trap : INT; pasture {command}; echo status $?."));
        screen.shows(unit);
        screen.keys("\x03").shows("status 130.");
    }
}
