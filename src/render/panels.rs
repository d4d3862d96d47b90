//! Which measures share a pair of axes. Grass would dwarf the animals, and traits have other units.

use plotters::style::RGBColor;

use super::inks::{Inks, subject};
use crate::model::{Population, Settings, columns::Measure};

pub(super) struct Panel {
    pub name: String,
    pub is_count: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    /// Among the measures.
    pub place: usize,
    pub measure: Measure,
    pub ink: RGBColor,
}

/// The animals come first. A population that was never there is left out, unless it is grass and
/// there is nothing else to show.
pub(super) fn arrange(
    measures: &[Measure],
    settings: &Settings,
    was_seen: impl Fn(usize) -> bool,
) -> Vec<Panel> {
    let (inks, grass) = (Inks::of(settings), Measure::Count(Population::Grass));
    let is_present = |population| {
        measures.iter().position(|&it| it == Measure::Count(population)).is_some_and(&was_seen)
    };
    let is_empty = !settings.names.populations().any(is_present);
    let mut shown: Vec<_> = measures.iter().copied().enumerate().collect();
    shown.retain(|&(_, it)| is_present(subject(it)) || is_empty && it == grass);
    shown.sort_by_key(|&(_, measure)| (measure.group(), measure == grass));
    let mut panels: Vec<Panel> = Vec::new();
    for (place, measure) in shown {
        let line = Line { place, measure, ink: inks.get(measure) };
        let name = match measure {
            Measure::Count(Population::Grass) => "grass".to_owned(),
            Measure::Count(_) => "count".to_owned(),
            Measure::Mean(_, feature) => format!("mean {}", feature.key()),
            Measure::CountIn(zone, _) => format!("in {}", settings.names.zones[zone]),
        };
        match panels.iter_mut().find(|panel| panel.name == name) {
            Some(panel) => panel.lines.push(line),
            None => panels.push(Panel { name, is_count: measure.is_count(), lines: vec![line] }),
        }
    }
    panels
}

/// The lines of whole populations, whose inks the others share.
pub(super) fn populations(panels: &[Panel]) -> impl Iterator<Item = &Line> {
    let lines = panels.iter().flat_map(|panel| &panel.lines);
    lines.filter(|line| matches!(line.measure, Measure::Count(_)))
}

pub(super) fn legend(panels: &[Panel], settings: &Settings) -> Vec<(String, RGBColor)> {
    populations(panels).map(|line| (line.measure.name(settings), line.ink)).collect()
}
