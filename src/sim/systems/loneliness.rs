use super::prelude::*;

/// Step 5. A wolf with no other nearby grows lonely, and in the end dies of it.
pub(in crate::sim) fn loneliness(
    rules: Res<Rules>,
    mut wolves: Herd<Wolf>,
    mut pack: ResMut<Pack>,
    mut ledger: ResMut<Ledger>,
) {
    let (grid, max_lonely, others) = (rules.grid, rules.settings.max_lonely, &*pack);
    let radius = rules.settings.pack_radius.0.min(u16::MAX.into()) as usize;
    let deaths = wolves.retain(move |wolf| {
        let alone = !has_company(grid, others, wolf.cell, radius);
        wolf.loneliness = if alone { wolf.loneliness.saturating_add(1) } else { 0 };
        !max_lonely.is_passed_by(wolf.loneliness)
    });

    if deaths > 0 {
        ledger.events.wolves_lonely += deaths;
        pack.locate(wolves.living());
    }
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
