//! What the colours of the layers and of the shaded animals stand for.

use crate::{
    render::{ColourScale, Tone, Underlay},
    tui::prelude::*,
};

/// Characters in a bar of colours.
const BAR: u8 = 5;

/// The parts that must each stay on one line.
pub(in crate::tui) fn parts(state: &State) -> Vec<Line<'static>> {
    let (theme, scheme, mut parts) = (state.theme, state.scheme(), Vec::new());
    for (_, scale) in &scheme.layers {
        let sample = |value| {
            let (symbol, style) = theme.underlay(Underlay::Bare.under(scale, value));
            Span::styled(symbol.to_string(), style)
        };
        match scale.classes() {
            [] => parts.push(bar(theme, scale, &sample)),
            _ => parts.extend(classes(scale, theme, &sample)),
        }
    }
    for (species, _, scale) in &scheme.shaded {
        let letter = scheme.palette.swatch(Population::from(*species)).letter;
        let sample = |value| match Tone::of_value(scale, value) {
            tone if theme.has_shades() => " ".bg(theme.mixed(tone.colour)),
            tone => Span::styled(tone.letter(letter).to_string(), theme.tone(tone)),
        };
        parts.push(bar(theme, scale, &sample));
    }
    parts
}

type Sample<'a> = &'a dyn Fn(f64) -> Span<'static>;

fn bar(theme: Theme, scale: &ColourScale, sample: Sample) -> Line<'static> {
    let [low, high] = scale.range_in_words();
    let ends = [format!(" {low} "), format!(" {high}")].map(|it| Span::styled(it, theme.quiet()));
    let ([low, high], share) = (ends, |step| f64::from(step) / f64::from(BAR - 1));
    let samples = (0..BAR).map(|step| sample(scale.value_at(share(step))));
    [Span::raw(scale.title()), low].into_iter().chain(samples).chain([high]).collect()
}

fn classes(scale: &ColourScale, theme: Theme, sample: Sample) -> Vec<Line<'static>> {
    let title = scale.title_of_classes().map(|title| Line::styled(title, theme.quiet()));
    let class = |(value, name)| Line::from(vec![sample(value), Span::raw(format!(" {name}"))]);
    title.into_iter().chain(scale.visible_classes().map(class)).collect()
}
