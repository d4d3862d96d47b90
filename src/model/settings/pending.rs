//! What changes that are still to come could bring about.

use super::{Action, Owner, Settings};
use crate::model::{Edit, Population, Reversal};

/// The interventions after some tick, and the changes of settings that have yet to be undone.
pub(crate) struct PendingChanges<'a> {
    pub settings: &'a Settings,
    pub tick: u64,
    pub reversals: &'a [Reversal],
}

impl PendingChanges<'_> {
    fn actions(&self) -> impl Iterator<Item = Action<'_>> {
        let coming = self.settings.interventions.iter();
        let coming = coming.filter(|it| !it.is_idle() && it.next_from(self.tick + 1).is_some());
        coming.map(|it| it.action())
    }

    fn changed_keys(&self) -> impl Iterator<Item = &str> {
        let changes = self.actions().flat_map(|action| match action {
            Action::Set(changes) => changes,
            _ => &[],
        });
        let undone = self.reversals.iter().map(|reversal| reversal.key.as_str());
        changes.map(|(key, _)| key.as_str()).chain(undone)
    }

    /// Whether a world with no animals could be disturbed. One that `stays_bare` has no grass to
    /// lose.
    pub fn may_disturb(&self, stays_bare: bool) -> bool {
        let disturbs = |action| match action {
            Action::Remove(Population::Grass) => !stays_bare,
            action => matches!(action, Action::Add(_)),
        };
        let acts_without_animals = |key: &str| {
            key.starts_with("zombies.")
                || bears_on_grass(key)
                || has_field(key, &ARRIVAL)
                || self.feeds_formulas(key)
        };
        self.actions().any(disturbs) || self.changed_keys().any(acts_without_animals)
    }

    /// Whether there is any of a population, or these changes, the `edits` ahead and the rules could
    /// together bring some about. A formula counts as able to.
    pub fn may_appear(
        &self,
        wanted: Population,
        edits: &[&Edit],
        is_there: &dyn Fn(Population) -> bool,
    ) -> bool {
        let names = &self.settings.names;
        let is_added = |population| {
            self.actions().any(|action| action == Action::Add(population))
                || edits.iter().any(|edit| edit.may_add(names.of(population)))
        };
        let set = edits
            .iter()
            .filter_map(|it| if let Edit::Set(key, _) = it { Some(&**key) } else { None });
        let keys: Vec<&str> = self.changed_keys().chain(set).collect();
        let (mut possible, mut others): (Vec<_>, Vec<_>) =
            names.populations().partition(|&it| is_there(it) || is_added(it));
        while let Some(next) = others.iter().position(|&it| self.may_arise(it, &possible, &keys)) {
            possible.push(others.swap_remove(next));
        }
        possible.contains(&wanted)
    }

    /// Whether a rule could make a population from the `possible` ones, if `keys` may take any value.
    fn may_arise(&self, population: Population, possible: &[Population], keys: &[&str]) -> bool {
        let (settings, names) = (self.settings, &self.settings.names);
        let changes = |owner: Population, fields: &[&str]| {
            let mut own = keys.iter().filter(|key| key.split('.').next() == Some(names.of(owner)));
            own.any(|key| has_field(key, fields))
        };
        let Population::Species(id) = population else {
            return match population {
                Population::Grass => {
                    settings.grass.springs_up()
                        || changes(population, &["rule", "regrow_chance", "regrow_after"])
                }
                _ => {
                    possible.contains(&Population::Grass)
                        && (settings.zombies.rise_chance.is_possible()
                            || changes(population, &["rise_chance"]))
                }
            };
        };
        let is_source = |&source: &Population| {
            let Some(other) = source.species().map(|it| &settings[it]) else { return false };
            let breeds = other.has_litters() || changes(source, &["birth_chance", "breeding"]);
            breeds && (other.young.0 == Some(id) || changes(source, &["young"]))
                || other.becomes.get(id).is_some_and(|chance| chance.is_possible())
                || changes(source, &["becomes"])
        };
        let it = &settings[id];
        it.arrivals.is_possible()
            || it.attractant().is_some_and(|(food, _)| possible.contains(&food))
            || it.arrive_above.is_set() && changes(population, &["eats"])
            || changes(population, &["arrivals", "arrive_above"])
            || possible.iter().any(is_source)
    }

    /// Whether an intervention could bring back a population that is gone, whatever the rules do.
    pub fn may_revive(&self, gone: Population) -> bool {
        let sources = self.sources_of(gone);
        let revives = |key: &str| match gone {
            Population::Grass => bears_on_grass(key),
            _ => has_field(key, &ARRIVAL) || has_field(key, &["young", "becomes"]),
        };
        let appears = |source: &Population| match *source {
            Population::Species(id) => self.settings[id].arrivals.is_possible(),
            _ => false,
        };
        sources.iter().any(|&source| self.actions().any(|action| action == Action::Add(source)))
            || sources.iter().any(appears)
            || self.changed_keys().any(revives)
    }

    fn feeds_formulas(&self, key: &str) -> bool {
        let feeds =
            |owner| matches!(owner, Owner::Parameter(_) | Owner::Global(_) | Owner::Layer(_));
        self.settings.find(key).is_ok_and(|setting| feeds(setting.owner))
    }

    /// A population, and those that lead to it by birth, by a change, or by drawing it in.
    fn sources_of(&self, population: Population) -> Vec<Population> {
        let (settings, mut sources, mut done) = (self.settings, vec![population], 0);
        while let Some(&next) = sources.get(done) {
            done += 1;
            let Population::Species(id) = next else { continue };
            let parents = settings
                .each_species()
                .filter(|(_, other)| other.young.0 == Some(id) || other.becomes.get(id).is_some());
            let attractant = settings[id].attractant();
            for source in
                parents.map(|(id, _)| Population::Species(id)).chain(attractant.map(|b| b.0))
            {
                if !sources.contains(&source) {
                    sources.push(source);
                }
            }
        }
        sources
    }
}

const ARRIVAL: [&str; 4] = ["arrive_above", "eats", "arrivals", "scatter_on"];

fn has_field(key: &str, fields: &[&str]) -> bool {
    key.split('.').nth(1).is_some_and(|field| fields.contains(&field))
}

fn bears_on_grass(key: &str) -> bool {
    key.starts_with("grass.") || has_field(key, &["area", "closed_to"])
}
