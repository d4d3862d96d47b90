//! The ECS world, with plain data going in and out.

use bevy_ecs::prelude::*;

use super::{
    components::{Sheep, Wolf, Zombie},
    dice::Dice,
    editing,
    herd::Roll,
    resources::{Flock, Grass, Ledger, Pack, Rules, Scratch, Undead},
    schedule, start,
};
use crate::{
    error::Result,
    grid::{Grid, Plane, simd::Vectors},
    model::{
        Agent, Animal, Counts, Edit, Events, Kind, Scenario, Settings, Snapshot, check_agent_limit,
    },
};

/// A world that can be stepped and edited. It knows nothing of its past.
pub(crate) struct Simulation {
    pub(super) world: World,
    schedule: Schedule,
    seed: u64,
    tick: u64,
    calm_since: u64,
}

impl Simulation {
    pub fn start(scenario: &Scenario) -> Result<Self> {
        scenario.check_limits()?;
        Ok(Self::resume(start::first_state(scenario)))
    }

    pub fn resume(state: Snapshot) -> Self {
        let Snapshot { tick, seed, grid, settings, next_id, events, calm_since, .. } = state;
        let (mut world, mut schedule) = (World::new(), schedule::tick());
        world.init_resource::<Roll<Sheep>>();
        world.init_resource::<Roll<Wolf>>();
        world.init_resource::<Roll<Zombie>>();
        world.insert_resource(Grass(state.grass));
        world.insert_resource(Undead(state.zombies.clone()));
        world.insert_resource(Rules { grid, settings, vectors: Vectors::detect() });
        world.insert_resource(Ledger { events, next_id, left_to_chance: false });
        world.insert_resource(Dice::new(seed, tick));
        world.insert_resource(Flock::new(grid.size));
        world.insert_resource(Pack::new(grid.size));
        world.insert_resource(Scratch([Plane::new(grid.size), Plane::new(grid.size)]));
        schedule.initialize(&mut world).expect("the steps have one order");

        // Resources are entities too. One made after the agents would take four bytes for each.
        Roll::spawn(&mut world, state.sheep.into_iter().map(Sheep::from));
        Roll::spawn(&mut world, state.wolves.into_iter().map(Wolf::from));
        Roll::spawn(&mut world, state.zombies.cells().map(|cell| Zombie { cell }));
        Self { world, schedule, seed, tick, calm_since }
    }

    /// Runs one tick. If it takes the agents over their limit, this and every later call fails.
    pub fn step(&mut self) -> Result<()> {
        self.check_room_for(0)?;
        self.tick += 1;
        *self.world.resource_mut() = Dice::new(self.seed, self.tick);
        self.schedule.run(&mut self.world);
        if std::mem::take(&mut self.world.resource_mut::<Ledger>().left_to_chance) {
            self.calm_since = self.tick;
        }
        self.check_room_for(0)?;
        Roll::<Sheep>::settle(&mut self.world);
        Roll::<Wolf>::settle(&mut self.world);
        Roll::<Zombie>::settle(&mut self.world);
        // Otherwise the log of removed components grows for ever.
        self.world.clear_trackers();
        Ok(())
    }

    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        edit.check(self.grid().size)?;
        self.check_room_for(usize::from(matches!(edit, Edit::Place(..))))?;
        self.calm_since = self.tick;
        editing::apply(&mut self.world, edit)
    }

    fn check_room_for(&self, more: usize) -> Result<()> {
        check_agent_limit(self.headcounts().iter().sum::<usize>() + more)
            .map_err(|error| error.about(format_args!("stopped at t={}", self.tick)))
    }

    fn headcounts(&self) -> [usize; 3] {
        [
            self.world.resource::<Roll<Sheep>>().len(),
            self.world.resource::<Roll<Wolf>>().len(),
            self.world.resource::<Roll<Zombie>>().len(),
        ]
    }

    pub fn has_animals(&self) -> bool {
        !matches!(self.headcounts(), [0, 0, _])
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The last tick in which chance or an edit had a say.
    pub fn calm_since(&self) -> u64 {
        self.calm_since
    }

    pub fn grid(&self) -> Grid {
        self.world.resource::<Rules>().grid
    }

    pub fn settings(&self) -> &Settings {
        &self.world.resource::<Rules>().settings
    }

    pub fn grass(&self) -> &Plane {
        &self.world.resource::<Grass>().0
    }

    pub fn zombies(&self) -> &Plane {
        &self.world.resource::<Undead>().0
    }

    pub fn events(&self) -> Events {
        self.world.resource::<Ledger>().events
    }

    pub fn counts(&self) -> Counts {
        let [sheep, wolves, zombies] = self.headcounts().map(|count| count as u64);
        Counts { grass: self.grass().count() as u64, sheep, wolves, zombies }
    }

    fn sheep(&self) -> impl Iterator<Item = Animal> {
        Roll::<Sheep>::members(&self.world).map(Animal::from)
    }

    fn wolves(&self) -> impl Iterator<Item = Animal> {
        Roll::<Wolf>::members(&self.world).map(Animal::from)
    }

    /// The sheep and wolves, in no meaningful order.
    pub fn animals(&self) -> impl Iterator<Item = Agent> {
        let agent = |kind| {
            move |Animal { cell, hunger, loneliness, .. }| Agent { cell, kind, hunger, loneliness }
        };
        self.sheep().map(agent(Kind::Sheep)).chain(self.wolves().map(agent(Kind::Wolf)))
    }

    /// The animals and the zombies, in no meaningful order.
    pub fn agents(&self) -> impl Iterator<Item = Agent> {
        let zombies = Roll::<Zombie>::members(&self.world).map(|Zombie { cell }| Agent {
            cell,
            kind: Kind::Zombie,
            hunger: 0,
            loneliness: 0,
        });
        self.animals().chain(zombies)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.tick,
            seed: self.seed,
            grid: self.grid(),
            settings: *self.settings(),
            grass: self.grass().clone(),
            zombies: self.zombies().clone(),
            sheep: self.sheep().collect(),
            wolves: self.wolves().collect(),
            next_id: self.world.resource::<Ledger>().next_id,
            events: self.events(),
            calm_since: self.calm_since,
        }
    }
}
