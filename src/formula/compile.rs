//! From terms to a program whose names are known.

use std::ops::Range;

use super::{
    Name, Need, Use, Vocabulary, Window, Within,
    around::Shape,
    draws::Distribution,
    functions::{Callee, Function},
    parse::{Kind, Term},
    summary::Statistic,
};
use crate::error::{Error, Result};

/// Steps for a stack of numbers, each with its part of the text. An empty one is an argument that was
/// left out.
#[derive(Debug, Clone, Default)]
pub(super) struct Program(pub Vec<(Step, Range<usize>)>);

/// What is worked out for other subjects than the formula's own is a program of its own.
#[derive(Debug, Clone)]
pub(super) enum Step {
    Number(f64),
    Read(Name),
    Apply(Function, usize),
    Draw { distribution: Distribution, arguments: usize, number: u64 },
    Summary { statistic: Statistic, over: Within, of: Program, condition: Program },
    Here { species: usize, of: Program },
    Around { shape: Shape, of: Program, reach: Program },
    Neighbour { of: Program, by: Program, number: u64 },
}

impl Program {
    /// The steps that bring a number in from outside, each as a program.
    pub fn readings(&self) -> impl Iterator<Item = (Range<usize>, Self)> {
        let is_reading =
            |step: &Step| !matches!(step, Step::Number(_) | Step::Apply(..) | Step::Draw { .. });
        let readings = self.0.iter().filter(move |it| is_reading(&it.0));
        readings.map(|step| (step.1.clone(), Self(vec![step.clone()])))
    }
}

pub(super) fn compile(
    text: &str,
    terms: &[Term],
    vocabulary: &dyn Vocabulary,
) -> Result<(Program, Vec<Use>)> {
    let mut compiler = Compiler {
        text,
        vocabulary,
        steps: Vec::new(),
        starts: Vec::new(),
        uses: Vec::new(),
        draws: 0,
    };
    terms.iter().try_for_each(|term| compiler.add(term))?;
    compiler.uses.sort_by_key(|it| it.part.start);
    Ok((Program(compiler.steps), compiler.uses))
}

struct Compiler<'a> {
    text: &'a str,
    vocabulary: &'a dyn Vocabulary,
    steps: Vec<(Step, Range<usize>)>,
    /// For each number on the stack, how many steps and uses came before those that make it.
    starts: Vec<(usize, usize)>,
    uses: Vec<Use>,
    draws: u64,
}

impl Compiler<'_> {
    fn add(&mut self, Term { kind, part }: &Term) -> Result<()> {
        let arguments = match *kind {
            Kind::Operator(_, arguments) | Kind::Call { arguments, .. } => arguments,
            _ => 0,
        };
        let first = self.starts.len() - arguments;
        let start = self.starts.get(first).copied().unwrap_or((self.steps.len(), self.uses.len()));
        let step = match kind {
            Kind::Number(number) => Step::Number(*number),
            Kind::Name => {
                let name = self.resolve(part, |word| self.vocabulary.name(word))?;
                self.note(Need::Name(name), part);
                Step::Read(name)
            }
            Kind::Operator(function, _) => Step::Apply(*function, arguments),
            Kind::Call { signature, group, .. } => {
                self.call(signature.callee, group.as_ref(), arguments, part)?
            }
        };
        self.starts.truncate(first);
        self.starts.push(start);
        self.steps.push((step, part.clone()));
        Ok(())
    }

    fn resolve<T>(&self, part: &Range<usize>, find: impl Fn(&str) -> Result<T>) -> Result<T> {
        find(&self.text[part.clone()]).map_err(|error| error.in_formula(self.text, part.clone()))
    }

    fn note(&mut self, need: Need, part: &Range<usize>) {
        self.uses.push(Use { need, within: Within::Formula, part: part.clone() });
    }

    fn next_draw(&mut self, part: &Range<usize>) -> u64 {
        self.note(Need::Draw, part);
        self.draws += 1;
        self.draws - 1
    }

    /// Takes the last argument off the stack, if it was `given`, to be worked out for others.
    fn take(&mut self, given: bool, within: Within) -> Program {
        let Some((steps, uses)) = self.starts.pop_if(|_| given) else { return Program::default() };
        let own = self.uses[uses..].iter_mut().filter(|it| it.within == Within::Formula);
        own.for_each(|it| it.within = within);
        Program(self.steps.split_off(steps))
    }

    fn call(
        &mut self,
        callee: Callee,
        group: Option<&Range<usize>>,
        arguments: usize,
        part: &Range<usize>,
    ) -> Result<Step> {
        let over = group.map(|it| self.resolve(it, |word| self.vocabulary.group(word)));
        let over = over.transpose()?.unwrap_or(Within::Cells);
        let step = match (callee, over) {
            (Callee::Function(function @ (Function::Min | Function::Max)), _) => {
                self.in_pairs(function, arguments, part)
            }
            (Callee::Function(function), _) => Step::Apply(function, arguments),
            (Callee::Draw(distribution), _) => {
                Step::Draw { distribution, arguments, number: self.next_draw(part) }
            }
            (Callee::Summary(statistic), _) => {
                let has_value = statistic != Statistic::Count;
                let condition = self.take(arguments > has_value.into(), over);
                Step::Summary { statistic, over, of: self.take(has_value, over), condition }
            }
            (Callee::Here, Within::Species(species)) => {
                Step::Here { species, of: self.take(true, over) }
            }
            (Callee::Here, _) => {
                let error = Error::new("`here` goes over a species").help("write here(species, x)");
                return Err(error.in_formula(self.text, part.clone()));
            }
            (Callee::Around(shape), _) => {
                let reach = self.take(arguments == 2, Within::Reach);
                self.check_reach(&reach)?;
                Step::Around { shape, of: self.take(true, over), reach }
            }
            (Callee::Neighbour, _) => {
                let (by, of) = (self.take(arguments == 2, over), self.take(true, over));
                Step::Neighbour { of, by, number: self.next_draw(part) }
            }
        };
        if let (Within::Species(species), Some(group)) = (over, group) {
            self.note(Need::Herd(species), group);
        }
        if matches!(callee, Callee::Here | Callee::Around(_) | Callee::Neighbour) {
            self.note(Need::Place, part);
        }
        Ok(step)
    }

    /// Taking the arguments in pairs from the right gives the same bits as from the left.
    fn in_pairs(&mut self, function: Function, arguments: usize, part: &Range<usize>) -> Step {
        let pair = (Step::Apply(function, 2), part.clone());
        self.steps.extend(std::iter::repeat_n(pair, arguments - 2));
        Step::Apply(function, 2)
    }

    fn check_reach(&self, reach: &Program) -> Result<()> {
        let is_wrong =
            |steps: f64| steps.fract() != 0.0 || !(1.0..=Window::MAX_REACH).contains(&steps);
        match &reach.0[..] {
            [(Step::Number(steps), _)] if !is_wrong(*steps) => Ok(()),
            [(Step::Number(_), part)] | [(Step::Number(_), part), (Step::Apply(..), _)] => {
                Err(Error::new("the steps must be a whole number from 1 to the limit of 32")
                    .help("to spread something further, let a layer `diffuse`")
                    .in_formula(self.text, part.clone()))
            }
            _ => Ok(()),
        }
    }
}
