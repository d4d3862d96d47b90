use crate::{
    formula::Window,
    grid::steps_between,
    model::Jumps,
    sim::{
        choices::{Choices, Judge},
        lottery::Rivals,
        prelude::*,
        senses::{Rounded, Senses},
        surroundings::PositionsMut,
        turn::StepsTaken,
    },
};

/// Every animal jumps to the best of the cells that it sees, which may be its own.
pub(in crate::sim) fn jumping(
    turn: Turn,
    herds: Herds<(&Id, Option<&Speed>, Option<&Vision>)>,
    mut map: ParamSet<(Surroundings, PositionsMut)>,
    mut taken: ResMut<StepsTaken>,
    mut scratch: ResMut<Scratch>,
) {
    let (id, species, dice) = (turn.id(), turn.species(), &turn.dice);
    let (ids, speeds, visions) = herds.acting(id);
    let paces = Rounded::draw(dice, Purpose::Pace, ids, speeds, turn.value(&species.speed));
    let sights = Rounded::draw(dice, Purpose::Sight, ids, visions, turn.value(&species.vision));
    let senses = species.has_aims().then(|| Senses::of(&turn, &map.p0(), ids, visions)).flatten();
    taken.0 = vec![0; ids.len()];

    for step in 0..paces.most() {
        let (surroundings, senses) = (&map.p0(), senses.as_ref());
        let jump = Jump { turn: &turn, surroundings, ids, sights: &sights, senses, step };
        let jumpers = Selection::all(ids.len()).filter(|row| step < paces.of(row));
        let landings = jump.landings(jumpers, &mut scratch);
        for ((at, cell), steps) in
            map.p1().of_acting(id).0.iter_mut().zip(landings).zip(&mut taken.0)
        {
            *steps += u8::from(std::mem::replace(&mut at.0, cell) != cell);
        }
    }
}

struct Jump<'a> {
    turn: &'a Turn<'a>,
    surroundings: &'a Surroundings<'a, 'a>,
    ids: &'a [Id],
    sights: &'a Rounded,
    senses: Option<&'a Senses>,
    step: u8,
}

impl Jump<'_> {
    /// The cell of every row afterwards. Those who lose a cell to another choose again.
    fn landings(&self, mut jumpers: Selection, Scratch { claims, .. }: &mut Scratch) -> Vec<Cell> {
        let Self { turn, surroundings, ids, step, .. } = *self;
        let (formulas, is_spaced) = (surroundings.formulas(turn), turn.species().one_per_cell);
        let mut judge =
            Judge::new(turn, &formulas, surroundings.acting(turn), step, self.breadth());
        let mut cells: Vec<Cell> =
            surroundings.positions.living(turn.id()).iter().map(|at| at.0).collect();
        let (mut picks, mut seen) = (cells.clone(), Vec::new());
        for round in 0.. {
            let [walk, push] = [Purpose::Walk, Purpose::Push]
                .map(|purpose| turn.dice.key(purpose).varied(step.into()).child(round));
            let occupied = is_spaced.then(|| claims.cells_of(&cells, |&cell| cell));
            judge.favourites(
                jumpers.rows(),
                |row, choices| self.list(row, cells[row], occupied, &mut seen, choices),
                |row, best, cells| {
                    best.sort_unstable_by_key(|&place| cells[place]);
                    picks[row] = cells[best[walk.below(ids[row].0, best.len())]];
                },
            );
            jumpers = jumpers.filter(|row| picks[row] != cells[row]);
            let mut winners = jumpers.clone();
            if is_spaced {
                let (cell, draw) = (|row: usize| picks[row], |row: usize| push.draw(ids[row].0));
                winners = Rivals { size: turn.rules.grid.size, rows: winners, cell, draw }
                    .winners(claims);
            }
            winners.rows().for_each(|row| cells[row] = picks[row]);
            jumpers.remove(&winners);
            if jumpers.is_empty() {
                break;
            }
        }
        cells
    }

    /// How many choices one has at most.
    fn breadth(&self) -> usize {
        let side = 2 * usize::from(self.sights.most()) + 1;
        if self.turn.species().jumps == Jumps::Area { side * side } else { 4 * side }
    }

    /// Adds the choices that fleeing and seeking leave. `seen` is room to work in.
    #[inline]
    fn list(
        &self,
        row: usize,
        from: Cell,
        occupied: Option<&Plane>,
        seen: &mut Vec<Cell>,
        choices: &mut Choices,
    ) {
        let (turn, grid, sight) = (self.turn, self.turn.rules.grid, self.sights.of(row));
        let closed = turn.rules.closed_to(turn.id());
        let is_free =
            |cell| closed.is_none_or(|it| !it.get(cell)) & occupied.is_none_or(|it| !it.get(cell));
        let may_meet =
            grid.wraps() && 2 * usize::from(sight) >= grid.size.width().min(grid.size.height());
        if self.senses.is_none() && !may_meet {
            choices.push_if(true, from, 0, 0);
            return self
                .look(from, sight, |cell, steps| choices.push_if(is_free(cell), cell, 0, steps));
        }
        seen.clear();
        seen.push(from);
        self.look(from, sight, |cell, _| seen.extend(is_free(cell).then_some(cell)));
        seen.sort_unstable();
        seen.dedup();
        if let Some(senses) = self.senses {
            let dislike = |&cell: &Cell| senses.dislike(turn, self.surroundings, row, cell);
            let least = seen.iter().map(dislike).min();
            seen.retain(|cell| Some(dislike(cell)) == least);
        }
        for &cell in &*seen {
            choices.push_if(
                true,
                cell,
                0,
                steps_between(grid, turn.species().directions, from, cell) as u8,
            );
        }
    }

    /// Visits the other cells in sight, each with the steps to it. Lines may meet round a small torus.
    #[inline]
    fn look(&self, from: Cell, sight: u8, mut visit: impl FnMut(Cell, u8)) {
        let (grid, Species { jumps, directions, .. }) = (self.turn.rules.grid, self.turn.species());
        if *jumps == Jumps::Area {
            let window = Window::new(grid, *directions, sight.into());
            for cell in window.rows().flat_map(|down| window.row(from, down)) {
                visit(cell, steps_between(grid, *directions, from, cell) as u8);
            }
            return;
        }
        let mut ends = [from; 8];
        for steps in 1..=sight {
            for (end, way) in ends.iter_mut().zip(directions.iter()) {
                if grid.exits(*end).contains(way) {
                    *end = grid.step(*end, way);
                    visit(*end, steps);
                }
            }
        }
    }
}
