//! What was changed: between two starts, and in the course of a run.

use std::sync::Arc;

use super::words::{self, counted, listed};
use crate::{
    formats::{Overrides, Recipe, save::former_rules},
    model::{Edit, Intervention, Population, Scenario, Setting, Settings, TimedEdit},
    run::{Edits, Run},
};

/// What a run is called, and what it would be if nothing had been changed.
#[derive(Clone)]
pub(crate) struct Provenance {
    pub title: String,
    pub description: Option<String>,
    /// With the grid, the settings and the agents that its file gives.
    pub unchanged: Scenario,
    /// Clauses on how else a saved run's start may differ from that.
    doubts: Vec<String>,
}

impl Provenance {
    /// `start` is what the recipe built.
    pub fn of(recipe: &Recipe, start: &Scenario) -> Self {
        let Overrides { world, agents, rules, size, edges, settings, maps, .. } = &recipe.options;
        let has_options = rules.is_some() || agents.is_some() || size.is_some() || edges.is_some();
        let mut plain = recipe.clone();
        plain.options = Overrides { world: world.clone(), ..Overrides::default() };
        let is_saved_run = recipe.pick(|overrides| overrides.file.as_ref()).is_none();
        // A saved run has every option worked into its start, and of the scenario only the name.
        let bundled = is_saved_run.then(|| Recipe::bundled(start)).flatten();
        let is_changed =
            has_options || !settings.is_empty() || !maps.is_empty() || bundled.is_some();
        if is_saved_run && bundled.is_none() {
            let description = recipe.pick(|it| it.description.clone());
            return Self { description, ..Self::noted_in(recipe.title(), start) };
        }
        let plain = bundled.unwrap_or(plain);
        let unchanged = is_changed.then(|| plain.assemble(&mut Vec::new()).ok()).flatten();
        let written = unchanged.as_ref().unwrap_or(start);
        let is_as_described = plain.options.world.is_none() && world.is_none() && agents.is_none();
        Self {
            title: recipe.title(),
            description: plain.pick(|it| it.description.clone()).filter(|_| is_as_described),
            unchanged: Scenario {
                grid: written.grid,
                settings: Arc::clone(&written.settings),
                agents: Arc::clone(&written.agents),
                ..start.clone()
            },
            doubts: Vec::new(),
        }
    }

    /// For a start that is compared with no other.
    pub fn as_it_is(start: &Scenario) -> Self {
        let (title, unchanged) = (start.name.clone(), start.clone());
        Self { title, description: None, unchanged, doubts: Vec::new() }
    }

    /// From what a saved run has noted, since its files may be long gone.
    fn noted_in(title: String, start: &Scenario) -> Self {
        let (mut unchanged, mut doubts) = (start.clone(), Vec::new());
        for (key, value) in start.replaced.iter().flatten().rev() {
            if value.is_empty() || Arc::make_mut(&mut unchanged.settings).set(key, value).is_err() {
                doubts.push(format!("an option gave its {key}"));
            }
        }
        if start.replaced.is_none() {
            doubts.push(
                "it may differ from its scenario file, which this saved run does not tell".into(),
            );
        }
        Self { title, description: None, unchanged, doubts }
    }
}

