use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use image::RgbImage;
use vt100::Color;

use crate::screen::Screen;

const TRUE_COLOUR: &str = "export COLORTERM=truecolor";
/// No turn or flip leaves it the same. A goat stands on 3,1, and the last cell is off the land.
const ISLAND: &str = r##"
printf 'ncols 5\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n' > soil.asc
printf '1 1 1 0 0\n1 0 0 0 0\n2 0 0 0 -9\n' >> soil.asc
echo 3,1,goats > goat.csv
cat > island.toml <<END
grass = "none"
agents = "goat.csv"
[layers.soil]
map = "soil.asc"
classes = ["sand", "clay", "<peat>"]
colours = ["#0000c0", "#00c000", "#c00000"]
[layers.depth]
start = "x / 8 + y / 1000"
[species.goats]
speed = 0
colour = "#ffffff"
END"##;
const ISLAND_AS_TEXT: [&str; 3] = ["---..", "-..G.", "+.../"];

fn island(setup: &str, options: &str) -> Screen {
    Screen::app((80, 24), &format!("{setup}\n{ISLAND}"), &format!("island.toml --paused {options}"))
}

/// The island's rows, from the colour in the middle of each cell.
fn read(colour_at: impl Fn(u32, u32) -> [u8; 3]) -> Vec<String> {
    let mark = |x, y| match colour_at(x, y) {
        [0, 0, 0xc0] => '.',
        [0, 0xc0, 0] => '-',
        [0xc0, 0, 0] => '+',
        [0xff, 0xff, 0xff] => 'G',
        [0, 0, 0] => '/',
        _ => '?',
    };
    (0..3).map(|y| (0..5).map(|x| mark(x, y)).collect()).collect()
}

fn read_picture(picture: &RgbImage) -> Vec<String> {
    let side = picture.width() / 5;
    assert_eq!(picture.height(), 3 * side);
    read(|x, y| picture[(x * side + side / 2, y * side + side / 2)].0)
}

/// Each character that is wholly or mainly of one colour, with its column and row.
fn colours(screen: &Screen) -> Vec<((u16, u16), [u8; 3])> {
    screen.look(|screen| {
        let (rows, columns) = screen.size();
        let colour = |(column, row)| {
            let cell = screen.cell(row, column)?;
            match if ["█", "●"].contains(&cell.contents()) {
                cell.fgcolor()
            } else {
                cell.bgcolor()
            } {
                Color::Rgb(red, green, blue) => Some(((column, row), [red, green, blue])),
                _ => None,
            }
        };
        let places = (3..rows.get()).flat_map(|row| (0..columns.get()).map(move |x| (x, row)));
        places.filter_map(colour).collect()
    })
}

/// Where the middle of each of the island's cells is on the screen.
fn middles(screen: &Screen) -> impl Fn(u32, u32) -> (u16, u16) + use<> {
    let clay = colours(screen).into_iter().filter(|it| it.1 == [0, 0xc0, 0]).map(|it| it.0);
    let ((left, top), right) = (clay.clone().min().unwrap(), clay.max().unwrap().0 + 1);
    let width = (right - left) / 3;
    move |x, y| (left + x as u16 * width + width / 2, top + y as u16 * width / 2 + width / 4)
}

