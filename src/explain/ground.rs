//! The field, the grass, the zombies, the zones and the interventions in words.

use super::{
    Process, Topic,
    words::{self, counted, given, listed, names, quoted, with_chance},
};
use crate::{
    grid::LifeRule,
    model::{Action, Amount, Intervention, Population, Scenario, Settings, Zone},
};

pub(super) fn field(scenario: &Scenario) -> Vec<Topic> {
    let (size, species) = (scenario.size(), &scenario.settings.names.species);
    let edges = match scenario.grid.wraps() {
        true => "Its opposite edges are joined, so what leaves on one side enters on the other.",
        false => "It has walls, which nothing crosses.",
    };
    let settings = &scenario.settings;
    let first = [
        (!settings.globals.is_empty()).then_some("the globals"),
        (!settings.names.lacks_grass).then_some("the grass"),
        (!settings.layers.is_empty()).then_some("the layers"),
    ];
    let (first, then) = match first {
        [None, None, None] => (String::new(), " In each,"),
        [None, _, None] => (" In each, the grass changes first.".to_owned(), " Then"),
        _ => (
            format!(" In each, {} change first.", listed(first.iter().flatten(), "and then")),
            " Then",
        ),
    };
    let first = if species.is_empty() { first.replace(" first.", ".") } else { first };
    let turns = match species.len() {
        0 => String::new(),
        1 => format!("{then} the animals move, eat, die and breed, all at once."),
        _ => format!(
            "{then} the {} take turns, in that order, to move, eat, die and breed. All of a \
             species act at once.{}",
            listed(species, "and"),
            swapping(settings)
        ),
    };
    vec![
        Topic::start(format!("The field has {} by {} cells.", size.width(), size.height())),
        Topic::start(edges),
        Topic::start(format!("Time passes in ticks.{first}{turns}")),
    ]
}

/// Which species goes when.
pub(super) fn turns(settings: &Settings) -> String {
    match &settings.names.species[..] {
        [only] => format!("The {only} take their turn."),
        all => {
            format!("The {} take turns, in that order.{}", listed(all, "and"), swapping(settings))
        }
    }
}

fn swapping(settings: &Settings) -> String {
    let of_group = |group: Vec<_>| {
        let rivals = listed(group.into_iter().map(|id| settings.names.of_species(id)), "and");
        format!(" But the {rivals} compete for food, and swap their turns at random in each tick.")
    };
    settings.rivals().into_iter().map(of_group).collect()
}

pub(super) fn grass(scenario: &Scenario) -> Vec<Topic> {
    let grass = &scenario.settings.grass;
    let start = match (&scenario.grass, grass.patches.0) {
        (Some(cells), _) => {
            format!("It starts as a pattern of {}.", counted(cells.count(), "cell"))
        }
        (None, Some(patches)) => format!(
            "It starts in {} of 5 by 5 cells, half filled and placed at random.",
            counted(patches, "square")
        ),
        _ if !grass.density.is_possible() => "There is none at the start.".to_owned(),
        _ => format!("Each cell starts as grass{}.", with_chance(&grass.density)),
    };
    let delay = grass.regrow_after.0.map(|ticks| counted(ticks, "tick"));
    let regrowth = delay.map(|ticks| format!("Grass that is lost grows back after {ticks}."));
    let chance = grass.regrow_chance.is_possible().then(|| with_chance(&grass.regrow_chance));
    let sprouting = chance.map(|it| format!("In each tick, any bare cell sprouts by itself{it}."));
    vec![
        Topic::start(start),
        Topic::rule(life(grass.rule)),
        Topic::optional(regrowth, "Grass that is lost does not grow back by itself."),
        Topic::optional(sprouting, "No bare cell sprouts by itself."),
    ]
}

fn life(rule: LifeRule) -> String {
    let counts = |alive| (0..=8).filter(|&it| rule.lives(alive, it)).collect::<Vec<usize>>();
    let (born, stays) = (counts(false), counts(true));
    let birth = match born.len() {
        0 => "Grass does not spread.".to_owned(),
        _ => format!("A bare cell sprouts if {} of its eight neighbours are grass.", any_of(&born)),
    };
    let survival = match stays.len() {
        0 => "Any grass withers after one tick".to_owned(),
        9 => "It never withers".to_owned(),
        _ => format!("Grass withers unless {} of its neighbours are grass", any_of(&stays)),
    };
    let name = if rule == LifeRule::LIFE { ", Conway's Game of Life" } else { "" };
    format!("{birth} {survival} (the rule {rule}{name}).")
}

