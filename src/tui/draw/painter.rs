//! From the two pixels of a character to its symbol and colours. The ground is dim where there are
//! animals to find on it, and grass is bright where it is all there is.

use super::*;
use crate::{
    render::{Scheme, Shade, Underlay},
    tui::theme::FOLLOWED,
};

const BARE: Swatch = Swatch::new(0x191e1d, 234, 0, '.');
const DIM_GRASS: Swatch = Swatch::new(0x1e4a24, 22, 2, '#');
const BRIGHT_GRASS: Swatch = Swatch::new(0x56d364, 41, 10, '#');
const SELECTED: Swatch = Swatch::new(0x1c3c5a, 24, 4, ':');
/// For grass in neither half of a character, in the upper, in the lower and in both.
const GRASS_DOTS: [char; 4] = [' ', '⠁', '⠄', '⠅'];
const HALF_BLOCKS: [char; 4] = [' ', '▀', '▄', '█'];
/// How much of a colour each level of density shows.
const STRENGTHS: [f64; 5] = [0.0, 0.35, 0.55, 0.78, 1.0];
/// How much of an animal shows where the layers must show through.
const IN_A_CROWD: f64 = 0.68;
/// Animals for each cell. A species dims from the first to the second, down to the third.
const FEW: f64 = 0.06;
const MANY: f64 = 0.18;
const QUIETEST: f64 = 0.56;

/// What is drawn over a pixel. The greater wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overlay {
    Selected,
    Trail,
    Stamp,
    Followed,
    Cursor,
}

/// How much of its cell an animal takes, where there are layers to be seen under it.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// The middle of a cell that has whole characters.
    Disc,
    Whole,
    /// All of it, but the layers show through.
    Shared,
}

type Dot = (Shade, Option<Overlay>);
type Glyph = (char, Style);

pub(super) struct Painter {
    pub theme: Theme,
    pub scheme: Scheme,
    pub lens: Lens,
    pub has_agents: bool,
    /// Whether the animals are dimmed, so that the followed one stands out.
    pub fades_animals: bool,
    /// Whether there are so many that they would hide the layers.
    pub is_crowded: bool,
    /// How much of its colour each population shows.
    pub brightness: Vec<(Population, f64)>,
}

impl Painter {
    pub fn new(theme: Theme, scheme: Scheme, lens: Lens, view: View, has_agents: bool) -> Self {
        let cells = view.grid().size.cells();
        let is_crowded = 2 * view.herds().map(|herd| herd.ids().len()).sum::<usize>() > cells;
        let of_one = |it| (it, brightness(view.count(it) as f64 / cells as f64));
        let brightness = view.settings().names.populations().map(of_one).collect();
        Self { theme, scheme, lens, has_agents, fades_animals: false, is_crowded, brightness }
    }

    /// `lower` is missing below the grid's last row.
    pub fn character(&self, [column, row]: [usize; 2], upper: Dot, lower: Option<Dot>) -> Glyph {
        let Lens { across, down } = self.lens;
        let is_one_cell = !self.lens.reduces() && down.cells(row) == down.cells(row + 1);
        let has_letter = is_one_cell && down.step <= Axis::CELL / 2 && self.is_corner(column, row);
        let needs_shades = self.is_dense() || self.scheme.scales().next().is_some();
        if self.theme.has_shades() || self.theme.has_blocks() && !needs_shades {
            // In a cell of one character, a block would be twice as tall as it is wide.
            let is_tall = has_letter && across.step == Axis::CELL && self.theme.has_shades();
            let is_on_layer = stands_on_layer(upper.0) && self.room_on_layers() == Room::Disc;
            match is_on_layer || is_tall && upper.0.agents.is_some() {
                true => self.disc([column, row], upper),
                false => self.blocks(upper, lower, has_letter && !self.theme.has_shades()),
            }
        } else if is_one_cell {
            self.letter(upper, has_letter || across.step < Axis::CELL / 2)
        } else {
            self.halves(upper, lower.unwrap_or_default())
        }
    }

