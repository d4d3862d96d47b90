//! Links: a whole run in the part of an address after `#`, which no server sees.
//!
//! A start that bundled files can make is written as `scenario=meadow&seed=1`. Any other, and any
//! edits, are packed into `run=`. This is a stored format.

mod packed;

use std::{path::Path, sync::Arc};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Opener, Overrides, Recipe, prelude::*};
use crate::model::{TimedEdit, decimal::parse_number};

const VERSION: u64 = 1;
/// Mail programs and course pages cut longer addresses.
const MAX_CHARACTERS: usize = 8000;
const MAX_TICK: u64 = 1_000_000_000_000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');
const EXAMPLE: &str = "a link is written as #scenario=wolf-sheep&seed=1&tick=300&wolves.cost=2";

/// The part of a link after its `#`. `None` for what is no address.
pub(crate) fn fragment(name: &Path) -> Option<&str> {
    let text = name.to_str()?.trim();
    let (page, fragment) = text.split_once('#').unwrap_or((text, ""));
    let is_address = ["https://", "http://", "file://"].iter().any(|it| page.starts_with(it));
    (is_address || text.contains('#') && (page.is_empty() || page.ends_with(".html")))
        .then_some(fragment)
}

/// The link's tick is the `ticks` among the recipe's options. It reads no file but bundled ones.
pub(super) fn read(fragment: &str) -> Result<Recipe> {
    let recipe = check_length(fragment).and_then(|()| Pairs::of(fragment)?.recipe(true));
    recipe.map_err(|error| error.about("this link cannot be opened"))
}

/// What a link is to hold.
pub(crate) struct Link<'a> {
    pub start: &'a Scenario,
    /// That of the start, which knows its description and its pace.
    pub recipe: &'a Recipe,
    pub edits: Vec<&'a TimedEdit>,
    /// With one, the link opens paused there.
    pub tick: Option<u64>,
}

impl Link<'_> {
    /// From the `#` on.
    pub fn text(&self) -> Result<String> {
        self.tick.map(check_tick).transpose()?;
        let fragment = match (plain(self.start), &self.edits[..], self.tick) {
            (Some(plain), [], None) => plain,
            (Some(plain), [], Some(tick)) => format!("{plain}&tick={tick}"),
            (plain, ..) => format!("run={VERSION}.{}", packed::write(plain, self)),
        };
        let checked = check_length(&fragment).map(|()| format!("#{fragment}"));
        checked.map_err(|error| error.about("this run does not fit in a link"))
    }
}

fn plain(start: &Scenario) -> Option<String> {
    let recipe = Recipe::from_bundled(start).filter(|it| it.measures.is_empty())?;
    let options = recipe.named_options().map(|(key, value)| (key.to_owned(), value));
    let pair = |(key, value): (String, String)| {
        format!("{}={}", utf8_percent_encode(&key, ESCAPED), utf8_percent_encode(&value, ESCAPED))
    };
    let name = ("scenario".to_owned(), Recipe::parts_of_title(&start.name).0.to_owned());
    let pairs = [name].into_iter().chain(options).chain(recipe.options.settings.iter().cloned());
    let has_same_lesson = recipe.assemble(&mut Vec::new()).ok()?.lesson == start.lesson;
    (has_same_lesson || start.lesson == Arc::default())
        .then(|| pairs.map(pair).collect::<Vec<_>>().join("&"))
}

fn check_length(fragment: &str) -> Result<()> {
    match fragment.len() {
        ..=MAX_CHARACTERS => Ok(()),
        _ => {
            Err(Error::new("it is over the limit of 8,000 characters")
                .help("use a saved run instead"))
        }
    }
}

fn check_tick(tick: u64) -> Result<u64> {
    match tick {
        ..=MAX_TICK => Ok(tick),
        _ => Err(Error::new("a link's tick is over the limit of a million million").help(EXAMPLE)),
    }
}

fn check_version(version: &str) -> Result<()> {
    match version.parse() {
        Ok(VERSION) => Ok(()),
        Ok(newer @ 1..) => Err(Error::new(format!(
            "it was made by a newer pasture: version {newer}, where this one reads up to {VERSION}"
        ))
        .help("use a newer page or program")),
        _ => Err(packed::damaged("it has no version")),
    }
}

/// The keys and values that have yet to be taken.
struct Pairs(Vec<(String, String)>);

impl Pairs {
    /// A `+` stays a plus, since formulas have those. A link that was copied from HTML has `&amp;`.
    fn of(fragment: &str) -> Result<Self> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        for pair in fragment.replace("&amp;", "&").split('&').filter(|it| !it.is_empty()) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            let [key, value] =
                [key, value].map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned());
            if pairs.iter().any(|earlier| earlier.0 == key) {
                return Err(Error::new(format!("it gives `{}` twice", clipped(&key))).help(EXAMPLE));
            } else if value.is_empty() && key != "embed" && !pair.contains(['.', '=']) {
                return Err(Error::new(format!("`{}` has no value", clipped(&key)))
                    .help("it may have been cut short")
                    .more_help(EXAMPLE));
            }
            pairs.push((key, value));
        }
        Ok(Self(pairs))
    }

    fn take(&mut self, key: &str) -> Option<String> {
        self.0.extract_if(.., |pair| pair.0 == key).next().map(|pair| pair.1)
    }

    fn read<T>(&mut self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.take(key).map(|value| read(&value).map_err(|error| error.about(key))).transpose()
    }

    fn recipe(mut self, may_be_packed: bool) -> Result<Recipe> {
        self.take("version").as_deref().map(check_version).transpose()?;
        self.take("embed");
        let tick = self.read("tick", |text| parse_number(text).and_then(check_tick))?;
        let speed = self.read("speed", str::parse)?;
        let mut recipe = match self.take("run").filter(|_| may_be_packed) {
            Some(run) => self.unpack(&run)?,
            None => self.bundled()?,
        };
        (recipe.options.ticks, recipe.options.speed) = (tick.or(recipe.options.ticks), speed);
        Ok(recipe)
    }

    fn unpack(self, run: &str) -> Result<Recipe> {
        let (version, pack) = run.split_once('.').unwrap_or((run, ""));
        check_version(version)?;
        match self.0.first() {
            Some((key, _)) => Err(Error::new(format!("`{}` cannot go with `run`", clipped(key)))
                .help("a packed link takes only tick, speed and embed besides")),
            // Mail programs break long lines.
            None => packed::read(&pack.replace(char::is_whitespace, "")),
        }
    }

    fn bundled(mut self) -> Result<Recipe> {
        let mut opener = Opener::default();
        let name = self.take("scenario");
        let name = name.ok_or_else(|| Error::new("it names no scenario").help(EXAMPLE))?;
        let start = opener.start(name.as_ref(), None)?;
        let mut options = Overrides {
            world: self.read("world", |name| opener.world(name.as_ref(), None))?,
            agents: self.read("agents", |name| opener.agents(name.as_ref(), None))?,
            size: self.read("size", str::parse)?,
            edges: self.read("edges", str::parse)?,
            seed: self.read("seed", parse_number)?,
            ..Overrides::default()
        };
        if let Some(rules) = self.read("rules", |name| opener.rules(name.as_ref(), None))? {
            options.set_rules(rules);
        }
        let mut recipe = start.recipe(options)?;
        let settings = recipe.declarations();
        for (key, value) in &self.0 {
            settings.find(key).and_then(|_| settings.check_thousands(key, value))?;
            opener.assign(&mut recipe.options, &settings, (key, value))?;
        }
        Ok(recipe)
    }
}
