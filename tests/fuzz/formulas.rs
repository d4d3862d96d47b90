//! Damaged and random formulas in every kind of key, and formulas at and past their limits.

use pasture::{Edit, Result, Run, Scenario};

use super::{cases, exercise, mutation::Mutator, outcome};

const LAND: &str = "
    size = '7x5'
    seed = 1
    parameters.rate = 0.3
    globals.season.next = 'sin(tick)'
    layers.food = { start = 2, next = 'food + rate', diffuse = 0.2 }
    zones.park.where = 'x < 3'
    interventions.hunt = { at = 1, remove = 'deer', where = 'size > 1' }
    interventions.release = { at = 1, add = 'owls', amount = 2 }

    [species.deer]
    count = 12
    energy = 9
    attributes.size = { start = 'uniform(0, 2)', born = 'mate.size' }
    eats = { food = 1 }
    mate = 1
    mate_radius = 3
    birth_chance = 0.5

    [species.owls]
    count = 4
    one_per_cell = true
    vision = 2
    jumps = 'area'";

const KEYS: &str = "season.start season.next food.start food.next food.diffuse park.where \
    grass.density grass.regrow_chance zombies.rise_chance deer.energy deer.speed deer.vision \
    deer.straight_chance deer.prefers deer.eats.food deer.bite deer.leaves.food deer.cost \
    deer.max_energy deer.death_chance deer.birth_chance deer.breed_age deer.mate deer.litter \
    deer.young_energy deer.scatter_on deer.becomes.owls deer.attributes.size.start \
    deer.attributes.size.next deer.attributes.size.born owls.count owls.arrivals owls.prefers \
    owls.vision owls.scatter_on owls.infects.deer hunt.when hunt.where hunt.amount release.where";

const SAMPLES: [&str; 12] = [
    "rate * (1 - season / 10) ^ -2 + 1e-3 - 2%",
    "if(tick >= 2 and not false or width != height, -pi, clamp(rate, 0, 1)) # why\n + 1",
    "item(tick, 1, abs(-2), floor(2.5), ceil(rate), round(season), mod(7, -3))",
    "min(sqrt(2), exp(1), ln(3)) <= max(sin(1), cos(2), logistic(rate))",
    "random() + chance(0.5) * uniform(1, 2) - randint(1, 6) / normal(5, 1) + poisson(700)",
    "count(deer, age > 1) + sum(cells, food, park) + mean(deer, size) * sd(cells, x)",
    "lowest(cells, around(food, 2)) + highest(owls, energy, hunger == 0)",
    "around(around4(grass + zombies, 3), tick) + here(deer, size * meal) + owls",
    "neighbour(food) + neighbour(neighbour(y), deer + random())",
    "energy / (1 + age) - size^0.75 * mean(deer, here(owls, x))",
    "food - turn * distance",
    "(size + mate.size) / 2",
];

const ATOMS: &str = "0 1 2 0.5 33 500 1e-320 1e308 4294967296 1e19 (0/0) (1/0) (-1/0) -0 true pi \
    rate season tick width tick rate x y food park grass deer owls size energy age meal turn";

/// Each `_` is a further formula.
const SHAPES: &str = "_+_ _-_ _*_ _/_ _^_ -_ (_) (_<_) (_==_) (not(_)) (_)and(_) (_)or(_) \
    if(_,_,_) min(_,_) max(_,_,_) clamp(_,_,_) abs(_) floor(_) ceil(_) round(_) mod(_,_) sqrt(_) \
    exp(_) ln(_) sin(_) cos(_) logistic(_) item(_,_,_) random() chance(_) uniform(_,_) \
    randint(_,_) normal(_,_) poisson(_) count(deer,_) sum(cells,_) sum(deer,_,_) mean(owls,_) \
    sd(cells,_,_) lowest(deer,_) highest(cells,_) here(deer,_) around(_) around(_,_) \
    around4(_,_) neighbour(_) neighbour(_,_)";

