//! The rules in plain sentences.

use super::*;
use crate::explain::Mark;

#[derive(Default)]
pub(super) struct RulesPage {
    top: usize,
}

pub(in crate::tui) fn rule_rows(state: &State, width: u16) -> Vec<Row> {
    let (theme, explanation) = (state.theme, state.session.live().explanation());
    let mut rows = Vec::new();
    let mut add = |style, text: &str, lead: &str| {
        let indent = lead.len();
        for (place, line) in wrapped(text, width.saturating_sub(indent as u16)).iter().enumerate() {
            let lead = if place == 0 { lead } else { "" };
            rows.push(Row::text(style, format!("{lead:indent$}{line}")));
        }
    };
    explanation.preface.iter().for_each(|line| add(Style::new(), line, ""));
    // The first section describes the field, which is in plain sight, so it goes last.
    for section in explanation.sections.iter().skip(1).chain(explanation.sections.first()) {
        add(Style::new(), "", "");
        add(Style::new().bold(), &section.heading, "");
        for sentence in &section.sentences {
            let style = match sentence.mark() {
                None => Style::new(),
                Some(Mark::Changed) => theme.notice(),
                Some(Mark::NotClassic) => theme.accent().not_bold(),
            };
            add(style, &sentence.text, &format!("{} ", sentence.mark().map_or('-', Mark::sign)));
            for (mark, other) in &sentence.marks {
                add(theme.quiet(), &format!("({} {other})", mark.lead()), "    ");
            }
        }
    }
    rows
}

impl Dialog for RulesPage {
    fn sheet(&self, state: &State, room: Rect) -> Sheet {
        let title = format!("The rules of {}", state.session.live().explanation().title);
        let rows = rule_rows(state, Sheet::text_room(room).width);
        let buttons = &[("Close", Input::Cancel), ("Settings", Input::Type('e'))];
        Sheet { rows, top: self.top, ..Sheet::new(title, buttons) }
    }

    fn handle(&mut self, input: Input, state: &State, room: Rect) -> Reply {
        let room = Sheet::text_room(room);
        let rows = rule_rows(state, room.width).len();
        let hidden = rows.saturating_sub(room.height.into());
        let page = room.height.max(2) as isize - 1;
        let input = match input {
            Input::Accept | Input::Cancel | Input::Type('x') => return Reply::Close,
            Input::Type('e') => return Reply::CloseAndDo(Action::Show(Panel::Settings)),
            Input::Type(' ') => Input::Move(page),
            Input::Page(by) => Input::Move(by * page),
            Input::Type(_) => return Reply::CloseAndPass,
            Input::Paste(_) => return Reply::StayAndPass,
            Input::Click(_) => return Reply::Stay,
            other => other,
        };
        input.steer(&mut self.top, hidden + 1);
        Reply::Stay
    }
}
