//! The ECS world, with plain data going in and out.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemState};

use super::{
    dice::Dice,
    editing::Editor,
    ground::Ground,
    herd::{Calendar, Columns, Reader, Register, Registers, restock, settle},
    resources::{Ecosystem, Ledger, Scratch},
    rules::Rules,
    schedule, start,
    systems::intervene,
};
use crate::{
    error::Result,
    model::{Edit, LifeEvent, MAX_AGENTS, Parts, Scenario, Snapshot, SpeciesId, check_agent_limit},
};

/// A world that can be stepped and edited. It knows nothing of its past.
pub(crate) struct Simulation {
    pub(super) world: World,
    schedule: Schedule,
    ecosystem: SystemState<Ecosystem<'static, 'static>>,
    reader: Reader,
    tick: u64,
    calm_since: u64,
    has_interventions: bool,
}

impl Simulation {
    /// The scenario must have passed its check.
    pub fn start(scenario: &Scenario, is_logging: bool) -> Self {
        let mut simulation = Self::resume(start::first_state(scenario));
        if is_logging {
            simulation.start_logging();
        }
        simulation.edit(intervene);
        simulation
    }

    /// As [`Self::start`], but it saves building the world and spawning the entities again.
    pub fn restart(mut self, scenario: &Scenario) -> Self {
        let state = start::first_state(scenario);
        if state.grid.size == self.grid().size && state.herds.len() == self.settings().species.len()
        {
            self.load(state);
        } else {
            self = Self::resume(state);
        }
        self.edit(intervene);
        self
    }

    pub fn resume(state: Snapshot) -> Self {
        let (mut world, size) = (World::new(), state.grid.size);
        let reader = Reader::install(&mut world, state.herds.len(), size);
        world.insert_resource(Scratch::new(size));
        let mut simulation = Self {
            ecosystem: SystemState::new(&mut world),
            world,
            schedule: schedule::tick(),
            reader,
            tick: 0,
            calm_since: 0,
            has_interventions: false,
        };
        simulation.load(state);
        simulation
    }

    /// The state must have as many cells and species as the world was made for.
    fn load(&mut self, state: Snapshot) {
        let Snapshot { tick, seed, grid, next_id, events, reversals, .. } = state;
        (self.tick, self.calm_since) = (tick, state.calm_since);
        self.has_interventions = !state.settings.interventions.is_empty();

        // Resources are entities too. One made after the animals would take four bytes for each.
        let (world, rules) = (&mut self.world, Rules::new(grid, state.settings));
        world.insert_resource(Ground::new(&rules, state.grass, state.zombies, state.bare_times));
        world.insert_resource(rules);
        let (risen, bitten) = (events.risen, events.bitten);
        world.insert_resource(Ledger { next_id, unnamed: 0, risen, bitten, reversals });
        world.insert_resource(Dice::new(seed, tick));
        self.schedule.initialize(world).expect("the steps have one order");

        world.resource_mut::<Registers>().calendar = Calendar::new(tick);
        for (animals, id) in state.herds.into_iter().zip(0..) {
            let mut register = Register::new(SpeciesId(id), grid.size, animals);
            register.events = events.species[usize::from(id)];
            register.turned_away = state.turned_away[usize::from(id)];
            restock(world, register);
        }
        self.edit(|editor| {
            editor.equip(Parts::default());
            settle(editor.world);
        });
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let result = change(&mut Editor { world: &mut self.world, ecosystem: &mut self.ecosystem });
        self.reader.refresh(&self.world);
        result
    }

    /// Runs one tick. If it takes the agents over their limit, this and every later call fails.
    pub fn step(&mut self) -> Result<()> {
        self.check_limit()?;
        self.tick += 1;
        self.world.resource_mut::<Dice>().turn_to(self.tick);
        let next_id = self.world.resource::<Ledger>().next_id;
        self.world.resource_mut::<Registers>().calendar.turn_to(self.tick, next_id);
        self.schedule.run(&mut self.world);
        let was_left_to_chance = self.world.resource::<Dice>().were_rolled();
        let has_interventions = self.has_interventions;
        let was_disturbed = self.edit(|editor| {
            settle(editor.world);
            has_interventions && intervene(editor)
        });
        if was_left_to_chance || was_disturbed {
            self.calm_since = self.tick;
        }
        self.reader.prune_calendar(&mut self.world);
        // Otherwise the log of removed components grows for ever.
        self.world.clear_trackers();
        self.check_limit()
    }

    /// A refused edit changes nothing.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        self.check_limit()?;
        self.edit(|editor| editor.apply(edit))?;
        self.calm_since = self.tick;
        Ok(())
    }

    fn check_limit(&self) -> Result<()> {
        let registers = self.world.resource::<Registers>();
        let agents = registers.total() + self.world.resource::<Ground>().zombie_count();
        let was_full = registers.species.iter().any(|register| register.turned_away > 0);
        check_agent_limit(if was_full { agents.max(MAX_AGENTS + 1) } else { agents })
            .map_err(|error| error.about(format_args!("stopped at t={}", self.tick)))
    }

    /// What single animals go through is not logged until someone asks.
    pub fn start_logging(&mut self) {
        for register in &mut self.world.resource_mut::<Registers>().species {
            register.log.get_or_insert_default();
        }
    }

    pub fn stop_logging(&mut self) {
        self.world.resource_mut::<Registers>().species.iter_mut().for_each(|it| it.log = None);
    }

    /// What has happened to single animals since this was last asked. For each animal and species
    /// it is in order.
    pub fn take_log(&mut self) -> Vec<LifeEvent> {
        let registers = &mut self.world.resource_mut::<Registers>().into_inner().species;
        registers
            .iter_mut()
            .flat_map(|it| it.log.iter_mut())
            .flat_map(|log| log.drain(..))
            .collect()
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The last tick in which chance, an intervention or an edit had a say.
    pub fn calm_since(&self) -> u64 {
        self.calm_since
    }

    pub(super) fn herd(&self, species: SpeciesId) -> Columns<'_> {
        self.reader.living(&self.world, species)
    }

    pub fn snapshot(&self) -> Snapshot {
        let (ground, ledger) = (self.world.resource::<Ground>(), self.world.resource::<Ledger>());
        let (settings, registers) = (self.settings(), self.world.resource::<Registers>());
        Snapshot {
            tick: self.tick,
            seed: self.seed(),
            grid: self.grid(),
            settings: Arc::clone(settings),
            grass: ground.grass().clone(),
            zombies: ground.zombies().clone(),
            bare_times: ground.bare_times().into_owned(),
            herds: settings.names.species_ids().map(|id| self.animals(id).collect()).collect(),
            turned_away: registers.species.iter().map(|register| register.turned_away).collect(),
            next_id: ledger.next_id,
            events: self.events(),
            reversals: ledger.reversals.clone(),
            calm_since: self.calm_since,
        }
    }
}
