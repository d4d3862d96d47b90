//! What the settings mean. They are all read again whenever one changes.

use super::{
    Settings, Space, TRAITS, changes, entries, list,
    space::{Direction, EIGHT_DIRECTIONS},
};

/// A threshold that is never reached.
pub const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Thing {
    Grass,
    Species(usize),
}

pub struct Rules {
    pub birth_counts: Vec<usize>,
    pub survival_counts: Vec<usize>,
    pub regrow_chance: f64,
    pub regrow_after: u64,
    pub density: f64,
    pub patches: Option<u64>,
    pub rise_chance: f64,
    pub bite_chance: f64,
    pub species: Vec<Species>,
    pub zones: Vec<Zone>,
    pub interventions: Vec<Intervention>,
}

#[derive(Clone)]
pub struct Species {
    pub name: String,
    pub count: u64,
    pub energy: (f64, f64),
    pub traits: [f64; 4],
    pub drifts: [Option<f64>; 4],
    pub directions: Vec<Direction>,
    pub straight_chance: f64,
    pub seeks: Vec<Thing>,
    pub flees: Vec<Thing>,
    pub one_per_cell: bool,
    pub eats: Vec<(Thing, f64)>,
    pub shares_food: bool,
    pub cost: f64,
    pub step_cost: f64,
    pub vision_cost: f64,
    pub max_energy: f64,
    pub starve_after: u64,
    pub max_age: u64,
    pub death_chance: f64,
    pub pack_radius: Option<u64>,
    pub max_lonely: u64,
    pub breeds_singly: bool,
    pub fed_parents: bool,
    pub parents: u64,
    pub breed_age: u64,
    pub litter: u64,
    pub young: usize,
    pub arrive_above: u64,
    pub infects: Vec<(usize, f64)>,
    pub becomes: Vec<(usize, f64)>,
}

pub struct Zone {
    pub name: String,
    pub has_cell: Vec<bool>,
    pub closed_to: Vec<Thing>,
    pub counts: Vec<Thing>,
}

#[derive(Clone)]
pub struct Intervention {
    pub at: u64,
    pub every: u64,
    pub until: u64,
    pub lasts: u64,
    pub zone: Option<usize>,
    pub amount: String,
    pub remove: Option<Thing>,
    pub add: Option<Thing>,
    pub set: Vec<(String, String)>,
}

impl Rules {
    pub fn read(settings: &Settings, space: Space) -> Self {
        let of = |owner| Reader { settings, owner };
        let (grass, zombies) = (of("grass"), of("zombies"));
        let (birth, survival) = grass.text("rule").split_once('/').unwrap();
        let digits = |part: &str| {
            part.chars().filter_map(|c| c.to_digit(10)).map(|digit| digit as usize).collect()
        };
        Self {
            birth_counts: digits(birth),
            survival_counts: digits(survival),
            regrow_chance: grass.real("regrow_chance"),
            regrow_after: grass.whole("regrow_after"),
            density: grass.real("density"),
            patches: grass.optional("patches"),
            rise_chance: zombies.real("rise_chance"),
            bite_chance: zombies.real("infect_chance"),
            species: settings.species.iter().map(|name| of(name).species()).collect(),
            zones: settings.zones.iter().map(|name| of(name).zone(space)).collect(),
            interventions: settings.interventions.iter().map(|n| of(n).intervention()).collect(),
        }
    }

    pub fn is_open(&self, thing: Thing, cell: usize) -> bool {
        !self.zones.iter().any(|zone| zone.has_cell[cell] && zone.closed_to.contains(&thing))
    }
}

/// Reads the keys that begin with `owner.`.
struct Reader<'a> {
    settings: &'a Settings,
    owner: &'a str,
}

