//! For whom each formula is worked out, and so which names it may use.

use super::{Breeding, Owner, Settings, formulas::Stated};
use crate::{
    error::{Error, Result},
    formula::{Formula, Level, Name, Need, Own, Use, Within},
    model::{Field, SpeciesId, vocabulary::unclear},
};

#[derive(Clone, Copy, PartialEq)]
enum Whom {
    World,
    Cell,
    Animal(SpeciesId),
}

impl Whom {
    fn level(self) -> Level {
        match self {
            Self::World => Level::World,
            Self::Cell => Level::Cell,
            Self::Animal(_) => Level::Animal,
        }
    }
}

struct Context<'a> {
    settings: &'a Settings,
    owner: Owner,
    field: &'static str,
    formula: &'a Formula,
}

pub(super) fn check_all(settings: &Settings) -> Result<()> {
    settings.formulas().into_iter().try_for_each(|Stated { owner, field, formula }| {
        Context { settings, owner, field: field.name, formula }.check()
    })
}

/// It is checked as one more measure.
pub(super) fn check_question(settings: &Settings, formula: &Formula) -> Result<()> {
    let owner = Owner::Measure(settings.measures.len());
    Context { settings, owner, field: "formula", formula }.check()
}

fn refuse(message: String, help: impl Into<String>) -> Result<()> {
    Err(Error::new(message).help(help.into()))
}

