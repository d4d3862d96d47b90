//! The names of the commonest objects in Life.

use std::collections::HashMap;

use super::{Object, space::points_of};
use crate::{
    formats::world::rle_body,
    grid::{LifeRule, Size},
};

const LONGEST_PERIOD: usize = 15;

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
pub(super) fn under(rule: LifeRule) -> HashMap<Object, &'static str> {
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
        assert_eq!(under(LifeRule::LIFE).len(), NAMES.len());
    }
}
