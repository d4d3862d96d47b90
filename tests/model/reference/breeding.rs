//! "Breeding", in a species' turn, and the step "Births".

use super::{
    Animal, BIRTH_CHANCE, BREED_ENERGY, Ground, Key, Result, Thing, World,
    formula::{Reading, Subject},
};

/// What the first in the queue draws with.
const FIRST_QUEUED: u64 = 1 << 63;

/// The upper limit of each trait. The lower one is 0.
const LIMITS: [f64; 4] = [16.0, 32.0, 1.0, f64::INFINITY];

/// One of a litter. The fields are in the order of the queue, and parents are known by their places.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Young {
    cell: usize,
    parent: usize,
    k: usize,
    mate: Option<usize>,
}

impl World {
    pub(super) fn breeding(&mut self, s: usize) -> Result<()> {
        let species = &self.rules.clone().species[s];
        let is_barren =
            species.traits[BIRTH_CHANCE].is_zero() && species.drifts[BIRTH_CHANCE].is_none();
        if !species.breeding.is_single || is_barren {
            return Ok(());
        }
        let young = self.with_room(s, self.litters(s)?);
        let gifts = self.read_if_any(s, &species.breeding.young_energy)?;
        let mut animals = self.offspring(s, &young)?;
        let mut born = vec![0.0; self.animals.len()];
        for one in &young {
            born[one.parent] += 1.0;
        }
        for place in self.actors(s) {
            match &gifts {
                Some(gifts) => self.animals[place].energy -= born[place] * gifts[place],
                None => self.animals[place].energy /= born[place] + 1.0,
            }
        }
        for (animal, one) in animals.iter_mut().zip(&young) {
            let share = self.animals[one.parent].energy;
            animal.energy = gifts.as_ref().map_or(share, |gifts| gifts[one.parent]);
            animal.id = FIRST_QUEUED + self.queued;
            self.queued += 1;
        }
        self.record(species.breeding.young, "born", animals.len());
        self.join(animals);
        Ok(())
    }

    fn litters(&self, s: usize) -> Result<Vec<Young>> {
        let (species, breeding) = (&self.rules.species[s], &self.rules.species[s].breeding);
        let (energies, ages) = (self.read_trait(s, BREED_ENERGY)?, self.read(s, &breeding.age)?);
        let chances = self.read_trait(s, BIRTH_CHANCE)?;
        let suitors = self.read_if_any(s, &breeding.mate)?.map(|truths| self.suitors(s, &truths));
        let (sizes, standing) = (self.read(s, &breeding.litter)?, self.amounts(Thing::Species(s)));
        let mut young = Vec::new();
        for parent in self.actors(s) {
            let animal = &self.animals[parent];
            let is_ready = animal.energy >= energies[parent]
                && animal.age as f64 >= ages[parent]
                && (animal.hunger == 0 || !breeding.fed_parents)
                && self.keys.breed.passes(animal.id, chances[parent]);
            let mate = suitors.as_ref().filter(|_| is_ready).and_then(|all| self.mate(parent, all));
            if !is_ready || suitors.is_some() && mate.is_none() {
                continue;
            }
            for k in 0..self.keys.litter.round(animal.id, sizes[parent]) {
                let cell = if species.one_per_cell {
                    let choices = self.choices(animal, &standing);
                    self.keys.nest.varied(k).pick(animal.id, &choices).map(|choice| choice.cell)
                } else {
                    Some(animal.cell)
                };
                young.extend(cell.map(|cell| Young { cell, parent, k, mate }));
            }
        }
        Ok(young)
    }

    /// For each cell, the places of those for which `mate` is true.
    fn suitors(&self, s: usize, truths: &[f64]) -> Vec<Vec<usize>> {
        let mut suitors = vec![Vec::new(); self.space.cells()];
        for place in self.actors(s).into_iter().filter(|&place| truths[place] != 0.0) {
            suitors[self.animals[place].cell].push(place);
        }
        suitors
    }

    fn mate(&self, parent: usize, suitors: &[Vec<usize>]) -> Option<usize> {
        let Animal { id, species, cell, .. } = self.animals[parent];
        let cells =
            self.space.within(cell, self.rules.species[species].breeding.mate_radius as usize);
        let near = cells.flat_map(|cell| &suitors[cell]).copied().filter(|&place| place != parent);
        self.keys.mate.pick(id, &Vec::from_iter(near))
    }

