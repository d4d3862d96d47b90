//! The populations' colours, made fit for lines on white paper.

use plotters::style::RGBColor;

use super::Palette;
use crate::{
    model::{Colour, Population, Settings, columns::Measure},
    run::View,
};

/// Lighter lines are hard to see.
const LIGHTEST: f64 = 165.0;
/// Lines nearer in colour than this are hard to tell apart.
const ALIKE: u32 = 12_000;
/// What white becomes.
const CHARCOAL: Colour = Colour::hex(0x303030);

pub(super) struct Inks(Vec<(Population, Colour)>);

impl Inks {
    /// Each takes the first of its shades that stands out from those before it, or else the one
    /// that comes nearest to doing so.
    pub fn of(settings: &Settings) -> Self {
        let (palette, mut inks) = (Palette::of(settings), Vec::<(Population, Colour)>::new());
        for population in settings.names.populations() {
            let clearance =
                |shade: &Colour| inks.iter().map(|it| shade.distance(it.1)).fold(ALIKE, u32::min);
            let ink = shades(palette.swatch(population).colour).rev().max_by_key(clearance);
            inks.push((population, ink.unwrap_or(CHARCOAL)));
        }
        Self(inks)
    }

    pub fn get(&self, measure: Measure) -> RGBColor {
        let found = self.0.iter().find(|it| it.0 == subject(measure));
        let Colour([red, green, blue]) = found.map_or(CHARCOAL, |it| it.1);
        RGBColor(red, green, blue)
    }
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
    Inks::of(settings).0.into_iter().map(entry).collect()
}

/// The population that a measure is about.
pub(super) fn subject(measure: Measure) -> Population {
    match measure {
        Measure::Count(population) | Measure::CountIn(_, population) => population,
        Measure::Mean(species, _) => Population::Species(species),
    }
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
    let Colour([red, green, blue]) = from.towards(to, share);
    RGBColor(red, green, blue)
}
