//! Seeded runs stay as they are. If a digest changes, so do the runs that people have saved and
//! the results that they have published.

use pasture::{Cell, Edges, Edit, Run, Scenario};

use crate::{
    real::{self, bundled, run_to, torus},
    reference::{Quantity, Seen},
};

/// 64-bit FNV-1a, since the hashers of the standard library may change between versions.
struct Digest(u64);

impl Digest {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        for byte in words.into_iter().flat_map(u64::to_le_bytes) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn add_state(&mut self, run: &Run) {
        self.add([run.tick()]);
        self.add(real::counts(run));
        self.add(real::events(run));
        self.add(real::grass(run).into_iter().map(|cell| cell as u64));
        for agent in real::agents(run) {
            self.add([agent.cell as u64, agent.kind as u64, agent.hunger, agent.loneliness]);
        }
    }

    fn add_ecosystem(&mut self, run: &Run) {
        let state = real::state(run);
        self.add([state.tick]);
        self.add(state.events.into_values());
        self.add(state.grass.into_iter().chain(state.zombies).map(|cell| cell as u64));
        self.add(state.animals.iter().flat_map(Seen::words));
    }
}

/// Of every state from tick 0 to tick 200. An edit is made after the tick that it is paired with.
fn digest(scenario: Scenario, edits: &[(u64, Edit)]) -> String {
    let mut run = run_to(0, scenario.with_seed(1));
    let mut digest = Digest::new();
    for tick in 0..=200 {
        run.seek(tick).unwrap();
        for (_, edit) in edits.iter().filter(|(due, _)| *due == tick) {
            run.edit(edit.clone()).unwrap();
        }
        digest.add_state(&run);
    }
    format!("{:016x}", digest.0)
}

#[test]
fn meadow() {
    assert_eq!(digest(bundled("meadow"), &[]), "5d73ae0e3a405511");
}

#[test]
fn classic() {
    assert_eq!(digest(bundled("classic"), &[]), "e8ba0b7da9c68928");
}

#[test]
fn soup() {
    assert_eq!(digest(bundled("soup"), &[]), "018e00f29e12660f");
}

#[test]
fn zombies() {
    assert_eq!(digest(bundled("zombies"), &[]), "6b80d7a823288368");
}

#[test]
fn colonies() {
    assert_eq!(digest(bundled("colonies"), &[]), "751ffd0467e2aa51");
}

#[test]
fn outbreak() {
    assert_eq!(digest(bundled("outbreak"), &[]), "460077399a9565a1");
}

#[test]
fn blank() {
    assert_eq!(digest(bundled("blank"), &[]), "bd05c657e03a5bad");
}

#[test]
fn patches_between_walls() {
    let scenario = torus(70, 30, "grass.patches=12 sheep.count=80 wolves.count=10");
    assert_eq!(digest(scenario.with_edges(Edges::Wall), &[]), "a4679e0b672c8b39");
}

#[test]
fn a_run_with_edits() {
    let edits = [
        (0, Edit::PlaceAnimal("sheep".into(), Cell::new(0, 0))),
        (10, Edit::PlaceAnimal("wolves".into(), Cell::new(79, 24))),
        (10, Edit::Plant(Cell::new(5, 5))),
        (30, Edit::set("wolves.pack_radius", 3)),
        (60, Edit::PlaceZombie(Cell::new(40, 12))),
        (70, Edit::Erase(Cell::new(40, 12))),
        (90, Edit::set("grass.rule", "B36/S1234")),
        (150, Edit::set("zombies.rise_chance", "2%")),
    ];
    assert_eq!(digest(bundled("meadow"), &edits), "ec835443edf56a47");
}

/// Of every state up to that tick, with each animal's id, age, energy and traits.
fn ecosystem_digest(name: &str, ticks: u64) -> String {
    digest_of_ecosystem(bundled(name), ticks)
}

fn digest_of_ecosystem(scenario: Scenario, ticks: u64) -> String {
    let mut run = run_to(0, scenario.with_seed(1));
    let mut digest = Digest::new();
    for tick in 0..=ticks {
        run.seek(tick).unwrap();
        digest.add_ecosystem(&run);
    }
    format!("{:016x}", digest.0)
}

#[test]
fn wolf_sheep() {
    assert_eq!(ecosystem_digest("wolf-sheep", 200), "894ddb09ccdcc6d4");
}

#[test]
fn wa_tor() {
    assert_eq!(ecosystem_digest("wa-tor", 200), "034f01134385e09d");
}

#[test]
fn the_former_rules_give_the_former_runs() {
    let former = "turn_order=listed stacked_start=true cuts_corners=true infects_once=true \
        becomes_in_order=true rounded_shares=true";
    for (name, ticks, digest) in [
        ("wa-tor", 200, "251c67b54fb94233"),
        ("epidemic", 200, "ae7c22876f745be9"),
        ("rewilding", 1200, "69120a88a45a580a"),
    ] {
        assert_eq!(digest_of_ecosystem(real::with_settings(bundled(name), former), ticks), digest);
    }
}

#[test]
fn food_chain() {
    assert_eq!(ecosystem_digest("food-chain", 200), "dc95a5836806e2c9");
}

#[test]
fn chase() {
    assert_eq!(ecosystem_digest("chase", 200), "782870579c337dd0");
}

#[test]
fn evolution() {
    assert_eq!(ecosystem_digest("evolution", 200), "47e522c13fa05b37");
}

#[test]
fn epidemic() {
    assert_eq!(ecosystem_digest("epidemic", 200), "4dc3b8c57618b316");
}

#[test]
fn reserve() {
    assert_eq!(ecosystem_digest("reserve", 200), "9c6644c67ae75611");
}

#[test]
fn rewilding() {
    assert_eq!(ecosystem_digest("rewilding", 1200), "69120a88a45a580a");
}

/// Of every tenth state up to tick 200, with each global, layer and attribute.
fn formulas_digest(name: &str) -> String {
    let mut run = run_to(0, bundled(name).with_seed(1));
    let mut quantities = real::start(&run).all_settings().quantities();
    quantities.retain(|quantity| !matches!(quantity, Quantity::Measure(_)));
    let mut digest = Digest::new();
    for tick in (0..=200).step_by(10) {
        run.seek(tick).unwrap();
        digest.add_ecosystem(&run);
        digest.add(quantities.iter().flat_map(|it| real::numbers(&run, it)).map(f64::to_bits));
    }
    format!("{:016x}", digest.0)
}

#[test]
fn fire() {
    assert_eq!(formulas_digest("fire"), "4f8b4cadc6e716f8");
}

#[test]
fn sugarscape() {
    assert_eq!(formulas_digest("sugarscape"), "63eb6c329047ff46");
}

#[test]
fn daisyworld() {
    assert_eq!(formulas_digest("daisyworld"), "856498170f4deacf");
}

#[test]
fn ants() {
    assert_eq!(formulas_digest("ants"), "ecaf5eb7772e649b");
}

#[test]
fn migration() {
    assert_eq!(formulas_digest("migration"), "2d9ffc53ff8e7680");
}

#[test]
fn viability() {
    assert_eq!(formulas_digest("viability"), "6276f5f52efcf980");
}

#[test]
fn boldness() {
    assert_eq!(formulas_digest("boldness"), "846ba55d2f7e36d2");
}
