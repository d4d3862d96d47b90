//! What a model has, and how large and long it is.

use super::{Markdown, Odd};
use crate::{
    explain::{
        explanation::topics,
        words::{capitalised, counted, listed},
    },
    model::{Field, Owner, Population, Setting, Species, SpeciesId},
};

impl Odd<'_> {
    pub(super) fn entities(&self, page: &mut Markdown) {
        let names = &self.settings().names;
        let animals = format!("individual animals ({})", listed(&names.species, "and"));
        let kinds = [&animals, "the square cells of a grid", "the world as a whole"];
        let kinds = &kinds[usize::from(self.living().next().is_none())..];
        page.paragraph(&format!("The entities are {}.", listed(kinds, "and")));
        let animals = self.living().flat_map(|id| self.of_animals(id));
        let rows = animals.chain(self.of_cells()).chain(self.of_world());
        page.table(["Entity", "State variable", "Meaning"], rows);
        self.scales(page);
    }

    pub(super) fn living(&self) -> impl Iterator<Item = SpeciesId> {
        self.settings().names.species_ids().filter(|&id| self.can_have(id.into()))
    }

    /// Zombies and the classic species are in every scenario, but often can never appear.
    pub(super) fn can_have(&self, population: Population) -> bool {
        let settings = self.settings();
        let is_edited = self
            .run
            .is_some_and(|run| !(run.edits_made().is_empty() && run.edits_due().is_empty()));
        let mut placed = self.start.agents.iter().map(|agent| agent.1);
        match population {
            Population::Species(_) => {
                let is_drawn_in =
                    |it: &Species| it.attractant().is_some_and(|it| it.0 == Population::Grass);
                settings.declares_species
                    || is_edited
                    || !settings.interventions.is_empty()
                    || placed.any(|it| it != Population::Zombies)
                    || settings.any_species(|it| {
                        it.count.is_possible() || it.arrivals.is_possible() || is_drawn_in(it)
                    })
            }
            _ if settings.names.lacks_grass => false,
            Population::Grass => true,
            Population::Zombies => {
                let mut changes = settings.interventions.iter().flat_map(|it| &it.set.0);
                is_edited
                    || settings.zombies.rise_chance.is_possible()
                    || placed.any(|it| it == population)
                    || changes.any(|change| change.0 == Setting::RISE_CHANCE)
            }
        }
    }

    fn of_animals(&self, id: SpeciesId) -> Vec<[String; 3]> {
        let settings = self.settings();
        let row = |name: &str, meaning: &str| {
            [capitalised(settings.names.of_species(id)), name.to_owned(), meaning.to_owned()]
        };
        let fields = Field::ALL.iter().filter(|it| it.is_kept(&settings[id], settings));
        let fields = fields.map(|&it| row(&format!("`{}`", it.name()), meaning(it)));
        let own = settings.attributes(id).iter().zip(&settings[id].attributes).map(|(name, it)| {
            let kind =
                if it.next.is_given() { "changes in each tick" } else { "is fixed for life" };
            row(&format!("`{name}`"), &format!("A number of its own, which {kind}"))
        });
        [row("`x`, `y`", "The cell that it stands on")]
            .into_iter()
            .chain(fields)
            .chain(own)
            .collect()
    }

    fn of_cells(&self) -> Vec<[String; 3]> {
        let settings = self.settings();
        let row = |name: &str, meaning: &str| ["Cells", name, meaning].map(str::to_owned);
        let mut rows = vec![row("`x`, `y`", "Its column and row, from 0 at the top left")];
        let cover = [
            (self.can_have(Population::Grass), row("`grass`", "Whether it has grass")),
            (
                settings.grass.regrow_after.is_set(),
                row("Bare time", "Ticks since it lost its grass"),
            ),
            (self.can_have(Population::Zombies), row("`zombies`", "Whether a zombie has it")),
        ];
        rows.extend(cover.into_iter().filter(|it| it.0).map(|it| it.1));
        for (name, it) in settings.names.layers.iter().zip(&settings.layers) {
            let is_used = settings.any_species(|species| {
                species.eats.0.iter().any(|food| settings.names.of_food(food.0) == name)
                    || species.leaves.0.iter().any(|left| settings.names.layers[left.0.0] == *name)
            });
            let kind = match &it.classes.0[..] {
                [] => "A number".to_owned(),
                classes => format!("One of {}, counted from 0", listed(classes, "and")),
            };
            let when = if it.changes() || is_used { "which changes" } else { "which is fixed" };
            rows.push(row(&format!("`{name}`"), &format!("{kind}, {when}")));
        }
        let zones = settings.names.zones.iter();
        rows.extend(zones.map(|name| row(&format!("`{name}`"), "Whether it lies in this zone")));
        rows
    }

    fn of_world(&self) -> Vec<[String; 3]> {
        let row = |name: &str, meaning: &str| {
            ["The world".to_owned(), format!("`{name}`"), meaning.to_owned()]
        };
        let globals = self.settings().names.globals.iter().map(|it| row(it, "One number for all"));
        [row("tick", "The time")].into_iter().chain(globals).collect()
    }

    fn scales(&self, page: &mut Markdown) {
        let (start, size) = (self.start, self.start.size());
        let mut said =
            Vec::from_iter(topics(start, Owner::Top).into_iter().take(2).map(|it| it.text));
        let off_land = start.off_land().map(|cells| cells.count());
        said.extend(off_land.map(|off| {
            format!("Of the cells, {} are land, and nothing enters the others.", size.cells() - off)
        }));
        said.extend(start.place.as_ref().map(|place| {
            format!("A cell is {} by {} in the units of the maps.", place.cell[0], place.cell[1])
        }));
        let length = self.ticks.map(|it| format!(", and a run lasts {}", counted(it, "tick")));
        said.push(format!(
            "Time passes in equal steps, called ticks{}.",
            length.unwrap_or_default()
        ));
        page.paragraph(&said.join(" "));
        page.gap("Say what length a cell and what time a tick stand for, and give the units of the state variables.");
    }
}

fn meaning(field: Field) -> &'static str {
    match field {
        Field::Age => "Ticks that it has lived",
        Field::Energy => "Its store of energy",
        Field::Hunger => "Ticks since it last ate",
        Field::Loneliness => "Ticks since it last had company",
        Field::Heading => "The direction of its last step",
        Field::Speed => "Its steps a tick, which it inherits",
        Field::Vision => "How many steps far it sees, which it inherits",
        Field::BirthChance => "Its chance of a litter, which it inherits",
        Field::BreedEnergy => "The energy that it needs for a litter, which it inherits",
        Field::Meal => "What it ate in its last turn",
    }
}
