//! The field through a lens, with how densely each pixel is filled.

use super::{Axis, Lens, Pixel, Scheme, Tone, Underlay, prelude::*};
use crate::{grid::Plane, model::SpeciesId};

/// Of a pixel's rows, so many are counted. The others only show that it is not empty.
const COUNTED_ROWS: usize = 8;

/// Densities run from 0 to [`Self::FULL`], and are relative to the others in view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Shade {
    pub underlay: Underlay,
    pub zone: Option<u8>,
    pub grass: u8,
    /// The animals or the zombies that it shows, with their density.
    pub agents: Option<(Population, u8)>,
    pub tone: Option<Tone>,
}

impl Shade {
    pub const FULL: u8 = 4;

    pub fn ground(self) -> Pixel {
        Pixel { shown: (self.grass > 0).then_some(Population::Grass), zone: self.zone }
    }

    pub fn top(self) -> Pixel {
        self.agents.map_or(self.ground(), |(population, _)| population.into())
    }
}

pub(crate) struct Shades {
    lens: Lens,
    shades: Vec<Shade>,
}

impl Shades {
    pub fn of(state: View, scheme: &Scheme, lens: Lens) -> Self {
        let shades = vec![Shade::default(); lens.across.pixels * lens.down.pixels];
        let mut all = Self { lens, shades };
        if all.shades.is_empty() {
            return all;
        }
        for (cells, zone) in state.zones().iter().zip(0..) {
            let shares = shares(cells, lens);
            all.each(shares).filter(|it| it.1 > 0.0).for_each(|it| it.0.zone = Some(zone));
        }
        all.each(Underlay::of(state, scheme, lens))
            .for_each(|(it, underlay)| it.underlay = underlay);
        if scheme.shows_grass {
            all.each(levels(&shares(state.grass(), lens))).for_each(|(it, level)| it.grass = level);
        }
        if state.count(Population::Zombies) > 0 {
            let zombies = all.each(levels(&shares(state.zombies(), lens))).filter(|it| it.1 > 0);
            zombies.for_each(|(it, level)| it.agents = Some((Population::Zombies, level)));
        }
        if state.has_animals() {
            all.add_animals(state);
            let tones = Tone::of(state, scheme, lens, &|place| all.shades[place].top().shown);
            all.each(tones).for_each(|(it, tone)| it.tone = tone);
        }
        all
    }

    fn each<T>(&mut self, values: Vec<T>) -> impl Iterator<Item = (&mut Shade, T)> {
        self.shades.iter_mut().zip(values)
    }

    /// On one cell the later species shows. Over many it is the one that stands out most, which
    /// favours the rare without letting them paint the whole field.
    fn add_animals(&mut self, state: View) {
        let is_dense = self.lens.across.step >= 2 * Axis::CELL;
        let mut totals = vec![0.0; self.shades.len()];
        let mut foremost = vec![None; self.shades.len()];
        for id in state.settings().names.species_ids() {
            let weight = (state.count(id.into()) as f32).sqrt().recip();
            for (place, count) in self.animals(state, id).into_iter().enumerate() {
                let claim = if self.lens.reduces() { count as f32 * weight } else { 1.0 };
                if count > 0 && foremost[place].is_none_or(|(_, other)| claim >= other) {
                    foremost[place] = Some((id, claim));
                }
                totals[place] += count as f32;
            }
        }
        let levels = if is_dense { levels(&totals) } else { self.bright_levels(&totals) };
        for ((shade, foremost), level) in self.each(foremost).zip(levels) {
            shade.agents = foremost.map(|(id, _)| (id.into(), level)).or(shade.agents);
        }
    }

    /// Where a pixel has only a few cells, animals stay bright even if they fill just one.
    fn bright_levels(&self, totals: &[f32]) -> Vec<u8> {
        let Lens { across, down } = self.lens;
        let level = |(place, &total): (usize, &f32)| {
            let (column, row) = (place % across.pixels, place / across.pixels);
            let cells = across.cells(column).len() * down.cells(row).len();
            Shade::FULL - u8::from(2.0 * total <= cells as f32)
        };
        totals.iter().enumerate().map(level).collect()
    }

    /// How many of a species each pixel shows.
    fn animals(&self, state: View, id: SpeciesId) -> Vec<u32> {
        let Lens { across, down } = self.lens;
        let [columns, rows]: [Vec<Range<usize>>; 2] =
            [across, down].map(|axis| axis.in_view().map(|cell| axis.pixels_of(cell)).collect());
        let mut counts = vec![0; self.shades.len()];
        for cell in state.herd(id).cells() {
            let columns = columns.get(usize::from(cell.x).wrapping_sub(across.start));
            let rows = rows.get(usize::from(cell.y).wrapping_sub(down.start));
            let Some((columns, rows)) = columns.zip(rows) else { continue };
            for row in rows.clone() {
                counts[row * across.pixels..][columns.clone()].iter_mut().for_each(|it| *it += 1);
            }
        }
        counts
    }

    /// `None` below the last row.
    pub fn get(&self, column: usize, row: usize) -> Option<Shade> {
        self.shades.get(row * self.lens.across.pixels + column).copied()
    }
}

/// The part of each pixel that is set.
fn shares(cells: &Plane, Lens { across, down }: Lens) -> Vec<f32> {
    let columns: Vec<Range<usize>> = (0..across.pixels).map(|it| across.cells(it)).collect();
    let mut shares = vec![0.0; across.pixels * down.pixels];
    for (row, shares) in shares.chunks_mut(across.pixels).enumerate() {
        let rows = down.cells(row);
        let counted = rows.start..rows.end.min(rows.start + COUNTED_ROWS);
        for y in rows.filter(|&y| cells.any_in(y, across.in_view())) {
            for (share, columns) in shares.iter_mut().zip(&columns) {
                if counted.contains(&y) || *share == 0.0 {
                    let count = cells.count_in(y, columns.clone());
                    *share += count as f32 / (counted.len() * columns.len()) as f32;
                }
            }
        }
    }
    shares
}

/// Full is the most in view or, if a few stand far above the rest, twice the usual.
fn levels(amounts: &[f32]) -> Vec<u8> {
    let filled = amounts.iter().copied().filter(|&it| it > 0.0);
    let usual = filled.clone().sum::<f32>() / filled.clone().count().max(1) as f32;
    let full = filled.fold(f32::MIN_POSITIVE, f32::max).min(2.0 * usual).max(f32::MIN_POSITIVE);
    let level = |amount: &f32| ((amount / full).min(1.0) * f32::from(Shade::FULL)).ceil() as u8;
    amounts.iter().map(level).collect()
}
