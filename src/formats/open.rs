//! From a name that a user gave to what it names: a file, standard input or a bundled item.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Agents, Contents, Layer, Recipe, RulesFile, Source, agents,
    bundled::Category,
    rules, save, scenario,
    world::{self, Pattern, rule_string},
};
use crate::{
    error::{Cause, Error, Note, Result, clipped},
    grid::LifeRule,
    model::{Chance, Record, Scenario},
};

/// What `START` may be.
pub(crate) enum Start {
    Scenario(String, Layer),
    World(Arc<Pattern>),
    Saved(Box<Record>),
}

impl Start {
    /// The recipe of its tick 0. A saved run takes no options.
    pub fn recipe(&self, options: Layer) -> Result<Recipe> {
        match self {
            Self::Scenario(name, base) => Ok(Recipe::named(name.clone(), base.clone(), options)),
            Self::World(_) if options.world.is_some() => {
                Err(Error::new("START and --world both name a world").help("give only one of them"))
            }
            Self::World(world) => {
                Recipe::unnamed(Layer { world: Some(Arc::clone(world)), ..options })
            }
            Self::Saved(record) => Ok(Recipe::of(&record.start)),
        }
    }
}

/// Opens files of every kind and gathers the notes on them.
///
/// Where a method takes a `folder`, a file there beats a bundled item of the same name. With no
/// folder, only bundled items are found.
#[derive(Default)]
pub(crate) struct Opener {
    /// Which symbols of a picture are grass.
    pub alive: Option<String>,
    pub notes: Vec<Note>,
    /// A path for each time that a file was read, so that no output replaces one.
    pub files: Vec<PathBuf>,
}

impl Opener {
    /// The working folder, such that joining a name to it adds nothing to the name.
    pub fn here() -> Option<&'static Path> {
        Some(Path::new(""))
    }

    fn remember(&mut self, name: &Path, folder: Option<&Path>) {
        self.files.extend(folder.map(|folder| folder.join(name)).filter(|path| is_file(path)));
    }

    pub fn start(&mut self, name: &Path, folder: Option<&Path>) -> Result<Start> {
        self.remember(name, folder);
        let source = match find(name, folder, &[Category::Scenario, Category::World])? {
            Contents::Text(source) => source,
            image => return self.world_in(&image).map(Start::World),
        };
        let file = folder.map(|folder| folder.join(name)).filter(|path| is_file(path));
        if save::resembles(&source) {
            Ok(Start::Saved(Box::new(save::read(&source)?)))
        } else if name.extension().is_some_and(|end| end == "toml") || scenario::resembles(&source)
        {
            let layer = scenario::read(source, file.as_deref().and_then(Path::parent), self)?;
            Ok(Start::Scenario(stem(name), layer))
        } else {
            self.read_world(&source).map(Start::World)
        }
    }

    /// A bundled scenario.
    pub fn scenario(&mut self, name: &str) -> Result<Layer> {
        scenario::read(find_text(Path::new(name), None, Category::Scenario)?, None, self)
    }

    pub fn world(&mut self, name: &Path, folder: Option<&Path>) -> Result<Arc<Pattern>> {
        self.remember(name, folder);
        self.world_in(&find(name, folder, &[Category::World])?)
    }

    pub fn world_in(&mut self, contents: &Contents) -> Result<Arc<Pattern>> {
        match contents {
            Contents::Text(source) => self.read_world(source),
            Contents::Image(image) => image.read(&mut self.notes).map(Arc::new),
        }
    }

    pub fn read_world(&mut self, source: &Source) -> Result<Arc<Pattern>> {
        refuse_documents(source, Category::World)?;
        let pattern = world::read(source, self.alive.as_deref(), &mut self.notes);
        let pattern = pattern.map_err(|error| explain(error, source, Category::World))?;
        self.notes.extend(
            pattern.rule.and_then(rule_string::golly_caveat).map(|it| it.about(&source.name)),
        );
        Ok(Arc::new(pattern))
    }

    /// Also takes a rule itself, such as `B36/S23` or `B3/S23:T30,20`.
    pub fn rules(&mut self, name: &Path, folder: Option<&Path>) -> Result<RulesFile> {
        self.remember(name, folder);
        let text = name.to_string_lossy();
        let missing = match find_text(name, folder, Category::Rules) {
            Ok(source) => return self.read_rules(&source),
            Err(missing) => missing,
        };
        let counts = text.trim_start_matches(['b', 'B', 's', 'S', '/']);
        let is_rule = text.len() > 1 && text.parse::<LifeRule>().is_ok()
            || counts.starts_with(|c: char| c.is_ascii_digit()) && name.extension().is_none();
        if !is_rule || folder.is_some_and(|folder| is_file(&folder.join(name))) {
            return Err(missing);
        }
        let typed = Source::new("the rule", text);
        let written = rule_string::read(&typed, &typed.text)?;
        Ok(RulesFile { rule: written.rule, grid: written.grid, rise_chance: Chance::NEVER })
    }

    pub(super) fn read_rules(&mut self, source: &Source) -> Result<RulesFile> {
        refuse_documents(source, Category::Rules)?;
        let rules = rules::read(source, &mut self.notes);
        let rules = rules.map_err(|error| explain(error, source, Category::Rules))?;
        self.notes.extend(rule_string::golly_caveat(rules.rule).map(|it| it.about(&source.name)));
        Ok(rules)
    }

    /// Adds a setting from the command line to some options. A zone's map is read from its file.
    pub fn assign(&mut self, options: &mut Layer, key: &str, value: &str) -> Result<()> {
        if key.split('.').skip(1).eq(["map"]) && value != "none" {
            options.maps.push((key.to_owned(), self.world(Path::new(value), Self::here())?));
        } else {
            options.settings.push((key.to_owned(), value.to_owned()));
        }
        Ok(())
    }

    pub fn agents(&mut self, name: &Path, folder: Option<&Path>) -> Result<Agents> {
        self.remember(name, folder);
        self.read_agents(find_text(name, folder, Category::Agents)?)
    }

    pub(super) fn read_agents(&mut self, source: Source) -> Result<Agents> {
        refuse_documents(&source, Category::Agents)?;
        agents::check(&source).map_err(|error| explain(error, &source, Category::Agents))?;
        Ok(Agents::File(Arc::new(source)))
    }
}

