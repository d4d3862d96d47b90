use crate::{formula::Window, grid::Directions, sim::prelude::*};

/// Each layer takes its next values, and then spreads.
pub(in crate::sim) fn layers(
    context: Res<Context>,
    mut world: ParamSet<(Surroundings, ResMut<Ground>)>,
) {
    let rules = &context.rules;
    for (place, layer) in rules.settings.layers.iter().enumerate() {
        if layer.next.is_given() {
            let next = world.p0().formulas(&context).read(&layer.next, Whom::Cells);
            world.p1().layers[place] = rules.on_land(next);
        }
        let share = world.p0().formulas(&context).number(&layer.diffuse);
        if share > 0.0 {
            let values = &mut world.p1().into_inner().layers[place];
            *values = rules.on_land(diffused(rules, values, share));
        }
    }
}

/// Each cell gives an eighth of its `share` to each neighbour that it has, so the total stays.
fn diffused(rules: &Rules, values: &[f64], share: f64) -> Vec<f64> {
    let (grid, width) = (rules.grid, rules.grid.size.width());
    let mut gifts = vec![0.0; values.len()];
    parallel::zip(&mut gifts, values, move |gift, value| *gift = value * share / 8.0);
    rules.off_land().into_iter().for_each(|off_land| off_land.overwrite(&mut gifts, 0.0));
    let neighbours = |cell| {
        let missing = rules.off_land().map_or(Directions::NONE, |it| grid.towards(it, cell));
        (grid.exits(cell) & !missing).len() as f64
    };
    let is_even = grid.wraps() && rules.off_land().is_none();
    let mut sums = Window::new(grid, Directions::ALL, 1).sums(&gifts);
    parallel::for_pieces(&mut sums, width, |first, piece| {
        for (row, y) in piece.chunks_exact_mut(width).zip(first..) {
            let own = values[y * width..].iter().zip(&gifts[y * width..]);
            for (x, (sum, (value, gift))) in row.iter_mut().zip(own).enumerate() {
                let given = if is_even { 8.0 } else { neighbours(Cell::at(x, y)) } * gift;
                *sum = (value - given + *sum).clamp(f64::MIN, f64::MAX);
            }
        }
    });
    sums
}
