use crate::{
    grid::{Direction, Directions},
    sim::{
        lottery::Rivals,
        prelude::*,
        senses::{Rounded, Senses},
        steps::{DirectionPicker, OpenDirections},
        surroundings::PositionsMut,
        turn::StepsTaken,
    },
};

/// Every animal takes its steps: away from what it flees, towards what it seeks, and otherwise at
/// random.
pub(in crate::sim) fn movement(
    turn: Turn,
    mut herds: Herds<(&Id, Option<&mut Heading>, Option<&Speed>, Option<&Vision>)>,
    mut map: ParamSet<(Surroundings, PositionsMut)>,
    mut taken: ResMut<StepsTaken>,
    mut scratch: ResMut<Scratch>,
) {
    let (id, species, grid) = (turn.id(), turn.species(), turn.rules.grid);
    let (ids, headings, speeds, visions) = herds.acting_mut(id);
    let paces = Rounded::draw(&turn.dice, Purpose::Pace, ids, speeds, species.speed.0);
    let senses = species.has_aims().then(|| Senses::of(&turn, &map.p0(), ids, visions)).flatten();
    taken.0 = vec![0; if species.step_cost.0 > 0.0 { ids.len() } else { 0 }];

    for step in 0..paces.most() {
        let surroundings = map.p0();
        let picker = DirectionPicker::new(&turn, step, ids, headings);
        let mut picks =
            pick_directions(&turn, &surroundings, picker, step, &paces, senses.as_ref());
        if species.one_per_cell {
            let walkers = (ids, surroundings.positions.acting(id));
            hold_back_rivals(&turn, walkers, step, &mut picks, &mut scratch);
        }
        parallel::zip(map.p1().of_acting(id), &picks, move |at, &pick| {
            at.0 = grid.step(at.0, pick)
        });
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
    let (positions, open) =
        (surroundings.positions.acting(turn.id()), OpenDirections::of(turn, surroundings));
    let mut picks = vec![Direction::NONE; positions.len()];
    if open.has_no_obstacles() && senses.is_none() && paces.all_exceed(step) {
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
    let is_kept = !headings.is_empty() && turn.rules.settings.keeps_directions();
    parallel::zip(headings, picks, move |heading, &pick| {
        let after_step = if is_kept { pick } else { Direction::NONE };
        heading.0 = if pick.is_some() { after_step } else { heading.0 };
    });
}
