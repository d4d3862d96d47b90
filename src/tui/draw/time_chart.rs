//! The counts over time, with the run before faintly behind them.

use super::*;
use crate::session::charts::{Charts, TimeAxis};

/// Dots and digits need a lighter green than the field's.
const GRASS_LINE: Swatch = Swatch::new(0x46b858, 71, 2, 'g');
const HILL: Swatch = Swatch::new(0x14281a, 22, 0, ' ');
/// The brackets keep the next row's number from being read as the count of the grass.
const GRASS_LABEL: &str = "(grass)";

struct TimeChart<'a> {
    state: &'a State,
    data: Charts<'a>,
    axis: TimeAxis,
    populations: Vec<Population>,
}

pub(super) fn draw(surface: &mut Surface, inner: Rect) {
    let (state, theme, data) = (surface.state, surface.theme, surface.state.session.charts());
    let (axis, populations) = (data.time_axis(state.panes.shows_window), data.populations());
    let chart = TimeChart { state, data, axis, populations };
    // Grass would dwarf the animals, so beside them it has a scale of its own.
    let is_aside = |it: &Population| *it == Population::Grass && chart.populations.len() > 1;
    let others: Vec<_> = chart.populations.iter().copied().filter(|it| !is_aside(it)).collect();
    let grass = chart.populations.iter().copied().find(is_aside);
    let (top, grass_top) = (chart.top_of(&others), grass.map(|it| chart.top_of(&[it])));
    let right = grass_top.map_or(1, |top| plot::gutter(top).max(GRASS_LABEL.len() as u16));
    let Some(plot) = Plot::new(inner, [plot::gutter(top), right]) else { return };

    let mut dots = Dots::new(plot.area);
    match (grass_top, theme.has_blocks() && theme.colours > Colours::Sixteen) {
        (Some(top), true) => chart.fill_grass(surface, top, plot.area),
        (Some(top), false) => chart.add_lines(&mut dots, Population::Grass, top, true),
        (None, _) => {}
    }
    others.iter().for_each(|&it| chart.add_lines(&mut dots, it, top, false));
    dots.draw(surface);
    plot.left_axis(surface, top);
    if let Some(grass_top) = grass_top {
        let line = |text| Line::styled(text, theme.ink(&GRASS_LINE)).right_aligned();
        surface.lines([plot::brief(grass_top), GRASS_LABEL.to_owned()].map(line), plot.right);
    }
    let ticks = axis.labels(usize::from(plot.area.width / 6));
    plot.bottom_axis(surface, ticks.map(|tick| (axis.share(tick), tick as f64)));
    surface.put(Span::styled(" t", theme.quiet()), plot.below);
    if !theme.has_colour() && !theme.is_ascii {
        let lines = others.iter().map(|&it| (it, top)).chain(grass.zip(grass_top));
        lines.for_each(|(it, top)| chart.name_line(surface, it, top, plot.area));
    }
    chart.read_under_pointer(surface, plot.area);
}

impl TimeChart<'_> {
    fn swatch(&self, population: Population) -> Swatch {
        if population == Population::Grass { GRASS_LINE } else { self.state.swatch(population) }
    }

    fn top_of(&self, populations: &[Population]) -> f64 {
        let series = populations.iter().flat_map(|&it| self.data.compared(it));
        let points = series.flat_map(|it| it.points(self.axis.ticks()));
        round_end(points.map(|point| point.1).fold(2.0, f64::max)).ceil()
    }

    fn add_lines(&self, dots: &mut Dots, population: Population, top: f64, is_aside: bool) {
        let (theme, swatch) = (self.state.theme, &self.swatch(population));
        let letter = swatch.letter.to_ascii_lowercase();
        let (style, layer) = match is_aside {
            true if !theme.has_colour() => (theme.faded(swatch, 1.0), 1),
            true => (theme.ink(swatch), 1),
            false => (theme.ink(swatch).bold(), 2),
        };
        let previous = Pen { style: theme.faded(swatch, 0.35), letter: '.', layer: 0 };
        let runs = self.data.compared(population).take(if is_aside { 1 } else { 2 });
        for (series, pen) in runs.zip([Pen { style, letter, layer }, previous]) {
            // A species that has yet to appear would only hide the low end of the others.
            let points = series.points(self.axis.ticks()).skip_while(|it| it.1 == 0.0);
            dots.line(pen, points.map(|(tick, value)| (self.axis.share(tick), value / top)));
        }
    }

    /// As a dim hill behind the lines.
    fn fill_grass(&self, surface: &mut Surface, top: f64, area: Rect) {
        let Some(grass) = self.data.series("grass") else { return };
        let colour = self.state.theme.colour(&HILL);
        for (column, x) in (0..area.width).zip(area.x..) {
            let tick = self.axis.tick_at(f64::from(column) / f64::from(area.width - 1));
            for (y, eighths) in plot::bar(grass.at(tick).map_or(0.0, |it| it.1) / top, area) {
                match eighths {
                    8 => surface.buffer[(x, y)].set_bg(colour),
                    _ => surface.buffer[(x, y)].set_char(plot::EIGHTHS[eighths]).set_fg(colour),
                };
            }
        }
    }

    /// Without colour, a line ends in its letter.
    fn name_line(&self, surface: &mut Surface, population: Population, top: f64, area: Rect) {
        let view = self.state.view();
        let across = self.axis.share(view.tick()) * f64::from(area.width - 1);
        let down = (1.0 - view.count(population) as f64 / top) * (f64::from(area.height) - 0.25);
        let (x, y) =
            (area.x + (across.round() as u16 + 1).min(area.width - 1), area.y + down as u16);
        let is_free = |&x: &u16| !surface.buffer[(x, y)].symbol().starts_with(char::is_alphabetic);
        let free = (x..area.right()).find(is_free);
        surface.buffer[(free.unwrap_or(x), y)].set_char(self.swatch(population).letter);
    }

    /// Values are written `sheep=31`, since `sheep 31` on screen is always the present count.
    fn read_under_pointer(&self, surface: &mut Surface, area: Rect) {
        let (theme, now) = (self.state.theme, self.state.session.run().tick());
        let Some(pointer) = self.state.pointer.filter(|&it| area.contains(it)) else { return };
        let tick = self.axis.tick_at(f64::from(pointer.x - area.x) / f64::from(area.width - 1));
        let known = self.data.series("grass").and_then(|it| it.at(tick.min(now)));
        let tick = known.map_or(tick, |point| point.0);
        for y in area.top()..area.bottom() {
            let cell = &mut surface.buffer[(pointer.x, y)];
            if cell.symbol() == " " {
                cell.set_symbol(theme.either("│", "|")).set_style(theme.quiet());
            }
        }
        let value = |&population: &Population| {
            let mut values = self.data.compared(population).map(|it| Some(it.at(tick)?.1));
            let name = self.state.settings().names.of(population);
            let text = format!("{name}={}", values.next()??);
            let before =
                values.next().flatten().map(|it| format!(" (was {it})")).unwrap_or_default();
            let ink = theme.ink(&self.swatch(population)).bold();
            Some(Line::from(vec![Span::styled(text, ink), Span::styled(before, theme.quiet())]))
        };
        let values = self.populations.iter().filter_map(value);
        let lines = flowed([format!("t={tick}").into()].into_iter().chain(values), area.width, "");
        // More lines than a low chart has reach up over what is above it.
        let height = area.height.max(lines.len() as u16).min(area.bottom());
        let rows = Rect { y: area.bottom() - height, height, ..area }.rows();
        for (line, row) in lines.into_iter().zip(rows) {
            surface.label(line, row);
        }
    }
}
