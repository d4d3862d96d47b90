//! How the room is shared, and the gallery and the rules.

use crate::screen::Screen;

const EIGHT: &str = "echo 'grass = { rule = \"B/S012345678\", regrow_after = 9 }' > eight.toml
    for name in rabbits red_squirrels foxes eagles hares wolves mountain_gorillas deer
    do printf '[species.%s]\\ncount = 150\\nbirth_chance = 0.05\\ndeath_chance = 0.05\\n' $name
    done >> eight.toml";

/// The rows that hold the field in ASCII, without the borders and the panes beside it.
fn field(screen: &Screen) -> Vec<String> {
    let is_field = |part: &&str| part.len() >= 20 && part.chars().all(|it| "#.SW".contains(it));
    let rows = screen.rows();
    rows.iter().filter_map(|row| row.split([' ', '|']).find(is_field).map(String::from)).collect()
}

#[test]
fn with_all_panes_hidden_80_by_25_is_the_field_at_a_character_a_cell() {
    let mut screen = Screen::app((80, 25), "", "meadow --seed 1 --paused --ascii");
    let expected = screen.output_of("run meadow --seed 1 --ticks 0 --show");
    screen.keys("h").shows("h brings the panes back");
    screen
        .until("the field alone", |it| (it.text().replace(" \n", "\n") == expected).then_some(()));
    screen.keys("h").shows("tick 0 ");

    let mut screen = Screen::app((80, 25), "", "meadow --seed 1 --paused");
    let animals = |text: &str| text.replace(['S', 'W'], "●").replace(|it| !"●\n".contains(it), " ");
    screen.keys("h");
    screen.until("every animal", |it| {
        (animals(&it.text().replace(" \n", "\n")).lines().map(str::trim_end))
            .eq(animals(&expected).lines().map(str::trim_end))
            .then_some(())
    });
}

#[test]
fn at_120_by_30_the_field_has_over_half_the_screen_and_a_side_panel() {
    let mut screen = Screen::app((120, 30), "", "meadow --seed 1 --paused --ascii");
    screen
        .shows("Births and deaths")
        .shows(" Counts ")
        .shows("[Load World] [Load Rules] [Load Agents]");
    assert_eq!(field(&screen).join("\n") + "\n", screen.output_of("run --seed 1 --ticks 0 --show"));
    screen.keys("C").lacks(" Counts ").shows("The rules");
    screen.keys("S").lacks("The rules").shows("tick 0 ");
}

#[test]
fn zooming_in_takes_the_room_that_the_chart_had() {
    let mut screen = Screen::app((200, 50), "", "soup --size 80x25 --paused --ascii");
    let before = screen.find(" Counts ");
    screen.keys("]").shows("f fits");
    let beside = screen.find(" Counts ");
    assert!(before.0 < 5 && beside.0 > 160, "{before:?} {beside:?}");

    for (size, width, height) in [((120, 30), 120, 22), ((80, 24), 80, 15)] {
        let mut screen = Screen::app(size, "", "soup --size 200x100 --paused --ascii");
        screen.keys("]]]]]]]]").shows("f fits");
        let is_field = |row: &&String| row.len() > width && !row.contains(char::is_alphanumeric);
        let rows = |it: &Screen| it.rows().iter().filter(is_field).count();
        screen.until("a large field", |it| (rows(it) == height).then_some(()));
    }
}

#[test]
fn zoomed_out_the_shade_tells_the_density() {
    let world = r"awk 'BEGIN { for (y = 0; y < 104; y++) { for (x = 0; x < 320; x++)
        printf x < 100 || x < 200 && (x + y) % 2 || x % 4 + y % 4 == 0 ? 1 : 0; print e } }' > w";
    let screen = Screen::app((80, 24), world, "w --paused --ascii");
    screen.shows("1 dot = 4 cells");
    assert_eq!(screen.rows()[8], ["#".repeat(25), "*".repeat(25), ".".repeat(30)].concat() + " ");

    let screen =
        Screen::app((80, 24), &format!("{world}; export COLORTERM=truecolor"), "w --paused");
    let green = |column| match screen.look(|it| it.cell(8, column).unwrap().fgcolor()) {
        vt100::Color::Rgb(_, green, _) => green,
        other => panic!("{other:?}"),
    };
    assert!(green(10) > green(35) && green(35) > green(70));
}

