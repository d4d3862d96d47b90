use crate::{
    formula::{Formula, Name, Prepared},
    sim::{diffusion::diffuse, prelude::*},
};

/// Each layer takes its next values, and then spreads.
pub(in crate::sim) fn layers(
    context: Res<Context>,
    mut world: ParamSet<(Surroundings, ResMut<Ground>)>,
    mut scratch: ResMut<Scratch>,
) {
    let (rules, spare) = (&context.rules, &mut scratch.numbers);
    let replace = |layer: &mut _, spare: &mut _| {
        *spare = std::mem::replace(layer, rules.on_land(std::mem::take(spare))).into_spare();
    };
    for (place, layer) in rules.settings.layers.iter().enumerate() {
        if layer.next.is_given() {
            let is_done = take_next(&world.p0().formulas(&context), place, spare);
            replace(&mut world.p1().layers[place], spare);
            if is_done {
                continue;
            }
        }
        let share = world.p0().formulas(&context).number(&layer.diffuse);
        if share > 0.0 {
            let values = &mut world.p1().into_inner().layers[place];
            diffuse(rules, &Prepared::table(rules.grid, values), share, spare);
            replace(values, spare);
        }
    }
}

/// True if they have spread as well, which saves a pass over the memory where the share is known before.
fn take_next(formulas: &Formulas, place: usize, values: &mut Vec<f64>) -> bool {
    let (rules, layer) = (formulas.rules, &formulas.rules.settings.layers[place]);
    let Some(formula) = layer.next.formula() else {
        *values = formulas.read(&layer.next, Whom::Cells);
        return false;
    };
    let next = formula.prepare(formulas, rules.grid.size.cells());
    let is_known = !layer.diffuse.formula().is_some_and(|it| it.reads(Name::Layer(place)));
    let share = if is_known {
        early_share(formulas, layer.diffuse.formula(), layer.diffuse.number())
    } else {
        0.0
    };
    let is_done = share > 0.0 && diffuse(rules, &next, share, values);
    if !is_done {
        formulas.run(formula, &next, Whom::Cells, values);
    }
    is_done
}

/// NaN if it fails, which is reported when it is read in its turn.
fn early_share(formulas: &Formulas, formula: Option<&Formula>, number: f64) -> f64 {
    formula.map_or(number, |it| formulas.read_out(it).map_or(f64::NAN, |share| share.min(1.0)))
}
