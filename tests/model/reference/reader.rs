//! Makes rules of the settings. They are all read again whenever one changes.

use super::{
    Formula, Settings, Space, TRAITS, Table, changes, entries, list, real,
    rules::*,
    space::{Direction, EIGHT_DIRECTIONS},
};

impl Rules {
    pub fn read(settings: &Settings, space: Space) -> Self {
        let of = |owner| Reader { settings, owner };
        let all = |table| settings.names(table).map(of);
        let (grass, zombies) = (of("grass"), of("zombies"));
        let rule = grass.text("rule").replace("still", "B/S012345678");
        let (birth, survival) = rule.split_once('/').unwrap();
        let digits = |part: &str| {
            part.chars().filter_map(|c| c.to_digit(10)).map(|digit| digit as usize).collect()
        };
        let layers: Vec<Layer> = all(Table::Layer).map(|it| it.layer()).collect();
        let is_land = |c: usize| !layers.iter().flat_map(|it| &it.map).any(|map| map[c].is_nan());
        let parameter = |name: &str| (name.to_owned(), real(&settings.get(name)));
        Self {
            is_land: (0..space.cells()).map(is_land).collect(),
            has_grass: settings.has_grass,
            stacked_start: settings.get("stacked_start") == "true",
            birth_counts: digits(birth),
            survival_counts: digits(survival),
            regrow_chance: grass.formula("regrow_chance"),
            regrow_after: grass.whole("regrow_after"),
            density: grass.formula("density"),
            patches: grass.optional("patches"),
            rise_chance: zombies.formula("rise_chance"),
            bite_chance: zombies.formula("infect_chance"),
            parameters: settings.names(Table::Parameter).map(parameter).collect(),
            globals: all(Table::Global).map(|it| it.global()).collect(),
            layers,
            species: settings.species.iter().map(|name| of(name).species()).collect(),
            zones: all(Table::Zone).map(|it| it.zone(space)).collect(),
            interventions: all(Table::Intervention).map(|it| it.intervention()).collect(),
        }
    }
}

/// Reads the keys that begin with `owner.`.
struct Reader<'a> {
    settings: &'a Settings,
    owner: &'a str,
}

