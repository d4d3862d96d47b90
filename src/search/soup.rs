//! One random start, from its first tick until what is left repeats.

use super::{
    Object, separate,
    space::{Point, Space, clusters, extent, points_of},
};
use crate::{
    grid::{LifeRule, Size},
    model::{Chance, OrFormula, Scenario},
    sim::first_state,
};

const SIDE: u64 = 16;
/// Ticks between looks. Most common periods divide it, so two looks in a row find them.
const STRETCH: usize = 120;
/// A start is given up after this many ticks, or when it has this many cells or is this wide.
const MAX_TICKS: usize = 24_000;
const MAX_CELLS: usize = 10_000;
const MAX_SPAN: i32 = 1024;
/// How far ahead of all else a spaceship must be to count as gone.
const CLEARANCE: i32 = 16;
const MAX_SHIP_CELLS: usize = 100;
const MAX_SHIP_PERIOD: usize = 64;

/// The objects that a start leaves, those that flew away included. `None` if it does not settle.
pub(super) fn remains(rule: LifeRule, seed: u64) -> Option<Vec<Object>> {
    let (mut points, mut ships, mut earlier) = (half_filled(seed), Vec::new(), Vec::new());
    for _ in 0..MAX_TICKS / STRETCH {
        points = Space::new(rule, &points).advance(STRETCH).points();
        if points.len() > MAX_CELLS {
            return None;
        }
        if let Some(looks) = earlier.iter().rev().position(|then| *then == points) {
            ships.extend(separate::objects(rule, &points, (looks + 1) * STRETCH)?);
            return Some(ships);
        }
        ships.extend(release_ships(rule, &mut points));
        let [(top, left), (bottom, right)] = extent(&points);
        if (bottom - top).max(right - left) > MAX_SPAN {
            return None;
        }
        earlier.push(points.clone());
    }
    None
}

fn half_filled(seed: u64) -> Vec<Point> {
    let size = Size::new(SIDE, SIDE).expect("a valid size");
    let mut scenario = Scenario::new(size).with_seed(seed);
    std::sync::Arc::make_mut(&mut scenario.settings).grass.density = OrFormula::Plain(Chance(0.5));
    points_of(&first_state(&scenario).0.ground.grass).collect()
}

/// Takes out the spaceships that are clear of everything else and heading away.
fn release_ships(rule: LifeRule, points: &mut Vec<Point>) -> Vec<Object> {
    let (mut groups, mut ships) = (clusters(points, 2), Vec::new());
    for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let along = |point: &Point| point.0 * down + point.1 * right;
        let front = |group: &Vec<Point>| group.iter().map(along).max();
        crate::sort::by_key(&mut groups, front);
        let leaving = groups.iter().rev().map_while(|group| {
            let small = Some(group).filter(|group| group.len() <= MAX_SHIP_CELLS)?;
            Object::identify(rule, small, MAX_SHIP_PERIOD).filter(|(_, shift)| along(shift) > 0)
        });
        let leaving: Vec<Object> = leaving.map(|(ship, _)| ship).collect();
        let frontier = groups.iter().rev().nth(leaving.len()).and_then(front);
        let is_clear = |group: &mut Vec<Point>| {
            group.iter().all(|point| Some(along(point) - CLEARANCE) > frontier)
        };
        ships.extend(leaving.into_iter().take_while(|_| groups.pop_if(is_clear).is_some()));
    }
    *points = groups.concat();
    points.sort_unstable();
    ships
}
