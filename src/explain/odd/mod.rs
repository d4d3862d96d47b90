//! A model's description under the headings of the ODD protocol (Grimm and others, 2020).

mod concepts;
mod entities;
mod markdown;
mod processes;

use markdown::Markdown;

use super::{
    Process, Provenance, changes,
    explanation::{heading, topics},
    words::{counted, significant},
};
use crate::{
    model::{Owner, Scenario, Settings},
    run::Run,
};

pub(crate) struct Odd<'a> {
    pub start: &'a Scenario,
    pub provenance: &'a Provenance,
    /// What the scenario says of its runs.
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    /// If it is a saved one, whose edits are then told.
    pub run: Option<&'a Run>,
}

impl Odd<'_> {
    pub fn markdown(&self) -> String {
        let mut page = Markdown::default();
        page.heading(1, &self.provenance.title);
        page.paragraph(&format!(
            "This description follows the ODD (Overview, Design concepts, Details) protocol (Grimm \
             et al. 2020). The model is a scenario of pasture {}. What only its author knows is \
             marked as still to do.",
            env!("CARGO_PKG_VERSION")
        ));
        type Part<'a> = fn(&Odd<'a>, &mut Markdown);
        let parts: [(&str, Part); 7] = [
            ("Purpose and patterns", Self::purpose),
            ("Entities, state variables and scales", Self::entities),
            ("Process overview and scheduling", Self::schedule),
            ("Design concepts", Self::concepts),
            ("Initialisation", Self::initialisation),
            ("Input data", Self::input_data),
            ("Submodels", Self::submodels),
        ];
        for ((title, write), number) in parts.into_iter().zip(1..) {
            page.heading(2, &format!("{number} {title}"));
            write(self, &mut page);
        }
        page.heading(2, "Reference");
        page.paragraph(
            "Grimm, V., Railsback, S. F., Vincenot, C. E., et al. (2020). The ODD protocol for \
             describing agent-based and other simulation models: a second update to improve clarity, \
             replication, and structural realism. Journal of Artificial Societies and Social \
             Simulation 23(2), 7.",
        );
        page.0
    }

    fn settings(&self) -> &Settings {
        &self.start.settings
    }

    /// The sentences of an owner and its attributes on one process.
    fn said(&self, owner: Owner, process: Process) -> String {
        let owners = self.settings().owners().into_iter();
        let owners =
            owners.filter(|&it| it == owner || it.species().map(Owner::Species) == Some(owner));
        let all = owners.flat_map(|owner| topics(self.start, owner));
        let said = all.filter(|it| it.process == process && it.is_worth_saying);
        Vec::from_iter(said.map(|it| it.text)).join(" ")
    }

    /// A list with an item for each owner that has something to say. Gives whether any had.
    fn by_owner(&self, page: &mut Markdown, say: &dyn Fn(Owner) -> String) -> bool {
        let owners = self.settings().owners().into_iter();
        let owners = owners.filter(|it| !matches!(it, Owner::Attribute(..) | Owner::Top));
        let said = owners.map(|owner| (owner, say(owner))).filter(|it| !it.1.is_empty());
        let items = Vec::from_iter(said.map(|(owner, text)| match owner {
            Owner::Parameter(_) | Owner::Global(_) | Owner::Measure(_) => (0, text),
            _ => (0, format!("{}: {text}", heading(self.start, owner))),
        }));
        page.list("-", items.iter().cloned());
        !items.is_empty()
    }

    fn purpose(&self, page: &mut Markdown) {
        let description = self.provenance.description.as_deref();
        page.paragraph(
            &description.map(|it| it.trim_end_matches('.').to_owned() + ".").unwrap_or_default(),
        );
        page.paragraph(self.start.about());
        if self.start.about().is_empty() {
            page.gap("Say what the model is for, here or as `about` in the scenario.");
        }
        page.gap("Name the patterns of the real system by which the model is judged fit for that.");
    }

    fn initialisation(&self, page: &mut Markdown) {
        let settings = self.settings();
        self.by_owner(page, &|owner| match owner {
            Owner::Global(place) if settings.globals[place].data.0.is_none() => {
                format!(
                    "`{}` starts at `{}`.",
                    settings.name_of(owner),
                    settings.globals[place].start
                )
            }
            Owner::Layer(place) => {
                let map = settings.layers[place].map.0.as_ref().map(|map| range_of(&map.values));
                self.said(owner, Process::Start) + &map.unwrap_or_default()
            }
            Owner::Species(id) if settings[id].gains_energy() || settings[id].spends_energy() => {
                let energy = settings[id].energy.to_string();
                format!("{} The energy of each is `{energy}`.", self.said(owner, Process::Start))
            }
            _ => self.said(owner, Process::Start),
        });
        let given = self.start.given.iter().map(|it| format!("`{}`", it.0));
        if let given @ [_, ..] = &Vec::from_iter(given)[..] {
            page.paragraph(&format!(
                "A file gives the animals on given cells their {}.",
                given.join(", ")
            ));
        }
        page.paragraph(&match self.seed {
            Some(seed) => format!("Whatever is random in this follows from the seed, {seed}."),
            None => "Whatever is random in this differs from run to run, with the seed.".to_owned(),
        });
        page.gap("Say where these numbers and any maps come from, and how long a run takes to forget them.");
    }

    fn input_data(&self, page: &mut Markdown) {
        let has_data = self.by_owner(page, &|owner| {
            let Owner::Global(place) = owner else { return String::new() };
            let rows = self.settings().globals[place].data.0.as_ref();
            let told = rows.map(|rows| self.said(owner, Process::Own) + &range_of(rows));
            told.unwrap_or_default()
        });
        match has_data {
            true => page.gap("Say where these data come from, and what their units are."),
            false => page.paragraph(
                "The model uses no input data to represent processes that vary in time.",
            ),
        }
    }

    fn edits(&self) -> Vec<(usize, String)> {
        let edits =
            self.run.into_iter().flat_map(|run| [changes::during(run), changes::ahead(run)]);
        edits
            .flatten()
            .map(|(tick, it)| (0, format!("After {}: {it}.", counted(tick, "tick"))))
            .collect()
    }
}

fn range_of(values: &[f64]) -> String {
    let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
    format!(" Its values go from {} to {}.", significant(low, 4), significant(high, 4))
}
