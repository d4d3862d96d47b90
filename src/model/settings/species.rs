//! All that can be said of a species.

use super::{
    named::{AnyOrNone, Attribute, NONE},
    section::section,
};
use crate::{
    formula::{Name, Need},
    grid::Directions,
    model::{
        Field, MAX_ANIMALS, Population, Quantity, SpeciesId,
        values::{
            Auto, Bite, Ceiling, Chance, Colour, Colours, Food, Interval, Jumps, LayerId, Letter,
            List, Maybe, Optional,
            OrFormula::{self, Plain},
            OwnOr, Real, Signed, Span, Table, Threshold, Whole,
        },
    },
};

const MAX_SPEED: u64 = 16;
const MAX_VISION: u64 = 32;

section! {
    /// With every default, an animal wanders for ever and does nothing else.
    struct Species {
        Start count: OrFormula<Whole<0, { MAX_ANIMALS as u32 }>> = Plain(Whole(0)), "Number at the start",
            "How many are scattered at the start";
        Live scatter_on: OrFormula<Maybe<Real>> = Plain(Maybe(None)), "Scattered on",
            "A weight for each cell, for all that are put down at random";
        Live energy: OrFormula<Span> = Plain(Span::default()), "Energy at first",
            "The energy of one that has no parent";
        Live colour: Auto<Colour> = Auto(None), "Colour",
            "Its colour on the field and in plots";
        Live colour_by: Option<Quantity> = None, "Shaded by",
            "A number of its own that shades it";
        Live colours: Colours = Colours::NONE, "Shades",
            "Its colours from a low `colour_by` to a high one; otherwise dark to its colour";
        Live colour_range: Auto<Interval> = Auto(None), "Shaded from and to",
            "The values of `colour_by` at the two ends of its shades";
        Live letter: Auto<Letter> = Auto(None), "Letter",
            "Its letter where the field is drawn as text";

        Live speed: OrFormula<Real<MAX_SPEED>> = Plain(Real(1.0)), "Speed",
            "Steps a tick; a fraction is the chance of one more";
        Live directions: Directions = Directions::ALL, "Directions",
            "How many of its neighbours it can step to";
        Live straight_chance: OrFormula<Chance> = Plain(Chance::NEVER), "Keeps straight on",
            "Chance that a step goes the same way as the last";
        Live vision: OrFormula<Real<MAX_VISION>> = Plain(Real(0.0)), "Vision",
            "Steps that it sees ahead; a fraction is the chance of one more";
        Live seeks: List<Population> = List::NONE, "Seeks",
            "What it steps towards, if it sees any";
        Live flees: List<Population> = List::NONE, "Flees",
            "What it steps away from, before all else";
        Live prefers: AnyOrNone = NONE, "Prefers",
            "A score for each cell that it could go to, of which it takes the best";
        Live jumps: Jumps = Jumps::None, "Jumps",
            "It goes to any cell that it sees, or to any in a straight line";
        Live one_per_cell: bool = false, "One to a cell",
            "It neither steps nor is born where one of its own stands";

        Live eats: Table<Food, OrFormula<Real>> = Table::NONE, "Eats",
            "Its foods, the favourite first, with the energy of a meal";
        Live bite: OrFormula<Bite> = Plain(Bite::ALL), "Bite",
            "The most that it takes of a layer, or the chance that it tries another food";
        Live shares_food: bool = false, "Shares its food",
            "All on a cell eat, and take all of that food there";
        Live leaves: Table<LayerId, OrFormula<Signed<true>>> = Table::NONE, "Leaves",
            "Layers, each with the amount that it adds to its cell in every tick";
        Live cost: OrFormula<Real, true> = Plain(Real(0.0)), "Cost of living",
            "Energy spent in every tick";
        Live step_cost: Real = Real(0.0), "Cost of a step",
            "Energy spent on every step";
        Live vision_cost: Real = Real(0.0), "Cost of vision",
            "Energy spent in every tick for each unit of vision";
        Live max_energy: OrFormula<Ceiling> = Plain(Ceiling::NEVER), "Most energy",
            "The most energy that it can store";

        Live starve_after: Threshold<1> = Threshold::NEVER, "Starves after",
            "Ticks without a meal that kill it";
        Live max_age: Threshold<1> = Threshold::NEVER, "Dies at the age",
            "The age, in ticks, at which it dies";
        Live death_chance: OrFormula<Chance> = Plain(Chance::NEVER), "Chance of death",
            "Chance of dying in any tick";
        Live pack_radius: Optional<0, { u32::MAX }> = Optional(None), "Company is within",
            "How many cells away one of its own is still company";
        Live max_lonely: Threshold<0> = Threshold::NEVER, "Bears solitude for",
            "Ticks that it survives without company";

        Live breeding: Breeding = Breeding::Single, "Way of breeding",
            "Whether young come from one parent, or appear between neighbours";
        Live birth_chance: OrFormula<Chance> = Plain(Chance::NEVER), "Chance of birth",
            "Chance of a birth, in each tick in which there could be one";
        Live fed_parents: bool = false, "Only the fed breed",
            "Only those that have just eaten are parents";
        Live parents: Whole<1, 8> = Whole(2), "Parents needed",
            "With neighbours: exactly this many round an empty cell give a birth";
        Live breed_energy: OrFormula<Real> = Plain(Real(0.0)), "Energy to breed",
            "The least energy that a parent has";
        Live breed_age: OrFormula<Whole<0, { u32::MAX }>> = Plain(Whole(0)), "Age to breed",
            "The least age of a parent";
        Live mate: AnyOrNone = NONE, "Mate",
            "It breeds only near another of its species for which this is true";
        Live mate_radius: Whole<0, { u32::MAX }> = Whole(0), "A mate is within",
            "How many cells away a mate may be";
        Live litter: OrFormula<Real<16, 1>> = Plain(Real(1.0)), "Litter",
            "Young at a birth, who share their parent's energy with it";
        Live young: OwnOr = OwnOr(None), "Its young are",
            "The species of its young";
        Live young_energy: OrFormula<Maybe<Real>> = Plain(Maybe(None)), "Energy of the young",
            "What each of the young gets and the parent pays, in place of a share";
        Live evolves: Table<Trait, Real> = Table::NONE, "Evolves",
            "Traits that the young inherit, with how far each may drift";

        Live arrivals: OrFormula<Real<{ u32::MAX as u64 }>> = Plain(Real(0.0)), "Arrivals",
            "How many arrive in every tick; a fraction is the chance of one more";
        Live arrive_above: Threshold<0> = Threshold::NEVER, "Arrives above",
            "With more than this of its first food, one arrives every tick";
        Live infects: Table<SpeciesId, OrFormula<Chance>> = Table::NONE, "Infects",
            "Species that turn into this one on meeting it, with the chance for each contact";
        Live becomes: Table<SpeciesId, OrFormula<Chance>> = Table::NONE, "Becomes",
            "Species that it turns into, with the chance in each tick";
    }
    with attributes: Vec<Attribute>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Breeding {
    /// One parent has a litter.
    Single,
    /// An empty cell with the right number of parents round it gets one.
    Neighbours,
}

/// A setting of which each animal may have its own value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// Steps a tick.
    Speed,
    /// Steps that it sees ahead.
    Vision,
    /// The chance of a litter.
    BirthChance,
    /// The energy that a litter needs.
    BreedEnergy,
}

