//! Cases with the classic sheep and wolves.

use super::Dice;
use crate::reference::{Edit, Kind, Space, Start, State, Table};

const SHEEP: Kind = Kind::Animal(0);
const KINDS: [Kind; 3] = [SHEEP, Kind::Animal(1), Kind::Zombie];

/// The settings that an edit may change, besides the rule. A repeated value is more likely.
const CHOICES: [(&str, &[&str]); 12] = [
    ("grass.regrow_chance", &["0", "0.001", "2%", "0.1", "0.5", "1"]),
    ("sheep.starve_after", &["1", "2", "3", "4", "9", "never"]),
    ("sheep.parents", &["1", "2", "3", "4", "5", "6", "7", "8"]),
    ("sheep.birth_chance", &["0", "0.1", "33.3%", "0.9", "100%"]),
    ("sheep.fed_parents", &["true", "true", "false"]),
    ("wolves.pack_radius", &["0", "0", "1", "2", "2", "3", "7", "31", "64", "1000", "4294967295"]),
    ("wolves.max_lonely", &["0", "1", "2", "8", "never"]),
    ("wolves.arrive_above", &["0", "1", "5", "100", "never"]),
    ("wolves.birth_chance", &["0.05", "0.3", "50%", "1"]),
    ("wolves.starve_after", &["1", "2", "5", "14", "never"]),
    ("zombies.rise_chance", &["0", "0.001", "0.7%", "2%", "0.3", "1"]),
    ("zombies.infect_chance", &["0", "0.05", "25%", "0.6", "1"]),
];

pub fn classic_tables() -> Vec<(Table, String)> {
    ["sheep", "wolves"].map(|name| (Table::Classic, name.to_owned())).into()
}

impl Dice {
    pub fn start(&mut self, width: usize, height: usize) -> Start {
        let space = Space { width, height, wraps: self.one_in(2) };
        let seed = self.seed();
        let mut settings = vec![("grass.rule", self.rule())];
        for (key, values) in CHOICES {
            if self.one_in(2) {
                settings.push((key, self.pick(values).to_owned()));
            }
        }
        settings.extend(self.start_settings(space.cells()));
        let grass = self.one_in(4).then(|| self.grass(space));
        let agents = if self.one_in(2) { self.agents(space) } else { Vec::new() };
        let settings = settings.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Start { space, seed, has_grass: true, tables: classic_tables(), settings, grass, agents }
    }

    /// Mostly none. Those of one batch often share a cell, and so act on each other's results.
    pub fn edits(&mut self, space: Space, state: &State) -> Vec<Edit> {
        let count = if self.one_in(4) { self.between(1, 6) } else { 0 };
        let mut cell = self.target(space, state);
        let mut edits = Vec::new();
        for _ in 0..count {
            edits.push(self.edit(cell));
            if self.one_in(2) {
                cell = self.target(space, state);
            }
        }
        edits
    }

    fn start_settings(&mut self, cells: usize) -> [(&'static str, String); 4] {
        let patches = self.one_in(3).then(|| self.below(cells / 20 + 3).to_string());
        let most_sheep = self.pick(&[0, cells / 50 + 2, cells / 8, cells / 3, cells]);
        let most_wolves = self.pick(&[0, 3, cells / 100 + 2, cells / 15 + 2]).min(1500);
        [
            ("grass.density", self.pick(&["0", "0.1", "0.35", "35%", "0.6", "1"]).to_owned()),
            ("grass.patches", patches.unwrap_or("none".to_owned())),
            ("sheep.count", self.between(most_sheep / 2, most_sheep).to_string()),
            ("wolves.count", self.between(most_wolves / 2, most_wolves).to_string()),
        ]
    }

    /// A crowd spreads over eight cells before it first breeds, so some are very large.
    fn agents(&mut self, space: Space) -> Vec<(Kind, usize)> {
        let mut agents = Vec::new();
        for _ in 0..self.between(1, 12) {
            let agent = (self.pick(&KINDS), self.cell(space));
            let crowds: &[usize] =
                if agent.0 == SHEEP { &[1, 2, 17, 40, 140, 300] } else { &[1, 1, 2, 5] };
            agents.extend(vec![agent; self.pick(crowds)]);
        }
        agents
    }

    fn edit(&mut self, cell: usize) -> Edit {
        match self.below(12) {
            0..5 => Edit::Place(self.pick(&KINDS), cell),
            5..7 => Edit::Plant(cell),
            7..9 => Edit::Erase(cell),
            9 => Edit::Set("grass.rule".to_owned(), self.rule()),
            _ => {
                let (key, values) = self.pick(&CHOICES);
                Edit::Set(key.to_owned(), self.pick(values).to_owned())
            }
        }
    }

    fn target(&mut self, space: Space, state: &State) -> usize {
        let agents = state.agents();
        if agents.is_empty() || self.one_in(2) { self.cell(space) } else { self.pick(&agents).cell }
    }
}
