//! One tick.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings},
    system::SystemState,
};

use super::{
    ground::Ground,
    herd::{Registers, settle},
    resources::Ecosystem,
    rules::Rules,
    systems::{Turn, arrival, births, bites, infection, life},
};

/// The steps, in order. Each sees what the one before it left. Interventions follow between ticks,
/// as edits do.
pub(super) fn tick() -> Schedule {
    let steps = (
        life,
        (turns, births, arrival).chain().run_if(animals_are_about),
        (settle, infection).chain().run_if(species_can_change),
        bites.run_if(any_zombies),
    );
    let mut schedule = Schedule::default();
    schedule.add_systems(steps.chain()).set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule
}

/// Each species takes its turn, in which all its animals do each thing at once.
fn turns(world: &mut World, ecosystem: &mut SystemState<Ecosystem>) {
    let mut next_in_line = world.resource::<Rules>().settings.names.species_ids().peekable();
    while next_in_line.peek().is_some() {
        let mut ecosystem =
            ecosystem.get_mut(world).expect("every resource is there from the start");
        let mut land = ecosystem.open();
        for species in next_in_line.by_ref() {
            if let Some(turn) = Turn::of(species, &mut land) {
                take_turn(turn);
            }
            // The young may have to be given entities before the next turn.
            if land.herds.are_unsettled() {
                break;
            }
        }
        settle(world);
    }
}

fn take_turn(mut turn: Turn) {
    let steps = turn.walk();
    let fed = turn.feed();
    turn.live_or_die(&steps, &fed);
    turn.seek_company();
    turn.breed();
}

fn animals_are_about(registers: Res<Registers>, rules: Res<Rules>) -> bool {
    registers.total() > 0 || rules.grass_draws_animals
}

fn species_can_change(rules: Res<Rules>) -> bool {
    rules.species_can_change
}

fn any_zombies(ground: Res<Ground>) -> bool {
    ground.zombie_count() > 0
}
