//! What each edit does to the world.

use std::{collections::HashMap, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemState};

use super::{
    dice::Dice,
    herd::{self, Reader, Registers, Selection},
    resources::{Ecosystem, Land},
    rules::Rules,
};
use crate::{
    error::{Error, Result},
    grid::{Cell, Plane, Size},
    model::{
        Edit, Event, Individual, MAX_AGENTS, Parts, Population, Settings, SpeciesId, Trait, Update,
        check_agent_limit, closed_error,
    },
};

/// Changes the world between ticks.
pub(super) struct Editor<'a> {
    pub world: &'a mut World,
    pub ecosystem: &'a mut SystemState<Ecosystem<'static, 'static>>,
}

impl Editor<'_> {
    pub fn settings(&self) -> Arc<Settings> {
        Arc::clone(&self.world.resource::<Rules>().settings)
    }

    pub fn size(&self) -> Size {
        self.world.resource::<Rules>().grid.size
    }

    pub fn tick(&self) -> u64 {
        self.world.resource::<Dice>().tick
    }

    /// Does between ticks what a system would.
    pub fn with_land<T>(&mut self, change: impl FnOnce(&mut Land) -> T) -> T {
        let mut ecosystem = self.ecosystem.get_mut(self.world).expect("every resource is there");
        let result = change(&mut ecosystem.open());
        herd::settle(self.world);
        result
    }

    /// Goes on under other settings.
    pub fn adopt(&mut self, settings: Arc<Settings>) {
        let grid = self.world.resource::<Rules>().grid;
        *self.world.resource_mut() = Rules::new(grid, settings);
        self.equip(Parts::default());
        self.with_land(|land| land.ground.follow_settings(land.rules, land.dice));
    }

    /// Gives each species the components that it needs, and all of them the `extra` ones.
    pub fn equip(&mut self, extra: Parts) {
        let had = Reader::parts(self.world).into_iter().map(|parts| parts.with(extra)).collect();
        for (parts, id) in self.world.resource::<Rules>().needed_parts(had).into_iter().zip(0..) {
            herd::equip(self.world, SpeciesId(id), parts);
        }
    }

    /// A refused edit changes nothing. What an edit adds or removes counts as no event.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        let registers = &self.world.resource::<Registers>().species;
        let events: Vec<_> = registers.iter().map(|register| register.events).collect();
        match edit {
            Edit::Set(key, value) => self.set(key, value)?,
            Edit::Reseed(seed) => *self.world.resource_mut() = Dice::new(*seed, self.tick()),
            Edit::Update(updates) => {
                self.equip_for(updates);
                self.with_land(|land| update(land, updates))?;
            }
            other => self.with_land(|land| change_land(land, other))?,
        }
        let registers = &mut self.world.resource_mut::<Registers>().into_inner().species;
        registers.iter_mut().zip(events).for_each(|(register, events)| register.events = events);
        Ok(())
    }

    /// An animal may bring any part with it into another species.
    fn equip_for(&mut self, updates: &[Update]) {
        let energy = updates.iter().any(|update| update.energy.is_some());
        let any_moves = updates.iter().any(|update| update.species.is_some());
        let brought = Reader::parts(self.world).into_iter().filter(|_| any_moves);
        let parts = brought.fold(Parts { energy, ..Parts::default() }, Parts::with);
        self.equip(Parts { traits: false, ..parts });
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut settings = Settings::clone(&self.settings());
        settings.change(key, value)?;
        settings.check(self.size())?;
        self.adopt(Arc::new(settings));
        Ok(())
    }
}

