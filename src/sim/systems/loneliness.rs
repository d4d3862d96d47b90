use super::{feeding::standing_on, prelude::*, ticks_without};
use crate::grid::{LifeRule, life};

impl Turn<'_, '_> {
    /// An animal with none of its own nearby grows lonely, and in the end dies of it.
    pub fn seek_company(&mut self) {
        let Some(radius) = self.species.company_radius() else { return };
        let (accompanied, adults) = (self.accompanied(radius), self.adults);
        accompanied.update(self.herd().needs_mut(adults).loneliness, |loneliness, has_company| {
            loneliness.0 = ticks_without(loneliness.0, has_company);
        });
        if let Some(limit) = self.species.max_lonely.0 {
            let lonely = Selection::of(self.animals().loneliness, move |it| it.0 > limit);
            self.kill(&lonely, Event::Lonely);
        }
    }

    fn accompanied(&mut self, radius: u32) -> Selection {
        let Land { rules, herds, scratch, .. } = &mut *self.land;
        let (animals, pack) = (herds[self.id].first(self.adults), herds[self.id].occupancy());
        let (grid, radius) = (rules.grid, radius.min(u16::MAX.into()) as usize);
        if radius != 1 || grid.size.is_sparse(animals.len()) {
            return Selection::of(animals.places, move |it| has_company(grid, pack, it.0, radius));
        }
        // The usual radius is the Life kernel's, which answers for all cells at once.
        let company = &mut scratch.planes[0];
        life::step(grid, LifeRule::BESIDE, pack.cells(), company);
        company.add(pack.shared());
        standing_on(company, animals)
    }
}

/// Looks along the nearest rows first, 64 cells at a time, and stops at the first other animal. Only
/// one with much empty land around it looks far, and a grid has room for few of those.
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
