//! One tick.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings},
};

use super::{
    components::{Sheep, Wolf, Zombie},
    herd::Roll,
    systems::{arrival, births, hunger, infection, life, loneliness, movement, predation},
};

/// The eight steps, in order. Each sees what the one before it left.
pub(super) fn tick() -> Schedule {
    let animals = (movement, hunger, predation, loneliness, births, arrival).chain();
    let steps = (life, animals.run_if(any_animals), infection.run_if(any_zombies)).chain();

    let mut schedule = Schedule::default();
    schedule.add_systems(steps).set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule
}

fn any_animals(sheep: Res<Roll<Sheep>>, wolves: Res<Roll<Wolf>>) -> bool {
    sheep.len() + wolves.len() > 0
}

fn any_zombies(zombies: Res<Roll<Zombie>>) -> bool {
    zombies.len() > 0
}
