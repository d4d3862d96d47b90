//! Any species, zones and interventions on the screen.

use std::collections::HashSet;

use crate::screen::Screen;

const EIGHT: &str =
    "for name in rabbits red_squirrels foxes eagles lièvres 狼 mountain_gorillas deer
    do echo \"[species.'$name']\"; done > eight.toml";

#[test]
fn the_counts_field_and_chart_show_each_species() {
    let screen = Screen::of("food-chain --seed 1 --ticks 30 --speed max --ascii");
    screen.shows("tick 30 ").shows("paused");
    screen.agrees_on(&["rabbits", "foxes", "eagles"], "food-chain --seed 1 --ticks 30");
    let rows = screen.rows();
    let (field, chart) = (rows[3..16].concat(), rows[17..21].concat());
    for (letter, name) in [('R', "rabbits"), ('F', "foxes"), ('E', "eagles")] {
        assert!(rows[1].contains(&format!("{letter} {name} ")), "{}", rows[1]);
        assert!(field.contains(letter) && chart.contains(letter.to_ascii_lowercase()), "{name}");
    }
}

#[test]
fn each_species_has_a_tool_and_settings() {
    let mut screen = Screen::of("food-chain --seed 1 --paused");
    screen.click((10, 5)).shows("rabbits 301 ");
    screen.keys("2").click((10, 5)).shows("foxes 51 ");
    screen.keys("6").click((10, 5)).shows("eagles 11 ").shows("one of the eagles (energy ");
    screen.click_on("foxes ").keys("\t").click((10, 5)).shows("eagles 12 ");
    screen.keys("e").click_on(" Foxes ").shows("Energy from rabbits");
    screen.click_on(" Rabbits ").keys("77\r").shows("rabbits 77 ");
}

#[test]
fn eight_species_keep_their_names_colours_and_tools() {
    let mut screen = Screen::app((80, 24), &format!("TERM=xterm; {EIGHT}"), "eight.toml --paused");
    screen.shows("L lièvres 0 ").shows("狼 0 ").shows("E eagles 0 ");
    let colour = |name: &str| {
        let (column, row) = screen.find(&format!("{name} 0"));
        screen.look(|it| format!("{:?}", it.cell(row, column - 2).unwrap().bgcolor()))
    };
    let colours = ["rabbits", "red_squirrels", "foxes", "eagles", "lièvres", "狼"].map(colour);
    assert_eq!(HashSet::from(colours).len(), 6);

    screen.keys("9\t\t").shows("click +deer");
    screen.click((10, 8)).shows("deer 1 ");
    screen.keys("e").shows("Pause at").shows("deer 1 ");
}

#[test]
fn zones_are_drawn_and_named_and_stay_closed() {
    let empty = "reserve --paused --set grass.density=0 --set sheep.count=0 --set wolves.count=0";
    let mut screen = Screen::app((80, 50), "", &format!("{empty} --ascii"));
    let (reserve, river) = (screen.find(&":".repeat(20)), screen.find("~~~"));
    assert_eq!((reserve.0, river.0, reserve.1 - river.1), (4, 50, 4));
    screen.click(reserve).shows("4,4: a sheep").shows("in reserve");
    screen.keys("2").click(reserve).shows("closed to wolves").shows("wolves 0 ");

    let screen = Screen::app((80, 50), "", empty);
    let ground = |(column, row)| screen.look(|it| it.cell(row, column).unwrap().bgcolor());
    let [open, reserve, river] = [(0, reserve.1), reserve, river].map(ground);
    assert!(open != reserve && reserve != river && river != open);
}

#[test]
fn interventions_are_marked_on_the_timeline_where_they_acted() {
    let mut screen =
        Screen::of("rewilding --seed 1 --speed max --ticks 26 --set hunt.at=5 --set release.at=20");
    screen.shows("tick 26 ").shows("paused");
    assert_eq!(screen.text().matches('▲').count(), 2);
    screen.click_on("▲").shows("tick 5 ").shows("wolves 0 ");
    screen.click_on("▲").shows("tick 20 ").shows("wolves 20 ");
}

#[test]
fn the_menu_is_whole_and_finds_an_action_by_its_words() {
    let mut screen = Screen::app((80, 24), EIGHT, "eight.toml --paused");
    screen.keys("?").shows("1-1");
    for _ in 0..4 {
        assert!(!screen.text().contains("..."), "{}", screen.text());
        let page = screen.rows();
        screen.click_on("[Down]").until("a page", |it| (it.rows() != page).then_some(()));
    }
    screen.shows("Load Agents  ");
    screen.keys("add goril\r").click((10, 8)).shows("mountain_gorillas 1 ");
}
