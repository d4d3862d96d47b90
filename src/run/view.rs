//! A run at one tick, borrowed.

use std::sync::Arc;

use crate::{
    grid::{Cell, Grid, Plane},
    model::{Animal, EventTotals, Population, Settings, SpeciesId, columns::Measure},
    sim::{Herd, Simulation},
};

/// A run at one tick. It borrows the run and copies nothing, so a front end can read it in every
/// frame.
///
/// ```
/// use pasture::{Field, Run, Scenario};
///
/// let run = Run::new(Scenario::load("wolf-sheep")?)?;
/// let view = run.view();
/// let wolves = view.herd(view.settings().species_named("wolves")?);
/// assert!(wolves.cells().any(|cell| view.grass().get(cell)));
/// assert!(wolves.values(Field::Energy).all(|energy| energy >= 0.0));
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) simulation: &'a Simulation,
}

impl<'a> View<'a> {
    /// How many ticks have run.
    pub fn tick(self) -> u64 {
        self.simulation.tick()
    }

    /// The seed of the coming draws: the scenario's, unless an edit has changed it.
    pub fn seed(self) -> u64 {
        self.simulation.seed()
    }

    /// The id that the next new animal will get. The animals that an edit adds are numbered from it.
    pub fn next_id(self) -> u64 {
        self.simulation.next_id()
    }

    /// The last tick in which chance, an intervention or an edit had a say.
    pub fn calm_since(self) -> u64 {
        self.simulation.calm_since()
    }

    /// Whether the intervention at this place among the scenario's acted in this tick. One with a `when`
    /// is known to have done so only if the tick was run, and not if it was restored.
    pub fn has_acted(self, place: usize) -> bool {
        self.settings().interventions.get(place).is_some_and(|it| {
            let has_held = !it.when.is_given() || self.simulation.triggered().contains(&place);
            has_held && it.is_due(self.tick()) && !it.is_idle()
        })
    }

    /// The size and the edges.
    pub fn grid(self) -> Grid {
        self.simulation.rules().grid
    }

    /// The settings that hold now.
    pub fn settings(self) -> &'a Arc<Settings> {
        &self.simulation.rules().settings
    }

    /// The cells with grass.
    pub fn grass(self) -> &'a Plane {
        self.simulation.ground().grass()
    }

    /// The cells with a zombie.
    pub fn zombies(self) -> &'a Plane {
        self.simulation.ground().zombies()
    }

    /// The numbers of the layer at this place among [`Settings::layers`], row by row from the top left.
    /// They are NaN off the land.
    pub fn layer(self, place: usize) -> &'a [f64] {
        &self.simulation.ground().layers[place]
    }

    /// The cells that some map lacks, on which nothing stands or grows.
    pub fn off_land(self) -> Option<&'a Plane> {
        self.simulation.rules().off_land()
    }

    /// The cells of each zone, in the scenario's order.
    pub fn zones(self) -> &'a [Arc<Plane>] {
        &self.simulation.rules().zones
    }

    /// Whether no zone closes a cell to a population. The cell must be on the grid.
    pub fn is_open(self, cell: Cell, population: Population) -> bool {
        self.simulation.rules().is_open(cell, population)
    }

    /// The animals of one species.
    pub fn herd(self, species: SpeciesId) -> Herd<'a> {
        self.simulation.herd(species)
    }

    /// The animals of each species, in the scenario's order.
    pub fn herds(self) -> impl Iterator<Item = Herd<'a>> {
        self.settings().names.species_ids().map(move |species| self.herd(species))
    }

    /// Whether any animal lives.
    pub fn has_animals(self) -> bool {
        self.simulation.has_animals()
    }

    /// Whether a second copy of the run would be a burden.
    pub(crate) fn is_large(self) -> bool {
        let animals: u64 =
            self.settings().names.species_ids().map(|it| self.count(it.into())).sum();
        let cells = self.grid().size.cells();
        animals > 1 << 21
            || cells > 1 << 27
            || cells.saturating_mul(self.settings().layers().len()) > 1 << 24
    }

    /// The living animal with this id.
    pub fn animal(self, id: u64) -> Option<Animal> {
        self.herds().find_map(|herd| Some(herd.animal(herd.ids().position(|it| it == id)?)))
    }

    /// The cell of each animal and zombie, in no meaningful order.
    pub fn occupants(self) -> impl Iterator<Item = (Cell, Population)> {
        let of_herd = |herd: Herd<'a>| herd.cells().map(move |cell| (cell, herd.species().into()));
        let zombies = self.zombies().cells().map(|cell| (cell, Population::Zombies));
        self.herds().flat_map(of_herd).chain(zombies)
    }

    /// How often each event has happened since tick 0.
    pub fn events(self) -> EventTotals {
        self.simulation.events()
    }

    /// How many there are of a population.
    pub fn count(self, population: Population) -> u64 {
        self.simulation.count(population) as u64
    }

    /// The value of a column of `pasture run`. The mean of no animals is `None`, and so is a formula that
    /// gives no number, or anything of a zone, global or measure that does not exist.
    pub fn measure(self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Count(population) => Some(self.count(population) as f64),
            Measure::Mean(species, feature) => mean(self.herd(species).values(feature)),
            Measure::CountIn(zone, counted) => {
                Some(self.count_in(self.zones().get(zone)?, counted) as f64)
            }
            Measure::Global(place) => self.simulation.ground().globals.get(place).copied(),
            Measure::Formula(place) => {
                let measure = &self.settings().measures.get(place)?.formula;
                measure.formula().map_or(Some(measure.number()), |it| self.simulation.measure(it))
            }
        }
    }

    fn count_in(self, zone: &Plane, counted: Population) -> usize {
        let mut inside = match counted {
            Population::Species(id) => {
                return self.herd(id).cells().filter(|&it| zone.get(it)).count();
            }
            Population::Grass => self.grass().clone(),
            Population::Zombies => self.zombies().clone(),
        };
        inside.intersect(zone);
        inside.count()
    }
}

/// Adds whole numbers, since a sum of doubles would depend on the order of storage.
fn mean(values: impl ExactSizeIterator<Item = f64> + Clone) -> Option<f64> {
    let (greatest, count) = (values.clone().reduce(f64::max)?, values.len() as u128);
    // A power of two that puts the greatest just below 2⁶³.
    let exponent = (greatest.to_bits() >> 52).max(63);
    let unit = f64::from_bits((exponent - 62) << 52);
    let sum: u128 = values.map(|value| (value / unit) as i64 as u128).sum();
    Some((sum / count) as f64 * unit)
}