    /// Those that are born, in the order of the queue.
    fn with_room(&self, s: usize, mut young: Vec<Young>) -> Vec<Young> {
        let kind = self.rules.species[s].breeding.young;
        let standing = self.amounts(Thing::Species(kind));
        young.retain(|one| self.may_enter(kind, one.cell, &standing));
        young.retain(|one| !self.squeezes(kind, self.animals[one.parent].cell, one.cell));
        if [s, kind].iter().any(|&either| self.rules.species[either].one_per_cell) {
            let luck =
                |one: &Young| self.keys.crowd.varied(one.k).draw(self.animals[one.parent].id);
            young.sort_by_key(|one| (one.cell, luck(one)));
            young.dedup_by_key(|one| one.cell);
        }
        young.sort();
        young
    }

    /// With their traits and attributes. Their ids are the addresses that they draw those with.
    fn offspring(&self, s: usize, young: &[Young]) -> Result<Vec<Animal>> {
        let kind = self.rules.species[s].breeding.young;
        let mut animals = Vec::from_iter(young.iter().map(|one| self.with_traits(kind, one)));
        let mut attributes = Vec::from_iter(&self.rules.species[s].attributes);
        attributes.retain(|attribute| self.rules.species[kind].has(&attribute.name));
        for attribute in attributes {
            let born = attribute.born.as_ref().map(|formula| Reading::new(self, formula));
            for (animal, one) in animals.iter_mut().zip(young) {
                let (parent, mate) =
                    (&self.animals[one.parent], one.mate.map(|it| &self.animals[it]));
                let value = match &born {
                    Some(born) => {
                        born.of(Subject { address: animal.id, mate, ..Subject::animal(parent) })?
                    }
                    None => parent.attributes[&attribute.name],
                };
                animal.attributes.insert(attribute.name.clone(), value);
            }
        }
        self.start_attributes(kind, &mut animals)?;
        Ok(animals)
    }

    fn with_traits(&self, kind: usize, young: &Young) -> Animal {
        let (parent, species) = (&self.animals[young.parent], &self.rules.species[kind]);
        let inherited = species.evolving(parent.traits);
        let traits = std::array::from_fn(|n| {
            let u = self.keys.mutate.varied(4 * young.k + n).unit(parent.id);
            Some((inherited[n]? + species.drifts[n]? * (2.0 * u - 1.0)).clamp(0.0, LIMITS[n]))
        });
        let id = Key(parent.id).draw(young.k as u64);
        Animal {
            id,
            species: kind,
            cell: young.cell,
            traits,
            is_newborn: true,
            ..Animal::default()
        }
    }

    pub(super) fn births(&mut self) -> Result<()> {
        for s in self.order_of_turns() {
            if !self.rules.species[s].breeding.is_single && !self.actors(s).is_empty() {
                let mut animals = self.newcomers(s, &self.cells_with_a_birth(s)?)?;
                animals.iter_mut().for_each(|animal| animal.is_newborn = true);
                self.record(s, "born", animals.len());
                self.join(animals);
            }
        }
        for animal in self.animals.iter_mut().filter(|animal| animal.id >= FIRST_QUEUED) {
            animal.id = self.next_id + (animal.id - FIRST_QUEUED);
        }
        self.next_id += std::mem::take(&mut self.queued);
        Ok(())
    }

    fn cells_with_a_birth(&self, s: usize) -> Result<Vec<usize>> {
        let breeding = &self.rules.species[s].breeding;
        let chances = self.read_cells(&self.rules.species[s].traits[BIRTH_CHANCE])?;
        let parents = self.per_cell(|a| a.acts_for(s) && (a.hunger == 0 || !breeding.fed_parents));
        let animals = self.per_cell(|_| true);
        let parents_round = |cell: usize| -> usize {
            let near = self.neighbours[cell].iter().filter(|&&it| !self.squeezes(s, it, cell));
            near.map(|&it| parents[it]).sum()
        };
        let mut cells = self.cells_of(Ground::Bare);
        cells.retain(|&cell| {
            self.rules.is_open(Thing::Species(s), cell)
                && animals[cell] == 0
                && parents_round(cell) as u64 == breeding.parents
                && self.keys.birth.varied(s).passes(cell as u64, chances[cell])
        });
        Ok(cells)
    }
}
