//! The colours and shapes of the page.

use super::prelude::*;
use crate::{
    model::Colour,
    render::{self, ColourScale, Palette, Pixel},
};

/// Shapes that are not of a classic kind. The page has as many.
const PLAIN_SHAPES: usize = 16;
const SHEEP: u8 = 16;
const WOLF: u8 = 17;
const ZOMBIE: u8 = 18;
/// Warmer than the terminal's, which has only its 256 colours to choose from.
const BARE: Colour = Colour::hex(0x1f2419);
const GRASS: Colour = Colour::hex(0x5cb454);

/// A colour as CSS writes it.
#[derive(Clone, Serialize, Tsify)]
pub struct Ink {
    pub on_dark: String,
    pub on_light: String,
}

impl Ink {
    pub(super) fn of(colour: Colour) -> Self {
        let plotters::style::RGBColor(red, green, blue) = render::on_paper(colour);
        Self { on_dark: css(colour.0), on_light: css([red, green, blue]) }
    }

    /// Those of the populations, with their names.
    pub(super) fn all(view: View) -> Vec<(String, Self)> {
        let ink = |(population, entry): (Population, render::LegendEntry)| {
            let on_dark = if population == Population::Grass { GRASS.0 } else { entry.on_field };
            (entry.name, Self { on_dark: css(on_dark), on_light: css(entry.on_paper) })
        };
        view.settings().names.populations().zip(render::legend(view)).map(ink).collect()
    }
}

fn css([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The number of the shape that the page draws. `None` for grass.
pub(super) fn shape(population: Population, settings: &Settings) -> Option<u8> {
    match (population, settings.names.of(population)) {
        (Population::Grass, _) => None,
        (Population::Zombies, _) => Some(ZOMBIE),
        (_, "sheep") => Some(SHEEP),
        (_, "wolves") => Some(WOLF),
        (Population::Species(id), _) => Some((id.index() % PLAIN_SHAPES) as u8),
    }
}

/// Of bare ground or grass. Grass is dim where animals must stand out from it.
pub(super) fn ground(pixel: Pixel, palette: &Palette, is_dim: bool) -> Colour {
    let bare = match pixel.zone {
        None => BARE,
        Some(_) => BARE.towards(palette.swatch(Pixel { shown: None, ..pixel }).colour, 0.6),
    };
    let grass = if pixel.zone.is_some() { palette.swatch(pixel).colour } else { GRASS };
    pixel.shown.map_or(bare, |_| bare.towards(grass, if is_dim { 0.5 } else { 1.0 }))
}

/// What the colours of a layer, or of a shaded species, stand for.
#[derive(Serialize, Tsify)]
pub struct Scale {
    pub title: String,
    /// One for each class, or else at even steps from one end to the other.
    pub colours: Vec<String>,
    pub classes: Vec<String>,
    pub ends: [String; 2],
}

impl Scale {
    pub(super) fn of(scale: &ColourScale) -> Self {
        let hidden = usize::from(scale.is_see_through() && !scale.classes().is_empty());
        Self {
            title: scale.title(),
            colours: scale.colours().into_iter().skip(hidden).map(css).collect(),
            classes: scale.visible_classes().map(|class| class.1.clone()).collect(),
            ends: scale.range_in_words(),
        }
    }
}
