//! The section "Settings". Values stay as they were written and are parsed on use.

use std::collections::BTreeMap;

pub const DEFAULTS: [(&str, &str); 17] = [
    ("grass.rule", "B3/S23"),
    ("grass.regrow_chance", "0"),
    ("grass.density", "0.35"),
    ("grass.patches", "none"),
    ("sheep.starve_after", "2"),
    ("sheep.parents", "2"),
    ("sheep.birth_chance", "1"),
    ("sheep.fed_parents", "false"),
    ("sheep.count", "0"),
    ("wolves.pack_radius", "1"),
    ("wolves.max_lonely", "5"),
    ("wolves.arrive_above", "20"),
    ("wolves.birth_chance", "0"),
    ("wolves.starve_after", "never"),
    ("wolves.count", "0"),
    ("zombies.rise_chance", "0"),
    ("zombies.infect_chance", "0.25"),
];

pub struct Settings(BTreeMap<&'static str, String>);

impl Settings {
    pub fn with_changes(changes: &[(&str, String)]) -> Self {
        let mut settings = Self(DEFAULTS.map(|(key, value)| (key, value.to_owned())).into());
        for (key, value) in changes {
            settings.set(key, value);
        }
        settings
    }

    pub fn set(&mut self, key: &str, value: &str) {
        *self.0.get_mut(key).expect("a documented key") = value.to_owned();
    }

    pub fn is(&self, key: &str, word: &str) -> bool {
        self.0[key] == word
    }

    pub fn number(&self, key: &str) -> usize {
        self.0[key].parse().unwrap()
    }

    pub fn threshold(&self, key: &str) -> usize {
        if self.is(key, "never") { usize::MAX } else { self.number(key) }
    }

    pub fn chance(&self, key: &str) -> f64 {
        // Dividing by 100 would round twice, and could miss the nearest double.
        self.0[key].replace('%', "e-2").parse().unwrap()
    }

    /// The birth counts and the survival counts.
    pub fn rule(&self) -> [Vec<usize>; 2] {
        let (birth, survival) = self.0["grass.rule"].split_once('/').unwrap();
        [birth, survival]
            .map(|part| part.chars().filter_map(|c| c.to_digit(10)).map(|n| n as usize).collect())
    }
}
