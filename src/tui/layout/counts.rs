//! The tick and the count of each population, on as few rows as they need.

use super::{button::take_top, *};

#[derive(Default)]
pub(in crate::tui) struct Counts {
    /// The place and text of each population, or with `None` of the tick.
    pub items: Vec<(Rect, Option<Population>, String)>,
    /// Whether there is room for a mark before each.
    pub has_legend: bool,
    /// What they leave free of their last row, with some room to grow.
    pub spare: Rect,
}

impl Counts {
    /// The number of rows depends on the names alone, so that the field does not jump about.
    pub(super) fn take_from(screen: &mut Rect, state: &State) -> Self {
        let (view, names, room) = (state.view(), &state.settings().names, *screen);
        let shown = state.session.charts().counted();
        let name = |it: Option<Population>| it.map_or("tick", |it| names.of(it));
        let arrange = |has_legend, digits: usize, count: &dyn Fn(Option<Population>) -> u64| {
            let items = [None].into_iter().chain(shown.iter().copied().map(Some));
            let texts = items.map(|it| (it, format!("{} {:<digits$}", name(it), count(it))));
            Self::wrap(texts.collect(), has_legend, room)
        };
        let rows = (arrange(true, 3, &|_| 0).bottom() - room.y).min((room.height / 4).max(1));
        let area = take_top(screen, rows);
        let count = |it: Option<Population>| it.map_or(view.tick(), |it| view.count(it));
        let mut fitting = [4, 3, 1].into_iter().map(|digits| arrange(true, digits, &count));
        let fitting = fitting.find(|it| it.bottom() <= area.bottom());
        let mut counts = fitting.unwrap_or_else(|| arrange(false, 1, &count));
        counts.items.iter_mut().for_each(|item| item.0 = item.0.intersection(area));
        let last = |it: &Self| it.items.last().map_or(Rect::ZERO, |item| item.0);
        let used = last(&arrange(true, 5, &|_| 0)).union(last(&counts));
        let x = used.right().saturating_add(2);
        let spare = Rect { x, width: area.width.saturating_sub(x), ..used };
        counts.spare = if used.height == 1 { spare.intersection(area) } else { Rect::ZERO };
        counts
    }

    fn bottom(&self) -> u16 {
        self.items.last().map_or(0, |item| item.0.bottom())
    }

    fn wrap(items: Vec<(Option<Population>, String)>, has_legend: bool, room: Rect) -> Self {
        let (mark, gap) = if has_legend { (2, 2) } else { (0, 1) };
        let (mut x, mut y) = (0, room.y);
        let place = |(population, text): (Option<Population>, String)| {
            let width = width_of(&text) + if population.is_some() { mark } else { 0 };
            if x > 0 && x + width > room.width {
                (x, y) = (0, y + 1);
            }
            x += width + gap;
            (Rect::new(x - width - gap, y, width, 1), population, text)
        };
        Self { items: items.into_iter().map(place).collect(), has_legend, spare: Rect::ZERO }
    }
}
