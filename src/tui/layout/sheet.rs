//! Where the parts of a dialog are.

use std::ops::Range;

use ratatui::layout::{Constraint::Length, Margin, Rect};

use super::{App, Button, Layout, take_buttons};
use crate::tui::dialogs::{Input, Sheet};

pub(in crate::tui) struct SheetLayout {
    pub frame: Rect,
    pub prompt: Rect,
    pub list: Rect,
    /// The page of the sheet's rows that is shown.
    pub rows: Range<usize>,
    pub footer: Rect,
    pub buttons: Vec<Button<Input>>,
}

impl SheetLayout {
    /// No dialog covers the title or the counts.
    pub fn new(app: &App, sheet: &Sheet) -> Self {
        let (screen, top) = (app.screen, Layout::new(app).counts.0.bottom());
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
