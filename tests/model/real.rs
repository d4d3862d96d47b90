//! Builds and reads real runs, and translates between their terms and those of the reference.

use pasture::{Cell, Edges, Edit, Kind, Run, Scenario, Size};

use crate::reference::{self, Space, Start, State};

const KINDS: [(Kind, reference::Kind); 3] = [
    (Kind::Sheep, reference::Kind::Sheep),
    (Kind::Wolf, reference::Kind::Wolf),
    (Kind::Zombie, reference::Kind::Zombie),
];

pub fn bundled(name: &str) -> Scenario {
    Scenario::load(name).unwrap()
}

/// A torus with settings that are written `key=value key=value`.
pub fn torus(width: u64, height: u64, settings: &str) -> Scenario {
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.fold(Scenario::new(Size::new(width, height).unwrap()), |scenario, (key, value)| {
        scenario.with_setting(key, value).unwrap()
    })
}

pub fn run_to(tick: u64, scenario: Scenario) -> Run {
    let mut run = Run::new(scenario).unwrap();
    run.seek(tick).unwrap();
    run
}

pub fn scenario(&Start { space, seed, ref settings, ref grass, ref agents }: &Start) -> Scenario {
    let mut scenario = Scenario::new(Size::new(space.width as u64, space.height as u64).unwrap())
        .with_edges(if space.wraps { Edges::Wrap } else { Edges::Wall })
        .with_seed(seed);
    for (key, value) in settings {
        scenario = scenario.with_setting(key, value).unwrap();
    }
    if let Some(grass) = grass {
        scenario = scenario.with_grass(grass.iter().map(|&index| cell(space, index))).unwrap();
    }
    for &(agent, index) in agents {
        scenario = scenario.with_agent(kind(agent), cell(space, index)).unwrap();
    }
    scenario
}

pub fn edit(space: Space, edit: &reference::Edit) -> Edit {
    match *edit {
        reference::Edit::Place(agent, index) => Edit::Place(kind(agent), cell(space, index)),
        reference::Edit::Plant(index) => Edit::Plant(cell(space, index)),
        reference::Edit::Erase(index) => Edit::Erase(cell(space, index)),
        reference::Edit::Set(key, ref value) => Edit::set(key, value),
    }
}

pub fn state(run: &Run) -> State {
    let width = run.scenario().size().width();
    let index = |cell: Cell| usize::from(cell.y) * width + usize::from(cell.x);
    let agents = run.agents().into_iter().map(|agent| reference::Agent {
        cell: index(agent.cell),
        kind: KINDS.iter().find(|pair| pair.0 == agent.kind).unwrap().1,
        hunger: agent.hunger as usize,
        loneliness: agent.loneliness as usize,
    });
    State {
        tick: run.tick(),
        grass: run.grass().map(index).collect(),
        agents: agents.collect(),
        counts: counts(run),
        events: events(run),
    }
}

/// Grass, sheep, wolves and zombies.
pub fn counts(run: &Run) -> [u64; 4] {
    let counts = run.counts();
    [counts.grass, counts.sheep, counts.wolves, counts.zombies]
}

/// In the order of [`reference::Event`].
pub fn events(run: &Run) -> [u64; 9] {
    let events = run.events();
    [
        events.sheep_born,
        events.sheep_starved,
        events.sheep_eaten,
        events.wolves_born,
        events.wolves_arrived,
        events.wolves_starved,
        events.wolves_lonely,
        events.zombies_risen,
        events.zombies_bitten,
    ]
}

fn cell(space: Space, index: usize) -> Cell {
    let (x, y) = space.coordinates(index);
    Cell::new(x as u16, y as u16)
}

fn kind(kind: reference::Kind) -> Kind {
    KINDS.iter().find(|pair| pair.1 == kind).unwrap().0
}
