//! The young of single parents have temporary ids until the other births of their tick are over.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Census,
    components::Id,
    query::{Tables, first_rows},
};
use crate::grid::parallel;

#[derive(SystemParam)]
pub(in crate::sim) struct TemporaryIds<'w, 's> {
    ids: Tables<'w, 's, &'static mut Id>,
    census: ResMut<'w, Census>,
}

impl TemporaryIds<'_, '_> {
    /// Gives lasting ids in their place, in the same order.
    pub fn replace(&mut self) {
        let census = &mut *self.census;
        let count @ 1.. = std::mem::take(&mut census.temporary_ids) else { return };
        let first_id = census.take_ids(count as usize, false);
        let replace = move |id: &mut u64| {
            *id = id.checked_sub(Id::FIRST_TEMPORARY).map_or(*id, |place| first_id + place);
        };
        census.log.iter_mut().flatten().for_each(|event| replace(&mut event.id));
        for herd in &mut census.herds {
            herd.sitting_out = 0;
            if std::mem::take(&mut herd.has_newborn) {
                let ids = first_rows(self.ids.reborrow(), herd.first, herd.living);
                parallel::update(ids, move |_, id| replace(&mut id.0));
            }
        }
    }
}
