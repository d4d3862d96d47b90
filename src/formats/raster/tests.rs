//! The numbers that each kind of map gives, and that what is written reads back.

use std::{collections::BTreeMap, path::Path};

use proptest::{collection::vec, prelude::*};

use super::{Format, read};
use crate::{
    formats::{Contents, prelude::*, tests::seeded},
    model::{Numbers, Place, Raster},
};

const NAN: f64 = f64::NAN;

fn open(bytes: impl Into<Vec<u8>>) -> Result<Raster> {
    let files = BTreeMap::from([("map".into(), bytes.into())]);
    read(&Contents::open(&files, Path::new("map"))?, &mut Vec::new()).map(|it| it.1)
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/maps/{name}.tif", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl Into<Vec<u8>>, words: &[&str]) {
    let message = open(bytes).unwrap_err().to_string();
    assert!(words.iter().all(|it| message.contains(it)), "{message}");
}

#[test]
fn geotiffs_have_the_numbers_and_the_place_that_gdal_gave_them() {
    let slope = |at: u32| if at == 23 { NAN } else { f64::from(at % 20 + at / 20 * 10) };
    let expected = Numbers::from((0..360).map(slope).collect::<Vec<_>>());
    let plain = ["byte", "int16-strips", "uint32-tiles", "float32-tiles", "float64-points"];
    for name in plain.into_iter().chain(["white-is-zero", "packed"]) {
        let map = open(fixture(name)).unwrap();
        assert_eq!((map.width, map.height, &map.values), (20, 18, &expected), "{name}");
        assert_eq!(
            map.place.unwrap().to_string(),
            "cells of 30 by 30 from a top left corner at (500000, 4100540) in EPSG:32633"
        );
    }
}

#[test]
fn what_is_not_read_is_refused_with_the_command_that_converts_it() {
    assert_refused(fixture("zstd"), &["ZSTD", "`gdal_translate -co COMPRESS=DEFLATE map "]);
    assert_refused(fixture("three-bands"), &["3 bands", "`gdal_translate -b 1"]);
    assert_refused(fixture("south-up"), &["flipped", "`gdalwarp"]);
    assert_refused(fixture("masked"), &["mask", "`gdalwarp"]);
    assert_refused(
        "DSAA\n3 3\n0 2\n0 2\n0 1\n1 1 1\n0 0 1\n0 1 0\n",
        &["Surfer", "gdal_translate"],
    );
    assert_refused(*b"\x89HDF\r\n\x1a\n", &["netCDF", "gdal_translate"]);
}

#[test]
fn no_damage_to_a_geotiff_upsets_the_reader() {
    for name in ["int16-strips", "float32-tiles", "white-is-zero"] {
        let whole = fixture(name);
        assert_refused(&whole[..whole.len() * 3 / 4], &["damaged or cut short"]);
        for (at, byte) in (0..whole.len().min(420)).flat_map(|at| [(at, 0), (at, 3), (at, 255)]) {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            if let Ok(map) = open(bytes) {
                assert_eq!(map.values.len(), map.width * map.height);
            }
        }
    }
}

#[test]
fn tables_are_read_as_programs_and_spreadsheets_write_them() {
    let expected = Numbers::from(vec![1.0, 10.0, 0.5, 2.0, NAN, -4.0, 3.0, 11.0, 7.0]);
    for text in [
        "1 10 0.5\n2 nan -4\n3 11 7\n",
        "# depth\n1.0e+00,1.0e+01,5.0e-01\n2,,-4\n3,11,7",
        "Depth;;\n;;\n1;10;0,5\n2;#N/A;−4\n3;11;7\n;;\n",
        "1\t10\t50%\t\n2\tNA\t-4\t\n3\t11\t7\t\n",
        "1,10,\"0,5\"\n2,NA,-4\n3,11,7\n",
        ",0,1,2\n0,1,10,0.5\n1,2,,-4\n2,3,11,7\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 10 0.5\n\"2\" 2 NA -4\n\"3\" 3 11 7\n",
        "a,b,c\n1,10,0.5\n2,NA,-4\n3,11,7\n",
        "[[1, 10, 0.5],\n [2, nan, -4],\n [3, 11, 7]]\n",
    ] {
        assert_eq!(open(text).unwrap().values, expected, "{text}");
    }
    assert_eq!(open("0,1,2\n5,5,5\n6,6,6\n").unwrap().values[..3], [0.0, 1.0, 2.0]);
}

