//! A species in words.

use super::{
    Topic,
    words::{counted, listed, names, with_chance},
};
use crate::model::{Breeding, Population, Scenario, Settings, Species, SpeciesId, Trait};

pub(super) fn species(scenario: &Scenario, id: SpeciesId) -> Vec<Topic> {
    let settings = &*scenario.settings;
    let it = Describer { settings, species: &settings[id] };
    let placed = scenario.agents.iter().filter(|agent| agent.1 == id.into()).count();
    let [hunger, old_age, accident, loneliness] = deaths(&settings[id]);
    let crowding = "None steps or is born where another of them stands.";
    let crowding = settings[id].one_per_cell.then(|| crowding.to_owned());
    vec![
        Topic::start(it.start(placed)),
        Topic::rule(it.movement()),
        Topic::optional(it.sight(), "They do not look where they go."),
        Topic::optional(crowding, "Any number of them can share a cell."),
        Topic::rule(it.feeding()),
        Topic::optional(it.energy(), "They need no energy."),
        Topic::optional(hunger, "They can go without a meal for any time."),
        Topic::optional(old_age, "They do not die of old age."),
        Topic::optional(accident, "They do not die by chance."),
        Topic::optional(loneliness, "They do not need company."),
        Topic::rule(it.breeding()),
        Topic::optional(it.evolution(), "They do not evolve."),
        Topic::optional(it.arrival(), "None arrives from outside."),
        Topic::optional(it.infection(), "They infect no others."),
        Topic::optional(it.change(), "They do not turn into others."),
    ]
}

/// By hunger, old age, chance and loneliness.
fn deaths(it: &Species) -> [Option<String>; 4] {
    let ticks = |limit| counted(limit, "tick");
    let chance = it.death_chance.is_possible().then(|| with_chance(it.death_chance));
    [
        it.starve_after.0.map(|it| format!("They starve after {} without a meal.", ticks(it))),
        it.max_age.0.map(|age| format!("They die at the age of {}.", ticks(age))),
        chance.map(|chance| format!("In each tick, each one dies{chance}.")),
        it.max_lonely.0.zip(it.company_radius()).map(|(limit, radius)| {
            let (time, cells) = (ticks(limit), counted(radius, "cell"));
            format!("They die of loneliness after more than {time} with no other within {cells}.")
        }),
    ]
}

/// Says so if a species that is there at the start can last without food, as classic ones can.
pub(super) fn life_without_food(scenario: &Scenario, id: SpeciesId) -> Option<String> {
    let (names, it) = (&scenario.settings.names, &scenario.settings[id]);
    let is_there = it.count.0 > 0 || scenario.agents.iter().any(|agent| agent.1 == id.into());
    let outlives_birth = it.starve_after.0.is_some_and(|ticks| ticks > 1) && !it.spends_energy();
    let breeds_unfed = it.breeds(Breeding::Neighbours) && !it.fed_parents && !it.eats.0.is_empty();
    (is_there && breeds_unfed && outlives_birth).then(|| {
        format!(
            "The {} can go on with no {} at all: parents need not have eaten, and the young \
             become parents before they starve.",
            names.of_species(id),
            listed(it.eats.0.iter().map(|food| names.of(food.0)), "or")
        )
    })
}

/// Each method words one topic, or gives `None` if the species has no such rule.
struct Describer<'a> {
    settings: &'a Settings,
    species: &'a Species,
}

