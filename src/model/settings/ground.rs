//! The settings of what the animals stand on.

use super::section::section;
use crate::{
    grid::LifeRule,
    model::values::{
        Chance, Optional,
        OrFormula::{self, Plain},
        Threshold,
    },
};

section! {
    /// How grass lives.
    struct Grass {
        Live rule: LifeRule = LifeRule::LIFE, "Life rule",
            "Neighbour counts at which grass is born (B) and survives (S)";
        Live regrow_chance: OrFormula<Chance> = Plain(Chance::NEVER), "Chance to sprout",
            "Chance that a cell which stays bare sprouts all the same";
        Live regrow_after: Threshold<1> = Threshold::NEVER, "Grows back after",
            "Ticks until grass that was lost is back";
        Start density: OrFormula<Chance> = Plain(Chance(0.35)), "Cover at the start",
            "Each cell's chance of starting as grass, where no world is given";
        Start patches: Optional<1, 10_000_000> = Optional(None), "Patches at the start",
            "Start with this many half-filled 5x5 squares, not an even spread";
    }
}

section! {
    /// How zombies spread.
    struct Zombies {
        Live rise_chance: OrFormula<Chance> = Plain(Chance::NEVER), "Chance to rise",
            "Chance that grass killed by the rule rises as a zombie";
        Live infect_chance: OrFormula<Chance> = Plain(Chance(0.25)), "Chance to bite",
            "Chance that a zombie bites the grass beside it";
    }
}

impl Grass {
    /// Whether it can grow where there is none near.
    pub fn springs_up(&self) -> bool {
        self.rule.fills_empty_space()
            || self.regrow_chance.is_possible()
            || self.regrow_after.is_set()
    }
}
