//! Works a formula out, for one subject at a time.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{Formula, Tree, functions};
use crate::reference::{Animal, Ground, Key, Result, Stop, TRAITS, World};

/// Whom a formula is worked out for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub address: u64,
    pub cell: Option<usize>,
    pub animal: Option<&'a Animal>,
    pub mate: Option<&'a Animal>,
    pub turn: usize,
    pub distance: usize,
}

impl<'a> Subject<'a> {
    pub const WORLD: Self =
        Self { address: 0, cell: None, animal: None, mate: None, turn: 0, distance: 0 };

    pub fn cell(cell: usize) -> Self {
        Self { address: cell as u64, cell: Some(cell), ..Self::WORLD }
    }

    pub fn animal(animal: &'a Animal) -> Self {
        Self { address: animal.id, animal: Some(animal), ..Self::cell(animal.cell) }
    }
}

/// One formula at one moment.
pub struct Reading<'a> {
    world: &'a World,
    formula: &'a Formula,
    standing: OnceCell<Vec<Vec<&'a Animal>>>,
    /// Of each call over animals or cells, and where it was made, since nesting would take hours.
    results: RefCell<BTreeMap<(*const Tree, Option<usize>), f64>>,
    /// Of what each `around` adds up, on each cell.
    terms: RefCell<BTreeMap<*const Tree, Rc<[OnceCell<f64>]>>>,
}

impl<'a> Reading<'a> {
    pub fn new(world: &'a World, formula: &'a Formula) -> Self {
        let (standing, results, terms) = Default::default();
        Self { world, formula, standing, results, terms }
    }

    pub fn of(&self, subject: Subject) -> Result<f64> {
        let Formula { key, tree, range: (low, high) } = self.formula;
        let value = self.value(tree, subject);
        if value.is_finite() {
            Ok((value + 0.0).clamp(*low, *high))
        } else {
            Err(Stop(key.clone()))
        }
    }

    fn value(&self, tree: &Tree, subject: Subject) -> f64 {
        let (name, arguments, number) = match tree {
            Tree::Number(number) => return *number,
            Tree::Name(name) => return self.name(name, subject),
            Tree::Call(name, arguments, number) => (name.as_str(), arguments, number),
        };
        let key =
            number.map(|c| Key(Key(self.world.keys.formula.draw(self.formula.hash())).draw(c)));
        let values = || Vec::from_iter(arguments.iter().map(|tree| self.value(tree, subject)));
        match (name, key) {
            ("count" | "sum" | "mean" | "sd" | "lowest" | "highest", _) => {
                self.once(tree, None, || self.summary(name, arguments))
            }
            ("around" | "around4", _) => {
                self.once(tree, subject.cell, || self.around(name, arguments, subject))
            }
            ("here", _) => {
                let animals = self.here(self.species(&arguments[0]).unwrap(), subject);
                animals.fold(0.0, |sum, a| sum + self.value(&arguments[1], Subject::animal(a)))
            }
            ("neighbour", Some(key)) => self.neighbour(arguments, key, subject),
            (_, Some(key)) => functions::draw(name, &values(), key, subject.address),
            (_, None) => functions::apply(name, &values()),
        }
    }

    fn once(&self, call: &Tree, cell: Option<usize>, work: impl Fn() -> f64) -> f64 {
        let known = self.results.borrow().get(&(call, cell)).copied();
        let value = known.unwrap_or_else(work);
        self.results.borrow_mut().insert((call, cell), value);
        value
    }

    fn summary(&self, name: &str, arguments: &[Tree]) -> f64 {
        let mut subjects: Vec<Subject> = match self.species(&arguments[0]) {
            Some(s) => {
                self.world.animals.iter().filter(|a| a.species == s).map(Subject::animal).collect()
            }
            None => self.world.land().map(Subject::cell).collect(),
        };
        let (x, condition) = match name {
            "count" => (&Tree::Number(1.0), arguments.get(1)),
            _ => (&arguments[1], arguments.get(2)),
        };
        subjects.retain(|&subject| condition.is_none_or(|tree| self.value(tree, subject) != 0.0));
        functions::summary(name, &Vec::from_iter(subjects.iter().map(|&it| self.value(x, it))))
    }

