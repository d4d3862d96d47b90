use super::prelude::*;
use crate::{grid::Tally, sim::newcomers::founder};

/// Where a species breeds between neighbours, an empty cell with the right number of parents round
/// it gets a young one. Then the young of single parents get their ids too.
pub(in crate::sim) fn births(mut ecosystem: Ecosystem, mut scratch: ResMut<Scratch>) {
    let mut land = ecosystem.open();
    for (id, species) in land.rules.settings.each_species() {
        if species.breeds(Breeding::Neighbours) && land.herds[id].len() > 0 {
            let nests = find_nests(&mut land, id, &mut scratch);
            land.dice.thin(Purpose::Lamb, id.index(), nests, species.birth_chance);
            let count = nests.count();
            if land.admits(id, count, Event::Born) {
                land.herds[id].add_on(nests, land.ledger.next_id, founder(species, land.dice));
                land.ledger.next_id += count as u64;
            }
        }
    }
    land.herds.iter_mut().for_each(|herd| herd.name_newborn(land.ledger.next_id));
    land.ledger.next_id += std::mem::take(&mut land.ledger.unnamed);
}

/// The bare, open cells with no animal on them and exactly `parents` parents round them.
fn find_nests<'a>(land: &mut Land, id: SpeciesId, scratch: &'a mut Scratch) -> &'a mut Plane {
    let (grid, species) = (land.rules.grid, &land.rules.settings[id]);
    let (adults, is_choosy) = (land.herds[id].gather_adults(), species.fed_parents);
    let Columns { places, hungers, .. } = land.herds[id].living();
    let (tally, [nests, ..]) =
        (scratch.tally.get_or_insert_with(|| Tally::new(grid.size)), &mut scratch.planes);
    tally.recount(places.len(), move |row| {
        (places[row].0, (row < adults) & (!is_choosy | (hungers[row].0 == 0)))
    });
    tally.find_empty_squares(grid, species.parents.0, nests);

    let others = land.rules.settings.names.populations().filter(|&other| other != id.into());
    others
        .filter(|&other| land.has_any(other))
        .for_each(|other| nests.remove(land.cells_of(other)));
    land.rules.closed_to(id).inspect(|closed| nests.remove(closed));
    nests
}
