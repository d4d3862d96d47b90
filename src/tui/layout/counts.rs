//! The tick and the count of each population, on as few rows as they need.

use unicode_width::UnicodeWidthStr;

use crate::{model::Population, sim::Simulation};

pub(in crate::tui) struct CountsLayout {
    /// The text of each population, or with `None` of the tick.
    pub rows: Vec<Vec<(Option<Population>, String)>>,
    /// Whether there is room for a swatch before each.
    pub has_legend: bool,
}

impl CountsLayout {
    /// The number of rows depends on the names alone, so that the field does not jump about.
    pub(super) fn new(state: &Simulation, width: u16, most_rows: usize) -> Self {
        let (census, names) = (state.census(), &state.settings().names);
        let arrange =
            |has_legend: bool, digits: usize, count: &dyn Fn(Option<Population>) -> u64| {
                let items = [None].into_iter().chain(names.populations().map(Some));
                let text = |it: Option<_>| {
                    format!("{} {:<digits$}", it.map_or("tick", |it| names.of(it)), count(it))
                };
                Self::wrap(items.map(|it| (it, text(it))), has_legend, width.into())
            };
        let rows = arrange(true, 3, &|_| 0).rows.len().min(most_rows);
        let count = |it: Option<Population>| it.map_or(state.tick(), |it| census[it]);
        let mut fitting = [4, 3, 1].into_iter().map(|digits| arrange(true, digits, &count));
        let mut layout =
            fitting.find(|it| it.rows.len() <= rows).unwrap_or_else(|| arrange(false, 1, &count));
        layout.rows.resize(rows, Vec::new());
        layout
    }

    fn wrap(
        items: impl Iterator<Item = (Option<Population>, String)>,
        has_legend: bool,
        width: usize,
    ) -> Self {
        let (mut rows, mut used) = (vec![Vec::new()], 0);
        let (swatch, gap) = if has_legend { (2, 2) } else { (0, 1) };
        for item in items {
            let needed = item.1.width() + if item.0.is_some() { swatch } else { 0 };
            if used > 0 && used + needed > width {
                rows.push(Vec::new());
                used = 0;
            }
            used += needed + gap;
            rows.last_mut().expect("there is a row").push(item);
        }
        Self { rows, has_legend }
    }
}