    fn around(&self, name: &str, arguments: &[Tree], subject: Subject) -> f64 {
        let r = arguments.get(1).map_or(1.0, |tree| self.value(tree, Subject::WORLD));
        if r.is_nan() {
            return r;
        }
        let blank = || vec![OnceCell::new(); self.world.space.cells()].into();
        let terms = self.terms.borrow_mut().entry(&arguments[0]).or_insert_with(blank).clone();
        let value = |cell: usize| {
            *terms[cell].get_or_init(|| self.value(&arguments[0], Subject::cell(cell)))
        };
        self.world.around(
            subject.cell.unwrap(),
            r.clamp(1.0, 32.0) as isize,
            name == "around4",
            value,
        )
    }

    fn neighbour(&self, arguments: &[Tree], key: Key, subject: Subject) -> f64 {
        let by = |cell| arguments.get(1).map_or(0.0, |tree| self.value(tree, Subject::cell(cell)));
        let mut cells = self.world.neighbours[subject.cell.unwrap()].clone();
        let greatest = functions::apply("max", &Vec::from_iter(cells.iter().map(|&cell| by(cell))));
        cells.retain(|&cell| by(cell) == greatest);
        let chosen = key.pick(subject.address, &cells);
        chosen.map_or(f64::NAN, |cell| self.value(&arguments[0], Subject::cell(cell)))
    }

    fn here(&self, species: usize, subject: Subject) -> impl Iterator<Item = &'a Animal> {
        let standing = self.standing.get_or_init(|| {
            let mut standing = vec![Vec::new(); self.world.space.cells()];
            self.world.animals.iter().for_each(|animal| standing[animal.cell].push(animal));
            standing
        });
        standing[subject.cell.unwrap()].iter().copied().filter(move |a| a.species == species)
    }

    fn species(&self, tree: &Tree) -> Option<usize> {
        self.world.settings.species.iter().position(|name| tree.has_name(name))
    }

    fn name(&self, name: &str, subject: Subject) -> f64 {
        if let Some(name) = name.strip_prefix("mate.") {
            return self.name(name, Subject::animal(subject.mate.unwrap()));
        }
        let own = subject.animal.and_then(|animal| own_name(name, animal));
        own.or_else(|| self.world_name(name)).unwrap_or_else(|| self.cell_name(name, subject))
    }

    fn world_name(&self, name: &str) -> Option<f64> {
        let World { rules, globals, space, tick, .. } = self.world;
        Some(match name {
            "true" => 1.0,
            "false" => 0.0,
            "pi" => std::f64::consts::PI,
            "tick" => *tick as f64,
            "width" => space.width as f64,
            "height" => space.height as f64,
            _ => *rules.parameters.get(name).or(globals.get(name))?,
        })
    }

    fn cell_name(&self, name: &str, subject: Subject) -> f64 {
        let (World { rules, layers, ground, space, .. }, cell) =
            (self.world, subject.cell.expect(name));
        if let Some(layer) = layers.get(name) {
            return layer[cell];
        }
        if let Some(zone) = rules.zones.iter().find(|zone| zone.name == name) {
            return zone.has_cell[cell].into();
        }
        let species = rules.species.iter().position(|species| species.name == name);
        (match name {
            "x" => space.coordinates(cell).0,
            "y" => space.coordinates(cell).1,
            "turn" => subject.turn,
            "distance" => subject.distance,
            "grass" => (ground[cell] == Ground::Grass).into(),
            "zombies" => (ground[cell] == Ground::Zombie).into(),
            _ => self.here(species.expect(name), subject).count(),
        }) as f64
    }
}

fn own_name(name: &str, animal: &Animal) -> Option<f64> {
    match (name, TRAITS.iter().position(|&other| other == name)) {
        ("energy", _) => Some(animal.energy),
        ("age", _) => Some(animal.age as f64),
        ("hunger", _) => Some(animal.hunger as f64),
        ("meal", _) => Some(animal.meal),
        (_, Some(n)) => animal.traits[n],
        _ => animal.attributes.get(name).copied(),
    }
}