/// A clause for each difference, such as `the grid is 88x78 wall, not 80x25 wrap`.
pub(crate) fn between(before: &Scenario, after: &Scenario) -> Vec<String> {
    let grid = |it: &Scenario| format!("{} {}", it.size(), it.edges());
    let mut clauses = Vec::from_iter(
        (before.grid != after.grid)
            .then(|| format!("the grid is {}, not {}", grid(after), grid(before))),
    );
    let [old, new] = &[before, after].map(|it| former_rules::without_idle(&it.settings));
    if old.names != new.names {
        clauses.push(other_names(old, new));
        return clauses;
    }
    let is_formula = |it: Population| {
        it.species().is_some_and(|id| old[id].count.formula().or(new[id].count.formula()).is_some())
    };
    let numbers = new.names.populations().filter(|&it| !is_formula(it)).filter_map(|population| {
        let [was, is] = [before, after].map(|it| number_at_start(it, population));
        (was != is).then(|| format!("{is} {} (not {was})", new.names.of(population)))
    });
    let numbers = Some(listed(numbers, "and")).filter(|it| !it.is_empty());
    let moved = (before.agents != after.agents).then(|| "its agents stand on other cells".into());
    clauses.extend(numbers.map(|numbers| format!("it starts with {numbers}")).or(moved));
    let is_worth_saying = |it: &Setting| match (it.field.name, it.owner.species()) {
        ("count", Some(id)) => is_formula(id.into()),
        _ => true,
    };
    let changed = new.all_with_entries().filter(is_worth_saying);
    let changed = changed.filter(|it| new.text(it) != old.text(it)).collect::<Vec<_>>();
    let has_entry = |whole: &Setting| {
        changed.iter().any(|it| it.entry.is_some() && it.key.starts_with(&whole.key))
    };
    let changed = changed.iter().filter(|it| it.entry.is_some() || !has_entry(it));
    clauses.extend(changed.map(|it| setting_change(new, it, &worded(old, it))));
    clauses
}

fn other_names(old: &Settings, new: &Settings) -> String {
    let only_in = |ours: &Settings, theirs: &Settings| {
        let theirs: Vec<_> = theirs.owners().into_iter().map(|it| theirs.name_of(it)).collect();
        let ours = ours.owners().into_iter().map(|it| ours.name_of(it));
        listed(ours.filter(|it| !theirs.contains(it)), "and")
    };
    match (only_in(new, old).as_str(), only_in(old, new).as_str()) {
        ("", "") => "what it names stands in another order".to_owned(),
        (added, "") => format!("it also has {added}"),
        ("", gone) => format!("it lacks {gone}"),
        (added, gone) => format!("it has {added} in place of {gone}"),
    }
}

/// How a start differs from its scenario as written.
pub(crate) fn at_start(provenance: &Provenance, start: &Scenario) -> Vec<String> {
    let world = Recipe::parts_of_title(&provenance.title).1.filter(|_| start.grass.is_some());
    let world = world.map(|name| format!("the grass is the world {name}"));
    let differences = between(&provenance.unchanged, start);
    world.into_iter().chain(differences).chain(provenance.doubts.clone()).collect()
}

/// A clause for each intervention that has been due up to the present, with the first such tick.
pub(crate) fn interventions(run: &Run) -> Vec<(u64, String)> {
    let mut settings = Settings::clone(&run.scenario().settings);
    let (mut due, mut from) = (vec![(u64::MAX, 0); settings.interventions.len()], 0);
    let mut count_up_to = |settings: &Settings, to: u64| {
        for (it, (first, times)) in
            settings.interventions.iter().zip(&mut due).filter(|it| !it.0.is_idle())
        {
            let Some(next) = it.next_from(from).filter(|&next| next <= to) else { continue };
            let last = it.until.0.map_or(to, |until| to.min(until.into()));
            (*first, *times) = (
                next.min(*first),
                *times + 1 + it.every.0.map_or(0, |it| (last - next) / u64::from(it)),
            );
        }
        from = to + 1;
    };
    for made in run.edits_made().iter() {
        if let Edit::Set(key, value) = &made.edit {
            count_up_to(&settings, made.tick);
            drop(settings.set(key, value));
        }
    }
    count_up_to(&settings, run.tick());
    let all = settings.each_intervention().zip(due);
    let clause = |((name, it), (first, times)): ((&String, &Intervention), (u64, u64))| {
        let verb = if it.when.is_given() { "was due, if its condition held" } else { "acted" };
        let again = if times > 1 {
            format!(", and {} more", counted(times - 1, "time"))
        } else {
            String::new()
        };
        (times > 0).then(|| (first, format!("the intervention {name} {verb}{again}")))
    };
    all.filter_map(clause).collect()
}

