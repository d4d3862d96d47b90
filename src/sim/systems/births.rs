use crate::{
    grid::Tally,
    sim::{founders::founders, herd::TemporaryIds, prelude::*},
};

/// An empty cell with the right number of parents round it gets a young one.
pub(in crate::sim) fn births(
    turn: Turn,
    herds: Herds<(&Position, &Hunger)>,
    surroundings: Surroundings,
    mut scratch: ResMut<Scratch>,
    mut births: Births,
) {
    let (id, species) = (turn.id(), turn.species());
    let ((positions, hungers), acting) = (herds.living(id), herds.census[id].acting());
    let any_will_do = !species.fed_parents;
    let is_parent = move |row: usize| (row < acting) & (any_will_do || hungers[row].0 == 0);
    let nests =
        match turn.rules.grid.size.is_sparse(positions.len()) || turn.rules.fence(id).is_some() {
            true => nests_beside_each(&turn, &surroundings, positions, is_parent),
            false => nests_anywhere(&turn, &surroundings, positions, is_parent, &mut scratch),
        };
    if !nests.is_empty() && births.admit(id, nests.len(), Event::Born) {
        let young = founders(&surroundings.formulas(&turn), id, births.census.next_id, nests);
        births.add(id, young, Event::Born);
    }
}

/// The young of single parents have had temporary ids since their turn. They get theirs last.
pub(in crate::sim) fn ids_for_the_young(mut temporary_ids: TemporaryIds) {
    temporary_ids.replace();
}

/// Tries all cells at once.
fn nests_anywhere(
    turn: &Turn,
    surroundings: &Surroundings,
    positions: &[Position],
    is_parent: impl Fn(usize) -> bool + Sync + Copy,
    Scratch { planes: [nests, _], tally, .. }: &mut Scratch,
) -> Vec<Cell> {
    let (grid, species) = (turn.rules.grid, turn.species());
    let tally = tally.get_or_insert_with(|| Tally::new(grid.size));
    tally.recount(positions, |position| position.0, is_parent);
    tally.find_empty_squares(grid, species.parents.0, nests);
    if nests.is_empty() {
        return Vec::new();
    }
    obstacles(turn, surroundings).for_each(|obstacle| nests.remove(obstacle));
    turn.dice.thin(Purpose::Birth, turn.id().index(), nests, turn.value(&species.birth_chance));
    nests.to_list()
}

/// The same, for so few parents that it is quicker to try only the cells beside them, or where a fence
/// keeps some from counting.
fn nests_beside_each(
    turn: &Turn,
    surroundings: &Surroundings,
    positions: &[Position],
    is_parent: impl Fn(usize) -> bool,
) -> Vec<Cell> {
    let (grid, species) = (turn.rules.grid, turn.species());
    let reach = |cell| {
        let ways = grid.exits(cell) & !turn.rules.squeezes(turn.id(), cell);
        ways.iter().map(move |way| grid.step(cell, way))
    };
    let parents = (0..positions.len()).filter(|&row| is_parent(row));
    let mut beside: Vec<Cell> = parents.flat_map(|row| reach(positions[row].0)).collect();
    beside.sort_unstable();
    let groups = beside.chunk_by(Cell::eq).filter(|it| it.len() == species.parents.0 as usize);
    let mut nests: Vec<Cell> = groups.map(|group| group[0]).collect();
    for obstacle in obstacles(turn, surroundings).chain([surroundings.cells_of(turn.id())]) {
        nests.retain(|&cell| !obstacle.get(cell));
    }
    let key = turn.dice.key(Purpose::Birth).varied(turn.id().index());
    let (chance, index) = (turn.value(&species.birth_chance), |cell| grid.size.index(cell));
    nests.retain(|&cell| key.passes(index(cell), chance.at(index(cell) as usize)));
    nests
}

/// Where none of a species is born, besides the cells of its own animals.
fn obstacles<'a>(
    turn: &'a Turn,
    surroundings: &'a Surroundings,
) -> impl Iterator<Item = &'a Plane> {
    let others = turn.rules.settings.names.populations().filter(|&it| it != turn.id().into());
    let present = others.filter(|&other| surroundings.has_any(other));
    present.map(|other| surroundings.cells_of(other)).chain(turn.rules.closed_to(turn.id()))
}
