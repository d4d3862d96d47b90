//! The eight ways to step, and sets of them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Cell, Grid, Plane};

/// The steps to a cell's eight neighbours, in reading order.
const STEPS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// One of the eight steps, numbered from 1. The default is no step at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const NONE: Self = Self(0);

    pub fn numbered(number: u8) -> Option<Self> {
        (number <= 8).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// How far it goes right and down.
    pub fn step(self) -> [i32; 2] {
        self.offsets().map(|it| i32::from(it) - 1)
    }

    /// The angle between two, in eighths of a circle. It is 0 if either is no step.
    pub fn angle(self, other: Self) -> u8 {
        const CLOCKWISE: [u8; 9] = [0, 0, 1, 2, 7, 3, 6, 5, 4];
        let apart = CLOCKWISE[usize::from(self.0)].abs_diff(CLOCKWISE[usize::from(other.0)]);
        if self.is_some() && other.is_some() { apart.min(8 - apart) } else { 0 }
    }

    /// How far it goes right and down, each plus 1. A word holds two bits for every direction, since
    /// vector code can shift but cannot look a table up.
    #[inline]
    fn offsets(self) -> [u16; 2] {
        const RIGHT: u32 = 0b10_01_00_10_00_10_01_00_01;
        const DOWN: u32 = 0b10_10_10_01_01_00_00_00_01;
        [RIGHT, DOWN].map(|all| (all >> (2 * u32::from(self.0)) & 3) as u16)
    }
}

/// A bit for each of the eight, in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Directions(u8);

/// The members of every set, four bits each.
static MEMBERS: [u32; 256] = {
    let (mut members, mut set) = ([0; 256], 1);
    while set < 256 {
        members[set] = members[set & (set - 1)] << 4 | (set.trailing_zeros() + 1);
        set += 1;
    }
    members
};

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0xff);
    /// Up, left, right and down.
    pub const STRAIGHT: Self = Self(0b0101_1010);

    #[inline]
    pub fn all_if(condition: bool) -> Self {
        Self(u8::from(condition).wrapping_neg())
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Member number `place`, from 0. An empty set gives no step.
    #[inline]
    pub fn nth(self, place: usize) -> Direction {
        self.members()(place)
    }

    /// As [`Self::nth`], for asking many times.
    #[inline]
    pub fn members(self) -> impl Fn(usize) -> Direction + Copy {
        let members = MEMBERS[usize::from(self.0)];
        move |place| Direction((members >> (4 * place as u32) & 15) as u8)
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        (0..self.len()).map(self.members())
    }

    /// Only those that `cost` gives the least for.
    pub fn cheapest(self, cost: impl Fn(Direction) -> i64) -> Self {
        let costs: [_; 8] = std::array::from_fn(|bit| {
            (self.0 >> bit & 1 == 1).then(|| cost(Direction(bit as u8 + 1)))
        });
        let least = costs.iter().flatten().min().copied();
        self & Self(costs.iter().rfold(0, |set, &cost| set << 1 | u8::from(cost == least)))
    }

    /// The diagonals that have one of these on either side.
    #[inline]
    pub fn corners_between(self) -> Self {
        let [up, left, right, down] = [1, 3, 4, 6].map(|bit| self.0 >> bit & 1);
        Self(up & left | (up & right) << 2 | (down & left) << 5 | (down & right) << 7)
    }

    pub fn with(self, direction: Direction) -> Self {
        Self(self.0 | (1u16 << direction.0 >> 1) as u8)
    }

    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        u32::from(self.0) << 1 >> direction.0 & 1 == 1
    }

    /// Those that are also `preferred`, or all if none is.
    #[inline]
    pub fn prefer(self, preferred: Self) -> Self {
        let both = self & preferred;
        std::hint::select_unpredictable(both == Self::NONE, self, both)
    }
}

macro_rules! set_operators {
    ($($Operator:ident::$method:ident),*) => {$(
        impl $Operator for Directions {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

set_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Directions {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A 3×3 square in one word of each of three rows, by the number of its first bit in a plane.
#[derive(Clone, Copy, Default)]
pub(super) struct Window(u32);

impl Window {
    /// The directions from its centre that lead to a set cell.
    #[inline(always)]
    pub fn read(self, cells: &Plane) -> Directions {
        let stride = cells.stride();
        let words = &cells.words()[self.0 as usize / 64..][..=2 * stride];
        let three = |place: usize| (words[place] >> (self.0 % 64)) as u32 & 7;
        let (above, level, below) = (three(0), three(stride), three(2 * stride));
        Directions((above | (level & 1) << 3 | (level & 4) << 2 | below << 5) as u8)
    }
}

impl Grid {
    /// The directions in which no wall stands.
    #[inline]
    pub(crate) fn exits(self, cell: Cell) -> Directions {
        if self.wraps() {
            return Directions::ALL;
        }
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        let walls = [
            (y == 0, 0b0000_0111),
            (x == 0, 0b0010_1001),
            (x + 1 == self.size.width(), 0b1001_0100),
            (y + 1 == self.size.height(), 0b1110_0000),
        ];
        let barred = walls.iter().fold(0, |all, &(is_at, side)| all | (u8::from(is_at) * side));
        Directions(!barred)
    }

    /// Those of the eight that exist.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        STEPS.into_iter().filter_map(move |step| self.offset(cell, step))
    }

    /// The cell one step away. No wall may be in the way.
    #[inline]
    pub(crate) fn step(self, from: Cell, direction: Direction) -> Cell {
        let along = |place: u16, offset: u16, length: usize| {
            let moved = place.wrapping_add(offset).wrapping_sub(1);
            if moved == length as u16 { 0 } else { moved.min(length as u16 - 1) }
        };
        let [right, down] = direction.offsets();
        Cell::new(along(from.x, right, self.size.width()), along(from.y, down, self.size.height()))
    }

    /// The directions that lead to a set cell.
    #[inline(always)]
    pub(crate) fn towards(self, cells: &Plane, from: Cell) -> Directions {
        match self.window(from) {
            Some(window) => window.read(cells),
            None => self.towards_across_edges(cells, from),
        }
    }

    /// `None` if a cell's neighbours lie across the edge of the grid or of a word.
    #[inline(always)]
    pub(super) fn window(self, cell: Cell) -> Option<Window> {
        let is_whole = !self.size.is_on_edge(cell) & (1..63).contains(&(cell.x % 64));
        let row = 64 * Plane::stride_for(self.size.width()) as u32;
        let first = (u32::from(cell.y) * row + u32::from(cell.x)).wrapping_sub(row + 1);
        is_whole.then_some(Window(first))
    }

    #[cold]
    pub(super) fn towards_across_edges(self, cells: &Plane, from: Cell) -> Directions {
        let is_set = |way| u8::from(cells.get(self.step(from, Direction(way))));
        self.exits(from) & Directions((1..9).rfold(0, |set, way| set << 1 | is_set(way)))
    }
}
