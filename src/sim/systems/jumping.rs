use crate::{
    formula::Window,
    grid::steps_between,
    model::Jumps,
    sim::{
        choices::{Choice, Judge},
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
        let judge = Judge::new(turn, &formulas, surroundings.acting(turn), step, self.breadth());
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
                |row, best, all| picks[row] = all[best[walk.below(ids[row].0, best.len())]].cell,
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

    /// About how many choices one has at most.
    fn breadth(&self) -> usize {
        let side = 2 * usize::from(self.sights.most()) + 1;
        if self.turn.species().jumps == Jumps::Area { side * side } else { 4 * side }
    }

    /// Adds the choices that fleeing and seeking leave, in cell order. `seen` is room to work in.
    fn list(
        &self,
        row: usize,
        from: Cell,
        occupied: Option<&Plane>,
        seen: &mut Vec<Cell>,
        choices: &mut Vec<Choice>,
    ) {
        let (turn, directions) = (self.turn, self.turn.species().directions);
        let is_free =
            |cell| turn.rules.is_open(cell, turn.id()) && occupied.is_none_or(|it| !it.get(cell));
        self.look(from, self.sights.of(row).into(), seen);
        seen.retain(|&cell| cell == from || is_free(cell));
        if let Some(senses) = self.senses {
            let dislike = |&cell: &Cell| senses.dislike(turn, self.surroundings, row, cell);
            let least = seen.iter().map(dislike).min();
            seen.retain(|cell| Some(dislike(cell)) == least);
        }
        choices.extend(seen.iter().map(|&cell| Choice {
            cell,
            turn: 0,
            distance: steps_between(turn.rules.grid, directions, from, cell) as u8,
        }));
    }

    fn look(&self, from: Cell, sight: i32, seen: &mut Vec<Cell>) {
        let (grid, species) = (self.turn.rules.grid, self.turn.species());
        seen.clear();
        seen.push(from);
        if species.jumps == Jumps::Area {
            let window = Window::new(grid, species.directions, sight as u32);
            window.rows().for_each(|down| seen.extend(window.row(from, down)));
        } else {
            for (right, down) in species.directions.iter().map(|way| way.delta()) {
                seen.extend(
                    (1..=sight).map_while(|far| grid.offset(from, (far * right, far * down))),
                );
            }
        }
        seen.sort_unstable();
        seen.dedup();
    }
}
