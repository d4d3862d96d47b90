//! What is on the cell under the pointer or cursor.

use crate::{
    explain::words::rounded,
    grid::Cell,
    model::{Animal, SpeciesId, classic},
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
    if !state.herd(id).cells().any(|place| place == cell) {
        return None;
    }
    let (species, names) = (&state.settings()[id], &state.settings().names);
    let mut here: Vec<Animal> = state.herd(id).animals().filter(|it| it.cell == cell).collect();
    here.sort_unstable_by_key(|it| std::cmp::Reverse((it.hunger, it.loneliness, it.id)));
    let list = |label: &str, value: &dyn Fn(&Animal) -> f64| {
        let values = here.iter().take(MAX_LISTED).map(|it| rounded(value(it)));
        let more = if here.len() > MAX_LISTED { "/..." } else { "" };
        format!("{label} {}{more}", values.collect::<Vec<_>>().join("/"))
    };
    let has_energy = species.gains_energy() || species.spends_energy();
    let facts = [
        has_energy.then(|| list("energy", &|it| it.energy)),
        Some(list("hunger", &|it| it.hunger.into())),
        species.company_radius().map(|_| list("loneliness", &|it| it.loneliness.into())),
        (species.max_age.is_set() || species.breed_age.0 > 0)
            .then(|| list("age", &|it| it.age.into())),
    ];
    let traits = species.evolving().map(|it| {
        list(it.key(), &|animal| {
            [animal.speed, animal.vision, animal.birth_chance, animal.breed_energy][it as usize]
        })
    });
    let facts = facts.into_iter().flatten().chain(traits).collect::<Vec<_>>().join(", ");
    Some(match (here.len(), classic::Alias::of(names.of_species(id))) {
        (1, Some(kind)) => format!("a {} ({facts})", kind.singular),
        (1, None) => format!("one of the {} ({facts})", names.of_species(id)),
        (count, _) => format!("{count} {} ({facts})", names.of_species(id)),
    })
}
