//! The animals of a species at tick 0: those that are listed, and those that are scattered.

use super::{founders::endowed, prelude::*, scattering::Scattering, spacing::check_spacing};
use crate::{
    error::{Error, Result},
    model::{Animals, Field, Memory, Scenario, check_animal_limit},
};

/// Stands for a scattered animal where a listed one has its place among the agents.
const SCATTERED: u32 = u32::MAX;

/// They have their ids from `first_id` on, in cell order.
pub(super) fn first_animals(
    scenario: &Scenario,
    formulas: &Formulas,
    id: SpeciesId,
    first_id: u64,
) -> Result<Animals> {
    let (rules, agents) = (formulas.rules, scenario.agents.iter().zip(0..));
    let mut all: Vec<(Cell, u32)> =
        agents.filter(|it| it.0.1 == id.into()).map(|(agent, place)| (agent.0, place)).collect();
    let closed = all.iter().try_for_each(|it| rules.check_open(id.into(), it.0));
    let spaced = || check_spacing(rules, id, &mut all.iter().map(|it| it.0), &mut [].into_iter());
    closed.and_then(|()| spaced()).map_err(|error| error.about_key(Scenario::AGENTS.to_owned()))?;
    let scattered = scattered(formulas, id, first_id as usize, &all).map_err(|error| {
        error.about_key(format!("{}.count", rules.settings.names.of_species(id)))
    })?;
    let has_listed = !all.is_empty();
    all.extend(scattered.into_iter().map(|cell| (cell, SCATTERED)));
    if has_listed {
        all.sort_unstable();
    }

    let given = |name: &str, column: &mut Vec<f64>| {
        let Some((_, given)) = scenario.given.iter().find(|it| it.0 == name) else { return };
        column.resize(all.len(), 0.0);
        for (number, &(_, place)) in column.iter_mut().zip(&all) {
            *number =
                given.get(place as usize).filter(|it| !it.is_nan()).map_or(*number, |it| it + 0.0);
        }
    };
    let mut animals = Animals::on(all.iter().map(|it| it.0).collect());
    animals.ids = (first_id..).take(all.len()).collect();
    let mut ages = ages(formulas, id, first_id, &all);
    given(Field::Age.name(), &mut ages);
    animals.set(Field::Age, ages);
    Ok(endowed(formulas, id, first_id, animals, &given))
}

/// There are so many `earlier` animals of other species.
fn scattered(
    formulas: &Formulas,
    id: SpeciesId,
    earlier: usize,
    listed: &[(Cell, u32)],
) -> Result<Vec<Cell>> {
    let (rules, dice, setting) =
        (formulas.rules, formulas.dice, &formulas.rules.settings[id].count);
    let wanted @ 1.. = formulas.number(setting) as usize else { return Ok(Vec::new()) };
    let total = (earlier + listed.len()).saturating_add(wanted);
    check_animal_limit(total)?;
    if setting.formula().is_some() {
        Memory::of(rules.grid.size, &rules.settings, total).check()?;
    }
    let scattering =
        Scattering::even(rules, id, None, &mut listed.iter().map(|it| it.0)).weighed(formulas, id);
    let room = scattering.room_for(wanted);
    if room == 0 && scattering.is_weighted() {
        return Err(Error::new("no cell that is open to them has a `scatter_on` above 0")
            .help("give some cells a weight, or set this to 0"));
    } else if room < wanted && scattering.is_spaced() {
        return Err(Error::new(format!(
            "{wanted} that are `one_per_cell` do not fit on {room} free cells"
        ))
        .help("use fewer of them, or a larger grid"));
    }
    let key = match id.index().checked_sub(1) {
        None => dice.key(Purpose::FIRST_SPECIES),
        Some(later) => dice.key(Purpose::LATER_SPECIES).varied(later),
    };
    Ok(scattering.cells(room, key, 0))
}

/// Empty if all are newborn.
fn ages(formulas: &Formulas, id: SpeciesId, first_id: u64, all: &[(Cell, u32)]) -> Vec<f64> {
    let Some(lifespan) = formulas.rules.settings[id].max_age.0 else { return Vec::new() };
    let key = formulas.dice.key(Purpose::Age);
    let age =
        |(&(_, place), id)| if place == SCATTERED { key.below(id, lifespan as usize) } else { 0 };
    all.iter().zip(first_id..).map(|it| age(it) as f64).collect()
}
