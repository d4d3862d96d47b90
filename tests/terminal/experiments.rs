//! Changing settings, running again, and handing the results in.

use std::fs;

use crate::screen::{DOWN, END, RIGHT, Screen};

#[test]
fn restart_takes_the_present_settings_and_replay_repeats_the_old_run() {
    let mut screen = Screen::of("wolf-sheep --seed 3 --ticks 200 --speed max");
    screen.shows("tick 200 ");
    screen.keys("e").click_on(" Wolves ").click_on("Cost of living").keys("2\r");
    screen
        .shows("R restarts with the present settings")
        .shows("Cost of living !")
        .shows(" Counts ");

    screen.click_on("[Replay]").says("the old settings hold until t=200");
    screen.agrees_with("wolf-sheep --seed 3 --ticks 200");
    screen.click_on("[Restart]").shows("The faint lines are the run before");
    screen.agrees_with("wolf-sheep --seed 3 --set wolves.cost=2 --ticks 200");
    screen.mouse(35, (65, 16)).shows("(was ");
    screen.keys("u").shows("Back in wolf-sheep").agrees_with("wolf-sheep --seed 3 --ticks 200");
}

#[test]
fn a_slider_follows_the_mouse_and_is_one_step_of_undo() {
    let mut screen = Screen::of("meadow --seed 1 --paused");
    screen.keys("e\t\t\t");
    let (_, row) = screen.find("Chance of birth");
    screen.mouse(0, (55, row)).mouse(32, (60, row)).mouse(32, (79, row)).shows("● 100%");
    screen.keys(&format!("\x1b[<0;80;{}m", row + 1)).shows("Chance of birth !");
    screen.keys(">").agrees_with("meadow --seed 1 --set wolves.birth_chance=1 --ticks 50");
    screen.keys("u").agrees_with("meadow --seed 1 --ticks 50");
}

#[test]
fn the_panel_has_the_size_the_edges_and_every_other_setting() {
    let mut screen = Screen::of("meadow --seed 1 --paused");
    screen.keys("e").click_on("Size").keys("40x30\r").keys(DOWN).keys(RIGHT).shows("40x30 wall");
    screen.keys("\t\t").keys(END).keys("\r").click_on("Vision").keys("2\r");
    screen.says("sheep.vision has no effect");
    screen.keys(">").agrees_with("meadow --seed 1 --size 40x30 --edges wall --ticks 50");
}

#[test]
fn the_panel_gives_a_zone_a_map_and_an_area_again() {
    let setup = "printf '111\\n111\\n' > refuge.txt";
    let mut screen = Screen::app((120, 30), setup, "reserve --seed 1 --paused");
    screen
        .keys("e")
        .click_on(" Reserve ")
        .click_on("Map file")
        .keys("refuge.txt\r")
        .shows("6 cells");
    let options = "reserve --seed 1 --set reserve.area=none --set reserve.map=refuge.txt --ticks 0";
    let counts = screen.output_of(&format!("run {options}"));
    screen.escape("Map file").keys("sa.csv\r").shows("Saved a.csv");
    assert_eq!(screen.file("a.csv"), counts);
    screen.keys("e").click_on(" Reserve ").click_on("Area").keys("0,0:5,5\r").shows("begun again");
    screen.lacks("6 cells");
}

#[test]
fn one_key_reads_an_edited_scenario_again() {
    let mut screen = Screen::of("chase --seed 1 --paused");
    screen.keys("O").says("This scenario has no file");
    screen.keys("smine.toml\r").shows("O loads it");
    let edited = screen.file("mine.toml").replace("count = 10 ", "count = 33 ");
    fs::write(screen.path("mine.toml"), &edited).unwrap();
    screen.keys("O").shows("lynxes 33 ").says("33 lynxes (not 10)");
    fs::write(screen.path("mine.toml"), edited.replace("count = 33", "cuont = 3")).unwrap();
    screen.keys("O").shows("did you mean").shows("lynxes 33 ");

    let mut screen = Screen::app((80, 24), "echo 111 > w.txt", "w.txt --size 30x20 --paused");
    fs::write(screen.path("w.txt"), "11111").unwrap();
    screen.shows("O reload");
    screen.keys("O").shows("grass 5 ").shows("30x20");
}

#[test]
fn save_writes_what_the_name_says_and_what_run_would() {
    let mut screen = Screen::of("meadow --seed 2 --paused");
    screen.keys(">").click((9, 9)).keys(">srun\r").shows("Saved run.json");
    let options = "--plot c.png --picture f.png --phase p.svg --save-agents a.csv --save g.rle";
    let counts = screen.output_of(&format!("run run.json --replay {options}"));
    for (name, twin) in [
        ("chart.png", "c.png"),
        ("field.png", "f.png"),
        ("phase.svg", "p.svg"),
        ("agents.csv", "a.csv"),
        ("grass.rle", "g.rle"),
    ] {
        screen.keys(&format!("s{name}\r")).shows(&format!("Saved {name}."));
        assert!(
            fs::read(screen.path(name)).unwrap() == fs::read(screen.path(twin)).unwrap(),
            "{name}"
        );
    }
    screen.keys("sresults.csv\r").shows("Saved results.csv.");
    assert_eq!(screen.file("results.csv"), counts);
    screen.keys("sessay.pdf\r").shows("Nothing is saved with that ending");
}

#[test]
fn a_report_is_finished_before_quitting_and_opens_as_its_run() {
    let mut screen = Screen::of("meadow --seed 2 --paused");
    screen.keys(">").shows("tick 50 ");
    screen.keys("e\t\t\t").click_on("Starves after").keys("8\re>").shows("tick 100 ");
    let sheep = screen.numbers_after("sheep")[0];
    screen.keys("s").click_on("A report to hand in").keys("\rq");
    let html = screen.file("meadow-2-report.html");
    assert!(html.contains("At tick 50: &quot;starves after&quot; of the wolves is 8, not 14."));
    let report = screen.path("meadow-2-report.html").display().to_string();
    Screen::of(&format!("{report} --replay --speed max"))
        .shows("tick 100 ")
        .shows(&format!("sheep {sheep} "));
}

#[test]
fn a_report_names_a_loaded_world_and_loaded_agents_as_changes() {
    let mut screen = Screen::of("meadow --seed 2 --paused");
    screen.keys("wglider\rgpack\r").shows("wolves 32 ");
    screen.keys("sa.html\r").shows("Saved a.html");
    screen
        .keys("srun\r")
        .shows("Saved run.json")
        .output_of("run run.json --ticks 0 --report b.html");
    for html in ["a.html", "b.html"].map(|name| screen.file(name)) {
        assert!(html.contains("From the start: the grass is the world glider."));
        assert!(html.contains("From the start: it starts with 32 wolves (not 20)."));
    }
}
