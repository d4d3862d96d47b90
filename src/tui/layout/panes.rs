//! Sharing the room among the panes. The field is served first.

use ratatui::widgets::Block;

use super::*;

const SIDE_WIDTHS: [u16; 2] = [36, 72];
/// The settings must fit over it.
const LEAST_FIELD_WIDTH: u16 = 44;
/// Heights with the borders: the least that is of use, what is comfortable, and the most.
const LEAST_CHART: u16 = 4;
const USUAL_CHART: u16 = 6;
const TALL_CHART: u16 = 10;
const MOST_CHART: u16 = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::tui) enum Content {
    Field,
    Chart(Chart),
    Causes,
    Animal,
    Rules,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::tui) struct Pane {
    pub content: Content,
    pub frame: Rect,
    pub borders: Borders,
}

impl Pane {
    fn boxed(content: Content, frame: Rect) -> Self {
        Self { content, frame, borders: Borders::ALL }
    }

    pub fn inner(self) -> Rect {
        Block::new().borders(self.borders).inner(self.frame)
    }

    /// The parts of its top and bottom borders that can hold text.
    pub fn edges(self) -> [Rect; 2] {
        let Rect { x, y, width, .. } = self.frame;
        let edge = |side, y| match self.borders.contains(side) {
            true => Rect::new(x + 1, y, width.saturating_sub(2), 1).intersection(self.frame),
            false => Rect::ZERO,
        };
        [edge(Borders::TOP, y), edge(Borders::BOTTOM, self.frame.bottom().saturating_sub(1))]
    }
}

pub(super) struct PaneLayout {
    pub field: Pane,
    pub rooms: Rooms,
    pub others: Vec<Pane>,
    pub has_side: bool,
}

impl PaneLayout {
    pub fn new(state: &State, area: Rect) -> Self {
        if state.panes.are_hidden {
            let fit = fitting(state, area.as_size());
            return Self::over_chart([area, Rect::ZERO], Borders::NONE, Chart::Counts, fit);
        }
        let chart = charts::shown(state, false);
        let beside = Self::beside_if_worthwhile(state, area);
        let mut usual = beside.unwrap_or_else(|| Self::stacked(state, area, chart));
        let close = Self::close_up(state, area, chart, usual.rooms);
        if usual.has_side && !usual.gives_way_to(&close, state) {
            return usual;
        }
        usual.rooms = close.rooms;
        if state.camera.is_closer_than(usual.rooms.fit) { close } else { usual }
    }

    /// Zoomed in, the field has the whole width, over the least that the chart can do with.
    fn close_up(state: &State, mut area: Rect, chart: Chart, rooms: Rooms) -> Self {
        let rows = match chart {
            _ if charts::is_hidden(state) => 0,
            Chart::Counts => LEAST_CHART,
            _ => rows_wanted(state, chart, area),
        };
        let rows = rows.min(area.height * 2 / 3);
        let below = take_bottom(&mut area, rows);
        let closer = Self::over_chart([area, below], Borders::TOP, chart, rooms.fit);
        Self { rooms: Rooms { zoomed: closer.field.inner(), ..rooms }, ..closer }
    }

    /// Whether a side panel is worth less than the cells that it would hide once zoomed in.
    fn gives_way_to(&self, close: &Self, state: &State) -> bool {
        let closer = self.rooms.fit.nudged(true).nudged(true);
        let needed = closer.size_of(state.view().grid().size);
        let shown = |room: Rect| {
            Size::new(room.width.min(needed.width), room.height.min(needed.height)).area()
        };
        let gains = 4 * shown(close.rooms.zoomed) >= 5 * shown(self.rooms.zoomed);
        gains && state.follower().is_none()
    }

