//! A species in words.

use super::{
    Process, Topic,
    words::{counted, given, listed, names, quoted, with_chance},
};
use crate::model::{
    Bite, Breeding, Food, Jumps, Population, Scenario, Settings, Species, SpeciesId, Trait,
};

pub(super) fn species(scenario: &Scenario, id: SpeciesId) -> Vec<Topic> {
    let settings = &*scenario.settings;
    let it = Describer { settings, species: &settings[id] };
    let placed = scenario.agents.iter().filter(|agent| agent.1 == id.into()).count();
    let [hunger, old_age, accident, loneliness] = deaths(&settings[id]);
    let crowding = "None steps or is born where another of them stands.";
    let crowding = settings[id].one_per_cell.then(|| crowding.to_owned());
    vec![
        Topic::start(it.start(placed)),
        Topic::optional(it.scattering(), "They are put down on any cell alike.").of(Process::Start),
        Topic::rule(it.movement()).of(Process::Movement),
        Topic::optional(it.sight(), "They do not look where they go.").of(Process::Movement),
        Topic::optional(it.preference(), "They prefer no cell to another.").of(Process::Movement),
        Topic::optional(crowding, "Any number of them can share a cell.").of(Process::Movement),
        Topic::rule(it.feeding()).of(Process::Feeding),
        Topic::optional(it.leavings(), "They leave nothing behind.").of(Process::Leaving),
        Topic::optional(it.energy(), "They need no energy.").of(Process::Hunger),
        Topic::optional(hunger, "They can go without a meal for any time.").of(Process::Hunger),
        Topic::optional(old_age, "They do not die of old age.").of(Process::Mortality),
        Topic::optional(accident, "They do not die by chance.").of(Process::Mortality),
        Topic::optional(loneliness, "They do not need company.").of(Process::Loneliness),
        Topic::rule(it.breeding()).of(Process::Breeding),
        Topic::optional(it.mating(), "They need no mate.").of(Process::Breeding),
        Topic::optional(it.evolution(), "They do not evolve.").of(Process::Breeding),
        Topic::optional(it.arrival(), "None arrives from outside.").of(Process::Arrival),
        Topic::optional(it.infection(), "They infect no others.").of(Process::Change),
        Topic::optional(it.change(), "They do not turn into others.").of(Process::Change),
    ]
}

