//! From a name that a user gave to what it names: a file, standard input or a bundled item.

use std::{
    collections::BTreeMap,
    io::ErrorKind::{IsADirectory, NotFound},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Agents, Contents, Files, Overrides, Recipe, agents,
    bundled::Category,
    link,
    maps::SettingFile,
    prelude::*,
    rules, save, scenario,
    world::{
        self, Pattern, golly_caveat,
        rule_string::{self, RulesFile},
    },
    wrong_file_type::read_as,
};
use crate::{
    error::Cause,
    model::{Owner, SavedRun},
};

/// What `START` may be.
pub(crate) enum StartFile {
    Scenario(String, Box<Overrides>),
    World(Arc<Pattern>),
    Saved(Box<SavedRun>),
    Link(Box<Recipe>),
}

/// Opens files of every kind and gathers the notes on them.
///
/// Where a method takes a `folder`, a file there beats a bundled item of the same name. With no
/// folder, only bundled items are found.
pub(crate) struct Opener {
    pub reader: Arc<dyn Files>,
    /// Which symbols or numbers of a world are grass, whatever a scenario says.
    pub alive: Option<String>,
    pub warnings: Vec<Warning>,
    /// A path for each time that a file was read, so that no output replaces one.
    pub files: Vec<PathBuf>,
}

/// It finds only bundled items.
impl Default for Opener {
    fn default() -> Self {
        Self::over(Arc::new(BTreeMap::new()))
    }
}

impl Opener {
    pub fn over(reader: Arc<dyn Files>) -> Self {
        Self { reader, alive: None, warnings: Vec::new(), files: Vec::new() }
    }

    /// The working folder, such that joining a name to it adds nothing to the name.
    pub fn here() -> Option<&'static Path> {
        Some(Path::new(""))
    }

    /// A file, or else a bundled item of one of these categories.
    pub fn find(
        &mut self,
        name: &Path,
        folder: Option<&Path>,
        among: &[Category],
    ) -> Result<Contents> {
        let path = folder.map(|folder| folder.join(name));
        if let Some(path) = &path
            && (path == Path::new("-") || self.reader.length(path).is_ok())
        {
            return self.read(path);
        } else if let Some(bundled) = among.iter().find_map(|it| it.get(name.to_str()?)) {
            return Ok(Contents::Text(bundled));
        }
        let path = path.as_deref().unwrap_or(name);
        if self.reader.length(path).is_err_and(|cause| cause.kind() == IsADirectory) {
            let error = Error::new(format!("{} is a folder", path.display()));
            return Err(error.help("name a file in it").caused_by(Cause::Io(IsADirectory)));
        }
        let with_ending = path.with_extension("toml");
        match not_found(path, among) {
            error if self.reader.length(&with_ending).is_ok() => {
                Err(error.help(format!("did you mean `{}`?", with_ending.display())))
            }
            error => Err(error),
        }
    }

    /// A file, or standard input for `-`.
    pub fn read(&mut self, path: &Path) -> Result<Contents> {
        self.files.extend((path != Path::new("-")).then(|| path.to_owned()));
        Contents::open(&*self.reader, path)
    }

    fn file_in(&self, folder: Option<&Path>, name: &Path) -> Option<PathBuf> {
        Some(folder?.join(name)).filter(|path| self.reader.length(path).is_ok())
    }

    pub fn start(&mut self, name: &Path, folder: Option<&Path>) -> Result<StartFile> {
        let is_no_file = |_: &&str| folder.is_some() && self.file_in(folder, name).is_none();
        if let Some(fragment) = link::fragment(name).filter(is_no_file) {
            return link::read(fragment).map(|recipe| StartFile::Link(recipe.into()));
        }
        let is_toml = name.extension().is_some_and(|end| end == "toml");
        match self.find(name, folder, &[Category::Scenario, Category::World])? {
            Contents::Text(source) if save::resembles(&source) => {
                Ok(StartFile::Saved(Box::new(save::read(&source)?)))
            }
            Contents::Text(source) if is_toml || scenario::resembles(&source) => {
                let file = self.file_in(folder, name);
                let folder = file.as_deref().and_then(Path::parent);
                Ok(StartFile::Scenario(stem(name), scenario::read(source, folder, self)?.into()))
            }
            world => self.world_in(&world, None).map(StartFile::World),
        }
    }

    /// A bundled scenario.
    pub fn scenario(&mut self, name: &str) -> Result<Overrides> {
        let source = self.find(Path::new(name), None, &[Category::Scenario])?.into_text()?;
        scenario::read(source, None, self)
    }

    /// The text of a scenario file, as if it were in the working folder.
    pub fn scenario_text(&mut self, text: &str) -> Result<StartFile> {
        let source = Source::read("scenario", text.as_bytes())?;
        Ok(StartFile::Scenario(
            source.name.clone(),
            scenario::read(source, Self::here(), self)?.into(),
        ))
    }

    pub fn world(&mut self, name: &Path, folder: Option<&Path>) -> Result<Arc<Pattern>> {
        let contents = self.find(name, folder, &[Category::World])?;
        self.world_in(&contents, None)
    }

    /// A world in place of that of a scenario, which says what is `alive` in files.
    pub fn other_world(&mut self, name: &Path, alive: Option<&str>) -> Result<Arc<Pattern>> {
        let contents = self.find(name, Self::here(), &[Category::World])?;
        self.world_in(&contents, alive.filter(|_| self.file_in(Self::here(), name).is_some()))
    }

    pub fn world_in(&mut self, contents: &Contents, alive: Option<&str>) -> Result<Arc<Pattern>> {
        let (alive, warnings) = (self.alive.as_deref().or(alive), &mut self.warnings);
        let pattern = match contents {
            Contents::Image(name, bytes) => world::read_image(name, bytes, alive, warnings)?,
            Contents::Text(source) => {
                read_as(Category::World, source, || world::read(source, alive, warnings))?
            }
        };
        warnings.extend(pattern.rule.and_then(golly_caveat).map(|it| it.about(&pattern.name)));
        Ok(Arc::new(pattern))
    }

    /// Also takes a rule itself, such as `B36/S23` or `B3/S23:T30,20`.
    pub fn rules(&mut self, name: &Path, folder: Option<&Path>) -> Result<RulesFile> {
        let typed = Source::new("the rule", name.to_string_lossy());
        let counts = typed.text.trim_start_matches(['b', 'B', 's', 'S', '/']);
        let is_rule = typed.text.len() > 1 && typed.text.parse::<LifeRule>().is_ok()
            || counts.starts_with(|c: char| c.is_ascii_digit()) && name.extension().is_none();
        match self.find(name, folder, &[Category::Rules]) {
            Err(_) if is_rule && self.file_in(folder, name).is_none() => {
                rule_string::read(&typed, &typed.text)
            }
            found => self.read_rules(&found?.into_text()?),
        }
    }

    pub(super) fn read_rules(&mut self, source: &Source) -> Result<RulesFile> {
        let rules = read_as(Category::Rules, source, || rules::read(source, &mut self.warnings))?;
        self.warnings.extend(golly_caveat(rules.rule).map(|it| it.about(&source.name)));
        Ok(rules)
    }

    /// Adds a setting from the command line to the options of a scenario that has `settings`. A file
    /// is read, and takes the place of whatever gave its owner cells or numbers before.
    pub fn assign(
        &mut self,
        options: &mut Overrides,
        settings: &Settings,
        (key, value): (&str, &str),
    ) -> Result<()> {
        options.maps.retain(|map| map.0 != key);
        let is_none = value.is_empty() || value.eq_ignore_ascii_case("none");
        let Some(setting) = settings.find(key).ok().filter(|it| it.is_map() && !is_none) else {
            options.settings.push((key.to_owned(), value.to_owned()));
            return Ok(());
        };
        let contents = self.find(Path::new(value), Self::here(), bundled_for(setting.owner))?;
        let file = SettingFile::of(setting.owner, contents, &mut self.warnings)?;
        options.maps.push((key.to_owned(), file));
        let replaced: &[(&str, &str)] = match setting.owner {
            Owner::Zone(_) => &[("area", "none"), ("where", "none")],
            Owner::Global(_) => &[("start", "0"), ("next", "none")],
            _ => &[("start", "0")],
        };
        let owner = settings.name_of(setting.owner);
        options
            .settings
            .extend(replaced.iter().map(|it| (format!("{owner}.{}", it.0), it.1.into())));
        Ok(())
    }

    pub fn agents(&mut self, name: &Path, folder: Option<&Path>) -> Result<Agents> {
        let source = self.find(name, folder, &[Category::Agents])?.into_text()?;
        self.read_agents(source)
    }

    pub(super) fn read_agents(&mut self, source: Source) -> Result<Agents> {
        read_as(Category::Agents, &source, || agents::check(&source))?;
        Ok(Agents::File(Arc::new(source)))
    }
}