fn any_of(counts: &[usize]) -> String {
    match counts {
        [only] => format!("exactly {only}"),
        [first, _, .., last] if last - first + 1 == counts.len() => format!("{first} to {last}"),
        _ => listed(counts, "or"),
    }
}

pub(super) fn zombies(scenario: &Scenario) -> Vec<Topic> {
    let zombies = &scenario.settings.zombies;
    let placed = scenario.agents.iter().filter(|agent| agent.1 == Population::Zombies).count();
    let chance = zombies.rise_chance.is_possible().then(|| with_chance(&zombies.rise_chance));
    let rising = chance.map(|chance| format!("Grass that withers rises as a zombie{chance}."));
    let biting = Topic::rule(format!(
        "In each tick a zombie turns one cell of grass beside it into a zombie{}. Zombies never \
         move or die, and ignore the animals.",
        with_chance(&zombies.infect_chance)
    ));
    vec![
        Topic::remark((placed > 0).then(|| format!("The start has {placed}, on given cells.")))
            .of(Process::Start),
        Topic { is_worth_saying: placed > 0 || rising.is_some(), ..biting },
        Topic::optional(rising, "No grass rises as a zombie."),
    ]
}

pub(super) fn zone(settings: &Settings, zone: &Zone) -> Vec<Topic> {
    let corners =
        zone.area.0.iter().map(|it| format!("from {} to {}", it.top_left, it.bottom_right));
    let place = match (&zone.map.0, given(&zone.r#where)) {
        (Some(cells), _) => {
            format!("It covers {} that a map gives.", counted(cells.count(), "cell"))
        }
        (_, Some(test)) => format!("It covers the cells where {test} at the start."),
        _ => format!("It covers the cells {}.", listed(corners, "and")),
    };
    let closed = names(settings, &zone.closed_to.0).map(|it| format!("It is closed to {it}."));
    let counts = names(settings, &zone.counts.0).map(|it| format!("It has its own count of {it}."));
    let topics =
        [Topic::start(place), Topic::optional(closed, "It is open to all."), Topic::remark(counts)];
    topics.map(|topic| Topic { is_rule: false, process: Process::Start, ..topic }).into()
}

pub(super) fn intervention(settings: &Settings, it: &Intervention) -> Vec<Topic> {
    let Some(first) = it.next_from(0) else { return vec![Topic::aside("It never acts.")] };
    let mut when = match first {
        0 => "At the start".to_owned(),
        _ => format!("After {}", counted(first, "tick")),
    };
    if let Some(every) = it.every.0 {
        when += &format!(", and then every {}", counted(every, "tick"));
        when.extend(it.until.0.map(|last| format!(" until {} have passed", counted(last, "tick"))));
    }
    when.extend(given(&it.when).map(|test| format!(", if {test}")));
    let zone = it.zone.map(|zone| format!(" in the zone {}", settings.names.zones[zone.0]));
    let place = zone.into_iter().chain(given(&it.r#where).map(|test| format!(" where {test}")));
    let place: String = place.collect();
    let share = |population| {
        let name = settings.names.of(population);
        match (it.amount.plain(), population, it.action()) {
            (Some(share @ Amount::Percent(_)), _, Action::Add(_)) => {
                format!("{name} to {share} of the cells{place}")
            }
            (Some(share @ Amount::Percent(_)), ..) => format!("{share} of the {name}{place}"),
            (_, Population::Grass, _) => format!("{} cells of {name}{place}", quoted(&it.amount)),
            _ => format!("{} {name}{place}", quoted(&it.amount)),
        }
    };
    let is_all = it.amount.plain() == Some(Amount::EVERY_ONE) && it.r#where.is_given();
    let what = match it.action() {
        Action::Remove(population) if is_all => format!("it removes {}", share(population)),
        Action::Add(population) if is_all => format!("it adds {}", share(population)),
        Action::Remove(population) => format!("it removes {}, chosen at random", share(population)),
        Action::Add(population) => format!("it adds {}, on random cells", share(population)),
        Action::Set(changes) => {
            let lasts = it.lasts.0.map(|ticks| format!(", for {}", counted(ticks, "tick")));
            format!("it sets {}{}", assignments(settings, changes), lasts.unwrap_or_default())
        }
    };
    vec![Topic::aside(format!("{when}, {what}."))]
}

fn assignments(settings: &Settings, changes: &[(String, String)]) -> String {
    let each = changes.iter().filter_map(|(key, value)| {
        let setting = settings.find(key).ok()?;
        Some(format!("{} to {}", words::subject(settings, &setting), words::value(&setting, value)))
    });
    listed(each, "and")
}
