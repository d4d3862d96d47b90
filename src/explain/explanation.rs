//! The rules of an ecosystem, with what differs from the classic rules or was changed.

use std::{fmt::Write, sync::Arc};

use super::{
    Provenance, Topic, animals, changes, ground, named,
    words::{capitalised, counted},
};
use crate::{
    error::printable,
    model::{Group, Owner, Scenario, classic},
    run::Run,
};

pub(crate) struct Explanation {
    pub title: String,
    /// The description, and how the rules stand to the classic ones.
    pub preface: Vec<String>,
    pub sections: Vec<Section>,
    /// How many rules differ from the classic ones.
    pub departures: usize,
}

pub(crate) struct Section {
    pub heading: String,
    pub sentences: Vec<Sentence>,
}

pub(crate) struct Sentence {
    pub text: String,
    /// Each with what would be said otherwise.
    pub marks: Vec<(Mark, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Changed,
    NotClassic,
}

impl Mark {
    pub fn sign(self) -> char {
        if self == Self::Changed { '!' } else { '*' }
    }

    /// What comes before the other wording.
    pub fn lead(self) -> &'static str {
        if self == Self::Changed { "Changed from:" } else { "Classic:" }
    }
}

impl Sentence {
    pub fn mark(&self) -> Option<Mark> {
        self.marks.first().map(|it| it.0)
    }
}

impl Explanation {
    /// `present` has the settings to explain.
    pub fn of(present: &Scenario, provenance: &Provenance) -> Self {
        let classic = classic::counterpart(&present.settings);
        let classic = classic.map(|it| Scenario { settings: Arc::new(it), ..present.clone() });
        let (mut sections, mut departures) = (Vec::new(), 0);
        let owners = present.settings.owners().into_iter().filter(|&owner| owner != Owner::Top);
        for owner in [Owner::Top].into_iter().chain(owners) {
            let unchanged = topics(&provenance.unchanged, owner);
            let classic = classic.as_ref().map(|it| topics(it, owner)).unwrap_or_default();
            let compare = |(place, topic): (usize, Topic)| {
                let classic =
                    classic.get(place).filter(|it| topic.is_rule && it.text != topic.text);
                departures += usize::from(classic.is_some());
                sentence(topic, &unchanged[place], classic)
            };
            let sentences: Vec<_> =
                topics(present, owner).into_iter().enumerate().filter_map(compare).collect();
            let heading = heading(present, owner);
            match sections.last_mut() {
                _ if sentences.is_empty() => {}
                Some(Section { heading: last, sentences: said }) if *last == heading => {
                    said.extend(sentences)
                }
                _ => sections.push(Section { heading, sentences }),
            }
        }
        let mut all = sections.iter().flat_map(|it| &it.sentences);
        let is_changed = all.any(|it| it.mark() == Some(Mark::Changed));
        let preface = [
            provenance.description.as_ref().map(|it| printable(it.trim_end_matches('.')) + "."),
            (classic.is_some() || !present.settings.names.lacks_grass)
                .then(|| standing(classic.is_some().then_some(departures))),
            is_changed.then(|| "A ! marks what was changed from the scenario as written.".into()),
        ];
        let species = present.settings.names.species_ids();
        let surprises = species.map(|id| animals::life_without_food(present, id));
        let preface = preface.into_iter().chain(surprises).flatten().collect();
        Self { title: printable(&provenance.title), preface, sections, departures }
    }

    /// Adds a section on one run: its seed if it has one yet, and if it has begun, its edits.
    pub fn add_run(&mut self, seed: Option<u64>, run: Option<&Run>) {
        let seed = seed.map(|seed| format!("Every random choice follows from the seed {seed}."));
        let parts = [
            ("After", run.map(changes::during)),
            ("Still to come, after", run.map(changes::ahead)),
        ];
        let edits = parts.into_iter().flat_map(|(lead, edits)| {
            let sentence = move |(tick, it)| format!("{lead} {}: {it}.", counted(tick, "tick"));
            edits.into_iter().flatten().map(sentence)
        });
        let plain = |text| Sentence { text, marks: Vec::new() };
        let sentences: Vec<Sentence> = seed.into_iter().chain(edits).map(plain).collect();
        if !sentences.is_empty() {
            self.sections.push(Section { heading: "This run".to_owned(), sentences });
        }
    }

