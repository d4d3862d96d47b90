//! Separating what is left of a start into objects.

use super::{
    Object,
    space::{Point, Space, clusters, cycle},
};
use crate::grid::LifeRule;

/// A group of more pieces than this is one large object, such as a maze.
const MAX_PIECES: usize = 24;

/// `ash` is what a start has left. It must repeat in place within `max_period` ticks.
pub(super) fn objects(rule: LifeRule, ash: &[Point], max_period: usize) -> Option<Vec<Object>> {
    let mut objects = Vec::new();
    let phases = if ash.is_empty() { Vec::new() } else { cycle(rule, ash, max_period)?.0 };
    // Cells more than two apart share no neighbour, and so cannot affect each other.
    for territory in clusters(&envelope(&phases), 2) {
        let (phases, _) = cycle(rule, &within(ash, &territory), max_period)?;
        for part in independent_parts(rule, &phases, &territory) {
            objects.push(Object::identify(rule, &within(ash, &part), phases.len())?.0);
        }
    }
    Some(objects)
}

/// The cells that are ever alive.
fn envelope(phases: &[Vec<Point>]) -> Vec<Point> {
    let mut all = phases.concat();
    all.sort_unstable();
    all.dedup();
    all
}

fn within(points: &[Point], area: &[Point]) -> Vec<Point> {
    area.iter().copied().filter(|point| points.binary_search(point).is_ok()).collect()
}

/// Peels off the pieces, singly or in pairs, that neither need the rest nor are needed by it. So
/// two blocks side by side are two objects, and the halves of an aircraft carrier are one.
fn independent_parts(rule: LifeRule, phases: &[Vec<Point>], whole: &[Point]) -> Vec<Vec<Point>> {
    let stands_alone = |area: &[Point]| {
        let mut space = Space::new(rule, &within(&phases[0], area));
        let mut later = phases[1..].iter().chain(&phases[..1]);
        later.all(|phase| space.advance(1).points() == within(phase, area))
    };
    let (mut pieces, mut parts) = (clusters(whole, 1), Vec::new());
    while (2..=MAX_PIECES).contains(&pieces.len()) {
        let count = pieces.len();
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| [a, b])).filter(|_| count > 2);
        let peeled = (0..count).map(|a| [a, a]).chain(pairs).find_map(|chosen| {
            let part = envelope(&chosen.map(|at| pieces[at].clone()));
            let others = (0..count).filter(|at| !chosen.contains(at));
            let rest: Vec<_> = others.map(|at| pieces[at].clone()).collect();
            (stands_alone(&part) && stands_alone(&envelope(&rest))).then_some((part, rest))
        });
        let Some((part, rest)) = peeled else { break };
        parts.push(part);
        pieces = rest;
    }
    parts.push(envelope(&pieces));
    parts
}
