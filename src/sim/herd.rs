//! The entities of one kind, and the reuse of the dead.
//!
//! Half a flock may die and be replaced in every tick, and despawning and spawning it would cost
//! several times as much as all the rules together. So the living are kept in the first rows of
//! their table, and the entities after them wait to be taken over by the newborn. An `Entity`
//! therefore names no particular animal: its `id` does.

use bevy_ecs::{
    component::Mutable,
    prelude::*,
    system::{SystemParam, SystemState},
};

use crate::grid::{Cell, Plane, parallel};

/// Entities that may stay unused however small the herd is.
const SPARE: usize = 1024;

pub(super) trait Member: Component<Mutability = Mutable> + Copy {}

impl<A: Component<Mutability = Mutable> + Copy> Member for A {}

/// Says which entities of a kind are alive.
#[derive(Resource)]
pub(super) struct Roll<A: Member> {
    living: usize,
    entities: usize,
    /// The newborn who found no free entity, until [`Roll::settle`].
    waiting: Vec<A>,
}

impl<A: Member> Default for Roll<A> {
    fn default() -> Self {
        Self { living: 0, entities: 0, waiting: Vec::new() }
    }
}

impl<A: Member> Roll<A> {
    /// Only while every entity of the kind is in use.
    pub fn spawn(world: &mut World, members: impl Iterator<Item = A>) {
        let spawned = world.spawn_batch(members).count();
        let mut roll = world.resource_mut::<Self>();
        roll.living += spawned;
        roll.entities += spawned;
    }

    pub fn len(&self) -> usize {
        self.living + self.waiting.len()
    }

    /// Every living member, for reading between ticks.
    pub fn members(world: &World) -> impl Iterator<Item = A> {
        let roll = world.resource::<Self>();
        let mut query = world.try_query::<&A>();
        let table = query.as_mut().and_then(|query| query.contiguous_iter(world).ok()?.next());
        table.unwrap_or_default()[..roll.living].iter().chain(&roll.waiting).copied()
    }

    /// Does between ticks what a system would.
    pub fn change(world: &mut World, change: impl FnOnce(&mut Herd<A>) -> u64) {
        let mut state = SystemState::<Herd<A>>::new(world);
        change(&mut state.get_mut(world).expect("every roll is installed at the start"));
        Self::settle(world);
    }

    /// Spawns entities for those who wait, or despawns some if most are unused.
    pub fn settle(world: &mut World) {
        let mut roll = world.resource_mut::<Self>();
        let wanted = roll.living + SPARE;
        if !roll.waiting.is_empty() {
            let waiting = std::mem::take(&mut roll.waiting);
            Self::spawn(world, waiting.into_iter());
        } else if roll.entities > 8 * wanted {
            roll.entities = 2 * wanted;
            let mut all = world.query_filtered::<Entity, With<A>>();
            let unused: Vec<Entity> = all.iter(world).skip(2 * wanted).collect();
            // From the end of the table, so that no other row moves.
            for entity in unused.into_iter().rev() {
                world.despawn(entity);
            }
        }
    }
}

/// A system's view of all sheep, all wolves or all zombies.
#[derive(SystemParam)]
pub(super) struct Herd<'w, 's, A: Member> {
    query: Query<'w, 's, &'static mut A>,
    roll: ResMut<'w, Roll<A>>,
}

impl<A: Member> Herd<'_, '_, A> {
    pub fn len(&self) -> usize {
        self.roll.len()
    }

    /// The living, in no meaningful order. Those added in this tick may be missing.
    pub fn living(&mut self) -> &mut [A] {
        &mut table(&mut self.query)[..self.roll.living]
    }

    /// Has every member act.
    #[inline]
    pub fn for_each(&mut self, act: impl Fn(&mut A) + Sync + Copy) {
        parallel::for_pieces(self.living(), 1, move |_, members| members.iter_mut().for_each(act));
    }

    /// Has every member act and say whether it survives. Returns the number of deaths.
    #[inline]
    pub fn retain(&mut self, survives: impl Fn(&mut A) -> bool + Sync + Copy) -> u64 {
        let survivors = parallel::retain(self.living(), survives);
        (std::mem::replace(&mut self.roll.living, survivors) - survivors) as u64
    }

    /// Returns the number added.
    pub fn add(&mut self, newcomers: impl IntoIterator<Item = A>) -> u64 {
        let (table, roll) = (table(&mut self.query), &mut *self.roll);
        let (before, mut newcomers) = (roll.len(), newcomers.into_iter());
        for (unused, newcomer) in table[roll.living..].iter_mut().zip(&mut newcomers) {
            *unused = newcomer;
            roll.living += 1;
        }
        roll.waiting.extend(newcomers);
        (roll.len() - before) as u64
    }

    /// Adds one on each of `cells`, made from its place in their order. Returns the number added.
    #[inline]
    pub fn add_on(&mut self, cells: &Plane, make: impl Fn(usize, Cell) -> A + Send + Copy) -> u64 {
        let count = cells.count();
        let Some(unused) = table(&mut self.query)[self.roll.living..].get_mut(..count) else {
            return self.add(cells.cells().enumerate().map(|(place, cell)| make(place, cell)));
        };
        cells.map_cells(unused, make);
        self.roll.living += count;
        count as u64
    }
}

/// Each kind is a single component, so all its entities are in one table.
fn table<'a, A: Member>(query: &'a mut Query<&'static mut A>) -> &'a mut [A] {
    let table = query.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
    table.map_or(&mut [], |table| ContiguousMut::bypass_change_detection_split(table).0)
}
