//! Putting animals down at random.

use super::prelude::*;
use crate::grid::Region;

/// The cells on which some of a species may be put down.
pub(super) struct Scattering {
    grid: Grid,
    open: Region,
    /// If each needs a cell of its own, the open ones on which none of its species stands.
    free: Option<Plane>,
    /// With `scatter_on`, the cells that may be used, each with its weight.
    weighted: Option<Vec<(Cell, f64)>>,
}

impl Scattering {
    /// `taken` are the cells of those that are there. It reads no weights.
    pub fn even(
        rules: &Rules,
        id: SpeciesId,
        within: Option<&Plane>,
        taken: &mut dyn Iterator<Item = Cell>,
    ) -> Self {
        let open = rules.open_region(id, within);
        let free = rules.settings.is_spaced(id).then(|| {
            let mut free = open.to_plane();
            taken.for_each(|cell| free.set(cell, false));
            free
        });
        Self { grid: rules.grid, open, free, weighted: None }
    }

    /// For those that join the living.
    pub fn among_living(formulas: &Formulas, id: SpeciesId, within: Option<&Plane>) -> Self {
        let living = formulas.living(id);
        Self::even(formulas.rules, id, within, &mut (0..living.len).map(|row| living.cell(row)))
    }

    /// Follows the species' `scatter_on`, if it has one.
    pub fn weighed(self, formulas: &Formulas, id: SpeciesId) -> Self {
        let weight = &formulas.rules.settings[id].scatter_on;
        let weighted = weight.is_given().then(|| {
            let (weights, usable) = (formulas.read(weight, Whom::Cells), self.usable());
            let all =
                usable.cells().map(|cell| (cell, weights[self.grid.size.index(cell) as usize]));
            all.filter(|it| it.1 > 0.0).collect()
        });
        Self { weighted, ..self }
    }

    /// Whatever their weights.
    pub fn usable(&self) -> Plane {
        self.free.clone().unwrap_or_else(|| self.open.to_plane())
    }

    pub fn is_spaced(&self) -> bool {
        self.free.is_some()
    }

    pub fn is_weighted(&self) -> bool {
        self.weighted.is_some()
    }

    /// How many of those that are `wanted` find a cell.
    pub fn room_for(&self, wanted: usize) -> usize {
        let free = self.free.as_ref().map(Plane::count);
        match self.weighted.as_ref().map(Vec::len).or(free).unwrap_or(self.open.len()) {
            cells if cells == 0 || free.is_some() => wanted.min(cells),
            _ => wanted,
        }
    }

    /// In cell order. There must be room for them.
    pub fn cells(self, count: usize, key: Key, first: u64) -> Vec<Cell> {
        let spots = (first..).map_while(|it| self.open.nth(key.below(it, self.open.len())));
        let mut cells: Vec<Cell> = match (self.weighted, self.free) {
            (None, None) => spots.take(count).collect(),
            (None, Some(free)) if count == free.count() => free.to_list(),
            (None, Some(mut free)) => {
                let claim = |&cell: &Cell| {
                    let was_free = free.get(cell);
                    free.set(cell, false);
                    was_free
                };
                spots.filter(claim).take(count).collect()
            }
            (Some(weighted), None) => {
                by_weight(weighted, (first..).take(count).map(|it| key.unit(it)))
            }
            (Some(weighted), Some(_)) => {
                let unit = |cell| key.child(first).unit(self.grid.size.index(cell));
                distinct_by_weight(weighted, count, unit)
            }
        };
        cells.sort_unstable();
        cells
    }
}

fn by_weight(mut cells: Vec<(Cell, f64)>, units: impl Iterator<Item = f64>) -> Vec<Cell> {
    let total = cells.iter_mut().fold(0.0, |sum, (_, weight)| {
        *weight += sum;
        *weight
    });
    let place = |unit: f64| cells.partition_point(|it| it.1 <= unit * total).min(cells.len() - 1);
    units.map(|unit| cells[place(unit)].0).collect()
}

/// Each cell waits for a time that is the shorter the more it weighs, and the first few get an animal.
/// That is as if the animals chose one after another (Efraimidis and Spirakis, 2006).
fn distinct_by_weight(
    mut cells: Vec<(Cell, f64)>,
    count: usize,
    unit: impl Fn(Cell) -> f64,
) -> Vec<Cell> {
    cells.iter_mut().for_each(|it| it.1 = -libm::log(1.0 - unit(it.0)) / it.1 + 0.0);
    if count < cells.len() {
        cells.select_nth_unstable_by_key(count, |&(cell, wait)| (wait.to_bits(), cell));
    }
    cells[..count].iter().map(|it| it.0).collect()
}
