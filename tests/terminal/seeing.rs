use std::collections::HashSet;

use crate::screen::Screen;

/// One of each kind along the top row, a sheep in the far corner, and bare ground elsewhere.
const KINDS: &str = "echo 100 > w; printf '1,0,0\\n2,0,1\\n3,0,2\\n79,24,0\\n' > a";
const WITH_KINDS: &str = "w --agents a --paused";

fn look_at(screen: &Screen, (column, row): (u16, u16)) -> String {
    screen.look(|screen| {
        let cell = screen.cell(row, column).unwrap();
        format!("{:?} {:?} {:?}", cell.contents(), cell.fgcolor(), cell.bgcolor())
    })
}

#[test]
fn the_whole_field_fits_80_by_24_and_each_kind_looks_different() {
    for (setup, options) in
        [("", ""), ("", "--ascii"), ("export NO_COLOR=1", ""), ("TERM=xterm", "")]
    {
        let screen =
            Screen::app((80, 24), &format!("{KINDS}; {setup}"), &format!("{WITH_KINDS} {options}"));
        screen.shows("[Load World] [Load Rules] [Load Agents]").shows("zombies 1 ");
        let looks: HashSet<String> = (0..5).map(|column| look_at(&screen, (column, 3))).collect();
        assert_eq!(looks.len(), 5, "{setup} {options}");
        let top = |at| look_at(&screen, at).rsplit_once(' ').unwrap().0.to_owned();
        assert_eq!(top((79, 15)), top((1, 3)));
    }
}

#[test]
fn with_room_a_cell_gets_one_character_and_then_two() {
    Screen::app((120, 40), KINDS, WITH_KINDS).shows("█●●● ");
    Screen::app((120, 40), &format!("{KINDS}; TERM=xterm"), WITH_KINDS).shows("█SWZ ");
    Screen::app((200, 55), &format!("{KINDS}; TERM=xterm"), WITH_KINDS).shows("██S W Z ");
}

#[test]
fn zoomed_out_the_animals_still_show() {
    let screen = Screen::app(
        (80, 24),
        "echo 999,333,1 > a",
        "soup --size 2000x600 --agents a --paused --ascii",
    );
    assert_eq!(screen.text().lines().skip(3).take(12).filter(|row| row.contains('W')).count(), 1);
}

#[test]
fn ascii_is_7_bit_and_is_chosen_by_the_locale() {
    for (setup, option) in [("", "--ascii"), ("LANG=C", ""), ("export LC_ALL=en_US.ISO-8859-1", "")]
    {
        let mut screen = Screen::app(
            (80, 24),
            &format!("{setup}\necho > zébre"),
            &format!("--ticks 20 --speed max {option}"),
        );
        screen.shows("tick 20 ");
        screen.keys("wbre").shows("z?bre");
        assert!(screen.bytes().is_ascii());
    }
}

#[test]
fn colours_stay_within_what_the_terminal_has() {
    let codes = |setup| -> HashSet<u8> {
        let bytes = String::from_utf8(Screen::app((80, 24), setup, "--paused").bytes()).unwrap();
        let styles = bytes.split("\x1b[").filter_map(|rest| {
            let end = rest.find(|c: char| !c.is_ascii_digit() && c != ';')?;
            rest[end..].starts_with('m').then(|| &rest[..end])
        });
        styles.flat_map(|style| style.split(';')).map(|code| code.parse().unwrap()).collect()
    };
    let sixteen = codes("TERM=linux");
    assert!(sixteen.contains(&42) && sixteen.contains(&107), "{sixteen:?}");
    assert!(!sixteen.contains(&38) && !sixteen.contains(&48));
    assert!(codes("").contains(&48));
    assert!(codes("export NO_COLOR=1").iter().all(|&code| code < 30));
}

#[test]
fn only_the_counts_put_a_number_after_their_words() {
    let mut screen = Screen::app((120, 40), "", "diehard --seed 7 --speed max --ticks 140");
    screen.shows("died out at t=130").shows("tick 140 ");
    for (key, sign) in [
        ("?", "Pause or resume"),
        ("e", "Pause at"),
        ("x", "[Settings]"),
        ("b", "meadow"),
        ("p", "pulsar"),
        ("w", "pulsar"),
        ("l", "labyrinth"),
        ("g", "flock"),
        ("o", "wa-tor"),
        ("s", ".json"),
        ("t", "[Go]"),
    ] {
        screen.keys(key).shows(sign).shows("[Load Agents]");
        let found = ["tick", "grass", "sheep", "wolves", "zombies", "seed"]
            .map(|word| screen.numbers_after(word));
        assert_eq!(found.concat(), [140, 0, 0, 0, 0, 7], "{key}");
        screen.escape(sign);
    }
}

#[test]
fn the_status_names_the_scenario_its_standing_and_what_became_of_it() {
    Screen::of("--paused").shows("meadow").shows("not the classic rules");
    Screen::of("glider --speed max").shows("period 1600 since t=0");
    Screen::of("classic --speed max --seed 1").shows("grass extinct at t=");
}

#[test]
fn shrinking_to_nothing_and_back_loses_nothing() {
    let mut screen = Screen::of("--seed 1 --paused");
    screen.keys("...]]Le").shows("tick 3 ").shows("Pause at").shows("f fits");
    let before = screen.text();
    for size in [(1, 1), (2, 9), (40, 3), (13, 12), (300, 2), (80, 24)] {
        screen.resize(size);
        screen.mouse(35, (0, 0));
    }
    screen.until("the same screen", |screen| (screen.text() == before).then_some(()));
}

#[test]
fn the_screen_is_cleared_once_and_a_pause_is_silent_and_idle() {
    let screen = Screen::of("--speed 250 --ticks 50");
    screen.shows("tick 50 ").shows("paused");
    // On Linux, the time that the process has spent in itself and in the kernel.
    let work = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/stat", screen.pid())).unwrap_or_default();
        status.split(' ').skip(13).take(2).collect::<String>()
    };
    let (mut last, mut quiet_looks) = (None, 0);
    screen.until("no output and no work at a hundred looks in a row", |screen| {
        let now = Some((screen.bytes().len(), work()));
        quiet_looks = if now == last { quiet_looks + 1 } else { 0 };
        last = now;
        (quiet_looks == 100).then_some(())
    });
    assert_eq!(screen.clearings(), 1);
}
