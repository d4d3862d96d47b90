//! What the formulas of a scenario read, and what follows from that.

use super::{Owner, Setting, Settings, Species, contexts, named::Parameter, section::SettingInfo};
use crate::{
    error::{Error, Result},
    formula::{Formula, Name, Own},
    model::{Field, Group, Quantity, SpeciesId, values::Scope},
};

/// A formula, with the setting that it stands in.
#[derive(Clone, Copy)]
pub(crate) struct Stated<'a> {
    pub owner: Owner,
    pub field: &'static SettingInfo,
    pub formula: &'a Formula,
}

impl Stated<'_> {
    /// Whether it has a say in the run after the start.
    pub fn is_rule(&self) -> bool {
        !self.field.shapes_start && !matches!(self.owner, Owner::Measure(_))
    }
}

impl Settings {
    pub(crate) fn formulas(&self) -> Vec<Stated<'_>> {
        let mut all = Vec::new();
        for owner in self.owners() {
            let section = self.section(owner);
            section.each_formula(&mut |place, formula| {
                all.push(Stated { owner, field: &section.fields()[place], formula });
            });
        }
        all
    }

    /// Its value, if that is a formula.
    pub(crate) fn formula(&self, setting: &Setting) -> Option<&Formula> {
        let mut found = None;
        self.section(setting.owner).each_formula(&mut |_, formula| {
            found = found.or((formula.key() == setting.key).then_some(formula));
        });
        found
    }

    /// The parameter whose value it is.
    pub(crate) fn parameter(&self, setting: &Setting) -> Option<&Parameter> {
        match (setting.owner, setting.field.name) {
            (Owner::Parameter(place), "value") => Some(&self.parameters[place]),
            _ => None,
        }
    }

    /// Whether any formula reads a name, or a mate's number of that name.
    pub(crate) fn reads(&self, name: impl Into<Name>) -> bool {
        let name = name.into();
        let of_mate = if let Name::Own(own) = name { Name::Mate(own) } else { name };
        self.formulas().iter().any(|it| it.formula.reads(name) || it.formula.reads(of_mate))
    }

    /// Which of a species' numbers a formula means, if it has that one.
    pub(crate) fn quantity(&self, id: SpeciesId, own: Own) -> Option<Quantity> {
        match own {
            Own::Field(place) => Some(Quantity::Field(Field::ALL[place])),
            Own::Attribute { species, place } => {
                let name = &self.attributes(SpeciesId(species as u8))[place];
                self.names.of_animals(id).attribute(name).map(Quantity::Attribute)
            }
        }
    }

    /// Whether animals remember the direction of their last step. All do if any rule reads it, since
    /// one may change its species.
    pub(crate) fn keeps_directions(&self) -> bool {
        let reads_turn = |it: &Species| it.prefers.formula().is_some_and(|it| it.reads(Name::Turn));
        self.any_species(|species| species.straight_chance.is_possible() || reads_turn(species))
    }

    pub(crate) fn keeps_meals(&self) -> bool {
        self.any_species(Species::eats_a_layer) || self.reads(Field::Meal)
    }

    /// Whether the same state may have another future at another tick, even without chance.
    pub(crate) fn follows_the_clock(&self) -> bool {
        self.globals.iter().any(|global| global.data.0.is_some())
            || self.formulas().iter().any(|it| it.is_rule() && it.formula.reads(Name::Tick))
    }

    /// Whether a setting is fixed once a run has begun. So is a parameter that only the start reads.
    pub(crate) fn shapes_start(&self, setting: &Setting) -> bool {
        let (Owner::Parameter(place), "value") = (setting.owner, setting.field.name) else {
            return setting.field.shapes_start;
        };
        let mut readers = self.formulas();
        readers.retain(|it| it.formula.reads(Name::Parameter(place)));
        readers.iter().any(|it| it.field.shapes_start)
            && !readers.iter().any(Stated::is_rule)
            && !self.may_be_read_later(place)
    }

    /// Fails if a formula uses a name where that has no meaning.
    pub(crate) fn check_formulas(&self) -> Result<()> {
        contexts::check_all(self)
    }

    /// Whether a formula that an intervention sets might name a parameter.
    fn may_be_read_later(&self, parameter: usize) -> bool {
        let mut changes = self.interventions.iter().flat_map(|it| &it.set.0);
        changes.any(|(_, value)| value.contains(&self.names.parameters[parameter]))
    }

    pub(super) fn is_read(&self, parameter: usize) -> bool {
        self.reads(Name::Parameter(parameter)) || self.may_be_read_later(parameter)
    }

    /// Whether a parameter may be read before the interventions of tick 0 are over.
    pub(super) fn start_reads(&self, parameter: usize) -> bool {
        let is_early = |it: &Stated| {
            it.field.shapes_start
                || matches!(it.owner, Owner::Intervention(_))
                || ["energy", "scatter_on", "start"].contains(&it.field.name)
        };
        self.formulas()
            .iter()
            .any(|it| is_early(it) && it.formula.reads(Name::Parameter(parameter)))
    }

    pub(crate) fn add_measure(&mut self, name: &str, formula: &str) -> Result<()> {
        self.declare_measure(name, formula).and_then(|()| self.check_formulas())
    }

    /// One that is there already, with this very formula, stays as it is.
    pub(crate) fn declare_measure(&mut self, name: &str, formula: &str) -> Result<()> {
        if !self.names.measures.iter().any(|it| it == name) {
            self.declare(Group::Measures, name)?;
            return self.set(name, formula);
        }
        let before = self.get(name)?;
        self.set(name, formula)?;
        match self.get(name)? == before {
            true => Ok(()),
            false => Err(Error::new(format!("there is a measure `{name}` already"))
                .help("choose another name")),
        }
    }

    /// A formula that is only read out, as a measure is. `key` is what messages call it.
    pub(crate) fn question(&self, key: &str, text: &str) -> Result<Formula> {
        let scope = Scope { names: &self.names, own: None, key };
        let formula = Formula::new(key, text, f64::MIN..=f64::MAX, &scope);
        let formula = formula.map_err(|error| error.about(key))?;
        contexts::check_question(self, &formula)?;
        if formula.reads(Field::Meal.into()) && !self.keeps_meals() {
            return Err(Error::new("this run does not note what its animals ate")
                .about(key)
                .help("write `hunger == 0`, or put this under [measures], which has meals noted"));
        }
        Ok(formula)
    }

    /// For how many ticks after this one every global has data.
    pub(crate) fn rows_after(&self, tick: u64) -> u64 {
        let tables = self.globals.iter().filter(|it| !it.repeats).flat_map(|it| &it.data.0);
        tables.map(|rows| rows.len() as u64 - 1).min().unwrap_or(u64::MAX).saturating_sub(tick)
    }

    /// Whether it has a formula, or names anything that only formulas need.
    pub(crate) fn uses_formulas(&self) -> bool {
        !(self.names.is_plain() && self.formulas().is_empty())
    }

    /// Fails if a global's data end before `tick`.
    pub(crate) fn check_data(&self, tick: u64) -> Result<()> {
        let mut globals = self.names.globals.iter().zip(&self.globals);
        globals.try_for_each(|(name, global)| match &global.data.0 {
            Some(rows) if global.datum(tick).is_none() => {
                let last = rows.len().saturating_sub(1);
                Err(Error::new(format!("the data end at tick {last}, but tick {tick} is wanted"))
                    .help(format!("add rows, or set {name}.repeats = true"))
                    .about_key(format!("{name}.data")))
            }
            _ => Ok(()),
        })
    }
}
