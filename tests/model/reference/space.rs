//! The section "Space". A cell is known by its index.

pub type Direction = (isize, isize);

pub const EIGHT_DIRECTIONS: [Direction; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[derive(Debug, Clone, Copy)]
pub struct Space {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
}

impl Space {
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    pub fn coordinates(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    /// Nothing if that is behind a wall.
    pub fn offset(self, cell: usize, (dx, dy): Direction) -> Option<usize> {
        let (x, y) = self.coordinates(cell);
        let (x, y) = (x as isize + dx, y as isize + dy);
        let (width, height) = (self.width as isize, self.height as isize);
        if 0 <= x && x < width && 0 <= y && y < height {
            return Some((y * width + x) as usize);
        }
        self.wraps.then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize)
    }

    pub fn neighbours(self, cell: usize) -> Vec<usize> {
        EIGHT_DIRECTIONS.iter().filter_map(|&direction| self.offset(cell, direction)).collect()
    }

    /// Whether any cell passes the test that is at most `radius` columns and rows away.
    pub fn any_within(self, cell: usize, radius: usize, test: impl Fn(usize) -> bool) -> bool {
        let near = |centre: usize, length: usize| -> Vec<usize> {
            let shorter = |gap: usize| if self.wraps { gap.min(length - gap) } else { gap };
            (0..length).filter(|place| shorter(place.abs_diff(centre)) <= radius).collect()
        };
        let (x, y) = self.coordinates(cell);
        let (columns, rows) = (near(x, self.width), near(y, self.height));
        rows.iter().any(|y| columns.iter().any(|x| test(y * self.width + x)))
    }

    /// For each cell, the least number of steps to one of the `targets`. With none, `usize::MAX`.
    pub fn distances(self, targets: Vec<usize>, directions: &[Direction]) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.cells()];
        let (mut front, mut steps) = (targets, 0);
        while !front.is_empty() {
            let mut next = Vec::new();
            for cell in front {
                if distances[cell] == usize::MAX {
                    distances[cell] = steps;
                    next.extend(directions.iter().filter_map(|&step| self.offset(cell, step)));
                }
            }
            (front, steps) = (next, steps + 1);
        }
        distances
    }
}
