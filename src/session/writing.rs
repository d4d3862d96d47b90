//! Writing a scenario's text: its slips, what may come next in it, and running it.

use std::ops::Range;

use super::{loading::MOST_NAMED, prelude::*};
use crate::{
    error::clipped,
    formats::{Source, StartFile, scenario},
    formula::function_usages,
    model::{Group, Names, built_in_words, classic},
};

/// What messages call the text.
const NAME: &str = "the scenario";

/// An error in a scenario's text, or a note on it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Slip {
    /// The line, counted from 1, and its characters, counted from 0. `None` if no part is to blame.
    pub place: Option<(usize, Range<usize>)>,
    /// It does not quote the line that has a `place`.
    pub error: Error,
    /// Whether it keeps the scenario from running.
    pub is_fatal: bool,
}

/// A word that may be written at some place.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The whole word.
    pub word: String,
    /// What it means, or what kind of thing it is.
    pub about: String,
}

impl Slip {
    /// For an error that came of [`Command::Rewrite`](super::Command::Rewrite).
    pub fn of(error: Error) -> Self {
        let excerpt = error.excerpt().filter(|it| it.file.as_deref() == Some(NAME));
        let place = excerpt.map(|it| (it.line_number, it.columns.clone()));
        let error = if place.is_some() { error.without_excerpt() } else { error };
        Self { place, error, is_fatal: true }
    }
}

impl Session {
    /// The scenario as the person wrote it, or as it is bundled. Where there is neither, or a bundled
    /// one has been changed, it is written out with the present settings.
    pub fn text(&self) -> Result<String> {
        let recipe = self.live.recipe_now();
        let written = self
            .live
            .own_text
            .as_deref()
            .or(recipe.text().filter(|_| !changes_scenario(&recipe.options)));
        written.map_or_else(|| self.scenario_text(), |text| Ok(text.to_owned()))
    }

    /// Whether settings or files have been laid over the scenario.
    #[cfg(feature = "browser")]
    pub(crate) fn is_changed(&self) -> bool {
        changes_scenario(&self.live.recipe_now().options)
    }

    /// Takes the start for the person's own work, which no file holds, perhaps with its text.
    pub(crate) fn adopt_start(&mut self, text: Option<&str>) {
        self.live.own_text = text.map(Arc::from).or(self.live.own_text.take());
        self.live.has_unsaved_start = true;
    }

    /// All that can be found without beginning the run.
    pub fn slips(&self, text: &str) -> Vec<Slip> {
        let mut opener = Opener::over(Arc::clone(&self.opener.reader));
        let built =
            recipe_of(text, NAME, &mut opener).and_then(|it| it.build(&mut opener.warnings));
        let notes = opener.warnings.into_iter().map(|it| Slip { is_fatal: false, ..Slip::of(it) });
        built.err().map(Slip::of).into_iter().chain(notes).collect()
    }

    /// The tables, the keys or the names that suit a cursor between two parts of a text.
    pub fn completions(&self, before: &str, after: &str) -> Vec<Completion> {
        let (above, line) = before.rsplit_once('\n').unwrap_or(("", before));
        let is_in_long_text =
            ["\"\"\"", "'''"].iter().any(|it| before.matches(it).count() % 2 == 1);
        let words = if line.contains('#') {
            Vec::new()
        } else if is_in_long_text || line.contains('=') {
            let others = format!("{above}\n{}", after.split_once('\n').map_or("", |it| it.1));
            names(scenario::declared_in(&others).as_ref().unwrap_or(self.live.settings()))
        } else if line.trim_start().starts_with('[') {
            tables()
        } else {
            let mut headers = above.lines().filter_map(|it| it.trim_start().strip_prefix('['));
            keys(headers.next_back().and_then(|it| it.split(']').next()))
        };
        let completion = |(word, about): (String, &str)| Completion { word, about: about.into() };
        words.into_iter().map(completion).collect()
    }

    pub(super) fn rewrite(&mut self, name: &str, text: &str) -> Result<()> {
        let before = self.run().present_scenario();
        let name = Some(name.trim()).filter(|it| !it.is_empty()).unwrap_or(&before.name);
        let recipe = recipe_of(text, &clipped(Recipe::parts_of_title(name).0), &mut self.opener)?;
        self.begin_scenario(recipe)?;
        self.adopt_start(Some(text));
        self.advise("The run has begun again.", Tip::Undo);
        self.say_differences(&before, MOST_NAMED);
        self.warn_of_input();
        Ok(())
    }
}

fn recipe_of(text: &str, name: &str, opener: &mut Opener) -> Result<Recipe> {
    let base = scenario::read(Source::read(NAME, text.as_bytes())?, Opener::here(), opener)?;
    StartFile::Scenario(name.to_owned(), base.into()).recipe(Overrides::default())
}

type Words = Vec<(String, &'static str)>;

fn tables() -> Words {
    let tables = Group::ALL.map(Group::table).into_iter().chain(["grass", "zombies", "attributes"]);
    tables.map(|table| (table.to_owned(), "")).collect()
}

fn keys(header: Option<&str>) -> Words {
    let sample = Settings::sample();
    let path: Vec<&str> = header.into_iter().flat_map(|it| it.split('.')).map(str::trim).collect();
    let is_meant = |owner: &Owner| match (owner, &path[..]) {
        (Owner::Top, []) | (Owner::Grass, ["grass"]) | (Owner::Zombies, ["zombies"]) => true,
        (Owner::Attribute(..), [.., "attributes", _]) => true,
        (Owner::Species(_), [name]) => classic::is_classic_name(name),
        (_, [table, _]) => owner.group().is_some_and(|it| it.0.table() == *table),
        _ => false,
    };
    let Some(owner) = sample.owners().into_iter().find(is_meant) else { return Vec::new() };
    let mut keys: Words =
        sample.of(owner).map(|it| (it.field.name.into(), it.field.meaning)).collect();
    let others: &[&str] = match owner {
        Owner::Top => &Names::TOP_KEYS,
        Owner::Species(_) => &["attributes"],
        _ => &[],
    };
    for &other in others {
        keys.extend(keys.iter().all(|key| key.0 != other).then(|| (other.to_owned(), "")));
    }
    keys
}

fn names(settings: &Settings) -> Words {
    let names = &settings.names;
    let of_group =
        |group: Group| names.of_group(group).iter().map(move |it| (it, group.singular()));
    let attributes = names.species_ids().flat_map(|id| settings.attributes(id));
    let declared = Group::ALL.into_iter().flat_map(of_group);
    let declared = declared.chain(attributes.map(|name| (name, "attribute")));
    let language = built_in_words().map(|word| (word, "")).chain(function_usages());
    let all = declared.map(|it| (it.0.as_str(), it.1)).chain(language.map(|it| (it.0, it.1)));
    all.map(|(word, about)| (word.to_owned(), about)).collect()
}

fn changes_scenario(options: &Overrides) -> bool {
    let Overrides { world, rules, agents, size, edges, settings, maps, .. } = options;
    let has_files = world.is_some() || rules.is_some() || agents.is_some() || !maps.is_empty();
    has_files || size.is_some() || edges.is_some() || !settings.is_empty()
}