    /// Whether a pixel is the top left one of its cell.
    fn is_corner(&self, column: usize, row: usize) -> bool {
        let is_first = |axis: Axis, pixel| {
            axis.cells(pixel).next().is_some_and(|it| axis.pixels_of(it).start == pixel)
        };
        is_first(self.lens.across, column) && is_first(self.lens.down, row)
    }

    fn room_on_layers(&self) -> Room {
        match self.lens.down.step {
            step if (Axis::CELL / 2).is_multiple_of(step) => Room::Disc,
            _ if !self.is_crowded => Room::Whole,
            _ => Room::Shared,
        }
    }

    /// Whether a pixel stands for two cells or more each way.
    fn is_dense(&self) -> bool {
        self.lens.across.step >= 2 * Axis::CELL
    }

    fn disc(&self, [column, row]: [usize; 2], dot @ (shade, overlay): Dot) -> Glyph {
        let selected = overlay.filter(|&it| it == Overlay::Selected);
        let ground = self.colour((Shade { agents: None, ..shade }, selected));
        let Lens { across, down } = self.lens;
        let pixels = |axis: Axis, pixel| axis.pixels_of(axis.cells(pixel).start);
        let (columns, rows) = (pixels(across, column), pixels(down, row));
        let is_inner = |all: &Range<usize>, pixel| all.start < pixel && pixel + 1 < all.end;
        let symbol = match [row, row + 1].map(|row| is_inner(&rows, row)) {
            _ if overlay > Some(Overlay::Selected) => '█',
            _ if columns.len() < 4 && column == columns.start => '●',
            _ if !is_inner(&columns, column) => ' ',
            [upper, lower] => HALF_BLOCKS[usize::from(upper) + 2 * usize::from(lower)],
        };
        (symbol, Style::new().fg(self.colour(dot)).bg(ground))
    }

    fn blocks(&self, upper: Dot, lower: Option<Dot>, has_letter: bool) -> Glyph {
        if [Some(upper), lower].into_iter().flatten().all(is_empty_off_land) {
            return self.theme.underlay(Underlay::OffLand);
        }
        let (top, bottom) =
            (self.colour(upper), lower.map_or(self.theme.backdrop(), |it| self.colour(it)));
        let is_plain = upper.0.grass == 0 && upper.0.agents.is_none()
            || self.lens.across.step < Axis::CELL && upper.0.agents.is_some();
        match upper.0.agents {
            Some((population, _)) if has_letter => {
                let letter = self.scheme.palette.swatch(population).letter;
                (letter, Style::new().fg(self.theme.colour(&BARE)).bg(top))
            }
            _ if top == bottom && is_plain => (' ', Style::new().bg(bottom)),
            _ if top == bottom => ('█', Style::new().fg(top).bg(bottom)),
            _ => ('▀', Style::new().fg(top).bg(bottom)),
        }
    }

