use crate::{
    model::{Chance, OrFormula},
    sim::{founders::complete_attributes, prelude::*},
};

/// Animals turn into other species: by meeting one that `infects` them, or else by themselves.
pub(in crate::sim) fn species_change(
    context: Res<Context>,
    surroundings: Surroundings,
    mut deaths: Deaths,
    mut births: Births,
) {
    let Context { rules, dice, .. } = &*context;
    let (settings, formulas) = (&rules.settings, surroundings.formulas(&context));
    for from in settings.names.species_ids() {
        let mut changes = possible_changes(rules, from).peekable();
        if changes.peek().is_none() || !surroundings.has_any(from.into()) {
            continue;
        }
        let herd = &surroundings.animals.herd(from, settings);
        let mut unchanged = Selection::all(herd.ids().len());
        for (purpose, to, chance) in changes {
            let each = chance
                .formula()
                .map(|it| formulas.work_out(it, Whom::Animals(&formulas.living(from))));
            let chance = each.as_deref().map_or(Values::all(chance.number()), Values::each);
            let key = dice.key(purpose).varied(to.index());
            let carriers = matches!(purpose, Purpose::Infect).then(|| surroundings.cells_of(to));
            let changing = unchanged.clone().filter(move |row| {
                carriers.is_none_or(|carriers| carriers.get(herd.cell(row)))
                    && key.passes(herd.id(row), chance.at(row))
                    && rules.is_open(herd.cell(row), to)
            });
            let mut changed = herd.copy(changing.map(|row| row).into_iter());
            changed.change_species(settings, from, to);
            complete_attributes(&formulas, to, &mut changed, &[]);
            births.add(to, changed, Event::Gained);
            unchanged.remove(&changing);
            deaths.kill(from, changing, Event::Lost);
        }
    }
}

/// In the order in which they are tried.
fn possible_changes(
    rules: &Rules,
    from: SpeciesId,
) -> impl Iterator<Item = (Purpose, SpeciesId, &OrFormula<Chance>)> {
    let caught = rules.settings.each_species().filter_map(move |(carrier, species)| {
        Some((Purpose::Infect, carrier, species.infects.get(from)?))
    });
    let own = rules.settings[from].becomes.0.iter().map(|(to, it)| (Purpose::Change, *to, it));
    caught.chain(own).filter(|change| change.2.is_possible())
}