#[test]
fn a_table_that_is_unclear_is_refused() {
    assert_refused("1 2 3\n4 5\n7 8 9\n", &["line 2", "2 cells where others have 3"]);
    assert_refused("l,2,3\n4,5,6\n7,8,9\n", &["line 1", "`l` is not a plain number"]);
    assert_refused("1\t1,200\t3\n4\t5\t6\n7\t8\t9\n", &["`1,200`", "thousands"]);
    assert_refused("1;1.200;3\n4;5,5;6\n7;8;9\n", &["`5,5` has a comma, but `1.200`"]);
    assert_refused("1 2 3\n4 inf 6\n7 8 9\n", &["1,1 is infinite"]);
    assert_refused("x,y,z\n0,0,1\n1,0,1\n2,0,5\n", &["a list of cells"]);
    assert_refused("5 5 1\n15 5 0\n5 15 1\n15 15 2\n", &["a list of cells"]);
}

#[test]
fn the_missing_value_of_an_esri_grid_may_be_rounded_or_a_word() {
    let last = |header: &str, cell: &str| {
        let size = "ncols 3\nnrows 3\ncellsize 1";
        open(format!("{size}\nNODATA_value {header}\n0 0 0 0 0 0 0 0 {cell}")).unwrap().values[8]
    };
    for (header, cell) in [
        ("-3.40282e+38", "-3.4028234663852886e+38"),
        ("-3.4e+38", "-3.39999995214436e+38"),
        ("-9999.9", "-9999.900390625"),
        ("null", "null"),
        ("*", "*"),
    ] {
        assert!(last(header, cell).is_nan(), "{header}");
    }
    assert_eq!(last("2147483647", "2147483646"), 2_147_483_646.0);
    assert_eq!(last("0", "1e-60"), 1e-60);
}

#[test]
fn a_grey_image_gives_its_pixel_values() {
    let greys = open(*b"P5 3 3 1000\n\0\0\0\x01\x03\xe8\0\0\0\0\0\0\0\0\0\0\0\0").unwrap();
    assert_eq!(greys.values[..3], [0.0, 1.0, 1000.0]);
    assert_refused([&b"P6 3 3 255\n"[..], &[9; 26], &[8]].concat(), &["2,2 has a colour"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back(
        values in vec(prop_oneof![prop::num::f64::NORMAL, Just(NAN), Just(-9999.0), Just(7.0)], 20),
        corner in [-180.0..180.0, -90.0..90.0],
    ) {
        let system = open(fixture("byte")).unwrap().place.unwrap().system;
        let place = Place::new(corner, [0.1, 0.25], system);
        let map = Raster { width: 5, height: 4, values: values.into(), place };
        for ending in ["tif", "asc", "csv", "txt"] {
            let mut bytes = Vec::new();
            let format = Format::of(&Path::new("map").with_extension(ending)).unwrap();
            format.write(&mut bytes, Size::new(5, 4).unwrap(), &map.values, map.place.as_ref()).unwrap();
            let read = open(bytes).unwrap();
            prop_assert_eq!((read.width, &read.values), (5, &map.values));
            let places = read.place.as_ref().zip(map.place.as_ref());
            match ending {
                "tif" => prop_assert_eq!(&read, &map),
                "asc" => prop_assert!(places.is_some_and(|(a, b)| a.agrees_with(b, Size::default()))),
                _ => {}
            }
        }
    }
}