    fn colour(&self, (shade, overlay): Dot) -> Color {
        let (theme, [bare, grass]) = (self.theme, self.ground(shade));
        let agent = shade.agents.map(|(population, level)| (self.swatch(population, shade), level));
        let is_layered = stands_on_layer(shade);
        let is_pattern = !self.has_agents && !self.is_dense();
        let (under, over, level) = match (overlay, agent) {
            (Some(Overlay::Cursor | Overlay::Stamp), _) => (bare, ACCENT, Shade::FULL),
            (Some(Overlay::Followed), _) => (bare, FOLLOWED, Shade::FULL),
            (Some(Overlay::Trail), _) => (bare, FOLLOWED, 2),
            (Some(Overlay::Selected), None) if shade.grass > 0 => (SELECTED, BRIGHT_GRASS, 3),
            (Some(Overlay::Selected), None) => (bare, SELECTED, Shade::FULL),
            (_, Some((swatch, level))) if self.fades_animals => (bare, swatch, level.min(1)),
            (_, Some((swatch, _))) if is_layered && self.room_on_layers() == Room::Shared => {
                return theme.mixed(bare.colour.towards(swatch.colour, IN_A_CROWD));
            }
            // Layers are brighter than bare ground, and would swallow a faint animal.
            (_, Some((swatch, level))) if is_layered => (bare, swatch, level.max(3)),
            (_, Some((swatch, level))) if shade.grass > 2 => (grass, swatch, level),
            (_, Some((swatch, level))) => (bare, swatch, level),
            // A thin pattern must not fade for being a little reduced.
            _ if shade.grass > 0 && is_pattern => (bare, grass, Shade::FULL),
            (_, None) => (bare, grass, shade.grass),
        };
        match level {
            0 => theme.colour(&under),
            _ if level == Shade::FULL || theme.colours == Colours::Sixteen => theme.colour(&over),
            _ => theme.mixed(under.colour.towards(over.colour, STRENGTHS[usize::from(level)])),
        }
    }

    fn swatch(&self, population: Population, shade: Shade) -> Swatch {
        let own = *self.scheme.palette.swatch(population);
        let dimmed = self.brightness.iter().find(|it| it.0 == population && it.1 < 1.0);
        match (shade.tone, dimmed) {
            (Some(tone), _) => Swatch::of(tone.colour),
            (_, Some(&(_, share))) if !stands_on_layer(shade) && !self.is_dense() => {
                Swatch { of_16: own.of_16, ..Swatch::of(BARE.colour.towards(own.colour, share)) }
            }
            _ => own,
        }
    }

    /// Bare, and with grass.
    fn ground(&self, shade: Shade) -> [Swatch; 2] {
        let grass = if self.has_agents { DIM_GRASS } else { BRIGHT_GRASS };
        match shade.underlay {
            Underlay::OffLand => return [Swatch::OFF_LAND, grass],
            Underlay::Layered(colour, _) => {
                return [Swatch { of_16: BARE.of_16, ..Swatch::of(colour) }, grass];
            }
            Underlay::Bare if shade.zone.is_none() => return [BARE, grass],
            Underlay::Bare => {}
        }
        let tint = |shade: Shade, share| {
            let swatch = *self.scheme.palette.swatch(shade.ground());
            Swatch { colour: BARE.colour.towards(swatch.colour, share), ..swatch }
        };
        let share = if self.has_agents { 0.5 } else { 1.0 };
        [tint(Shade { grass: 0, ..shade }, 0.45), tint(Shade { grass: 1, ..shade }, share)]
    }

    /// A cell with a character to itself, or with several, of which not all need a mark.
    fn letter(&self, (shade, overlay): Dot, is_marked: bool) -> Glyph {
        let (theme, [bare, _]) = (self.theme, self.ground(shade));
        let (swatch, paper) =
            (self.scheme.palette.swatch(shade.top()), Style::new().bg(theme.colour(&bare)));
        let mark = if is_marked { swatch.letter } else { ' ' };
        let look = match shade.top().shown {
            Some(Population::Grass) if self.has_agents => {
                (theme.either('⠶', '#'), self.grass_style(shade))
            }
            Some(Population::Grass) => (theme.either('█', '#'), self.grass_style(shade)),
            Some(_) if let Some(tone) = shade.tone => {
                (tone.letter(mark), paper.patch(theme.tone(tone)))
            }
            Some(_) if !theme.has_colour() => (swatch.letter, paper.bold()),
            Some(_) => (mark, paper.patch(theme.ink(swatch)).bold()),
            None => match theme.underlay(shade.underlay) {
                (' ', _) if shade.zone.is_some() || shade.underlay == Underlay::Bare => {
                    (mark, paper.patch(theme.frame()))
                }
                (symbol, style) => (symbol, paper.patch(style)),
            },
        };
        self.overlaid(look, overlay)
    }

