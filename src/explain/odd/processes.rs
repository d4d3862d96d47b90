//! What happens in a tick, in the order of `sim/schedule.rs`: in brief, and then in full.

use super::{Markdown, Odd};
use crate::{
    explain::{Process, ground, words::listed},
    model::{Owner, Population, Species, SpeciesId, Trait},
};

/// A step of a tick. It is there if it applies to any owner.
struct Step {
    name: &'static str,
    brief: &'static str,
    process: Process,
    applies: fn(&Odd, Owner) -> bool,
    /// What holds whatever the settings.
    detail: &'static str,
}

const BEFORE_TURNS: [Step; 3] = [
    Step {
        name: "Globals",
        brief: "each takes its new value, in the order listed",
        process: Process::Own,
        applies: |_, owner| matches!(owner, Owner::Global(_)),
        detail: "",
    },
    Step {
        name: "Grass",
        brief: "it sprouts or withers on all cells at once",
        process: Process::Own,
        applies: |_, owner| owner == Owner::Grass,
        detail: "",
    },
    Step {
        name: "Layers",
        brief: "each in the order listed changes on all cells at once, and may then spread",
        process: Process::Own,
        applies: |odd, owner| matches!(owner, Owner::Layer(at) if odd.settings().layers[at].changes()),
        detail: "",
    },
];

const TURN: [Step; 8] = [
    Step {
        name: "Movement",
        brief: "it takes its steps",
        process: Process::Movement,
        applies: |odd, owner| odd.holds(owner, |it| it.may_have(Trait::Speed)),
        detail: "A fraction of a step is the chance of one more. Only open cells can be entered. An \
                 animal keeps the choices farthest from what it flees, of those the nearest to what \
                 it seeks, and of those the ones that it prefers. It picks among the rest at random.",
    },
    Step {
        name: "Feeding",
        brief: "it tries its foods in order, on the cell where it stands",
        process: Process::Feeding,
        applies: |odd, owner| odd.holds(owner, |it| !it.eats.0.is_empty()),
        detail: "Where there is not enough for all, chance decides who eats and who is eaten.",
    },
    Step {
        name: "Attributes",
        brief: "its own numbers take their new values, in the order listed",
        process: Process::Attributes,
        applies: |odd, owner| odd.holds(owner, Species::has_changing_attributes),
        detail: "",
    },
    Step {
        name: "Leavings",
        brief: "it adds to the layers of its cell",
        process: Process::Leaving,
        applies: |odd, owner| odd.holds(owner, |it| !it.leaves.0.is_empty()),
        detail: "",
    },
    Step {
        name: "Energy and hunger",
        brief: "it gains what it ate, pays its costs, and may starve",
        process: Process::Hunger,
        applies: |odd, owner| !odd.said(owner, Process::Hunger).is_empty(),
        detail: "The new energy is `min(max_energy, energy + gain - cost - step_cost * steps - \
                 vision_cost * vision)`. Hunger is 0 after a meal, and otherwise grows by 1.",
    },
    Step {
        name: "Ageing and death",
        brief: "it grows a tick older, and may die of age or by chance",
        process: Process::Mortality,
        applies: |odd, owner| odd.holds(owner, |it| it.is_mortal() || it.depends_on_age()),
        detail: "",
    },
    Step {
        name: "Loneliness",
        brief: "it looks for company, and may die for lack of it",
        process: Process::Loneliness,
        applies: |odd, owner| odd.holds(owner, |it| it.max_lonely.is_set()),
        detail: "",
    },
    Step {
        name: "Breeding",
        brief: "it may bear young, who do not act before the next tick",
        process: Process::Breeding,
        applies: |odd, owner| odd.holds(owner, Species::has_litters),
        detail: "A fraction of a litter is the chance of one more young.",
    },
];

const AFTER_TURNS: [Step; 5] = [
    Step {
        name: "Births",
        brief: "young appear on empty cells between neighbours",
        process: Process::Breeding,
        applies: |odd, owner| odd.holds(owner, Species::breeds_between_neighbours),
        detail: "",
    },
    Step {
        name: "Arrival",
        brief: "animals come in from outside",
        process: Process::Arrival,
        applies: |odd, owner| odd.holds(owner, Species::can_arrive),
        detail: "",
    },
    Step {
        name: "Change of species",
        brief: "animals are infected, or else turn into others by themselves, all at once",
        process: Process::Change,
        applies: |odd, owner| odd.holds(owner, Species::changes_any),
        detail: "An animal that changes keeps its cell, age and energy.",
    },
    Step {
        name: "Zombies",
        brief: "they bite the grass beside them",
        process: Process::Own,
        applies: |odd, owner| owner == Owner::Zombies && odd.can_have(Population::Zombies),
        detail: "",
    },
    Step {
        name: "Interventions",
        brief: "those that are due act, in the order listed",
        process: Process::Own,
        applies: |_, owner| matches!(owner, Owner::Intervention(_)),
        detail: "",
    },
];

