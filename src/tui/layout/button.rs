//! Whatever can be clicked, and taking room for it from a row.

use super::*;

/// A button that has yet to be given its place.
pub(super) type Clickable = (Face, Action);

pub(in crate::tui) struct Button {
    pub area: Rect,
    pub face: Face,
    pub action: Action,
}

pub(in crate::tui) enum Face {
    Plain(&'static str),
    /// A key, and what it does.
    Hint(String, String),
    /// Its name, and whether it is the chosen one.
    Tab(String, bool),
}

impl Face {
    pub fn width(&self) -> u16 {
        match self {
            Self::Plain(label) => width_of(label) + 2,
            Self::Tab(name, _) => width_of(name) + 2,
            Self::Hint(key, meaning) => width_of(key) + width_of(meaning) + 3,
        }
    }
}

/// With the gaps between them.
pub(super) fn total_width(buttons: &[Clickable]) -> u16 {
    let last_gap = buttons.last().map_or(0, |it| gap_after(&it.0));
    buttons.iter().map(|it| it.0.width() + gap_after(&it.0)).sum::<u16>() - last_gap
}

fn gap_after(face: &Face) -> u16 {
    u16::from(matches!(face, Face::Plain(_)))
}

/// From the left of `row`. Those that do not fit whole are left out.
pub(super) fn take_buttons(
    row: &mut Rect,
    all: impl IntoIterator<Item = Clickable>,
) -> Vec<Button> {
    let place = |(face, action): Clickable| {
        let area = Rect { width: face.width(), ..*row };
        (area.width <= row.width).then(|| {
            take(row, area.width + gap_after(&face) - 1);
            Button { area, face, action }
        })
    };
    all.into_iter().filter_map(place).collect()
}

/// From the right of `row`, with a gap before them.
pub(super) fn take_last_buttons(row: &mut Rect, buttons: Vec<Clickable>) -> Vec<Button> {
    let width = total_width(&buttons).min(row.width);
    let mut taken = Rect { x: row.right() - width, width, ..*row };
    row.width = row.width.saturating_sub(width + 1);
    take_buttons(&mut taken, buttons)
}

/// Takes `width` columns and a gap from the left of `row`.
pub(super) fn take(row: &mut Rect, width: u16) -> Rect {
    let taken = Rect { width: width.min(row.width), ..*row };
    let step = (width + 1).min(row.width);
    *row = Rect { x: row.x + step, width: row.width - step, ..*row };
    taken
}

/// Takes rows from the top of `area`.
pub(super) fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

pub(super) fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}
