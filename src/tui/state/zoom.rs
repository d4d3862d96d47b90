//! How large cells are drawn. A character is one pixel wide and two high.

use ratatui::layout;

use crate::{grid::Size, render::Axis};

const CELL: usize = Axis::CELL;

/// The step from one pixel to the next, across and down. The closer is the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) struct Zoom {
    pub across: usize,
    pub down: usize,
}

impl Zoom {
    /// One character for each cell.
    const WHOLE: Self = Self { across: CELL, down: CELL / 2 };
    /// Half a character for each cell.
    pub const HALVES: Self = Self::even(CELL);

    const fn even(step: usize) -> Self {
        Self { across: step, down: step }
    }

    /// Those at which all cells are drawn alike, the closest first.
    pub fn ladder() -> impl DoubleEndedIterator<Item = Self> {
        let enlarged = [CELL / 8, CELL / 6, CELL / 4, CELL / 2].map(Self::even);
        enlarged.into_iter().chain([Self::WHOLE]).chain((0..17).map(|it| Self::even(CELL << it)))
    }

    /// The closest at which the whole grid fits. If it `may_stretch`, some cells may be drawn a
    /// pixel larger than others to fill the room, which suits animals but not a Life pattern.
    pub fn fitting(grid: Size, room: layout::Size, may_stretch: bool) -> Self {
        let step = |side: usize, pixels: u16| (side * CELL).div_ceil(usize::from(pixels.max(1)));
        let (across, down) =
            (step(grid.width(), room.width), step(grid.height(), room.height.saturating_mul(2)));
        let filling = Self::even(across.max(down));
        let regular = Self::ladder().find(|it| it.across >= across && it.down >= down);
        match regular.filter(|&it| it <= Self::HALVES) {
            Some(Self::HALVES) if may_stretch && 4 * filling.across <= 3 * CELL => filling,
            regular => regular.unwrap_or(filling),
        }
    }

    /// The characters that the whole grid takes.
    pub fn size_of(self, grid: Size) -> layout::Size {
        let columns = Axis::whole(grid.width(), self.across).pixels;
        let rows = Axis::whole(grid.height(), self.down).pixels.div_ceil(2);
        let [width, height] = [columns, rows].map(|it| it.min(usize::from(u16::MAX / 2)) as u16);
        layout::Size::new(width, height)
    }

    pub fn nudged(self, closer: bool) -> Self {
        let next = match closer {
            true => Self::ladder().rfind(|&it| it < self),
            false => Self::ladder().find(|&it| it > self),
        };
        next.unwrap_or(self)
    }

    /// Whether the two halves of a character can be different cells.
    pub fn splits_characters(self) -> bool {
        !CELL.is_multiple_of(2 * self.down)
    }

    /// Such as `2.5`, if a pixel stands for more cells than one each way.
    pub fn reduction(self) -> Option<String> {
        let tenths = (10 * self.across).div_ceil(CELL);
        let cells = if tenths < 100 { tenths as f64 / 10.0 } else { (tenths / 10) as f64 };
        (self.across > CELL).then(|| cells.to_string())
    }
}
