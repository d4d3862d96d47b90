//! The numbers that an animal has, by name.

use std::ops::RangeInclusive;

use super::{Settings, Species, Trait, animal_schema};
use crate::grid::Direction;

/// What the schema says of a field.
pub(super) struct FieldSpec {
    is_kept: fn(&Species, &Settings) -> bool,
    limit: fn(&Species) -> Option<u32>,
    traced: Traced,
}

/// When a field has a column in `--trace`.
enum Traced {
    Always,
    Never,
    IfAnySpeciesKeepsIt,
}

/// A species stores the field for each animal only if a rule of its own needs that.
fn kept_if(is_kept: fn(&Species, &Settings) -> bool) -> FieldSpec {
    FieldSpec { is_kept, limit: |_| None, traced: Traced::IfAnySpeciesKeepsIt }
}

impl FieldSpec {
    fn with_limit(self, limit: fn(&Species) -> Option<u32>) -> Self {
        Self { limit, ..self }
    }

    fn traced(self, traced: Traced) -> Self {
        Self { traced, ..self }
    }
}

/// The type of a field. A double holds every value of each exactly.
pub(crate) trait Number: Copy + Default + Into<f64> {
    const IS_WHOLE: bool = true;
    const GREATEST: f64;

    fn from_f64(number: f64) -> Self;
}

impl Number for f64 {
    const IS_WHOLE: bool = false;
    const GREATEST: f64 = f64::MAX;

    fn from_f64(number: f64) -> Self {
        number
    }
}

impl Number for u32 {
    const GREATEST: f64 = u32::MAX as f64;

    fn from_f64(number: f64) -> Self {
        number as Self
    }
}

impl Number for Direction {
    const GREATEST: f64 = 8.0;

    fn from_f64(number: f64) -> Self {
        Self::numbered(number as u8).unwrap_or_default()
    }
}

impl From<Direction> for f64 {
    fn from(direction: Direction) -> Self {
        direction.number().into()
    }
}

macro_rules! declare_fields {
    ($($(#[$doc:meta])* $vis:vis $name:ident: $field:ident($type:ty) = $spec:expr;)*) => {
        /// One of the numbers that an animal has.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Field {
            $($(#[$doc])* $field,)*
        }

        impl Field {
            pub(crate) const ALL: &[Self] = &[$(Self::$field),*];

            /// Its name in tables and files.
            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            /// Whether its values are whole numbers.
            pub fn is_whole(self) -> bool {
                [$(<$type>::IS_WHOLE),*][self as usize]
            }

            pub(crate) fn bytes(self) -> usize {
                [$(size_of::<$type>()),*][self as usize]
            }

            pub(crate) fn range(self) -> RangeInclusive<f64> {
                let least = if self == Self::Energy { f64::MIN } else { 0.0 };
                least..=self.as_trait().map_or([$(<$type>::GREATEST),*][self as usize], Trait::greatest)
            }

            fn spec(self) -> FieldSpec {
                match self {
                    $(Self::$field => $spec,)*
                }
            }
        }
    };
}

animal_schema!(declare_fields);

impl Field {
    /// The columns of `--trace` after the tick, the id, the species and the cell.
    pub fn traced(settings: &Settings) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|field| match field.spec().traced {
            Traced::Always => true,
            Traced::Never => false,
            Traced::IfAnySpeciesKeepsIt => {
                settings.species.iter().any(|species| field.is_kept(species, settings))
            }
        })
    }

    /// Those that matter to a species, and mean something to a reader.
    pub(crate) fn notable(species: &Species, settings: &Settings) -> Vec<Self> {
        let is_notable = |it: &Self| it.is_kept(species, settings) && *it != Self::Heading;
        Self::ALL.iter().copied().filter(is_notable).collect()
    }

    /// Whether the rules of this species need it stored.
    pub(crate) fn is_kept(self, species: &Species, settings: &Settings) -> bool {
        (self.spec().is_kept)(species, settings)
    }

    /// The setting that ends a life when this has grown too large.
    pub(crate) fn limit(self, species: &Species) -> Option<u32> {
        (self.spec().limit)(species)
    }

    #[inline]
    pub(crate) fn as_trait(self) -> Option<Trait> {
        Trait::ALL.into_iter().find(|&feature| Self::from(feature) == self)
    }
}

/// Any number that an animal has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// One that every animal has.
    Field(Field),
    /// The attribute at this place among those of its species.
    Attribute(usize),
}

impl From<Trait> for Field {
    #[inline]
    fn from(feature: Trait) -> Self {
        match feature {
            Trait::Speed => Self::Speed,
            Trait::Vision => Self::Vision,
            Trait::BirthChance => Self::BirthChance,
            Trait::BreedEnergy => Self::BreedEnergy,
        }
    }
}