impl Scenario {
    /// Loads a scenario or a world, from a file or by its bundled name, as `pasture START` does.
    /// Of a saved run it gives the start. The seed is 0 unless the file names one. `-` is
    /// standard input. Notes on what was skipped or guessed are not reported; `pasture run` shows them.
    ///
    /// ```
    /// let meadow = pasture::Scenario::load("meadow")?;
    /// assert_eq!(meadow.size().to_string(), "80x25");
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        let mut opener = Opener::default();
        let recipe = opener.start(name.as_ref(), Opener::here())?.recipe(Layer::default())?;
        recipe.build(&mut opener.notes)
    }

    /// Reads the text of a scenario file. Files that it names are looked for in the working folder.
    ///
    /// ```
    /// let scenario = pasture::Scenario::from_toml(
    ///     "[species.mice]
    ///      count = 50
    ///      eats = ['grass']
    ///      starve_after = 5",
    /// )?;
    /// assert_eq!(pasture::Run::new(scenario)?.count("mice")?, 50);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        let (source, mut opener) = (Source::read("scenario", text.as_bytes())?, Opener::default());
        let layer = scenario::read(source, Opener::here(), &mut opener)?;
        Recipe::named("scenario".to_owned(), layer, Layer::default()).build(&mut opener.notes)
    }

    /// The text of a scenario file that gives the same run and needs no other file, as
    /// `pasture show` prints it.
    pub fn to_toml(&self) -> String {
        scenario::write(self, &Layer { seed: Some(self.seed), ..Layer::default() })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Pipes and devices count as files. A folder does not hide a bundled item of its name.
fn is_file(path: &Path) -> bool {
    match path.metadata() {
        Ok(found) => !found.is_dir(),
        Err(cause) => cause.kind() == io::ErrorKind::PermissionDenied,
    }
}

fn find_text(name: &Path, folder: Option<&Path>, category: Category) -> Result<Source> {
    find(name, folder, &[category])?.into_text()
}

fn find(name: &Path, folder: Option<&Path>, categories: &[Category]) -> Result<Contents> {
    let path = folder.map(|folder| folder.join(name));
    match &path {
        Some(path) if path == Path::new("-") => Contents::stdin(),
        Some(path) if is_file(path) => Contents::open(path),
        _ => {
            let bundled = categories.iter().find_map(|category| category.get(name.to_str()?));
            bundled
                .map(Contents::Text)
                .ok_or_else(|| not_found(path.as_deref().unwrap_or(name), categories))
        }
    }
}

fn not_found(path: &Path, categories: &[Category]) -> Error {
    if path.is_dir() {
        return Error::new(format!("{} is a folder", path.display()))
            .help("name a file in it")
            .caused_by(Cause::Io(io::ErrorKind::IsADirectory));
    }
    let kinds: Vec<String> = categories.iter().map(Category::to_string).collect();
    let error = Error::new(format!(
        "`{}` is not a file or a bundled name ({})",
        path.display(),
        kinds.join(" or ")
    ))
    .caused_by(Cause::Io(io::ErrorKind::NotFound))
    .help(match categories {
        [Category::Rules] => "give a file, a rule such as B36/S23, or a name from `pasture list`",
        _ => "check the path; `pasture list` shows what is bundled",
    });
    let elsewhere =
        Category::ALL.into_iter().find(|category| category.get(&path.to_string_lossy()).is_some());
    // `DryLife` is no slip for `life`, nor `glider-gun` for `glider`.
    let typed = clipped(&stem(path)).to_lowercase();
    let is_near = |name: &&str| {
        name.contains(&typed) || strsim::normalized_damerau_levenshtein(&typed, name) >= 0.75
    };
    let names = categories.iter().flat_map(|category| category.items()).map(|item| item.name);
    let error = error.suggest(&typed, names.filter(is_near));
    match elsewhere {
        Some(category) => error.help_first(&format!("it is bundled as {}", how_to_give(category))),
        None => error,
    }
}

fn how_to_give(category: Category) -> &'static str {
    match category {
        Category::Scenario => "a scenario: give it as START, with no option before it",
        Category::World => "a world: give it to --world, or Load World",
        Category::Rules => "a rules file: give it to --rules, or Load Rules",
        Category::Agents => "an agents file: give it to --agents, or Load Agents",
    }
}

