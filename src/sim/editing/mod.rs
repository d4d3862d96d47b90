//! What each edit does to the world.

mod updating;

use std::sync::{Arc, OnceLock};

use super::{
    founders::founders,
    herd::{Census, Herd, HerdStore, Newcomers},
    prelude::*,
    scattering::Scattering,
    spacing::check_spacing,
    zombies,
};
use crate::{
    error::{Error, Result},
    model::{Edit, Group, Settings, check_animal_limit, check_settings, check_zones, no_grass},
};

/// Changes the world at once, for an edit or an intervention.
pub(super) struct Editor<'a> {
    pub world: &'a mut World,
    pub store: &'a mut HerdStore,
    /// A copy, so that they can be read while the world is changed.
    pub rules: Rules,
    /// The tick's own keys. Taking them from here does not leave the tick to chance.
    pub dice: Dice,
}

impl<'a> Editor<'a> {
    pub fn new(world: &'a mut World, store: &'a mut HerdStore) -> Self {
        let Context { rules, dice, .. } = world.resource();
        Self { rules: rules.clone(), dice: Dice::new(dice.seed, dice.tick), world, store }
    }

    /// A refused edit changes nothing. What an edit adds or removes counts as no event.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        let events: Vec<_> = self.census().herds.iter().map(|herd| herd.events).collect();
        self.make(edit)?;
        let herds = &mut self.world.resource_mut::<Census>().into_inner().herds;
        herds.iter_mut().zip(events).for_each(|(herd, events)| herd.events = events);
        Ok(())
    }

    fn make(&mut self, edit: &Edit) -> Result<()> {
        edit.cells().try_for_each(|cell| self.rules.grid.size.check(cell))?;
        let needs_grass = matches!(
            edit,
            Edit::PlaceZombie(_) | Edit::Plant(_) | Edit::Stamp(_) | Edit::SetGrass(_)
        );
        match edit {
            _ if needs_grass && self.rules.settings.names.lacks_grass => return Err(no_grass()),
            Edit::PlaceAnimal(species, cell) => self.place(species, &[*cell])?,
            Edit::PlaceAnimals(species, cells) => self.place(species, cells)?,
            Edit::Scatter(species, count) => {
                let id = self.rules.settings.names.species_named(species)?;
                let count = usize::try_from(*count).unwrap_or(usize::MAX);
                self.check_room(count).and_then(|()| self.scatter(id, count, None))?;
            }
            Edit::Remove(ids) => updating::remove(self, ids)?,
            Edit::Update(updates) => updating::update(self, updates)?,
            Edit::PlaceZombie(cell) => {
                self.rules.check_open(Population::Zombies, *cell)?;
                zombies::place(self.world, *cell);
            }
            Edit::Plant(cell) => {
                self.rules.check_open(Population::Grass, *cell)?;
                self.plant(&[*cell]);
            }
            Edit::Stamp(cells) => self.plant(cells),
            Edit::Mow(cells) => self.mow(cells),
            Edit::SetGrass(cells) => self.set_grass(cells),
            Edit::Erase(cell) => self.clear(*cell, *cell),
            Edit::Clear(one, other) => self.clear(*one, *other),
            Edit::Set(key, value) => self.set(key, value)?,
            Edit::SetLayer(name, numbers) => self.set_layer(name, numbers)?,
            Edit::Reseed(seed) => {
                self.world.resource_mut::<Context>().dice = Dice::new(*seed, self.dice.tick);
            }
        }
        Ok(())
    }

    pub fn herd(&mut self, species: SpeciesId) -> Herd<'_> {
        self.store.refresh(self.world);
        self.store.herd(self.world, species)
    }

    /// The species and the row of each.
    pub fn find(&mut self, ids: &[u64]) -> Result<Vec<(SpeciesId, usize)>> {
        let unknown = |id| {
            Error::new(format!("no living animal has the id {id}"))
                .help("take the ids from the animals of the present tick")
        };
        let found = self.store.find(self.world, ids);
        found.into_iter().zip(ids).map(|(place, id)| place.ok_or_else(|| unknown(id))).collect()
    }

    fn census(&self) -> &Census {
        self.world.resource()
    }

    /// Fails if any formula that the job works out gives no number.
    pub fn with_formulas<T>(&mut self, job: impl FnOnce(&Formulas) -> T) -> Result<T> {
        self.store.refresh(self.world);
        let (stock, failure) = ((&*self.store, &*self.world), OnceLock::new());
        let ground = self.world.resource::<Ground>().into();
        let result = job(&Formulas::new((&self.rules, &self.dice), (ground, &stock), &failure));
        failure.into_inner().map_or(Ok(result), Err)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut settings = Settings::clone(&self.rules.settings);
        settings.change(key, value)?;
        check_settings(&settings, self.rules.grid.size).map(|()| self.adopt(settings))
    }

    /// For an intervention, whose changes were checked together before the run.
    pub fn set_as_planned(&mut self, key: &str, value: &str) -> Result<()> {
        let mut settings = Settings::clone(&self.rules.settings);
        settings.restore(key, value)?;
        check_zones(&settings, self.rules.grid.size).map(|()| self.adopt(settings))
    }

    pub fn adopt(&mut self, settings: Settings) {
        self.rules = Rules::new(self.rules.grid, Arc::new(settings), self.rules.terrain.clone());
        self.world.resource_mut::<Context>().rules = self.rules.clone();
        self.store.follow_settings(self.world);
        self.world.resource_mut::<Ground>().follow_settings(&self.rules, &self.dice);
    }

    fn set_layer(&mut self, name: &str, numbers: &[f64]) -> Result<()> {
        let (place, size) =
            (self.rules.settings.names.place_in(Group::Layers, name)?, self.rules.grid.size);
        if numbers.len() != size.cells() {
            return Err(Error::new(format!(
                "{} numbers do not fit a grid of {size}",
                numbers.len()
            ))
            .help("give one for each cell, row by row from the top left"));
        }
        let is_land = |cell: &Cell| self.rules.off_land().is_none_or(|it| !it.get(*cell));
        let odd = (0..size.cells()).filter(|&index| !numbers[index].is_finite());
        if let Some(cell) = odd.map(|index| size.cell_at(index)).find(is_land) {
            return Err(Error::new(format!(
                "the cell {cell} of {name} would have no finite number"
            ))
            .help("give every cell on the land a number"));
        }
        let numbers = numbers.iter().map(|number| number + 0.0).collect();
        self.world.resource_mut::<Ground>().layers[place] = self.rules.on_land(numbers);
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<()> {
        check_animal_limit(self.census().total().saturating_add(more))
    }

    fn place(&mut self, species: &str, cells: &[Cell]) -> Result<()> {
        let id = self.rules.settings.names.species_named(species)?;
        cells.iter().try_for_each(|&cell| self.rules.check_open(id.into(), cell))?;
        let rules = self.rules.clone();
        check_spacing(&rules, id, &mut cells.iter().copied(), &mut self.herd(id).cells())?;
        self.check_room(cells.len()).and_then(|()| self.add(id, cells.to_vec()))
    }

    /// Puts as many as are `wanted` on random cells, as far as there are any.
    pub fn scatter(&mut self, id: SpeciesId, wanted: usize, within: Option<&Plane>) -> Result<()> {
        if wanted == 0 {
            return Ok(());
        }
        let scattering =
            self.with_formulas(|it| Scattering::among_living(it, id, within).weighed(it, id))?;
        let (count, key) = (scattering.room_for(wanted), self.dice.key(Purpose::Add));
        match self.admit(id, count)? {
            true => self.add(id, scattering.cells(count, key, self.census().next_id)),
            false => Ok(()),
        }
    }

    pub fn add_on_each(&mut self, id: SpeciesId, cells: &Plane) -> Result<()> {
        if self.admit(id, cells.count())? { self.add(id, cells.to_list()) } else { Ok(()) }
    }

    /// Whether so many fit under the limit on animals. If not, they are turned away.
    fn admit(&mut self, species: SpeciesId, count: usize) -> Result<bool> {
        if count > self.census().room() {
            self.world.resource_mut::<Census>().turn_away(species, count, Event::Added);
            return Ok(false);
        }
        self.census().check_memory(species, count).map(|()| true)
    }

    fn add(&mut self, id: SpeciesId, cells: Vec<Cell>) -> Result<()> {
        let first_id = self.census().next_id;
        let animals = self.with_formulas(|formulas| founders(formulas, id, first_id, cells))?;
        self.store.add(self.world, &Newcomers::new(id, animals, Event::Added));
        Ok(())
    }

    pub fn remove(&mut self, species: SpeciesId, rows: &Selection) {
        self.store.record(self.world, species, rows, Event::Removed);
        self.store.remove(self.world, species, rows);
    }

    /// On those of the cells that are open to grass and hold no zombie.
    fn plant(&mut self, cells: &[Cell]) {
        let mut ground = self.world.resource_mut::<Ground>();
        for &cell in cells {
            if self.rules.is_open(cell, Population::Grass) && !ground.zombies().get(cell) {
                ground.set_grass(cell, true);
            }
        }
    }

    fn mow(&mut self, cells: &[Cell]) {
        let mut ground = self.world.resource_mut::<Ground>();
        cells.iter().for_each(|&cell| ground.set_grass(cell, false));
    }

    fn set_grass(&mut self, cells: &[Cell]) {
        let mut ground = self.world.resource_mut::<Ground>();
        let (mut wanted, mut lost) = (Plane::new(self.rules.grid.size), ground.grass().clone());
        cells.iter().for_each(|&cell| wanted.set(cell, true));
        lost.remove(&wanted);
        let obstacles =
            self.rules.closed_to(Population::Grass).into_iter().chain([ground.zombies()]);
        obstacles.for_each(|obstacle| wanted.remove(obstacle));
        ground.mow(&lost);
        ground.grow(&wanted);
    }

    fn clear(&mut self, one: Cell, other: Cell) {
        let (columns, rows) =
            (one.x.min(other.x)..=one.x.max(other.x), one.y.min(other.y)..=one.y.max(other.y));
        let cells = rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        zombies::remove(self.world, cells.clone());
        let mut ground = self.world.resource_mut::<Ground>();
        cells.for_each(|cell| ground.set_grass(cell, false));
        for id in self.census().species_ids() {
            let is_inside = |at: &Position| columns.contains(&at.0.x) && rows.contains(&at.0.y);
            let inside = Selection::of(self.herd(id).positions(), is_inside);
            self.remove(id, &inside);
        }
    }
}
