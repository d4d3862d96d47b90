use super::prelude::*;
use crate::{model::Individual, sim::herd::Id};

/// One of a litter. They sort in the order in which they get their ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Young {
    cell: Cell,
    parent: u64,
    number: u8,
    row: u32,
}

impl Turn<'_> {
    /// A parent that is fit for it may have a litter, which shares its energy and takes after it.
    pub fn breed(&mut self) {
        if !self.species.breeds(Breeding::Single) {
            return;
        }
        let (parents, kind) = (self.parents(), self.species.young.0.unwrap_or(self.id));
        let needs_room = self.species.one_per_cell || self.land.rules.settings[kind].one_per_cell;
        let young =
            if needs_room { self.spread_out(&parents, kind) } else { self.beside(parents, kind) };
        if let Some(mut young) = young {
            young.sort_unstable();
            self.share_energy(&young);
            self.give_birth(&young, kind);
        }
    }

    fn parents(&mut self) -> Selection {
        let (species, key, tick) =
            (self.species, self.land.dice.key(Purpose::Cub), self.land.dice.tick);
        let (animals, breed_age) = (self.animals(), species.breed_age.0);
        let mut parents = match species.fed_parents {
            true => Selection::of(animals.hungers, |hunger| hunger.0 == 0),
            false => Selection::all(self.adults),
        };
        if breed_age > 0 {
            parents.remove(&Selection::of(animals.ages, move |age| age.at(tick) < breed_age));
        }
        if species.may_have(Trait::BreedEnergy) {
            let needed = animals.values(Trait::BreedEnergy, species);
            parents = parents.filter(move |row| animals.energy(row) >= needed(row));
        }
        let chance = animals.values(Trait::BirthChance, species);
        parents.filter(move |row| key.passes(animals.ids[row].0, chance(row)))
    }

    /// Whole litters on their parents' cells. `None` if they would pass the limit on agents.
    fn beside(&mut self, mut parents: Selection, kind: SpeciesId) -> Option<Vec<Young>> {
        if let Some(closed) = self.land.rules.closed_to(kind) {
            parents.remove(&super::feeding::standing_on(closed, self.animals()));
        }
        let count = parents.len() * self.species.litter.0 as usize;
        self.land.admits(kind, count, Event::Born).then(|| self.litters(&parents).collect())
    }

    /// One at most on each free cell that any picks.
    fn spread_out(&mut self, parents: &Selection, kind: SpeciesId) -> Option<Vec<Young>> {
        let (nest, crowd) = (self.land.dice.key(Purpose::Nest), self.land.dice.key(Purpose::Crowd));
        let (rules, ways, herds) = (self.land.rules, self.ways(), &self.land.herds);
        let own_kind = rules.settings[kind].one_per_cell.then(|| &herds[kind].occupancy().cells);
        let pick = |young: Young| {
            let choices = ways.from(young.cell);
            let way =
                choices.nth(nest.varied(young.number.into()).below(young.parent, choices.len()));
            (way.is_some()).then(|| Young { cell: rules.grid.step(young.cell, way), ..young })
        };
        let hopefuls = self
            .litters(parents)
            .filter_map(|young| if self.species.one_per_cell { pick(young) } else { Some(young) })
            .filter(|it| {
                rules.is_open(it.cell, kind) && own_kind.is_none_or(|own| !own.get(it.cell))
            });

        let count =
            Occupancy::of(rules.grid.size, hopefuls.clone().map(|it| it.cell)).cells.count();
        let draw = |it: &Young| crowd.varied(it.number.into()).draw(it.parent);
        let born = (count <= self.land.room()).then(|| luckiest(hopefuls, count, draw));
        self.land.admits(kind, count, Event::Born).then_some(born).flatten()
    }

    fn litters(&self, parents: &Selection) -> impl Iterator<Item = Young> + Clone {
        let (animals, litter) = (self.animals(), self.species.litter.0 as u8);
        parents.rows().flat_map(move |row| {
            let (cell, parent) = (animals.places[row].0, animals.ids[row].0);
            (0..litter).map(move |number| Young { cell, parent, number, row: row as u32 })
        })
    }

    /// Leaves each parent with one share.
    fn share_energy(&mut self, young: &[Young]) {
        let adults = self.adults;
        let energies = self.herd().needs_mut(adults).energies;
        if energies.is_empty() {
            return;
        }
        let mut shares = vec![1u8; adults];
        young.iter().for_each(|it| shares[it.row as usize] += 1);
        for row in young.iter().map(|it| it.row as usize) {
            energies[row].0 /= f64::from(std::mem::replace(&mut shares[row], 1));
        }
    }

    fn give_birth(&mut self, young: &[Young], kind: SpeciesId) {
        let (theirs, key) = (&self.land.rules.settings[kind], self.land.dice.key(Purpose::Mutate));
        for it in young {
            let (parents, row) = (self.land.herds[self.id].living(), it.row as usize);
            let traits = parents.traits.get(row).copied().unwrap_or_default().0;
            let parent = Individual {
                id: it.parent,
                energy: parents.energy(row),
                traits,
                ..Individual::default()
            };
            let id = Id::FIRST_TEMPORARY + self.land.ledger.unnamed;
            let mut child =
                Individual { id, cell: it.cell, energy: parent.energy, ..Individual::default() };
            for &(feature, drift) in &theirs.evolves.0 {
                let inherited = parent.traits_as(self.species, theirs)[feature as usize];
                let luck =
                    key.varied(4 * usize::from(it.number) + feature as usize).unit(parent.id);
                let value = inherited + drift.0 * (2.0 * luck - 1.0);
                child.traits[feature as usize] = value.clamp(0.0, feature.greatest());
            }
            self.land.herds[kind].add(child, Event::Born, Some(parent.id));
            self.land.ledger.unnamed += 1;
        }
    }
}

/// The one with the lowest draw on each of the `cells` that they want. The losers are dropped on the
/// way, since there may be many times more of them than memory holds.
fn luckiest(
    hopefuls: impl Iterator<Item = Young>,
    cells: usize,
    draw: impl Fn(&Young) -> u64,
) -> Vec<Young> {
    let drop_losers = |all: &mut Vec<Young>| {
        all.sort_unstable_by(|a, b| a.cell.cmp(&b.cell).then_with(|| draw(a).cmp(&draw(b))));
        all.dedup_by_key(|it| it.cell);
    };
    let mut kept = Vec::new();
    for young in hopefuls {
        if kept.len() == 2 * cells {
            drop_losers(&mut kept);
        }
        kept.push(young);
    }
    drop_losers(&mut kept);
    kept
}
