use super::prelude::*;
use crate::{
    model::{Chance, Individual},
    sim::{
        herd::Id,
        tickets::{self, Ticket},
    },
};

/// One of a litter. Its ticket sorts in the order in which the young get their ids.
#[derive(Debug, Clone, Copy)]
struct Young {
    cell: Cell,
    parent: u64,
    /// Its parent's.
    row: usize,
    number: usize,
}

const LARGEST_LITTER: usize = 16;

impl From<Young> for Ticket {
    #[inline]
    fn from(young: Young) -> Self {
        Self::new(young.cell, young.parent, (young.row * LARGEST_LITTER + young.number) as u32)
    }
}

impl From<Ticket> for Young {
    #[inline]
    fn from(ticket: Ticket) -> Self {
        let holder = ticket.holder() as usize;
        let (row, number) = (holder / LARGEST_LITTER, holder % LARGEST_LITTER);
        Self { cell: ticket.cell(), parent: ticket.rank(), row, number }
    }
}

impl Turn<'_, '_> {
    /// A parent that is fit for it may have a litter, which shares its energy and takes after it.
    pub fn breed(&mut self) {
        if !self.species.breeds(Breeding::Single) {
            return;
        }
        let (parents, kind) = (self.parents(), self.species.young.0.unwrap_or(self.id));
        if parents.is_empty() {
            return;
        }
        let needs_room = self.species.one_per_cell || self.land.rules.settings[kind].one_per_cell;
        let young =
            if needs_room { self.spread_out(&parents, kind) } else { self.beside(parents, kind) };
        if let Some(young) = young {
            let young = tickets::sorted(self.land.rules.grid.size, young);
            let energies = self.share_energy(&young, !needs_room);
            self.give_birth(&young, &energies, kind);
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
        let needed = species.usual(Trait::BreedEnergy);
        if species.does_evolve(Trait::BreedEnergy) || needed > 0.0 && animals.energies.is_empty() {
            let needed = animals.values(Trait::BreedEnergy, species);
            parents = parents.filter(move |row| animals.energy(row) >= needed(row));
        } else if needed > 0.0 {
            parents.intersect(&Selection::of(animals.energies, move |energy| energy.0 >= needed));
        }
        if species.does_evolve(Trait::BirthChance) {
            let chance = animals.values(Trait::BirthChance, species);
            return parents.filter(move |row| key.passes(animals.ids[row].0, chance(row)));
        }
        let is_lucky = key.odds(Chance(species.usual(Trait::BirthChance)));
        parents.intersect(&Selection::of(animals.ids, move |id| is_lucky(id.0)));
        parents
    }

    /// Whole litters on their parents' cells. `None` if they would pass the limit on agents.
    fn beside(&mut self, mut parents: Selection, kind: SpeciesId) -> Option<Vec<Ticket>> {
        if let Some(closed) = self.land.rules.closed_to(kind) {
            parents.remove(&super::feeding::standing_on(closed, self.animals()));
        }
        let litter = self.species.litter.0 as usize;
        self.land.admits(kind, parents.len() * litter, Event::Born).then(|| {
            let young = self.young_of();
            let mut all = parents.map(move |row| young(row, 0).into());
            for number in 1..litter {
                all.extend(parents.rows().map(|row| Ticket::from(young(row, number))));
            }
            all
        })
    }

    /// One at most on each free cell that any picks.
    fn spread_out(&mut self, parents: &Selection, kind: SpeciesId) -> Option<Vec<Ticket>> {
        let (nest, crowd) = (self.land.dice.key(Purpose::Nest), self.land.dice.key(Purpose::Crowd));
        let (rules, ways, herds) = (self.land.rules, self.ways(), &self.land.herds);
        let own_kind = rules.settings[kind].one_per_cell.then(|| herds[kind].occupancy().cells());
        let pick = |young: Young| {
            let choices = ways.from(young.cell);
            let way = choices.nth(nest.varied(young.number).below(young.parent, choices.len()));
            (way.is_some()).then(|| Young { cell: rules.grid.step(young.cell, way), ..young })
        };
        let (young, litter) = (self.young_of(), self.species.litter.0 as usize);
        let hopefuls = parents
            .rows()
            .flat_map(|row| (0..litter).map(move |number| young(row, number)))
            .filter_map(|young| if self.species.one_per_cell { pick(young) } else { Some(young) })
            .filter(|it| {
                rules.is_open(it.cell, kind) && own_kind.is_none_or(|own| !own.get(it.cell))
            });

        let draw = |it: Young| crowd.varied(it.number).draw(it.parent);
        let born = luckiest(hopefuls.clone(), self.land.room(), draw).ok_or_else(|| {
            let mut cells = Plane::new(rules.grid.size);
            hopefuls.filter(|it| !cells.mark(it.cell, true)).count()
        });
        let count = born.as_ref().map_or_else(|&count| count, Vec::len);
        self.land.admits(kind, count, Event::Born).then_some(born.ok()).flatten()
    }

    /// Gives one of the young of the animal in a row, on that animal's cell.
    fn young_of(&self) -> impl Fn(usize, usize) -> Young + Copy + Sync {
        let Columns { places, ids, .. } = self.animals();
        move |row, number| Young { cell: places[row].0, parent: ids[row].0, row, number }
    }

    /// Leaves each parent with one share, and gives that of each of the young.
    fn share_energy(&mut self, young: &[Ticket], are_whole_litters: bool) -> Vec<f64> {
        let (adults, litter) = (self.adults, self.species.litter.0);
        let energies = self.herd().needs_mut(adults).energies;
        if energies.is_empty() {
            return Vec::new();
        }
        let rows = young.iter().map(|&it| Young::from(it).row);
        let shares: Vec<f64> = if are_whole_litters {
            rows.clone().map(|row| energies[row].0 / f64::from(litter + 1)).collect()
        } else {
            let mut sharers = vec![1u8; adults];
            rows.clone().for_each(|row| sharers[row] += 1);
            rows.clone().map(|row| energies[row].0 / f64::from(sharers[row])).collect()
        };
        rows.zip(&shares).for_each(|(row, &share)| energies[row].0 = share);
        shares
    }

    fn give_birth(&mut self, young: &[Ticket], energies: &[f64], kind: SpeciesId) {
        let traits = &self.inherited_traits(young, kind)[..];
        let first_id = Id::FIRST_TEMPORARY + self.land.ledger.unnamed;
        let make = move |nth: usize| Individual {
            id: first_id + nth as u64,
            cell: young.get(nth).copied().unwrap_or_default().cell(),
            energy: energies.get(nth).copied().unwrap_or_default(),
            traits: traits.get(nth).copied().unwrap_or_default(),
            ..Individual::default()
        };
        let parent = |nth: usize| Some(Young::from(young[nth]).parent);
        self.land.herds[kind].add_young(young.len(), make, parent);
        self.land.ledger.unnamed += young.len() as u64;
    }

    /// Each one's parent's, with a little drift. It is empty if none evolves.
    fn inherited_traits(&mut self, young: &[Ticket], kind: SpeciesId) -> Vec<[f64; 4]> {
        let (theirs, key) = (&self.land.rules.settings[kind], self.land.dice.key(Purpose::Mutate));
        let parents = self.animals();
        let inherit = |it: Young| {
            let traits = parents.traits.get(it.row).copied().unwrap_or_default().0;
            let mut traits =
                Individual { traits, ..Individual::default() }.traits_as(self.species, theirs);
            for &(feature, drift) in &theirs.evolves.0 {
                let luck = key.varied(4 * it.number + feature as usize).unit(it.parent);
                let value = traits[feature as usize] + drift.0 * (2.0 * luck - 1.0);
                traits[feature as usize] = value.clamp(0.0, feature.greatest());
            }
            traits
        };
        let young = if theirs.evolves.0.is_empty() { &[] } else { young };
        young.iter().map(|&it| inherit(it.into())).collect()
    }
}

/// The one with the lowest draw on each cell that any wants, unless those are more than `room`. The
/// losers are dropped on the way, since there may be many times more of them than memory holds.
fn luckiest(
    hopefuls: impl Iterator<Item = Young>,
    room: usize,
    draw: impl Fn(Young) -> u64,
) -> Option<Vec<Ticket>> {
    let drop_losers = |all: &mut Vec<Ticket>| {
        let draw = |&ticket: &Ticket| draw(ticket.into());
        all.sort_unstable_by(|a, b| a.cell().cmp(&b.cell()).then_with(|| draw(a).cmp(&draw(b))));
        all.dedup_by_key(|it| it.cell());
        (all.len() <= room).then_some(all.len())
    };
    let (mut kept, mut most) = (Vec::new(), 1 << 20);
    for young in hopefuls {
        if kept.len() >= most {
            most = most.max(2 * drop_losers(&mut kept)?);
        }
        kept.push(young.into());
    }
    drop_losers(&mut kept).map(|_| kept)
}