    fn over_chart([frame, below]: [Rect; 2], borders: Borders, chart: Chart, fit: Zoom) -> Self {
        let field = Pane { content: Content::Field, frame, borders };
        let chart = Pane { content: Content::Chart(chart), frame: below, borders };
        let rooms = Rooms { fit, fitted: field.inner(), zoomed: field.inner() };
        let others = Vec::from_iter((below.height > 0).then_some(chart));
        Self { field, rooms, others, has_side: false }
    }

    /// There is a side panel wherever that costs the field next to nothing, and its text fits.
    fn beside_if_worthwhile(state: &State, area: Rect) -> Option<Self> {
        let has_room = area.width >= LEAST_FIELD_WIDTH + SIDE_WIDTHS[0] && area.height >= 14;
        let beside = (has_room && !state.panes.hides_side).then(|| Self::beside(state, area))?;
        let (size, fit) = (state.view().grid().size, beside.rooms.fit);
        let stacked = Self::stacked(state, area, Chart::Counts).rooms.fit;
        let is_as_good = 5 * fit.size_of(size).area() >= 4 * stacked.size_of(size).area()
            && (fit.reduction().is_none() || stacked.reduction().is_some());
        let is_cut = |pane: &Pane| {
            let room = Size::new(pane.frame.width - 4, pane.frame.height.saturating_sub(3));
            pane.content == Content::Chart(Chart::Causes)
                && Causes::of(state).lines(room).len() > room.height.into()
        };
        (is_as_good && !beside.others.iter().any(is_cut)).then_some(beside)
    }

    /// The field above the chart.
    fn stacked(state: &State, mut area: Rect, chart: Chart) -> Self {
        let wanted = if charts::is_hidden(state) { 0 } else { rows_wanted(state, chart, area) };
        let fit_above =
            |rows: u16| fitting(state, Size::new(area.width, area.height.saturating_sub(rows + 1)));
        // Two rows of the chart are a small price for a whole step of zoom.
        let (usual, tight) = (fit_above(wanted), fit_above(LEAST_CHART));
        let gains_step = tight < usual && Zoom::ladder().any(|it| it == tight);
        let least = match wanted > 0 && chart == Chart::Counts && gains_step {
            true => LEAST_CHART,
            false => wanted.min(area.height * 2 / 3),
        };
        let fit = fit_above(least);
        let needed = fit.size_of(state.view().grid().size);
        let is_boxed = needed.width + 2 <= area.width
            && needed.height + 2 + wanted.max(TALL_CHART - 2) <= area.height;
        let borders = if is_boxed { Borders::ALL } else { Borders::TOP };
        let spare = area.height.saturating_sub(needed.height + 1 + u16::from(is_boxed));
        let rows = if wanted == 0 { 0 } else { spare.clamp(least, MOST_CHART.max(least)) };
        let below = take_bottom(&mut area, rows);
        Self::over_chart([area, below], borders, chart, fit)
    }

    /// The field with a side panel, and with the chart under it if it leaves the room.
    fn beside(state: &State, area: Rect) -> Self {
        let widest = area.width - SIDE_WIDTHS[0];
        let fit_within = |rows: u16| fitting(state, Size::new(widest - 2, area.height - rows));
        // The bottom border goes if that saves the field from being reduced.
        let is_boxed = fit_within(2).reduction().is_none() || fit_within(1).reduction().is_some();
        // So it does if that gives each cell whole characters, with room for a layer and an animal.
        let gains_discs = fit_within(2).splits_characters() && !fit_within(1).splits_characters();
        let is_boxed = is_boxed && (!gains_discs || state.settings().layers().is_empty());
        let (fit, borders) = match is_boxed {
            true => (fit_within(2), Borders::ALL),
            false => (fit_within(1), Borders::ALL - Borders::BOTTOM),
        };
        let needed = fit.size_of(state.view().grid().size);
        let least_width = LEAST_FIELD_WIDTH.max(area.width.saturating_sub(SIDE_WIDTHS[1]));
        let mut frame = Rect { width: (needed.width + 2).clamp(least_width, widest), ..area };
        let spare = area.height.saturating_sub(needed.height + 2);
        let is_below = spare >= TALL_CHART && !charts::is_hidden(state);
        let below = take_bottom(&mut frame, if is_below { spare.min(MOST_CHART) } else { 0 });
        let fitted = Pane { content: Content::Field, frame, borders };
        let zoomed = Pane { frame: Rect { width: widest, ..area }, ..fitted };
        let (field, is_below) =
            if state.camera.is_closer_than(fit) { (zoomed, false) } else { (fitted, is_below) };
        let chart = (!charts::is_hidden(state)).then(|| charts::shown(state, true));
        let side = Rect { x: field.frame.right(), width: area.width - field.frame.width, ..area };
        let mut others = side_panel(state, side, chart.filter(|_| !is_below));
        others.extend(chart.filter(|_| is_below).map(|it| Pane::boxed(Content::Chart(it), below)));
        let rooms = Rooms { fit, fitted: fitted.inner(), zoomed: zoomed.inner() };
        Self { field, rooms, others, has_side: true }
    }
}

