//! A load says what it changes and can be undone, and an error advises what the app can do.

use crate::screen::{DELETE, Screen};

#[test]
fn loading_agents_into_the_bare_app_says_what_went_and_is_undone() {
    let mut screen = Screen::of("--seed 3 --paused");
    screen.keys("...").click((9, 9)).keys("sbefore\r").shows("Saved before.json");
    screen.keys("gpack\r").says("The meadow has ended").says("0 sheep (not 200)");
    screen.says("the rule of the grass is B3/S23, not B3/S12345").says("u undoes this");
    screen.keys(".2").click((9, 9)).shows("wolves 13 ");
    screen.keys("uu").shows("Back in meadow").agrees_with("before.json --ticks 0");
    screen.keys("u").agrees_with("meadow --seed 3 --ticks 3");
}

#[test]
fn messages_name_the_keys_that_help() {
    let mut screen = Screen::of("meadow --size 30x20 --paused");
    for (keys, message) in [
        ("SP", "Nothing has been copied: v selects, and p offers patterns."),
        ("T", "There is no stamp in hand: p offers patterns."),
        (DELETE, "Nothing is selected: press v, and drag."),
        ("pbare-gun\r", "does not fit this 30x20 field. Settings (e) has the size."),
        ("pglider\r", "but the rule here is B3/S12345. B changes to its rule."),
    ] {
        screen.keys(keys).says(message);
    }
}

#[test]
fn errors_advise_no_command_line() {
    let files = r"pasture show chase > chase.toml; printf 'abc\nbca\ncab\n' > odd; echo 1,1,0 > a
        pasture run --ticks 1 --save s.json > log 2>&1; echo '{ }' > x.json";
    let mut screen = Screen::app((80, 24), files, "soup --size 20x20 --paused");
    for (keys, advice) in [
        ("wgosper-gun\r", "in Settings (e)"),
        ("wchase.toml\r", "open it with o"),
        ("ls.json\r", "open it with o"),
        ("wodd\r", "help:"),
        ("wlabyrinth\r", "Load Rules"),
        ("onowhere\r", "gallery"),
        ("ox.json\r", "Save"),
        ("e\tB3/S2x\r", "B3/S23"),
        ("\t\x1b[B0\r", "is not a whole number"),
    ] {
        screen.keys(keys).shows("That did not work").says(advice).shows("[Close]");
        let text = screen.text();
        assert!(!["--", "`pasture", "START"].iter().any(|it| text.contains(it)), "{text}");
        screen.escape("That did not work");
    }
}