fn number_at_start(start: &Scenario, population: Population) -> usize {
    let placed = start.agents.iter().filter(|agent| agent.1 == population).count();
    placed + population.species().map_or(0, |id| start.settings[id].count.number() as usize)
}

/// A formula is set off from the words round it.
fn worded(settings: &Settings, setting: &Setting) -> String {
    match settings.formula(setting) {
        Some(formula) => format!("`{formula}`"),
        None => words::value(setting, &settings.text(setting)),
    }
}

fn setting_change(settings: &Settings, setting: &Setting, was: &str) -> String {
    format!("{} is {}, not {was}", words::subject(settings, setting), worded(settings, setting))
}

/// A clause for each edit up to the present, with its tick. Like edits in a row make one.
pub(crate) fn during(run: &Run) -> Vec<(u64, String)> {
    clauses(run.edits_made(), &run.scenario().settings)
}

/// The same, for the edits that lie ahead after a rewind.
pub(crate) fn ahead(run: &Run) -> Vec<(u64, String)> {
    clauses(run.edits_due(), run.view().settings())
}

fn clauses(all: Edits, before: &Settings) -> Vec<(u64, String)> {
    let (mut settings, all) = (before.clone(), Vec::from_iter(all));
    let groups = all.chunk_by(|a, b| a.tick == b.tick && are_alike(&a.edit, &b.edit));
    groups.filter_map(|group| Some((group[0].tick, edits(group, &mut settings)?))).collect()
}

fn are_alike(one: &Edit, other: &Edit) -> bool {
    match (one, other) {
        (Edit::PlaceAnimal(a, _), Edit::PlaceAnimal(b, _)) => a == b,
        (Edit::Set(a, _), Edit::Set(b, _)) => a == b,
        (Edit::PlaceZombie(_), Edit::PlaceZombie(_)) | (Edit::Mow(_), Edit::Mow(_)) => true,
        (Edit::Plant(_), Edit::Plant(_)) | (Edit::Erase(_), Edit::Erase(_)) => true,
        _ => false,
    }
}

/// `settings` follows the edits, so that the value before each is known.
fn edits(group: &[&TimedEdit], settings: &mut Settings) -> Option<String> {
    let number = group.len();
    Some(match &group.last()?.edit {
        Edit::Set(key, value) => {
            let setting = settings.find(key).ok()?;
            let was = worded(settings, &setting);
            settings.set(key, value).ok()?;
            (worded(settings, &setting) != was).then(|| setting_change(settings, &setting, &was))?
        }
        Edit::PlaceZombie(_) => format!("{number} added to the zombies"),
        Edit::PlaceAnimal(name, _) => format!("{number} added to the {name}"),
        Edit::Scatter(name, count) => format!("{count} added to the {name}, on random cells"),
        Edit::PlaceAnimals(name, cells) => format!("{} added to the {name}", cells.len()),
        Edit::SetGrass(cells) => format!("the grass set to {}", counted(cells.len(), "cell")),
        Edit::SetLayer(name, _) => format!("the layer {name} given new values"),
        Edit::Plant(_) => format!("{} of grass planted", counted(number, "cell")),
        Edit::Stamp(cells) => format!("a pattern of {} stamped", counted(cells.len(), "cell")),
        Edit::Mow(_) => {
            let cells = group.iter().flat_map(|it| it.edit.cells()).count();
            format!("{} of grass removed", counted(cells, "cell"))
        }
        Edit::Erase(_) => format!("{} erased", counted(number, "cell")),
        Edit::Clear(one, other) => format!("the cells from {one} to {other} cleared"),
        Edit::Remove(ids) => format!("{} removed", counted(ids.len(), "animal")),
        Edit::Update(updates) => format!("{} changed", counted(updates.len(), "animal")),
        Edit::Reseed(seed) => format!("the seed changed to {seed}"),
    })
}