impl Context<'_> {
    fn check(&self) -> Result<()> {
        let check =
            |it: &Use| self.check_use(it).map_err(|error| self.formula.blame(&it.part, error));
        self.formula.uses().iter().try_for_each(check)
    }

    fn whom(&self) -> Whom {
        let names = &self.settings.names;
        match (self.owner, self.field) {
            (_, "count" | "arrivals" | "diffuse" | "when" | "amount") => Whom::World,
            (Owner::Global(_) | Owner::Measure(_), _) => Whom::World,
            (_, "scatter_on") => Whom::Cell,
            (Owner::Species(id), "birth_chance")
                if self.settings[id].breeding != Breeding::Single =>
            {
                Whom::Cell
            }
            (Owner::Species(id), "infects") => {
                let victim = self.formula.key().rsplit('.').next();
                Whom::Animal(victim.and_then(|it| names.find_species(it)).unwrap_or(id))
            }
            (Owner::Species(id) | Owner::Attribute(id, _), _) => Whom::Animal(id),
            (Owner::Intervention(place), _) => {
                let removed = self.settings.interventions[place].remove;
                removed.and_then(|it| it.species()).map_or(Whom::Cell, Whom::Animal)
            }
            _ => Whom::Cell,
        }
    }

    fn check_use(&self, it: &Use) -> Result<()> {
        let whom = match it.within {
            Within::Formula => self.whom(),
            Within::Reach => Whom::World,
            Within::Cells => Whom::Cell,
            Within::Species(place) => Whom::Animal(SpeciesId(place as u8)),
        };
        let text = &self.formula.text()[it.part.clone()];
        match it.need {
            Need::Draw if matches!(self.owner, Owner::Measure(_)) => refuse(
                "a measure is only read out, and cannot draw".into(),
                "draw in a global or a layer, and read that; `neighbour` draws too",
            ),
            Need::Place if whom == Whom::World => refuse(
                "this needs a cell, but it is worked out for the whole world".into(),
                "put it inside a function over cells, as in mean(cells, around(grass))",
            ),
            Need::Herd(place) => self.check_order(Name::Species(place), text),
            Need::Name(name) => {
                self.check_role(name, it.within == Within::Formula, text)?;
                self.check_level(name, whom, text)?;
                self.check_order(name, text)?;
                if it.within == Within::Formula { self.check_newcomer(name, text) } else { Ok(()) }
            }
            Need::Draw | Need::Place => Ok(()),
        }
    }

    /// The names that only one key knows.
    fn check_role(&self, name: Name, is_outermost: bool, word: &str) -> Result<()> {
        let is_in = |field| is_outermost && self.field == field;
        let has_mate = self.owner.species().is_some_and(|id| self.settings[id].mate.is_given());
        let is_trait = |it: &super::Species| it.evolving().any(|feature| feature.key() == word);
        match (name, self.owner) {
            (Name::Turn | Name::Distance, _) if !is_in("prefers") => refuse(
                format!("`{word}` belongs to a choice of cell, so only `prefers` can read it"),
                "use it there, outside any function over animals or cells",
            ),
            (Name::Mate(_), _) if !is_in("born") => refuse(
                format!("only an attribute's `born` can read `{word}`"),
                "in `mate` itself, the names are the mate's own: write `age > 2`",
            ),
            (Name::Mate(_), _) if !has_mate => refuse(
                format!("`{word}` needs a mate"),
                "give the species a `mate`, as in mate = true",
            ),
            (Name::Measure(read), Owner::Measure(own)) if read >= own => refuse(
                format!("a measure reads only those above it, and `{word}` is not"),
                format!("move `{word}` above it"),
            ),
            (Name::Measure(_), Owner::Measure(_)) => Ok(()),
            (Name::Measure(_), _) => refuse(
                format!("`{word}` is a measure, which no rule can read"),
                format!("make it a global: under [globals], write {word} = {{ next = \"...\" }}"),
            ),
            (Name::Own(Own::Field(_)), _) => Ok(()),
            _ if self.settings.any_species(is_trait) => Err(unclear(word)),
            _ => Ok(()),
        }
    }

    fn check_level(&self, name: Name, whom: Whom, word: &str) -> Result<()> {
        match (whom, name) {
            (Whom::Animal(id), _) if self.has(id, name) => Ok(()),
            _ if name.level() <= whom.level().min(Level::Cell) => Ok(()),
            (_, Name::Species(_)) => refuse(
                format!(
                    "`{word}` is their number on a cell, but this is worked out for the whole world"
                ),
                format!(
                    "write count({word}) for all of them, or highest({word}, age) for the oldest"
                ),
            ),
            _ if name.level() == Level::Cell => refuse(
                format!("`{word}` belongs to a cell, but this is worked out for the whole world"),
                format!(
                    "write sum(cells, {word}) or mean(cells, {word}); a layer or an animal can read it alone"
                ),
            ),
            _ => self.refuse_animals_name(name, whom, word),
        }
    }

    fn refuse_animals_name(&self, name: Name, whom: Whom, word: &str) -> Result<()> {
        let names = &self.settings.names;
        let holder = self
            .owner
            .species()
            .into_iter()
            .chain(names.species_ids())
            .find(|&id| self.has(id, name));
        let of = holder.map_or("SPECIES", |id| names.of_species(id));
        let (mean, here) = (format!("write mean({of}, {word})"), format!("here({of}, {word})"));
        let misplaced =
            |this| format!("`{word}` belongs to an animal, but this is worked out for {this}");
        let alone = format!("a key such as {of}.cost can read it alone");
        match (whom, holder) {
            (Whom::Animal(id), None) => refuse(
                format!("{} have no `{word}` of their own", names.of_species(id)),
                "only a trait that `evolves` can be read; to share a number, make it a parameter",
            ),
            (Whom::Animal(id), _) => refuse(
                format!("{} have no `{word}`", names.of_species(id)),
                format!("{mean}, or {here} for those on its cell"),
            ),
            (Whom::Cell, _) => refuse(
                misplaced("a cell"),
                format!("{mean}, or {here} for those on the cell; {alone}"),
            ),
            (Whom::World, _) => refuse(misplaced("the whole world"), format!("{mean}; {alone}")),
        }
    }

    fn has(&self, id: SpeciesId, name: Name) -> bool {
        match name {
            Name::Own(Own::Field(place)) | Name::Mate(Own::Field(place)) => {
                Field::ALL[place].as_trait().is_none_or(|it| self.settings[id].does_evolve(it))
            }
            Name::Own(own) | Name::Mate(own) => self.settings.quantity(id, own).is_some(),
            _ => true,
        }
    }

    /// What makes the start reads only what is there before it.
    fn check_order(&self, name: Name, word: &str) -> Result<()> {
        let own = match (self.owner, self.field) {
            (Owner::Global(place), "start") => (0, place),
            (Owner::Layer(place), "start") => (1, place),
            (Owner::Zone(place), "where") => (2, place),
            (Owner::Grass, "density") => (3, 0),
            (Owner::Species(id), "count") => (4, id.index()),
            _ => return Ok(()),
        };
        let read = match name {
            Name::Global(place) => (0, place),
            Name::Layer(place) => (1, place),
            Name::Zone(place) => (2, place),
            Name::Grass | Name::Zombies => (3, 0),
            Name::Species(place) => (4, place),
            _ => return Ok(()),
        };
        match read < own {
            true => Ok(()),
            false => refuse(
                format!("`{word}` is not there yet when this is worked out"),
                "the start makes globals, layers, zones, grass and species, each in the order of the file",
            ),
        }
    }

    /// A newcomer gets its attributes in order, and then its energy.
    fn check_newcomer(&self, name: Name, word: &str) -> Result<()> {
        let is_early = match (self.owner, self.field, name) {
            (Owner::Attribute(_, own), "start", Name::Own(Own::Attribute { place, .. })) => {
                place >= own
            }
            (Owner::Attribute(..), "start", _) | (_, "energy", _) => name == Field::Energy.into(),
            _ => false,
        };
        match is_early {
            true => refuse(
                format!("a new animal has no `{word}` yet when this is worked out"),
                "it gets its cell, its age, its attributes in the order of the file, and then its energy",
            ),
            false => Ok(()),
        }
    }
}
