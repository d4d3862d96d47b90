use super::prelude::*;
use crate::grid::{Rule, life};

/// Step 5. A wolf with no other nearby grows lonely, and in the end dies of it.
pub(in crate::sim) fn loneliness(
    rules: Res<Rules>,
    mut wolves: Herd<Wolf>,
    mut pack: ResMut<Pack>,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (grid, others) = (rules.grid, &*pack);
    let deaths = match rules.settings.pack_radius.0.min(u16::MAX.into()) as usize {
        _ if wolves.len() == 0 => 0,
        // The usual radius is the Life kernel's, which answers for all cells at once.
        1 => {
            let [company, _] = &mut scratch.0;
            life::step(rules.vectors, grid, Rule::BESIDE, &others.cells, company);
            company.add(&others.shared);
            let company = &*company;
            pine(&rules, &mut wolves, move |cell| company.get(cell))
        }
        radius => pine(&rules, &mut wolves, move |cell| has_company(grid, others, cell, radius)),
    };
    if deaths > 0 {
        ledger.events.wolves_lonely += deaths;
        pack.locate(wolves.living());
    }
}

/// Returns the number of deaths.
fn pine(
    rules: &Rules,
    wolves: &mut Herd<Wolf>,
    has_company: impl Fn(Cell) -> bool + Sync + Copy,
) -> u64 {
    let max_lonely = rules.settings.max_lonely;
    wolves.retain(move |wolf| {
        wolf.loneliness = ticks_without(wolf.loneliness, has_company(wolf.cell));
        !max_lonely.is_passed_by(wolf.loneliness)
    })
}

/// Looks along the nearest rows first, 64 cells at a time, and stops at the first wolf. Only a
/// wolf with much empty land around it looks far, and a grid has room for few of those.
#[inline]
fn has_company(grid: Grid, pack: &Pack, cell: Cell, radius: usize) -> bool {
    let (x, y) = (usize::from(cell.x), usize::from(cell.y));
    let [near, wrapped] = grid.columns_near(x, radius);
    let seen = |y, columns| pack.cells.any_in(y, columns);
    let seen_in_row = |y| seen(y, near.clone()) || seen(y, wrapped.clone());

    let beside = seen(y, near.start..x) || seen(y, x + 1..near.end) || seen(y, wrapped.clone());
    let rows = radius.min(grid.size.height() - 1) as i32;
    pack.shared.get(cell)
        || beside
        || (1..=rows).any(|dy| [-dy, dy].iter().any(|&dy| grid.row(y, dy).is_some_and(seen_in_row)))
}
