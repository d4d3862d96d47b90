//! Finding animals by their ids, for edits.

use std::collections::HashMap;

use super::{Census, HerdStore};
use crate::sim::prelude::*;

/// The row of each id. The first edit that names an id makes it, and it serves until rules move the
/// rows, so that many small edits cost no more than one large one.
#[derive(Default)]
pub(super) struct RowIndex {
    /// Those that have been taken out stay here.
    rows: HashMap<u64, (SpeciesId, u32)>,
    /// How many of each species' first rows it has. Newcomers join after those.
    known: Vec<usize>,
}

impl HerdStore {
    /// The species and the row of each, or `None` if it is not alive.
    pub fn find(&mut self, world: &mut World, ids: &[u64]) -> Vec<Option<(SpeciesId, usize)>> {
        self.refresh(world);
        let (mut index, census) =
            (self.index.take().unwrap_or_default(), world.resource::<Census>());
        let herds: Vec<_> = census.species_ids().map(|id| self.herd(world, id)).collect();
        index.known.resize(herds.len(), 0);
        for (herd, known) in herds.iter().zip(&mut index.known) {
            let rows = std::mem::replace(known, herd.ids().len())..herd.ids().len();
            index.rows.extend(rows.map(|row| (herd.id(row), (herd.species(), row as u32))));
        }
        let find = |&id: &u64| {
            let (species, row) = index.rows.get(&id).map(|it| (it.0, it.1 as usize))?;
            let is_there = row < census[species].living && herds[species.index()].id(row) == id;
            is_there.then_some((species, row))
        };
        let found = ids.iter().map(find).collect();
        self.index = Some(index);
        found
    }

    /// Removes animals that have just been [found](Self::find), in a time that does not depend on how
    /// many stay. The rows are in rising order, each with what the log is to say of it.
    pub fn take_out(
        &mut self,
        world: &mut World,
        species: SpeciesId,
        rows: &[(usize, Option<Event>)],
    ) {
        let mut index = self.index.take().expect("they have been found");
        let herd = &mut world.resource_mut::<Census>().into_inner()[species];
        for column in &mut herd.attributes {
            rows.iter().rev().for_each(|it| _ = column.swap_remove(it.0));
        }
        let (mut table, mut gone) = (self.living(world, species), Vec::new());
        let mut living = table.ids.len();
        for &(row, cause) in rows.iter().rev() {
            gone.extend(cause.map(|cause| (table.ids[row].0, cause)));
            living -= 1;
            if row < living {
                table.copy_row(living, row);
                index.rows.insert(table.ids[row].0, (species, row as u32));
            }
        }
        index.known[species.index()] = living;
        self.index = Some(index);

        let census = world.resource_mut::<Census>().into_inner();
        census[species].living = living;
        census[species].moved += rows.len();
        for (id, cause) in gone {
            census.log_each(species, cause, std::iter::once((id, None)));
        }
        world.resource_mut::<super::OccupancyCache>().forget(species);
    }

    /// To be called when rows move in any other way.
    pub fn forget_rows(&mut self) {
        self.index = None;
    }
}
