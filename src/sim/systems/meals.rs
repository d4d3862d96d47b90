use crate::sim::{feeding::Feeding, prelude::*};

/// Every animal notes what it took: an amount of a layer, 1 for another food, or 0.
pub(in crate::sim) fn meals(turn: Turn, feeding: Res<Feeding>, mut herds: Herds<&mut Meal>) {
    let meals = herds.acting_mut(turn.id());
    meals.fill(Meal(0.0));
    for course in &feeding.courses {
        for row in course.eaters.rows() {
            meals[row].0 = course.amounts.get(row).copied().unwrap_or(1.0);
        }
    }
}
