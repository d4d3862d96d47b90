//! The part of the field that is in view, as pixels and figures for a canvas.

use super::{looks, prelude::*};
use crate::{
    model::Colour,
    render::{Axis, Colouring, Lens, Scheme, Shade, Shades, Swatch, Underlay},
};

/// In CSS pixels. An animal on a smaller cell is a dot.
const LEAST_FOR_FIGURES: f64 = 4.0;
/// A canvas cannot draw more in a frame.
const MOST_FIGURES: usize = 20_000;
const MOST_PIXELS_A_SIDE: usize = 1200;

/// What the canvas shows.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Viewport {
    /// The column and the row at its top left.
    pub corner: [f64; 2],
    /// In cells.
    pub extent: [f64; 2],
    /// In CSS pixels.
    pub cell_size: f64,
}

/// Its pixels are red, green, blue and opacity, in reading order.
#[derive(Serialize, Tsify)]
pub struct Sketch {
    /// The columns and rows of the whole grid.
    pub size: [usize; 2],
    /// The cell at its top left.
    pub corner: [usize; 2],
    /// Cells along each side of a pixel.
    pub block: usize,
    /// Its pixels across and down.
    pub pixels: [usize; 2],
    /// Bare ground, zones and layers.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub ground: Vec<u8>,
    /// Grass, and the animals if they are not figures. Empty if there is none.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub cover: Vec<u8>,
    /// Five 32-bit numbers for each: its column, row, shape, colour, and the end of its id.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub figures: Vec<u8>,
}

impl Sketch {
    pub(super) fn of(view: View, colouring: &Colouring, viewport: Viewport) -> Self {
        let (scheme, lens) = (colouring.scheme(view), viewport.lens(view));
        let figures =
            (viewport.cell_size >= LEAST_FOR_FIGURES).then(|| figures(view, &scheme, lens));
        let (figures, shades) = (figures.flatten(), Shades::of(view, &scheme, lens));
        let shades = (0..lens.across.pixels * lens.down.pixels).filter_map(|at| shades.get(at, 0));
        let is_dim = view.has_animals() || view.count(Population::Zombies) > 0;
        let painter = Painter { scheme: &scheme, is_dim, has_dots: figures.is_none() };
        let (mut ground, mut cover) = (Vec::new(), Vec::new());
        for shade in shades {
            ground.push(opaque(painter.ground(shade)));
            cover.push(painter.cover(shade));
        }
        let is_covered = cover.iter().any(|pixel| pixel[3] > 0);
        Self {
            size: [lens.across.side, lens.down.side],
            corner: [lens.across.start, lens.down.start],
            block: lens.across.step / Axis::CELL,
            pixels: [lens.across.pixels, lens.down.pixels],
            ground: ground.into_flattened(),
            cover: if is_covered { cover.into_flattened() } else { Vec::new() },
            figures: figures.into_iter().flatten().flatten().flat_map(u32::to_le_bytes).collect(),
        }
    }
}

impl Viewport {
    /// Blocks keep their places as the view moves, so that they do not flicker.
    fn lens(self, view: View) -> Lens {
        let size = view.grid().size;
        let sides = [size.width(), size.height()];
        let longest = [0, 1].map(|it| sides[it].min(self.extent[it] as usize + 2));
        let fitting = longest[0].max(longest[1]).div_ceil(MOST_PIXELS_A_SIDE);
        let block =
            ((0.9 / self.cell_size).ceil() as usize).max(fitting).min(sides[0].max(sides[1]));
        let [across, down] = [0, 1].map(|it| {
            let start =
                (self.corner[it] as usize).saturating_sub(1).min(sides[it] - 1) / block * block;
            let pixels = (longest[it] + 2 * block).min(sides[it] - start).div_ceil(block);
            Axis { start, step: block * Axis::CELL, pixels, side: sides[it] }
        });
        Lens { across, down }
    }
}

struct Painter<'a> {
    scheme: &'a Scheme,
    is_dim: bool,
    has_dots: bool,
}

impl Painter<'_> {
    fn ground(&self, shade: Shade) -> Colour {
        match shade.underlay {
            Underlay::Layered(colour, _) => colour,
            Underlay::OffLand => Swatch::OFF_LAND.colour,
            Underlay::Bare => {
                looks::ground(Shade { grass: 0, ..shade }.ground(), &self.scheme.palette, false)
            }
        }
    }

    fn cover(&self, shade: Shade) -> [u8; 4] {
        let palette = &self.scheme.palette;
        let (Colour([red, green, blue]), level) = match shade.agents.filter(|_| self.has_dots) {
            Some((population, level)) => {
                (shade.tone.map_or(palette.swatch(population).colour, |it| it.colour), level)
            }
            None if shade.grass == 0 => return [0; 4],
            None => (looks::ground(shade.ground(), palette, self.is_dim), shade.grass),
        };
        [red, green, blue, 255 - 45 * (Shade::FULL - level)]
    }
}

fn opaque(Colour([red, green, blue]): Colour) -> [u8; 4] {
    [red, green, blue, 255]
}

/// The zombies, and then each species. `None` if there are too many in view.
fn figures(view: View, scheme: &Scheme, lens: Lens) -> Option<Vec<[u32; 5]>> {
    let (columns, rows) = (lens.across.in_view(), lens.down.in_view());
    let figure = |population, cell: Cell, Colour([red, green, blue]), id: u64| {
        let shape = looks::shape(population, view.settings()).unwrap_or(0);
        let colour = u32::from_be_bytes([0, red, green, blue]);
        [cell.x.into(), cell.y.into(), shape.into(), colour, id as u32]
    };
    let own_colour = |population: Population| scheme.palette.swatch(population).colour;
    let haunted = rows.clone().filter(|&y| view.zombies().any_in(y, columns.clone()));
    let cells = haunted.flat_map(|y| columns.clone().map(move |x| Cell::at(x, y)));
    let zombie = |it| figure(Population::Zombies, it, own_colour(Population::Zombies), u64::MAX);
    let mut all: Vec<_> = cells.filter(|&it| view.zombies().get(it)).map(zombie).collect();
    let is_in_view = |it: Cell| columns.contains(&it.x.into()) && rows.contains(&it.y.into());
    for herd in view.herds() {
        let population = herd.species().into();
        let shading = scheme.shaded.iter().find(|it| it.0 == herd.species());
        let colour = |row| match shading {
            Some((_, by, scale)) => scale.colour_of(herd.get(*by, row), None),
            None => own_colour(population),
        };
        let shown = herd.cells().enumerate().filter(|it| is_in_view(it.1)).take(MOST_FIGURES + 1);
        all.extend(shown.map(|(row, cell)| figure(population, cell, colour(row), herd.id(row))));
    }
    (all.len() <= MOST_FIGURES).then_some(all)
}
