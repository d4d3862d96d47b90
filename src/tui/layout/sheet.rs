//! Where the parts of a dialog are.

use super::*;

/// What a slider leaves for its value.
const VALUE_WIDTH: u16 = 8;

pub(in crate::tui) struct SheetLayout {
    pub sheet: Sheet,
    pub frame: Rect,
    pub prompt: Rect,
    pub list: Rect,
    /// Those of the sheet's rows that are shown.
    pub rows: Range<usize>,
    pub name_width: u16,
    /// The columns of the sliders.
    pub sliders: Rect,
    pub preview: Rect,
    pub footer: Rect,
    pub buttons: Vec<Button>,
}

impl SheetLayout {
    pub fn new(layout: &Layout, sheet: Sheet) -> Self {
        let frame = frame(layout, &sheet);
        let mut inner = frame.inner(Margin::new(2, 1));
        let mut buttons = tabs(&sheet, take_top(&mut inner, u16::from(!sheet.tabs.is_empty())));
        let prompt = take_top(&mut inner, u16::from(sheet.prompt.is_some()));
        let mut footer = take_bottom(&mut inner, footer_rows(layout, &sheet));
        take_bottom(&mut inner, u16::from(has_divider(layout, &sheet)));
        let width = if sheet.preview.is_some() { footer.width * 3 / 5 } else { 0 };
        let preview = if width > 0 { take(&mut footer, width) } else { Rect::ZERO };

        let (list, page) = (inner, usize::from(inner.height.max(1)));
        let length = sheet.rows.len();
        let top = sheet.top.min(length.saturating_sub(page));
        let first = sheet.focus.map_or(top, |focus| focus - focus % page);
        let rows = first.min(length)..length.min(first + usize::from(list.height));
        let names = sheet.rows[rows.clone()].iter().filter(|row| !row.detail.is_empty());
        let name_width = names.map(|row| width_of(&row.name)).fold(sheet.name_width, u16::max) + 2;
        let name_width = name_width.min(list.width * 2 / 3);
        let width = (list.width - name_width).saturating_sub(VALUE_WIDTH + 1);
        let sliders = Rect { x: list.x + name_width, width, ..list };

        let paging = [("Up", Input::Move(-(page as isize))), ("Down", Input::Move(page as isize))];
        let all = sheet.buttons.iter().chain(paging.iter().filter(|_| length > page));
        let border = Rect { y: frame.bottom().saturating_sub(1), height: 1, ..list };
        let all = all.map(|&(label, input)| (Face::Plain(label), Action::Dialog(input)));
        buttons.extend(take_buttons(&mut border.intersection(frame), all));
        Self { sheet, frame, prompt, list, rows, name_width, sliders, preview, footer, buttons }
    }

    /// From 0 to 1.
    pub fn share_at(&self, column: u16) -> f64 {
        f64::from(column.saturating_sub(self.sliders.x)) / f64::from(self.sliders.width.max(2) - 1)
    }
}

fn room(layout: &Layout, sheet: &Sheet) -> Rect {
    let mut field = layout.field.frame;
    take_top(&mut field, 1);
    let is_usable = sheet.is_over_field && field.height >= 8;
    if is_usable { field } else { layout.for_dialogs }
}

/// Over a narrow field, the same text needs one more.
fn footer_rows(layout: &Layout, sheet: &Sheet) -> u16 {
    sheet.footer_rows + u16::from(sheet.is_over_field && room(layout, sheet).width < sheet.width)
}

fn has_divider(layout: &Layout, sheet: &Sheet) -> bool {
    sheet.footer_rows > 0 && room(layout, sheet).height > 15
}

fn frame(layout: &Layout, sheet: &Sheet) -> Rect {
    let room = room(layout, sheet);
    let heads = [sheet.prompt.is_some(), !sheet.tabs.is_empty(), has_divider(layout, sheet)];
    let around = 2 + heads.map(u16::from).iter().sum::<u16>() + footer_rows(layout, sheet);
    let rows = sheet.rows.len().max(sheet.min_rows).min(room.height.into()) as u16;
    let (width, height) = (sheet.width.min(room.width), (rows + around).min(room.height));
    let (left, above) = (room.width - width, room.height - height);
    match sheet.is_over_field {
        true => Rect::new(room.x + left, room.y + above, width, height),
        false => Rect::new(room.x + left / 2, room.y + above / 3, width, height),
    }
}

/// If they are too many, those round the chosen one, between arrows to the others.
fn tabs(sheet: &Sheet, mut row: Rect) -> Vec<Button> {
    let choose = |at| Action::Dialog(Input::ClickTab(at));
    let tab = |name: &str, at| (Face::Tab(name.into(), at == sheet.chosen_tab), choose(at));
    let page = |range: Range<usize>| {
        let before = range.start.checked_sub(1).map(|place| tab("<", place));
        let after = (range.end < sheet.tabs.len()).then(|| tab(">", range.end));
        let between = range.map(|at| tab(&sheet.tabs[at], at));
        Vec::from_iter(before.into_iter().chain(between).chain(after))
    };
    let mut shown = 0..sheet.tabs.len().min(1);
    while shown.end < sheet.tabs.len() {
        match total_width(&page(shown.start..shown.end + 1)) <= row.width {
            true => shown.end += 1,
            false if shown.end > sheet.chosen_tab => break,
            false => shown = shown.end..shown.end + 1,
        }
    }
    take_buttons(&mut row, page(shown))
}
