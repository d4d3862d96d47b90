//! The counts over time, with the run before faintly behind them.

use super::*;
use crate::session::{Charts, Series, charts::TimeAxis};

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
    let (ends, grass_ends) = (chart.ends_of(&others), grass.map(|it| chart.ends_of(&[it])));
    let right = grass_ends.map_or(1, |ends| plot::gutter(ends).max(GRASS_LABEL.len() as u16));
    let Some(plot) = Plot::new(inner, [plot::gutter(ends), right]) else { return };

    let mut dots = Dots::new(plot.area);
    match (grass_ends, theme.has_blocks() && theme.colours > Colours::Sixteen) {
        (Some(ends), true) => chart.fill_grass(surface, ends, &plot),
        (Some(ends), false) => chart.add_lines(&mut dots, Population::Grass, ends, true),
        (None, _) => {}
    }
    others.iter().for_each(|&it| chart.add_lines(&mut dots, it, ends, false));
    dots.draw(surface);
    plot.left_axis(surface, ends);
    if let Some(grass_ends) = grass_ends {
        let line = |text| Line::styled(text, theme.ink(&GRASS_LINE)).right_aligned();
        surface.lines(
            [plot::label(grass_ends, grass_ends.high), GRASS_LABEL.to_owned()].map(line),
            plot.right,
        );
    }
    plot.time_axis(surface, axis);
    if !theme.has_colour() && !theme.is_ascii {
        let lines = others.iter().map(|&it| (it, ends)).chain(grass.zip(grass_ends));
        for (it, ends) in lines {
            let end = (axis.share(state.view().tick()), ends.share(state.view().count(it) as f64));
            plot.name_line(surface, chart.swatch(it).letter, end);
        }
    }
    chart.read_under_pointer(surface, &plot);
}

impl TimeChart<'_> {
    fn swatch(&self, population: Population) -> Swatch {
        if population == Population::Grass { GRASS_LINE } else { self.state.swatch(population) }
    }

    fn compared(&self, population: Population) -> impl Iterator<Item = Series<'_>> {
        self.data.compared(self.state.settings().names.of(population))
    }

    fn ends_of(&self, populations: &[Population]) -> Ends {
        let series = populations.iter().flat_map(|&it| self.compared(it));
        let points = series.flat_map(|it| it.points(self.axis.ticks()));
        Ends::of_counts(points.map(|point| point.1))
    }

    fn add_lines(&self, dots: &mut Dots, population: Population, ends: Ends, is_aside: bool) {
        let (theme, swatch) = (self.state.theme, &self.swatch(population));
        let letter = swatch.letter.to_ascii_lowercase();
        let (style, layer) = match is_aside {
            true if !theme.has_colour() => (theme.faded(swatch, 1.0), 1),
            true => (theme.ink(swatch), 1),
            false => (theme.ink(swatch).bold(), 2),
        };
        let previous = Pen { style: theme.faded(swatch, 0.35), letter: '.', layer: 0 };
        let runs = self.compared(population).take(if is_aside { 1 } else { 2 });
        for (series, pen) in runs.zip([Pen { style, letter, layer }, previous]) {
            // A species that has yet to appear would only hide the low end of the others.
            let points = series.points(self.axis.ticks()).skip_while(|it| it.1 == 0.0);
            dots.line(pen, points.map(|(tick, value)| (self.axis.share(tick), ends.share(value))));
        }
    }

    /// As a dim hill behind the lines.
    fn fill_grass(&self, surface: &mut Surface, ends: Ends, plot: &Plot) {
        let Some(grass) = self.data.series("grass") else { return };
        let colour = self.state.theme.colour(&HILL);
        for x in plot.area.left()..plot.area.right() {
            let count = grass.at(plot.tick_at(x, self.axis)).map_or(0.0, |it| it.1);
            for (y, eighths) in plot::bar(ends.share(count), plot.area) {
                match eighths {
                    8 => surface.buffer[(x, y)].set_bg(colour),
                    _ => surface.buffer[(x, y)].set_char(plot::EIGHTHS[eighths]).set_fg(colour),
                };
            }
        }
    }

    /// Values are written `sheep=31`, since `sheep 31` on screen is always the present count.
    fn read_under_pointer(&self, surface: &mut Surface, plot: &Plot) {
        let (theme, area) = (self.state.theme, plot.area);
        let Some(pointer) = self.state.pointer.filter(|&it| area.contains(it)) else { return };
        let tick = self.data.known_tick(plot.tick_at(pointer.x, self.axis));
        plot.rule(surface, pointer.x);
        let value = |&population: &Population| {
            let mut values = self.compared(population).map(|it| Some(it.at(tick)?.1));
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