/// What may be named in place of the file of a setting.
pub(super) fn bundled_for(owner: Owner) -> &'static [Category] {
    if let Owner::Zone(_) = owner { &[Category::World] } else { &[] }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn not_found(path: &Path, categories: &[Category]) -> Error {
    if categories.is_empty() {
        let error = Error::new(format!("`{}` is not a file", path.display()));
        return error.help("check the path").caused_by(Cause::Io(NotFound));
    }
    let kinds: Vec<String> = categories.iter().map(Category::to_string).collect();
    let message = format!("`{}` is not a file or a bundled name", path.display());
    let error = Error::new(format!("{message} ({})", kinds.join(" or ")));
    let error = error.help(match categories {
        [Category::Rules] => {
            phrase!["give a file, a rule such as B36/S23, or a name from ", Hint::BundledRules]
        }
        _ => phrase!["check the path; ", Hint::BundledList, " what is bundled"],
    });
    // `DryLife` is no slip for `life`, nor `glider-gun` for `glider`.
    let typed = clipped(&stem(path)).to_lowercase();
    let is_near = |name: &&str| {
        name.contains(&typed) || strsim::normalized_damerau_levenshtein(&typed, name) >= 0.75
    };
    let names = categories.iter().flat_map(|category| category.items()).map(|item| item.name);
    let error = error.suggest(&typed, names.filter(is_near)).caused_by(Cause::Io(NotFound));
    match Category::ALL.into_iter().find(|other| other.get(&path.to_string_lossy()).is_some()) {
        Some(other) => error.help_first(phrase!["it is bundled as ", other.how_to_give()]),
        None => error,
    }
}
