//! Random ecosystems, which use all keys together.

use std::collections::{BTreeMap, BTreeSet};

use super::Dice;
use crate::reference::{Kind, Space, Start, State, TRAITS, Table, World};

pub const NAMES: [&str; 8] =
    ["sheep", "wolves", "foxes", "hares", "owls", "voles", "élans", "Ant_2"];

/// The fields that only ecosystems with formulas are given.
pub const WITH_FORMULAS: &str = "scatter_on arrivals prefers jumps bite leaves mate \
    mate_radius young_energy when where";

/// Makes one case's start and edits. It never gives settings that would contradict each other, in
/// whatever order they are made.
pub struct Ecosystem {
    pub(super) dice: Dice,
    pub(super) space: Space,
    pub(super) has_formulas: bool,
    pub(super) has_grass: bool,
    pub(super) tables: Vec<(Table, String)>,
    pub(super) species: Vec<Plan>,
    pub(super) zones: Vec<String>,
    pub(super) interventions: Vec<Schedule>,
    /// For each key that an intervention sets, which one, since two may not overlap.
    pub(super) setters: BTreeMap<String, String>,
    /// Keys that others rely on, with their one value.
    pub(super) fixed: BTreeMap<String, String>,
    /// Keys that others rule out.
    pub(super) unused: BTreeSet<String>,
}

/// What stays the same of a species throughout a case.
#[derive(Clone)]
pub(super) struct Plan {
    pub name: String,
    pub evolves: Vec<&'static str>,
    /// If so it always eats something, and otherwise it never arrives.
    pub may_arrive: bool,
}

/// What stays the same of an intervention throughout a case.
#[derive(Clone)]
pub(super) struct Schedule {
    pub name: String,
    pub action: &'static str,
    pub may_repeat: bool,
}

impl Ecosystem {
    pub fn new(mut dice: Dice, (width, height): (usize, usize)) -> Self {
        let space = Space { width, height, wraps: dice.one_in(2) };
        let tables = dice.species_tables();
        Self::of(dice, space, tables)
    }

    /// Takes the tables of the species.
    pub(super) fn of(mut dice: Dice, space: Space, mut tables: Vec<(Table, String)>) -> Self {
        let species = tables.iter().map(|(table, name)| dice.plan(*table, name)).collect();
        let zones: Vec<_> = (0..dice.pick(&[0, 0, 1, 2, 4])).map(|n| format!("zone{n}")).collect();
        // Counting down, since their order is the file's and not the alphabet's.
        let interventions: Vec<_> =
            (0..dice.pick(&[0, 0, 1, 3, 6])).rev().map(|n| dice.schedule(n)).collect();
        tables.extend(zones.iter().map(|name| (Table::Zone, name.clone())));
        tables.extend(interventions.iter().map(|i| (Table::Intervention, i.name.clone())));
        let (setters, fixed, unused) = Default::default();
        let (has_formulas, has_grass) = (false, true);
        Self {
            dice,
            space,
            has_formulas,
            has_grass,
            tables,
            species,
            zones,
            interventions,
            setters,
            fixed,
            unused,
        }
    }

    /// Small, or about one or two words wide.
    pub fn of_any_size(case: u64) -> Self {
        let mut dice = Dice::new(case);
        let (least, most) = dice.pick(&[(3, 8), (3, 24), (3, 24), (62, 66), (127, 129)]);
        let size = (dice.between(least, most), dice.between(3, 12));
        Self::new(dice, size)
    }

