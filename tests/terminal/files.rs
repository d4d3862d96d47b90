use crate::screen::{DOWN, READY, Screen};

#[test]
fn the_load_buttons_act_as_the_options_do_in_any_order() {
    let loads =
        [("[Load World]", "replicator"), ("[Load Rules]", "zombie"), ("[Load Agents]", "mix")];
    for order in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        let mut screen = Screen::of("--seed 3 --paused");
        for (button, name) in order.map(|load| loads[load]) {
            screen.click_on(button).keys(&name[..3]).shows(&format!("> {}", &name[..3]));
            let (column, row) = screen.find(&format!("│ {name} "));
            screen.click((column + 2, row)).shows(&format!("Loaded {name}."));
        }
        screen
            .keys("......")
            .shows("soup")
            .agrees_with("--world replicator --rules zombie --agents mix --seed 3 --ticks 6");
    }
}

#[test]
fn one_autosave_does_not_replace_another() {
    let mut screen = Screen::of("glider --paused");
    screen.click((30, 8)).keys("wpulsar\r2").click((30, 8)).keys("wblinker\r").shows("blinker");
    screen.keys("olast-run-2\r").shows("sheep 1 ").shows("grass 5 ");
}

#[test]
fn files_are_found_by_path_and_their_notes_are_shown() {
    let mut screen =
        Screen::app((80, 24), "mkdir lab; printf 'Title\\n111\\n000\\n' > lab/row.csv", "--paused");
    screen.keys("wlab\rro\r").shows("grass 3 ").says("skipped `Title`");
}

#[test]
fn a_file_that_fails_shows_its_error_and_leaves_the_run() {
    let mut screen =
        Screen::app((80, 24), "echo 1,1,0 > a; echo 99,1,0 >> a; mkfifo pipe", "--seed 3 --paused");
    screen.keys("...ga\r").shows("a, line 2: 99,1 is off the 80x25 grid").shows("^^^^^^");
    screen.keys("\rwpipe\r").shows("not an ordinary file");
    screen.keys("\r.").shows("meadow").agrees_with("meadow --seed 3 --ticks 4");
}

#[test]
fn a_saved_run_opens_rewinds_and_replays() {
    let mut screen = Screen::of("meadow --seed 2 --paused");
    screen.keys("...3").click((10, 5)).keys("...lblob\r....srun\r").shows("Saved run.json");
    screen.keys("ocolonies\r").shows("88x78");
    screen.keys("orun.json\r").agrees_with("run.json --ticks 0");
    screen.keys(",,,,,").agrees_with("run.json --replay --ticks 5");

    let saved = screen.path("run.json").display().to_string();
    Screen::of(&format!("{saved} --replay --speed max"))
        .shows("paused")
        .agrees_with(&format!("{saved} --ticks 0"));
}

#[test]
fn what_was_drawn_is_saved_as_a_world_and_as_agents() {
    let mut screen = Screen::of("soup --set grass.density=0 --size 80x25 --paused");
    screen
        .click((3, 3))
        .keys("4")
        .click((1, 3))
        .keys("sdrawn.txt\rsdrawn")
        .keys(&DOWN.repeat(9))
        .keys("\r");
    assert!(screen.file("drawn.txt").starts_with("01000"));
    assert_eq!(screen.file("drawn.csv"), "3,0,0\n");
}

#[test]
fn saving_asks_before_it_replaces_another_file() {
    let mut screen = Screen::app((80, 24), "echo mine > old.json", "--paused");
    screen.keys("sold\r").shows("Replace it?");
    screen.keys("\rn.").shows("tick 1 ");
    assert_eq!(screen.file("old.json"), "mine\n");
    screen.keys("sold\ry").shows("Saved old.json");
    screen.keys(".s\r").shows("tick 2 ").shows("Saved");
    screen.agrees_with("old.json --ticks 0");
}

#[test]
fn unsaved_edits_are_kept_and_the_exit_says_how_to_reopen_them() {
    let script = r#"export XDG_STATE_HOME="$HOME/it's here"; pasture glider --paused 2> said; eval "$(tail -n 1 said) --paused --ascii""#;
    let mut screen = Screen::script((80, 24), script);
    screen.shows(READY);
    screen
        .keys(".")
        .click((30, 8))
        .keys("q")
        .shows("# grass 5 ")
        .shows("tick 1 ")
        .shows("sheep 1 ");
}

#[test]
fn edits_outlive_a_load_and_a_clean_exit_leaves_nothing() {
    let mut screen = Screen::of("glider --paused");
    screen.click((30, 8)).keys("wpulsar\r").says("is kept").shows("sheep 0 ");
    screen.keys("olast-run\r").shows("sheep 1 ").shows("grass 5 ");
    screen.keys("s").shows("Enter writes soup-");

    let mut screen = Screen::script((80, 24), "pasture --paused; echo left: $(ls -A).");
    screen.shows(READY);
    screen.click((30, 8)).keys("sx\rq").shows("left: x.json.");
}

#[test]
fn saving_on_exit_does_not_replace_the_opened_run_by_another() {
    let mut screen = Screen::app(
        (80, 24),
        "pasture run --seed 5 --save a.json > /dev/null; cp a.json b.json",
        "a.json --save a.json",
    );
    screen.keys("nq").shows("not saved");
    assert_eq!(screen.file("a.json"), screen.file("b.json"));
}
