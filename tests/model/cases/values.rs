//! A random value for each key of an ecosystem.

use super::{
    Ecosystem,
    ecosystem::{Plan, Schedule},
};
use crate::reference::Table;

/// The fields whose values depend on nothing else. A repeated value is more likely.
const CHOICES: [(&str, &str); 34] = [
    ("density", "0 0.1 35% 0.6 1"),
    ("patches", "none none 0 2 9"),
    ("regrow_chance", "0 0 0.001 2% 0.1 1"),
    ("regrow_after", "never never 1 2 3 5 8 17 300 70000"),
    ("rise_chance", "0 0 0.001 0.7% 0.1"),
    ("infect_chance", "0 0.05 25% 1"),
    ("energy", "0 3 7.7 40 0..8 5..20 0.1..0.3 10..60.5 10..60.5"),
    ("speed", "0 0.3 1 1 1 1.5 2 3.25 15.9 16"),
    ("directions", "4 8"),
    ("straight_chance", "0 0.3 90% 1"),
    ("vision", "0 0.5 1 1 1.5 2 3 4.7 9 31.8 32"),
    ("one_per_cell", "true false"),
    ("shares_food", "true false"),
    ("cost", "0 0 0.1 0.3 1 2"),
    ("step_cost", "0 0 0.01 0.1 0.7"),
    ("vision_cost", "0 0 0.003 0.05 0.3"),
    ("max_energy", "never never 0 4 9.9 30"),
    ("starve_after", "never never never 1 3 6 14"),
    ("max_age", "never never 1 4 12 30 1000"),
    ("death_chance", "0 0 0 0.01 5% 0.3"),
    ("pack_radius", "none none 0 1 2 3 7 64 4294967295"),
    ("max_lonely", "never never 0 2 5 8"),
    ("breeding", "single single single neighbours"),
    ("birth_chance", "0 0.02 0.05 0.05 10% 0.2 0.2 33.3% 1"),
    ("fed_parents", "true false false"),
    ("parents", "1 2 2 3 4 8"),
    ("breed_energy", "0 0 0.5 3 7.7 15"),
    ("breed_age", "0 0 1 2 5"),
    ("litter", "1 1 1 2 2 3 5 16"),
    ("arrive_above", "never 0 1 5 30 100"),
    ("eats", "0 1 2.5 4 0.1 8 20"),
    ("evolves", "0 0.01 0.2 0.2 1 7"),
    ("infects", "0 0.05 30% 0.9 1"),
    ("becomes", "0 0.01 0.05 10% 0.16"),
];

impl Ecosystem {
    pub(super) fn value(&mut self, key: &str) -> String {
        if self.has_formulas
            && let Some(value) = self.formula_value(key)
        {
            return value;
        }
        let Some((owner, field)) = key.split_once('.') else { return self.bare_value(key) };
        if let Some(plan) = self.species.iter().find(|plan| plan.name == owner) {
            return self.species_value(&plan.clone(), field);
        }
        if let Some(schedule) = self.interventions.iter().find(|i| i.name == owner) {
            return self.intervention_value(&schedule.clone(), field);
        }
        match field {
            "rule" if self.dice.one_in(2) => "B/S012345678".to_owned(),
            "rule" => self.dice.rule(),
            "area" => self.area(),
            "closed_to" | "counts" => self.list(self.things_but("")),
            _ => self.choice(field),
        }
    }

    fn species_value(&mut self, plan: &Plan, field: &str) -> String {
        match field {
            "count" => {
                let most = self.space.cells() / self.dice.pick(&[1, 3, 3, 10]) / self.species.len();
                self.dice.below(most + 4).to_string()
            }
            "seeks" | "flees" => self.list(self.things_but(&plan.name)),
            "arrive_above" if !plan.may_arrive => "never".to_owned(),
            "young" if self.dice.one_in(2) => plan.name.clone(),
            "young" => self.any_name(),
            "eats" if !plan.may_arrive && self.dice.one_in(2) => "none".to_owned(),
            "infects" | "becomes" if self.dice.one_in(3) => "none".to_owned(),
            "evolves" => self.table(plan, field, self.possible_entries(plan, field)),
            "eats" | "infects" | "becomes" | "leaves" => {
                let mut names = self.dice.some(self.possible_entries(plan, field), 3);
                let things = self.things_but(&plan.name);
                if field == "eats" && plan.may_arrive && !things.contains(&names[0]) {
                    names.retain(|name| *name != things[0]);
                    names.insert(0, things[0].clone());
                }
                self.table(plan, field, names)
            }
            _ => self.choice(field.split('.').next().unwrap()),
        }
    }

