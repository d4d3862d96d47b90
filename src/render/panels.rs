//! The lines of a plot: which share a panel, and their colours.

use plotters::style::RGBColor;

use super::{page, prelude::*};
use crate::model::Colour;

/// Lighter lines are hard to see.
const LIGHTEST: f64 = 165.0;
/// Lines nearer in colour than this are hard to tell apart.
const ALIKE: u32 = 12_000;
/// What white becomes.
const CHARCOAL: Colour = Colour::hex(0x303030);

/// Measures that share a pair of axes. Grass would dwarf the animals, and traits have other units.
pub(super) struct Panel {
    pub name: String,
    pub is_count: bool,
    pub lines: Vec<Line>,
}

impl Panel {
    /// The vertical axis for these values. One of counts begins at 0.
    pub fn span(&self, values: impl Iterator<Item = f64>) -> Range<f64> {
        if self.is_count { 0.0..values.fold(1.0, f64::max) * 1.05 } else { page::padded(values) }
    }
}

#[derive(Clone, Copy)]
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
    let grass = Measure::Count(Population::Grass);
    let is_present = |population| {
        measures.iter().position(|&it| it == Measure::Count(population)).is_some_and(&was_seen)
    };
    let is_empty = !settings.names.populations().any(is_present);
    let inks = inks(settings);
    let line = |(place, &measure): (usize, &Measure)| {
        let &(population, ink) = inks.iter().find(|it| it.0 == subject(measure))?;
        let is_shown = is_present(population) || is_empty && measure == grass;
        is_shown.then_some(Line { place, measure, ink: for_plotters(ink) })
    };
    let mut lines: Vec<Line> = measures.iter().enumerate().filter_map(line).collect();
    crate::sort::by_key(&mut lines, |line| (line.measure.group(), line.measure == grass));
    let mut panels: Vec<Panel> = Vec::new();
    for line @ Line { measure, .. } in lines {
        let name = match measure {
            Measure::Count(Population::Grass) => "grass".to_owned(),
            Measure::Count(_) => "count".to_owned(),
            Measure::Mean(_, feature) => format!("mean {}", feature.key()),
            Measure::CountIn(zone, _) => format!("in {}", settings.names.zones[zone]),
            Measure::Global(_) | Measure::Formula(_) => measure.name(settings),
        };
        match panels.iter_mut().find(|panel| panel.name == name) {
            Some(panel) => panel.lines.push(line),
            None => panels.push(Panel { name, is_count: measure.is_count(), lines: vec![line] }),
        }
    }
    panels
}

/// The population that a measure is about.
fn subject(measure: Measure) -> Population {
    match measure {
        Measure::Count(population) | Measure::CountIn(_, population) => population,
        Measure::Mean(species, _) => Population::Species(species),
        Measure::Global(_) | Measure::Formula(_) => Population::Grass,
    }
}

/// The lines of whole populations, whose inks the others share.
pub(super) fn populations(panels: &[Panel]) -> impl Iterator<Item = &Line> {
    let lines = panels.iter().flat_map(|panel| &panel.lines);
    lines.filter(|line| matches!(line.measure, Measure::Count(_)))
}

/// The name and the ink of each population that has a line.
pub(super) fn key(panels: &[Panel], settings: &Settings) -> Vec<(String, RGBColor)> {
    populations(panels).map(|line| (line.measure.name(settings), line.ink)).collect()
}

/// The populations' colours, made fit for lines on white paper. Each takes the first of its shades
/// that stands out from those before it, or else the one that comes nearest to doing so.
fn inks(settings: &Settings) -> Vec<(Population, Colour)> {
    let (palette, mut inks) = (Palette::of(settings), Vec::<(Population, Colour)>::new());
    for population in settings.names.populations() {
        let clearance =
            |it: &Colour| inks.iter().map(|ink| it.distance(ink.1)).fold(ALIKE, u32::min);
        let ink = shades(palette.swatch(population).colour).rev().max_by_key(clearance);
        inks.push((population, ink.unwrap_or(CHARCOAL)));
    }
    inks
}

/// The colours of the grass, a species or the zombies, as red, green and blue.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// That of its count.
    pub name: String,
    /// On the dark field.
    pub on_field: [u8; 3],
    /// As a line on white paper.
    pub on_paper: [u8; 3],
}

/// The colours that pictures and plots give the grass, each species and the zombies.
pub fn legend(state: View) -> Vec<LegendEntry> {
    let (settings, palette) = (state.settings(), Palette::of(state.settings()));
    let entry = |(population, ink): (Population, Colour)| LegendEntry {
        name: settings.names.of(population).to_owned(),
        on_field: palette.swatch(population).colour.0,
        on_paper: ink.0,
    };
    inks(settings).into_iter().map(entry).collect()
}

/// The colour no lighter than paper allows, and then purer and darker forms of it.
fn shades(Colour(rgb): Colour) -> impl DoubleEndedIterator<Item = Colour> {
    let white = f64::from(rgb.into_iter().min().unwrap_or(0));
    let shade = move |strength: f64, purity: f64| {
        let parts @ [red, green, blue] = rgb.map(|part| f64::from(part) - white * purity);
        let lightness = 0.3 * red + 0.59 * green + 0.11 * blue;
        Colour(parts.map(|part| (part * strength * LIGHTEST / lightness.max(LIGHTEST)) as u8))
    };
    let all = [1.0, 0.8, 0.6, 0.4].into_iter();
    let all = all.flat_map(move |strength| [0.0, 0.5, 1.0].map(|purity| shade(strength, purity)));
    (white >= 224.0).then_some(CHARCOAL).into_iter().chain(all)
}

/// From the first colour at 0 to the second at 1.
pub(super) fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let [from, to] = [from, to].map(|RGBColor(red, green, blue)| Colour([red, green, blue]));
    for_plotters(from.towards(to, share))
}

fn for_plotters(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}
