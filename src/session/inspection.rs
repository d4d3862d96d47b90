//! Animals in words: the one that is followed, and those on a cell.

use super::{Follower, Status, prelude::*};
use crate::{
    explain::{
        events::death,
        words::{rounded, significant},
    },
    model::{Field, classic},
};

/// Animals of a kind that are described one by one.
const MAX_LISTED: usize = 3;

impl Follower {
    pub fn title(&self, settings: &Settings) -> String {
        let species = settings.names.of_species(self.animal.species_id());
        format!("No. {} of the {species}", self.animal.id)
    }

    /// Where it is, or how it died.
    pub fn fate(&self, settings: &Settings) -> String {
        let (animal, cell) = (&self.animal, self.animal.cell);
        match self.status {
            Status::Unborn => "It has yet to be born.".to_owned(),
            Status::Alive => format!("It is alive, on the cell {cell}."),
            Status::Dead(tick, cause) => {
                let how = death(settings, animal.species_id(), cause, animal.hunger);
                format!("At t={tick} it {how}. Last seen on {cell}:")
            }
        }
    }

    pub fn facts(&self, settings: &Settings) -> Vec<(String, String)> {
        if self.status == Status::Unborn { Vec::new() } else { facts(settings, &self.animal) }
    }
}

/// Its age and what matters to its species, each with the value that kills it; then its attributes.
fn facts(settings: &Settings, animal: &Animal) -> Vec<(String, String)> {
    let species = &settings[animal.species_id()];
    let mut fields = [vec![Field::Age], Field::notable(species, settings)].concat();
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

impl Session {
    /// All that is on a cell, in words. Empty for one that is off the grid.
    pub fn describe_cell(&self, cell: Cell) -> String {
        let (view, names) = (self.run().view(), &self.live.settings().names);
        if view.grid().size.check(cell).is_err() {
            return String::new();
        } else if view.off_land().is_some_and(|cells| cells.get(cell)) {
            return "off the land".to_owned();
        }
        let animals = names.species_ids().rev().filter_map(|id| describe_animals(view, id, cell));
        let layers = self.values_on(cell);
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

    /// Such as `forest 3 (burnt)` or `scent 12.3`, for each layer that is shown, the topmost first.
    fn values_on(&self, cell: Cell) -> Vec<String> {
        let view = self.run().view();
        let at = usize::from(cell.y) * view.grid().size.width() + usize::from(cell.x);
        let layers = self.colouring().scheme(view).layers.into_iter().rev();
        layers.map(|(place, scale)| scale.describe(view.layer(place)[at])).collect()
    }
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
