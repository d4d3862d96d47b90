//! Random ecosystems with formulas: what they give names to, and which key may read which.

use super::{Dice, Ecosystem, ecosystem::NAMES, grammar::Scope};
use crate::reference::{Settings, Space, Table};

/// The order of each is not the alphabet's.
const NAMED: [(Table, &[&str], usize); 4] = [
    (Table::Parameter, &["rate", "K", "débit"], 0),
    (Table::Global, &["season", "rain", "total"], 0),
    (Table::Layer, &["soil", "forage", "scent", "depth"], 1),
    (Table::Measure, &["m3", "m2", "m1", "m0"], 2),
];

pub const ATTRIBUTES: [&str; 3] = ["size", "female", "bold"];

impl Ecosystem {
    pub fn with_formulas(mut dice: Dice, (width, height): (usize, usize)) -> Self {
        let space = Space { width, height, wraps: dice.one_in(2) };
        let mut tables = Vec::new();
        for name in dice.some(NAMES.into(), 3) {
            tables.push((Table::Species, name.to_owned()));
        }
        let mut ecosystem = Self::of(dice, space, tables);
        (ecosystem.has_formulas, ecosystem.has_grass) = (true, !ecosystem.dice.one_in(3));
        for (table, names, least) in NAMED {
            let count = ecosystem.dice.between(least, names.len());
            ecosystem.tables.extend(names[..count].iter().map(|&name| (table, name.to_owned())));
        }
        ecosystem.plan_species();
        ecosystem.plan_the_rest();
        ecosystem.keep_parameters_live();
        ecosystem
    }

    fn plan_species(&mut self) {
        let has_prey = self.has_grass || self.species.len() > 1;
        for plan in &mut self.species {
            for name in self.dice.some(ATTRIBUTES.into(), 3) {
                self.tables.push((Table::Attribute, format!("{}.attributes.{name}", plan.name)));
            }
            plan.may_arrive &= has_prey && self.dice.one_in(2);
            let (breeding, unused) = self.dice.pick(&[
                ("neighbours", "mate mate_radius young_energy"),
                ("single", "mate mate_radius"),
                ("single", "mate mate_radius"),
                ("single", ""),
                ("single", ""),
            ]);
            self.fixed.insert(format!("{}.breeding", plan.name), breeding.to_owned());
            self.unused.extend(unused.split(' ').map(|field| format!("{}.{field}", plan.name)));
        }
    }

    /// Some keys rule out others.
    fn plan_the_rest(&mut self) {
        for (table, name) in self.tables.clone() {
            let unused: &[&str] = match table {
                Table::Global => &["data repeats", "data repeats", "start next"],
                Table::Layer => &["map missing", "map missing", "map missing", "start"],
                Table::Zone => &["area", "where"],
                Table::Intervention => &["where", "where", "amount", ""],
                _ => continue,
            };
            let unused = self.dice.pick(unused).split(' ');
            self.unused.extend(unused.map(|field| format!("{name}.{field}")));
        }
        for schedule in self.interventions.clone() {
            let target = self.dice.some(self.things_but(""), 1).concat();
            if schedule.action != "set" {
                self.fixed.insert(format!("{}.{}", schedule.name, schedule.action), target);
            }
        }
    }

    /// One that only the start read could not be changed.
    fn keep_parameters_live(&mut self) {
        let sum =
            String::from_iter(self.names(Table::Parameter).iter().map(|it| format!(" + {it}")));
        self.tables.push((Table::Global, "anchor".to_owned()));
        self.fixed.insert("anchor.next".to_owned(), format!("abs(1){sum}"));
        self.unused.extend(["anchor.data", "anchor.repeats"].map(str::to_owned));
    }

    pub(super) fn settings(&self) -> Settings {
        Settings::defaults(&self.tables)
    }

    pub(super) fn names(&self, table: Table) -> Vec<String> {
        self.tables.iter().filter(|it| it.0 == table).map(|it| it.1.clone()).collect()
    }

    pub(super) fn uses(&self, owner: &str, field: &str) -> bool {
        !self.unused.contains(&format!("{owner}.{field}"))
    }

    pub(super) fn scope(&self, key: &str) -> Scope {
        let parts = Vec::from_iter(key.split('.'));
        let all = self.scope_before("");
        let is = |owner: &str, table| self.names(table).iter().any(|name| name == owner);
        let as_animal = |species: &str| all.on_a_cell(self.animal_names(species));
        let of = |key: String| self.fixed.get(&key).map_or("", String::as_str);
        match parts[..] {
            [_] => Scope { may_draw: false, ..all },
            [owner, "start" | "count"] if !is(owner, Table::Layer) => self.scope_before(owner),
            [owner, "start" | "density"] => self.scope_before(owner).on_a_cell(Vec::new()),
            [owner, "where"] if is(owner, Table::Zone) => {
                self.scope_before(owner).on_a_cell(Vec::new())
            }
            [owner, "where"] if is(of(format!("{owner}.remove")), Table::Species) => {
                as_animal(of(format!("{owner}.remove")))
            }
            [owner, "next"] if is(owner, Table::Global) => all,
            [_, "arrivals" | "diffuse" | "when" | "amount"] => all,
            [owner, "birth_chance"] if of(format!("{owner}.breeding")) == "neighbours" => {
                all.on_a_cell(Vec::new())
            }
            [_, "infects", victim] => as_animal(victim),
            [owner, field, ..] if is(owner, Table::Species) && field != "scatter_on" => {
                all.on_a_cell(self.own_names(owner, &parts[1..]))
            }
            _ => all.on_a_cell(Vec::new()),
        }
    }

    /// For the world, with all that starts before the owner.
    fn scope_before(&self, owner: &str) -> Scope {
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
        let (world, cell) = (words("tick width height"), words("x y"));
        let mut scope = Scope { world, cell, may_draw: true, ..Scope::default() };
        let mut order = [Table::Parameter, Table::Global, Table::Layer, Table::Zone]
            .map(|it| self.names(it))
            .concat();
        order.extend(words(if self.has_grass { "grass zombies" } else { "" }));
        order.extend(self.names(Table::Species));
        for name in order.into_iter().take_while(|name| name != owner) {
            match self.tables.iter().find(|it| it.1 == name).map(|it| it.0) {
                Some(Table::Parameter | Table::Global) => scope.world.push(name),
                Some(Table::Species) => {
                    scope.herds.push((name.clone(), self.animal_names(&name)));
                    scope.cell.push(name);
                }
                _ => scope.cell.push(name),
            }
        }
        scope
    }

    fn animal_names(&self, species: &str) -> Vec<String> {
        let plan = self.species.iter().find(|plan| plan.name == species).unwrap();
        let names = ["age", "hunger", "meal"].into_iter().chain(plan.evolves.iter().copied());
        names.chain(self.attributes_of(species)).chain(["energy"]).map(str::to_owned).collect()
    }

    fn attributes_of(&self, species: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{species}.attributes.");
        self.tables.iter().filter_map(move |it| it.1.strip_prefix(&prefix))
    }

    fn own_names(&self, species: &str, field: &[&str]) -> Vec<String> {
        let mut names = self.animal_names(species);
        match *field {
            ["prefers"] => names.extend(["turn", "distance"].map(str::to_owned)),
            ["attributes", _, "born"] if self.uses(species, "mate") => {
                names.extend(self.attributes_of(species).map(|it| format!("mate.{it}")));
            }
            ["attributes", last, "start"] | [last @ "energy"] => {
                names.truncate(names.iter().position(|name| name == last).unwrap());
            }
            _ => {}
        }
        names
    }
}
