use std::collections::HashSet;

use crate::{
    grid::Directions,
    model::{Chance, OrFormula},
    sim::{founders::complete_attributes, herd::Herd, prelude::*, steps::OpenDirections},
};

/// An animal that is about to be of another species.
#[derive(Clone, Copy)]
struct Change {
    from: SpeciesId,
    to: SpeciesId,
    row: usize,
    id: u64,
    cell: Cell,
}

/// Animals turn into other species: by meeting one that `infects` them, or else by themselves.
pub(in crate::sim) fn species_change(
    context: Res<Context>,
    surroundings: Surroundings,
    mut deaths: Deaths,
    mut births: Births,
) {
    let (settings, formulas) = (&context.rules.settings, &surroundings.formulas(&context));
    let mut changes = Vec::new();
    for from in settings.names.species_ids().filter(|&id| surroundings.has_any(id.into())) {
        let herd = surroundings.herd(from, settings);
        let mut fates = Fates {
            formulas,
            unchanged: Selection::all(herd.ids().len()),
            herd,
            changes: &mut changes,
        };
        fates.catch(&surroundings);
        fates.become_others();
    }
    make_room(&context, &surroundings, &mut changes);

    crate::sort::by_key(&mut changes, |it| (it.from, it.to));
    for group in changes.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        let (Change { from, to, .. }, mut rows) =
            (group[0], Selection::none(births.census[group[0].from].living));
        let mut changed = surroundings.herd(from, settings).copy(group.iter().map(|it| it.row));
        changed.cells = group.iter().map(|it| it.cell).collect();
        changed.change_species(settings, from, to);
        complete_attributes(formulas, to, &mut changed, &[]);
        births.add(to, changed, Event::Gained);
        group.iter().for_each(|it| rows.set(it.row, true));
        deaths.kill(from, rows, Event::Lost);
    }
}

/// What becomes of the animals of one species.
struct Fates<'a> {
    formulas: &'a Formulas<'a>,
    herd: Herd<'a>,
    unchanged: Selection,
    changes: &'a mut Vec<Change>,
}

impl Fates<'_> {
    /// Empty unless it is a formula.
    fn read(&self, chance: &OrFormula<Chance>) -> Vec<f64> {
        let them = || self.formulas.living(self.herd.species());
        chance
            .formula()
            .map(|it| self.formulas.work_out(it, Whom::Animals(&them())))
            .unwrap_or_default()
    }

    fn change(&mut self, row: usize, to: SpeciesId) {
        let (from, id, cell) = (self.herd.species(), self.herd.id(row), self.herd.cell(row));
        if self.formulas.rules.is_open(cell, to) {
            self.unchanged.set(row, false);
            self.changes.push(Change { from, to, row, id, cell });
        }
    }

    /// Each carrier on an animal's cell is a contact. One that catches several strains gets any of them.
    fn catch(&mut self, surroundings: &Surroundings) {
        let (Formulas { rules, dice, .. }, herd) = (self.formulas, &self.herd);
        let (is_once, mut caught) = (rules.settings.top.infects_once, Vec::new());
        for (strain, carrier) in rules.settings.each_species() {
            let Some(chance) = carrier.infects.get(herd.species()).filter(|it| it.is_possible())
            else {
                continue;
            };
            let (each, key) = (self.read(chance), dice.key(Purpose::Infect).varied(strain.index()));
            let (crowds, luck) =
                (crowds(surroundings, strain), dice.key(Purpose::Ties).varied(3 + strain.index()));
            for row in
                Selection::standing_on(surroundings.cells_of(strain), herd.positions()).rows()
            {
                let (id, cell, chance) =
                    (herd.id(row), herd.cell(row), Values::of(chance, &each).at(row));
                let contacts = crowds.partition_point(|&it| it <= cell)
                    - crowds.partition_point(|&it| it < cell);
                let is_dosed = contacts > 1 && !is_once;
                let chance =
                    if is_dosed { 1.0 - libm::pow(1.0 - chance, contacts as f64) } else { chance };
                if key.passes(id, chance) && rules.is_open(cell, strain) {
                    caught.push((row, if is_once { 0 } else { luck.draw(id) }, strain));
                }
            }
        }
        caught.sort_unstable();
        caught.dedup_by_key(|it| it.0);
        caught.into_iter().for_each(|(row, _, strain)| self.change(row, strain));
    }

    /// The chances are shares of one draw, which are scaled down if they add up to more than 1.
    fn become_others(&mut self) {
        let Formulas { rules, dice, .. } = self.formulas;
        let fates =
            rules.settings[self.herd.species()].becomes.0.iter().filter(|it| it.1.is_possible());
        let fates: Vec<_> = fates.map(|(to, chance)| (*to, chance, self.read(chance))).collect();
        let draws = if rules.settings.top.becomes_in_order { 1 } else { fates.len().max(1) };
        for shares in fates.chunks(draws) {
            let (key, herd) =
                (dice.key(Purpose::Change).varied(shares[0].0.index()), self.herd.clone());
            let fate = |row: usize| {
                let chances =
                    shares.iter().map(|(to, chance, each)| (*to, Values::of(chance, each).at(row)));
                let (total, mut so_far) = (chances.clone().fold(0.0, |sum, it| sum + it.1), 0.0);
                chances.into_iter().find_map(|(to, chance)| {
                    so_far += chance;
                    key.passes(herd.id(row), so_far / f64::max(total, 1.0)).then_some(to)
                })
            };
            for row in self.unchanged.clone().filter(|row| fate(row).is_some()).rows() {
                fate(row).into_iter().for_each(|to| self.change(row, to));
            }
        }
    }
}

/// The cell of each of a species that is not alone there, in order.
fn crowds(surroundings: &Surroundings, species: SpeciesId) -> Vec<Cell> {
    let (positions, occupancy) =
        (surroundings.positions.living(species), surroundings.occupancy(species));
    let mut cells = Selection::standing_on(occupancy.shared(), positions).cells(positions);
    cells.sort_unstable();
    cells
}

/// One whose new species is `one_per_cell` moves to a free cell beside it if it must. With none, it stays
/// as it is.
fn make_room(context: &Context, surroundings: &Surroundings, changes: &mut Vec<Change>) {
    let Context { rules, dice, .. } = context;
    if !changes.iter().any(|it| rules.settings.is_spaced(it.to)) {
        return;
    }
    let ([order, aside], mut claimed) =
        ([1, 2].map(|it| dice.key(Purpose::Ties).varied(it)), HashSet::new());
    crate::sort::by_key(changes, |it| order.draw(it.id));
    changes.retain_mut(|Change { to, id, cell, .. }| {
        if !rules.settings.is_spaced(*to)
            || !surroundings.cells_of(*to).get(*cell) && claimed.insert((*to, *cell))
        {
            return true;
        }
        let open = OpenDirections::of(rules, *to, surroundings).at(*cell).iter();
        let free = open.filter(|&way| !claimed.contains(&(*to, rules.grid.step(*cell, way))));
        let free = free.fold(Directions::NONE, Directions::with);
        *cell = rules.grid.step(*cell, free.nth(aside.below(*id, free.len())));
        free.len() > 0 && claimed.insert((*to, *cell))
    });
}
