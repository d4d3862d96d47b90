//! What is on the cell under the pointer or cursor.

use crate::{
    explain::words::rounded,
    grid::Cell,
    model::{Animal, Field, SpeciesId, classic},
    run::View,
};

/// Animals of a kind that are described one by one.
const MAX_LISTED: usize = 3;

pub(in crate::tui) fn describe(state: View, cell: Cell) -> String {
    let names = &state.settings().names;
    let animals = names.species_ids().rev().filter_map(|id| describe_animals(state, id, cell));
    let ground = match (state.zombies().get(cell), state.grass().get(cell)) {
        (true, _) => "a zombie",
        (_, true) => "grass",
        _ => "bare ground",
    };
    let zones = names.zones.iter().zip(state.zones()).filter(|(_, cells)| cells.get(cell));
    let zones = zones.map(|(name, _)| format!("in {name}"));
    animals.chain([ground.to_owned()]).chain(zones).collect::<Vec<_>>().join(", ")
}

/// With only what matters to their species.
fn describe_animals(state: View, id: SpeciesId, cell: Cell) -> Option<String> {
    let (settings, herd) = (state.settings(), state.herd(id));
    let rows = herd.cells().enumerate().filter(|it| it.1 == cell);
    let mut here: Vec<Animal> = rows.map(|(row, _)| herd.animal(row)).collect();
    here.sort_unstable_by_key(|it| std::cmp::Reverse((it.hunger, it.id)));
    let list = |field: Field| {
        let values = here.iter().take(MAX_LISTED).map(|it| rounded(it.number(field)));
        let more = if here.len() > MAX_LISTED { "/..." } else { "" };
        format!("{} {}{more}", field.name(), values.collect::<Vec<_>>().join("/"))
    };
    let facts: Vec<String> =
        Field::notable(&settings[id], settings).into_iter().map(list).collect();
    let (facts, names) = (facts.join(", "), &settings.names);
    Some(match (here.len(), classic::Alias::of(names.of_species(id))) {
        (0, _) => return None,
        (1, Some(kind)) => format!("a {} ({facts})", kind.singular),
        (1, None) => format!("one of the {} ({facts})", names.of_species(id)),
        (count, _) => format!("{count} {} ({facts})", names.of_species(id)),
    })
}
