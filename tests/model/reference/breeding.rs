//! "Breeding", in a species' turn, and the step "Births".

use super::{Animal, BIRTH_CHANCE, BREED_ENERGY, Ground, Thing, World};

/// What the first in the queue draws with.
const FIRST_QUEUED: u64 = 1 << 63;

/// The upper limit of each trait. The lower one is 0.
const LIMITS: [f64; 4] = [16.0, 32.0, 1.0, f64::INFINITY];

/// One of a litter. The fields are in the order of the queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Young {
    cell: usize,
    parent_id: u64,
    k: usize,
    parent_place: usize,
}

impl World {
    pub(super) fn breeding(&mut self, s: usize) {
        let species = &self.rules.species[s];
        if !species.breeds_singly {
            return;
        }
        let (kind, theirs) = (species.young, &self.rules.species[species.young]);
        let standing = self.amounts(Thing::Species(kind));
        let mut young = self.litters(s);
        young.retain(|one| {
            self.rules.is_open(Thing::Species(kind), one.cell)
                && !(theirs.one_per_cell && standing[one.cell] > 0)
        });
        if species.one_per_cell || theirs.one_per_cell {
            young.sort_by_key(|one| (one.cell, self.keys.crowd.varied(one.k).draw(one.parent_id)));
            young.dedup_by_key(|one| one.cell);
        }
        let mut born = vec![0; self.animals.len()];
        for one in &young {
            born[one.parent_place] += 1;
        }
        for (animal, b) in self.animals.iter_mut().zip(born) {
            animal.energy /= f64::from(b + 1);
        }
        young.sort();
        self.record(kind, "born", young.len());
        for one in young {
            self.enqueue(kind, &one);
        }
    }

    fn litters(&self, s: usize) -> Vec<Young> {
        let species = &self.rules.species[s];
        let standing = self.amounts(Thing::Species(s));
        let has_litter = |animal: &Animal| {
            animal.acts_for(s)
                && animal.energy >= animal.value(species, BREED_ENERGY)
                && animal.age >= species.breed_age
                && (animal.hunger == 0 || !species.fed_parents)
                && self.keys.breed.passes(animal.id, animal.value(species, BIRTH_CHANCE))
        };
        let mut young = Vec::new();
        for (parent_place, parent) in self.animals.iter().enumerate().filter(|a| has_litter(a.1)) {
            for k in 0..species.litter as usize {
                let cell = if species.one_per_cell {
                    let choices = self.choices(parent, &standing);
                    self.keys.nest.varied(k).pick(parent.id, &choices).map(|choice| choice.cell)
                } else {
                    Some(parent.cell)
                };
                young.extend(cell.map(|cell| Young {
                    cell,
                    parent_id: parent.id,
                    k,
                    parent_place,
                }));
            }
        }
        young
    }

    fn enqueue(&mut self, kind: usize, young: &Young) {
        let (parent, species) = (&self.animals[young.parent_place], &self.rules.species[kind]);
        let traits = std::array::from_fn(|n| {
            let u = self.keys.mutate.varied(4 * young.k + n).unit(parent.id);
            let drifted = parent.value(species, n) + species.drifts[n]? * (2.0 * u - 1.0);
            Some(drifted.clamp(0.0, LIMITS[n]))
        });
        self.animals.push(Animal {
            id: FIRST_QUEUED + self.queued,
            species: kind,
            cell: young.cell,
            energy: parent.energy,
            traits,
            is_newborn: true,
            ..Animal::default()
        });
        self.queued += 1;
    }

    pub(super) fn births(&mut self) {
        for s in 0..self.rules.species.len() {
            if !self.rules.species[s].breeds_singly {
                for cell in self.cells_with_a_birth(s) {
                    self.appear(s, cell).is_newborn = true;
                    self.record(s, "born", 1);
                }
            }
        }
        for animal in self.animals.iter_mut().filter(|animal| animal.id >= FIRST_QUEUED) {
            animal.id = self.next_id + (animal.id - FIRST_QUEUED);
        }
        self.next_id += std::mem::take(&mut self.queued);
    }

    fn cells_with_a_birth(&self, s: usize) -> Vec<usize> {
        let species = &self.rules.species[s];
        let parents = self.per_cell(|a| a.acts_for(s) && (a.hunger == 0 || !species.fed_parents));
        let animals = self.per_cell(|_| true);
        let mut cells = self.cells_of(Ground::Bare);
        cells.retain(|&cell| {
            self.rules.is_open(Thing::Species(s), cell)
                && animals[cell] == 0
                && self.sum_around(cell, &parents) as u64 == species.parents
                && self.keys.birth.varied(s).passes(cell as u64, species.traits[BIRTH_CHANCE])
        });
        cells
    }
}
