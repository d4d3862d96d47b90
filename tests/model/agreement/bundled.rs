//! The bundled scenarios and the defaults.

use std::{fs, path::Path};

use pasture::Run;

use super::assert_agree;
use crate::{
    cases::classic_tables,
    real,
    reference::{Settings, Table, World},
};

#[test]
fn on_the_bundled_scenarios() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(paths.len() >= 14, "{paths:?}");
    for name in paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let mut run = Run::new(real::bundled(name).with_seed(1)).unwrap();
        let mut world = World::new(&real::start(&run)).unwrap();
        let ticks = match name {
            // Its last intervention ends at tick 1100.
            "rewilding" => 1200,
            "fire" => 20,
            "ants" | "migration" => 60,
            _ => 200,
        };
        for _ in 0..=ticks {
            assert_agree(&run, &world, name);
            run.step().unwrap();
            world.step().unwrap();
        }
    }
}

#[test]
fn on_the_classic_defaults() {
    let run = Run::new(real::torus(3, 3, "")).unwrap();
    for (key, documented) in Settings::defaults(&classic_tables()).values {
        assert_eq!(run.setting(&key).unwrap(), documented, "{key}");
    }
}

#[test]
fn on_the_defaults_of_a_declared_species() {
    for name in ["foxes", "sheep", "wolves"] {
        let run = Run::new(real::from_toml(&format!("[species.{name}]"))).unwrap();
        for (key, documented) in Settings::defaults(&[(Table::Species, name.to_owned())]).values {
            assert_eq!(run.setting(&key).unwrap(), documented, "{key}");
        }
    }
}
