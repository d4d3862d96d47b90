//! The animal that is followed: its state, or how it died.

use ratatui::text::{Line, Span};

use crate::{
    explain::{events::death, words::rounded},
    session::{Follower, Status},
    tui::{
        state::State,
        text::{flowed, wrapped},
    },
};

pub(in crate::tui) fn title(state: &State, follower: &Follower) -> String {
    format!(
        "No. {} of the {}",
        follower.animal.id,
        state.settings().names.of_species(follower.species)
    )
}

pub(in crate::tui) fn lines(state: &State, follower: &Follower, width: u16) -> Vec<Line<'static>> {
    let (theme, cell) = (state.theme, follower.animal.cell);
    let (fate, style) = match follower.status {
        Status::Unborn => ("It has yet to be born.".to_owned(), theme.quiet()),
        Status::Alive => (format!("It is alive, on the cell {cell}."), theme.page()),
        Status::Dead(tick, cause) => {
            let how = death(state.settings(), follower.species, cause, follower.animal.hunger);
            (format!("At t={tick} it {how}. Last seen on {cell}:"), theme.notice())
        }
    };
    let fact = |(name, value)| {
        Line::from(vec![Span::styled(format!("{name} "), theme.quiet()), Span::raw(value)])
    };
    let facts = facts(state, follower).into_iter().filter(|_| follower.status != Status::Unborn);
    let fate = wrapped(&fate, width).into_iter().map(|line| Line::styled(line, style));
    fate.chain(flowed(facts.map(fact), width, "")).collect()
}

/// Only what matters to its species, each with the value that kills it.
fn facts(state: &State, follower: &Follower) -> Vec<(String, String)> {
    let (species, animal) = (&state.settings()[follower.species], &follower.animal);
    let of = |value: u32, most: Option<u32>| {
        most.map_or(value.to_string(), |most| format!("{value} of {most}"))
    };
    let has_energy = species.gains_energy() || species.spends_energy();
    let facts = [
        Some(("age", of(animal.age, species.max_age.0))),
        has_energy.then(|| ("energy", rounded(animal.energy))),
        (!species.eats.0.is_empty()).then(|| ("hunger", of(animal.hunger, species.starve_after.0))),
        species
            .company_radius()
            .map(|_| ("loneliness", of(animal.loneliness, species.max_lonely.0))),
    ];
    let traits = species.evolving().map(|it| {
        (
            it.key(),
            rounded(
                [animal.speed, animal.vision, animal.birth_chance, animal.breed_energy]
                    [it as usize],
            ),
        )
    });
    facts
        .into_iter()
        .flatten()
        .chain(traits)
        .map(|(name, value)| (name.replace('_', " "), value))
        .collect()
}
