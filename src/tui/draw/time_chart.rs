//! Counts or measures over time, in strips that each have one axis, with the run before faintly
//! behind them.

use super::*;
use crate::{
    render::{nearest_of_256, related::LINE_COLOURS},
    session::{Charts, charts::TimeAxis},
};

/// The nearest to the lines' colours among a terminal's 16.
const OF_16: [u8; 6] = [14, 11, 10, 13, 9, 7];
/// Dots and digits need a lighter green than the field's.
const GRASS_LINE: Swatch = Swatch::new(0x46b858, 71, 2, 'g');
/// Values are padded to this, so that a caption does not jump about.
const VALUE_WIDTH: usize = 4;

/// Lines that share an axis.
struct Strip<'a> {
    state: &'a State,
    data: Charts<'a>,
    axis: TimeAxis,
    names: &'a [String],
    ends: Ends,
    is_of_counts: bool,
}

pub(super) fn draw(surface: &mut Surface, columns: &[Strips]) {
    let pointed = columns.iter().find_map(|column| pointed_tick(surface.state, column));
    columns.iter().for_each(|column| draw_column(surface, column, pointed));
}

fn pointed_tick(state: &State, column: &Strips) -> Option<u64> {
    let at = state.pointer.filter(|&it| column.area.contains(it))?;
    let strips: Vec<Strip> = column.groups.iter().map(|names| Strip::new(state, names)).collect();
    let plot = Plot::new(column.area, gutters(&strips)).filter(|it| it.area.contains(at))?;
    strips.first().map(|it| it.data.known_tick(plot.tick_at(at.x, it.axis)))
}

fn gutters(strips: &[Strip]) -> [u16; 2] {
    [strips.iter().map(|it| plot::gutter(it.ends)).max().unwrap_or(0), 1]
}

fn draw_column(surface: &mut Surface, column: &Strips, pointed: Option<u64>) {
    let (state, theme) = (surface.state, surface.theme);
    let strips: Vec<Strip> = column.groups.iter().map(|names| Strip::new(state, names)).collect();
    let gutters = gutters(&strips);
    let (Some(whole), Some(first)) = (Plot::new(column.area, gutters), strips.first()) else {
        return;
    };
    let pointer = state.pointer.filter(|&it| whole.area.contains(it));
    for (strip, room) in strips.iter().zip(column.rooms()) {
        let below = strip.draw_caption(surface, pointed, room);
        let Some(plot) = Plot::new(below, gutters) else { continue };
        strip.draw(surface, &plot);
        pointer.inspect(|at| plot.rule(surface, at.x));
    }
    whole.time_axis(surface, first.axis);
    let waiting =
        state.session.live().is_recalling().then(|| " working out the past... ".to_owned());
    if let Some(note) = pointed.map(|tick| format!(" t={tick} ")).or(waiting) {
        surface.label(Span::styled(note, theme.notice()).into(), whole.below);
    }
}

fn population(state: &State, name: &str) -> Option<Population> {
    let names = &state.settings().names;
    names.populations().find(|&it| names.of(it) == name)
}

impl<'a> Strip<'a> {
    fn new(state: &'a State, names: &'a [String]) -> Self {
        let data = state.session.charts();
        let axis = data.time_axis(state.panes.shows_window);
        let series = names.iter().flat_map(|name| data.compared(name));
        let values = series.flat_map(|it| it.points(axis.ticks())).map(|point| point.1);
        let is_of_counts = names.iter().all(|name| population(state, name).is_some());
        let ends = if is_of_counts { Ends::of_counts(values) } else { Ends::of(values) };
        Self { state, data, axis, names, ends, is_of_counts }
    }

