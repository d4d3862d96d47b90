//! Working out, once, all of a formula that is the same for every animal or cell.

use std::{borrow::Cow, collections::HashMap};

use smallvec::SmallVec;

use super::{
    Name, Scene, Subjects, Window, Within,
    around::Shape,
    blocks::{Arguments, Column, LANES},
    compile::{Program, Step},
    functions::Function,
    operations::{Operation, Prepared},
    summary::Statistic,
};
use crate::{grid::Cell, random::Key};

/// A table of all cells is made where it saves work. Each cell of it costs about this much less
/// than a look at a single cell.
const TABLE_GAIN: usize = 8;

pub(super) struct Preparer<'a> {
    scene: &'a dyn Scene,
    /// What parts its draws from those of every other formula.
    stream: u64,
}

impl<'a> Preparer<'a> {
    pub fn new(scene: &'a dyn Scene, stream: u64) -> Self {
        Self { scene, stream }
    }

    /// `looks` is about how many rows it will be asked for.
    pub fn prepare(&self, program: &Program, looks: usize) -> Prepared<'a> {
        let mut operations = Vec::with_capacity(program.0.len());
        for (step, _) in &program.0 {
            let operation = match *step {
                Step::Apply(function, arguments) => folded(function, arguments, &mut operations),
                _ => self.operation(step, looks),
            };
            operations.push(operation);
        }
        self.of(operations)
    }

    fn of(&self, operations: Vec<Operation<'a>>) -> Prepared<'a> {
        Prepared::new(self.scene.grid(), self.scene.off_land(), operations)
    }

    fn operation(&self, step: &Step, looks: usize) -> Operation<'a> {
        match *step {
            Step::Number(number) => Operation::Constant(number),
            Step::Read(name) => self.reading(name, looks),
            Step::Apply(function, arguments) => Operation::Apply(function, arguments),
            Step::Draw { distribution, arguments, number } => {
                Operation::Draw(distribution, arguments, self.key(number))
            }
            Step::Summary { statistic, over, ref of, ref condition } => {
                Operation::Constant(self.summary(statistic, over, of, condition))
            }
            Step::Here { species, ref of } => self.here(species, Some(of), looks),
            Step::Around { shape, ref of, ref reach } => self.around(shape, of, reach, looks),
            Step::Neighbour { ref of, ref by, number } => {
                let by = (!by.0.is_empty()).then(|| self.for_cells(by, looks.saturating_mul(8)));
                let (of, by) = (Box::new(self.for_cells(of, looks)), by.map(Box::new));
                Operation::Neighbour { of, by, key: self.key(number) }
            }
        }
    }

    fn reading(&self, name: Name, looks: usize) -> Operation<'a> {
        match name {
            Name::X => Operation::Column,
            Name::Y => Operation::Row,
            Name::Layer(place) => Operation::Table(Cow::Borrowed(self.scene.layer(place))),
            Name::Grass | Name::Zombies | Name::Zone(_) => Operation::Bits(self.scene.cells(name)),
            Name::Species(species) => self.here(species, None, looks),
            _ if name.level() == super::Level::World => {
                Operation::Constant(self.scene.number(name))
            }
            _ => Operation::Own(name),
        }
    }

    fn key(&self, number: u64) -> Key {
        self.scene.key().child(self.stream).child(number)
    }

    fn is_worth_a_table(&self, looks: usize) -> bool {
        looks.saturating_mul(TABLE_GAIN) >= self.scene.grid().size.cells()
    }

    fn values(&self, program: &Program, subjects: Subjects) -> Vec<f64> {
        self.prepare(program, subjects.len()).values(subjects)
    }

    /// For looks at single cells, of which many may be at the same one.
    fn for_cells(&self, program: &Program, looks: usize) -> Prepared<'a> {
        let grid = self.scene.grid();
        if looks < grid.size.cells() {
            return self.prepare(program, looks);
        }
        self.of(vec![Operation::Table(self.prepare(program, grid.size.cells()).into_table())])
    }

    fn summary(
        &self,
        statistic: Statistic,
        over: Within,
        of: &Program,
        condition: &Program,
    ) -> f64 {
        let herd = if let Within::Species(it) = over { Some(self.scene.herd(it)) } else { None };
        let subjects =
            herd.as_deref().map_or(Subjects::AllCells(self.scene.grid()), Subjects::Animals);
        let off_land = self.scene.off_land().filter(|_| herd.is_none());
        if condition.0.is_empty() && off_land.is_none() {
            return match of.0.is_empty() {
                true => subjects.len() as f64,
                false => statistic.of(self.values(of, subjects)),
            };
        }
        let mut counted = match condition.0.is_empty() {
            true => vec![1.0; subjects.len()],
            false => self.values(condition, subjects),
        };
        if let Some(off_land) = off_land {
            off_land.overwrite(&mut counted, 0.0);
        }
        if of.0.is_empty() {
            return counted.iter().filter(|&&it| it != 0.0).count() as f64;
        }
        let values = self.values(of, subjects).into_iter().zip(counted);
        statistic.of(values.filter(|it| it.1 != 0.0).map(|it| it.0).collect())
    }

    /// The sum over the animals of each cell, in the order of their ids; or else their number.
    fn here(&self, species: usize, of: Option<&Program>, looks: usize) -> Operation<'a> {
        let (herd, size) = (self.scene.herd(species), self.scene.grid().size);
        let mut cells = vec![Cell::default(); herd.len()];
        herd.cells(0, &mut cells);
        let mut terms = Vec::new();
        if let Some(of) = of {
            let (mut ids, mut rows) = (vec![0; herd.len()], Vec::from_iter(0..herd.len() as u32));
            herd.addresses(0, &mut ids);
            rows.sort_unstable_by_key(|&row| ids[row as usize]);
            let values = self.values(of, Subjects::Animals(&*herd));
            (cells, terms) =
                rows.iter().map(|&row| (cells[row as usize], values[row as usize])).unzip();
        }
        let terms = cells.into_iter().zip(terms.into_iter().chain(std::iter::repeat(1.0)));
        if self.is_worth_a_table(4 * (looks + herd.len())) {
            let mut sums = vec![0.0; size.cells()];
            terms.for_each(|(cell, term)| sums[size.index(cell) as usize] += term);
            return Operation::Table(Cow::Owned(sums));
        }
        let mut sums = HashMap::new();
        terms.for_each(|(cell, term)| *sums.entry(cell).or_insert(0.0) += term);
        Operation::Sparse(sums)
    }

    fn around(&self, shape: Shape, of: &Program, reach: &Program, looks: usize) -> Operation<'a> {
        let reach =
            if reach.0.is_empty() { 1.0 } else { self.prepare(reach, 1).value(Subjects::World, 0) };
        if reach.is_nan() {
            return Operation::Constant(reach);
        }
        let grid = self.scene.grid();
        let window = Window::shaped(grid, shape, reach.clamp(1.0, Window::MAX_REACH) as u32);
        let looks = looks.saturating_mul(window.area());
        if !self.is_worth_a_table(looks) {
            return Operation::Around(window, self.prepare(of, looks));
        }
        let mut values = self.prepare(of, grid.size.cells()).into_table();
        if let Some(off_land) = self.scene.off_land() {
            off_land.overwrite(values.to_mut(), 0.0);
        }
        Operation::Table(Cow::Owned(window.sums(&values)))
    }
}

/// A call, or its result if all its arguments are known. Those are then taken off.
fn folded<'a>(
    function: Function,
    arguments: usize,
    before: &mut Vec<Operation<'a>>,
) -> Operation<'a> {
    let first = before.len() - arguments;
    if before[first..].iter().any(|it| it.as_constant().is_none()) {
        let is_square =
            |it: &mut Operation| function == Function::Power && it.as_constant() == Some(2.0);
        return match before.pop_if(is_square) {
            Some(_) => Operation::Apply(Function::Square, 1),
            None => Operation::Apply(function, arguments),
        };
    }
    let mut blocks = SmallVec::<[_; 3]>::new();
    blocks.extend(before.drain(first..).flat_map(|it| it.as_constant()).map(|it| [it; LANES]));
    let (columns, mut results) =
        (&blocks.chunks(1).map(Column::Shared).collect::<SmallVec<[_; 3]>>(), [[0.0; LANES]]);
    function.apply(&mut Arguments { columns, results: &mut results, rows: 1 });
    Operation::Constant(results[0][0])
}
