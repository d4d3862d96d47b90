//! The bundled scenarios and the defaults.

use std::{fs, path::Path};

use pasture::{Edges, Run};

use super::assert_agree;
use crate::{
    cases::classic_tables,
    real,
    reference::{Settings, Space, Start, Table, World},
};

#[test]
fn on_the_bundled_scenarios() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(paths.len() >= 14, "{paths:?}");
    for name in paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let mut run = Run::new(real::bundled(name).with_seed(1)).unwrap();
        let mut world = World::new(&start_of(&run));
        // The last intervention of `rewilding` ends at tick 1100.
        for _ in 0..=if name == "rewilding" { 1200 } else { 200 } {
            assert_agree(&run, &world, name);
            run.step().unwrap();
            world.step();
        }
    }
}

pub fn start_of(run: &Run) -> Start {
    let (scenario, text) = (run.scenario(), run.scenario().to_toml());
    let mut tables: Vec<_> = scenario.species().map(|s| (Table::Species, s.to_owned())).collect();
    for (table, prefix) in [(Table::Zone, "[zones."), (Table::Intervention, "[interventions.")] {
        let names = text.lines().filter_map(|line| line.strip_prefix(prefix)?.split_once(']'));
        tables.extend(names.map(|(name, _)| (table, name.to_owned())));
    }
    let keys = Settings::defaults(&tables).values.into_keys();
    let (size, wraps) = (scenario.size(), scenario.edges() == Edges::Wrap);
    Start {
        space: Space { width: size.width(), height: size.height(), wraps },
        seed: scenario.seed(),
        settings: keys.map(|key| (key.clone(), run.setting(&key).unwrap())).collect(),
        tables,
        grass: text.lines().any(|line| line.starts_with("world")).then(|| real::grass(run)),
        agents: Vec::new(),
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
