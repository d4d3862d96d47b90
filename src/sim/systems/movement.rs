use crate::{
    grid::{Direction, Directions},
    sim::{
        choices::{Choice, Choices, Judge},
        lottery::Rivals,
        prelude::*,
        senses::{Rounded, Senses},
        steps::{DirectionPicker, OpenDirections},
        surroundings::PositionsMut,
        turn::StepsTaken,
    },
};

/// Every animal takes its steps: away from what it flees, towards what it seeks, to what it prefers,
/// and otherwise at random.
pub(in crate::sim) fn movement(
    turn: Turn,
    herds: Herds<(&Id, Option<&Speed>, Option<&Vision>)>,
    mut map: ParamSet<(Surroundings, PositionsMut)>,
    mut taken: ResMut<StepsTaken>,
    mut scratch: ResMut<Scratch>,
) {
    let (id, species, grid) = (turn.id(), turn.species(), turn.rules.grid);
    let (ids, speeds, visions) = herds.acting(id);
    let paces = Rounded::draw(&turn.dice, Purpose::Pace, ids, speeds, turn.value(&species.speed));
    let senses = species.has_aims().then(|| Senses::of(&turn, &map.p0(), ids, visions)).flatten();
    taken.0 = vec![0; if species.step_cost.0 > 0.0 { ids.len() } else { 0 }];

    for step in 0..paces.most() {
        let surroundings = map.p0();
        let picker = DirectionPicker::new(&turn, step, ids, surroundings.headings(&turn));
        let mut picks =
            pick_directions(&turn, &surroundings, picker, step, &paces, senses.as_ref());
        if species.one_per_cell {
            let walkers = (ids, surroundings.positions.acting(id));
            hold_back_rivals(&turn, walkers, step, &mut picks, &mut scratch);
        }
        let mut walkers = map.p1();
        let (positions, headings) = walkers.of_acting(id);
        parallel::zip(positions, &picks, move |at, &pick| at.0 = grid.step(at.0, pick));
        parallel::zip(&mut taken.0, &picks, |steps, pick| *steps += u8::from(pick.is_some()));
        remember(&turn, headings, &picks);
    }
}

fn pick_directions(
    turn: &Turn,
    surroundings: &Surroundings,
    picker: DirectionPicker,
    step: u8,
    paces: &Rounded,
    senses: Option<&Senses>,
) -> Vec<Direction> {
    let (positions, open) = (
        surroundings.positions.acting(turn.id()),
        OpenDirections::of(&turn.rules, turn.id(), surroundings),
    );
    let mut picks = vec![Direction::NONE; positions.len()];
    let is_choosy = turn.species().prefers.formula().is_some();
    if open.has_no_obstacles() && senses.is_none() && !is_choosy && paces.all_exceed(step) {
        // Only those beside a wall lack any choice, and the others can pick many at a time.
        picker.pick_freely(turn.species().directions, &mut picks);
        for row in open.beside_walls(positions) {
            picks[row] = picker.pick(row, open.at(positions[row].0));
        }
        return picks;
    }
    let mut choices = open.at_each(positions);
    if let Some(senses) = senses {
        senses.narrow(turn, surroundings, positions, &mut choices);
    }
    if is_choosy {
        let walkers = (0..positions.len()).filter(|&row| step < paces.of(row));
        choices = preferred(turn, surroundings, (picker, step), walkers, &choices);
    }
    let choices = &choices[..];
    parallel::update(
        &mut picks,
        #[inline(always)]
        move |row, pick| {
            *pick = picker.pick(row, choices[row] & Directions::all_if(step < paces.of(row)));
        },
    );
    picks
}

/// Of each walker's choices, those with the best score.
fn preferred(
    turn: &Turn,
    surroundings: &Surroundings,
    (picker, step): (DirectionPicker, u8),
    walkers: impl Iterator<Item = usize>,
    choices: &[Directions],
) -> Vec<Directions> {
    let (formulas, positions) =
        (surroundings.formulas(turn), surroundings.positions.acting(turn.id()));
    let grid = turn.rules.grid;
    let list = |row: usize, list: &mut Choices| {
        let (from, heading) = (positions[row].0, picker.heading(row));
        let choice =
            |way| Choice { cell: grid.step(from, way), turn: heading.angle(way), distance: 1 };
        choices[row].iter().for_each(|way| list.add(row, choice(way)));
    };
    let mut best = vec![Directions::NONE; choices.len()];
    let mut judge = Judge::new(turn, &formulas, surroundings.acting(turn), step, 8);
    judge.favourites(walkers, list, |row, places, _| {
        best[row] = places.iter().fold(Directions::NONE, |all, &it| all.with(choices[row].nth(it)));
    });
    best
}

/// Of those that picked the same cell, only one goes.
fn hold_back_rivals(
    turn: &Turn,
    (ids, positions): (&[Id], &[Position]),
    step: u8,
    picks: &mut [Direction],
    scratch: &mut Scratch,
) {
    let (grid, key, wishes) =
        (turn.rules.grid, turn.dice.key(Purpose::Push).varied(step.into()), &*picks);
    let rivals = Rivals {
        size: grid.size,
        rows: Selection::of(wishes, |pick| pick.is_some()),
        cell: move |row: usize| grid.step(positions[row].0, wishes[row]),
        draw: move |row: usize| key.draw(ids[row].0),
    };
    let winners = rivals.winners(&mut scratch.claims);
    winners.update(picks, |pick, goes| *pick = if goes { *pick } else { Direction::NONE });
}

/// One that stayed keeps its direction.
fn remember(turn: &Turn, headings: &mut [Heading], picks: &[Direction]) {
    let is_kept = turn.rules.keeps_directions;
    parallel::zip(headings, picks, move |heading, &pick| {
        let after_step = if is_kept { pick } else { Direction::NONE };
        heading.0 = if pick.is_some() { after_step } else { heading.0 };
    });
}
