//! Where everything is on the screen. Drawing and the mouse both ask here, so they cannot differ.

mod counts;
mod sheet;
mod timeline;
mod tools;

use std::ops::Range;

use ratatui::layout::{Constraint::Length, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::{
    App,
    action::{Action, Draw, Look, Panel, Time},
    dialogs::Wanted,
    state::{Viewport, Zoom},
};

pub(super) use counts::CountsLayout;
pub(super) use sheet::SheetLayout;
pub(super) use timeline::Timeline;

/// The title, three rows of buttons and the status line.
const FIXED_ROWS: u16 = 5;
/// The tools share their row with the view's buttons if they fit on a screen of this width.
const USUAL_WIDTH: u16 = 80;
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
    pub label: String,
    pub action: A,
}

/// Takes the room for each button from the left of `row`.
fn take_buttons<A>(
    row: &mut Rect,
    buttons: impl IntoIterator<Item = (impl AsRef<str>, A)>,
) -> Vec<Button<A>> {
    let mut place = |label: &str, action| Button {
        area: take(row, label.width() as u16 + 2),
        label: label.to_owned(),
        action,
    };
    buttons.into_iter().map(|(label, action)| place(label.as_ref(), action)).collect()
}

fn width_of(buttons: &[(impl AsRef<str>, Action)]) -> usize {
    buttons.iter().map(|button| button.0.as_ref().width() + 3).sum::<usize>().saturating_sub(1)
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
    pub counts: (Rect, CountsLayout),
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
        let counts = CountsLayout::new(state, screen.width, usize::from(screen.height / 6).max(1));
        let [species, ground] = tools::tool_buttons(&state.settings().names);
        let all_tools = width_of(&species) + width_of(&ground) + width_of(&VIEW_BUTTONS) + 3;
        let species_rows = u16::from(all_tools > screen.width.max(USUAL_WIDTH).into());
        let extensions = match state.settings().extensions().join(" ") {
            on if on.is_empty() => Vec::new(),
            on => wrapped(&format!("with {on}"), screen.width),
        };
        let free =
            screen.height.saturating_sub(FIXED_ROWS + counts.rows.len() as u16 + species_rows);
        let extension_rows = (extensions.len() as u16).min(free / 4);
        let (size, free) = (state.grid().size, free - extension_rows);
        let (fit, chart_rows) = share_rows(size, Size::new(screen.width, free));

        let top = [1, counts.rows.len() as u16, free - chart_rows, chart_rows, extension_rows];
        let heights = top.into_iter().chain([1, species_rows, 1, 1, 1]).map(Length);
        let areas: [Rect; 10] = ratatui::layout::Layout::vertical(heights).areas(screen);
        let [title, counted, field, chart, notice, controls @ .., status] = areas;
        let [mut time, mut own_row, mut tools, mut files] = controls;
        let mut buttons = take_buttons(&mut time, time_buttons(app.pace.is_paused()));
        let speed = take(&mut time, SPEED_WIDTH);
        buttons.extend(match species_rows {
            0 => take_buttons(&mut tools, species),
            _ => tools::take_page(&mut own_row, &species, app.brush.tool),
        });
        buttons.extend(take_buttons(&mut tools, ground));
        take(&mut tools, 1);
        buttons.extend(take_buttons(&mut tools, VIEW_BUTTONS));
        buttons.extend(take_buttons(&mut files, FILE_BUTTONS));

        let (field, timeline) =
            (app.camera.viewport(size, field, fit), Timeline::new(time, app.session.furthest()));
        let (counts, extensions) = ((counted, counts), (notice, extensions));
        Self { title, counts, field, chart, extensions, speed, timeline, buttons, status }
    }
}

/// The zoom at which the whole field fits, and the rows that this leaves to the chart.
fn share_rows(grid: crate::grid::Size, free: Size) -> (Zoom, u16) {
    let most = free.height - CHART_ROWS.start.min(free.height.saturating_sub(FIELD_ROWS));
    let fit = Zoom::fitting(grid, Size::new(free.width, most));
    let needed = if matches!(fit, Zoom::Halves(2..)) { most } else { fit.rows_for(grid).min(most) };
    (fit, (free.height - needed).min(CHART_ROWS.end - 1))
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
