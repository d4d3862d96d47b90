//! The settings at the top of a scenario. Their defaults are the rules that mislead nobody, and the
//! others are those of earlier releases, which stored runs follow.

use super::{Settings, section::section};
use crate::model::{SpeciesId, values::TurnOrder};

section! {
    /// Rules that hold for all species.
    struct Top {
        Live turn_order: TurnOrder = TurnOrder::Shuffled, "Order of turns",
            "Whether species that share a food swap their turns at random, or go as listed";
        Start stacked_start: bool = false, "Put down in heaps",
            "One that is one_per_cell may be put, or turn into its species, on a cell of another";
        Start cuts_corners: bool = false, "Cuts corners",
            "Animals step, and are born, diagonally between two closed cells";
        Start infects_once: bool = false, "Infects once",
            "Many that infect on a cell are no more catching than one";
        Start becomes_in_order: bool = false, "Becomes in order",
            "Each chance of `becomes` is only for those that the earlier ones left";
        Start rounded_shares: bool = false, "Rounds shares",
            "An intervention rounds its share to the nearest whole number";
    }
}

impl Settings {
    /// Whether a cell takes only one of a species, however it gets there.
    pub(crate) fn is_spaced(&self, species: SpeciesId) -> bool {
        self[species].one_per_cell && !self.top.stacked_start
    }

    /// The groups of species that swap their turns.
    pub(crate) fn rivals(&self) -> Vec<Vec<SpeciesId>> {
        if self.top.turn_order == TurnOrder::Listed { Vec::new() } else { self.groups_by_food() }
    }

    /// Those that eat the same food are rivals, and so is a rival's rival. Each group has two or more, in
    /// the scenario's order.
    pub(crate) fn groups_by_food(&self) -> Vec<Vec<SpeciesId>> {
        let mut groups: Vec<Vec<SpeciesId>> = Vec::new();
        for (id, species) in self.each_species() {
            let competes = |&other: &SpeciesId| {
                self[other].eats.0.iter().any(|it| species.eats.get(it.0).is_some())
            };
            let mut joined: Vec<_> =
                groups.extract_if(.., |it| it.iter().any(competes)).flatten().collect();
            joined.push(id);
            crate::sort::by_key(&mut joined, |&id| id);
            groups.push(joined);
        }
        groups.retain(|group| group.len() > 1);
        groups
    }
}
