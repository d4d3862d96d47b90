use std::{collections::HashSet, fs::File};

use image::RgbImage;

use crate::support::{Folder, pasture};

fn image(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path(name)).unwrap().into_rgb8()
}

/// The contents of an SVG's text elements.
fn texts(svg: &str) -> Vec<&str> {
    let elements = svg.split("<text ").skip(1);
    elements.map(|element| element.split(['>', '<']).nth(1).unwrap().trim()).collect()
}

#[track_caller]
fn has_texts(svg: &str, wanted: &[&str]) {
    let found = texts(svg);
    assert!(wanted.iter().all(|text| found.contains(text)), "{wanted:?} in {found:?}");
}

/// The values of an attribute in the lines of an SVG that contain `mark`.
fn attributes<'a>(svg: &'a str, mark: &str, name: &str) -> Vec<&'a str> {
    let value = |line: &'a str| line.split_once(&format!(" {name}=\""))?.1.split('"').next();
    svg.lines().filter(|line| line.contains(mark)).filter_map(value).collect()
}

#[test]
fn pictures_change_no_result() {
    let run = "run outbreak --seed 4 --ticks 60 --every 7";
    assert_eq!(
        pasture(&format!("{run} --plot a.svg --gif a.gif --phase b.png --picture c.png")).ok(),
        pasture(run).ok()
    );
}