impl Trait {
    pub(crate) const ALL: [Self; 4] =
        [Self::Speed, Self::Vision, Self::BirthChance, Self::BreedEnergy];

    /// Its name in a scenario file.
    pub fn key(self) -> &'static str {
        Field::from(self).name()
    }

    /// The least is 0.
    pub(crate) fn greatest(self) -> f64 {
        [MAX_SPEED as f64, MAX_VISION as f64, 1.0, f64::MAX][self as usize]
    }
}

impl Species {
    /// The value of those that have none of their own. It is NaN if that is a formula.
    pub(crate) fn usual(&self, feature: Trait) -> f64 {
        match feature {
            Trait::Speed => self.speed.number(),
            Trait::Vision => self.vision.number(),
            Trait::BirthChance => self.birth_chance.number(),
            Trait::BreedEnergy => self.breed_energy.number(),
        }
    }

    /// The traits that evolve, always in the same order.
    pub(crate) fn evolving(&self) -> impl Iterator<Item = Trait> + Clone {
        Trait::ALL.into_iter().filter(|&feature| self.does_evolve(feature))
    }

    pub(crate) fn does_evolve(&self, feature: Trait) -> bool {
        self.evolves.get(feature).is_some()
    }

    /// Whether any of them can have more than none of a trait.
    pub(crate) fn may_have(&self, feature: Trait) -> bool {
        self.usual(feature) != 0.0 || self.does_evolve(feature)
    }