fn change_land(land: &mut Land, edit: &Edit) -> Result<()> {
    let names = &land.rules.settings.names;
    match edit {
        Edit::PlaceZombie(cell) => place(land, Population::Zombies, *cell),
        Edit::PlaceAnimal(species, cell) => {
            place(land, names.species_named(species)?.into(), *cell)
        }
        Edit::PlaceAnimals(species, cells) => place_all(land, names.species_named(species)?, cells),
        Edit::SetGrass(cells) => set_grass(land, cells),
        Edit::Plant(cell) => place(land, Population::Grass, *cell),
        Edit::Erase(cell) => clear(land, *cell, *cell),
        Edit::Stamp(cells) => stamp(land, cells),
        Edit::Clear(one, other) => clear(land, *one, *other),
        Edit::Scatter(species, count) => {
            let (id, count) =
                (names.species_named(species)?, usize::try_from(*count).unwrap_or(usize::MAX));
            check_room(land, count).map(|()| land.scatter(id, count, None))
        }
        Edit::Remove(ids) => {
            let mut gone: Vec<Selection> = names
                .species_ids()
                .map(|id| Selection::none(land.herds[id].living().len()))
                .collect();
            find(land, ids)?.into_iter().for_each(|(id, row)| gone[id.index()].set(row, true));
            land.herds
                .iter_mut()
                .zip(&gone)
                .for_each(|(herd, gone)| herd.remove(gone, Event::Removed));
            Ok(())
        }
        Edit::Set(..) | Edit::Reseed(_) | Edit::Update(_) => Ok(()),
    }
}

fn check_room(land: &Land, more: usize) -> Result<()> {
    check_agent_limit((MAX_AGENTS - land.room()).saturating_add(more))
}

fn check_open(land: &Land, population: Population, cell: Cell) -> Result<()> {
    land.rules.grid.size.check(cell)?;
    match land.rules.is_open(cell, population) {
        true => Ok(()),
        false => Err(closed_error(cell, land.rules.settings.names.of(population))),
    }
}

fn place(land: &mut Land, population: Population, cell: Cell) -> Result<()> {
    check_open(land, population, cell)?;
    check_room(land, usize::from(population != Population::Grass))?;
    match population {
        Population::Species(id) => land.place(id, [cell], Event::Added),
        _ if land.ground.zombies().get(cell) => {}
        cover => land.ground.put(cell, Some(cover)),
    }
    Ok(())
}

fn place_all(land: &mut Land, species: SpeciesId, cells: &[Cell]) -> Result<()> {
    cells.iter().try_for_each(|&cell| check_open(land, species.into(), cell))?;
    check_room(land, cells.len())?;
    land.place(species, cells.iter().copied(), Event::Added);
    Ok(())
}

fn set_grass(land: &mut Land, cells: &[Cell]) -> Result<()> {
    let size = land.rules.grid.size;
    cells.iter().try_for_each(|&cell| size.check(cell))?;
    let (mut wanted, mut lost) = (Plane::new(size), land.ground.grass().clone());
    cells.iter().for_each(|&cell| wanted.set(cell, true));
    lost.remove(&wanted);
    wanted.remove(land.ground.zombies());
    land.rules.closed_to(Population::Grass).into_iter().for_each(|closed| wanted.remove(closed));
    land.ground.mow(&lost);
    land.ground.grow(&wanted);
    Ok(())
}

fn stamp(land: &mut Land, cells: &[Cell]) -> Result<()> {
    cells.iter().try_for_each(|&cell| land.rules.grid.size.check(cell))?;
    for &cell in cells {
        if land.rules.is_open(cell, Population::Grass) && !land.ground.zombies().get(cell) {
            land.ground.put(cell, Some(Population::Grass));
        }
    }
    Ok(())
}

fn clear(land: &mut Land, one: Cell, other: Cell) -> Result<()> {
    [one, other].into_iter().try_for_each(|cell| land.rules.grid.size.check(cell))?;
    let (columns, rows) =
        (one.x.min(other.x)..=one.x.max(other.x), one.y.min(other.y)..=one.y.max(other.y));
    for y in rows.clone() {
        columns.clone().for_each(|x| land.ground.put(Cell::new(x, y), None));
    }
    for herd in land.herds.iter_mut() {
        let inside = Selection::of(herd.living().places, |place| {
            columns.contains(&place.0.x) && rows.contains(&place.0.y)
        });
        herd.remove(&inside, Event::Removed);
    }
    Ok(())
}

