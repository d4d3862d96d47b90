//! The animal that is followed: its state, or how it died.

use ratatui::text::{Line, Span};

use crate::{
    explain::{events::death, words::rounded},
    model::Field,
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

/// Its age and what matters to its species, each with the value that kills it.
fn facts(state: &State, follower: &Follower) -> Vec<(String, String)> {
    let species = &state.settings()[follower.species];
    let mut fields = [vec![Field::Age], Field::notable(species, state.settings())].concat();
    fields.dedup();
    let fact = |field: Field| {
        let number = follower.animal.number(field);
        let value = if field.is_whole() { number.to_string() } else { rounded(number) };
        let most = field.fatal_at(species).map(|most| format!(" of {most}"));
        (field.name().replace('_', " "), value + &most.unwrap_or_default())
    };
    fields.into_iter().map(fact).collect()
}
