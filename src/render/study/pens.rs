//! Colours that differ in lightness, and marks that differ in shape. So no figure depends on hue, which
//! grey print and colour blindness take away.

use plotters::prelude::RGBColor;

use crate::render::panels::blend;

const fn hex(number: u32) -> RGBColor {
    let [_, red, green, blue] = number.to_be_bytes();
    RGBColor(red, green, blue)
}

/// From navy to amber, which is as light as white paper can bear.
const LINES: [RGBColor; 5] =
    [hex(0x10104a), hex(0x55289a), hex(0xac468e), hex(0xe4735c), hex(0xfcb03a)];
/// The colour map viridis.
const HEAT: [RGBColor; 5] =
    [hex(0x440154), hex(0x3b528b), hex(0x21918c), hex(0x5ec962), hex(0xfde725)];

/// The corners of a mark, in pixels from its middle. A circle has none.
const OUTLINES: [&[(i32, i32)]; 4] = [
    &[],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (6, 4), (-6, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
];

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub ink: RGBColor,
    pub outline: &'static [(i32, i32)],
    pub is_hollow: bool,
}

impl Pen {
    pub const PLAIN: Self = Self { ink: LINES[0], outline: OUTLINES[0], is_hollow: false };

    /// For the end of an interval. It is taller than a mark, which may hide a short interval.
    pub const CAP: Self = Self { outline: &[(0, -7), (0, 7)], ..Self::PLAIN };

    /// For one of `count` lines, the first being the darkest.
    pub fn numbered(number: usize, count: usize) -> Self {
        Self {
            ink: along(&LINES, number as f64 / (count.max(2) - 1) as f64),
            outline: OUTLINES[number % OUTLINES.len()],
            is_hollow: number >= OUTLINES.len(),
        }
    }
}

/// From dark at 0 to light at 1.
pub(super) fn heat(share: f64) -> RGBColor {
    along(&HEAT, share)
}

fn along(stops: &[RGBColor], share: f64) -> RGBColor {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    blend(stops[below], stops[below + 1], place - below as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In grey, and roughly as those see it who lack the cones for red or for green.
    #[test]
    fn colours_grow_lighter_step_by_step_for_every_eye() {
        for weights in [[0.21, 0.72, 0.07], [0.11, 0.78, 0.11], [0.28, 0.69, 0.03]] {
            let lightness = |RGBColor(red, green, blue)| {
                let parts = [red, green, blue].map(|it| (f64::from(it) / 255.0).powf(2.2));
                116.0 * parts.iter().zip(weights).map(|it| it.0 * it.1).sum::<f64>().cbrt() - 16.0
            };
            for colours in [|it| Pen::numbered(it, 8).ink, |it| heat(it as f64 / 7.0)] {
                let steps = (0..7).map(|it| lightness(colours(it + 1)) - lightness(colours(it)));
                assert!(steps.clone().all(|step| step > 5.0), "{:?}", Vec::from_iter(steps));
            }
        }
    }
}
