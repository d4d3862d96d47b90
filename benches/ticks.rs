//! The time of a tick, and of reading a world: `cargo bench`.

use criterion::{Criterion, Throughput};
use pasture::{Edges, Run, Scenario, Size};

const MEADOW: &str =
    "grass.rule=B3/S12345 sheep.fed_parents=true wolves.birth_chance=0.5 wolves.starve_after=14";

/// Random grass, with settings written as for `--set`.
fn scenario(width: u64, height: u64, settings: &str) -> Scenario {
    let plain = Scenario::new(Size::new(width, height).unwrap());
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.fold(plain, |scenario, (key, value)| scenario.with_setting(key, value).unwrap())
}

/// With as many animals to a cell as the bundled scenarios have.
fn stocked(width: u64, height: u64, settings: &str) -> Scenario {
    let (sheep, wolves) = (width * height / 10, width * height / 100);
    scenario(width, height, &format!("sheep.count={sheep} wolves.count={wolves} {settings}"))
}

/// Throughput is in animals if there are any once the run has warmed up, and otherwise in cells.
fn tick(criterion: &mut Criterion, name: &str, scenario: Scenario) {
    let size = scenario.size();
    let mut run = Run::new(scenario).unwrap();
    run.seek(30).unwrap();
    let animals = run.counts().sheep + run.counts().wolves;
    let work = if animals > 0 { animals } else { (size.width() * size.height()) as u64 };
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(work)).sample_size(20);
    group.bench_function(size.to_string(), |bencher| bencher.iter(|| run.step().unwrap()));
}

fn load(criterion: &mut Criterion, ending: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world").with_extension(ending);
    Run::new(scenario(1024, 1024, "grass.density=0.5")).unwrap().save(&path).unwrap();
    criterion.bench_function(&format!("load/{ending}"), |bencher| {
        bencher.iter(|| Scenario::load(&path).unwrap())
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    for (width, height) in [(80, 25), (2048, 2048)] {
        tick(criterion, "life", scenario(width, height, ""));
        tick(criterion, "life between walls", scenario(width, height, "").with_edges(Edges::Wall));
        tick(criterion, "blob", scenario(width, height, "grass.rule=B357/S135"));
        tick(criterion, "zombies", scenario(width, height, "zombies.rise_chance=2%"));
        tick(criterion, "classic", stocked(width, height, ""));
        tick(criterion, "meadow", stocked(width, height, MEADOW));
        tick(
            criterion,
            "wide packs",
            stocked(width, height, &format!("{MEADOW} wolves.pack_radius=200")),
        );
    }
    load(criterion, "rle");
    load(criterion, "txt");
    criterion.final_summary();
}
