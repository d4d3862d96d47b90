//! Agreement with GDAL, which must be installed: `cargo test --test gdal -- --ignored`.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// A folder with `source.asc`, a map that has no symmetry and some missing cells.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let cell = |x: u32, y: u32| match (x * x + 7 * y) % 101 {
            13 => "120".to_owned(),
            number => format!("{}", f64::from(number) + f64::from(x % 4) / 4.0),
        };
        let row = |y| (0..37).map(|x| cell(x, y)).collect::<Vec<_>>().join(" ") + "\n";
        let header = "ncols 37\nnrows 21\nxllcorner 12.25\nyllcorner 47.5\ncellsize 0.125";
        let rows: String = (0..21).map(row).collect();
        folder.write("source.asc", &format!("{header}\nNODATA_value 120\n{rows}"));
        folder
            .write("s.toml", "grass = 'none'\nticks = 0\n[layers.a]\n[layers.b]\nstart = 'a / 3'");
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// What a command prints, or else its complaint. `line` is split at spaces.
    fn try_run(&self, line: &str) -> Result<String, String> {
        let (program, options) = line.split_once(' ').unwrap();
        let path = if program == "pasture" { env!("CARGO_BIN_EXE_pasture") } else { program };
        let mut command = Command::new(path);
        command.args(options.split_whitespace()).current_dir(self.0.path());
        // No `.aux.xml` may keep what the file itself lacks.
        command.env("GDAL_PAM_ENABLED", "NO").env("AAIGRID_DATATYPE", "Float64");
        let output = command.output().unwrap_or_else(|cause| panic!("{program}: {cause}"));
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        if output.status.success() { Ok(out) } else { Err(err) }
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.try_run(line).unwrap_or_else(|complaint| panic!("{line}: {complaint}"))
    }

    /// The numbers that GDAL finds in a map, row by row.
    fn numbers(&self, map: &str) -> Vec<Option<f64>> {
        let [numbers, mask] = ["1", "mask"].map(|band| {
            self.run(&format!("gdal_translate -q -b {band} -ot Float64 -of ENVI {map} plain.bin"));
            let bytes = fs::read(self.0.path().join("plain.bin")).unwrap();
            bytes.as_chunks().0.iter().map(|&it| f64::from_ne_bytes(it)).collect::<Vec<_>>()
        });
        numbers.into_iter().zip(mask).map(|(it, mask)| (mask > 0.0).then_some(it)).collect()
    }

    /// Its size, its corners and its coordinate system.
    fn place(&self, map: &str) -> [Value; 3] {
        let info: Value =
            serde_json::from_str(&self.run(&format!("gdalinfo -json {map}"))).unwrap();
        ["size", "cornerCoordinates", "coordinateSystem"].map(|key| info[key].clone())
    }

    /// The numbers that pasture finds in a map. It also saves the layer `b` as `b.tif` and `b.asc`.
    fn our_numbers(&self, map: &str) -> Vec<Option<f64>> {
        let saves = "--save-layer a=a.txt --save-layer b=b.tif --save-layer b=b.asc";
        self.run(&format!("pasture run s.toml --set a.map={map} {saves}"));
        let table = fs::read_to_string(self.0.path().join("a.txt")).unwrap();
        table.split_whitespace().map(|it| it.parse().ok().filter(|it: &f64| !it.is_nan())).collect()
    }
}

#[test]
#[ignore = "needs GDAL"]
fn every_kind_of_geotiff_has_the_numbers_that_gdal_reads() {
    let folder = Folder::new();
    let layouts = ["-co BLOCKYSIZE=4", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"];
    for kind in ["Byte", "Int16", "UInt16", "Int32", "UInt32", "Float32", "Float64"] {
        let predictor = if kind.starts_with("Float") { 3 } else { 2 };
        folder.run(&format!("gdal_translate -q -ot {kind} source.asc typed.tif"));
        let expected = folder.numbers("typed.tif");
        assert!(expected.len() == 37 * 21 && expected.contains(&None));
        for layout in layouts {
            for packing in [
                "NONE -co ENDIANNESS=BIG".to_owned(),
                "LZW -co PREDICTOR=2".to_owned(),
                format!("DEFLATE -co PREDICTOR={predictor} -co BIGTIFF=YES"),
            ] {
                folder.run(&format!(
                    "gdal_translate -q {layout} -co COMPRESS={packing} typed.tif in.tif"
                ));
                assert_eq!(folder.our_numbers("in.tif"), expected, "{kind} {layout} {packing}");
            }
        }
    }
}

#[test]
#[ignore = "needs GDAL"]
fn a_saved_layer_has_every_digit_and_lies_where_the_map_did() {
    let folder = Folder::new();
    for options in [
        "-a_srs EPSG:4326",
        "-a_srs EPSG:4326 -of COG",
        "-a_srs EPSG:32633 -a_ullr 500000 4100420 501110 4100000",
        "-a_srs ESRI:102003 -mo AREA_OR_POINT=Point",
        "-of AAIGrid",
    ] {
        folder.run(&format!("gdal_translate -q {options} source.asc in"));
        let thirds: Vec<_> = folder.our_numbers("in").iter().map(|it| Some((*it)? / 3.0)).collect();
        assert_eq!(folder.numbers("b.tif"), thirds, "{options}");
        assert_eq!(folder.numbers("b.asc"), thirds, "{options}");
        assert_eq!(folder.place("b.tif"), folder.place("in"), "{options}");
        assert_eq!(folder.place("b.asc")[..2], folder.place("in")[..2], "{options}");
    }
}

#[test]
#[ignore = "needs GDAL"]
fn the_command_in_a_refusal_makes_a_map_that_is_read() {
    let folder = Folder::new();
    for (options, map) in [
        ("-co COMPRESS=ZSTD", "in.tif"),
        ("-co COMPRESS=LERC", "in.tif"),
        ("-b 1 -b 1", "in.tif"),
        ("-ot Byte -co NBITS=7", "in.tif"),
        ("-mask mask,1 -a_nodata none --config GDAL_TIFF_INTERNAL_MASK YES", "in.tif"),
        ("-of GSAG", "in.grd"),
        ("-of GS7BG", "in.grd"),
        ("-of netCDF", "in.nc"),
        ("-of HFA", "in.img"),
        ("-of GPKG -ot Float32", "in.gpkg"),
        ("-of VRT", "in.vrt"),
        ("-of XYZ", "in.xyz"),
    ] {
        folder.run(&format!("gdal_translate -q {options} source.asc {map}"));
        let refusal = folder.try_run(&format!("pasture run s.toml --set a.map={map}")).unwrap_err();
        let command = refusal.split('`').find(|part| part.starts_with("gdal"));
        fs::remove_file(folder.0.path().join("converted.tif")).ok();
        folder.run(command.unwrap_or_else(|| panic!("{options}: {refusal}")));
        let numbers = folder.our_numbers("converted.tif");
        assert_eq!(
            numbers[..2],
            [Some(0.0), Some(if options.contains("Byte") { 1.0 } else { 1.25 })]
        );
        assert_eq!(numbers, folder.numbers("converted.tif"), "{options}");
    }
}
