//! The lines of a plot: which share a panel, and their colours.

use plotters::prelude::{Color, PathElement, RGBColor};
use unicode_width::UnicodeWidthStr;

use super::{
    page::{self, ROW, TEXT},
    prelude::*,
    related::{self, LINE_COLOURS},
};
use crate::{formula::Unit, model::Colour};

/// More panels of globals and measures than this are left out.
const MOST_NAMED: usize = 24;
/// Lighter lines are hard to see.
const LIGHTEST: f64 = 165.0;
/// Lines nearer in colour than this are hard to tell apart.
const ALIKE: u32 = 12_000;
/// What white becomes.
const CHARCOAL: Colour = Colour::hex(0x303030);

/// Measures that share a pair of axes. Grass would dwarf the animals, and traits have other units.
pub(super) struct Panel {
    /// Of its axis.
    pub name: String,
    pub is_count: bool,
    pub lines: Vec<Line>,
    /// For globals and measures, whose inks come again in other panels.
    pub key: Vec<(String, RGBColor)>,
}

impl Panel {
    /// One of counts begins at 0. A measure may have been no count until its formula was changed.
    pub fn axis(&self, values: impl Iterator<Item = f64>) -> ValueAxis {
        match page::extremes(values).unwrap_or((0.0, 1.0)) {
            (0.0.., high @ ..1e12) if self.is_count => ValueAxis::up_to(high.max(1.0), true),
            (low, high) => ValueAxis::of([low, high].into_iter(), false),
        }
    }

    /// Draws its own key, if it has one, from `left` on. Gives the height that this took.
    pub fn draw_key(&self, area: &Area, left: u32) -> Drawn<u32> {
        let (right, mut x, mut height) = (area.dim_in_pixel().0, None, 0);
        for (name, ink) in &self.key {
            let width = 48 + 9 * name.width() as u32;
            let start = x.filter(|x| x + width <= right).unwrap_or_else(|| {
                height += ROW;
                left
            });
            x = Some(start + width);
            let (x, y) = (start as i32, height as i32 - 2);
            area.draw(&PathElement::new([(x, y), (x + 24, y)], ink.stroke_width(4)))?;
            area.draw_text(name, &page::lettering(18, TEXT), (x + 32, y))?;
        }
        Ok(height)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Among the measures.
    pub place: usize,
    pub measure: Measure,
    pub ink: RGBColor,
}

/// The animals come first, and measures and globals last.
pub(super) fn arrange(
    measures: &[Measure],
    settings: &Settings,
    was_seen: impl Fn(usize) -> bool,
) -> Vec<Panel> {
    let groups = related::sharing_axes(settings).into_iter().take(MOST_NAMED);
    let mut panels = of_populations(measures, settings, was_seen);
    panels.extend(groups.map(|group| of_named(&group, measures, settings)));
    panels
}

/// Says so if some globals or measures have no panel.
pub(super) fn omission(settings: &Settings) -> Option<String> {
    let left_out: usize =
        related::sharing_axes(settings).iter().skip(MOST_NAMED).map(Vec::len).sum();
    (left_out > 0).then(|| format!("Measures and globals for which there is no room: {left_out}"))
}

/// A population that was never there is left out, unless none was and it is the first.
fn of_populations(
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
        let (population, name) = subject(measure, settings)?;
        let ink = for_plotters(inks.iter().find(|it| it.0 == population)?.1);
        (is_present(population) || is_empty && place == 0)
            .then_some((name, Line { place, measure, ink }))
    };
    let mut lines: Vec<_> = measures.iter().enumerate().filter_map(line).collect();
    crate::sort::by_key(&mut lines, |(_, line)| (line.measure.group(), line.measure == grass));
    let mut panels: Vec<Panel> = Vec::new();
    for (name, line) in lines {
        let is_count = line.measure.is_count();
        match panels.iter_mut().find(|panel| panel.name == name) {
            Some(panel) => panel.lines.push(line),
            None => panels.push(Panel { name, is_count, lines: vec![line], key: Vec::new() }),
        }
    }
    panels
}

/// The population that a measure is about, and the name of its panel.
fn subject(measure: Measure, settings: &Settings) -> Option<(Population, String)> {
    Some(match measure {
        Measure::Count(Population::Grass) => (Population::Grass, "grass".to_owned()),
        Measure::Count(population) => (population, "count".to_owned()),
        Measure::Mean(species, feature) => (species.into(), format!("mean {}", feature.key())),
        Measure::CountIn(zone, counted) => (counted, format!("in {}", settings.names.zones[zone])),
        Measure::Global(_) | Measure::Formula(_) => return None,
    })
}

fn of_named(group: &[Measure], measures: &[Measure], settings: &Settings) -> Panel {
    let line = |(&measure, colour): (&Measure, Colour)| {
        let place = measures.iter().position(|&it| it == measure)?;
        Some(Line { place, measure, ink: for_plotters(shades(colour).next()?) })
    };
    let lines: Vec<Line> = group.iter().zip(LINE_COLOURS).filter_map(line).collect();
    let key = lines.iter().map(|line| (line.measure.name(settings), line.ink)).collect();
    let is_count = matches!(related::unit(group[0], settings), Some(Unit::Animals | Unit::Cells));
    Panel { name: if is_count { "count" } else { "" }.to_owned(), is_count, lines, key }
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

pub(crate) fn on_paper(colour: Colour) -> RGBColor {
    for_plotters(shades(colour).next().unwrap_or(CHARCOAL))
}

/// From the first colour at 0 to the second at 1.
pub(super) fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let [from, to] = [from, to].map(|RGBColor(red, green, blue)| Colour([red, green, blue]));
    for_plotters(from.towards(to, share))
}

fn for_plotters(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}