    /// That of the line at this place among its names.
    fn swatch(&self, place: usize) -> Swatch {
        match population(self.state, &self.names[place]) {
            Some(Population::Grass) => GRASS_LINE,
            Some(population) => {
                let own = self.state.swatch(population);
                Swatch { letter: own.letter.to_ascii_lowercase(), ..own }
            }
            None => {
                let (colour, letter) = (LINE_COLOURS[place], char::from(b'a' + place as u8));
                Swatch { colour, of_256: nearest_of_256(colour), of_16: OF_16[place], letter }
            }
        }
    }

    fn written(&self, value: f64) -> String {
        if self.is_of_counts { value.to_string() } else { self.ends.written(value) }
    }

    /// The values under the pointer, or else the present ones. Those of the run before follow if
    /// they take no further line. It is `sheep=31`, since `sheep 31` is always the present count.
    fn caption(&self, pointed: Option<u64>, width: u16) -> Vec<Line<'static>> {
        let (theme, tick) = (self.state.theme, pointed.unwrap_or(self.state.view().tick()));
        let entry = |place: usize, compares: bool| {
            let (name, swatch) = (&self.names[place], self.swatch(place));
            let mut values = self.data.compared(name).map(|it| Some(self.written(it.at(tick)?.1)));
            let value = values.next().flatten().unwrap_or("none".to_owned());
            let letter =
                if theme.has_blocks() { String::new() } else { format!("{}: ", swatch.letter) };
            let (before, padding) = match values.next().flatten().filter(|_| compares) {
                Some(before) => (format!(" (was {before})"), 0),
                None => (String::new(), VALUE_WIDTH),
            };
            let text =
                Span::styled(format!("{letter}{name}={value:padding$}"), theme.ink(&swatch).bold());
            Line::from(vec![text, Span::styled(before, theme.quiet())])
        };
        let [plain, compared] = [false, true]
            .map(|compares| flowed((0..self.names.len()).map(|it| entry(it, compares)), width, ""));
        if compared.len() > plain.len() { plain } else { compared }
    }

    /// Gives the room below it. Under the pointer, one that is too long reaches up over what is above.
    fn draw_caption(&self, surface: &mut Surface, pointed: Option<u64>, room: Rect) -> Rect {
        let mut lines = self.caption(pointed, room.width.saturating_sub(1));
        let fitting = usize::from(room.height.saturating_sub(2)).max(1);
        if pointed.is_some() {
            let first_lines = lines.drain(..lines.len().saturating_sub(fitting));
            for (line, y) in first_lines.rev().zip((0..room.y).rev()) {
                surface.label(line, Rect::new(room.x + 1, y, room.width.saturating_sub(1), 1));
            }
        }
        lines.truncate(fitting);
        surface.caption(lines, room)
    }

    fn draw(&self, surface: &mut Surface, plot: &Plot) {
        let (theme, mut dots) = (self.state.theme, Dots::new(plot.area));
        let place = |(tick, value): (u64, f64)| (self.axis.share(tick), self.ends.share(value));
        for (name, swatch) in self.names.iter().zip((0..).map(|it| self.swatch(it))) {
            let present = Pen { style: theme.ink(&swatch).bold(), letter: swatch.letter, layer: 1 };
            let previous = Pen { style: theme.faded(&swatch, 0.35), letter: '.', layer: 0 };
            for (series, pen) in self.data.compared(name).zip([present, previous]) {
                let readings: Vec<_> = series.readings(self.axis.ticks()).collect();
                for stretch in readings.split(|it| it.1.is_none()) {
                    dots.line(pen, stretch.iter().filter_map(|it| Some(place((it.0, it.1?)))));
                }
            }
        }
        dots.draw(surface);
        plot.left_axis(surface, self.ends);
        for (name, swatch) in self.names.iter().zip((0..).map(|it| self.swatch(it))) {
            let end = self.data.series(name).and_then(|it| it.at(self.state.view().tick()));
            if let Some(end) = end.filter(|_| !theme.has_colour() && !theme.is_ascii) {
                plot.name_line(surface, swatch.letter, place(end));
            }
        }
    }
}