    /// With lines of at most `width` characters.
    pub fn text(&self, width: usize) -> String {
        let mut text = format!("{}\n\n", self.title);
        let mut add = |words: &str, first: &str, later: &str| {
            let options =
                textwrap::Options::new(width).initial_indent(first).subsequent_indent(later);
            _ = writeln!(text, "{}", textwrap::fill(words, options));
        };
        self.preface.iter().for_each(|line| add(line, "", ""));
        for Section { heading, sentences } in &self.sections {
            add("", "", "");
            add(heading, "", "");
            for sentence in sentences {
                add(&sentence.text, &format!("{} ", sentence.mark().map_or('-', Mark::sign)), "  ");
                for (mark, other) in &sentence.marks {
                    add(&format!("({} {other})", mark.lead()), "    ", "    ");
                }
            }
        }
        text
    }
}

pub(super) fn topics(scenario: &Scenario, owner: Owner) -> Vec<Topic> {
    let (settings, name) = (&*scenario.settings, &scenario.settings.name_of(owner));
    match owner {
        Owner::Top => ground::field(scenario),
        Owner::Parameter(place) => named::parameter(settings, place),
        Owner::Global(place) => named::global(name, &settings.globals[place]),
        Owner::Grass => ground::grass(scenario),
        Owner::Layer(place) => named::layer(&settings.layers[place]),
        Owner::Species(id) => animals::species(scenario, id),
        Owner::Attribute(id, place) => {
            named::attribute(&settings.attributes(id)[place], &settings[id].attributes[place])
        }
        Owner::Zombies => ground::zombies(scenario),
        Owner::Zone(zone) => ground::zone(settings, &settings.zones[zone]),
        Owner::Intervention(it) => ground::intervention(settings, &settings.interventions[it]),
        Owner::Measure(place) => named::measure(name, &settings.measures[place].formula),
    }
}

/// Owners in a row that have the same one share a section.
pub(super) fn heading(scenario: &Scenario, owner: Owner) -> String {
    let name = scenario.settings.name_of(owner.species().map_or(owner, Owner::Species));
    match (owner, owner.group()) {
        (Owner::Top, _) => "The field".to_owned(),
        (_, None | Some((Group::Species, _))) => capitalised(&name),
        (_, Some((group @ (Group::Parameters | Group::Globals | Group::Measures), _))) => {
            capitalised(group.table())
        }
        (_, Some((group, _))) => format!("The {} {name}", group.singular()),
    }
}

fn sentence(topic: Topic, unchanged: &Topic, classic: Option<&Topic>) -> Option<Sentence> {
    let is_comparable = !topic.text.is_empty() && !unchanged.text.is_empty();
    let unchanged = Some(unchanged).filter(|it| is_comparable && it.text != topic.text);
    let others = [(Mark::Changed, unchanged), (Mark::NotClassic, classic)].into_iter();
    let mut marks: Vec<_> =
        others.filter_map(|(mark, it)| Some((mark, it?.text.clone()))).collect();
    marks.dedup_by(|later, earlier| later.1 == earlier.1);
    (topic.is_worth_saying || !marks.is_empty()).then_some(Sentence { text: topic.text, marks })
}

/// `None` for an ecosystem that cannot be compared.
fn standing(departures: Option<usize>) -> String {
    const CLASSIC: &str = "the classic rules of sheep and wolves";
    match departures {
        None => format!("This ecosystem defines its own species, and does not follow {CLASSIC}."),
        Some(0) => format!("These are {CLASSIC}, on grass that lives by the Game of Life."),
        Some(count) => format!(
            "These are not {CLASSIC}, as in the scenario classic. They differ in {}, \
             each marked below.",
            counted(count, "place")
        ),
    }
}