/// By hunger, old age, chance and loneliness.
fn deaths(it: &Species) -> [Option<String>; 4] {
    let ticks = |limit| counted(limit, "tick");
    let chance = it.death_chance.is_possible().then(|| with_chance(&it.death_chance));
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
    let is_there =
        it.count.is_possible() || scenario.agents.iter().any(|agent| agent.1 == id.into());
    let outlives_birth = it.starve_after.0.is_some_and(|ticks| ticks > 1) && !it.spends_energy();
    let breeds_unfed = it.breeds(Breeding::Neighbours) && !it.fed_parents && !it.eats.0.is_empty();
    (is_there && breeds_unfed && outlives_birth).then(|| {
        format!(
            "The {} can go on with no {} at all: parents need not have eaten, and the young \
             become parents before they starve.",
            names.of_species(id),
            listed(it.eats.0.iter().map(|food| names.of_food(food.0)), "or")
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
        let count = &self.species.count;
        let ages = if self.species.max_age.is_set() { " and of random ages" } else { "" };
        let groups = [
            count.is_possible().then(|| format!("{}, on random cells{ages}", quoted(count))),
            (placed > 0).then(|| format!("{placed}, on given cells")),
        ];
        let groups = groups.into_iter().flatten();
        match groups.reduce(|all, next| format!("{all}, and {next}")) {
            None => "There are none at the start.".to_owned(),
            Some(groups) => format!("The start has {groups}."),
        }
    }

    fn scattering(&self) -> Option<String> {
        let weight = given(&self.species.scatter_on)?;
        Some(format!("When one is put down at random, each cell has the weight {weight}."))
    }

    fn preference(&self) -> Option<String> {
        let score = given(&self.species.prefers)?;
        Some(format!("Of the cells that it could go to, each takes one with the highest {score}."))
    }

    fn movement(&self) -> String {
        let it = self.species;
        if !it.may_have(Trait::Speed) {
            return "They do not move.".to_owned();
        }
        let average = if it.speed.number().fract() > 0.0 { " on average" } else { "" };
        let (steps, at_first) = (counted(quoted(&it.speed), "step"), self.at_first(Trait::Speed));
        if it.does_jump() {
            let (jumps, reach) =
                (counted(quoted(&it.speed), "jump"), counted(quoted(&it.vision), "step"));
            let how = match it.jumps {
                Jumps::Lines => format!(", straight along one of its {} directions", it.directions),
                _ => String::new(),
            };
            return format!(
                "Each makes {jumps} a tick{average}{at_first}, to its own cell or any within {reach}{how}."
            );
        }
        let how = if self.sight().is_some() || it.prefers.is_given() { "" } else { "at random " };
        let straight = match it.straight_chance.is_possible() {
            true => {
                format!(" A step goes the way of the last{}.", with_chance(&it.straight_chance))
            }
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
        let (steps, at_first) = (counted(quoted(&it.vision), "step"), self.at_first(Trait::Vision));
        (it.may_have(Trait::Vision) && it.may_have(Trait::Speed)).then(|| {
            format!("They see {steps} far{at_first}, and move {aims}. Ties are settled at random.")
        })
    }

    fn feeding(&self) -> String {
        let (it, names) = (self.species, &self.settings.names);
        let foods = it.eats.0.iter().map(|(food, gain)| match (names.of_food(*food), food) {
            (name, _) if !gain.is_possible() => name.to_owned(),
            (name, Food::Layer(_)) => format!("{name} (for {} energy a unit)", quoted(gain)),
            (name, _) => format!("{name} (for {} energy)", quoted(gain)),
        });
        let Some(foods) = foods.reduce(|all, next| format!("{all} or else {next}")) else {
            return "They eat nothing.".to_owned();
        };
        let bite = (it.bite.plain() != Some(Bite::ALL)).then(|| quoted(&it.bite));
        let of_layers = it.eats_a_layer().then(|| {
            let most = bite.as_ref().map_or("all".to_owned(), |bite| format!("up to {bite}"));
            format!(" Of a layer, they take in random order, each {most} of what is left.")
        });
        let of_others = it.eats.0.iter().any(|food| food.0.population().is_some()).then(|| {
            let trying = bite.map(|chance| format!(" Each tries with a chance of {chance}."));
            trying.unwrap_or_default()
                + match it.shares_food {
                    true => " All of them on the cell eat, and take all of that food there.",
                    false => " A meal feeds only one of them, and each has at most one in a tick.",
                }
        });
        let how: String = of_layers.into_iter().chain(of_others).collect();
        format!("They eat {foods} on the cell where they stop.{how}")
    }

    fn leavings(&self) -> Option<String> {
        let each = self.species.leaves.0.iter().map(|(layer, amount)| {
            format!("{} to the {}", quoted(amount), self.settings.names.layers[layer.0])
        });
        let all = Some(listed(each, "and")).filter(|all| !all.is_empty())?;
        Some(format!("In each tick, each one adds {all} of its cell."))
    }

    fn energy(&self) -> Option<String> {
        let it = self.species;
        let costs = [
            (quoted(&it.cost), "in each tick"),
            (it.step_cost.to_string(), "on each step"),
            (it.vision_cost.to_string(), "in each tick for each step that it sees"),
        ];
        let costs = costs.iter().filter(|it| it.0 != "0").map(|(cost, on)| format!("{cost} {on}"));
        let spending = match listed(costs, "and") {
            none if none.is_empty() => none,
            costs => format!(" Each spends {costs}, and starves below 0."),
        };
        let most = match it.max_energy.number() {
            f64::INFINITY => String::new(),
            _ => format!(" It stores at most {}.", quoted(&it.max_energy)),
        };
        let first = quoted(&it.energy).replace("..", " to ");
        (it.spends_energy() || it.gains_energy())
            .then(|| format!("One with no parent begins with {first} energy.{spending}{most}"))
    }

    fn breeding(&self) -> String {
        let it = self.species;
        if let Some(why) = it.why_none_breeds() {
            return format!("They never breed, because {why}.");
        } else if it.breeds(Breeding::Single) {
            return self.litters();
        } else if !it.breeds(Breeding::Neighbours) {
            return "They do not breed.".to_owned();
        }
        let fed = if it.fed_parents { " Only those that have just eaten count." } else { "" };
        format!(
            "One is born on each bare, empty cell that has exactly {} of them beside it{}.{fed}",
            it.parents,
            with_chance(&it.birth_chance)
        )
    }

    fn litters(&self) -> String {
        let it = self.species;
        let energy = format!(
            "at least {} energy{}",
            quoted(&it.breed_energy),
            self.at_first(Trait::BreedEnergy)
        );
        let needs = [
            it.fed_parents.then(|| "just eaten".to_owned()),
            it.may_have(Trait::BreedEnergy).then_some(energy),
            it.breed_age
                .is_possible()
                .then(|| format!("lived {}", counted(quoted(&it.breed_age), "tick"))),
        ];
        let needs = listed(needs.iter().flatten().map(|need| format!("has {need}")), "and");
        let who = if needs.is_empty() { needs } else { format!(" that {needs}") };
        let place = if it.one_per_cell { " on free cells beside it" } else { "" };
        let sharing = given(&it.young_energy)
            .map(|gift| format!(" Each of the young gets {gift} energy, which the parent pays."))
            .or(self.energy().map(|_| " Parent and young share its energy equally.".to_owned()));
        let young = it.young.0.map(|young| format!(" The young are {}.", self.name(young)));
        format!(
            "In each tick, each one{who} bears {} young{place}{}{}.{}{}",
            quoted(&it.litter),
            with_chance(&it.birth_chance),
            self.at_first(Trait::BirthChance),
            sharing.unwrap_or_default(),
            young.unwrap_or_default()
        )
    }

    fn mating(&self) -> Option<String> {
        let it = self.species;
        let test = it.mate.formula().map(|test| format!(" for which `{test}`")).unwrap_or_default();
        let place = match it.mate_radius.0 {
            0 => "on its cell".to_owned(),
            radius => format!("within {}", counted(radius, "cell")),
        };
        it.mate.is_given().then(|| format!("A parent needs a mate: another of them {place}{test}."))
    }

    fn evolution(&self) -> Option<String> {
        let drifts = self.species.evolves.0.iter().map(|(feature, drift)| {
            format!("{}, give or take up to {drift}", feature.key().replace('_', " "))
        });
        let drifts = drifts.reduce(|all, next| format!("{all}; and their {next}"))?;
        Some(format!("They evolve. The young inherit their parent's {drifts}."))
    }

    fn arrival(&self) -> Option<String> {
        let arrivals = &self.species.arrivals;
        let steady = arrivals.is_possible().then(|| {
            format!(
                "The number that arrive in each tick, on random cells, is {}.",
                quoted(arrivals)
            )
        });
        let drawn_in = self.species.attractant().map(|(food, above)| {
            let unit = if food == Population::Grass { "cells of " } else { "" };
            let amount = format!("{above} {unit}{}", self.name(food));
            format!("In each tick with more than {amount}, one arrives on a random cell.")
        });
        steady.into_iter().chain(drawn_in).reduce(|all, next| format!("{all} {next}"))
    }

    fn infection(&self) -> Option<String> {
        let each = self.species.infects.0.iter().map(|(other, chance)| {
            let (name, chance) = (self.name(*other), with_chance(chance));
            let each = if chance.is_empty() || self.settings.top.infects_once { "" } else { " for each of them there" };
            format!(
                "Each of the {name} that shares a cell with them turns into one of them{chance}{each}."
            )
        });
        each.reduce(|all, next| format!("{all} {next}"))
    }

    fn change(&self) -> Option<String> {
        let each = self.species.becomes.0.iter().map(|(other, chance)| {
            let (name, chance) = (self.name(*other), with_chance(chance));
            format!("In each tick, each one turns into one of the {name}{chance}.")
        });
        each.reduce(|all, next| format!("{all} {next}"))
    }
}
