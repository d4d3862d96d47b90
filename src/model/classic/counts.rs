//! The numbers of sheep and wolves, and of their births and deaths.

use super::Kind;
use crate::model::{Census, Event, EventTotals, Names, Population, columns::Tallied};

/// How much grass and how many sheep, wolves and zombies there are.
/// [`Run::count`](crate::Run::count) serves for any species.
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
    pub(crate) fn of(census: &Census, names: &Names) -> Self {
        let counted = |kind| names.populations().find(|&each| Kind::of(each, names) == Some(kind));
        let [sheep, wolves, zombies] =
            Kind::ALL.map(|kind| counted(kind).map_or(0, |population| census[population]));
        Self { grass: census[Population::Grass], sheep, wolves, zombies }
    }
}

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Births, and deaths by cause. Agents that were placed or erased by an edit are not here.
        /// [`Run::event_count`](crate::Run::event_count) serves for any species and cause.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Events {
            $($(#[$doc])* pub $name: u64,)*
        }

        impl Events {
            pub(crate) const NAMES: [&str; 9] = [$(stringify!($name)),*];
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
    pub(crate) fn of(totals: &EventTotals, names: &Names) -> Self {
        let of = |kind: Kind, event| match kind.among(names) {
            Ok(Population::Species(id)) => totals.get(Tallied::Animals(id, event)),
            _ => 0,
        };
        Self {
            sheep_born: of(Kind::Sheep, Event::Born),
            sheep_starved: of(Kind::Sheep, Event::Starved),
            sheep_eaten: of(Kind::Sheep, Event::Eaten),
            wolves_born: of(Kind::Wolf, Event::Born),
            wolves_arrived: of(Kind::Wolf, Event::Arrived),
            wolves_starved: of(Kind::Wolf, Event::Starved),
            wolves_lonely: of(Kind::Wolf, Event::Lonely),
            zombies_risen: totals.risen,
            zombies_bitten: totals.bitten,
        }
    }
}