    fn grass_style(&self, shade: Shade) -> Style {
        let (theme, [bare, grass]) = (self.theme, self.ground(shade));
        // Thin letters need a brighter green than blocks do.
        let bright = self.scheme.palette.swatch(Shade { grass: 1, ..shade }.ground());
        let ink = if self.has_agents { bright } else { &grass };
        let style = theme.ink(ink).bg(theme.colour(&bare));
        if self.has_agents && !theme.has_colour() { style.dim() } else { style }
    }

    /// Two pixels in one character that cannot have two colours.
    fn halves(&self, (upper, over_upper): Dot, (lower, over_lower): Dot) -> Glyph {
        let (theme, top) = (self.theme, upper.top().foremost(lower.top()));
        let has_mark = |it: &Shade| matches!(it.underlay, Underlay::Layered(_, Some(_)));
        let shade = std::cmp::max_by_key(lower, upper, |it| (it.top() == top, has_mark(it)));
        let look = match (shade.agents, top.shown) {
            (Some((_, level)), _) if level > 2 || shade.tone.is_some() => {
                self.letter((shade, None), true)
            }
            (Some(_), _) => {
                let (letter, style) = self.letter((shade, None), true);
                (letter.to_ascii_lowercase(), style.not_bold())
            }
            (None, None) => self.letter((shade, None), shade.zone.is_some()),
            _ if self.is_dense() => {
                let ramp = theme.either([' ', '░', '▒', '▓', '█'], [' ', '.', '+', '*', '#']);
                (ramp[usize::from(upper.grass + lower.grass).div_ceil(2)], self.grass_style(shade))
            }
            _ => {
                let blocks = if self.has_agents { GRASS_DOTS } else { HALF_BLOCKS };
                let halves = usize::from(upper.grass > 0) + 2 * usize::from(lower.grass > 0);
                (theme.either(blocks, [' ', '"', ',', '#'])[halves], self.grass_style(shade))
            }
        };
        match [over_upper, over_lower].map(|it| it == Some(Overlay::Stamp)) {
            [true, false] => (theme.either('▀', '\''), theme.accent()),
            [false, true] => (theme.either('▄', '.'), theme.accent()),
            _ => self.overlaid(look, over_upper.max(over_lower)),
        }
    }

    fn overlaid(&self, (symbol, style): Glyph, overlay: Option<Overlay>) -> Glyph {
        let theme = self.theme;
        let letter_or = |other| if symbol.is_alphabetic() { symbol } else { other };
        match overlay {
            None => (symbol, style),
            Some(Overlay::Selected) if theme.has_colour() => {
                (symbol, style.bg(theme.colour(&SELECTED)))
            }
            Some(Overlay::Selected) => (symbol, style.reversed()),
            Some(Overlay::Trail) => (theme.either('•', '*'), theme.ink(&FOLLOWED).bold()),
            Some(Overlay::Stamp) => (theme.either('▒', '@'), theme.accent()),
            Some(Overlay::Followed) => (letter_or('X'), theme.ink(&FOLLOWED).reversed()),
            Some(Overlay::Cursor) => (letter_or('+'), theme.chosen()),
        }
    }
}

/// The many are quiet and the few bright. It goes in steps, so that a still animal is seldom redrawn.
fn brightness(animals_per_cell: f64) -> f64 {
    let plenty = ((animals_per_cell - FEW) / (MANY - FEW)).clamp(0.0, 1.0);
    1.0 - (1.0 - QUIETEST) * (8.0 * plenty).round() / 8.0
}

fn is_empty_off_land((shade, overlay): Dot) -> bool {
    shade.underlay == Underlay::OffLand && shade.top().shown.is_none() && overlay.is_none()
}

fn stands_on_layer(shade: Shade) -> bool {
    shade.agents.is_some() && matches!(shade.underlay, Underlay::Layered(..))
}
