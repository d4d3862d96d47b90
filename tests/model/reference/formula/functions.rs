//! The operators, and the functions that take only numbers.

use std::f64::consts::PI;

use libm::{cos, exp, fmod, log, pow, sin};

use super::sum::exact_sum;
use crate::reference::Key;

pub fn apply(name: &str, arguments: &[f64]) -> f64 {
    match (name, arguments) {
        ("+", &[a, b]) => a + b,
        ("-", &[a, b]) => a - b,
        ("-", &[a]) => -a,
        ("*", &[a, b]) => a * b,
        ("/", &[a, b]) => a / b,
        ("^", &[a, 2.0]) => a * a,
        ("^", &[a, b]) => pow(a, b),
        ("if", &[c, a, b]) => [b, a][usize::from(c != 0.0)],
        ("min", _) => arguments.iter().copied().reduce(min).unwrap_or(f64::NAN),
        ("max", _) => arguments.iter().copied().reduce(max).unwrap_or(f64::NAN),
        ("clamp", &[x, low, high]) => min(max(x, low), high),
        ("abs", &[x]) => x.abs(),
        ("floor", &[x]) => x.floor(),
        ("ceil", &[x]) => x.ceil(),
        ("round", &[x]) => round(x),
        ("mod", &[x, d]) => modulo(x, d),
        ("sqrt", &[x]) => x.sqrt(),
        ("exp", &[x]) => exp(x),
        ("ln", &[x]) => log(x),
        ("sin", &[x]) => sin(x),
        ("cos", &[x]) => cos(x),
        ("logistic", &[x]) => 1.0 / (1.0 + exp(-x)),
        ("item", &[i, ..]) if i.is_nan() => i,
        ("item", &[i, ref items @ ..]) => items[(i as usize).min(items.len() - 1)],
        _ => holds(name, arguments).into(),
    }
}

fn holds(name: &str, arguments: &[f64]) -> bool {
    match (name, arguments) {
        ("<", &[a, b]) => a < b,
        ("<=", &[a, b]) => a <= b,
        (">", &[a, b]) => a > b,
        (">=", &[a, b]) => a >= b,
        ("==", &[a, b]) => a == b,
        ("!=", &[a, b]) => a != b,
        ("not", &[a]) => a == 0.0,
        ("and", &[a, b]) => a != 0.0 && b != 0.0,
        ("or", &[a, b]) => a != 0.0 || b != 0.0,
        _ => panic!("{name} of {arguments:?}"),
    }
}

pub fn summary(name: &str, values: &[f64]) -> f64 {
    let mean = |values: &[f64]| exact_sum(values) / values.len() as f64;
    0.0 + match name {
        "count" => values.len() as f64,
        "sum" => exact_sum(values),
        "mean" => mean(values),
        "sd" => {
            let middle = mean(values);
            mean(&Vec::from_iter(values.iter().map(|x| (x - middle) * (x - middle)))).sqrt()
        }
        "lowest" => apply("min", values),
        _ => apply("max", values),
    }
}

pub fn draw(name: &str, arguments: &[f64], key: Key, address: u64) -> f64 {
    let u = key.unit(address);
    let z = (-2.0 * log(1.0 - u)).sqrt() * cos(2.0 * PI * key.varied(1).unit(address));
    match (name, arguments) {
        ("random", []) => u,
        ("chance", &[p]) if !p.is_nan() => (u < p).into(),
        ("uniform", &[a, b]) => a + (b - a) * u,
        ("randint", &[a, b]) if a.ceil() <= b.floor() => {
            a.ceil() + (u * (b.floor() - a.ceil() + 1.0)).floor()
        }
        ("normal", &[m, sd]) if sd >= 0.0 => m + sd * z,
        ("poisson", &[m]) if m > 500.0 => round(m + m.sqrt() * z + (z * z - 1.0) / 6.0),
        ("poisson", &[m]) if m >= 0.0 => small_poisson(m, u),
        _ => f64::NAN,
    }
}

fn small_poisson(m: f64, u: f64) -> f64 {
    let (mut k, mut s, mut p) = (0.0, exp(-m), exp(-m));
    while u >= s && p > 0.0 {
        k += 1.0;
        p = p * m / k;
        s += p;
    }
    k
}

fn min(a: f64, b: f64) -> f64 {
    if b < a || b.is_nan() { b } else { a }
}

fn max(a: f64, b: f64) -> f64 {
    if b > a || b.is_nan() { b } else { a }
}

fn round(x: f64) -> f64 {
    x.floor() + f64::from(x - x.floor() >= 0.5)
}

fn modulo(x: f64, d: f64) -> f64 {
    let r = fmod(x, d);
    if r != 0.0 && (r < 0.0) != (d < 0.0) { r + d } else { r }
}
