//! The time of a tick, and of reading a world: `cargo bench --package pasture-benches`.

use criterion::{Criterion, Throughput};
use pasture::{Edges, Run, Scenario, Size};

/// A bundled scenario on another grid, with as many animals to a cell and the given settings.
fn scenario(name: &str, size: Size, settings: &[(&str, &str)]) -> Scenario {
    let bundled = Scenario::load(name).unwrap();
    let cells = |size: Size| size.width() * size.height();
    let old_size = format!("size = \"{}\"", bundled.size());
    let text = bundled.to_toml().replace(&old_size, &format!("size = \"{size}\""));
    let mut scenario = Scenario::from_toml(&text).unwrap();
    assert_eq!(scenario.size(), size);
    for key in bundled.species().map(|species| format!("{species}.count")) {
        let count: usize = bundled.setting(&key).unwrap().parse().unwrap();
        scenario =
            scenario.with_setting(&key, count * cells(size) / cells(bundled.size())).unwrap();
    }
    settings
        .iter()
        .fold(scenario, |scenario, (key, value)| scenario.with_setting(key, value).unwrap())
}

/// Throughput is in animals if there are any once the run has warmed up, and otherwise in cells.
fn tick(criterion: &mut Criterion, name: &str, scenario: Scenario) {
    let size = scenario.size();
    let mut run = Run::new(scenario).unwrap();
    run.seek(30).unwrap();
    let animals = run.scenario().species().map(|species| run.count(species).unwrap()).sum();
    let work = if animals > 0 { animals } else { (size.width() * size.height()) as u64 };
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(work)).sample_size(20);
    group.bench_function(size.to_string(), |bencher| bencher.iter(|| run.step().unwrap()));
}

fn load(criterion: &mut Criterion, ending: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world").with_extension(ending);
    let soup = scenario("soup", Size::new(1024, 1024).unwrap(), &[("grass.density", "0.5")]);
    Run::new(soup).unwrap().save(&path).unwrap();
    criterion.bench_function(&format!("load/{ending}"), |bencher| {
        bencher.iter(|| Scenario::load(&path).unwrap())
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    for size in [Size::default(), Size::new(2048, 2048).unwrap()] {
        for name in ["soup", "classic", "meadow", "wolf-sheep", "wa-tor", "chase", "evolution"] {
            tick(criterion, name, scenario(name, size, &[]));
        }
        tick(criterion, "soup between walls", scenario("soup", size, &[]).with_edges(Edges::Wall));
        for (name, start, setting) in [
            ("blob", "soup", ("grass.rule", "B357/S135")),
            ("zombies", "soup", ("zombies.rise_chance", "2%")),
            ("wide packs", "meadow", ("wolves.pack_radius", "200")),
        ] {
            tick(criterion, name, scenario(start, size, &[setting]));
        }
    }
    load(criterion, "rle");
    load(criterion, "txt");
    criterion.final_summary();
}
