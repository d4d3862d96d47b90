//! Which layers the field shows, and in which colours.

use std::collections::BTreeMap;

use super::{
    ColourScale,
    auto_range::{AutoRange, Extremes},
    prelude::*,
};
use crate::model::{Group, Interval, Layer, Quantity, SpeciesId};

const GRASS: &str = "grass";

/// A way to draw the field: which layers lie under the animals, and the ranges of their colours.
///
/// The default shows the layers that have `colours` or `classes`, under the grass. With neither
/// those nor grass, it shows the first layer that changes, or else the first of all.
///
/// ```
/// use pasture::{Colouring, Run, Scenario};
///
/// let run = Run::new(Scenario::load("ants")?)?;
/// let colouring = Colouring::of_layers(run.view().settings(), &["food"])?;
/// assert!(colouring.to_png(run.view()).starts_with(b"\x89PNG"));
/// assert_eq!(colouring.scales(run.view())[0].range(), [0.0, 3.0]);
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Colouring {
    /// Names, so that it suits any run that has them. Empty for the default.
    layers: Vec<String>,
    /// By the name of a layer, or of a species with the number that shades it.
    ranges: BTreeMap<String, AutoRange>,
}

/// Numbers that colours stand for.
#[derive(Clone, Copy)]
enum Subject {
    Layer(usize),
    Animals(SpeciesId, Quantity),
}

/// All the colours of one frame.
pub(crate) struct Scheme {
    pub palette: Palette,
    pub shows_grass: bool,
    /// With their places among the scenario's, the lowest first.
    pub layers: Vec<(usize, ColourScale)>,
    pub shaded: Vec<(SpeciesId, Quantity, ColourScale)>,
}

impl Scheme {
    pub fn scales(&self) -> impl Iterator<Item = &ColourScale> {
        self.layers.iter().map(|it| &it.1).chain(self.shaded.iter().map(|it| &it.2))
    }
}

impl Colouring {
    /// Shows these layers, each over those before it. `grass` may be among them, and is always on
    /// top. No names give the default. Fails on an unknown name.
    pub fn of_layers(settings: &Settings, names: &[impl AsRef<str>]) -> Result<Self> {
        let mut layers = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim().to_owned()) {
            match name.as_str() {
                GRASS => _ = settings.names.species_or_grass(GRASS)?,
                _ => _ = settings.names.place_in(Group::Layers, &name)?,
            }
            layers.retain(|earlier| *earlier != name);
            layers.push(name);
        }
        Ok(Self { layers, ..Self::default() })
    }

    /// The names of the layers that it shows, the lowest first, with `grass` if it shows that.
    pub fn layers<'a>(&'a self, settings: &'a Settings) -> Vec<&'a str> {
        let chosen = self.layers.iter().map(String::as_str);
        let known: Vec<&str> = chosen.filter(|&it| all(settings).any(|name| name == it)).collect();
        if known.is_empty() { usual(settings) } else { known }
    }

    /// The default, and then each layer and the grass alone, as far as those differ from it.
    pub(crate) fn choices(settings: &Settings) -> Vec<Self> {
        let usual = usual(settings);
        let alone = |name: &str| Self { layers: vec![name.to_owned()], ..Self::default() };
        let others = all(settings).filter(|&name| usual != [name]).map(alone);
        [Self::default()].into_iter().chain(others).collect()
    }

    /// Lets the ranges that the scenario leaves open take in this state. Call it before each of a
    /// series of frames, and their colours are steady. Without it, each frame has its own ranges.
    pub fn observe(&mut self, state: View) {
        let settings = state.settings();
        for subject in self.subjects(settings).into_iter().filter(|it| it.range(settings).is_none())
        {
            let range = self.ranges.entry(subject.key(settings)).or_default();
            range.observe(state.tick(), subject.extremes(state));
        }
    }

    pub(crate) fn forget_ranges(&mut self) {
        self.ranges.clear();
    }

    /// For a legend: the scales of the layers that it shows, and then of the shaded species.
    pub fn scales(&self, state: View) -> Vec<ColourScale> {
        self.scheme(state).scales().cloned().collect()
    }

    pub(crate) fn shows_grass(&self, settings: &Settings) -> bool {
        self.layers(settings).contains(&GRASS)
    }

    pub(crate) fn scheme(&self, state: View) -> Scheme {
        let (settings, mut layers, mut shaded) = (state.settings(), Vec::new(), Vec::new());
        let (palette, names) = (Palette::of(settings), &settings.names);
        for subject in self.subjects(settings) {
            let held = || Some(self.ranges.get(&subject.key(settings))?.range());
            let range = subject.range(settings).or_else(held);
            let range = range.unwrap_or_else(|| subject.extremes(state).rounded());
            match subject {
                Subject::Layer(place) => {
                    let (name, layer) = (&names.layers[place], &settings.layers[place]);
                    layers.push((place, ColourScale::of_layer(name, layer, layers.len(), range)));
                }
                Subject::Animals(id, by) => {
                    let words = [names.of_species(id), names.of_animals(id).of(by)];
                    let own = palette.swatch(Population::from(id)).colour;
                    shaded.push((
                        id,
                        by,
                        ColourScale::of_species(words, &settings[id], own, range),
                    ));
                }
            }
        }
        Scheme { palette, shows_grass: self.shows_grass(settings), layers, shaded }
    }

    fn subjects(&self, settings: &Settings) -> Vec<Subject> {
        let place = |name| settings.layers().iter().position(|it| it == name);
        let layers = self.layers(settings).into_iter().filter_map(place).map(Subject::Layer);
        let shaded = settings.each_species().filter_map(|(id, it)| Some((id, it.colour_by?)));
        layers.chain(shaded.map(|(id, by)| Subject::Animals(id, by))).collect()
    }
}

impl Subject {
    fn key(self, Settings { names, .. }: &Settings) -> String {
        match self {
            Self::Layer(place) => names.layers[place].clone(),
            Self::Animals(id, by) => [names.of_species(id), names.of_animals(id).of(by)].join("."),
        }
    }

    /// As the scenario gives it.
    fn range(self, settings: &Settings) -> Option<Interval> {
        match self {
            Self::Layer(place) => match settings.layers[place].classes.0.len() {
                0 => settings.layers[place].range.0,
                count => Some(Interval { low: 0.0, high: (count - 1).max(1) as f64 }),
            },
            Self::Animals(id, _) => settings[id].colour_range.0,
        }
    }

    fn extremes(self, state: View) -> Extremes {
        match self {
            Self::Layer(place) => Extremes::of(state.layer(place).iter().copied()),
            Self::Animals(id, by) => {
                let herd = state.herd(id);
                Extremes::of((0..herd.ids().len()).map(|row| herd.get(by, row)))
            }
        }
    }
}

/// The layers, and the grass if there is any.
fn all(settings: &Settings) -> impl Iterator<Item = &str> {
    let grass = (!settings.names.lacks_grass).then_some(GRASS);
    settings.layers().iter().map(String::as_str).chain(grass)
}

fn usual(settings: &Settings) -> Vec<&str> {
    let layers = || settings.layers().iter().map(String::as_str).zip(&settings.layers);
    let has_looks = |it: &Layer| !it.colours.0.is_empty() || !it.classes.0.is_empty();
    let mut names: Vec<&str> = layers().filter(|it| has_looks(it.1)).map(|it| it.0).collect();
    if !settings.names.lacks_grass {
        names.push(GRASS);
    } else if names.is_empty() {
        names.extend(layers().min_by_key(|it| !it.1.changes()).map(|it| it.0));
    }
    names
}
