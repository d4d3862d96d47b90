//! The compared runs as a table, over their chart.

use super::*;
use crate::{explain::trials, render::RUN_COLOURS, session::Score};

const WIDTH: u16 = 116;
const NUMBERS: usize = 25;
const MOST_CHART: u16 = 20;
const BUTTONS: Buttons = &[
    ("Close", Input::Cancel),
    ("Repeat (E)", Input::Type('E')),
    ("End or average (W)", Input::Type('W')),
    ("Go to it", Input::Accept),
    ("Drop (Del)", Input::Delete),
];
const HOW_TO: &str = "No run is kept yet. Let this one go on for as long as you want to compare, and \
    press k to keep it as the control. Then change a setting with e, restart with R, and press k again.";

#[derive(Default)]
pub(super) struct ComparisonPage {
    focus: usize,
    shows_end: bool,
}

impl ComparisonPage {
    fn rows(&self, state: &State, column: &str, width: u16) -> Vec<Row> {
        let (comparison, theme) = (state.session.comparison(), state.theme);
        let (score, heading) = match self.shows_end {
            true => (Score::End, "At the end"),
            false => (Score::Average, "Average over time"),
        };
        let against = match comparison.percent_done().filter(|_| comparison.is_repeated()) {
            Some(percent) => format!("Repeating: {percent}%"),
            None if comparison.is_repeated() => "Against A, seed by seed".to_owned(),
            None => "Is it luck? E repeats them".to_owned(),
        };
        let numbers = comparison.runs().iter().map(|it| trials::band(it.score(column, score)));
        let numbers: Vec<String> = numbers.collect();
        let widest = numbers.iter().map(String::len).fold(heading.len(), usize::max).min(NUMBERS);
        let for_labels = width.saturating_sub(widest as u16 + 39).max(12);
        let detail = format!("{heading:widest$}  {against}");
        let mut rows = vec![Row { detail, ..Row::text(theme.quiet(), "  Run") }];
        for (place, (run, number)) in comparison.runs().iter().zip(numbers).enumerate() {
            let verdict = comparison.verdict(place, column, score).map(|it| it.to_string());
            let mark = if place == self.focus.min(comparison.runs().len() - 1) { '>' } else { ' ' };
            let name = shortened(&format!("{mark} {} {}", run.letter(), run.label()), for_labels);
            let detail = format!("{number:widest$}  {}", verdict.unwrap_or_default());
            let style = theme.ink(&Swatch::of(RUN_COLOURS[place]));
            rows.push(Row { style, ..Row::pair(theme, name, &detail) });
        }
        let chosen = &comparison.runs()[self.focus.min(comparison.runs().len() - 1)];
        if comparison.runs().iter().any(|it| width_of(it.label()) + 4 > for_labels) {
            let whole = wrapped(&format!("{} is {}", chosen.letter(), chosen.label()), width);
            rows.extend(whole.into_iter().take(3).map(|it| Row::text(theme.quiet(), it)));
        }
        let caveats = comparison.runs().iter().filter_map(|it| it.caveat());
        rows.extend(caveats.map(|it| Row::text(theme.notice(), it)));
        rows
    }
}

impl Dialog for ComparisonPage {
    fn sheet(&self, state: &State, room: Rect) -> Sheet {
        let comparison = state.session.comparison();
        if comparison.runs().is_empty() {
            let lines = wrapped(HOW_TO, Sheet::text_room(room).width);
            let rows = lines.into_iter().map(|it| Row::text(Style::new(), it)).collect();
            return Sheet { rows, ..Sheet::new("The comparison", &BUTTONS[..1]) };
        }
        let (tabs, column) = (comparison.subjects(), state.compared_column().unwrap_or_default());
        let rows = self.rows(state, &column, room.width.min(WIDTH).saturating_sub(4));
        let seeds = match comparison.is_repeated() {
            true => trials::about_bands(),
            false => "one run each".to_owned(),
        };
        let title = format!("The comparison, to t={}: {seeds}", comparison.ticks());
        Sheet {
            chosen_tab: tabs.iter().position(|it| *it == column).unwrap_or(0),
            tabs,
            footer_rows: room.height.saturating_sub(rows.len() as u16 + 4).min(MOST_CHART),
            rows,
            compared: Some(column),
            width: WIDTH,
            ..Sheet::new(title, BUTTONS)
        }
    }

    fn handle(&mut self, input: Input, state: &State, _: Rect) -> Reply {
        let (runs, tabs) =
            (state.session.comparison().runs(), state.session.comparison().subjects());
        self.focus = self.focus.min(runs.len().saturating_sub(1));
        let show = |number| Reply::StayAndDo(Action::Arrange(Arrange::Subject(number)));
        let next =
            |forward| show(state.panes.subject + if forward { 1 } else { tabs.len().max(1) - 1 });
        match (input, runs.get(self.focus)) {
            (Input::Cancel | Input::Type('V'), _) | (Input::Accept, None) => return Reply::Close,
            (Input::Type('E' | 'A'), Some(_)) | (Input::Paste(_), _) => return Reply::StayAndPass,
            (Input::Type('W'), _) => self.shows_end = !self.shows_end,
            (Input::Type(_), _) => return Reply::CloseAndPass,
            (Input::Tab(by), _) => return next(by > 0),
            (Input::Nudge(forward), _) => return next(forward),
            (Input::ClickTab(number), _) => return show(number),
            (Input::Accept, _) => {
                return Reply::CloseAndDo(Action::Do(Command::Compare(Comparing::ReturnTo(
                    self.focus,
                ))));
            }
            (Input::Delete | Input::Backspace, Some(run)) => {
                let heir =
                    if self.focus == 0 && runs.len() > 1 { " B becomes the control." } else { "" };
                let question = format!("Drop {} ({}) for good?{heir}", run.letter(), run.label());
                return Reply::StayAndDo(Action::Ask(
                    question,
                    Command::Compare(Comparing::Drop(self.focus)),
                ));
            }
            (Input::Click(row), _) => {
                Input::Click(row.saturating_sub(1)).steer(&mut self.focus, runs.len())
            }
            _ => input.steer(&mut self.focus, runs.len()),
        }
        Reply::Stay
    }
}
