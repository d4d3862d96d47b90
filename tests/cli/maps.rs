//! Maps as layers, worlds and zones: the grid that they make, and the layers that are saved.

use std::fs;

use crate::{
    show::assert_same_run,
    support::{Folder, column},
};

const DEPTHS: &str = "1 2 3 4 5\n6 7 8 9 -9999\n11 12 13.5 14 15\n";
const COVER: &str = "41 41 90 0 0\n42 0 90 90 0\n0 0 0 -9999 -9999\n";
const SLOPE: &[u8] = include_bytes!("../fixtures/maps/float32-tiles.tif");

/// An ESRI grid of 5x3 cells.
fn grid(left: u32, cell: u32, rows: &str) -> String {
    let place = format!("xllcorner {left}\nyllcorner 200\ncellsize {cell}");
    format!("ncols 5\nnrows 3\n{place}\nNODATA_value -9999\n{rows}")
}

fn with_maps(scenario: &str) -> Folder {
    Folder::new()
        .with("s.toml", scenario)
        .with("depth.asc", grid(100, 30, DEPTHS))
        .with("cover.asc", grid(100, 30, COVER))
        .with("slope.tif", SLOPE)
}

#[track_caller]
fn last(folder: &Folder, options: &str, name: &str) -> String {
    let outcome = folder.run(&format!("run s.toml {options}"));
    column(outcome.ok(), name).last().unwrap().to_string()
}

#[test]
fn a_lopsided_map_is_the_right_way_up_in_every_export() {
    let folder = with_maps(
        "agents = \"3,0,deer\\n\"\nworld = 'depth.asc'\nalive = [1, 2, 6]\nticks = 0
         [layers.depth]\nmap = 'depth.asc'
         [species.deer]\nletter = 'D'\ncolour = '#ff0000'\nattributes.found = 'depth'",
    );
    let layers = ["tif", "asc", "csv", "txt"].map(|it| format!("--save-layer depth=h.{it}"));
    let others = "--save-agents a.csv --trace t.csv --save g.txt --save r.json --picture p.png";
    let outcome = folder.run(&format!("run s.toml {} {others} --show", layers.join(" ")));
    let frame: Vec<&str> = outcome.says("grid 5x3").is_quiet().ok().lines().collect();
    assert_eq!((frame[0], &frame[1][..4], frame[2]), ("##.D.", "#...", "....."));
    assert_eq!(folder.read("h.asc"), grid(100, 30, DEPTHS));
    assert_eq!(folder.read("h.txt"), DEPTHS.replace("-9999", "NaN"));
    assert_eq!(folder.read("h.csv"), folder.read("h.txt").replace(' ', ","));
    assert_eq!(folder.read("g.txt"), "11000\n10000\n00000\n");
    assert_eq!(folder.read("a.csv"), "x,y,species,age,energy,found\n3,0,deer,0,0,4\n");
    assert_eq!(["x", "y"].map(|it| column(&folder.read("t.csv"), it).concat()), ["3", "0"]);

    let picture = image::open(folder.path("p.png")).unwrap().into_rgb8();
    let side = picture.width() / 5;
    assert_eq!(picture.get_pixel(3 * side + side / 2, side / 2).0, [255, 0, 0]);

    fs::write(folder.path("shown.toml"), folder.run("show r.json").ok()).unwrap();
    for start in ["s.toml --set depth.map=h.tif", "r.json", "shown.toml"] {
        folder.run(&format!("run {start} --ticks 0 --save-layer depth=again.asc")).is_quiet();
        assert_eq!(folder.read("again.asc"), grid(100, 30, DEPTHS), "{start}");
    }
}

#[test]
fn a_map_of_any_kind_is_the_grid() {
    for scenario in
        ["world = 'cover.asc'", "layers.a.map = 'cover.asc'", "zones.a.map = 'cover.asc'"]
    {
        with_maps(scenario).run("run s.toml --ticks 0").says("grid 5x3");
        let sized = with_maps(&format!("size = '9x9'\n{scenario}"));
        sized.run("run s.toml").refused("line 1: the map cover.asc has 5x3 cells, but the size is");
        sized.run("run s.toml --ticks 0 --size 5x3").says("grid 5x3");
        with_maps(scenario).run("run s.toml --size 9x9").refused("leave the size out");
    }
}

#[test]
fn a_map_in_an_option_takes_the_place_of_the_size_and_of_formulas() {
    let folder = with_maps(
        "size = '9x9'\nticks = 0\nlayers.a.start = 'x'\nmeasures.total = 'sum(cells, a)'
         zones.park = { area = '0,0:8,8', counts = ['grass'] }\ngrass.density = 1",
    );
    let options = "--set a.map=depth.asc --set park.map=cover.asc --set park.alive=90";
    assert_eq!(last(&folder, options, "total"), "110.5");
    assert_eq!(last(&folder, options, "grass_in_park"), "3");
    assert_eq!(last(&folder, &format!("{options} --set a.missing=100"), "total"), "210.5");
    assert_eq!(
        last(&folder, "--set a.map=depth.asc --set a.map=none --set a.start=1", "total"),
        "81"
    );
    folder.run("run wolf-sheep --world cover.asc --ticks 0").says("grid 5x3");
}

