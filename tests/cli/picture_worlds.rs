//! Worlds and maps from drawing programs and GIS.

use std::{fs, io::Cursor};

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::support::{Folder, GLIDER, column, world};

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const HEADER: &str = "ncols 4\nnrows 3\nxllcorner 51.5\nyllcorner -8\ncellsize 25\n";

fn glider(on: [u8; 4], off: [u8; 4]) -> DynamicImage {
    let pixel = |x, y| Rgba(if GLIDER.contains(&(x as usize, y as usize)) { on } else { off });
    RgbaImage::from_fn(5, 4, pixel).into()
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png() -> Vec<u8> {
    encoded(&glider(BLACK, WHITE), ImageFormat::Png)
}

#[test]
fn dark_and_opaque_pixels_are_grass() {
    let plain = glider(BLACK, WHITE);
    let images = [
        png(),
        encoded(&plain, ImageFormat::Bmp),
        encoded(&plain, ImageFormat::Gif),
        encoded(&plain.to_luma16().into(), ImageFormat::Png),
        encoded(&plain.to_rgb16().into(), ImageFormat::Png),
        encoded(&glider(BLACK, [0; 4]), ImageFormat::Png),
        encoded(&glider(BLACK, [0; 4]).to_luma_alpha16().into(), ImageFormat::Png),
        encoded(&glider([0, 0, 0, 128], [0, 0, 0, 127]), ImageFormat::Png),
        encoded(&glider([0, 120, 0, 255], [255, 230, 90, 255]), ImageFormat::Png),
        b"P4\n3 3\n\x40\x20\xe0".to_vec(),
        b"P5 3 3 255\n\x80\x7f\xff\xff\xff\x0d\x0a\x00\x00".to_vec(),
    ];
    for image in images {
        assert_eq!(world(image, "").is_quiet().cells(), GLIDER);
    }
    world(encoded(&glider(WHITE, WHITE), ImageFormat::Png), "").says("no pixel is dark").ok();
}

#[test]
fn pbm_pgm_and_esri_grids_are_read_as_text() {
    for text in [
        "P1\n# by hand\n4 3\n0 1 0 0\n0 0 1 0\n1 1 1 0\n".to_owned(),
        "\u{feff}P1 3 3\r\n01000\r\n1111".to_owned(),
        "P2\n3 3\n15\n15 0 8\n9 15 7\n0 1 2\n".to_owned(),
        format!("{HEADER}0 1 0 -9999\n0 0 1 0\n1 1 1 0\n"),
        format!("{HEADER}NODATA_value 255\n255 1 0 0 0 0\n1 255 1 1 1 0\n").to_uppercase(),
        format!("{HEADER}NODATA_value nan\nnan 1.0 0.0 0\n0 0 1 0\n1 1 1 NaN\n"),
        format!(
            "{HEADER}nodata_value -3.4028234663852886e+38\n-3.4028235e+38 1 0 0 0 0 1 0 1 1 1 0"
        ),
        format!("{HEADER}0,0 0,5 0,0 0,0\n0,0 0,0 0,5 0,0\n0,5 0,5 0,5 0,0\n"),
        format!("{HEADER}0 1 0 0\n0 0 1 0\n1 1 1 0\n").replace(' ', ","),
    ] {
        assert_eq!(world(&text, "").is_quiet().cells(), GLIDER, "{text}");
    }
}

#[test]
fn a_matrix_keeps_a_title_that_looks_like_a_header() {
    for title in ["BMX track", "ncols 3\nnrows 3"] {
        assert_eq!(world(format!("{title}\n010\n001\n111\n"), "").cells(), GLIDER, "{title}");
    }
    for rows in ["110\n101\n100\n", "1 1 0\n1 0 1\n1 0 0\n"] {
        assert_eq!(
            world(format!("P1\n{rows}"), "").says("skipped `P1`").cells(),
            world(rows, "").cells()
        );
    }
    assert_eq!(world("P1\n10 1\n0100000000\n", "").is_quiet().cells(), [(1, 0)]);
}

#[test]
fn alive_picks_the_classes_of_a_grid() {
    let cover = format!("{HEADER}7 3 7 7\n7 7 12 7\n3 3 12 0\n");
    assert_eq!(world(&cover, "--alive 3,12").is_quiet().cells(), GLIDER);
    assert_eq!(world(&cover, "").says("several values").cells().len(), 11);
    world(&cover, "--alive x").refused("--alive 3,12");
}

#[test]
fn alive_compares_numbers_as_numbers() {
    for (cover, alive) in [
        ("14 41 11 11\n11 14 41 11\n41 41 41 14\n".to_owned(), "41"),
        ("11 10 11\n11 11 10\n10 10 10\n".to_owned(), "10"),
        ("0.0e+00 1.0e+01 2.0e+01\n0 2e1 10.0\n10 10 10\n".to_owned(), "10"),
        ("1,7,0,0\n2,0,7,0\n7,7,7,0\n".to_owned(), "7"),
        (format!("{HEADER}0 0.69999998807907104492 0.1 0 0 0 0.7 0 0.7 0.7 0.699999988 0"), "0.7"),
    ] {
        assert_eq!(
            world(&cover, &format!("--alive {alive}")).is_quiet().cells(),
            GLIDER,
            "{cover}"
        );
    }
    let greys = encoded(&glider([200, 200, 200, 255], [9, 9, 9, 255]), ImageFormat::Png);
    assert_eq!(world(&greys, "--alive 200").is_quiet().cells(), GLIDER);
    world(greys, "--alive 3").says("no cell has a value").ok();
    world(encoded(&glider([0, 120, 0, 255], WHITE), ImageFormat::Png), "--alive 3")
        .refused("colour");
}

#[test]
fn a_table_of_classes_keeps_all_its_cells() {
    let numbered = "1,5,5,0\n2,5,0,5\n3,0,0,5\n";
    assert_eq!(world(numbered, "--alive 2,3").says("counts up").cells(), [(0, 1), (0, 2)]);
    assert_eq!(world("0 1 2 3\n3 3 0 0\n0 0 0 2\n", "--alive 2").cells(), [(2, 0), (3, 2)]);
    world(numbered, "").refused("`5` is a third").says("--alive 3,12");
    world(numbered, "--alive 1-4").refused("`1-4` is not among");
    world("0 0 1\n1 0 0\n2 0 1\n0 1 1\n1 1 0\n2 1 0\n", "--alive 1").refused("a list of cells");
}

#[test]
fn faults_are_named() {
    world(format!("{HEADER}0 1 0 0\n"), "").refused("4x3 cells, but there are only 4");
    world(format!("{HEADER}0 1 O 0\n"), "").refused("line 6: `O` is not a number");
    world(HEADER.replace("nrows 3\n", ""), "").refused("lacks `ncols` or `nrows`");
    world(HEADER.replace("ncols 4", "ncols -4"), "").refused("`-4` is not a number of cells");
    world("P1\n3 1\n010\n1", "").refused("line 4: the header gives 3x1 cells, but there are more");
    world("P2\n3 1\n9\n0 10 0", "").refused("`10` is not a grey from 0 to 9");
    world(&png()[..50], "").refused("damaged");
    world(b"\xff\xd8\xff\xe0\x00\x10JFIF", "").refused("save it as PNG");
    let folder = Folder::new().with("a.png", png());
    for command in ["run --rules", "run --agents", "sweep --out out --design"] {
        folder.run(&format!("{command} a.png")).refused("this is an image");
    }
}

#[test]
fn what_is_too_large_is_refused_from_its_header() {
    world("P4\n70000 3\n", "").refused("65535 cells a side");
    world("P1\n60000 60000\n", "").refused("2^30");
    world("P6\n30000 30000\n255\n", "").refused("1 GiB");
    world(HEADER.replace("nrows 3", "nrows 1e30"), "").refused("65535 cells a side");
}

#[test]
fn an_image_serves_wherever_a_world_does() {
    let folder =
        Folder::new().with("maps/a.png", png()).with("maps/world.toml", "world = 'a.png'").with(
            "maps/zone.toml",
            "[grass]\ndensity = 1\n[zones.z]\nmap = 'a.png'\ncounts = ['grass']",
        );
    for start in ["maps/a.png", "--world maps/a.png", "maps/world.toml"] {
        assert_eq!(folder.run(&format!("run {start} --ticks 0 --show")).cells(), GLIDER);
    }
    #[cfg(unix)]
    assert_eq!(folder.shell("$0 run --ticks 0 --show < maps/a.png").cells(), GLIDER);
    assert_eq!(column(folder.run("run maps/zone.toml --ticks 0").ok(), "grass_in_z"), ["5"]);
    for start in ["maps/a.png", "maps/world.toml", "maps/zone.toml"] {
        folder.run(&format!("run {start} --picture maps/a.png")).refused("is an input");
    }
    assert_eq!(fs::read(folder.path("maps/a.png")).unwrap(), png());
}

#[test]
fn saved_runs_and_manifests_hold_the_cells() {
    let folder = Folder::new()
        .with("a.png", png())
        .with("b.asc", "ncols 5\nnrows 4\ncellsize 1\n1 1 0 0 0\n1 1 0 0 0\n0 0 0 0 0\n0 0 0 0 0")
        .with("zone.toml", "[zones.z]\nmap = 'a.png'\ncounts = ['grass']");
    let first = folder.run("run zone.toml --world b.asc --ticks 0 --save run.json");
    folder.run("sweep zone.toml --vary world=a.png,b.asc --ticks 0 --runs 1 --out first").ok();
    for name in ["a.png", "b.asc"] {
        fs::remove_file(folder.path(name)).unwrap();
    }
    assert_eq!(folder.run("run run.json --replay").ok(), first.ok());
    folder.run("sweep first/manifest.json --out again").ok();
    assert_eq!(column(&folder.read("again/runs.csv"), "grass_in_z"), ["5", "1"]);
}
