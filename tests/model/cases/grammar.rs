//! Random formulas. Most give a finite number, and all are legal where they stand.
//!
//! In a pattern, `_` is an operand, `?` one that may well be no finite number, `@` one for a cell
//! and `~` one for the world. `$` is a species, `§` a species or `cells`, and `&` is for one of those.

use super::Dice;

const NUMBERS: &str = "0 1 1 2 2 3 7 0.1 0.5 2.5 1e-3 1.5e+1 2% 33.3% true false pi";

const OPERATIONS: &str = "_ + _ | _ - _ | _ * _ | _ + _ * _ | _ - _ - _ | _*_-_ | _ + _ + _ | -_ |
    _ / 3 * _ | _ / (1 + abs(_)) | -_^2 | _^3 | 2^-abs(_) | abs(_)^0.5^2 | (1 + abs(_))^sin(_) |
    _ - -_ | _ < _ | _ <= _ + _ | _ > _ | _>=_ | _ == _ | _ != _ | not _ | not _ < _ | _ and _ |
    _ or _ | _ or not _ and _ | ? < _ | ? != ? | not ? | ? and _ | _ # and then\n + _";

const FUNCTIONS: &str = "if(_, _, _) | if(? >= 0, _, _) | if(?, _, _) | min(_, _) | max(_, _, _) |
    clamp(_, _, _) | abs(_) | floor(_) | ceil(_) | round(_) | round(_ / 2) | mod(_, 3) |
    mod(_, -0.7) | sqrt(abs(_)) | exp(min(_, 2)) | ln(1 + abs(_)) | sin(_) | cos(_) | logistic(_) |
    item(_, _, _, 5) | item(_, _)";

const DRAWS: &str = "random() | chance(0.3) | chance(_) | uniform(_, _) | randint(-1.5, 4) |
    randint(0, abs(_)) | normal(_, 1) | normal(0, abs(_)) | poisson(2) | poisson(abs(_)) |
    (poisson(499 + 2 * random()) - 500)";

const SUMMARIES: &str = "count(§) | count(§, &) | sum(§, &) | sum(§, &, &) | mean(cells, @) |
    sd(cells, @) | lowest(cells, @) | highest(cells, @) | if(count($), mean($, &), 0) |
    if(count($), sd($, &), 0) | (lowest(§, &, &) < 1) | (highest(§, &) > 2)";

const SURROUNDINGS: &str = "here($, &) | around(@) | around(@, 2) | around(@, mod(~, 5)) |
    around4(@) | around4(@, 3) | around4(@, 0 + ~) | around(@, 32)";

const NEIGHBOURS: &str = "neighbour(@) | neighbour(@, @) | (neighbour(@, ln(@)) > 0)";

const RISKS: &str = "_ / _ | 1 / -_ | sqrt(_) | ln(_) | _^_ | exp(400 * _) | mod(_, _) |
    min(?, _) | max(_, ?) | clamp(?, _, _) | item(?, _, 1) | round(?) | mean(§, &, &) |
    sd(§, &, &) | highest(§, &, &) | sum(cells, 1 / @) | sum(cells, 1e300 * @ + 1e-300 * @)";

const RISKY_DRAWS: &str = "chance(?) | randint(_, _) | normal(?, _) | poisson(_) | poisson(?)";

/// The names that a formula may read.
#[derive(Clone, Default)]
pub struct Scope {
    pub world: Vec<String>,
    pub cell: Vec<String>,
    /// Each species, with the names of its animals.
    pub herds: Vec<(String, Vec<String>)>,
    pub own: Vec<String>,
    pub is_on_a_cell: bool,
    pub may_draw: bool,
}

impl Scope {
    pub fn on_a_cell(&self, own: Vec<String>) -> Self {
        Self { own, is_on_a_cell: true, ..self.clone() }
    }
}

impl Dice {
    /// One of the patterns between the bars, filled in to that depth.
    pub fn formula(&mut self, patterns: &str, scope: &Scope, depth: usize) -> String {
        let mut patterns = Vec::from_iter(patterns.split('|').map(str::trim));
        patterns.retain(|pattern| !scope.herds.is_empty() || !pattern.contains('$'));
        let pattern = self.pick(&patterns);
        let herds = scope.herds.len() + usize::from(!pattern.contains('$'));
        let cells = ("cells".to_owned(), Vec::new());
        let (herd, names) = scope.herds.get(self.below(herds)).unwrap_or(&cells);
        let world = Scope { own: Vec::new(), is_on_a_cell: false, ..scope.clone() };
        let fill = |mark| match mark {
            '_' => self.operand(scope, depth),
            '?' => self.risk(scope, depth.saturating_sub(1)),
            '@' => self.operand(&scope.on_a_cell(Vec::new()), depth),
            '~' => self.operand(&world, depth),
            '&' => self.operand(&scope.on_a_cell(names.clone()), depth),
            '$' | '§' => herd.clone(),
            _ => mark.to_string(),
        };
        pattern.chars().map(fill).collect()
    }

    fn operand(&mut self, scope: &Scope, depth: usize) -> String {
        let patterns = match self.below(if depth == 0 { 1 } else { 24 }) {
            0..4 => return self.name(scope),
            4..7 if scope.may_draw => DRAWS,
            7..9 => SUMMARIES,
            9..12 if scope.is_on_a_cell => SURROUNDINGS,
            12 if scope.is_on_a_cell && scope.may_draw => NEIGHBOURS,
            4..18 => FUNCTIONS,
            _ => return format!("({})", self.formula(OPERATIONS, scope, depth - 1)),
        };
        self.formula(patterns, scope, depth - 1)
    }

    fn risk(&mut self, scope: &Scope, depth: usize) -> String {
        let patterns = if scope.may_draw && self.one_in(4) { RISKY_DRAWS } else { RISKS };
        format!("({})", self.formula(patterns, scope, depth))
    }

    fn name(&mut self, scope: &Scope) -> String {
        let names = match self.below(8) {
            0..3 if !scope.own.is_empty() => &scope.own,
            0..6 if scope.is_on_a_cell => &scope.cell,
            0..7 if self.one_in(2) => &scope.world,
            _ => return self.word(NUMBERS),
        };
        names[self.below(names.len())].clone()
    }
}
