use crate::sim::prelude::*;

/// Each global takes its next value, from its data or its formula.
pub(in crate::sim) fn globals(
    context: Res<Context>,
    mut world: ParamSet<(Surroundings, ResMut<Ground>)>,
) {
    for (place, global) in context.rules.settings.globals.iter().enumerate() {
        let next =
            global.next.is_given().then(|| world.p0().formulas(&context).number(&global.next));
        if let Some(value) = global.datum(context.dice.tick).or(next) {
            world.p1().globals[place] = value;
        }
    }
}
