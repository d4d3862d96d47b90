//! All that can be read off a simulation between ticks.

use std::{borrow::Cow, sync::Arc};

use super::{
    Simulation,
    dice::Dice,
    ground::Ground,
    herd::{Calendar, Registers},
    resources::Ledger,
    roll::Roll,
    rules::Rules,
};
use crate::{
    grid::{Cell, Counters, Grid, Plane},
    model::{
        EventTotals, Individual, PendingChanges, Population, Settings, SpeciesId, Trait,
        columns::Measure,
    },
};

impl Simulation {
    fn rules(&self) -> &Rules {
        self.world.resource()
    }

    fn ground(&self) -> &Ground {
        self.world.resource()
    }

    fn calendar(&self) -> &Calendar {
        &self.world.resource::<Registers>().calendar
    }

    pub fn grid(&self) -> Grid {
        self.rules().grid
    }

    /// The seed of the coming draws, which an edit may have changed.
    pub fn seed(&self) -> u64 {
        self.world.resource::<Dice>().seed
    }

    pub fn next_id(&self) -> u64 {
        self.world.resource::<Ledger>().next_id
    }

    pub fn settings(&self) -> &Arc<Settings> {
        &self.rules().settings
    }

    pub fn pending_changes(&self) -> PendingChanges<'_> {
        self.settings().pending_changes(self.tick(), &self.world.resource::<Ledger>().reversals)
    }

    pub fn grass(&self) -> &Plane {
        self.ground().grass()
    }

    pub fn zombies(&self) -> &Plane {
        self.ground().zombies()
    }

    pub fn bare_times(&self) -> Cow<'_, Counters> {
        self.ground().bare_times()
    }

    /// The cells of each zone.
    pub fn zones(&self) -> &[Arc<Plane>] {
        &self.rules().zones
    }

    pub fn is_open(&self, cell: Cell, population: Population) -> bool {
        self.rules().is_open(cell, population)
    }

    pub fn has_animals(&self) -> bool {
        self.world.resource::<Registers>().total() > 0
    }

    /// In no meaningful order.
    pub fn animals(&self, species: SpeciesId) -> impl Iterator<Item = Individual> {
        let (herd, calendar) = (self.herd(species), self.calendar());
        (0..herd.len()).map(move |row| herd.get(row, calendar))
    }

    /// The living animal with this id.
    pub fn animal(&self, id: u64) -> Option<(SpeciesId, Individual)> {
        self.settings().names.species_ids().find_map(|species| {
            let herd = self.herd(species);
            let row = herd.ids.iter().position(|it| it.0 == id)?;
            Some((species, herd.get(row, self.calendar())))
        })
    }

    /// The animals of every species, by id.
    pub fn animals_by_id(&self) -> impl Iterator<Item = (SpeciesId, Individual)> {
        self.roll(&self.settings().names.species_ids().collect::<Vec<_>>()).into_animals()
    }

    pub fn roll(&self, wanted: &[SpeciesId]) -> Roll<'_> {
        let herds = self.settings().names.species_ids().map(|id| self.herd(id));
        Roll::new(herds.collect(), self.calendar(), wanted)
    }

    /// The cell of each animal, in no meaningful order.
    pub fn cells(&self, species: SpeciesId) -> impl Iterator<Item = Cell> {
        self.herd(species).places.iter().map(|place| place.0)
    }

    /// The animals and the zombies, in no meaningful order.
    pub fn agents(&self) -> impl Iterator<Item = (Cell, Population)> {
        let of_species = |id| self.cells(id).map(move |cell| (cell, Population::Species(id)));
        let zombies = self.zombies().cells().map(|cell| (cell, Population::Zombies));
        self.settings().names.species_ids().flat_map(of_species).chain(zombies)
    }

    pub fn events(&self) -> EventTotals {
        let Ledger { risen, bitten, .. } = *self.world.resource();
        let registers = self.world.resource::<Registers>().species.iter();
        EventTotals { species: registers.map(|register| register.events).collect(), risen, bitten }
    }

    pub fn count(&self, population: Population) -> u64 {
        (match population {
            Population::Grass => self.ground().grass_count(),
            Population::Species(id) => self.world.resource::<Registers>().species[id.index()].len(),
            Population::Zombies => self.ground().zombie_count(),
        }) as u64
    }

    /// `None` for the mean of no animals.
    pub fn measure(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Count(population) => Some(self.count(population) as f64),
            Measure::Mean(species, feature) => self.mean(species, feature),
            Measure::CountIn(zone, Population::Species(id)) => {
                let zone = &self.zones()[zone];
                Some(self.cells(id).filter(|&cell| zone.get(cell)).count() as f64)
            }
            Measure::CountIn(zone, _) => {
                let mut inside = self.grass().clone();
                inside.intersect(&self.zones()[zone]);
                Some(inside.count() as f64)
            }
        }
    }

    /// Adds whole numbers, since a sum of doubles would depend on the order of storage.
    fn mean(&self, species: SpeciesId, feature: Trait) -> Option<f64> {
        let herd = self.herd(species);
        let values = (0..herd.len()).map(herd.values(feature, &self.settings()[species]));
        let greatest = values.clone().reduce(f64::max)?;
        // A power of two that puts the greatest just below 2⁶³.
        let exponent = (greatest.to_bits() >> 52).max(63);
        let unit = f64::from_bits((exponent - 62) << 52);
        let sum: u128 = values.map(|value| (value / unit) as i64 as u128).sum();
        Some((sum / herd.len() as u128) as f64 * unit)
    }
}
