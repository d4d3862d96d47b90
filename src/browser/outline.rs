//! What changes only when the person acts, or a setting does.

use super::prelude::*;
use crate::{
    explain::Mark,
    model::Blank,
    session::{Control, ControlRow, Group},
};

/// A larger stamp is not shown under the pointer.
const MOST_STAMP_CELLS: usize = 20_000;

#[derive(Serialize, Tsify)]
pub struct Outline {
    pub title: String,
    pub description: Option<String>,
    /// Such as `80x25 wrap, rule B3/S23, seed 1`.
    pub facts: String,
    pub has_grass: bool,
    pub has_species: bool,
    /// The names of those that are shown, unless there are no others.
    pub layers: Option<String>,
    pub tool: Tool,
    /// The cells of the last stamp, from its middle.
    pub stamp: Option<Vec<(i32, i32)>>,
    pub can_redo: bool,
    pub branches: Vec<String>,
    pub groups: Vec<SettingGroup>,
    pub rules: Vec<Section>,
    pub about: String,
    pub blanks: Vec<Question>,
    /// Those that were answered, and that this scenario does not ask.
    pub others: Vec<Question>,
    /// Whether the run has other settings or files than the person's own text says.
    pub is_text_behind: bool,
}

#[derive(Serialize, Tsify)]
pub struct SettingGroup {
    pub name: String,
    pub rows: Vec<Row>,
    pub has_more: bool,
}

#[derive(Serialize, Tsify)]
pub struct Row {
    pub key: String,
    pub label: String,
    pub meaning: String,
    /// Exact, and as it would be typed.
    pub value: String,
    pub is_changed: bool,
    /// Whether it is one of the scenario's, and not of the run's pace, seed or grid.
    pub is_setting: bool,
    pub takes_file: bool,
    /// Empty unless it takes only these.
    pub choices: Vec<&'static str>,
    /// The values along its slider, as they would be typed. Empty if it has none.
    pub stops: Vec<String>,
    /// The place of the nearest of those.
    pub stop: usize,
}

#[derive(Serialize, Tsify)]
pub struct Section {
    /// Empty for the preface.
    pub heading: String,
    pub sentences: Vec<Sentence>,
}

#[derive(Serialize, Tsify)]
pub struct Sentence {
    pub text: String,
    pub is_changed: bool,
    /// What the scenario as written, or the classic rules, would say.
    pub others: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Question {
    pub label: String,
    pub blank: Blank,
    pub answer: String,
}

/// It is kept while the scenario is, so that the ends of its sliders stay put.
pub(super) struct Panel(Vec<Group>);

impl Panel {
    pub fn of(session: &Session) -> Self {
        Self(Group::all(session.live().settings()))
    }

    pub fn unfold(&mut self, place: usize) {
        self.0.get_mut(place).into_iter().for_each(Group::unfold);
    }

    fn groups(&self, session: &Session) -> Vec<SettingGroup> {
        let group = |group: &Group| SettingGroup {
            name: group.name.clone(),
            rows: group.rows.iter().map(|row| Row::of(row, session)).collect(),
            has_more: !group.folded.is_empty(),
        };
        self.0.iter().map(group).collect()
    }
}

impl Row {
    fn of(row: &ControlRow, session: &Session) -> Self {
        let (control, settings) = (&row.control, session.live().settings());
        let (value, slider) = (control.value(session), row.slider(session));
        let stops = slider.map_or(&[][..], |it| it.values());
        let share = slider.map_or(0.0, |it| it.share_of(&value));
        Self {
            key: control.key().to_owned(),
            label: control.label(settings),
            meaning: printable(&control.meaning(settings)),
            value: control.in_words(&value),
            is_changed: control.is_changed(session),
            is_setting: matches!(control, Control::Setting(_)),
            takes_file: control.setting().is_some_and(|it| it.is_map()),
            choices: match (control, value.as_str()) {
                (Control::Edges, _) => vec!["wrap", "wall"],
                (_, "true" | "false") => vec!["yes", "no"],
                _ => Vec::new(),
            },
            stops: stops.iter().map(|it| control.in_words(it)).collect(),
            stop: (share * stops.len().saturating_sub(1) as f64).round() as usize,
        }
    }
}

impl Outline {
    pub(super) fn of(session: &Session, panel: &Panel) -> Self {
        let (live, view) = (session.live(), session.run().view());
        let (settings, grid) = (view.settings(), view.grid());
        let has_grass = !settings.names.lacks_grass;
        let rule =
            if has_grass { format!(", rule {}", settings.grass.rule) } else { String::new() };
        let stamp = session.tools().stamp.as_ref().map(|it| it.offsets());
        let branch = |it: crate::session::BranchSummary| {
            format!("From t={} to t={}: {}", it.fork, it.last_tick, it.about)
        };
        Self {
            title: printable(&live.provenance.title),
            description: live.provenance.description.as_deref().map(printable),
            facts: format!("{} {}{rule}, seed {}", grid.size, grid.edges, view.seed()),
            has_grass,
            has_species: !settings.species.is_empty(),
            layers: (session.has_other_layers())
                .then(|| session.colouring().layers(settings).join(", ")),
            tool: session.tools().tool,
            stamp: stamp.map(|it| it[..it.len().min(MOST_STAMP_CELLS)].to_vec()),
            can_redo: session.can_redo(),
            branches: session.branches().into_iter().map(branch).collect(),
            groups: panel.groups(session),
            rules: rules(session),
            about: session.run().scenario().about().to_owned(),
            blanks: blanks(session),
            others: others(session),
            is_text_behind: live.own_text.is_some() && session.is_changed(),
        }
    }
}

fn rules(session: &Session) -> Vec<Section> {
    let explanation = session.live().explanation();
    let plain = |text: &String| Sentence { text: text.clone(), is_changed: false, others: vec![] };
    let preface = explanation.preface.iter().map(plain).collect();
    let sections = explanation.sections.iter().map(|section| {
        let sentences = section.sentences.iter().map(|it| Sentence {
            is_changed: it.mark() == Some(Mark::Changed),
            others: it
                .marks
                .iter()
                .map(|(mark, other)| format!("{} {other}", mark.lead()))
                .collect(),
            ..plain(&it.text)
        });
        Section { heading: section.heading.clone(), sentences: sentences.collect() }
    });
    [Section { heading: String::new(), sentences: preface }].into_iter().chain(sections).collect()
}

fn blanks(session: &Session) -> Vec<Question> {
    let first = [("Your name", Blank::Name), ("Your prediction", Blank::Prediction)];
    let questions = session.run().scenario().questions().iter();
    let questions = questions.map(|it| (it.as_str(), Blank::Answer(it.clone())));
    let question = |(label, blank): (&str, Blank)| Question {
        label: label.to_owned(),
        answer: session.filled(&blank).to_owned(),
        blank,
    };
    first.into_iter().chain(questions).map(question).collect()
}

fn others(session: &Session) -> Vec<Question> {
    let (run, asked) = (session.run(), session.run().scenario().questions());
    let other = |(blank, answer): &(Blank, String)| match blank {
        Blank::Answer(label) if !asked.contains(label) => {
            Some(Question { label: label.clone(), blank: blank.clone(), answer: answer.clone() })
        }
        _ => None,
    };
    run.notebook.texts.iter().filter_map(other).collect()
}
