//! The values of keys in an ecosystem with formulas, where they differ from those without.

use super::Ecosystem;
use crate::reference::{FORMER_RULES, Table};

/// Patterns for the fields, which keep most runs alive and yet reach the ends of each range. An
/// empty one leaves the value to `values.rs`.
const PATTERNS: [(&str, &str); 32] = [
    ("density", "logistic(_) | _ / 3 |"),
    ("regrow_chance", "mod(_, 0.3) | _ / 9 |"),
    ("rise_chance", "mod(_, 0.05) |"),
    ("infect_chance", "logistic(_) |"),
    ("count", "3 + mod(_, width) | width * height / 3 * logistic(_) | |"),
    ("energy", "10 + 5 * sin(_) | 8 + _ | abs(_) * 1e11 |"),
    ("speed", "mod(_, 2.5) | 1 + sin(_) | min(_, 3) | 0 | 1 | 1 | 1.5 | 2"),
    ("vision", "mod(_, 4) | min(_, 5) | 2 + sin(_) | 0 | 1 | 2.5 | 3 | 7"),
    ("straight_chance", "logistic(_) | _ / 2 | 0 | 0 |"),
    ("cost", "mod(_, 0.7) | sin(_) | min(_, 1) / 3 |"),
    ("max_energy", "20 + _ | 9 + mod(_, 30) | |"),
    ("death_chance", "mod(_, 0.1) | 0.05 * sin(_) | |"),
    ("birth_chance", "mod(_, 0.4) | 0.2 * logistic(_) | 0.3 * sin(_) |"),
    ("breed_energy", "1 * _ | mod(_, 6) |"),
    ("breed_age", "min(_, 3) | mod(_, 4) |"),
    ("litter", "mod(_, 3) | 1.2 + sin(_) | 1 * _ |"),
    ("eats", "mod(_, 5) | 1 + _ |"),
    ("infects", "logistic(_) | _ / 5 |"),
    ("becomes", "mod(_, 0.2) | _ / 20 | logistic(_) |"),
    ("scatter_on", "0.1 + abs(_) | exp(3 * sin(_)) | x < 1 or _ > 0 | y + max(_, -1)"),
    ("arrivals", "mod(_, 3) | min(_, 4) | 0.5 | 2 | 0"),
    ("prefers", "1 * _ | _ - turn | floor(_) - distance / 4 | _ > _ | _ + random() | none"),
    ("jumps", "lines | area | none | none"),
    ("bite", "logistic(_) | 1 * _ | mod(_, 2) | 0.6 | all"),
    ("leaves", "sin(_) | mod(_, 3) | 1 * _ | 0.1"),
    ("mate", "_ or chance(0.7) | _ <= _ | 1 | 1"),
    ("mate_radius", "0 | 1 | 2 | 3 | 40"),
    ("young_energy", "mod(_, 4) | min(_, 9) | 2.5 | none"),
    ("diffuse", "logistic(_) | _ / 2 | 0 | 0.3 | 1"),
    ("when", "_ or chance(0.7) | _ <= _ | none"),
    ("where", "_ <= _ | chance(0.4) and _ | mod(_ + x, 2) < 1"),
    ("amount", "mod(_, 9) | min(_, 12) | |"),
];

/// For `start`, `next` and `born`, which may feed on their own results.
const NUMBERS: &str = "mod(_ + _, 7) | 3 * sin(_) + 2 | clamp(_ - _, -9, 30) | ln(1 + abs(_ * _)) |
    min(abs(_), 9) + 1 / 3";
const MEASURES: &str = "1 * _ | _ + _ | 1 * ? | sum(§, &) | sd(§, &, &) | lowest(§, &)";

impl Ecosystem {
    pub(super) fn formula_value(&mut self, key: &str) -> Option<String> {
        if let Some(value) = self.fixed.get(key) {
            return Some(value.clone());
        }
        let Some((owner, field)) = key.split_once('.') else { return Some(self.bare_value(key)) };
        let is_attribute = field.starts_with("attributes.");
        let evolves = self.species.iter().any(|it| it.name == owner && it.evolves.contains(&field));
        let patterns = match field.rsplit('.').next().filter(|_| is_attribute).unwrap_or(field) {
            "speed" | "vision" if evolves => "0.5 | 1 | 2",
            _ if evolves => return None,
            "map" => return Some(self.numbers(self.space.cells(), "nan")),
            "data" => return Some(self.numbers(40, "0")),
            "missing" => "none | none | 2.5",
            "repeats" => "true | false",
            "rule" => "still | |",
            "eats" | "leaves" | "infects" | "becomes" => return None,
            "amount" if self.uses(owner, "where") && self.dice.one_in(3) => "12.5% | 50% | 100%",
            "next" | "born" if self.dice.one_in(5) => "none",
            "next" if self.dice.one_in(40) => "if(tick < 6, 1, ?)",
            "start" | "next" | "born" => NUMBERS,
            _ => PATTERNS.iter().find(|it| field.split('.').next() == Some(it.0))?.1,
        };
        Some(self.formula(key, patterns)).filter(|text| !text.is_empty())
    }

    fn formula(&mut self, key: &str, patterns: &str) -> String {
        let (scope, depth) = (self.scope(key), self.dice.pick(&[0, 1, 1, 2, 2, 3]));
        self.dice.formula(patterns, &scope, depth)
    }

    pub(super) fn bare_value(&mut self, key: &str) -> String {
        if FORMER_RULES.contains(&key) {
            self.dice.word("true false false")
        } else if key == "turn_order" {
            self.dice.word("listed shuffled shuffled")
        } else if self.names(Table::Measure).iter().any(|name| name == key) {
            self.formula(key, MEASURES)
        } else {
            self.dice.word("0 1 2 0.15 -3.5 1e-3 12")
        }
    }

    /// The first is never the rare one.
    pub(super) fn numbers(&mut self, count: usize, rare: &str) -> String {
        let words = format!("0 1 2 3 0.1 -2.5 7.25 1e-3 40 {rare}");
        let numbers = (1..count).map(|_| format!(" {}", self.dice.word(&words)));
        format!("4{}", String::from_iter(numbers))
    }
}
