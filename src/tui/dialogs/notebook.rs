//! What a scenario is about and what it asks, with room to answer.

use super::*;
use crate::session::{Blank, Draft};

const LEAD: &str = "  > ";

pub(super) struct NotebookPage {
    /// Each with its heading.
    blanks: Vec<(String, Blank)>,
    focus: usize,
    draft: Draft,
    /// The first row shown while the person is reading, and not following the cursor.
    top: Option<usize>,
}

/// A row, with the blank that it belongs to and, unless it is a heading, its bytes of the text.
struct Placed {
    row: Row,
    blank: usize,
    bytes: Option<Range<usize>>,
}

impl NotebookPage {
    pub fn new(state: &State) -> Self {
        let mut blanks = vec![
            ("Your name".to_owned(), Blank::Name),
            (
                "Your prediction: what will you change, and what do you expect?".to_owned(),
                Blank::Prediction,
            ),
        ];
        let questions = (1..).zip(state.session.run().scenario().questions());
        blanks.extend(
            questions.map(|(number, it)| (format!("{number}. {it}"), Blank::Answer(it.clone()))),
        );
        Self {
            blanks,
            top: Some(0),
            focus: 0,
            draft: Draft::plain(state.session.filled(&Blank::Name)),
        }
    }

    fn rows(&self, state: &State, room: Rect) -> Vec<Placed> {
        let (width, about) = (Sheet::text_room(room).width, state.session.run().scenario().about());
        let prose = |text: &str, style: Style, blank| {
            let lines = wrapped(text, width).into_iter();
            lines.map(move |it| Placed { row: Row::text(style, it), blank, bytes: None }).collect()
        };
        let mut rows: Vec<Placed> = if about.is_empty() {
            Vec::new()
        } else {
            prose(&format!("{about}\n"), Style::new(), 0)
        };
        for (blank, (heading, key)) in self.blanks.iter().enumerate() {
            rows.append(&mut prose(heading, state.theme.accent().not_bold(), blank));
            let text =
                if blank == self.focus { self.draft.text() } else { state.session.filled(key) };
            for bytes in lines(text, width.saturating_sub(LEAD.len() as u16 + 1)) {
                let lead = if bytes.start == 0 { LEAD } else { "    " };
                let row = Row::text(Style::new(), format!("{lead}{}", &text[bytes.clone()]));
                rows.push(Placed { row, blank, bytes: Some(bytes) });
            }
        }
        rows
    }

    fn choose(&mut self, blank: usize, state: &State) {
        self.focus = blank.min(self.blanks.len() - 1);
        self.draft = Draft::plain(state.session.filled(&self.blanks[self.focus].1));
    }
}

impl Dialog for NotebookPage {
    fn sheet(&self, state: &State, room: Rect) -> Sheet {
        let (rows, cursor) = (self.rows(state, room), self.draft.cursor());
        let start =
            |it: &Placed| it.bytes.as_ref().filter(|_| it.blank == self.focus).map(|it| it.start);
        let focus = rows.iter().rposition(|it| start(it).is_some_and(|start| start <= cursor));
        let is_in_sight = |&row: &usize| self.top.is_none_or(|top| top == 0 && row < page(room));
        let focus = focus.filter(is_in_sight);
        let footer =
            Vec::from_iter(self.draft.slip().map(|slip| format!("Sorry: {}.", slip.headline())));
        let title = format!("Notebook: {}", state.session.run().scenario().name);
        Sheet {
            cursor: focus
                .and_then(|row| start(&rows[row]))
                .map(|start| LEAD.len() + cursor - start),
            focus,
            top: self.top.unwrap_or(0),
            rows: rows.into_iter().map(|it| it.row).collect(),
            footer_rows: footer.len() as u16,
            footer,
            is_alarmed: true,
            ..Sheet::new(title, &[("Next (Enter)", Input::Accept), ("Done (Esc)", Input::Cancel)])
        }
    }

    fn handle(&mut self, input: Input, state: &State, room: Rect) -> Reply {
        let top = self.top.take();
        let draft = &mut self.draft;
        match input {
            Input::Cancel => return Reply::Close,
            Input::Accept if self.focus + 1 == self.blanks.len() => return Reply::Close,
            Input::Accept => self.choose(self.focus + 1, state),
            Input::Type(symbol) => draft.insert(&symbol.to_string()),
            Input::Paste(text) => draft.insert(&text.replace(['\r', '\n'], " ")),
            Input::Backspace => draft.delete_to(draft.character(false)),
            Input::Delete => draft.delete_to(draft.character(true)),
            Input::DeleteWord => draft.delete_to(draft.word(false)),
            Input::ClearText => draft.replace(""),
            Input::Nudge(forward) => draft.go_to(draft.character(forward)),
            Input::Word(forward) => draft.go_to(draft.word(forward)),
            Input::Move(by @ (isize::MIN | isize::MAX)) => draft.go_to(draft.line(by > 0)),
            Input::Move(by @ (-1 | 1)) | Input::Tab(by) => {
                self.choose(self.focus.saturating_add_signed(by), state);
            }
            Input::Move(by) | Input::Page(by) => {
                let top = top.or(self.sheet(state, room).focus.map(|it| it - it % page(room)));
                let wanted =
                    top.unwrap_or(0).saturating_add_signed(by.signum() * page(room) as isize);
                self.top =
                    Some(wanted.min(self.rows(state, room).len().saturating_sub(page(room))));
            }
            Input::Click(row) | Input::ClickText(row, _) => {
                let blank = self.rows(state, room).get(row).map_or(self.focus, |it| it.blank);
                self.choose(blank, state);
            }
            _ => {}
        }
        let (blank, text) = (&self.blanks[self.focus].1, self.draft.text());
        match text == state.session.filled(blank) {
            true => Reply::Stay,
            false => Reply::StayAndDo(Action::Do(Command::Fill(blank.clone(), text.to_owned()))),
        }
    }

    fn edits_text(&self) -> bool {
        true
    }
}

/// The rows that the frame leaves.
fn page(room: Rect) -> usize {
    room.height.saturating_sub(2).max(1).into()
}

/// The bytes of each line. Lines end after a space where they can, and no byte is left out.
fn lines(text: &str, width: u16) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (place, symbol) in text.char_indices() {
        if place > start && width_of(&text[start..place + symbol.len_utf8()]) > width {
            let end = text[start..place].rfind(' ').map_or(place, |space| start + space + 1);
            lines.push(start..end);
            start = end;
        }
    }
    lines.push(start..text.len());
    lines
}
