//! Where everything is on the screen. Drawing and the mouse both ask here, so they cannot differ.

use std::ops::Range;

use ratatui::layout::{Constraint::Length, Margin, Rect, Size};

use super::{
    App,
    action::{Action, Draw, Look, Panel, Time},
    dialogs::{Input, Sheet, Wanted},
    state::{Tool, Viewport, Zoom},
};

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

/// A bar from tick 0 to the furthest tick reached, with a number at each end.
pub(super) struct Timeline {
    pub area: Rect,
    pub bar: Rect,
    pub last_tick: u64,
}

impl Timeline {
    fn new(area: Rect, last_tick: u64) -> Self {
        let mut bar = Rect {
            width: area.width.saturating_sub(last_tick.to_string().len().max(5) as u16 + 1),
            ..area
        };
        take(&mut bar, 1);
        Self { area, bar, last_tick }
    }

    fn steps(&self) -> u128 {
        u128::from(self.bar.width.max(2) - 1)
    }

    pub fn tick_at(&self, column: u16) -> u64 {
        let along = u128::from(column.saturating_sub(self.bar.x)).min(self.steps());
        (along * u128::from(self.last_tick)).div_ceil(self.steps()) as u64
    }

    /// Counted from the start of the bar.
    pub fn column_of(&self, tick: u64) -> u16 {
        (u128::from(tick.min(self.last_tick)) * self.steps() / u128::from(self.last_tick.max(1)))
            as u16
    }
}

pub(super) struct SheetLayout {
    pub frame: Rect,
    pub prompt: Rect,
    pub list: Rect,
    /// The page of the sheet's rows that is shown.
    pub rows: Range<usize>,
    pub footer: Rect,
    pub buttons: Vec<Button<Input>>,
}

impl SheetLayout {
    pub fn new(screen: Size, sheet: &Sheet) -> Self {
        let top = HEADER_ROWS.min(screen.height);
        let (prompt_rows, footer_rows) =
            (u16::from(sheet.prompt.is_some()), if sheet.footer.is_some() { 2 } else { 0 });
        let around = 3 + prompt_rows + footer_rows;
        let list_rows = sheet
            .rows
            .len()
            .max(sheet.min_rows)
            .min((screen.height - top).saturating_sub(around).into());
        let (width, height) =
            (sheet.width.min(screen.width), (list_rows as u16 + around).min(screen.height - top));
        let (left, spare) = (screen.width - width, screen.height - top - height);
        let frame = match sheet.is_at_side {
            true => Rect::new(left, top, width, height),
            false => Rect::new(left / 2, top + spare / 3, width, height),
        };
        let heights = [prompt_rows, list_rows as u16, footer_rows, 1].map(Length);
        let [prompt, list, footer, mut row] =
            ratatui::layout::Layout::vertical(heights).areas(frame.inner(Margin::new(2, 1)));

        let first = sheet.focus - sheet.focus % list_rows.max(1);
        let rows = first.min(sheet.rows.len())..sheet.rows.len().min(first + list_rows);
        let page = list_rows as isize;
        let paging = [("Up", Input::Move(-page)), ("Down", Input::Move(page))];
        let paging = paging.into_iter().filter(|_| sheet.rows.len() > list_rows);
        let buttons = take_buttons(&mut row, sheet.buttons.iter().copied().chain(paging));
        Self { frame, prompt, list, rows, footer, buttons }
    }
}
