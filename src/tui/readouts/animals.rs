//! Animals in words: the one that is followed, and those on the cell under the pointer.

use crate::{
    explain::{events::death, words::significant},
    model::{Animal, Field, SpeciesId, classic},
    tui::prelude::*,
};

/// Animals of a kind that are described one by one.
const MAX_LISTED: usize = 3;

pub(in crate::tui) fn title(state: &State, follower: &Follower) -> String {
    let species = state.settings().names.of_species(follower.animal.species_id());
    format!("No. {} of the {species}", follower.animal.id)
}

/// Its state, or how it died.
pub(in crate::tui) fn lines(state: &State, follower: &Follower, width: u16) -> Vec<Line<'static>> {
    let (theme, animal, cell) = (state.theme, &follower.animal, follower.animal.cell);
    let (fate, style) = match follower.status {
        Status::Unborn => ("It has yet to be born.".to_owned(), theme.quiet()),
        Status::Alive => (format!("It is alive, on the cell {cell}."), theme.page()),
        Status::Dead(tick, cause) => {
            let how = death(state.settings(), animal.species_id(), cause, animal.hunger);
            (format!("At t={tick} it {how}. Last seen on {cell}:"), theme.notice())
        }
    };
    let fact = |(name, value)| {
        Line::from(vec![Span::styled(format!("{name} "), theme.quiet()), Span::raw(value)])
    };
    let facts = facts(state, animal).into_iter().filter(|_| follower.status != Status::Unborn);
    let fate = wrapped(&fate, width).into_iter().map(|line| Line::styled(line, style));
    fate.chain(flowed(facts.map(fact), width, "")).collect()
}

/// Its age and what matters to its species, each with the value that kills it; then its attributes.
fn facts(state: &State, animal: &Animal) -> Vec<(String, String)> {
    let species = &state.settings()[animal.species_id()];
    let mut fields = [vec![Field::Age], Field::notable(species, state.settings())].concat();
    fields.dedup();
    let fact = |field: Field| {
        let number = animal.number(field);
        let value = if field.is_whole() { number.to_string() } else { rounded(number) };
        let most = field.limit(species).map(|most| format!(" of {most}"));
        (field.name().replace('_', " "), value + &most.unwrap_or_default())
    };
    let attributes =
        animal.attributes().map(|(name, value)| (name.to_owned(), significant(value, 3)));
    fields.into_iter().map(fact).chain(attributes).collect()
}

pub(in crate::tui) fn describe_cell(state: &State, cell: Cell) -> String {
    let (view, names) = (state.view(), &state.settings().names);
    if view.off_land().is_some_and(|cells| cells.get(cell)) {
        return "off the land".to_owned();
    }
    let animals = names.species_ids().rev().filter_map(|id| describe_animals(view, id, cell));
    let layers = super::legend::values_on(state, cell);
    let ground = match (view.zombies().get(cell), view.grass().get(cell)) {
        (true, _) => Some("a zombie"),
        (_, true) => Some("grass"),
        _ => layers.is_empty().then_some("bare ground"),
    };
    let zones = names.zones.iter().zip(view.zones()).filter(|(_, cells)| cells.get(cell));
    let zones = zones.map(|(name, _)| format!("in {name}"));
    animals
        .chain(ground.map(str::to_owned))
        .chain(layers)
        .chain(zones)
        .collect::<Vec<_>>()
        .join(", ")
}

/// With only what matters to their species.
fn describe_animals(view: View, id: SpeciesId, cell: Cell) -> Option<String> {
    let (settings, herd) = (view.settings(), view.herd(id));
    let rows = herd.cells().enumerate().filter(|it| it.1 == cell);
    let mut here: Vec<Animal> = rows.map(|(row, _)| herd.animal(row)).collect();
    crate::sort::by_key(&mut here, |it| std::cmp::Reverse((it.hunger, it.id)));
    let list = |name: &str, value: &dyn Fn(&Animal) -> String| {
        let values: Vec<String> = here.iter().take(MAX_LISTED).map(value).collect();
        let more = if here.len() > MAX_LISTED { "/..." } else { "" };
        format!("{name} {}{more}", values.join("/"))
    };
    let fields = Field::notable(&settings[id], settings).into_iter();
    let fields = fields.map(|field| list(field.name(), &|it| rounded(it.number(field))));
    let attributes = settings.attributes(id).iter();
    let attributes =
        attributes.map(|name| list(name, &|it| significant(it.attribute(name).unwrap_or(0.0), 3)));
    let facts: Vec<String> = fields.chain(attributes).collect();
    let (facts, names) = (facts.join(", "), &settings.names);
    Some(match (here.len(), classic::Alias::of(names.of_species(id))) {
        (0, _) => return None,
        (1, Some(kind)) => format!("a {} ({facts})", kind.singular),
        (1, None) => format!("one of the {} ({facts})", names.of_species(id)),
        (count, _) => format!("{count} {} ({facts})", names.of_species(id)),
    })
}