#[test]
fn a_plot_has_axes_a_legend_the_scenario_and_the_seed() {
    let folder = Folder::new();
    for ticks in [0, 1, 300] {
        folder.run(&format!("run meadow --seed 4 --ticks {ticks} --plot a.svg")).ok();
        for text in ["meadow, seed 4", "tick", "count", "grass", "sheep", "wolves", "<polyline"] {
            assert!(folder.read("a.svg").contains(text), "{text}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_name_in_a_plot_stays_text() {
    let folder = Folder::new().with("<b>&\x07.toml", "ticks = 1");
    folder.run("run <b>&\x07.toml --ticks 1 --plot a.svg").ok();
    assert!(folder.read("a.svg").contains("&lt;b&gt;&amp;\\u{7}"));
}

#[test]
fn a_gif_has_a_frame_for_each_row_and_shows_the_field() {
    let folder = Folder::new();
    let shown = folder.run("run outbreak --seed 1 --ticks 125 --every 50 --gif a.gif --show");
    let mut decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (800, 250));
    let frames: Vec<_> =
        std::iter::from_fn(|| decoder.read_next_frame().unwrap().cloned()).collect();
    assert_eq!(frames.len(), 4);
    for (y, row) in shown.ok().lines().enumerate() {
        let letter =
            |x: usize| b".#ZSW"[usize::from(frames[3].buffer[(y * 10 + 9) * 800 + x * 10])];
        assert_eq!((0..80).map(letter).collect::<Vec<u8>>(), row.as_bytes());
    }
}

#[test]
fn a_large_world_is_shrunk_for_a_gif() {
    let folder = Folder::new();
    folder.run("run soup --size 6000x9 --ticks 0 --gif a.gif").ok();
    let decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (1500, 3));
}

#[test]
fn a_png_plot_has_the_lines_of_the_svg_and_lettering_of_its_own() {
    let folder = Folder::new();
    for name in ["a.svg", "a.PNG"] {
        folder.run(&format!("run food-chain --seed 1 --ticks 30 --plot {name}")).ok();
    }
    let (svg, png) = (folder.read("a.svg"), image(&folder, "a.PNG"));
    let hex = |&image::Rgb([r, g, b]): &image::Rgb<u8>| format!("#{r:02X}{g:02X}{b:02X}");
    let colours: HashSet<String> = png.pixels().map(hex).collect();
    let inks = attributes(&svg, r#"stroke-width="4""#, "stroke");
    assert!(inks.len() == 4 && inks.iter().all(|&ink| colours.contains(ink)), "{inks:?}");
    let title = png.rows().take(90).flatten();
    assert!(title.filter(|pixel| pixel[0] < 100).count() > 1000);
}

#[test]
fn every_species_has_its_name_and_an_ink_of_its_own() {
    let names: Vec<String> = (0..32).map(|number| format!("мышь_{number}")).collect();
    let colour = |at: usize| ["colour = '#ffffff'", "colour = '#f0f0f0'"].get(at).unwrap_or(&"");
    let table = |(at, name)| format!("[species.'{name}']\ncount = 3\n{}\n", colour(at));
    let folder = Folder::new();
    let folder = folder.with("a.toml", names.iter().enumerate().map(table).collect::<String>());
    folder.run("run a.toml --ticks 2 --plot a.svg").ok();
    folder.run("sweep a.toml --ticks 2 --runs 2 --out out").ok();
    let svg = folder.read("a.svg");
    has_texts(&svg, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let inks: HashSet<_> = attributes(&svg, r#"stroke-width="4""#, "stroke").into_iter().collect();
    assert_eq!(inks.len(), 33);
    assert_eq!(folder.read("out/summary.svg").matches("мышь").count(), 32);
}

#[test]
fn traits_and_zones_have_panels() {
    let folder = Folder::new();
    folder.run("run reserve --ticks 5 --plot a.svg").ok();
    has_texts(&folder.read("a.svg"), &["in reserve"]);
    for fate in ["0", "1"] {
        let set = format!("--set sheep.death_chance={fate}");
        folder.run(&format!("run evolution --ticks 5 {set} --plot a.svg")).ok();
        has_texts(&folder.read("a.svg"), &["mean vision"]);
    }
}

#[test]
fn the_interventions_that_acted_are_named_at_their_ticks() {
    let folder = Folder::new();
    let set = "--set hunt.at=10 --set release.at=5 --set release.amount=0";
    folder.run(&format!("run rewilding --ticks 20 {set} --plot a.svg")).ok();
    let svg = folder.read("a.svg").replace(">\n", ">").replace("<text", "\n<text");
    assert!(!texts(&svg).iter().any(|text| ["release", "drought"].contains(text)));
    let svg = svg.replace("\n</text>", "</text>");
    assert_eq!(attributes(&svg, ">hunt<", "x"), attributes(&svg, ">10<", "x")[..1]);
}

#[test]
fn a_phase_plot_takes_two_species_or_any_two_columns() {
    let folder = Folder::new();
    for (start, names) in [
        ("food-chain --ticks 9", ["rabbits", "foxes"]),
        ("food-chain --ticks 0 --phase-of eagles,grass", ["eagles", "grass"]),
        ("evolution --ticks 9", ["grass", "sheep"]),
        ("evolution --ticks 9 --phase-of sheep,sheep_vision", ["sheep", "sheep_vision"]),
        ("glider --ticks 25000 --every 25000", ["sheep", "tick 25000"]),
    ] {
        folder.run(&format!("run {start} --phase a.svg")).ok();
        has_texts(&folder.read("a.svg"), &[names[0], names[1], "start", "end"]);
        assert!(folder.read("a.svg").lines().count() < 10_500);
    }
}

#[test]
fn a_picture_and_a_gif_show_the_last_frame_with_its_zones() {
    let folder = Folder::new();
    let shown = folder.run("run reserve --seed 1 --ticks 0 --picture a.png --gif a.gif --show");
    for picture in ["a.png", "a.gif"].map(|name| image(&folder, name)) {
        let (scale, mut pairs) = (picture.width() / 80, HashSet::new());
        for (row, y) in shown.ok().lines().zip(0..) {
            let middle = |x: u32| picture[(x * scale + scale / 2, y * scale + scale / 2)].0;
            pairs.extend(row.chars().zip((0..).map(middle)));
        }
        let mut letters: Vec<char> = pairs.iter().map(|pair| pair.0).collect();
        letters.sort_unstable();
        assert_eq!(String::from_iter(letters), "##.:SW~", "grass has two colours");
        assert_eq!(pairs.iter().map(|pair| pair.1).collect::<HashSet<_>>().len(), 7);
    }
}

#[test]
fn impossible_pictures_are_refused_before_the_run() {
    pasture("run --plot a.jpg").misused(".svg or .png");
    pasture("run --phase a.gif").misused(".svg or .png");
    pasture("run --picture a.svg").misused("ends in .png");
    pasture("run --phase-of sheep,wolves").misused("--phase");
    pasture("run --phase a.svg --phase-of sheep").misused("two different names");
    pasture("run --phase a.svg --phase-of sheep,sheep").misused("two different names");
    pasture("run --phase a.svg --phase-of sheep,wolfs").misused("did you mean `wolves`");
    assert_eq!(pasture("run --plot a.png --picture ./a.png").refused("two outputs").out, "");
    assert_eq!(pasture("run --phase no/a.png").refused("cannot write").out, "");
}

#[test]
fn a_sweep_shows_how_sure_its_means_are() {
    let folder = Folder::new();
    let band_corners = |runs: usize| {
        let vary = "--vary sheep.birth_chance=0.1,0.2";
        folder.run(&format!("sweep wolf-sheep {vary} --ticks 9 --runs {runs} --out {runs}")).ok();
        let svg = folder.read(&format!("{runs}/summary.svg"));
        attributes(&svg, "<polygon", "points")[0].split_whitespace().collect::<HashSet<_>>().len()
    };
    assert_eq!([1, 5].map(band_corners), [2, 4]);
    let vary = "--vary sheep.cost=1,2 --vary edges=wrap,wall --measure-from 1";
    folder.run(&format!("sweep evolution {vary} --ticks 2 --runs 2 --out two")).ok();
    assert!(folder.read("two/summary.svg").contains("Mean vision of the sheep"));
}

#[test]
fn a_design_is_drawn_key_by_key_at_a_size_that_its_rows_do_not_change() {
    let row = |n: u32| {
        format!("{}%,{}\n", n * 37 % 100, if n == 0 { "never".into() } else { n.to_string() })
    };
    let rows: String = (0..600).map(row).collect();
    let folder = Folder::new().with("d.csv", format!("hunt.amount,sheep.max_age\n{rows}"));
    folder.run("sweep rewilding --design d.csv --ticks 0 --runs 1 --out out").ok();
    let svg = folder.read("out/summary.svg");
    has_texts(&svg, &["Hunt: amount", "Sheep: dies at the age", "40%", "never"]);
    assert_eq!(svg.matches("<circle").count(), 3 * (12 + 13));
}

const TWO_LAYERS: &str = r##"
size = "4x3"
grass = "none"
layers.low = { start = "x", range = "0..2", colours = ["#000064", "#0000c8"] }
layers.high = { start = "y * (x - 1)", range = "0..2", colours = ["#ffffff", "#c80000"] }
"##;

#[test]
fn a_later_layer_shows_the_earlier_in_place_of_its_first_colour() {
    let folder = Folder::new().with("a.toml", TWO_LAYERS);
    let lower_row = |options: &str| {
        folder.run(&format!("run a.toml --ticks 0 --picture a.png --gif a.gif {options}")).ok();
        let [png, gif] = ["a.png", "a.gif"].map(|name| image(&folder, name));
        assert!(png == gif);
        [0, 1, 2, 3].map(|x| png[(24 * x, 24)].0)
    };
    assert_eq!(lower_row(""), [[0, 0, 100], [0, 0, 150], [100, 0, 100], [200, 0, 0]]);
    assert_eq!(lower_row("--layer low")[2..], [[0, 0, 200]; 2]);
    assert_eq!(lower_row("--layer high,low")[0], [255; 3]);
    folder.run("run a.toml --layer hihg").misused("did you mean `high`");
    folder.run("run a.toml --layer grass").misused("neither grass nor zombies");
}

#[test]
fn a_gif_comes_close_to_a_picture_with_more_colours_than_it_can_have() {
    let layers = "layers.a.start = 'x'\nlayers.b.start = 'y'\nsize = '67x67'\ngrass = 'none'";
    let folder = Folder::new().with("a.toml", layers);
    folder.run("run a.toml --ticks 0 --layer a,b --picture a.png --gif a.gif").ok();
    let [png, gif] = ["a.png", "a.gif"].map(|name| image(&folder, name));
    let cell = |of: &RgbImage, at: u32| of[(at % 67 * of.width() / 67, at / 67 * of.width() / 67)];
    assert!((0..67 * 67).map(|at| cell(&png, at)).collect::<HashSet<_>>().len() > 1000);
    for at in 0..67 * 67 {
        assert!((0..3).all(|part| cell(&png, at)[part].abs_diff(cell(&gif, at)[part]) < 16));
    }
}

#[test]
fn the_frames_of_a_gif_share_an_open_range() {
    let fading = "layers.a = { start = '4 * x', next = 'a / 2', colours = ['#000000', '#c8c8c8'] }";
    let folder = Folder::new().with("a.toml", format!("size = '3x3'\ngrass = 'none'\n{fading}"));
    folder.run("run a.toml --ticks 2 --gif a.gif --report a.html").ok();
    let mut decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    let reds = std::iter::from_fn(|| {
        let frame = decoder.read_next_frame().unwrap()?;
        Some(frame.palette.as_ref()?[3 * usize::from(frame.buffer[71])])
    });
    assert_eq!(Vec::from_iter(reds), [200, 100, 50]);
    assert!(folder.read("a.html").contains(r#"a: 0 <i class="scale""#));
}
