//! A population's mark, beside its name.

use ratatui::text::Span;

use crate::{model::Population, render::Palette, tui::theme::Theme};

pub(in crate::tui) fn mark(
    theme: Theme,
    palette: &Palette,
    population: Population,
) -> Span<'static> {
    let swatch = palette.swatch(population);
    match population {
        Population::Grass if theme.has_blocks() => Span::styled("█", theme.ink(swatch)),
        Population::Grass => Span::styled(theme.either("⠶", "#"), theme.ink(swatch)),
        _ if theme.has_blocks() => {
            let style = theme.page().fg(theme.backdrop()).bg(theme.colour(swatch));
            Span::styled(swatch.letter.to_string(), style.bold())
        }
        _ => Span::styled(swatch.letter.to_string(), theme.ink(swatch).bold()),
    }
}
