//! The rules in plain sentences.

use super::{Context, Dialog, Reply, Row, Sheet, Tone};
use crate::{
    explain::{Explanation, Mark},
    tui::{action::Input, text::wrapped},
};

#[derive(Default)]
pub(super) struct RulesPage {
    top: usize,
}

pub(in crate::tui) fn rule_rows(explanation: &Explanation, width: u16) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |tone, text: &str, lead: &str| {
        let indent = lead.len();
        for (place, line) in wrapped(text, width.saturating_sub(indent as u16)).iter().enumerate() {
            let lead = if place == 0 { lead } else { "" };
            rows.push(Row::text(tone, format!("{lead:indent$}{line}")));
        }
    };
    explanation.preface.iter().for_each(|line| add(Tone::Plain, line, ""));
    // The field is on the screen to be seen, so what lives on it comes first.
    for section in explanation.sections.iter().skip(1).chain(explanation.sections.first()) {
        add(Tone::Plain, "", "");
        add(Tone::Heading, &section.heading, "");
        for sentence in &section.sentences {
            let tone = match sentence.mark() {
                None => Tone::Plain,
                Some(Mark::Changed) => Tone::Changed,
                Some(Mark::NotClassic) => Tone::NotClassic,
            };
            add(tone, &sentence.text, &format!("{} ", sentence.mark().map_or('-', Mark::sign)));
            for (mark, other) in &sentence.marks {
                add(Tone::Quiet, &format!("({} {other})", mark.lead()), "    ");
            }
        }
    }
    rows
}

impl Dialog for RulesPage {
    fn sheet(&self, context: Context) -> Sheet {
        let explanation = context.state.live().explanation();
        let title = format!("The rules of {}", explanation.title);
        let rows = rule_rows(&explanation, Sheet::text_room(context.room).width);
        let buttons = &[("Close", Input::Cancel), ("Settings", Input::Type('e'))];
        Sheet { rows, top: self.top, ..Sheet::new(title, buttons) }
    }

    fn handle(&mut self, input: Input, context: Context) -> Reply {
        let room = Sheet::text_room(context.room);
        let rows = rule_rows(&context.state.live().explanation(), room.width).len();
        let hidden = rows.saturating_sub(room.height.into());
        let page = room.height.max(2) as isize - 1;
        let input = match input {
            Input::Accept | Input::Cancel | Input::Type('x') => return Reply::Close,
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