/// Saved runs and scenarios could pass for titles and comments, so they are turned away first.
fn refuse_documents(source: &Source, wanted: Category) -> Result<()> {
    let is_rule_line = || rules::read(source, &mut Vec::new()).is_ok();
    let in_list = source.head().trim_start().strip_prefix('[').map(str::trim_start);
    let is_json = save::resembles(source)
        || in_list
            .and_then(|it| it.strip_prefix('{'))
            .is_some_and(|it| it.trim_start().starts_with('"'));
    let looks_like = if is_json && source.text.contains("\"pasture-run\"") {
        "a saved run"
    } else if is_json {
        let forms = match wanted {
            Category::Rules => rules::LAYOUT,
            Category::Agents => agents::LAYOUT,
            _ => world::FORMS,
        };
        return Err(source
            .error(format!("this is JSON, which --{wanted} does not take"))
            .help(forms));
    } else if scenario::resembles(source) && !(wanted == Category::Rules && is_rule_line()) {
        "a scenario file"
    } else {
        return Ok(());
    };
    let error =
        source.error(format!("this looks like {looks_like}, which --{wanted} does not take"));
    Err(error.help("give it as START, with no option before it"))
}

/// If a file that failed as one kind would do as another, says so.
fn explain(error: Error, source: &Source, wanted: Category) -> Error {
    // A guess is not worth a second pass over a huge file.
    const MAX_GUESSED_BYTES: usize = 4 << 20;
    let fits = |category: &Category| {
        let mut doubts = Vec::new();
        let is_read = match category {
            Category::Rules => rules::read(source, &mut doubts).is_ok(),
            Category::Agents => agents::resembles(source),
            _ => world::read(source, None, &mut doubts).is_ok(),
        };
        is_read && doubts.is_empty()
    };
    let others = [Category::Rules, Category::Agents, Category::World].into_iter();
    let mut others =
        others.filter(|&category| category != wanted && source.text.len() <= MAX_GUESSED_BYTES);
    match others.find(fits) {
        Some(category) => error.help_first(&format!("this looks like {}", how_to_give(category))),
        None => error,
    }
}
