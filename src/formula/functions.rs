//! The functions and operators of the language.

use std::ops::RangeInclusive;

use super::{around::Shape, blocks::Arguments, draws::Distribution, summary::Statistic};
use crate::grid::simd;

/// What a name before a bracket stands for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Callee {
    Function(Function),
    Draw(Distribution),
    Summary(Statistic),
    Here,
    Around(Shape),
    Neighbour,
}

pub(super) struct Signature {
    /// A call, as the reference writes it.
    pub usage: &'static str,
    /// The species or `cells` that some begin with is not counted.
    pub arguments: RangeInclusive<usize>,
    pub callee: Callee,
}

const fn signature(usage: &'static str, least: usize, most: usize, callee: Callee) -> Signature {
    Signature { usage, arguments: least..=most, callee }
}

const MANY: usize = usize::MAX;

static SIGNATURES: [Signature; 32] = {
    use {self::Function as F, Callee::*, Distribution as D, Statistic as S};
    [
        signature("if(condition, a, b)", 3, 3, Function(F::If)),
        signature("min(a, b, ...)", 2, MANY, Function(F::Min)),
        signature("max(a, b, ...)", 2, MANY, Function(F::Max)),
        signature("clamp(x, low, high)", 3, 3, Function(F::Clamp)),
        signature("abs(x)", 1, 1, Function(F::Abs)),
        signature("floor(x)", 1, 1, Function(F::Floor)),
        signature("ceil(x)", 1, 1, Function(F::Ceil)),
        signature("round(x)", 1, 1, Function(F::Round)),
        signature("mod(x, divisor)", 2, 2, Function(F::Mod)),
        signature("sqrt(x)", 1, 1, Function(F::Sqrt)),
        signature("exp(x)", 1, 1, Function(F::Exp)),
        signature("ln(x)", 1, 1, Function(F::Ln)),
        signature("sin(radians)", 1, 1, Function(F::Sin)),
        signature("cos(radians)", 1, 1, Function(F::Cos)),
        signature("logistic(x)", 1, 1, Function(F::Logistic)),
        signature("item(i, a, b, ...)", 2, MANY, Function(F::Item)),
        signature("random()", 0, 0, Draw(D::Random)),
        signature("chance(p)", 1, 1, Draw(D::Chance)),
        signature("uniform(low, high)", 2, 2, Draw(D::Uniform)),
        signature("randint(low, high)", 2, 2, Draw(D::Whole)),
        signature("normal(mean, sd)", 2, 2, Draw(D::Normal)),
        signature("poisson(mean)", 1, 1, Draw(D::Poisson)),
        signature("count(species) or count(species, condition)", 0, 1, Summary(S::Count)),
        signature("sum(species, x) or sum(species, x, condition)", 1, 2, Summary(S::Sum)),
        signature("mean(species, x) or mean(species, x, condition)", 1, 2, Summary(S::Mean)),
        signature("sd(species, x) or sd(species, x, condition)", 1, 2, Summary(S::Deviation)),
        signature("lowest(species, x) or lowest(species, x, condition)", 1, 2, Summary(S::Lowest)),
        signature(
            "highest(species, x) or highest(species, x, condition)",
            1,
            2,
            Summary(S::Highest),
        ),
        signature("here(species, x)", 1, 1, Here),
        signature("around(x) or around(x, steps)", 1, 2, Around(Shape::Square)),
        signature("around4(x) or around4(x, steps)", 1, 2, Around(Shape::Diamond)),
        signature("neighbour(x) or neighbour(x, by)", 1, 2, Neighbour),
    ]
};

pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
    SIGNATURES.iter().map(Signature::name)
}

/// Each name, with a call as the reference writes it.
pub(crate) fn function_usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    SIGNATURES.iter().map(|it| (it.name(), it.usage))
}

