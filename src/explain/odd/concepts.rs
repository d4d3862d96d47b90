//! The eleven design concepts, as far as they follow from a scenario.

use super::{Markdown, Odd};
use crate::{
    explain::{
        Process,
        words::{given, listed, names},
    },
    formula::{Name, Need},
    model::{Food, Owner, Population, Setting, Species, SpeciesId, Trait, columns::Measure},
};

impl Odd<'_> {
    pub(super) fn concepts(&self, page: &mut Markdown) {
        page.heading(3, "Basic principles");
        page.gap("Name the theories and hypotheses that the model rests on.");
        page.heading(3, "Emergence");
        page.paragraph(&self.emergence());
        page.gap("Say which of the results are of interest, and how far the rules impose them.");
        self.of_individuals(page);
        page.heading(3, "Stochasticity");
        self.stochasticity(page);
        page.heading(3, "Collectives");
        page.paragraph(
            "No group has a state or rules of its own. Any herds emerge from what individuals do.",
        );
        page.heading(3, "Observation");
        self.observation(page);
    }

    /// The concepts that are told species by species.
    fn of_individuals(&self, page: &mut Markdown) {
        let has_formulas = self
            .settings()
            .formulas()
            .iter()
            .any(|it| it.is_rule() && it.owner.species().is_some());
        let mut concept = |title, say: fn(&Self, SpeciesId) -> Vec<String>, otherwise| {
            page.heading(3, title);
            let of_species = |owner| match owner {
                Owner::Species(id) if self.can_have(id.into()) => say(self, id).join(" "),
                _ => String::new(),
            };
            if !self.by_owner(page, &of_species) {
                page.paragraph(otherwise);
            }
            if has_formulas && matches!(title, "Learning" | "Prediction") {
                page.gap("Say so if a formula of the animals is meant to stand for this.");
            }
        };
        concept("Adaptation", Self::adaptation, "Nothing chooses where it goes.");
        concept("Objectives", Self::objectives, "Nothing ranks its choices by an objective.");
        concept(
            "Learning",
            Self::learning,
            "Nothing keeps a memory, or changes its rules with experience.",
        );
        concept(
            "Prediction",
            |_, _| Vec::new(),
            "No rule looks ahead: all act on the present state.",
        );
        concept("Sensing", Self::sensing, "Nothing senses more than the cells beside it.");
        concept("Interaction", Self::interaction, "No animals act on each other.");
    }

    fn emergence(&self) -> String {
        let settings = self.settings();
        let own = "The numbers of each kind, and where they are, emerge from the rules for single animals and cells.";
        let imposed = settings.names.globals.iter().chain(&settings.names.interventions);
        match listed(imposed.map(|name| format!("`{name}`")), "and") {
            none if none.is_empty() => own.to_owned(),
            imposed => format!("{own} The rules of {imposed} act on the world as a whole."),
        }
    }

    fn species(&self, id: SpeciesId) -> &Species {
        &self.settings()[id]
    }

    fn adaptation(&self, id: SpeciesId) -> Vec<String> {
        let (it, settings) = (self.species(id), self.settings());
        let can_move = it.may_have(Trait::Speed);
        let sees = it.may_have(Trait::Vision);
        let aims = [
            names(settings, &it.flees.0).filter(|_| sees).map(|it| format!("away from {it}")),
            names(settings, &it.seeks.0).filter(|_| sees).map(|it| format!("towards {it}")),
            it.prefers.is_given().then(|| "to the cells that they prefer".to_owned()),
        ];
        let aims =
            Some(listed(aims.iter().flatten(), "and")).filter(|it| can_move && !it.is_empty());
        let evolving = it.evolving().map(|it| it.key());
        let inherited = settings.attributes(id).iter().zip(&it.attributes);
        let inherited = inherited.filter(|(name, it)| {
            it.born.formula().is_some_and(|born| {
                born.uses().iter().any(|used| born.text()[used.part.clone()] == ***name)
            })
        });
        let traits = evolving.chain(inherited.map(|it| it.0.as_str())).map(|it| format!("`{it}`"));
        let traits = Some(listed(traits, "and")).filter(|it| !it.is_empty());
        let aims = aims.map(|it| format!("They move {it}."));
        let traits = traits
            .map(|it| format!("The young inherit {it} with variation, so selection can act."));
        aims.into_iter().chain(traits).collect()
    }

    fn objectives(&self, id: SpeciesId) -> Vec<String> {
        let score = given(&self.species(id).prefers);
        Vec::from_iter(score.map(|it| format!("Each goes to a cell with the highest {it}.")))
    }

    fn learning(&self, id: SpeciesId) -> Vec<String> {
        let all = self.settings().attributes(id).iter().zip(&self.species(id).attributes);
        let changing = all.filter(|it| it.1.next.is_given()).map(|it| format!("`{}`", it.0));
        let changing = Some(listed(changing, "and")).filter(|it| !it.is_empty());
        Vec::from_iter(changing.map(|it| {
            format!("Their rules are fixed, but what befalls them can change their {it}.")
        }))
    }

    fn sensing(&self, id: SpeciesId) -> Vec<String> {
        let (it, settings) = (self.species(id), self.settings());
        let sight = (it.may_have(Trait::Vision) && (it.has_aims() || it.does_jump())).then(|| {
            format!("They see as many steps far as their vision, `{}`, without error.", it.vision)
        });
        let mate = it
            .mate
            .is_given()
            .then(|| format!("They find mates up to {} cells away.", it.mate_radius.0));
        let company =
            it.company_radius().map(|it| format!("They notice company up to {it} cells away."));
        let mut read = Vec::new();
        for stated in
            settings.formulas().iter().filter(|it| it.is_rule() && it.owner.species() == Some(id))
        {
            for used in stated.formula.uses() {
                let name = match used.need {
                    Need::Name(Name::Pi | Name::Width | Name::Height | Name::Parameter(_)) => {
                        continue;
                    }
                    Need::Name(_) => format!("`{}`", &stated.formula.text()[used.part.clone()]),
                    Need::Herd(herd) => {
                        format!("the population of {}", settings.names.species[herd])
                    }
                    Need::Place | Need::Draw => continue,
                };
                read.extend((!read.contains(&name)).then_some(name));
            }
        }
        let read =
            (!read.is_empty()).then(|| format!("Their formulas read {}.", listed(read, "and")));
        [sight, mate, company, read].into_iter().flatten().collect()
    }

    fn interaction(&self, id: SpeciesId) -> Vec<String> {
        let (it, names) = (self.species(id), &self.settings().names);
        let foods = |is_prey: bool| {
            let foods = it.eats.0.iter().filter(|food| matches!(food.0, Food::Prey(_)) == is_prey);
            listed(foods.map(|food| names.of_food(food.0)), "and")
        };
        let parts = [
            ("They prey on {}.", foods(true)),
            ("They compete for {}.", foods(false)),
            (
                "They infect {}.",
                listed(it.infects.0.iter().map(|it| names.of_species(it.0)), "and"),
            ),
            (
                "They add to the {}.",
                listed(it.leaves.0.iter().map(|it| &names.layers[it.0.0]), "and"),
            ),
        ];
        let needs_another = it.mate.is_given() || it.breeds_between_neighbours();
        let flags = [
            (needs_another, "They need each other to breed."),
            (it.max_lonely.is_set(), "They need company."),
            (it.one_per_cell, "They compete for room."),
        ];
        let parts =
            parts.into_iter().filter(|it| !it.1.is_empty()).map(|it| it.0.replace("{}", &it.1));
        parts.chain(flags.into_iter().filter(|it| it.0).map(|it| it.1.to_owned())).collect()
    }

    fn stochasticity(&self, page: &mut Markdown) {
        let settings = self.settings();
        let is_there = |owner: Owner| match owner {
            Owner::Zombies => self.can_have(Population::Zombies),
            _ => owner.species().is_none_or(|id| self.can_have(id.into())),
        };
        let is_random = |it: &Setting| {
            let is_chance = it.field.name.ends_with("_chance")
                || it.field.name == "density" && self.start.grass.is_none()
                || matches!(it.field.name, "infects" | "becomes" | "evolves") && it.entry.is_some();
            let draws = settings
                .formula(it)
                .is_some_and(|it| it.uses().iter().any(|it| it.need == Need::Draw));
            is_there(it.owner) && (draws || is_chance && !matches!(&*settings.text(it), "0" | "1"))
        };
        let keys = settings.all_with_entries().filter(is_random).map(|it| format!("`{}`", it.key));
        let keys = Some(listed(keys, "and")).filter(|it| !it.is_empty());
        let has_animals = self.living().next().is_some();
        let all = [
            has_animals.then(|| "Where animals are put down, unless their cells are given, and every tie among equal choices or rivals for a meal.".to_owned()),
            (!settings.rivals().is_empty()).then(|| "The order of turns among species that share a food.".to_owned()),
            settings.interventions.iter().any(|it| it.remove.or(it.add).is_some())
                .then(|| "What an intervention removes, and where it adds.".to_owned()),
            settings.grass.patches.0.map(|_| "Where the grass starts.".to_owned()),
            keys.map(|it| format!("The chances and draws of {it}.")),
        ];
        if all.iter().all(Option::is_none) {
            return page.paragraph("Nothing is left to chance.");
        }
        page.paragraph("A seed gives the same run on every machine. These are random:");
        page.list("-", all.into_iter().flatten().map(|it| (0, it)));
    }

    fn observation(&self, page: &mut Markdown) {
        let settings = self.settings();
        let columns =
            Measure::all(settings).filter(|it| it.population().is_none_or(|it| self.can_have(it)));
        let columns = listed(columns.map(|it| format!("`{}`", it.name(settings))), "and");
        page.paragraph(&format!(
            "After each tick these can be recorded, without error: {columns}. So can births and \
             deaths by cause, and the state of every animal."
        ));
        self.by_owner(page, &|owner| match owner {
            Owner::Measure(_) => self.said(owner, Process::Own),
            _ => String::new(),
        });
    }
}
