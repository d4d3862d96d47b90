//! Populations, and the births and deaths that change them.

use std::array;

/// How much grass and how many agents there are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Cells of grass.
    pub grass: u64,
    /// Living sheep.
    pub sheep: u64,
    /// Living wolves.
    pub wolves: u64,
    /// Zombies.
    pub zombies: u64,
}

impl Counts {
    /// In the order of [`Species::ALL`].
    pub(crate) fn values(self) -> [u64; 4] {
        [self.grass, self.sheep, self.wolves, self.zombies]
    }

    pub(crate) fn of(self, species: Species) -> u64 {
        self.values()[species as usize]
    }

    /// The species that were there `before` and are gone now.
    pub(crate) fn gone_since(self, before: Self) -> impl Iterator<Item = Species> {
        Species::ALL
            .into_iter()
            .filter(move |&species| before.of(species) > 0 && self.of(species) == 0)
    }
}

/// Anything that is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Species {
    Grass,
    Sheep,
    Wolves,
    Zombies,
}

impl Species {
    pub const ALL: [Self; 4] = [Self::Grass, Self::Sheep, Self::Wolves, Self::Zombies];

    pub fn name(self) -> &'static str {
        ["grass", "sheep", "wolves", "zombies"][self as usize]
    }
}

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Births, and deaths by cause. Agents that were placed or erased by an edit are not here.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Events {
            $($(#[$doc])* pub $name: u64,)*
        }

        impl Events {
            pub(crate) const NAMES: [&str; 9] = [$(stringify!($name)),*];

            pub(crate) fn values(self) -> [u64; 9] {
                [$(self.$name),*]
            }

            pub(crate) fn from_values([$($name),*]: [u64; 9]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

events! {
    /// Lambs.
    sheep_born,
    /// Sheep that died of hunger.
    sheep_starved,
    /// Sheep that met a wolf.
    sheep_eaten,
    /// Cubs.
    wolves_born,
    /// Wolves that a large flock drew in.
    wolves_arrived,
    /// Wolves that died of hunger.
    wolves_starved,
    /// Wolves that died of loneliness.
    wolves_lonely,
    /// Zombies that rose from dying grass.
    zombies_risen,
    /// Zombies made by a bite.
    zombies_bitten,
}

impl Events {
    /// What has been added to these totals since they were `earlier`.
    pub(crate) fn since(self, earlier: Self) -> Self {
        let (now, before) = (self.values(), earlier.values());
        Self::from_values(array::from_fn(|event| now[event] - before[event]))
    }
}