impl Odd<'_> {
    fn holds(&self, owner: Owner, test: fn(&Species) -> bool) -> bool {
        matches!(owner, Owner::Species(id) if self.can_have(id.into()) && test(&self.settings()[id]))
    }

    /// Each with the names of the owners that it applies to.
    fn steps<'s>(&self, all: &'s [Step]) -> Vec<(&'s Step, Vec<String>)> {
        let named = |step: &'s Step| {
            let is_there =
                |it: &Owner| it.species().is_none_or(|id: SpeciesId| self.can_have(id.into()));
            let owners = self.settings().owners().into_iter().filter(is_there);
            let owners = owners
                .filter(|&it| !matches!(it, Owner::Attribute(..)) && (step.applies)(self, it));
            (step, Vec::from_iter(owners.map(|it| self.settings().name_of(it).into_owned())))
        };
        all.iter().map(named).filter(|it| !it.1.is_empty()).collect()
    }

    pub(super) fn schedule(&self, page: &mut Markdown) {
        page.paragraph(
            "In each tick these steps are taken in order. Each sees what the one before it left, and \
             within a step all act at once, so no animal or cell has the advantage of going first. The \
             dead take no further part.",
        );
        let items = |depth: usize, all: &[Step]| {
            let item = move |(step, names): (&Step, Vec<String>)| match listed(names, "and") {
                names if names.eq_ignore_ascii_case(step.name) => {
                    (depth, format!("{}: {}.", step.name, step.brief))
                }
                names => (depth, format!("{} ({names}): {}.", step.name, step.brief)),
            };
            Vec::from_iter(self.steps(all).into_iter().map(item))
        };
        let turn = items(1, &TURN);
        let order = ground::turns(self.settings()) + " In its turn, each animal does this:";
        let turns = Vec::from_iter((!turn.is_empty()).then_some((0, order)));
        let last =
            vec![(0, "Observation: the counts and measures of the tick are taken.".to_owned())];
        page.list(
            "1.",
            [items(0, &BEFORE_TURNS), turns, turn, items(0, &AFTER_TURNS), last].concat(),
        );
        if let edits @ [_, ..] = &self.edits()[..] {
            page.paragraph("In this saved run, these changes are made by hand:");
            page.list("-", edits.iter().cloned());
        }
    }

    pub(super) fn submodels(&self, page: &mut Markdown) {
        let steps =
            [&BEFORE_TURNS[..], &TURN, &AFTER_TURNS].into_iter().flat_map(|it| self.steps(it));
        for (step, names) in steps {
            page.heading(3, step.name);
            self.by_owner(page, &|owner| match names
                .iter()
                .any(|it| *it == self.settings().name_of(owner))
            {
                true => self.said(owner, step.process),
                false => String::new(),
            });
            page.paragraph(step.detail);
        }
        self.parameters(page);
    }

    fn parameters(&self, page: &mut Markdown) {
        let settings = self.settings();
        page.heading(3, "Parameters");
        let named = settings.names.parameters.iter().zip(&settings.parameters);
        let named =
            named.map(|(name, it)| [format!("`{name}`"), it.value.to_string(), it.about.0.clone()]);
        let defaults = settings.defaults();
        let others = settings.differences(&defaults).filter(|(it, _)| {
            let is_there = it.owner.species().is_none_or(|id| self.can_have(id.into()));
            let is_told = matches!(it.owner, Owner::Parameter(_) | Owner::Measure(_));
            is_there && !(is_told || it.is_cosmetic() || it.is_map())
        });
        let others = others.map(|(it, value)| {
            [format!("`{}`", it.key), format!("`{value}`"), it.field.meaning.to_owned()]
        });
        page.table(["Parameter", "Value", "Meaning"], named.chain(others));
        page.paragraph(
            "All other settings have pasture's defaults. Its manual gives every rule exactly in \
             `model.md`, and the functions of the formulas in `language.md`.",
        );
        page.gap("Give the source of each value, and say which were calibrated, and to what.");
    }
}
