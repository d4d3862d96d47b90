//! The section "Space". A cell is known by its index.

const OFFSETS: [(isize, isize); 8] =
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
    pub fn offset(self, cell: usize, (dx, dy): (isize, isize)) -> Option<usize> {
        let (x, y) = self.coordinates(cell);
        let (x, y) = (x as isize + dx, y as isize + dy);
        let (width, height) = (self.width as isize, self.height as isize);
        let inside = 0 <= x && x < width && 0 <= y && y < height;
        (inside || self.wraps)
            .then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize)
    }

    pub fn neighbours(self, cell: usize) -> Vec<usize> {
        OFFSETS.iter().filter_map(|&offset| self.offset(cell, offset)).collect()
    }

    /// The larger of the distances in columns and in rows.
    pub fn distance(self, one: usize, other: usize) -> usize {
        let apart = |a: usize, b: usize, length: usize| {
            let direct = a.abs_diff(b);
            if self.wraps { direct.min(length - direct) } else { direct }
        };
        let ((x1, y1), (x2, y2)) = (self.coordinates(one), self.coordinates(other));
        apart(x1, x2, self.width).max(apart(y1, y2, self.height))
    }
}
