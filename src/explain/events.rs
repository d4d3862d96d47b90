//! Births and deaths in words.

use super::words::{counted, listed};
use crate::model::{
    Event, EventTotals, Food, Population, Settings, SpeciesId, columns::EventColumn,
};

/// One way of joining or leaving a population, and how often it was taken.
pub(crate) struct Flow {
    pub cause: &'static str,
    pub count: u64,
    pub is_joining: bool,
}

/// What happened to a population from one set of totals to a later one. It lists every cause that
/// has ever struck, so that rows do not come and go.
pub(crate) fn flows(population: Population, earlier: &EventTotals, now: &EventTotals) -> Vec<Flow> {
    let causes = match population {
        Population::Grass => Vec::new(),
        Population::Zombies => {
            vec![(EventColumn::Risen, "risen", true), (EventColumn::Bitten, "bitten", true)]
        }
        Population::Species(id) => {
            Event::ALL.map(|it| (EventColumn::Animals(id, it), cause(it), it.is_joining())).into()
        }
    };
    let flow = |(column, cause, is_joining)| {
        let count = now.get(column).saturating_sub(earlier.get(column));
        (now.get(column) > 0).then_some(Flow { cause, count, is_joining })
    };
    let mut flows: Vec<Flow> = causes.into_iter().filter_map(flow).collect();
    crate::sort::by_key(&mut flows, |flow| !flow.is_joining);
    flows
}

fn cause(event: Event) -> &'static str {
    match event {
        Event::Aged => "old age",
        Event::DiedByChance => "by chance",
        Event::Gained => "joined",
        Event::Lost => "left",
        other => other.name(),
    }
}

/// How an animal died, to follow "It". `hunger` is what it had in the tick before.
pub(crate) fn death(settings: &Settings, id: SpeciesId, event: Event, hunger: u32) -> String {
    let species = &settings[id];
    let hunters = settings.each_species().filter(|(_, it)| it.eats.get(Food::Prey(id)).is_some());
    let hunters = hunters.map(|(hunter, _)| settings.names.of_species(hunter));
    match (event, species.starve_after.0) {
        (Event::Starved, Some(ticks)) if hunger + 1 >= ticks => {
            format!("starved, after {} without a meal", counted(hunger + 1, "tick"))
        }
        (Event::Starved, _) => "starved, when its energy ran out".to_owned(),
        (Event::Eaten, _) => format!("was eaten by the {}", listed(hunters, "or")),
        (Event::Lonely, _) => "died of loneliness".to_owned(),
        (Event::Aged, _) => "died of old age".to_owned(),
        (Event::DiedByChance, _) => "died by chance".to_owned(),
        (Event::Removed | Event::Lost, _) => "was removed".to_owned(),
        (Event::Born | Event::Arrived | Event::Added | Event::Gained, _) => "lives".to_owned(),
    }
}