    pub(crate) fn breeds(&self, how: Breeding) -> bool {
        let is_fertile = match how {
            Breeding::Single => self.may_have(Trait::BirthChance),
            Breeding::Neighbours => self.birth_chance.is_possible(),
        };
        self.breeding == how && is_fertile
    }

    pub(crate) fn breeds_between_neighbours(&self) -> bool {
        self.breeds(Breeding::Neighbours)
    }

    pub(crate) fn has_litters(&self) -> bool {
        self.breeds(Breeding::Single)
    }

    /// If it is meant to have litters, and yet none ever can.
    pub(crate) fn why_none_breeds(&self) -> Option<&'static str> {
        let is_too_late = self.max_age.0.is_some_and(|most| self.breed_age.number() >= most.into());
        let is_too_dear = self.breed_energy.number() > self.max_energy.number()
            && !self.does_evolve(Trait::BreedEnergy);
        let why = is_too_late.then_some("they die at max_age, and breed_age is no less");
        why.or(is_too_dear.then_some("breed_energy is above max_energy"))
            .filter(|_| self.has_litters())
    }

    pub(crate) fn counts_loneliness(&self) -> bool {
        self.company_radius().is_some()
    }

    pub(crate) fn can_arrive(&self) -> bool {
        self.attractant().is_some() || self.arrivals.is_possible()
    }

    pub(crate) fn does_jump(&self) -> bool {
        self.jumps != Jumps::None
    }

    pub(crate) fn eats_a_layer(&self) -> bool {
        self.eats.0.iter().any(|(food, _)| matches!(food, Food::Layer(_)))
    }

    pub(crate) fn has_changing_attributes(&self) -> bool {
        self.attributes.iter().any(|it| it.next.is_given())
    }

    /// Whether it matters to the young which mate their parent finds.
    pub(crate) fn reads_mates(&self) -> bool {
        let formulas = self.attributes.iter().filter_map(|it| it.born.formula());
        formulas.flat_map(|it| it.uses()).any(|it| matches!(it.need, Need::Name(Name::Mate(_))))
    }

    pub(crate) fn is_mortal(&self) -> bool {
        self.max_age.is_set() || self.death_chance.is_possible()
    }

    pub(crate) fn depends_on_age(&self) -> bool {
        self.max_age.is_set() || self.breed_age.is_possible()
    }

    /// Whether it turns others into its own species, or turns into another itself.
    pub(crate) fn changes_any(&self) -> bool {
        !(self.infects.0.is_empty() && self.becomes.0.is_empty())
    }

    /// Whether it seeks or flees anything.
    pub(crate) fn has_aims(&self) -> bool {
        !(self.seeks.0.is_empty() && self.flees.0.is_empty())
    }

    /// How far away company may be, if loneliness is counted at all.
    pub(crate) fn company_radius(&self) -> Option<u32> {
        self.pack_radius.0.or(self.max_lonely.is_set().then_some(1))
    }

    /// The food that draws newcomers in, and how much of it there must be more than.
    pub(crate) fn attractant(&self) -> Option<(Population, u32)> {
        Some((self.eats.0.first()?.0.population()?, self.arrive_above.0?))
    }

    pub(crate) fn spends_energy(&self) -> bool {
        self.cost.is_possible()
            || self.step_cost.0 + self.vision_cost.0 > 0.0
            || self.young_energy.is_possible()
    }

    pub(crate) fn gains_energy(&self) -> bool {
        self.energy.is_possible() || self.eats.0.iter().any(|(_, gain)| gain.is_possible())
    }
}
