//! The ECS world, with plain data going in and out.

use std::sync::{Arc, OnceLock};

use bevy_ecs::prelude::*;

use super::{
    editing::Editor,
    feeding::Feeding,
    herd::{Census, Herd, HerdStore, Newcomers, OccupancyCache},
    plan::{Label, Plan, Present},
    prelude::*,
    schedule::{
        self,
        systems::interventions::{Intervened, intervene},
    },
    scratch::keep_freed_memory,
    start,
    turn::StepsTaken,
    zombies::{self, ZombieTotals},
};
use crate::{
    error::{Cause, Error, Result},
    formula::Formula,
    model::{
        Animal, Edit, EventTotals, Field, LifeEvent, PendingChanges, Scenario, Settings, Snapshot,
    },
};

/// A world that can be stepped and edited. It knows nothing of its past.
pub(crate) struct Simulation {
    pub(super) world: World,
    /// The last few, so that settings which come and go build none again. The first is in use.
    schedules: Vec<(Plan, Schedule)>,
    planned_for: Option<(Arc<Settings>, Present)>,
    store: HerdStore,
    tick: u64,
    calm_since: u64,
}

impl Simulation {
    /// The scenario must have passed its check. [`Self::failure`] tells whether it could start.
    pub fn start(scenario: &Scenario, is_logging: bool) -> Self {
        let (state, failure) = start::first_state(scenario);
        let mut simulation = Self::resume(state);
        simulation.set_logging(is_logging);
        simulation.intervene_at_start(failure)
    }

    /// As [`Self::start`], but it saves building the world and spawning the entities again.
    pub fn restart(mut self, scenario: &Scenario) -> Self {
        // A species keeps its components, and must have none for a trait that does not evolve.
        let traits = |settings: &Settings| -> Vec<Vec<_>> {
            settings.species.iter().map(|species| species.evolving().collect()).collect()
        };
        let Rules { grid, settings, .. } = self.rules();
        if grid.size != scenario.size() || traits(settings) != traits(&scenario.settings) {
            drop(self);
            return Self::start(scenario, false);
        }
        let (state, failure) = start::first_state(scenario);
        self.load(state);
        self.intervene_at_start(failure)
    }

    fn intervene_at_start(mut self, failure: OnceLock<Error>) -> Self {
        self.world.resource_mut::<Context>().failure = failure;
        intervene(&mut self.world, &mut self.store);
        self.store.refresh(&mut self.world);
        self
    }

    pub fn resume(state: Snapshot) -> Self {
        keep_freed_memory();
        let (mut world, size, species) = (World::new(), state.grid.size, state.herds.len());
        world.insert_resource(Census::new(species));
        world.insert_resource(OccupancyCache::new(size, species));
        world.insert_resource(Scratch::new(size));
        world.init_resource::<StepsTaken>();
        world.init_resource::<Feeding>();
        let mut simulation = Self {
            world,
            schedules: Vec::new(),
            planned_for: None,
            store: HerdStore::default(),
            tick: 0,
            calm_since: 0,
        };
        simulation.load(state);
        simulation
    }

    /// The state must have as many cells and species as the world was made for.
    fn load(&mut self, state: Snapshot) {
        let Snapshot { tick, seed, grid, events, turned_away, .. } = state;
        (self.tick, self.calm_since) = (tick, state.calm_since);

        // Resources are entities too. One made after the animals would take four bytes for each.
        let (world, rules) = (&mut self.world, Rules::new(grid, state.settings, state.terrain));
        world.insert_resource(Ground::new(&rules, state.ground));
        world.insert_resource(Context::new(rules, Dice::new(seed, tick)));
        world.insert_resource(ZombieTotals { risen: events.risen, bitten: events.bitten });
        world.insert_resource(Intervened {
            reversals: state.reversals,
            last_tick: 0,
            triggered: Vec::new(),
        });
        world.init_resource::<Schedules>();

        zombies::respawn(world);
        HerdStore::clear(world, tick);
        self.store.forget_rows();
        self.store.follow_settings(world);
        for (animals, id) in state.herds.into_iter().zip((0..).map(SpeciesId)) {
            self.store.add(world, &Newcomers::new(id, animals, None));
            let herd = &mut world.resource_mut::<Census>().into_inner()[id];
            (herd.events, herd.turned_away) = (events.species[id.index()], turned_away[id.index()]);
        }
        world.resource_mut::<Census>().next_id = state.next_id;
        self.store.refresh(world);
    }

    pub fn snapshot(&self) -> Snapshot {
        let (census, rules) = (self.census(), self.rules());
        let herds = census.species_ids().map(|id| self.herd(id).copy(0..census[id].living));
        Snapshot {
            tick: self.tick(),
            seed: self.seed(),
            grid: rules.grid,
            settings: rules.settings.clone(),
            terrain: rules.terrain.clone(),
            ground: self.ground().state().into_owned(),
            herds: herds.collect(),
            turned_away: census.herds.iter().map(|herd| herd.turned_away).collect(),
            next_id: census.next_id,
            events: self.events(),
            reversals: self.world.resource::<Intervened>().reversals.clone(),
            calm_since: self.calm_since,
        }
    }