impl Mutator {
    fn formula(&mut self, depth: usize) -> String {
        if self.below(depth + 1) == 0 {
            return self.one_of(ATOMS.split(' '));
        }
        let shape = self.one_of(SHAPES.split(' '));
        shape.chars().map(|c| if c == '_' { self.formula(depth - 1) } else { c.into() }).collect()
    }
}

fn land() -> Scenario {
    Scenario::from_toml(LAND).unwrap()
}

/// As a measure, as an edit and from the start. What is accepted can be written and read back.
fn try_everywhere(run: &Run, key: &str, formula: &str) -> Result<()> {
    if let Ok(Some(value)) = run.measure(formula) {
        assert!(value.is_finite());
    }
    let mut edited = run.clone();
    let is_set = edited.edit(Edit::set(key, formula)).is_ok();
    let scenario = run.scenario().clone().with_setting(key, formula)?;
    // Whether its names may be used there is only checked once the whole scenario is known.
    if let Err(error) = Scenario::from_toml(&scenario.to_toml()) {
        assert!(!is_set && Run::new(scenario).is_err(), "{error}");
        return Err(error);
    }
    // Millions of animals would only make the test slow.
    if key.ends_with(".count") || key.ends_with(".arrivals") {
        return Ok(());
    }
    if is_set {
        _ = edited.step();
        assert_eq!(Run::from_json(&edited.to_json()).err(), None);
    }
    exercise(Run::new(scenario)?)
}

fn fuzz(make: fn(&mut Mutator) -> String) {
    let (run, mut mutator) = (Run::new(land()).unwrap(), Mutator::new(SAMPLES.into_iter()));
    let (cases, mut accepted) = (cases() * 5, 0);
    for key in KEYS.split(' ').cycle().take(cases) {
        let formula = make(&mut mutator);
        let input = format!("{key} = {formula}");
        accepted += usize::from(outcome(&input, || try_everywhere(&run, key, &formula)));
    }
    println!("{accepted} of {cases} ran");
    assert!((cases / 50..cases).contains(&accepted));
}

#[test]
fn damaged_formulas() {
    fuzz(|mutator| {
        let sample = mutator.one_of(SAMPLES.iter());
        String::from_utf8_lossy(&mutator.text(&sample)).into_owned()
    });
}

#[test]
fn random_formulas() {
    fuzz(|mutator| mutator.formula(4));
}

fn with_next(formula: &str) -> Result<()> {
    exercise(Run::new(land().with_setting("food.next", formula)?)?)
}

#[test]
fn a_formula_has_up_to_4000_characters() {
    for (first, more) in [("x", "+x"), ("x", "*1"), ("x", " or y"), ("x #", "é")] {
        let padded = |length: usize| {
            let formula =
                first.to_owned() + &more.repeat((4000 - first.len()) / more.chars().count());
            formula.replacen('x', &format!("x{}", " ".repeat(length - formula.chars().count())), 1)
        };
        assert_eq!(with_next(&padded(4000)), Ok(()), "{more}");
        let error = with_next(&padded(4001)).unwrap_err().to_string();
        assert!(error.replace(',', "").contains("4000"), "{error}");
    }
}

/// Work that grew with each level as it does with the first would never end.
#[test]
fn a_formula_has_up_to_64_levels() {
    for shape in [
        "(_)",
        "-_",
        "not _",
        "1^_",
        "abs(_)",
        "around(_, 32)",
        "neighbour(_, y)",
        "neighbour(y, _)",
        "here(deer, _)",
        "sd(cells, _)",
        "count(deer, _)",
    ] {
        let (before, after) = shape.split_once('_').unwrap();
        let nested = |levels: usize| format!("{}x{}", before.repeat(levels), after.repeat(levels));
        assert_eq!(with_next(&nested(63)), Ok(()), "{shape}");
        for levels in [65, 3999 / (shape.len() - 1)] {
            let error = with_next(&nested(levels)).unwrap_err().to_string();
            assert!(error.contains("64"), "{error}");
        }
    }
}
