//! Seeded runs stay as they are. If a digest changes, so do the runs that people have saved and
//! the results that they have published.

use pasture::{Cell, Edges, Edit, Kind, Run, Scenario};

use crate::real::{self, bundled, run_to, torus};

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
        let state = real::state(run);
        self.add([state.tick]);
        self.add(state.counts);
        self.add(state.events);
        self.add(state.grass.iter().map(|&cell| cell as u64));
        for agent in state.agents {
            let fields = [agent.cell, agent.kind as usize, agent.hunger, agent.loneliness];
            self.add(fields.map(|field| field as u64));
        }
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
fn patches_between_walls() {
    let scenario = torus(70, 30, "grass.patches=12 sheep.count=80 wolves.count=10");
    assert_eq!(digest(scenario.with_edges(Edges::Wall), &[]), "a4679e0b672c8b39");
}

#[test]
fn a_run_with_edits() {
    let edits = [
        (0, Edit::Place(Kind::Sheep, Cell::new(0, 0))),
        (10, Edit::Place(Kind::Wolf, Cell::new(79, 24))),
        (10, Edit::Plant(Cell::new(5, 5))),
        (30, Edit::set("wolves.pack_radius", 3)),
        (60, Edit::Place(Kind::Zombie, Cell::new(40, 12))),
        (70, Edit::Erase(Cell::new(40, 12))),
        (90, Edit::set("grass.rule", "B36/S1234")),
        (150, Edit::set("zombies.rise_chance", "2%")),
    ];
    assert_eq!(digest(bundled("meadow"), &edits), "ec835443edf56a47");
}
