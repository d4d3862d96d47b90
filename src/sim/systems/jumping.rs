use crate::{
    grid::steps_between,
    sim::{
        choices::{Choice, Choices, Judge},
        lottery::Rivals,
        prelude::*,
        senses::{Rounded, Senses},
        sight::Sight,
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
    let sight = &Sight::new(turn.rules.grid, species, sights.most());
    taken.0 = vec![0; ids.len()];

    for step in 0..paces.most() {
        let (surroundings, senses) = (&map.p0(), senses.as_ref());
        let jump = Jump { turn: &turn, surroundings, ids, sights: &sights, sight, senses, step };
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
    sight: &'a Sight,
    senses: Option<&'a Senses>,
    step: u8,
}

impl Jump<'_> {
    /// The cell of every row afterwards. Those who lose a cell to another choose again.
    fn landings(&self, mut jumpers: Selection, Scratch { claims, .. }: &mut Scratch) -> Vec<Cell> {
        let Self { turn, surroundings, ids, step, .. } = *self;
        let (formulas, is_spaced) = (surroundings.formulas(turn), turn.species().one_per_cell);
        let mut judge =
            Judge::new(turn, &formulas, surroundings.acting(turn), step, self.sight.breadth());
        let mut cells: Vec<Cell> =
            surroundings.positions.living(turn.id()).iter().map(|at| at.0).collect();
        let (mut picks, mut seen) = (cells.clone(), Vec::new());
        for round in 0.. {
            let [walk, push] = [Purpose::Walk, Purpose::Push]
                .map(|purpose| turn.dice.key(purpose).varied(step.into()).child(round));
            let occupied = claims.cells_of(if is_spaced { &cells } else { &[][..] }, |&cell| cell);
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

    /// Adds the choices that fleeing and seeking leave. `seen` is room to work in.
    #[inline]
    fn list(
        &self,
        row: usize,
        from: Cell,
        occupied: &Plane,
        seen: &mut Vec<Cell>,
        choices: &mut Choices,
    ) {
        let (turn, grid, sight) = (self.turn, self.turn.rules.grid, self.sights.of(row));
        let closed = turn.rules.closed_to(turn.id());
        if self.senses.is_none() && !self.sight.meets_itself(sight) {
            choices.add(row, Choice { cell: from, turn: 0, distance: 0 });
            return self.sight.offer((row, from), sight, (occupied, closed), choices);
        }
        let is_free = |cell| !occupied.get(cell) && closed.is_none_or(|it| !it.get(cell));
        seen.clear();
        seen.push(from);
        seen.extend(self.sight.cells(from, sight).filter(|&cell| is_free(cell)));
        self.narrow(row, seen);
        for &cell in &*seen {
            let distance = steps_between(grid, turn.species().directions, from, cell) as u8;
            choices.add(row, Choice { cell, turn: 0, distance });
        }
    }

    /// Leaves each cell once, and only the safest and most tempting.
    fn narrow(&self, row: usize, seen: &mut Vec<Cell>) {
        seen.sort_unstable();
        seen.dedup();
        if let Some(senses) = self.senses {
            let dislike = |&cell: &Cell| senses.dislike(self.turn, self.surroundings, row, cell);
            let least = seen.iter().map(dislike).min();
            seen.retain(|cell| Some(dislike(cell)) == least);
        }
    }
}
