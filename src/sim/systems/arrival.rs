use crate::sim::{founders::founders, prelude::*};

/// Plenty of a species' first food draws in one of it, which appears anywhere.
pub(in crate::sim) fn arrival(
    context: Res<Context>,
    surroundings: Surroundings,
    mut births: Births,
) {
    let Context { rules, dice, .. } = &*context;
    let mut arrived: Vec<Population> = Vec::new();
    for (id, species) in rules.settings.each_species() {
        let Some((food, plenty)) = species.attractant() else { continue };
        if surroundings.count(food) + usize::from(arrived.contains(&food)) <= plenty as usize {
            continue;
        }
        let number = arrived.len() as u64;
        if let Some(cell) = dice.key(Purpose::Arrival).spot(number, &rules.open_region(id, None)) {
            let newcomer = founders(species, dice, births.census.next_id + number, vec![cell]);
            births.add(id, newcomer, Event::Arrived);
            arrived.push(id.into());
        }
    }
}