    pub fn start(&mut self) -> Start {
        let mut start = Start {
            space: self.space,
            seed: self.dice.seed(),
            has_grass: self.has_grass,
            tables: self.tables.clone(),
            settings: self.start_keys().into_iter().map(|k| (k.clone(), self.value(&k))).collect(),
            grass: (self.has_grass && self.dice.one_in(5)).then(|| self.dice.grass(self.space)),
            agents: Vec::new(),
        };
        for _ in 0..self.dice.pick(&[0, 0, 3, 10]) {
            let (kind, cell) = (self.kind(), self.dice.cell(self.space));
            if start.is_open(kind, cell) {
                start.agents.extend(vec![(kind, cell); self.dice.pick(&[1, 1, 2, 5, 20, 40])]);
            }
        }
        // Most that have too little room should run all the same.
        if World::new(&start).is_err() && !(self.has_formulas && self.dice.one_in(4)) {
            start.settings.retain(|(key, _)| key != "stacked_start");
            start.settings.push(("stacked_start".to_owned(), "true".to_owned()));
        }
        start
    }

    /// A case should end then, since a litter of 16 in every tick soon fills any memory.
    pub fn is_overrun(&self, state: &State) -> bool {
        state.animals.len() > 600 + 2 * self.space.cells()
    }

    /// Every key that could have a value in this case.
    pub(super) fn keys(&self) -> Vec<String> {
        let is_of_another_action = |owner: &str, field: &str| {
            self.interventions.iter().any(|i| {
                let foreign: &[&str] = match i.action {
                    "remove" => &["add", "set", "lasts"],
                    "add" => &["remove", "set", "lasts"],
                    _ => &["remove", "add", "amount", "zone", "where"],
                };
                i.name == owner && foreign.contains(&field)
            })
        };
        let mut keys = Vec::from_iter(self.settings().values.into_keys());
        keys.retain(|key| {
            let (owner, field) = key.split_once('.').unwrap_or(("", key));
            !is_of_another_action(owner, field)
                && !self.unused.contains(key)
                && (self.has_grass || !["grass", "zombies"].contains(&owner))
                && (self.has_formulas || !WITH_FORMULAS.split(' ').any(|it| it == field))
        });
        keys
    }

    /// Some cases leave most keys alone, since a key that is off may take another path.
    fn start_keys(&mut self) -> Vec<String> {
        const ALWAYS: &str = "count eats evolves birth_chance rule area closed_to counts \
            at remove add set amount where mate map data start next born";
        let rarity = self.dice.pick(&[1, 2, 2, 3, 6]);
        let mut keys = self.keys();
        keys.retain(|key| {
            let Some((_, field)) = key.rsplit_once('.') else { return true };
            ALWAYS.split(' ').any(|always| always == field)
                || self.fixed.contains_key(key)
                || self.dice.one_in(rarity)
        });
        keys
    }

    pub(super) fn kind(&mut self) -> Kind {
        if self.dice.one_in(6) { Kind::Zombie } else { Kind::Animal(self.any_species()) }
    }

    pub(super) fn any_species(&mut self) -> usize {
        self.dice.below(self.species.len())
    }
}

impl Dice {
    fn species_tables(&mut self) -> Vec<(Table, String)> {
        let mut names = self.some(NAMES.map(str::to_owned).into(), 6);
        if self.one_in(16) {
            names.extend((names.len()..self.pick(&[7, 9, 17, 32])).map(|n| format!("kind{n}")));
        }
        let has = |name: &str| names.iter().any(|other| other == name);
        // With no declared species there would be both classic ones, and in their own order.
        let is_mixed = has("sheep") && names.len() > 2 && self.one_in(2);
        let is_classic = |name: &str| is_mixed && ["sheep", "wolves"].contains(&name);
        let table = |name: &str| if is_classic(name) { Table::Classic } else { Table::Species };
        names.iter().map(|name| (table(name), name.clone())).collect()
    }

    fn plan(&mut self, table: Table, name: &str) -> Plan {
        let evolves = if self.one_in(2) { self.some(TRAITS.into(), 4) } else { Vec::new() };
        let may_arrive = table == Table::Classic || !self.one_in(3);
        Plan { name: name.to_owned(), evolves, may_arrive }
    }

    fn schedule(&mut self, number: usize) -> Schedule {
        let action = self.pick(&["remove", "add", "set"]);
        Schedule { name: format!("act{number}"), action, may_repeat: !self.one_in(3) }
    }
}