    /// Runs one tick. If that takes the animals over their limit, or a system fails, this and every
    /// later call fails.
    pub fn step(&mut self) -> Result<()> {
        self.begin_tick()?;
        self.schedules[0].1.run(&mut self.world);
        let (context, census) = (self.world.resource::<Context>(), self.census());
        let (checked, is_wasteful) = (self.check_parts(context, census), census.is_wasteful());
        let may_intervene = !context.rules.settings.interventions.is_empty();
        if context.dice.were_rolled()
            || may_intervene && self.world.resource::<Intervened>().last_tick == self.tick
        {
            self.calm_since = self.tick;
        }
        if is_wasteful {
            self.store.release_unused(&mut self.world);
        }
        self.store.refresh(&mut self.world);
        // Otherwise the log of removed components grows for ever.
        self.world.clear_trackers();
        checked
    }

    fn begin_tick(&mut self) -> Result<()> {
        let (context, census) = (self.world.resource::<Context>(), self.census());
        let settings = &context.rules.settings;
        self.check_parts(context, census)?;
        settings.check_data(self.tick + 1)?;
        let present = Present {
            animals: census.total() > 0,
            ages: census.keeps(Field::Age),
            zombies: self.ground().zombie_count() > 0,
        };
        if !self
            .planned_for
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(&it.0, settings) && it.1 == present)
        {
            self.plan(present);
        }
        self.tick += 1;
        let dice = &mut self.world.resource_mut::<Context>().into_inner().dice;
        *dice = Dice::new(dice.seed, self.tick);
        self.world.resource_mut::<Census>().begin_tick(self.tick);
        self.store.forget_rows();
        Ok(())
    }

    fn plan(&mut self, present: Present) {
        self.planned_for = Some((Arc::clone(&self.rules().settings), present));
        self.world.resource_mut::<Context>().readings.clear();
        let plan = schedule::tick(&self.rules().settings, present);
        let schedule = match self.schedules.iter().position(|known| known.0 == plan) {
            Some(place) => self.schedules.remove(place).1,
            None => plan.schedule(Label::Tick),
        };
        self.schedules.truncate(7);
        self.schedules.insert(0, (plan, schedule));
    }

    /// A refused edit changes nothing.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        self.check()?;
        Editor::new(&mut self.world, &mut self.store).apply(edit)?;
        self.store.refresh(&mut self.world);
        self.calm_since = self.tick();
        Ok(())
    }

    /// Goes on with other settings, which must differ only in their measures.
    pub fn adopt(&mut self, settings: Settings) {
        Editor::new(&mut self.world, &mut self.store).adopt(settings);
        self.store.refresh(&mut self.world);
    }

    pub fn failure(&self) -> Option<&Error> {
        self.world.resource::<Context>().failure.get()
    }

    fn check(&self) -> Result<()> {
        self.check_parts(self.world.resource(), self.census())
    }

    fn check_parts(&self, context: &Context, census: &Census) -> Result<()> {
        let checked = context.failure.get().cloned().map_or_else(|| census.check_limit(), Err);
        checked.map_err(|error| {
            let when = if matches!(error.cause(), Cause::Formula | Cause::Memory) {
                "before"
            } else {
                "at"
            };
            error.about(format_args!("stopped {when} t={}", self.tick()))
        })
    }

    /// What a formula that is only read out gives now, if that is a number.
    pub fn measure(&self, formula: &Formula) -> Option<f64> {
        let (Context { rules, dice, failure, .. }, stock) =
            (self.world.resource(), (&self.store, &self.world));
        Formulas::new((rules, dice), (self.ground().into(), &stock), failure).measure(formula)
    }

    /// What single animals go through is not logged until someone asks.
    pub fn set_logging(&mut self, is_on: bool) {
        let log = &mut self.world.resource_mut::<Census>().into_inner().log;
        *log = is_on.then(|| log.take().unwrap_or_default());
    }

    /// What has happened to single animals since this was last asked, in order.
    pub fn take_log(&mut self) -> Vec<LifeEvent> {
        self.world.resource_mut::<Census>().log.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn seed(&self) -> u64 {
        self.world.resource::<Context>().dice.seed
    }

    pub fn calm_since(&self) -> u64 {
        self.calm_since
    }

    pub fn next_id(&self) -> u64 {
        self.census().next_id
    }

    pub fn rules(&self) -> &Rules {
        &self.world.resource::<Context>().rules
    }

    pub fn ground(&self) -> &Ground {
        self.world.resource()
    }

    fn census(&self) -> &Census {
        self.world.resource()
    }

    pub fn herd(&self, species: SpeciesId) -> Herd<'_> {
        self.store.herd(&self.world, species)
    }

    pub fn animals_with_ids(&mut self, ids: &[u64]) -> Result<Vec<Animal>> {
        let found = Editor::new(&mut self.world, &mut self.store).find(ids)?;
        let herds: Vec<_> = self.census().species_ids().map(|id| self.herd(id)).collect();
        Ok(found.into_iter().map(|(species, row)| herds[species.index()].animal(row)).collect())
    }

    pub fn count(&self, population: Population) -> usize {
        self.census().count(population, self.ground())
    }

    pub fn has_animals(&self) -> bool {
        self.census().total() > 0
    }

    pub fn events(&self) -> EventTotals {
        let ZombieTotals { risen, bitten } = *self.world.resource();
        let species = self.census().herds.iter().map(|herd| herd.events).collect();
        EventTotals { species, risen, bitten }
    }

    /// The places of the interventions whose `when` was true in the last tick. A state that was
    /// resumed knows of none.
    pub fn triggered(&self) -> &[usize] {
        &self.world.resource::<Intervened>().triggered
    }

    pub fn pending_changes(&self) -> PendingChanges<'_> {
        let reversals = &self.world.resource::<Intervened>().reversals;
        PendingChanges { settings: &self.rules().settings, tick: self.tick, reversals }
    }
}
