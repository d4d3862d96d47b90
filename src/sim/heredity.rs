//! What the young of single parents take after them.

use super::{founders::complete_attributes, litters::Young, prelude::*, tickets::Ticket};
use crate::model::{Animals, Field};

/// The young of the acting species' litters, in the order in which they get their ids.
pub(super) struct Brood<'a> {
    pub turn: &'a Turn<'a>,
    pub surroundings: &'a Surroundings<'a, 'a>,
    pub kind: SpeciesId,
    pub born: &'a [Ticket],
    /// For each row that has a litter, that of its mate. It is empty if no formula reads them.
    pub mates: &'a [u32],
}

impl Brood<'_> {
    /// With their cells, traits and attributes.
    pub fn young(&self) -> Animals {
        let (species, mut young) = (&self.turn.rules.settings[self.kind], Animals::default());
        young.cells = self.born.iter().map(|it| it.cell()).collect();
        for &(feature, drift) in &species.evolves.0 {
            young.set(feature.into(), self.mutated(feature, drift.0));
        }
        if !species.attributes.is_empty() && !young.is_empty() {
            self.give_attributes(&mut young);
        }
        young
    }

    fn each(&self) -> impl Iterator<Item = Young> {
        self.born.iter().map(|&ticket| ticket.into())
    }

    /// Each drifts from its parent's own value, or else from the setting of its own species.
    fn mutated(&self, feature: Trait, drift: f64) -> Vec<f64> {
        const { assert!(Trait::ALL.len() == 4, "a fifth trait needs draws of its own") };
        let (settings, key) = (&*self.turn.rules.settings, self.turn.dice.key(Purpose::Mutate));
        let parents = self.surroundings.herd(self.turn.id(), settings);
        let usual =
            (!self.turn.species().does_evolve(feature)).then(|| settings[self.kind].usual(feature));
        let mutate = |Young { parent, row, number, .. }| {
            let inherited = usual.unwrap_or_else(|| parents.number(Field::from(feature), row));
            let luck = key.varied(4 * number + feature as usize).unit(parent);
            (inherited + drift * (2.0 * luck - 1.0)).clamp(0.0, feature.greatest())
        };
        self.each().map(mutate).collect()
    }

    fn give_attributes(&self, young: &mut Animals) {
        let (turn, settings) = (self.turn, &*self.turn.rules.settings);
        let rows: Vec<u32> = self.each().map(|it| it.row as u32).collect();
        let addresses: Vec<u64> =
            self.each().map(|it| Key(it.parent).draw(it.number as u64)).collect();
        let mates: Vec<u32> =
            self.each().filter_map(|it| self.mates.get(it.row).copied()).collect();
        let (formulas, mut parents) =
            (self.surroundings.formulas(turn), self.surroundings.acting(turn).at_rows(&rows));
        (parents.addresses, parents.mates) = (&addresses, &mates);

        let herd = self.surroundings.herd(turn.id(), settings);
        let inherit = |place: usize| match &turn.species().attributes[place].born {
            born if born.is_given() => formulas.read(born, Whom::Animals(&parents)),
            _ => self.each().map(|it| herd.attribute(place)[it.row]).collect(),
        };
        let places = settings
            .attributes(self.kind)
            .iter()
            .map(|it| settings.names.of_animals(turn.id()).attribute(it));
        young.attributes = places.map(|place| place.map(inherit).unwrap_or_default()).collect();
        complete_attributes(&formulas, self.kind, young, &addresses);
    }
}
