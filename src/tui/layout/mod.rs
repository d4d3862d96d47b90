//! Where everything is on the screen. Drawing and the mouse both ask here, so they cannot differ.

mod sheet;
mod timeline;

use std::ops::Range;

use ratatui::layout::{Constraint::Length, Rect, Size};

use super::{
    App,
    action::{Action, Draw, Look, Panel, Time},
    dialogs::Wanted,
    state::{Tool, Viewport, Zoom},
};

pub(super) use sheet::SheetLayout;
pub(super) use timeline::Timeline;

/// The two rows at the top, which no dialog covers.
const HEADER_ROWS: u16 = 2;
/// The header, three rows of buttons and the status line.
const FIXED_ROWS: u16 = HEADER_ROWS + 4;
const CHART_ROWS: Range<u16> = 3..17;
/// The chart gives way before the field gets fewer rows than the usual one needs.
const FIELD_ROWS: u16 = 13;
const SPEED_WIDTH: u16 = 20;

const FILE_BUTTONS: [(&str, Action); 8] = [
    ("Load World", Action::Show(Panel::Picker(Wanted::World))),
    ("Load Rules", Action::Show(Panel::Picker(Wanted::Rules))),
    ("Load Agents", Action::Show(Panel::Picker(Wanted::Agents))),
    ("Open", Action::Show(Panel::Picker(Wanted::Start))),
    ("Save", Action::Show(Panel::Save)),
    ("Settings", Action::Show(Panel::Settings)),
    ("Help", Action::Show(Panel::Help)),
    ("Quit", Action::Quit),
];

const VIEW_BUTTONS: [(&str, Action); 5] = [
    ("Undo", Action::Draw(Draw::Undo)),
    ("Zoom-", Action::Look(Look::FURTHER)),
    ("Zoom+", Action::Look(Look::CLOSER)),
    ("Restart", Action::Time(Time::Restart)),
    ("New", Action::NewRun),
];

pub(super) struct Button<A> {
    pub area: Rect,
    pub label: &'static str,
    pub action: A,
}

/// Takes the room for each button from the left of `row`.
fn take_buttons<A>(
    row: &mut Rect,
    buttons: impl IntoIterator<Item = (&'static str, A)>,
) -> Vec<Button<A>> {
    let place = |(label, action): (&'static str, A)| Button {
        area: take(row, label.len() as u16 + 2),
        label,
        action,
    };
    buttons.into_iter().map(place).collect()
}

/// Takes `width` columns and a gap from the left of `row`.
fn take(row: &mut Rect, width: u16) -> Rect {
    let taken = Rect { width: width.min(row.width), ..*row };
    let step = (width + 1).min(row.width);
    *row = Rect { x: row.x + step, width: row.width - step, ..*row };
    taken
}

pub(super) struct Layout {
    pub title: Rect,
    pub counts: Rect,
    pub field: Viewport,
    pub chart: Rect,
    pub extensions: (Rect, Vec<String>),
    pub speed: Rect,
    pub timeline: Timeline,
    pub buttons: Vec<Button<Action>>,
    pub status: Rect,
}

impl Layout {
    pub fn new(app: &App) -> Self {
        let (screen, state) = (Rect::from(app.screen), app.session.run().simulation());
        let extensions = match state.settings().extensions().join(" ") {
            on if on.is_empty() => Vec::new(),
            on => wrapped(&format!("with {on}"), screen.width),
        };
        let free = screen.height.saturating_sub(FIXED_ROWS);
        let extension_rows = (extensions.len() as u16).min(free / 4);
        let free = free - extension_rows;
        let most = free - CHART_ROWS.start.min(free.saturating_sub(FIELD_ROWS));
        let size = state.grid().size;
        let fit = Zoom::fitting(size, Size::new(screen.width, most));
        let needed =
            if matches!(fit, Zoom::Halves(2..)) { most } else { fit.rows_for(size).min(most) };
        let chart_rows = (free - needed).min(CHART_ROWS.end - 1);

        let heights = [1, 1, free - chart_rows, chart_rows, extension_rows, 1, 1, 1, 1];
        let [title, counts, field, chart, notice, mut time, mut tools, mut files, status] =
            ratatui::layout::Layout::vertical(heights.map(Length)).areas(screen);
        let mut buttons = take_buttons(&mut time, time_buttons(app.pace.is_paused()));
        let speed = take(&mut time, SPEED_WIDTH);
        buttons.extend(take_buttons(
            &mut tools,
            Tool::ALL.map(|tool| (tool.name(), Action::Draw(Draw::Choose(tool)))),
        ));
        take(&mut tools, 1);
        buttons.extend(take_buttons(&mut tools, VIEW_BUTTONS));
        buttons.extend(take_buttons(&mut files, FILE_BUTTONS));

        let (field, timeline) =
            (app.camera.viewport(size, field, fit), Timeline::new(time, app.session.furthest()));
        Self {
            title,
            counts,
            field,
            chart,
            extensions: (notice, extensions),
            speed,
            timeline,
            buttons,
            status,
        }
    }
}

fn time_buttons(is_paused: bool) -> [(&'static str, Action); 5] {
    let middle = if is_paused { "Play " } else { "Pause" };
    let buttons = [
        ("<", Time::Step(-1)),
        (middle, Time::PauseOrResume),
        (">", Time::Step(1)),
        ("-", Time::Slower),
        ("+", Time::Faster),
    ];
    buttons.map(|(label, action)| (label, Action::Time(action)))
}

pub(super) fn wrapped(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(String::from).collect()
}