impl Reader<'_> {
    fn global(&self) -> Global {
        Global {
            name: self.owner.to_owned(),
            start: self.formula("start"),
            next: self.any_formula("next"),
            data: self.numbers("data", "none"),
            repeats: self.is("repeats", "true"),
        }
    }

    fn layer(&self) -> Layer {
        Layer {
            name: self.owner.to_owned(),
            start: self.formula("start"),
            map: self.numbers("map", self.text("missing")),
            next: self.any_formula("next"),
            diffuse: self.formula("diffuse"),
        }
    }

    fn species(&self) -> Species {
        let drifts = entries(self.text("evolves"));
        let is_allowed = |&(dx, dy): &Direction| self.is("directions", "8") || dx == 0 || dy == 0;
        Species {
            name: self.owner.to_owned(),
            count: self.formula("count"),
            scatter_on: self.any_formula("scatter_on"),
            energy: self.energy(),
            attributes: self.settings.attributes(self.owner).map(|it| self.attribute(it)).collect(),
            traits: TRAITS.map(|name| self.formula(name)),
            drifts: TRAITS.map(|name| drifts.iter().find(|d| d.0 == name).map(|d| real(&d.1))),
            gait: self.gait(),
            directions: EIGHT_DIRECTIONS.into_iter().filter(is_allowed).collect(),
            straight_chance: self.formula("straight_chance"),
            seeks: self.things("seeks"),
            flees: self.things("flees"),
            prefers: self.any_formula("prefers"),
            one_per_cell: self.is("one_per_cell", "true"),
            eats: self.table("eats", |name| self.food(name)),
            bite: self.any_formula("bite"),
            shares_food: self.is("shares_food", "true"),
            leaves: self.table("leaves", str::to_owned),
            cost: self.formula("cost"),
            step_cost: real(self.text("step_cost")),
            vision_cost: real(self.text("vision_cost")),
            max_energy: self.any_formula("max_energy"),
            starve_after: self.whole("starve_after"),
            max_age: self.whole("max_age"),
            death_chance: self.formula("death_chance"),
            pack_radius: self.optional("pack_radius"),
            max_lonely: self.whole("max_lonely"),
            breeding: self.breeding(),
            arrivals: self.formula("arrivals"),
            arrive_above: self.whole("arrive_above"),
            infects: self.table("infects", |name| self.number_of(name)),
            becomes: self.table("becomes", |name| self.number_of(name)),
        }
    }

    fn energy(&self) -> Energy {
        match self.text("energy").split_once("..") {
            Some((low, high)) => Energy::Between(real(low), real(high)),
            None => Energy::Formula(self.formula("energy")),
        }
    }

    fn attribute(&self, name: &str) -> Attribute {
        let key = |field| format!("attributes.{name}.{field}");
        Attribute {
            name: name.to_owned(),
            start: self.formula(&key("start")),
            next: self.any_formula(&key("next")),
            born: self.any_formula(&key("born")),
        }
    }

    fn gait(&self) -> Gait {
        match self.text("jumps") {
            "lines" => Gait::JumpsInLines,
            "area" => Gait::JumpsInArea,
            _ => Gait::Steps,
        }
    }

    fn breeding(&self) -> Breeding {
        Breeding {
            is_single: self.is("breeding", "single"),
            fed_parents: self.is("fed_parents", "true"),
            parents: self.whole("parents"),
            age: self.formula("breed_age"),
            mate: self.any_formula("mate"),
            mate_radius: self.whole("mate_radius"),
            litter: self.formula("litter"),
            young: self.number_of(self.text("young")),
            young_energy: self.any_formula("young_energy"),
        }
    }

    fn zone(&self, space: Space) -> Zone {
        let mut has_cell = vec![false; space.cells()];
        for rectangle in self.text("area").split(';').filter(|it| it.contains(':')) {
            let corners: Vec<usize> =
                rectangle.split([',', ':']).map(|number| number.parse().unwrap()).collect();
            for y in corners[1]..=corners[3] {
                for x in corners[0]..=corners[2] {
                    has_cell[y * space.width + x] = true;
                }
            }
        }
        let (closed_to, counts) = (self.things("closed_to"), self.things("counts"));
        let condition = self.any_formula("where");
        Zone { name: self.owner.to_owned(), has_cell, condition, closed_to, counts }
    }

    fn intervention(&self) -> Intervention {
        Intervention {
            at: self.whole("at"),
            every: self.whole("every"),
            until: self.whole("until"),
            lasts: self.whole("lasts"),
            when: self.any_formula("when"),
            zone: self.settings.names(Table::Zone).position(|zone| self.is("zone", zone)),
            condition: self.any_formula("where"),
            amount: self.amount(),
            remove: self.things("remove").pop(),
            add: self.things("add").pop(),
            set: changes(self.text("set")),
        }
    }

    fn amount(&self) -> Amount {
        let Some(formula) = self.any_formula("amount") else {
            return Amount::Share((!self.is("where", "none")).into(), 1);
        };
        match self.text("amount").strip_suffix('%').filter(|_| formula.plain().is_some()) {
            Some(percent) => {
                let (whole, decimals) = percent.split_once('.').unwrap_or((percent, ""));
                let numerator = format!("{whole}{decimals}").parse().unwrap();
                Amount::Share(numerator, 100 * 10u128.pow(decimals.len() as u32))
            }
            None => Amount::Number(formula),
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

    fn formula(&self, key: &str) -> Formula {
        Formula::new(&format!("{}.{key}", self.owner), self.text(key))
    }

    fn any_formula(&self, key: &str) -> Option<Formula> {
        (!["none", "never", "all"].contains(&self.text(key))).then(|| self.formula(key))
    }

    /// Those of a map or of data are written with spaces between them, and `nan` if missing.
    fn numbers(&self, key: &str, missing: &str) -> Option<Vec<f64>> {
        let text = self.text(key).replace("nan", &missing.replace("none", "nan"));
        (text != "none").then(|| text.split(' ').map(real).collect())
    }

    fn things(&self, key: &str) -> Vec<Thing> {
        list(self.text(key)).into_iter().map(|name| self.thing(name)).collect()
    }

    fn table<T>(&self, key: &str, read_name: impl Fn(&str) -> T) -> Vec<(T, Formula)> {
        let entry = |(name, text): &(String, String)| {
            (read_name(name), Formula::new(&format!("{}.{key}.{name}", self.owner), text))
        };
        entries(self.text(key)).iter().map(entry).collect()
    }

    fn food(&self, name: &str) -> Food {
        let is_layer = self.settings.names(Table::Layer).any(|layer| layer == name);
        if is_layer { Food::Layer(name.to_owned()) } else { Food::Thing(self.thing(name)) }
    }

    fn thing(&self, name: &str) -> Thing {
        if name == "grass" { Thing::Grass } else { Thing::Species(self.number_of(name)) }
    }

    fn number_of(&self, name: &str) -> usize {
        self.settings.species.iter().position(|species| species == name).expect("a species")
    }
}
