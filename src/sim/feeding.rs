//! Who has eaten what in this turn.

use super::prelude::*;
use crate::model::{Bite, Food};

#[derive(Resource, Default)]
pub(super) struct Feeding {
    /// One for each of the foods that have been tried.
    pub courses: Vec<Course>,
}

#[derive(Default)]
pub(super) struct Course {
    pub eaters: Selection,
    /// For a layer, how much of it each row took.
    pub amounts: Vec<f64>,
}

impl Feeding {
    /// The food that is tried next.
    pub fn food(&self, turn: &Turn) -> Food {
        turn.species().eats.0[self.courses.len()].0
    }

    /// What decides who eats first of that food.
    pub fn order(&self, turn: &Turn) -> Key {
        turn.dice.key(Purpose::Eat).varied(self.courses.len())
    }

    /// Ends the course.
    pub fn serve(&mut self, eaters: Selection) {
        self.courses.push(Course { eaters, amounts: Vec::new() });
    }

    /// One that has eaten tries no other food.
    pub fn leave_out_fed(&self, rows: &mut Selection) {
        self.courses.iter().for_each(|course| rows.remove(&course.eaters));
    }

    /// Those that try grass or prey, unless all do.
    pub fn willing(&self, turn: &Turn, ids: &[Id]) -> Option<Selection> {
        let bite = &turn.species().bite;
        let mut rows = if bite.plain() != Some(Bite::ALL) {
            turn.value(bite).lucky(turn.dice.key(Purpose::Appetite).varied(self.courses.len()), ids)
        } else if self.courses.iter().any(|course| !course.eaters.is_empty()) {
            Selection::all(ids.len())
        } else {
            return None;
        };
        self.leave_out_fed(&mut rows);
        Some(rows)
    }
}
