//! The section "Space". A cell is known by its index.

pub type Direction = (isize, isize);

pub const EIGHT_DIRECTIONS: [Direction; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// In eighths of a circle.
pub fn angle(a: Direction, b: Direction) -> usize {
    let [a, b] = [a, b].map(|(dx, dy)| (dy as f64).atan2(dx as f64).to_degrees() / 45.0);
    let gap = (a - b).abs().round() as usize;
    gap.min(8 - gap)
}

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

    /// The cells that are at most `radius` columns and rows away, in cell order.
    pub fn within(self, cell: usize, radius: usize) -> impl Iterator<Item = usize> {
        let near = |centre: usize, length: usize| -> Vec<usize> {
            (0..length).filter(|&place| self.gap(place, centre, length) <= radius).collect()
        };
        let (x, y) = self.coordinates(cell);
        let (columns, rows) = (near(x, self.width), near(y, self.height));
        rows.into_iter()
            .flat_map(move |y| columns.clone().into_iter().map(move |x| y * self.width + x))
    }

    /// The least number from one cell to another.
    pub fn steps(self, from: usize, to: usize, directions: &[Direction]) -> usize {
        let ((x1, y1), (x2, y2)) = (self.coordinates(from), self.coordinates(to));
        let (columns, rows) = (self.gap(x1, x2, self.width), self.gap(y1, y2, self.height));
        if directions.len() == 4 { columns + rows } else { columns.max(rows) }
    }

    fn gap(self, a: usize, b: usize, length: usize) -> usize {
        let gap = a.abs_diff(b);
        if self.wraps { gap.min(length - gap) } else { gap }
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
