//! Random starts and edits, which are the same on every run of the tests.

use crate::reference::{Edit, Key, Kind, Space, Start, State};

const KINDS: [Kind; 3] = [Kind::Sheep, Kind::Wolf, Kind::Zombie];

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

pub struct Dice {
    key: Key,
    rolls: usize,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { key: Key(Key(seed).draw(1)), rolls: 0 }
    }

    pub fn start(&mut self, width: usize, height: usize) -> Start {
        let space = Space { width, height, wraps: self.one_in(2) };
        let seed = self.below(usize::MAX) as u64 >> self.pick(&[0, 0, 33, 62]);
        let mut settings = vec![("grass.rule", self.rule())];
        for (key, values) in CHOICES {
            if self.one_in(2) {
                settings.push((key, self.pick(values).to_owned()));
            }
        }
        settings.extend(self.start_settings(space.cells()));
        let grass = self.one_in(4).then(|| self.grass(space));
        let agents = if self.one_in(2) { self.agents(space) } else { Vec::new() };
        Start { space, seed, settings, grass, agents }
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

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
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

    fn rule(&mut self) -> String {
        match self.below(6) {
            0 | 1 => "B3/S23".to_owned(),
            2 => "B3/S12345".to_owned(),
            _ => format!("B{}/S{}", self.neighbour_counts(), self.neighbour_counts()),
        }
    }

    fn neighbour_counts(&mut self) -> String {
        ('0'..='9').filter(|_| self.below(5) < 2).collect()
    }

    fn grass(&mut self, space: Space) -> Vec<usize> {
        let sparseness = self.between(2, 5);
        (0..space.cells()).filter(|_| self.one_in(sparseness)).collect()
    }

    /// A crowd spreads over eight cells before it first breeds, so some are very large.
    fn agents(&mut self, space: Space) -> Vec<(Kind, usize)> {
        let mut agents = Vec::new();
        for _ in 0..self.between(1, 12) {
            let agent = (self.pick(&KINDS), self.cell(space));
            let crowds: &[usize] =
                if agent.0 == Kind::Sheep { &[1, 2, 17, 40, 140, 300] } else { &[1, 1, 2, 5] };
            agents.extend(vec![agent; self.pick(crowds)]);
        }
        agents
    }

    fn edit(&mut self, cell: usize) -> Edit {
        match self.below(12) {
            0..5 => Edit::Place(self.pick(&KINDS), cell),
            5..7 => Edit::Plant(cell),
            7..9 => Edit::Erase(cell),
            9 => Edit::Set("grass.rule", self.rule()),
            _ => {
                let (key, values) = self.pick(&CHOICES);
                Edit::Set(key, self.pick(values).to_owned())
            }
        }
    }

    fn target(&mut self, space: Space, state: &State) -> usize {
        if state.agents.is_empty() || self.one_in(2) {
            self.cell(space)
        } else {
            self.pick(&state.agents).cell
        }
    }

    /// Favours the edges and corners.
    fn cell(&mut self, space: Space) -> usize {
        let [x, y] = [space.width, space.height].map(|length| {
            if self.one_in(3) { self.pick(&[0, length - 1]) } else { self.below(length) }
        });
        y * space.width + x
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    fn below(&mut self, n: usize) -> usize {
        self.rolls += 1;
        self.key.below(self.rolls, n)
    }
}
