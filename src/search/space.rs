//! Life with no edges: a grid that is cut to size again before anything can reach its walls.

use crate::grid::{Cell, Edges, Grid, LifeRule, Plane, Size, life};

/// A row and a column. Lists of points are kept sorted, which is reading order.
pub(super) type Point = (i32, i32);

/// Nothing moves more than a cell a tick, so this much room lasts as many ticks.
const ROOM: i32 = 12;

pub(super) struct Space {
    rule: LifeRule,
    corner: Point,
    grid: Grid,
    now: Plane,
    next: Plane,
    safe_ticks: i32,
}

impl Space {
    pub fn new(rule: LifeRule, points: &[Point]) -> Self {
        Self::around(rule, &draw(points), extent(points)[0])
    }

    /// `corner` is where the top left of `cells` lies.
    fn around(rule: LifeRule, cells: &Plane, corner: Point) -> Self {
        let (columns, rows) = cells.bounds().unwrap_or((0..0, 0..0));
        let side = |length: usize| length as u64 + 2 * ROOM as u64;
        let size = Size::new(side(columns.len()), side(rows.len()))
            .expect("a start is given up long before it outgrows a grid");
        let (right, down) = (ROOM - columns.start as i32, ROOM - rows.start as i32);
        let mut now = Plane::new(size);
        now.paste(cells, right.into(), down.into());
        let (corner, grid) =
            ((corner.0 - down, corner.1 - right), Grid { size, edges: Edges::Wall });
        Self { rule, corner, grid, now, next: Plane::new(size), safe_ticks: ROOM }
    }

    pub fn advance(&mut self, ticks: usize) -> &Self {
        for _ in 0..ticks {
            if self.safe_ticks == 0 {
                *self = Self::around(self.rule, &self.now, self.corner);
            }
            life::step(self.grid, self.rule, &self.now, &mut self.next);
            std::mem::swap(&mut self.now, &mut self.next);
            self.safe_ticks -= 1;
        }
        self
    }

    pub fn points(&self) -> Vec<Point> {
        points_of(&self.now).map(|(y, x)| (y + self.corner.0, x + self.corner.1)).collect()
    }
}

/// Runs the points alone. If they come back within `max_period` ticks, gives every phase from the
/// present one, and how far they have moved.
pub(super) fn cycle(
    rule: LifeRule,
    points: &[Point],
    max_period: usize,
) -> Option<(Vec<Vec<Point>>, Point)> {
    let (mut space, mut phases) = (Space::new(rule, points), vec![points.to_vec()]);
    let origin = *points.first()?;
    while phases.len() <= max_period {
        let next = space.advance(1).points();
        let shift = next.first().map(|first| (first.0 - origin.0, first.1 - origin.1))?;
        if points.iter().map(|(y, x)| (y + shift.0, x + shift.1)).eq(next.iter().copied()) {
            return Some((phases, shift));
        }
        phases.push(next);
    }
    None
}

pub(super) fn points_of(cells: &Plane) -> impl Iterator<Item = Point> {
    cells.cells().map(|cell| (cell.y.into(), cell.x.into()))
}

/// The top left and the bottom right.
pub(super) fn extent(points: &[Point]) -> [Point; 2] {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold([first; 2], |[low, high], &(y, x)| {
        [(low.0.min(y), low.1.min(x)), (high.0.max(y), high.1.max(x))]
    })
}

/// The points on a plane that is just large enough.
pub(super) fn draw(points: &[Point]) -> Plane {
    let [(top, left), (bottom, right)] = extent(points);
    let mut cells = Plane::blank((right - left + 1) as usize, (bottom - top + 1) as usize);
    for (y, x) in points {
        cells.set(Cell::at((x - left) as usize, (y - top) as usize), true);
    }
    cells
}

/// Groups the points so that any two within `reach` of each other are together.
pub(super) fn clusters(points: &[Point], reach: i32) -> Vec<Vec<Point>> {
    let (mut taken, mut clusters) = (vec![false; points.len()], Vec::new());
    for seed in 0..points.len() {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let (mut cluster, mut visited) = (vec![points[seed]], 0);
        while let Some(&(y, x)) = cluster.get(visited) {
            for row in y - reach..=y + reach {
                let first = points.partition_point(|&point| point < (row, x - reach));
                let near = (first..points.len()).take_while(|&at| points[at] <= (row, x + reach));
                let fresh = near.filter(|&at| !std::mem::replace(&mut taken[at], true));
                cluster.extend(fresh.map(|at| points[at]));
            }
            visited += 1;
        }
        cluster.sort_unstable();
        clusters.push(cluster);
    }
    clusters
}
