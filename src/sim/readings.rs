//! Settings that are read just before a system runs, for each animal or cell. So the system needs no
//! access to all that a formula might read, and costs nothing more while there is none.

use smallvec::SmallVec;

use super::prelude::*;
use crate::{
    formula::Formula,
    model::{Numeric, OrFormula},
};

/// A setting's value for each row of the acting animals, or for each cell's index.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    /// Empty unless it is a formula.
    each: &'a [f64],
    alike: f64,
}

impl<'a> Values<'a> {
    /// If the setting is a formula, `each` has its results.
    #[inline]
    pub fn of<T: Numeric, const N: bool>(setting: &OrFormula<T, N>, each: &'a [f64]) -> Self {
        Self { each, alike: setting.number() }
    }

    pub fn all(alike: f64) -> Self {
        Self { each: &[], alike }
    }

    #[inline]
    pub fn at(self, row: usize) -> f64 {
        self.each.get(row).copied().unwrap_or(self.alike)
    }

    /// The value of all, if it is no formula.
    #[inline]
    pub fn alike(self) -> Option<f64> {
        self.each.is_empty().then_some(self.alike)
    }

    /// Has `change` update every item with its value, in a loop that the compiler can vectorise.
    #[inline]
    pub fn update<T: Send>(self, items: &mut [T], change: impl Fn(&mut T, f64) + Sync + Copy) {
        match self.alike() {
            Some(value) => parallel::update(items, move |_, item| change(item, value)),
            None => items.iter_mut().zip(self.each).for_each(|(item, &value)| change(item, value)),
        }
    }

    /// Those who pass their draw, if these are their chances.
    pub fn lucky(self, key: Key, ids: &[Id]) -> Selection {
        match self.alike().map(|chance| key.odds(chance)) {
            Some(is_lucky) => Selection::of(ids, move |id| is_lucky(id.0)),
            None => Selection::of_pairs(ids, self.each, move |id, &it| key.passes(id.0, it)),
        }
    }
}

/// What each formula gave when it was last read. Its list is used again.
#[derive(Default)]
pub(super) struct Readings(Vec<(Formula, Vec<f64>)>);

impl Readings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The lists of a herd of millions would raise the peak of the memory if they outlasted its turn.
    pub fn drop_long_lists(&mut self) {
        self.0.retain(|it| it.1.len() < 1 << 20);
    }

    #[inline]
    pub fn of<T: Numeric, const N: bool>(&self, setting: &OrFormula<T, N>) -> Values<'_> {
        Values::of(setting, setting.formula().map_or(&[], |formula| self.results(formula)))
    }

    fn take(&mut self, formula: &Formula) -> Vec<f64> {
        let place = self.0.iter().position(|it| it.0.is(formula));
        place.map(|place| self.0.swap_remove(place).1).unwrap_or_default()
    }

    fn results(&self, formula: &Formula) -> &[f64] {
        let reading = self.0.iter().rfind(|it| it.0.is(formula));
        &reading.expect("the schedule reads a setting before it is used").1
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Readers {
    Acting,
    Cells,
}

type Access<'w, 's> = ((Turn<'w>, Surroundings<'w, 's>), ResMut<'w, Context>);

/// A system that reads some formulas.
pub(super) fn read(readers: Readers, all: Vec<Formula>) -> impl FnMut(ParamSet<Access>) {
    move |mut access| {
        let readings = &mut access.p1().into_inner().readings;
        let mut lists: SmallVec<[_; 6]> = all.iter().map(|it| readings.take(it)).collect();
        let (turn, surroundings) = access.p0();
        let formulas = surroundings.formulas(&turn);
        let acting = (readers == Readers::Acting).then(|| surroundings.acting(&turn));
        for (formula, values) in all.iter().zip(&mut lists) {
            formulas.work_out_into(
                formula,
                acting.as_ref().map_or(Whom::Cells, Whom::Animals),
                values,
            );
            values.shrink_to(4 * values.len() + 1024);
        }
        access.p1().readings.0.extend(all.iter().cloned().zip(lists));
    }
}
