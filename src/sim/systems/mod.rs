//! One file for each rule.

mod arrival;
mod births;
mod bites;
mod breeding;
mod feeding;
mod infection;
mod interventions;
mod life;
mod loneliness;
mod movement;
mod senses;
mod survival;

pub(super) use {
    arrival::arrival, births::births, bites::bites, infection::infection, interventions::intervene,
    life::life,
};

use prelude::*;

/// One species' turn. Its five parts are in [`movement`], [`feeding`], [`survival`],
/// [`loneliness`] and [`breeding`]. They share one system, because finding the columns again for
/// each would cost a small world more than the rules do.
pub(super) struct Turn<'a, 'land> {
    id: SpeciesId,
    species: &'a Species,
    land: &'a mut Land<'land>,
    /// Those that act are in this many rows at the front. The others were born in this tick.
    adults: usize,
}

impl<'a, 'land> Turn<'a, 'land> {
    /// `None` if no animal acts.
    pub fn of(id: SpeciesId, land: &'a mut Land<'land>) -> Option<Self> {
        land.herds[id].regroup();
        let (species, adults) = (&land.rules.settings[id], land.herds[id].gather_adults());
        (adults > 0).then_some(Self { id, species, land, adults })
    }

    fn herd(&mut self) -> &mut Herd<'land> {
        &mut self.land.herds[self.id]
    }

    fn animals(&self) -> Columns<'_> {
        self.land.herds[self.id].first(self.adults)
    }

    fn kill(&mut self, dead: &Selection, cause: Event) {
        self.herd().remove(dead, cause);
        self.adults = self.herd().gather_adults();
    }
}

/// Hunger or loneliness a tick later: 0 if the need `is_met`, and otherwise one more.
#[inline]
fn ticks_without(before: u32, is_met: bool) -> u32 {
    std::hint::select_unpredictable(is_met, 0, before.saturating_add(1))
}

/// What every rule may need.
mod prelude {
    pub(super) use bevy_ecs::prelude::{Res, ResMut};

    pub(super) use super::Turn;
    pub(super) use crate::{
        grid::{Cell, Grid, Plane, parallel},
        model::{Breeding, Event, Population, Species, SpeciesId, Trait},
        sim::{
            dice::{Dice, Purpose},
            ground::Ground,
            herd::{Columns, Herd, Occupancy, Selection, Table},
            resources::{Ecosystem, Land, Ledger, Scratch},
            rules::Rules,
        },
    };
}
