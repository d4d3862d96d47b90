//! Still lifes, oscillators and spaceships, told apart by running them alone, and their names.

use std::collections::HashMap;

use super::space::{Point, cycle, draw, extent, points_of};
use crate::{
    formats::world::rle_body,
    grid::{LifeRule, Plane, Size},
    random::mix,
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

/// Of any object in [`NAMES`].
const LONGEST_PERIOD: usize = 15;

/// The commonest objects in Life.
const NAMES: [(&str, &str); 27] = [
    ("block", "2o$2o"),
    ("blinker", "3o"),
    ("beehive", "b2o$o2bo$b2o"),
    ("glider", "bo$2bo$3o"),
    ("loaf", "b2o$o2bo$bobo$2bo"),
    ("boat", "2o$obo$bo"),
    ("ship", "2o$obo$b2o"),
    ("tub", "bo$obo$bo"),
    ("pond", "b2o$o2bo$o2bo$b2o"),
    ("long boat", "2o$obo$bobo$2bo"),
    ("toad", "b3o$3o"),
    ("ship-tie", "2o$obo$b2o$3b2o$3bobo$4b2o"),
    ("beacon", "2o$2o$2b2o$2b2o"),
    ("barge", "bo$obo$bobo$2bo"),
    ("half-bakery", "4b2o$3bo2bo$3bobo$b2obo$o2bo$obo$bo"),
    ("mango", "b2o$o2bo$bo2bo$2b2o"),
    ("eater 1", "2o$obo$2bo$2b2o"),
    ("lightweight spaceship", "bo2bo$o$o3bo$4o"),
    ("long barge", "bo$obo$bobo$2bobo$3bo"),
    ("aircraft carrier", "2o$o2bo$2b2o"),
    (
        "pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o",
    ),
    ("paperclip", "2b2o$bo2bo$bob2o$2obo$o2bo$b2o"),
    ("middleweight spaceship", "3bo$bo3bo$o$o4bo$5o"),
    ("long ship", "2o$obo$bobo$2b2o"),
    ("snake", "2obo$ob2o"),
    ("heavyweight spaceship", "3b2o$bo4bo$o$o5bo$6o"),
    ("pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo"),
];

/// The named objects that behave under `rule` as they do in Life.
pub(super) fn names_under(rule: LifeRule) -> HashMap<Object, &'static str> {
    let named = |(name, cells)| {
        let points: Vec<_> = points_of(&rle_body::decode(cells, Size::default()).ok()?).collect();
        let [here, in_life] =
            [rule, LifeRule::LIFE].map(|rule| Object::identify(rule, &points, LONGEST_PERIOD));
        here.filter(|here| Some(here) == in_life.as_ref()).map(|(object, _)| (object, name))
    };
    NAMES.into_iter().filter_map(named).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_a_different_object_of_life() {
        assert_eq!(names_under(LifeRule::LIFE).len(), NAMES.len());
    }
}
