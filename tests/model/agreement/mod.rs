//! The simulation and the reference agree in all that can be seen, at every tick.

mod bundled;
mod classic;
mod ecosystems;
mod formulas;
mod sparse;
mod threads;

use std::fmt::{Debug, Display};

use pasture::Run;

use crate::{
    real,
    reference::{State, World},
};

fn assert_agree(run: &Run, world: &World, label: &str) -> State {
    let reference = world.state();
    let tick = reference.tick;
    let place = format_args!("tick {tick} of {label}");
    assert_same_state(&real::state(run), &reference, &place);
    let counts = world.counts();
    for (name, &count) in &counts {
        assert_eq!(run.count(name).unwrap(), count, "{name} at {place}");
    }
    for quantity in world.quantities() {
        let place = format_args!("{quantity:?} at {place}");
        assert_same_numbers(&real::numbers(run, &quantity), &world.numbers(&quantity), &place);
    }
    reference
}

/// Bit for bit, except that any NaN is as good as another.
pub fn assert_same_numbers(left: &[f64], right: &[f64], place: &dyn Display) {
    assert_eq!(left.len(), right.len(), "{place}");
    for (n, (a, b)) in left.iter().zip(right).enumerate() {
        let is_same = a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        assert!(is_same, "number {n} is {a:?} or {b:?} in {place}");
    }
}

pub fn assert_same_state(left: &State, right: &State, place: &dyn Display) {
    assert_eq!((left.tick, &left.species), (right.tick, &right.species), "{place}");
    assert_same(&left.grass, &right.grass, "grass", place);
    assert_same(&left.zombies, &right.zombies, "zombies", place);
    assert_same(&left.animals, &right.animals, "animals", place);
    assert_same(&Vec::from_iter(&left.events), &Vec::from_iter(&right.events), "events", place);
}

/// Shows only the first difference, since the lists can be very long.
fn assert_same<T: PartialEq + Debug>(left: &[T], right: &[T], what: &str, place: &dyn Display) {
    let alike = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    assert_eq!(left.get(alike), right.get(alike), "{what} at {place}");
}