fn fitting(state: &State, room: Size) -> Zoom {
    let is_pattern = !state.session.live().has_agents && state.settings().layers().is_empty();
    let may_stretch = !is_pattern && state.theme.has_blocks();
    Zoom::fitting(state.view().grid().size, room, may_stretch)
}

/// For a chart under the field, with its title.
fn rows_wanted(state: &State, chart: Chart, area: Rect) -> u16 {
    let width = area.width.saturating_sub(2);
    let text_rows = match (chart, state.follower()) {
        (Chart::Measures | Chart::Counts, _) => return USUAL_CHART,
        (Chart::Phase | Chart::Traits | Chart::Compare, _) => return TALL_CHART,
        (Chart::Animal, Some(follower)) => animals::lines(state, follower, width).len() + 1,
        _ => Causes::of(state).lines(Size::new(width, 0)).len() + 1,
    };
    USUAL_CHART.max(text_rows as u16 + 1)
}

/// From the top: the animal, births and deaths, the chart, and the rules in what is left.
fn side_panel(state: &State, mut side: Rect, chart: Option<Chart>) -> Vec<Pane> {
    let (mut panes, width) = (Vec::new(), side.width - 4);
    if let Some(follower) = state.follower() {
        let rows = animals::lines(state, follower, width).len().max(4) as u16 + 2;
        panes.push(Pane::boxed(Content::Animal, take_top(&mut side, rows)));
    }
    let causes = Causes::of(state);
    let for_chart = match chart {
        Some(Chart::Measures) => Strips::rows_wanted(state).max(TALL_CHART),
        Some(Chart::Counts) => Strips::rows_for_counts(state).max(TALL_CHART),
        Some(_) => TALL_CHART,
        None => 0,
    };
    let room = side.height.saturating_sub(for_chart + 2);
    let rows = causes.lines(Size::new(width, room)).len() as u16;
    let is_worth_room =
        if chart == Some(Chart::Measures) { causes.has_any() } else { !causes.is_empty() };
    if is_worth_room && chart != Some(Chart::Causes) && rows <= room {
        // Room for the causes that have yet to strike keeps the chart from jumping.
        let usual = 3 * state.settings().species.len() as u16 + 1;
        let rows = rows.max(usual.min(room.saturating_sub(2)));
        panes.push(Pane::boxed(Content::Causes, take_top(&mut side, rows + 2)));
    }
    if let Some(chart) = chart {
        let leaves_room = side.height >= MOST_CHART.max(for_chart) + 4 && chart != Chart::Causes;
        let rows = if leaves_room {
            (side.height / 2).min(MOST_CHART).max(for_chart)
        } else {
            side.height
        };
        panes.push(Pane::boxed(Content::Chart(chart), take_top(&mut side, rows)));
    }
    panes.extend((side.height > 2).then_some(Pane::boxed(Content::Rules, side)));
    panes
}
