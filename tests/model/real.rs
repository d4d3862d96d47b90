//! Builds and reads real runs, and translates between their terms and those of the reference.

use pasture::{Cell, Edges, Edit, EventColumn, Run, Scenario, Size, Update};
use toml::de::DeTable;

use crate::{
    cases::classic_tables,
    reference::{self, Agent, Quantity, Seen, Settings, Space, Start, State, Table},
    scenario_text,
};

pub fn bundled(name: &str) -> Scenario {
    Scenario::load(name).unwrap()
}

/// A torus with settings that are written `key=value key=value`.
pub fn torus(width: u64, height: u64, settings: &str) -> Scenario {
    with_settings(Scenario::new(Size::new(width, height).unwrap()), settings)
}

pub fn with_settings(scenario: Scenario, settings: &str) -> Scenario {
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.fold(scenario, |scenario, (key, value)| scenario.with_setting(key, value).unwrap())
}

pub fn from_toml(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

pub fn run_to(tick: u64, scenario: Scenario) -> Run {
    let mut run = Run::new(scenario).unwrap();
    run.seek(tick).unwrap();
    run
}

pub fn scenario(start: &Start) -> Scenario {
    let is_classic = start.tables == classic_tables();
    let mut scenario =
        if is_classic { classic(start) } else { from_toml(&scenario_text::toml(start)) };
    let (size, names) = (scenario.size(), species(&scenario));
    if let Some(grass) = &start.grass {
        scenario = scenario.with_grass(grass.iter().map(|&index| cell(size, index))).unwrap();
    }
    for &(kind, index) in &start.agents {
        let cell = cell(size, index);
        scenario = match kind {
            reference::Kind::Zombie => scenario.with_zombie(cell),
            reference::Kind::Animal(s) => scenario.with_animal(&names[s], cell),
        }
        .unwrap();
    }
    scenario.with_seed(start.seed)
}

/// Of a run at tick 0 that has no maps, data or listed agents.
pub fn start(run: &Run) -> Start {
    let (scenario, text) = (run.scenario(), run.scenario().to_toml());
    let file = DeTable::parse(&text).unwrap().into_inner();
    let mut tables = Vec::new();
    for name in scenario.species() {
        tables.push((Table::Species, name.to_owned()));
        let attributes = names_in(&file, &["species", name, "attributes"]).into_iter();
        tables.extend(attributes.map(|it| (Table::Attribute, format!("{name}.attributes.{it}"))));
    }
    for (table, heading) in [
        (Table::Parameter, "parameters"),
        (Table::Global, "globals"),
        (Table::Layer, "layers"),
        (Table::Zone, "zones"),
        (Table::Intervention, "interventions"),
        (Table::Measure, "measures"),
    ] {
        tables.extend(names_in(&file, &[heading]).into_iter().map(|name| (table, name)));
    }
    let keys = Settings::defaults(&tables).values.into_keys();
    let (size, wraps) = (scenario.size(), scenario.edges() == Edges::Wrap);
    Start {
        space: Space { width: size.width(), height: size.height(), wraps },
        seed: scenario.seed(),
        has_grass: run.count("grass").is_ok(),
        settings: keys.filter_map(|key| Some((key.clone(), run.setting(&key).ok()?))).collect(),
        tables,
        grass: file.contains_key("world").then(|| grass(run)),
        agents: Vec::new(),
    }
}

/// The keys of the table at that path, in the order of the file.
fn names_in(file: &DeTable, path: &[&str]) -> Vec<String> {
    let table = path.iter().try_fold(file, |table, &key| table.get(key)?.get_ref().as_table());
    let mut keys = Vec::from_iter(table.into_iter().flat_map(DeTable::keys));
    keys.sort_by_key(|key| key.span().start);
    keys.into_iter().map(|key| key.get_ref().to_string()).collect()
}

fn classic(Start { space, settings, .. }: &Start) -> Scenario {
    let edges = if space.wraps { Edges::Wrap } else { Edges::Wall };
    let plain = torus(space.width as u64, space.height as u64, "").with_edges(edges);
    settings.iter().fold(plain, |scenario, (key, value)| scenario.with_setting(key, value).unwrap())
}

pub fn edit(run: &mut Run, edit: &reference::Edit) -> pasture::Result<()> {
    use reference::{Edit as Given, Kind::*};
    let (size, names) = (run.scenario().size(), species(run.scenario()));
    run.edit(match *edit {
        Given::Place(Zombie, index) => Edit::PlaceZombie(cell(size, index)),
        Given::Place(Animal(s), index) => Edit::PlaceAnimal(names[s].clone(), cell(size, index)),
        Given::Plant(index) => Edit::Plant(cell(size, index)),
        Given::Erase(index) => Edit::Erase(cell(size, index)),
        Given::Scatter(s, amount) => Edit::Scatter(names[s].clone(), amount),
        Given::Remove(ref ids) => Edit::Remove(ids.clone()),
        Given::Update(ref all) => {
            Edit::Update(all.iter().map(|u| update(u, size, &names)).collect())
        }
        Given::SetLayer(ref name, ref values) => Edit::set_layer(name, values.clone()),
        Given::Set(ref key, ref value) => Edit::set(key, value),
        Given::Reseed(seed) => Edit::Reseed(seed),
    })
}

fn update(given: &reference::Update, size: Size, names: &[String]) -> Update {
    let mut update = Update::of(given.id);
    update = given.species.iter().fold(update, |update, &s| update.species(names[s].as_str()));
    update = given.cell.iter().fold(update, |update, &index| update.cell(cell(size, index)));
    update = given.energy.into_iter().fold(update, Update::energy);
    let setters = [Update::speed, Update::vision, Update::birth_chance, Update::breed_energy];
    for (value, set) in given.traits.into_iter().zip(setters) {
        update = value.into_iter().fold(update, set);
    }
    given.attributes.iter().fold(update, |update, (name, value)| update.attribute(name, *value))
}

pub fn state(run: &Run) -> State {
    let (size, species) = (run.scenario().size(), species(run.scenario()));
    let animals = run.animals().into_iter().map(|animal| Seen {
        id: animal.id,
        species: species.iter().position(|name| name == animal.species()).unwrap(),
        cell: index(size, animal.cell),
        age: animal.age.into(),
        hunger: animal.hunger.into(),
        loneliness: animal.loneliness.into(),
        energy: animal.energy,
        meal: animal.meal,
        traits: [animal.speed, animal.vision, animal.birth_chance, animal.breed_energy],
    });
    let (settings, totals) = (run.view().settings(), run.view().events());
    State {
        tick: run.tick(),
        grass: grass(run),
        zombies: zombies(run),
        animals: animals.collect(),
        events: EventColumn::all(settings)
            .map(|event| (event.name(settings), totals.get(event)))
            .collect(),
        species,
    }
}

/// In the order of the cells or the ids. NaN stands for no number.
pub fn numbers(run: &Run, quantity: &Quantity) -> Vec<f64> {
    match quantity {
        Quantity::Layer(name) => run.layer(name).unwrap().to_vec(),
        Quantity::Attribute(name) => {
            run.animals().iter().map(|animal| animal.attribute(name).unwrap_or(f64::NAN)).collect()
        }
        Quantity::Global(name) | Quantity::Measure(name) => vec![measure(run, name)],
    }
}

/// NaN if it is empty.
pub fn measure(run: &Run, formula: &str) -> f64 {
    run.measure(formula).unwrap().unwrap_or(f64::NAN)
}

pub fn species(scenario: &Scenario) -> Vec<String> {
    scenario.species().map(str::to_owned).collect()
}

pub fn grass(run: &Run) -> Vec<usize> {
    run.view().grass().cells().map(|cell| index(run.scenario().size(), cell)).collect()
}

pub fn zombies(run: &Run) -> Vec<usize> {
    run.view().zombies().cells().map(|cell| index(run.scenario().size(), cell)).collect()
}

pub fn agents(run: &Run) -> Vec<Agent> {
    state(run).agents()
}

pub fn count(run: &Run, name: &str) -> u64 {
    run.count(name).unwrap()
}

pub fn counts(run: &Run) -> [u64; 4] {
    ["grass", "sheep", "wolves", "zombies"].map(|name| count(run, name))
}

pub fn events(run: &Run) -> [u64; 9] {
    reference::CLASSIC_EVENTS.map(|name| count(run, name))
}

fn cell(size: Size, index: usize) -> Cell {
    Cell::new((index % size.width()) as u16, (index / size.width()) as u16)
}

fn index(size: Size, cell: Cell) -> usize {
    usize::from(cell.y) * size.width() + usize::from(cell.x)
}