#[test]
fn a_lopsided_layer_is_the_right_way_up_everywhere() {
    let mut screen = island(TRUE_COLOUR, "");
    let (middle, seen) = (middles(&screen), colours(&screen));
    let on_screen = read(|x, y| seen.iter().find(|it| it.0 == middle(x, y)).unwrap().1);
    assert_eq!(on_screen, ISLAND_AS_TEXT);
    screen.keys("ssaved-field.png\r").shows("Saved");

    let outputs = "--picture a.png --gif a.gif --report a.html --show";
    let text = screen.output_of(&format!("run island.toml --ticks 1 {outputs}"));
    assert_eq!(Vec::from_iter(text.lines()), ISLAND_AS_TEXT);
    for name in ["a.png", "a.gif", "saved-field.png"] {
        let picture = image::open(screen.path(name)).unwrap().into_rgb8();
        assert_eq!(read_picture(&picture), ISLAND_AS_TEXT, "{name}");
    }
    let page = screen.file("a.html");
    let png = page.split_once("base64,").unwrap().1.split('"').next().unwrap();
    let picture = image::load_from_memory(&BASE64_STANDARD.decode(png).unwrap()).unwrap();
    assert_eq!(read_picture(&picture.into_rgb8()), ISLAND_AS_TEXT);
    assert!(page.contains(r#"<i style="background:#c00000"></i>&lt;peat&gt;"#));
}

#[test]
fn the_pointer_reads_the_layer_that_the_key_has_chosen() {
    let mut screen = island(TRUE_COLOUR, "");
    let middle = middles(&screen);
    screen.says("soil: sand clay <peat>").shows("m layer");
    screen.mouse(35, middle(0, 2)).shows("0,2: soil 2 (<peat>)");
    screen.mouse(35, middle(4, 2)).shows("4,2: off the land");
    screen.click(middle(4, 2)).shows("Nothing can be put off the land.");
    screen.keys("m").says("depth 0 0.6").lacks("clay");
    screen.mouse(35, middle(3, 1)).shows("3,1: one of the goats").shows("depth 0.376");
    screen.click_on("depth 0 ").shows("clay");
}

#[test]
fn the_key_goes_through_the_layers_and_back_to_the_grass() {
    let setup = "printf '[layers.rain]\nstart = \"x\"\n[layers.sun]\nstart = \"-y\"' > a.toml";
    let mut screen = Screen::app((80, 24), setup, "a.toml --size 40x10 --paused --layer sun,rain");
    screen.says("sun -9 0 rain 0 40");
    screen.keys("m").lacks("rain 0").shows("█");
    screen.keys("m").says("rain 0 40").lacks("sun -9");
    screen.keys("m").says("sun -9 0").lacks("rain 0");
    screen.keys("m").says("sun -9 0 rain 0 40");
    screen.keys("4\r").lacks("rain 0");
}

#[test]
fn without_colours_marks_stand_for_the_values() {
    for (setup, option) in [("export NO_COLOR=1", ""), ("TERM=xterm", ""), ("", "--ascii")] {
        let screen = island(setup, option);
        screen.says("soil: sand - clay + <peat>");
        let (peat, goat) = (screen.find("++++"), screen.find("G  "));
        assert!(goat.0 > peat.0 && goat.1 < peat.1, "{setup} {option}");
        screen.shows(if option.is_empty() { "╱╱╱╱" } else { "////" });
    }
    let screen = Screen::app((80, 24), "export NO_COLOR=1", "daisyworld --paused");
    screen.says("temperature -10 -+*% 55 daisies by albedo 0.25 ddDDD 0.75");
}

#[test]
fn zoomed_out_a_thin_front_still_shows() {
    let screen = Screen::app((80, 24), TRUE_COLOUR, "fire --seed 1 --paused");
    screen.shows("1 dot = ");
    assert!(colours(&screen).iter().filter(|it| it.1 == [0xff, 0xd4, 0x3b]).count() > 15);
}

#[test]
fn a_world_without_grass_never_speaks_of_it() {
    for name in ["ants", "fire"] {
        let mut screen = Screen::app((130, 70), "", &format!("{name} --paused"));
        for (key, sign) in [("\t\t\t", "paused"), ("?", "Zoom out"), ("\rs", ".json")] {
            let text = screen.keys(key).shows(sign).text().to_lowercase();
            for word in ["grass", "zombie", "b3/s23", "load world", "load rules", "stamp"] {
                assert!(!text.contains(word), "{word} in\n{text}");
            }
        }
    }
}

#[test]
fn ants_carry_food_to_their_nest_along_trails() {
    let screen = Screen::app((200, 80), TRUE_COLOUR, "ants --seed 1 --speed max --ticks 60");
    screen.shows("tick 60 ").says("scent 0 60 food 0 3 nest ants by laden 0 1");
    let seen: HashSet<[u8; 3]> = colours(&screen).into_iter().map(|it| it.1).collect();
    for wanted in [0x58a6ff_u32, 0x3fd160, 0xb45cf0, 0xff7038, 0xfff7a8] {
        assert!(seen.contains(&wanted.to_be_bytes()[1..]), "{wanted:06x}");
    }
}

#[test]
fn black_and_white_daisies_stand_on_their_temperature() {
    let screen = Screen::app((120, 40), TRUE_COLOUR, "daisyworld --seed 1 --speed max --ticks 30");
    screen.shows("tick 30 ").shows("paused");
    let seen = colours(&screen);
    let count = |colour: [u8; 3]| seen.iter().filter(|it| it.1 == colour).count().to_string();
    let table = screen.output_of("run daisyworld --seed 1 --ticks 30");
    let last: Vec<&str> = table.lines().last().unwrap().split(',').collect();
    assert_eq!([count([0; 3]), count([0xff; 3])], last[2..4]);
    assert!(seen.iter().map(|it| it.1).collect::<HashSet<_>>().len() > 40);
}

#[test]
fn a_long_legend_and_a_tiny_window_leave_the_app_whole() {
    let classes: Vec<String> = (0..64).map(|number| format!("\"kind{number}\"")).collect();
    let layer = format!("[layers.kinds]\nstart = \"x - 5\"\nclasses = [{}]", classes.join(","));
    let mut screen = Screen::app((80, 24), &format!("echo '{layer}' > a.toml"), "a.toml --paused");
    screen.shows("kind0 ").shows(" ...");
    let before = screen.text();
    for size in [(1, 1), (2, 9), (40, 3), (13, 12), (300, 2), (80, 24)] {
        screen.resize(size);
    }
    screen.until("the same screen", |screen| (screen.text() == before).then_some(()));
}
