//! Still lifes, oscillators and spaceships, told apart by running them alone.

use super::space::{Point, cycle, draw, extent};
use crate::{
    formats::world::rle_body,
    grid::{LifeRule, Plane},
    sim::mix,
};

/// One object, whichever way it faces and whatever its phase.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Object {
    pub period: usize,
    moves: bool,
    /// Its phase with the fewest cells, lying on its long side.
    shape: Vec<Point>,
}

impl Object {
    /// The object that the points are, if they have a [`cycle`], and how far it moves in one.
    pub(super) fn identify(
        rule: LifeRule,
        points: &[Point],
        max_period: usize,
    ) -> Option<(Self, Point)> {
        let (phases, shift) = cycle(rule, points, max_period)?;
        let views = phases.iter().flat_map(|phase| orientations(phase));
        let shape = views.min_by_key(|view| (view.len(), extent(view)[1], view.clone()))?;
        Some((Self { period: phases.len(), moves: shift != (0, 0), shape }, shift))
    }

    pub fn class(&self) -> &'static str {
        match self {
            Self { moves: true, .. } => "spaceship",
            Self { period: 1, .. } => "still life",
            _ => "oscillator",
        }
    }

    pub fn cells(&self) -> Plane {
        draw(&self.shape)
    }

    /// A number that tells it from other objects.
    pub fn digest(&self) -> u64 {
        self.shape.iter().fold(1, |digest, &(y, x)| mix(digest ^ (y as u64) << 32 ^ x as u64))
    }

    pub fn rle(&self) -> String {
        rle_body::encode(&self.cells())
    }
}

/// The four turns and their mirror images, each with its corner at 0,0.
fn orientations(points: &[Point]) -> [Vec<Point>; 8] {
    std::array::from_fn(|way| {
        let flip = |place: i32, bit: usize| if way & bit == 0 { place } else { -place };
        let turn = |&(y, x): &Point| {
            if way & 4 == 0 { (flip(y, 1), flip(x, 2)) } else { (flip(x, 1), flip(y, 2)) }
        };
        let mut view: Vec<Point> = points.iter().map(turn).collect();
        let [(top, left), _] = extent(&view);
        view.iter_mut().for_each(|(y, x)| (*y, *x) = (*y - top, *x - left));
        view.sort_unstable();
        view
    })
}
