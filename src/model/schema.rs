//! The state of a run, declared once.
//!
//! A line of [`animal_schema`] gives the number a component, a place in key frames and saved runs, a
//! field of [`Animal`](super::Animal), and a column in `--trace` and in Python. It starts at 0, and
//! goes with the animal through a change of species.

use std::borrow::Cow;

use super::Numbers;
use crate::grid::{Counters, Plane};

/// Hands another macro all that an animal has, besides its id and its cell. Each line is the name in
/// files, the component with its type, and a [`FieldSpec`](super::field::FieldSpec). A Bevy query has
/// room for twelve lines.
macro_rules! animal_schema {
    ($declare:ident) => {
        $declare! {
            /// Ticks that it has lived.
            pub age: Age(u32) = kept_if(|it, settings| it.depends_on_age() || settings.reads(Field::Age))
                .with_limit(|it| it.max_age.0)
                .traced(Traced::Always);
            /// Its store of energy. It starves if this falls below 0.
            pub energy: Energy(f64) = kept_if(|it, _| it.gains_energy() || it.spends_energy())
                .traced(Traced::Always);
            /// Ticks since it last ate, or since it appeared.
            pub hunger: Hunger(u32) = kept_if(|_, _| true).with_limit(|it| it.starve_after.0);
            /// Ticks since it last had company, if its species counts them.
            pub loneliness: Loneliness(u32) = kept_if(|it, _| it.counts_loneliness())
                .with_limit(|it| it.max_lonely.0)
                .traced(Traced::Never);
            /// The direction of its last step.
            pub(crate) direction: Heading(crate::grid::Direction) =
                kept_if(|_, settings| settings.keeps_directions()).traced(Traced::Never);

            /// Its steps a tick. Like the other traits, this is its own if it evolves, and
            /// otherwise its species' setting, or NaN if that is a formula.
            pub speed: Speed(f64) = kept_if(|it, _| it.does_evolve(Trait::Speed));
            /// How many steps far it sees.
            pub vision: Vision(f64) = kept_if(|it, _| it.does_evolve(Trait::Vision));
            /// Its chance of a litter in each tick in which it could have one.
            pub birth_chance: BirthChance(f64) = kept_if(|it, _| it.does_evolve(Trait::BirthChance));
            /// The energy that it needs for a litter.
            pub breed_energy: BreedEnergy(f64) = kept_if(|it, _| it.does_evolve(Trait::BreedEnergy));

            /// What it took in its last turn: an amount of a layer, 1 for another food, or 0. It is
            /// noted only while a formula reads it or a layer is eaten.
            pub meal: Meal(f64) = kept_if(|_, settings| settings.keeps_meals()).traced(Traced::Never);
        }
    };
}

pub(crate) use animal_schema;

/// All that the cells and the world have. A run with no animals has settled when this repeats.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GroundState<'a> {
    pub grass: Cow<'a, Plane>,
    pub zombies: Cow<'a, Plane>,
    /// How long each cell has been bare. They have digits only while grass regrows after a time.
    pub bare_times: Cow<'a, Counters>,
    /// Each in cell order, with NaN off the land.
    pub layers: Vec<Numbers>,
    pub globals: Vec<f64>,
}

impl GroundState<'_> {
    pub fn planes(&self) -> impl Iterator<Item = &Plane> {
        let Self { grass, zombies, bare_times, .. } = self;
        [&**grass, &**zombies].into_iter().chain(bare_times.digits())
    }

    pub fn numbers(&self) -> impl Iterator<Item = &[f64]> {
        self.layers.iter().map(|layer| &layer[..]).chain([&self.globals[..]])
    }

    pub fn into_owned(self) -> GroundState<'static> {
        GroundState {
            grass: Cow::Owned(self.grass.into_owned()),
            zombies: Cow::Owned(self.zombies.into_owned()),
            bare_times: Cow::Owned(self.bare_times.into_owned()),
            layers: self.layers,
            globals: self.globals,
        }
    }
}