    fn intervention_value(&mut self, schedule: &Schedule, field: &str) -> String {
        match field {
            "at" => self.dice.word("0 0 1 2 3 5 8 13 21 never"),
            "until" => self.dice.word("never never 21 22 25"),
            "every" if !schedule.may_repeat => "never".to_owned(),
            "every" if schedule.action == "set" => self.dice.word("4 5 9 never"),
            "every" => self.dice.word("1 2 3 7 never"),
            "lasts" if schedule.may_repeat => self.dice.word("1 2 3 never"),
            "lasts" => self.dice.word("1 3 6 12 never"),
            "amount" if schedule.action == "add" => self.dice.word("0 1 3 10 40"),
            "amount" => self.dice.word("0 1 3 20 100000 0% 10% 12.5% 33.3% 50% 50% 100%"),
            "zone" if self.dice.one_in(3) => "none".to_owned(),
            "zone" => join(self.dice.some(self.zones.clone(), 1), ","),
            "set" => self.changes(schedule),
            _ => self.dice.some(self.things_but(""), 1).concat(),
        }
    }

    fn changes(&mut self, schedule: &Schedule) -> String {
        let (mut changes, wanted) = (Vec::<(String, String)>::new(), self.dice.between(1, 4));
        while changes.len() < wanted {
            let key = self.changeable_key();
            let whole = key.split('.').take(2).collect::<Vec<_>>().join(".");
            if !self.interventions.iter().any(|i| key.starts_with(&format!("{}.", i.name)))
                && !changes.iter().any(|change| change.0.starts_with(&whole))
                && *self.setters.entry(whole).or_insert(schedule.name.clone()) == schedule.name
            {
                changes.push((key.clone(), self.value(&key)));
            }
        }
        join(changes.iter().map(|(key, value)| format!("{key}={value}")).collect(), ";")
    }

    /// A key that is not of the start. It may name one entry of a table.
    pub(super) fn changeable_key(&mut self) -> String {
        let mut keys = self.keys();
        let ends = |key: &str, endings: &[&str]| endings.iter().any(|end| key.ends_with(end));
        let (settings, measures) = (self.settings(), self.names(Table::Measure));
        keys.retain(|key| !settings.is_of_the_start(key) && !measures.contains(key));
        // These are few among so many keys, and change the most.
        if self.has_grass && self.dice.one_in(4) {
            keys.retain(|key| ends(key, &[".regrow_after", ".area", ".closed_to", ".at"]));
        }
        let key = self.dice.some(keys, 1).concat();
        let (owner, field) = key.split_once('.').unwrap_or_default();
        let plan = self.species.iter().find(|plan| plan.name == owner);
        let entries = plan.map(|plan| self.possible_entries(plan, field)).unwrap_or_default();
        if entries.is_empty() || self.dice.one_in(2) {
            return key;
        }
        format!("{key}.{}", self.dice.some(entries, 1).concat())
    }

    fn possible_entries(&self, plan: &Plan, field: &str) -> Vec<String> {
        let others = self.things_but(&plan.name);
        match field {
            "eats" => [others, self.names(Table::Layer)].concat(),
            "leaves" => self.names(Table::Layer),
            "infects" | "becomes" => others.into_iter().filter(|name| name != "grass").collect(),
            "evolves" => plan.evolves.iter().map(|&name| name.to_owned()).collect(),
            _ => Vec::new(),
        }
    }

    fn area(&mut self) -> String {
        let mut rectangles = Vec::new();
        for _ in 0..self.dice.pick(&[1, 1, 2, 3]) {
            let [(x1, y1), (x2, y2)] =
                [(); 2].map(|()| self.space.coordinates(self.dice.cell(self.space)));
            rectangles.push(format!("{},{}:{},{}", x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)));
        }
        rectangles.join(";")
    }

    fn list(&mut self, names: Vec<String>) -> String {
        if self.dice.one_in(5) { "none".to_owned() } else { join(self.dice.some(names, 3), ",") }
    }

    fn table(&mut self, plan: &Plan, field: &str, names: Vec<String>) -> String {
        let entry =
            |name| format!("{name}={}", self.value(&format!("{}.{field}.{name}", plan.name)));
        join(names.iter().map(entry).collect(), ",")
    }

    fn choice(&mut self, field: &str) -> String {
        self.dice.word(CHOICES.iter().find(|choice| choice.0 == field).expect(field).1)
    }

    fn any_name(&mut self) -> String {
        let species = self.any_species();
        self.species[species].name.clone()
    }

    /// Grass and the species.
    pub(super) fn things_but(&self, name: &str) -> Vec<String> {
        let species = self.species.iter().map(|plan| plan.name.clone());
        species
            .filter(|other| other != name)
            .chain(self.has_grass.then(|| "grass".to_owned()))
            .collect()
    }
}

fn join(parts: Vec<String>, separator: &str) -> String {
    if parts.is_empty() { "none".to_owned() } else { parts.join(separator) }
}
