use super::prelude::*;
use crate::{
    grid::Tally,
    sim::{herd::Place, newcomers::founder},
};

/// Where a species breeds between neighbours, an empty cell with the right number of parents round
/// it gets a young one. Then the young of single parents get their ids too.
pub(in crate::sim) fn births(mut ecosystem: Ecosystem) {
    let mut land = ecosystem.open();
    for (id, species) in land.rules.settings.each_species() {
        let animals = land.herds[id].len();
        if species.breeds(Breeding::Neighbours) && animals > 0 {
            let is_sparse = land.rules.grid.size.is_sparse(animals);
            land.ledger.next_id +=
                if is_sparse { beside_each(&mut land, id) } else { everywhere(&mut land, id) };
        }
    }
    land.herds.iter_mut().for_each(|herd| herd.name_newborn(land.ledger.next_id));
    land.ledger.next_id += std::mem::take(&mut land.ledger.unnamed);
}

/// Tries all cells at once, and gives the number born.
fn everywhere(land: &mut Land, id: SpeciesId) -> u64 {
    let (grid, species) = (land.rules.grid, &land.rules.settings[id]);
    let mut nests = std::mem::take(&mut land.scratch.planes[0]);
    let tally = land.scratch.tally.get_or_insert_with(|| Tally::new(grid.size));
    let (places, is_parent) = candidates(&mut land.herds[id], species);
    tally.recount(places, |place| place.0, is_parent);
    tally.find_empty_squares(grid, species.parents.0, &mut nests);
    obstacles(land, id).for_each(|obstacle| nests.remove(obstacle));

    land.dice.thin(Purpose::Lamb, id.index(), &mut nests, species.birth_chance);
    let count = nests.count();
    let fits = land.admits(id, count, Event::Born);
    if fits {
        land.herds[id].add_on(&nests, land.ledger.next_id, founder(species, land.dice));
    }
    land.scratch.planes[0] = nests;
    if fits { count as u64 } else { 0 }
}

/// The same, for so few parents that it is quicker to try only the cells beside them.
fn beside_each(land: &mut Land, id: SpeciesId) -> u64 {
    let (grid, species) = (land.rules.grid, &land.rules.settings[id]);
    let (places, is_parent) = candidates(&mut land.herds[id], species);
    let parents = (0..places.len()).filter(|&row| is_parent(row));
    let mut beside: Vec<Cell> = parents.flat_map(|row| grid.neighbours(places[row].0)).collect();
    beside.sort_unstable();
    let groups =
        beside.chunk_by(Cell::eq).filter(|group| group.len() == species.parents.0 as usize);
    let mut nests: Vec<Cell> = groups.map(|group| group[0]).collect();
    for obstacle in obstacles(land, id).chain([land.cells_of(id.into())]) {
        nests.retain(|&cell| !obstacle.get(cell));
    }

    let succeeds = land.dice.key(Purpose::Lamb).varied(id.index()).odds(species.birth_chance);
    nests.retain(|&cell| succeeds(grid.size.index(cell)));
    if !land.admits(id, nests.len(), Event::Born) {
        return 0;
    }
    let (make, first_id, nests) = (founder(species, land.dice), land.ledger.next_id, &nests[..]);
    land.herds[id].add_young(
        nests.len(),
        move |nth| make(first_id + nth as u64, nests[nth]),
        |_| None,
    );
    nests.len() as u64
}

/// Where they all stand, and by row whether each can be a parent.
fn candidates<'a>(
    herd: &'a mut Herd,
    species: &Species,
) -> (&'a [Place], impl Fn(usize) -> bool + Sync + Copy + use<'a>) {
    let (adults, is_choosy) = (herd.gather_adults(), species.fed_parents);
    let Columns { places, hungers, .. } = herd.living();
    (places, move |row: usize| (row < adults) & (!is_choosy | (hungers[row].0 == 0)))
}

/// Where none of a species is born, besides the cells of its own animals.
fn obstacles<'a>(land: &'a Land, id: SpeciesId) -> impl Iterator<Item = &'a Plane> {
    let others = land.rules.settings.names.populations().filter(move |&other| other != id.into());
    let present = others.filter(|&other| land.has_any(other));
    present.map(|other| land.cells_of(other)).chain(land.rules.closed_to(id))
}