#[test]
fn maps_that_disagree_are_refused() {
    let folder = with_maps("world = 'cover.asc'\nlayers.a.start = 0\nzones.park.area = '0,0:1,1'")
        .with("east.asc", grid(130, 30, COVER))
        .with("fine.asc", grid(100, 10, COVER))
        .with("flat.asc", grid(100, 0, COVER))
        .with("sea.asc", grid(100, 30, &("-9999 ".repeat(13) + "1 1")))
        .with("classes.csv", "1,2,3,3\n2,2,1,1\n3,1,1,1\n")
        .with("drawn.txt", "**.\n*..\n");
    let run = |options: &str| folder.run(&format!("run s.toml --ticks 0 {options}"));
    for key in ["a.map", "park.map"] {
        run(&format!("--set {key}=east.asc")).refused("differ in place").says("(130, 290)");
        run(&format!("--set {key}=fine.asc")).refused("differ in place").says("10 by 10");
        run(&format!("--set {key}=slope.tif")).refused("differ in size").says("20x18");
    }
    run("--set park.map=classes.csv --set park.alive=1").refused("differ in size");
    run("--set park.map=drawn.txt").says("3x2 cells at the top left of the 5x3 map cover.asc");
    run("--set a.map=sea.asc").refused("there is no land");
    run("--set a.map=flat.asc").refused("`cellsize` above 0");
    run("--set park.map=gosper-gun").refused("no larger than the map cover.asc");
}

#[test]
fn nothing_grows_or_stands_where_a_world_has_no_cell() {
    let folder = with_maps(
        "world = 'cover.asc'\nticks = 3\ngrass.regrow_chance = 1\ngrass.rule = 'still'
         species.deer.count = 300\nzones.shore = { area = '3,2:4,2', counts = ['deer'] }",
    );
    assert_eq!(last(&folder, "--save a.json", "grass"), "13");
    assert_eq!(last(&folder, "", "deer_in_shore"), "0");
    assert_eq!(folder.run("run a.json --replay").last_row(), "3,13,300,0,0");
    assert_same_run(&folder, "s.toml --alive 41");
    let folder = folder.with("a.csv", "0,0,deer\n4,2,deer\n");
    folder.run("run s.toml --agents a.csv").refused("line 2: 4,2 is off the land");
}

#[test]
fn a_world_and_each_zone_have_their_own_alive() {
    let folder = with_maps(
        "world = 'depth.asc'\nticks = 0\nalive = [1, 2, 3, 8, 13.5, 14]
         zones.wet = { alive = 90, map = 'cover.asc', counts = ['grass'] }
         zones.any = { map = 'cover.asc', counts = ['grass'] }",
    );
    let row = |options: &str| folder.run(&format!("run s.toml {options}")).last_row().to_owned();
    assert_eq!(row(""), "0,6,0,0,0,2,4");
    assert_eq!(row("--alive 9,11"), "0,2,0,0,0,1,1");
    assert_eq!(row("--world depth.asc --set wet.alive=41,42"), "0,6,0,0,0,2,4");
    folder.run("run s.toml").says("the zone's `alive` picks some");
    folder.run("run s.toml --set wet.alive=7").says("no cell has a value that the zone's `alive`");
}

#[test]
fn a_sweep_varies_maps_and_what_is_taken_of_them() {
    let folder = with_maps(
        "grass.density = 1\nlayers.a.missing = 0\nmeasures.total = 'sum(cells, a)'
         zones.park = { map = 'cover.asc', counts = ['grass'] }",
    );
    let vary = "--vary a.map=depth.asc,cover.asc --vary park.alive=41,90";
    folder.run(&format!("sweep s.toml {vary} --ticks 0 --runs 1 --every 1 --out out")).ok();
    let series = folder.read("out/series.csv");
    assert_eq!(column(&series, "total"), ["110.5", "110.5", "394", "394"]);
    assert_eq!(column(&series, "grass_in_park"), ["2", "3", "2", "3"]);
}

#[test]
fn the_coordinate_system_of_any_map_is_shown_saved_and_written() {
    for map in [
        "world = 'slope.tif'\nalive = 7",
        "zones.a = { map = 'slope.tif', alive = 7 }",
        "layers.a.map = 'slope.tif'",
    ] {
        let folder = with_maps(&format!("{map}\nlayers.b.start = 'random()'\nsheep.count = 9"));
        assert_same_run(&folder, "s.toml");
        folder.run("run s.toml --ticks 0 --save a.json --save-layer b=first.tif").ok();
        fs::write(folder.path("shown.toml"), folder.run("show a.json").ok()).unwrap();
        let first = fs::read(folder.path("first.tif")).unwrap();
        assert!(String::from_utf8_lossy(&first).contains("WGS 84 / UTM zone 33N"));
        for start in ["a.json", "shown.toml"] {
            folder.run(&format!("run {start} --ticks 0 --save-layer b=again.tif")).ok();
            assert!(fs::read(folder.path("again.tif")).unwrap() == first, "{map}: {start}");
        }
    }
}

#[test]
fn a_layer_that_cannot_be_saved_is_refused_before_the_run() {
    let folder = with_maps("layers.depth.map = 'depth.asc'");
    let run = |target: &str| folder.run(&format!("run s.toml --save-layer {target}"));
    assert_eq!(run("dept=a.tif").refused("did you mean `depth`").out, "");
    assert_eq!(run("depth=depth.asc").refused("depth.asc is an input").out, "");
    assert_eq!(run("depth=no/a.tif").refused("cannot write").out, "");
    run("depth=a.txt --save a.txt").refused("named for two outputs");
    run("depth=a.png").misused(".tif for a GeoTIFF");
    run("a.tif").misused("NAME=FILE");
}

#[cfg(unix)]
#[test]
fn a_layer_too_large_for_the_memory_is_refused_at_once() {
    let folder =
        with_maps("layers.a.start = 1").with("huge.asc", "ncols 30000\nnrows 30000\ncellsize 1\n1");
    for option in ["--size 30000x30000", "--set a.map=huge.asc"] {
        let outcome = folder.shell(&format!("ulimit -v 2000000; \"$0\" run s.toml {option}"));
        assert_eq!(outcome.refused("GiB of memory").out, "");
    }
}
