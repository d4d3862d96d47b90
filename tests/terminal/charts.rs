//! The charts, births and deaths, and following an animal.

use crate::screen::Screen;

/// A table's rows as numbers or words, without its header.
fn table(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|row| row.split(',').collect()).collect()
}

/// The number after `name=`.
fn read(screen: &Screen, name: &str) -> String {
    let text = screen.shows(&format!("{name}=")).text();
    let rest = text.split(&format!("{name}=")).nth(1).unwrap();
    rest.chars().take_while(char::is_ascii_digit).collect()
}

#[test]
fn the_pointer_reads_the_chart_of_the_whole_run_or_of_a_window() {
    let mut screen = Screen::of("meadow --seed 2 --ticks 400 --speed max");
    let counts = screen.shows("tick 400 ").output_of("run meadow --seed 2 --ticks 400");
    let axis = screen.says("t 0 100 200").find(" t ").1;
    screen.mouse(35, (10, axis - 1)).shows(" t=");
    let tick: usize = read(&screen, "t").parse().unwrap();
    assert!((40..90).contains(&tick));
    assert_eq!(
        ["grass", "sheep", "wolves"].map(|it| read(&screen, it)),
        table(&counts)[tick][1..4]
    );

    screen.keys("W").lacks(" t=").says("t 300 320 340");
    screen.mouse(35, (10, axis - 1)).shows("t=31");
}

#[test]
fn a_reopened_run_has_its_name_and_its_whole_chart() {
    let setup = "pasture run puffer-train --ticks 3000 --save a.json > counts 2> log";
    let mut screen = Screen::app((80, 24), setup, "a.json --paused");
    screen.shows("soup (puffer-train)");
    screen.mouse(35, (12, 19)).shows(" t=").lacks("grass=none");
    let tick: usize = read(&screen, "t").parse().unwrap();
    assert!(tick < 500);
    assert_eq!(read(&screen, "grass"), table(&screen.file("counts"))[tick][1]);
}

#[test]
fn births_and_deaths_are_those_of_the_last_hundred_ticks() {
    let mut screen = Screen::of("meadow --seed 2 --ticks 300 --speed max");
    let events =
        screen.shows("tick 300 ").output_of("run --seed 2 --ticks 300 --every 100 --events");
    let header: Vec<&str> = events.lines().next().unwrap().split(',').collect();
    let last = |name| table(&events)[3][header.iter().position(|&it| it == name).unwrap()];
    let [born, starved, eaten] = ["sheep_born", "sheep_starved", "sheep_eaten"].map(last);
    screen.keys("c").says(&format!("sheep +{born} born -{starved} starved -{eaten} eaten"));
    screen.says(&format!("-{} lonely", last("wolves_lonely")));
}

#[test]
fn one_species_is_charted_against_another_and_a_trait_is_spread_out() {
    let mut screen = Screen::of("food-chain --seed 1 --ticks 60 --speed max --ascii");
    screen.shows("tick 60 ");
    screen.keys("cc").says("up: foxes across: rabbits").shows("@@");
    screen.keys("A").says("up: eagles across: rabbits");

    let mut screen = Screen::of("evolution --seed 1 --ticks 200 --speed max --ascii");
    let counts = screen.shows("tick 200 ").output_of("run evolution --seed 1 --ticks 200");
    let mean: f64 = table(&counts)[200][4].parse().unwrap();
    screen
        .click_on(" Traits ")
        .shows(&format!("vision of the sheep: mean {}", (mean * 100.0).round() / 100.0));
    screen.until("bars", |it| it.rows()[20].contains("## ## ## ##").then_some(()));
}

#[test]
fn a_followed_animal_shows_its_state_its_trail_and_its_end() {
    let start = "wolf-sheep --seed 5";
    let mut screen = Screen::app((100, 60), "", &format!("{start} --paused --ascii"));
    screen.output_of(&format!("run {start} --ticks 500 --lives l.csv --trace t.csv"));
    let (lives, trace) = (screen.file("l.csv"), screen.file("t.csv"));
    let (lives, trace) = (table(&lives), table(&trace));
    let corner = screen.until("the field", |it| {
        let rows = it.rows();
        let top = rows.iter().position(|row| row.contains("##"))?;
        Some((rows[top].find(['#', '.', 'S', 'W'])? as u16, top as u16))
    });
    let is_alone = |row: &&Vec<&str>| {
        trace.iter().filter(|it| it[0] == "0" && it[3..5] == row[3..5]).count() == 1
    };
    for (cause, words) in
        [("eaten", "was eaten by the wolves"), ("starved", "starved, when its energy ran out")]
    {
        let mut fitting =
            lives.iter().filter(|it| it[3] == "0" && it[5] == cause && it[4].len() == 2);
        let first = |life: &Vec<&str>| trace.iter().find(|it| it[1] == life[0]).filter(is_alone);
        let (life, seen) = fitting.find_map(|life| Some((life, first(life)?))).unwrap();
        let [x, y] = [3, 4].map(|it| seen[it].parse::<u16>().unwrap());
        screen
            .keys("t0\ri")
            .click((corner.0 + x, corner.1 + y))
            .shows(&format!("No. {} of", life[0]));
        let later = trace.iter().find(|it| it[0] == "8" && it[1] == life[0]).unwrap();
        screen.keys("t8\r").shows(&format!("alive, on the cell {},{}.", later[3], later[4]));
        screen.shows("age 8 ").shows("*");
        screen.keys("t120\r").shows("tick 120 ").shows(&format!(
            "At t={} it {}",
            life[4],
            &words[..13]
        ));
        screen.escape("No. ");
    }
    screen.click(corner).shows("0,0: ").shows("a sheep");
}
