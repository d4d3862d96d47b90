//! Writing a formula, or any other value of a setting.

use super::*;
use crate::{
    session::{Control, Draft},
    tui::advice::error_text,
};

/// Enough for the lines of a scenario's file.
const WIDTH: u16 = 106;
const LEAST_ROWS: usize = 3;
const PAGE: isize = 10;

/// The settings panel shows it in its own place.
pub(super) struct Editor {
    pub draft: Draft,
    guidance: Vec<String>,
}

impl Editor {
    pub fn new(control: &Control, state: &State) -> Option<Self> {
        let draft = state.session.draft(control.key()).ok()?;
        Some(Self { draft, guidance: control.guidance(state.settings()) })
    }

    /// The bytes of each row. One column stays free for the cursor.
    fn rows(&self, room: Rect) -> Vec<Range<usize>> {
        let (text, width) = (self.draft.text(), text_width(room).saturating_sub(1));
        let (mut rows, mut start, mut column) = (Vec::new(), 0, 0);
        for (place, symbol) in text.char_indices() {
            let columns = columns_of(symbol);
            if symbol == '\n' {
                rows.push(start..place);
                (start, column) = (place + 1, 0);
            } else if column + columns > width && column > 0 {
                rows.push(start..place);
                (start, column) = (place, columns);
            } else {
                column += columns;
            }
        }
        rows.push(start..text.len());
        rows
    }

    fn row_of_cursor(&self, rows: &[Range<usize>]) -> usize {
        rows.iter().rposition(|row| row.start <= self.draft.cursor()).unwrap_or(0)
    }

    /// The byte at a column of a row, or the last that still belongs to that row.
    fn place_at(&self, rows: &[Range<usize>], row: usize, column: u16) -> usize {
        let Some(bytes) = rows.get(row) else { return usize::MAX };
        let mut left = column;
        let is_passed = |symbol| left.checked_sub(columns_of(symbol)).map(|it| left = it).is_some();
        let rest = self.draft.text()[bytes.clone()].trim_start_matches(is_passed);
        let goes_on = rows.get(row + 1).is_some_and(|next| next.start == bytes.end);
        bytes.end - rest.len().max(usize::from(goes_on))
    }

    fn place_below(&self, by: isize, rows: &[Range<usize>]) -> usize {
        let row = self.row_of_cursor(rows);
        let before = &self.draft.text()[rows[row].start..self.draft.cursor()];
        let column = before.chars().map(columns_of).sum();
        row.checked_add_signed(by).map_or(0, |row| self.place_at(rows, row, column))
    }

    pub fn sheet(&self, room: Rect) -> Sheet {
        let (draft, rows) = (&self.draft, self.rows(room));
        let focus = self.row_of_cursor(&rows);
        let slip = draft.slip().map(|it| error_text(it).lines().map(str::to_owned).collect());
        let footer: Vec<String> = slip.unwrap_or_else(|| self.guidance.clone());
        let needed: usize = footer.iter().map(|it| wrapped(it, text_width(room)).len()).sum();
        let most =
            if draft.slip().is_some() { room.height.saturating_sub(6) } else { room.height / 3 };
        Sheet {
            rows: rows
                .iter()
                .map(|it| Row::text(Style::new(), &draft.text()[it.clone()]))
                .collect(),
            focus: Some(focus),
            cursor: Some(draft.cursor() - rows[focus].start),
            min_rows: LEAST_ROWS,
            footer,
            is_alarmed: draft.slip().is_some(),
            footer_rows: needed.min(most.into()) as u16,
            width: WIDTH,
            ..Sheet::new(draft.key(), &[("Apply", Input::Accept), ("Cancel", Input::Cancel)])
        }
    }

    pub fn edit(&mut self, input: Input, room: Rect) {
        let (draft, rows) = (&self.draft, self.rows(room));
        let place = match input {
            Input::Type(symbol) => return self.draft.insert(&symbol.to_string()),
            Input::Paste(text) => return self.draft.insert(text),
            Input::ClearText => return self.draft.replace(""),
            Input::Backspace => return self.draft.delete_to(draft.character(false)),
            Input::Delete => return self.draft.delete_to(draft.character(true)),
            Input::DeleteWord => return self.draft.delete_to(draft.word(false)),
            Input::Nudge(forward) => draft.character(forward),
            Input::Word(forward) => draft.word(forward),
            Input::Move(by @ (isize::MIN | isize::MAX)) => draft.line(by > 0),
            Input::Move(by) => self.place_below(by, &rows),
            Input::Page(by) => self.place_below(by * PAGE, &rows),
            Input::ClickText(row, column) => self.place_at(&rows, row, column),
            _ => return,
        };
        self.draft.go_to(place);
    }
}

fn text_width(room: Rect) -> u16 {
    room.width.min(WIDTH).saturating_sub(4)
}

fn columns_of(symbol: char) -> u16 {
    width_of(&printable(symbol.encode_utf8(&mut [0; 4])))
}