impl Reader<'_> {
    fn species(&self) -> Species {
        let energy = self.text("energy");
        let (low, high) = energy.split_once("..").unwrap_or((energy, energy));
        let drifts = self.table("evolves", str::to_owned);
        let is_allowed = |&(dx, dy): &Direction| self.is("directions", "8") || dx == 0 || dy == 0;
        Species {
            name: self.owner.to_owned(),
            count: self.whole("count"),
            energy: (real(low), real(high)),
            traits: TRAITS.map(|name| self.real(name)),
            drifts: TRAITS.map(|name| drifts.iter().find(|d| d.0 == name).map(|d| d.1)),
            directions: EIGHT_DIRECTIONS.into_iter().filter(is_allowed).collect(),
            straight_chance: self.real("straight_chance"),
            seeks: self.things("seeks"),
            flees: self.things("flees"),
            one_per_cell: self.is("one_per_cell", "true"),
            eats: self.table("eats", |name| self.thing(name)),
            shares_food: self.is("shares_food", "true"),
            cost: self.real("cost"),
            step_cost: self.real("step_cost"),
            vision_cost: self.real("vision_cost"),
            max_energy: self.real("max_energy"),
            starve_after: self.whole("starve_after"),
            max_age: self.whole("max_age"),
            death_chance: self.real("death_chance"),
            pack_radius: self.optional("pack_radius"),
            max_lonely: self.whole("max_lonely"),
            breeds_singly: self.is("breeding", "single"),
            fed_parents: self.is("fed_parents", "true"),
            parents: self.whole("parents"),
            breed_age: self.whole("breed_age"),
            litter: self.whole("litter"),
            young: self.number_of(self.text("young")),
            arrive_above: self.whole("arrive_above"),
            infects: self.table("infects", |name| self.number_of(name)),
            becomes: self.table("becomes", |name| self.number_of(name)),
        }
    }

    fn zone(&self, space: Space) -> Zone {
        let mut has_cell = vec![false; space.cells()];
        for rectangle in self.text("area").split(';') {
            let corners: Vec<usize> =
                rectangle.split([',', ':']).map(|number| number.parse().unwrap()).collect();
            for y in corners[1]..=corners[3] {
                for x in corners[0]..=corners[2] {
                    has_cell[y * space.width + x] = true;
                }
            }
        }
        let (closed_to, counts) = (self.things("closed_to"), self.things("counts"));
        Zone { name: self.owner.to_owned(), has_cell, closed_to, counts }
    }

    fn intervention(&self) -> Intervention {
        Intervention {
            at: self.whole("at"),
            every: self.whole("every"),
            until: self.whole("until"),
            lasts: self.whole("lasts"),
            zone: self.settings.zones.iter().position(|zone| self.is("zone", zone)),
            amount: self.text("amount").to_owned(),
            remove: self.things("remove").pop(),
            add: self.things("add").pop(),
            set: changes(self.text("set")),
        }
    }

    fn text(&self, key: &str) -> &str {
        &self.settings.values[&format!("{}.{key}", self.owner)]
    }

    fn is(&self, key: &str, word: &str) -> bool {
        self.text(key) == word
    }

    fn whole(&self, key: &str) -> u64 {
        if self.is(key, "never") { NEVER } else { self.text(key).parse().unwrap() }
    }

    fn optional(&self, key: &str) -> Option<u64> {
        (!self.is(key, "none")).then(|| self.whole(key))
    }

    fn real(&self, key: &str) -> f64 {
        if self.is(key, "never") { f64::INFINITY } else { real(self.text(key)) }
    }

    fn things(&self, key: &str) -> Vec<Thing> {
        list(self.text(key)).into_iter().map(|name| self.thing(name)).collect()
    }

    fn table<T>(&self, key: &str, read_name: impl Fn(&str) -> T) -> Vec<(T, f64)> {
        entries(self.text(key)).iter().map(|(name, value)| (read_name(name), real(value))).collect()
    }

    fn thing(&self, name: &str) -> Thing {
        if name == "grass" { Thing::Grass } else { Thing::Species(self.number_of(name)) }
    }

    fn number_of(&self, name: &str) -> usize {
        self.settings.species.iter().position(|species| species == name).expect("a species")
    }
}

fn real(text: &str) -> f64 {
    // Dividing by 100 would round twice, and could miss the nearest double.
    text.replace('%', "e-2").parse().unwrap()
}