/// The species and row of each id.
fn find(land: &Land, ids: &[u64]) -> Result<Vec<(SpeciesId, usize)>> {
    let mut found = HashMap::with_capacity(ids.len());
    if let Some(twice) = ids.iter().find(|&&id| found.insert(id, None).is_some()) {
        return Err(Error::new(format!("the id {twice} is given twice")).help("give each once"));
    }
    for species in land.rules.settings.names.species_ids() {
        for (row, id) in land.herds[species].living().ids.iter().enumerate() {
            found.entry(id.0).and_modify(|place| *place = Some((species, row)));
        }
    }
    let place_of = |id: &u64| {
        found[id].ok_or_else(|| {
            Error::new(format!("no living animal has the id {id}"))
                .help("take the ids from the animals of the present tick")
        })
    };
    ids.iter().map(place_of).collect()
}

fn update(land: &mut Land, updates: &[Update]) -> Result<()> {
    let places = find(land, &updates.iter().map(|update| update.id).collect::<Vec<_>>())?;
    let check = |(update, &(species, row)): (&Update, _)| {
        let updated = updated(land, species, land.herds[species].get(row), update);
        updated.map_err(|error| error.about(format_args!("animal {}", update.id)))
    };
    let results = updates.iter().zip(&places).map(check).collect::<Result<Vec<_>>>()?;

    let (ids, mut movers) = (land.rules.settings.names.species_ids(), Vec::new());
    let mut gone: Vec<_> = ids.map(|id| Selection::none(land.herds[id].living().len())).collect();
    for ((from, row), (to, animal)) in places.into_iter().zip(results) {
        if from == to {
            land.herds[from].replace(row, &animal);
        } else {
            gone[from.index()].set(row, true);
            movers.push((to, animal));
        }
    }
    land.herds.iter_mut().zip(&gone).for_each(|(herd, gone)| herd.remove(gone, Event::Lost));
    movers.into_iter().for_each(|(to, animal)| land.herds[to].add(animal, Event::Gained, None));
    Ok(())
}

fn updated(
    land: &Land,
    from: SpeciesId,
    animal: Individual,
    update: &Update,
) -> Result<(SpeciesId, Individual)> {
    let settings = &land.rules.settings;
    let to = update.species.as_ref().map_or(Ok(from), |name| settings.names.species_named(name))?;
    let (cell, mut traits) =
        (update.cell.unwrap_or(animal.cell), animal.traits_as(&settings[from], &settings[to]));
    if to != from || update.cell.is_some() {
        check_open(land, to.into(), cell)?;
    }
    for (feature, value) in Trait::ALL.into_iter().zip(update.traits) {
        let Some(value) = value else { continue };
        if !settings[to].does_evolve(feature) {
            let (name, key) = (settings.names.of_species(to), feature.key());
            return Err(Error::new(format!("{name} have no {key} of their own"))
                .help(format!("give them `evolves = {{ {key} = 0 }}`, or set {name}.{key}")));
        }
        traits[feature as usize] = in_range(feature.key(), value, feature.greatest())?;
    }
    let energy = update.energy.map_or(Ok(animal.energy), |it| in_range("energy", it, f64::MAX))?;
    Ok((to, Individual { cell, energy, traits, ..animal }))
}

fn in_range(what: &str, value: f64, greatest: f64) -> Result<f64> {
    if (0.0..=greatest).contains(&value) {
        return Ok(value.abs());
    }
    let range =
        if greatest == f64::MAX { "from 0 up".to_owned() } else { format!("from 0 to {greatest}") };
    Err(Error::new(format!("{value} cannot be its {what}")).help(format!("give a number {range}")))
}
