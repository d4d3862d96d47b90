use crate::{
    grid::{LifeRule, life},
    sim::{
        herd::{Occupancy, OccupancyCache},
        prelude::*,
    },
};

/// So many look about them in less time than a pass over even a small grid takes.
const FEW: usize = 12;

/// An animal with none of its own nearby grows lonely, and in the end dies of it.
pub(in crate::sim) fn loneliness(
    turn: Turn,
    mut herds: Herds<(&Position, &mut Loneliness)>,
    everyone: Herds<&Position>,
    occupancies: Res<OccupancyCache>,
    mut scratch: ResMut<Scratch>,
    mut deaths: Deaths,
) {
    let (id, species) = (turn.id(), turn.species());
    let Some(radius) = species.company_radius() else { return };
    let (positions, loneliness) = herds.acting_mut(id);
    let pack = occupancies.get(id, || everyone.living(id));
    let accompanied = accompanied(turn.rules.grid, positions, pack, radius, &mut scratch.planes[0]);
    accompanied.count_ticks_without(loneliness);

    if let Some(limit) = species.max_lonely.0 {
        deaths.kill(id, Selection::of(loneliness, move |it| it.0 > limit), Event::Lonely);
    }
}

fn accompanied(
    grid: Grid,
    positions: &[Position],
    pack: &Occupancy,
    radius: u32,
    company: &mut Plane,
) -> Selection {
    let radius = radius.min(u16::MAX.into()) as usize;
    if radius != 1 || positions.len() <= FEW || grid.size.is_sparse(positions.len()) {
        return Selection::of(positions, move |it| has_company(grid, pack, it.0, radius));
    }
    // The usual radius is the Life kernel's, which answers for all cells at once.
    life::step(grid, LifeRule::BESIDE, pack.cells(), company);
    company.add(pack.shared());
    Selection::standing_on(company, positions)
}

/// Looks along the nearest rows first, 64 cells at a time, and stops at the first other animal. Only
/// one with much empty space around it looks far, and a grid has room for few of those.
#[inline]
fn has_company(grid: Grid, pack: &Occupancy, cell: Cell, radius: usize) -> bool {
    let (x, y) = (usize::from(cell.x), usize::from(cell.y));
    let [near, wrapped] = grid.columns_near(x, radius);
    let seen = |y, columns| pack.cells().any_in(y, columns);
    let seen_in_row = |y| seen(y, near.clone()) || seen(y, wrapped.clone());

    let beside = seen(y, near.start..x) || seen(y, x + 1..near.end) || seen(y, wrapped.clone());
    let rows = radius.min(grid.size.height() - 1) as i32;
    pack.shared().get(cell)
        || beside
        || (1..=rows).any(|dy| [-dy, dy].iter().any(|&dy| grid.row(y, dy).is_some_and(seen_in_row)))
}