impl Signature {
    pub fn named(name: &str) -> Option<&'static Self> {
        SIGNATURES.iter().find(|it| it.name() == name)
    }

    fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    /// Whether it begins with a species or `cells`.
    pub fn takes_group(&self) -> bool {
        matches!(self.callee, Callee::Summary(_) | Callee::Here)
    }
}

/// An operator, or a function whose result follows from its arguments alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Function {
    Negate, Add, Subtract, Multiply, Divide, Power,
    Less, AtMost, Greater, AtLeast, Equal, Unequal, Not, And, Or,
    If, Min, Max, Clamp, Item,
    Square, Abs, Floor, Ceil, Round, Mod, Sqrt, Exp, Ln, Sin, Cos, Logistic,
}

impl Function {
    #[inline(never)]
    pub fn apply(self, to: &mut Arguments) {
        simd::vectorised(
            #[inline(always)]
            move || self.apply_to_many(to),
        );
    }

    #[inline(always)]
    fn apply_to_many(self, to: &mut Arguments) {
        match self {
            Self::Negate => to.unary(|a| -a),
            Self::Add => to.binary(|a, b| a + b),
            Self::Subtract => to.binary(|a, b| a - b),
            Self::Multiply => to.binary(|a, b| a * b),
            Self::Divide => to.binary(|a, b| a / b),
            Self::Less => to.binary(|a, b| truth(a < b)),
            Self::AtMost => to.binary(|a, b| truth(a <= b)),
            Self::Greater => to.binary(|a, b| truth(a > b)),
            Self::AtLeast => to.binary(|a, b| truth(a >= b)),
            Self::Equal => to.binary(|a, b| truth(a == b)),
            Self::Unequal => to.binary(|a, b| truth(a != b)),
            Self::Not => to.unary(|a| truth(a == 0.0)),
            Self::And => to.binary(|a, b| truth((a != 0.0) & (b != 0.0))),
            Self::Or => to.binary(|a, b| truth((a != 0.0) | (b != 0.0))),
            Self::If => to.ternary(|condition, a, b| if condition != 0.0 { a } else { b }),
            Self::Min => to.binary(lesser),
            Self::Max => to.binary(greater),
            Self::Clamp => to.ternary(|x, low, high| lesser(greater(x, low), high)),
            Self::Square => to.unary(|a| a * a),
            Self::Abs => to.unary(f64::abs),
            Self::Floor => to.unary(f64::floor),
            Self::Ceil => to.unary(f64::ceil),
            Self::Round => to.unary(round),
            Self::Sqrt => to.unary(f64::sqrt),
            _ => self.apply_one_by_one(to),
        }
    }

    /// These gain nothing from vector instructions, so they are compiled once.
    #[inline(never)]
    fn apply_one_by_one(self, to: &mut Arguments) {
        let items = &to.columns[1..];
        to.one_by_one(|row, a, b| match self {
            Self::Item if a.is_nan() => a,
            Self::Item => items[(a as usize).min(items.len() - 1)].at(row),
            Self::Power if b == 2.0 => a * a,
            Self::Power => libm::pow(a, b),
            Self::Mod => modulo(a, b),
            Self::Exp => libm::exp(a),
            Self::Ln => libm::log(a),
            Self::Sin => libm::sin(a),
            Self::Cos => libm::cos(a),
            _ => 1.0 / (1.0 + libm::exp(-a)),
        });
    }
}

#[inline(always)]
pub(super) fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}

/// Unlike `f64::min`, it hides no NaN, and gives the same zero on every machine.
#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if (b < a) | b.is_nan() { b } else { a }
}

#[inline(always)]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if (b > a) | b.is_nan() { b } else { a }
}

/// Adding a half first would round the double below 0.5 up.
#[inline(always)]
pub(super) fn round(x: f64) -> f64 {
    x.floor() + truth(x - x.floor() >= 0.5)
}

fn modulo(x: f64, divisor: f64) -> f64 {
    let rest = libm::fmod(x, divisor);
    if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest }
}
