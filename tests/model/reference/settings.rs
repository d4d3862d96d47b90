//! Every key with its default. Values stay as they were written.

use std::collections::BTreeMap;

pub const TRAITS: [&str; 4] = ["speed", "vision", "birth_chance", "breed_energy"];

pub const FORMER_RULES: [&str; 5] =
    ["stacked_start", "cuts_corners", "infects_once", "becomes_in_order", "rounded_shares"];

const WORLD: &str = "grass.rule=B3/S23 grass.regrow_chance=0 grass.regrow_after=never \
    grass.density=0.35 grass.patches=none zombies.rise_chance=0 zombies.infect_chance=0.25 \
    stacked_start=false turn_order=shuffled cuts_corners=false infects_once=false \
    becomes_in_order=false rounded_shares=false";
const SPECIES: &str = "count=0 energy=0 speed=1 directions=8 straight_chance=0 vision=0 \
    seeks=none flees=none one_per_cell=false eats=none shares_food=false cost=0 step_cost=0 \
    vision_cost=0 max_energy=never starve_after=never max_age=never death_chance=0 \
    pack_radius=none max_lonely=never breeding=single birth_chance=0 fed_parents=false parents=2 \
    breed_energy=0 breed_age=0 litter=1 evolves=none arrive_above=never infects=none becomes=none \
    scatter_on=none arrivals=0 prefers=none jumps=none bite=all leaves=none mate=none \
    mate_radius=0 young_energy=none";
const SHEEP: &str = "eats=grass=0 shares_food=true starve_after=2 breeding=neighbours \
    birth_chance=1";
const WOLVES: &str = "eats=sheep=0 shares_food=true pack_radius=1 max_lonely=5 fed_parents=true \
    arrive_above=20";
const ZONE: &str = "area=none where=none closed_to=none counts=none";
const INTERVENTION: &str = "at=never every=never until=never lasts=never remove=none add=none \
    set=none zone=none amount=none when=none where=none";
const GLOBAL: &str = "start=0 next=none data=none repeats=false";
const LAYER: &str = "start=0 map=none missing=none next=none diffuse=0";
const ATTRIBUTE: &str = "start=0 next=none born=none";

/// What a table of a scenario declares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Table {
    /// `[sheep]` or `[wolves]`.
    Classic,
    Species,
    Zone,
    Intervention,
    Parameter,
    Global,
    Layer,
    /// Its name is as in `deer.attributes.size`.
    Attribute,
    Measure,
}

#[derive(Clone)]
pub struct Settings {
    pub has_grass: bool,
    pub species: Vec<String>,
    pub values: BTreeMap<String, String>,
    tables: Vec<(Table, String)>,
}

impl Settings {
    pub fn defaults(tables: &[(Table, String)]) -> Self {
        let mut values: BTreeMap<_, _> = WORLD.split(' ').map(pair).collect();
        for (table, name) in tables {
            let defaults = match (table, name.as_str()) {
                (Table::Classic, "sheep") => &format!("{SPECIES} young={name} {SHEEP}"),
                (Table::Classic, _) => &format!("{SPECIES} young={name} {WOLVES}"),
                (Table::Species, _) => &format!("{SPECIES} young={name}"),
                (Table::Zone, _) => ZONE,
                (Table::Intervention, _) => INTERVENTION,
                (Table::Global, _) => GLOBAL,
                (Table::Layer, _) => LAYER,
                (Table::Attribute, _) => ATTRIBUTE,
                (Table::Parameter | Table::Measure, _) => {
                    values.insert(name.clone(), "0".to_owned());
                    continue;
                }
            };
            values.extend(defaults.split(' ').map(|text| pair(&format!("{name}.{text}"))));
        }
        let species = tables.iter().filter(|it| matches!(it.0, Table::Classic | Table::Species));
        let species = species.map(|it| it.1.clone()).collect();
        Self { has_grass: true, species, values, tables: tables.to_vec() }
    }

    pub fn names(&self, table: Table) -> impl Iterator<Item = &str> {
        self.tables.iter().filter(move |it| it.0 == table).map(|it| it.1.as_str())
    }

    pub fn attributes(&self, species: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{species}.attributes.");
        self.names(Table::Attribute).filter_map(move |name| name.strip_prefix(&prefix))
    }

    pub fn is_of_the_start(&self, key: &str) -> bool {
        let (owner, field) = key.split_once('.').unwrap_or(("", key));
        match field {
            "count" | "counts" | "density" | "patches" => true,
            _ if FORMER_RULES.contains(&key) => true,
            "start" | "map" | "missing" | "data" | "repeats" => true,
            "where" => self.names(Table::Zone).any(|zone| zone == owner),
            _ => false,
        }
    }

    /// An entry that is not in its table reads as `none`.
    pub fn get(&self, key: &str) -> String {
        let Some((table, name)) = as_entry(key) else { return self.values[key].clone() };
        let entry = entries(&self.values[table]).into_iter().find(|entry| entry.0 == name);
        entry.map_or("none".to_owned(), |entry| entry.1)
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match as_entry(key) {
            Some((table, name)) => self.set(table, &with_entry(&self.values[table], name, value)),
            None => *self.values.get_mut(key).expect("a documented key") = value.to_owned(),
        }
    }
}

/// Splits `foxes.eats.rabbits` into `foxes.eats` and `rabbits`.
fn as_entry(key: &str) -> Option<(&str, &str)> {
    key.rsplit_once('.').filter(|(table, _)| table.matches('.').count() == 1)
}

fn with_entry(table: &str, name: &str, value: &str) -> String {
    let mut entries = entries(table);
    match entries.iter_mut().find(|entry| entry.0 == name) {
        Some(entry) => entry.1 = value.to_owned(),
        None => entries.push((name.to_owned(), value.to_owned())),
    }
    entries.retain(|entry| entry.1 != "none");
    let texts: Vec<_> = entries.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if texts.is_empty() { "none".to_owned() } else { texts.join(",") }
}

fn pair(text: &str) -> (String, String) {
    let (name, value) = text.split_once('=').expect("name=value");
    (name.to_owned(), value.to_owned())
}

pub fn real(text: &str) -> f64 {
    // Dividing by 100 would round twice, and could miss the nearest double.
    text.replace('%', "e-2").parse().unwrap()
}

/// Reads `a,b` or `none`. A comma between brackets belongs to a formula.
pub fn list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    if text == "none" { Vec::new() } else { text.split(separates).collect() }
}

/// Reads `a=1,b=2` or `none`.
pub fn entries(text: &str) -> Vec<(String, String)> {
    list(text).into_iter().map(pair).collect()
}

/// Reads `key=value;key=value` or `none`.
pub fn changes(text: &str) -> Vec<(String, String)> {
    let mut changes: Vec<(String, String)> = Vec::new();
    for part in text.split(';').filter(|&part| part != "none") {
        match changes.last_mut() {
            // The rectangles of an area have semicolons between them too.
            Some((_, area)) if !part.contains('=') => *area = format!("{area};{part}"),
            _ => changes.push(pair(part)),
        }
    }
    changes
}
