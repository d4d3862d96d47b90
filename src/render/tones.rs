//! The colours of animals that are shaded by a number of their own.

use super::{ColourScale, Lens, Scheme, colour_scale::STEPS, prelude::*};
use crate::model::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tone {
    pub colour: Colour,
    /// Whether the number is in the lower half of its range.
    pub is_low: bool,
}

impl Tone {
    /// For each pixel in reading order, that of one animal of the species that is `shown` there.
    /// Empty if no species is shaded.
    pub(super) fn of(
        state: View,
        scheme: &Scheme,
        lens: Lens,
        shown: &dyn Fn(usize) -> Option<Population>,
    ) -> Vec<Option<Self>> {
        let pixels =
            if scheme.shaded.is_empty() { 0 } else { lens.across.pixels * lens.down.pixels };
        let (mut tones, mut best) = (vec![None; pixels], vec![None; pixels]);
        for (id, quantity, scale) in &scheme.shaded {
            let herd = state.herd(*id);
            for (row, cell) in herd.cells().enumerate() {
                let places = lens.pixels_of(cell).map(|(x, y)| y * lens.across.pixels + x);
                for place in places.filter(|&place| shown(place) == Some((*id).into())) {
                    let value = herd.get(*quantity, row);
                    let claim = Some((rank(herd.id(row)), scale.step_of(value)));
                    if claim > best[place] {
                        (best[place], tones[place]) = (claim, Some(Self::of_value(scale, value)));
                    }
                }
            }
        }
        tones
    }

    pub fn of_value(scale: &ColourScale, value: f64) -> Self {
        Self { colour: scale.colour_of(value, None), is_low: scale.step_of(value) < STEPS / 2 }
    }

    /// Without colours, a small letter stands for a low number.
    pub fn letter(self, own: char) -> char {
        let other = if self.is_low { own.to_lowercase().next() } else { own.to_uppercase().next() };
        other.unwrap_or(own)
    }
}

/// Of several animals in a pixel, the highest in this order shows. It favours no age or value.
fn rank(id: u64) -> u16 {
    (id.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}