#[test]
fn eight_species_fit_80_by_24_in_every_chart() {
    let mut screen = Screen::app((80, 24), EIGHT, "eight.toml --ticks 30 --speed max");
    screen.shows("tick 30 ").shows("[Replay]").shows("[Load Agents]");
    assert!(!screen.text().contains("1 dot"), "{}", screen.text());
    screen.keys("R").shows("faint lines").shows("tick 30 ");
    screen.mouse(35, (20, 20)).shows("t=").shows("deer=");
    screen.keys("c").shows(" born ");
    screen.until("eight rows", |it| (it.text().matches("by chance").count() == 8).then_some(()));
    screen.keys("e\t\t\t\t\t\t\t\t").shows(" Mountain_gorillas ").shows("Chance of death");
}

#[test]
fn eight_species_with_five_causes_each_are_all_shown() {
    let setup = EIGHT.replace("count = 150", "count = 150\\nmax_age = 30\\nstarve_after = 20")
        + "; echo 'eats = { rabbits = 1, red_squirrels = 1, foxes = 1, eagles = 1 }' >> eight.toml";
    let mut screen = Screen::app((80, 24), &setup, "eight.toml --seed 1 --ticks 30 --speed max");
    let events = screen.output_of("run eight.toml --seed 1 --ticks 30 --every 30 --events");
    let (header, last) = (events.lines().next().unwrap(), events.lines().last().unwrap());
    let counts: Vec<_> = header.split(',').zip(last.split(',')).collect();
    screen.shows("tick 30 ");
    screen.keys("c").says("born by chance eaten old age starved");
    for name in ["rabbits", "deer"] {
        let of = |cause| counts.iter().find(|it| it.0 == format!("{name}_{cause}"));
        let deaths = ["died_by_chance", "eaten", "aged", "starved"].map(|it| of(it).unwrap().1);
        let deaths: String =
            deaths.iter().filter(|&&it| it != "0").flat_map(|it| [" -", it]).collect();
        screen.says(&format!("{name} +{}{deaths}", of("born").unwrap().1));
    }
}

#[test]
fn a_narrow_settings_panel_shows_the_whole_of_a_meaning() {
    let mut screen = Screen::of("wolf-sheep --paused");
    screen.keys("e\t\t").click_on("Chance of birth").shows("(sheep.birth_chance).");
}

#[test]
fn a_little_zoomed_out_a_dot_shows_the_species_that_stands_out() {
    let setup = "printf '1,0,0\\n2,0,1\\n60,20,1\\n90,30,1\\n' > a";
    let screen = Screen::app((80, 24), setup, "blank --size 120x39 --agents a --paused --ascii");
    screen.shows("1 dot = 1.5 cells");
    assert_eq!(screen.rows()[3].trim(), "S");
}

#[test]
fn the_first_screen_points_to_a_gallery_whose_patterns_run_as_they_were_made() {
    let mut screen = Screen::of("--seed 1 --paused");
    screen.click_on("b gallery").shows("Lynxes stalk hares");
    screen.keys("gosper-g").says("Fires a glider into an eater every 30 ticks");
    screen.keys("\r").shows("Loaded gosper-gun.");
    screen.keys(">").agrees_with("gosper-gun --ticks 50");
    screen.keys("bwa-tor\r").shows("sharks 60 ");
}

#[test]
fn the_rules_are_those_of_explain_and_follow_the_settings() {
    Screen::of("classic --paused").keys("x").says("The sheep can go on with no grass at all");

    let mut screen = Screen::app((80, 80), "", "meadow --paused");
    screen.keys("e\t\t").click_on("Starves after").keys("5\rx").shows("The rules of meadow");
    let explained = screen.output_of("explain meadow --set sheep.starve_after=5");
    assert!(
        explained.contains("! They starve after 5 ticks") && explained.contains("not the classic")
    );
    for line in explained.lines().skip(1) {
        screen.says(line.trim());
    }
}

#[test]
fn no_keys_or_clicks_upset_the_app_at_any_size() {
    const KEYS: &str = "bxeRrnu?+-.,123456ipvdTMyP[]fFHJKLhCScWAO\t\r\r";
    let mut seed = 7u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for start in ["reserve", "evolution", "gosper-gun", "migration", "ants"] {
        let mut screen = Screen::of(&format!("{start} --seed 1 --speed 30"));
        for _ in 0..30 {
            let size = [(130, 40), (40, 12), (12, 6)][below(3)];
            let size = (1 + below(size.0) as u16, 1 + below(size.1) as u16);
            screen.resize(size);
            for _ in 0..8 {
                let at = (below(size.0.into()) as u16, below(size.1.into()) as u16);
                screen.keys(
                    &format!("\x1b{}", &KEYS[below(KEYS.len())..][..1]).replace("\x1b[", "["),
                );
                screen.mouse([32, 35, 2, 34, 64, 65][below(6)], at);
            }
        }
        screen.resize((80, 24));
        screen.keys("\x1b?").shows("Every action");
    }
}
