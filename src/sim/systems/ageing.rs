use crate::sim::prelude::*;

/// Every animal grows older.
pub(in crate::sim) fn ageing(turn: Turn, mut ages: Herds<&mut Age>) {
    parallel::update(ages.acting_mut(turn.id()), |_, age| age.0 = age.0.wrapping_add(1));
}