impl Describer<'_> {
    fn name(&self, population: impl Into<Population>) -> &str {
        self.settings.names.of(population.into())
    }

    /// Says so if the setting is only where evolution begins.
    fn at_first(&self, feature: Trait) -> &'static str {
        if self.species.does_evolve(feature) { " (at first)" } else { "" }
    }

    fn start(&self, placed: usize) -> String {
        let scattered = self.species.count.0 as usize;
        let ages = if self.species.max_age.is_set() { " and of random ages" } else { "" };
        let groups =
            [(scattered, format!("on random cells{ages}")), (placed, "on given cells".into())];
        let groups = groups.iter().filter(|it| it.0 > 0).map(|(n, place)| format!("{n}, {place}"));
        match groups.reduce(|all, next| format!("{all}, and {next}")) {
            None => "There are none at the start.".to_owned(),
            Some(groups) => format!("The start has {groups}."),
        }
    }

    fn movement(&self) -> String {
        let it = self.species;
        if !it.may_have(Trait::Speed) {
            return "They do not move.".to_owned();
        }
        let average = if it.speed.0.fract() > 0.0 { " on average" } else { "" };
        let (steps, at_first) = (counted(it.speed, "step"), self.at_first(Trait::Speed));
        let how = if self.sight().is_some() { "" } else { "at random " };
        let straight = match it.straight_chance.is_possible() {
            true => format!(" A step goes the way of the last{}.", with_chance(it.straight_chance)),
            false => String::new(),
        };
        format!(
            "Each takes {steps} a tick{average}{at_first}, {how}to one of the {} cells beside it.{straight}",
            it.directions
        )
    }

    fn sight(&self) -> Option<String> {
        let it = self.species;
        let aims = match (names(self.settings, &it.flees.0), names(self.settings, &it.seeks.0)) {
            (Some(feared), Some(wanted)) => format!("away from {feared} or else towards {wanted}"),
            (Some(feared), None) => format!("away from {feared}"),
            (None, wanted) => format!("towards {}", wanted?),
        };
        let (steps, at_first) = (counted(it.vision, "step"), self.at_first(Trait::Vision));
        (it.may_have(Trait::Vision) && it.may_have(Trait::Speed)).then(|| {
            format!("They see {steps} far{at_first}, and move {aims}. Ties are settled at random.")
        })
    }

    fn feeding(&self) -> String {
        let foods = self.species.eats.0.iter().map(|&(food, gain)| match gain.0 > 0.0 {
            true => format!("{} (for {gain} energy)", self.name(food)),
            false => self.name(food).to_owned(),
        });
        let sharing = match self.species.shares_food {
            true => "All of them on the cell eat, and take all of that food there.",
            false => "A meal feeds only one of them, and each has at most one in a tick.",
        };
        match foods.reduce(|all, next| format!("{all} or else {next}")) {
            None => "They eat nothing.".to_owned(),
            Some(foods) => format!("They eat {foods} on the cell where they stop. {sharing}"),
        }
    }

    fn energy(&self) -> Option<String> {
        let it = self.species;
        let costs = [
            (it.cost, "in each tick"),
            (it.step_cost, "on each step"),
            (it.vision_cost, "in each tick for each step that it sees"),
        ];
        let costs = costs.iter().filter(|it| it.0.0 > 0.0).map(|(cost, on)| format!("{cost} {on}"));
        let spending = match it.spends_energy() {
            true => format!(" Each spends {}, and starves below 0.", listed(costs, "and")),
            false => String::new(),
        };
        let most = match it.max_energy.0.is_finite() {
            true => format!(" It stores at most {}.", it.max_energy),
            false => String::new(),
        };
        let first = it.energy.to_string().replace("..", " to ");
        (it.spends_energy() || it.gains_energy())
            .then(|| format!("One with no parent begins with {first} energy.{spending}{most}"))
    }

    fn breeding(&self) -> String {
        let it = self.species;
        if it.breeds(Breeding::Single) {
            return self.litters();
        } else if !it.breeds(Breeding::Neighbours) {
            return "They do not breed.".to_owned();
        }
        let fed = if it.fed_parents { " Only those that have just eaten count." } else { "" };
        format!(
            "One is born on each bare, empty cell that has exactly {} of them beside it{}.{fed}",
            it.parents,
            with_chance(it.birth_chance)
        )
    }

    fn litters(&self) -> String {
        let it = self.species;
        let energy =
            format!("at least {} energy{}", it.breed_energy, self.at_first(Trait::BreedEnergy));
        let needs = [
            it.fed_parents.then(|| "just eaten".to_owned()),
            it.may_have(Trait::BreedEnergy).then_some(energy),
            (it.breed_age.0 > 0).then(|| format!("lived {}", counted(it.breed_age, "tick"))),
        ];
        let needs = listed(needs.iter().flatten().map(|need| format!("has {need}")), "and");
        let who = if needs.is_empty() { needs } else { format!(" that {needs}") };
        let place = if it.one_per_cell { " on free cells beside it" } else { "" };
        let sharing = self.energy().map(|_| " Parent and young share its energy equally.");
        let young = it.young.0.map(|young| format!(" The young are {}.", self.name(young)));
        format!(
            "In each tick, each one{who} bears {} young{place}{}{}.{}{}",
            it.litter,
            with_chance(it.birth_chance),
            self.at_first(Trait::BirthChance),
            sharing.unwrap_or_default(),
            young.unwrap_or_default()
        )
    }

    fn evolution(&self) -> Option<String> {
        let drifts = self.species.evolves.0.iter().map(|(feature, drift)| {
            format!("{}, give or take up to {drift}", feature.key().replace('_', " "))
        });
        let drifts = drifts.reduce(|all, next| format!("{all}; and their {next}"))?;
        Some(format!("They evolve. The young inherit their parent's {drifts}."))
    }

    fn arrival(&self) -> Option<String> {
        let (food, above) = self.species.attractant()?;
        let unit = if food == Population::Grass { "cells of " } else { "" };
        let amount = format!("{above} {unit}{}", self.name(food));
        Some(format!("In each tick with more than {amount}, one arrives on a random cell."))
    }

    fn infection(&self) -> Option<String> {
        let each = self.species.infects.0.iter().map(|&(other, chance)| {
            let (name, chance) = (self.name(other), with_chance(chance));
            format!(
                "Each of the {name} that shares a cell with them turns into one of them{chance}."
            )
        });
        each.reduce(|all, next| format!("{all} {next}"))
    }

    fn change(&self) -> Option<String> {
        let each = self.species.becomes.0.iter().map(|&(other, chance)| {
            let (name, chance) = (self.name(other), with_chance(chance));
            format!("In each tick, each one turns into one of the {name}{chance}.")
        });
        each.reduce(|all, next| format!("{all} {next}"))
    }
}
