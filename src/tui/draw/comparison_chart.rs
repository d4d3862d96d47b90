//! One column of the compared runs over time, each with the band of its seeds.

use super::*;
use crate::{
    model::Colour,
    render::RUN_COLOURS,
    session::{Band, charts::TimeAxis},
};

/// For the run on screen.
const NOW: Swatch = Swatch::new(0xffffff, 231, 15, '*');
const UNDER_BANDS: Colour = Colour::hex(0x0e1113);

type Points = Vec<(u64, Option<Band>)>;

/// With a caption, and with the run on screen behind the others.
pub(super) fn draw_pane(surface: &mut Surface, inner: Rect) {
    let (state, theme) = (surface.state, surface.theme);
    let (comparison, Some(column)) = (state.session.comparison(), state.compared_column()) else {
        return;
    };
    let scope = match comparison.percent_done().filter(|_| comparison.is_repeated()) {
        Some(percent) => format!(", repeating: {percent}%"),
        None if comparison.is_repeated() => ", with bands of 20 seeds".to_owned(),
        None => ", one run each".to_owned(),
    };
    let title = Line::from(vec![column.clone().bold(), Span::styled(scope, theme.quiet())]);
    let caption = |most: u16| {
        let keys = comparison.runs().iter().zip(RUN_COLOURS).map(|(run, colour)| {
            let label = if most > 0 { shortened(run.label(), most) } else { String::new() };
            let text = format!("{} {label}", run.letter()).trim_end().to_owned();
            Line::from(Span::styled(text, theme.ink(&Swatch::of(colour))))
        });
        let now = Line::from(Span::styled(theme.either("⠒ now", "* now"), theme.ink(&NOW)));
        flowed(
            [title.clone()].into_iter().chain(keys).chain([now]),
            inner.width.saturating_sub(1),
            "",
        )
    };
    let mut captions = [inner.width.saturating_sub(3), 24, 12].into_iter().map(caption);
    let fitting = captions.find(|it| it.len() as u16 <= (inner.height / 3).max(1));
    let room = surface.caption(fitting.unwrap_or_else(|| caption(0)), inner);
    let now = state.session.charts().series(&column).map(|series| {
        let exactly = |mean| Band { low: mean, mean, high: mean };
        series.readings(0..=comparison.ticks()).map(|it| (it.0, it.1.map(exactly))).collect()
    });
    draw(surface, room, &column, now.unwrap_or_default());
}

pub(super) fn draw(surface: &mut Surface, area: Rect, column: &str, now: Points) {
    let (comparison, theme) = (surface.state.session.comparison(), surface.theme);
    let lines: Vec<Points> = comparison.runs().iter().map(|it| it.line(column)).collect();
    let bands = lines.iter().chain([&now]).flatten().filter_map(|point| point.1);
    let ends = Ends::of(bands.flat_map(|it| [it.low, it.mean, it.high]));
    let Some(plot) = Plot::new(area, [plot::gutter(ends), 1]) else { return };
    let (axis, mut dots) = (TimeAxis::up_to(comparison.ticks()), Dots::new(plot.area));
    let mut add = |line: &Points, pen: Pen, part: fn(Band) -> f64| {
        for stretch in line.split(|point| point.1.is_none()) {
            let place =
                |it: &(u64, Option<Band>)| Some((axis.share(it.0), ends.share(part(it.1?))));
            dots.line(pen, stretch.iter().filter_map(place));
        }
    };
    add(&now, Pen { style: theme.faded(&NOW, 0.8), letter: NOW.letter, layer: 1 }, |it| it.mean);
    for ((line, run), colour) in lines.iter().zip(comparison.runs()).zip(RUN_COLOURS) {
        let (swatch, letter) = (Swatch::of(colour), run.letter().to_ascii_lowercase());
        add(line, Pen { style: theme.ink(&swatch).bold(), letter, layer: 2 }, |it| it.mean);
        if run.seeds() > 1 && !theme.has_shades() {
            let edge = Pen { style: theme.ink(&swatch).dim(), letter: '.', layer: 0 };
            add(line, edge, |it| it.low);
            add(line, edge, |it| it.high);
        }
    }
    dots.draw(surface);
    if theme.has_shades() && comparison.is_repeated() {
        fill_bands(surface, &plot, (axis, ends), &lines);
    }
    plot.left_axis(surface, ends);
    plot.time_axis(surface, axis);
    for (line, run) in lines.iter().zip(comparison.runs()).filter(|_| !theme.has_colour()) {
        if let Some((tick, Some(band))) = line.get(line.len() * 9 / 10) {
            plot.name_line(surface, run.letter(), (axis.share(*tick), ends.share(band.mean)));
        }
    }
}

/// Each half of a character is tinted by the bands that hold its middle. Under a line, both are alike.
fn fill_bands(
    surface: &mut Surface,
    plot: &Plot,
    (axis, ends): (TimeAxis, Ends),
    lines: &[Points],
) {
    let (area, theme) = (plot.area, surface.theme);
    let dots = |value| plot::dots_down(ends.share(value), area.height);
    for at in area.positions() {
        let (tick, top) = (plot.tick_at(at.x, axis), f64::from(4 * (at.y - area.y)));
        let tint = |down: f64| {
            let holds = |line: &Points| {
                let band = line.get(line.partition_point(|it| it.0 < tick)).and_then(|it| it.1);
                band.is_some_and(|it| (dots(it.high)..=dots(it.low)).contains(&(top + down)))
            };
            let tints = lines.iter().zip(RUN_COLOURS).filter(|it| holds(it.0));
            // Each further band adds less, so that seven do not outshine their lines.
            let add =
                |under: Colour, ((_, tint), depth)| under.towards(tint, 0.22 / f64::from(depth));
            let colour = tints.zip(1u8..).fold(UNDER_BANDS, add);
            if colour == UNDER_BANDS { theme.backdrop() } else { theme.mixed(colour) }
        };
        let (cell, upper, lower) = (&mut surface.buffer[at], tint(0.5), tint(2.5));
        match cell.symbol() {
            " " if upper != lower => cell.set_char('▀').set_fg(upper).set_bg(lower),
            _ => cell.set_bg(if upper == lower { upper } else { tint(1.5) }),
        };
    }
}
