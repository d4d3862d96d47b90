//! From numbers to colours.

use crate::{
    explain::words::rounded,
    model::{Colour, Interval, Layer, Signed, Species},
};

/// Shares are rounded to so many steps, so that a slight change draws nothing anew.
pub(super) const STEPS: u8 = 60;
/// What a scale begins with if it is given only one colour.
const DARK: Colour = Colour::hex(0x15191a);
/// For a value that is none of the classes.
const UNCLASSED: Colour = Colour::hex(0x808080);
/// For layers that name no colours: the lowest one, and those over it in turn. Each rises in
/// lightness, and ends darker than the animals.
const USUAL: [&[u32]; 4] = [
    &[0x1d1438, 0x35498a, 0x1f8a86, 0x6cc24a],
    &[0x15191a, 0x9c4a12, 0xe0952b],
    &[0x15191a, 0x8c2981, 0xe86a9a],
    &[0x15191a, 0x1f6feb, 0x8ec5f5],
];
const USUAL_CLASSES: [u32; 10] = [
    0x15191a, 0x3d8b40, 0x3b6fb6, 0xc98a2b, 0xb5443c, 0x8a63b0, 0x3aa6a0, 0x8a5f43, 0xc96fa6,
    0x9aa035,
];
/// Where there are no colours, these stand for rising values: four for each layer in turn.
const MARKS: &[u8; 12] = b"-+*%'=&@^!?$";

/// The colours of a layer, or of a species that is shaded by a number of its own.
#[derive(Debug, Clone, PartialEq)]
pub struct ColourScale {
    name: String,
    species: Option<String>,
    /// One for each class, or else at least two.
    pub(crate) colours: Vec<Colour>,
    range: Interval,
    classes: Vec<String>,
    /// How many layers lie under it.
    depth: usize,
}

impl ColourScale {
    pub(super) fn of_layer(name: &str, layer: &Layer, depth: usize, range: Interval) -> Self {
        let (given, classes) = (&layer.colours.0, layer.classes.0.clone());
        let colours = match (given.len(), classes.len()) {
            (0, 0) => USUAL[depth % USUAL.len()].iter().map(|&it| Colour::hex(it)).collect(),
            (0, wanted) => (0..wanted).map(usual_class_colour).collect(),
            (_, 0) => at_least_two(given),
            (count, wanted) if count >= wanted => given[..wanted].to_vec(),
            (_, wanted) => {
                let (given, last) = (at_least_two(given), (wanted - 1) as f64);
                (0..wanted).map(|class| along(&given, None, class as f64 / last)).collect()
            }
        };
        Self { name: name.to_owned(), species: None, colours, range, classes, depth }
    }

    /// Unless the species names its `colours`, they run from a dark form of its `own` to that.
    pub(super) fn of_species(
        [species, name]: [&str; 2],
        settings: &Species,
        own: Colour,
        range: Interval,
    ) -> Self {
        let colours = match settings.colours.0[..] {
            [] => vec![DARK.towards(own, 0.4), own],
            [only] => vec![DARK.towards(only, 0.4), only],
            _ => settings.colours.0.clone(),
        };
        let (name, species) = (name.to_owned(), Some(species.to_owned()));
        Self { name, species, colours, range, classes: Vec::new(), depth: 0 }
    }

    /// That of the layer, or of the number that shades the species.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The species that it shades. `None` for a layer.
    pub fn species(&self) -> Option<&str> {
        self.species.as_deref()
    }

    /// Red, green and blue: one for each class, or else at even steps along the range.
    pub fn colours(&self) -> Vec<[u8; 3]> {
        self.colours.iter().map(|colour| colour.0).collect()
    }

    /// The values at the two ends of the colours. Those beyond have the colour of the end.
    pub fn range(&self) -> [f64; 2] {
        [self.range.low, self.range.high]
    }

    /// The names of the values 0, 1, 2 and so on. Empty unless the layer has classes.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Whether it lies over another layer, which then shows in place of its first colour.
    pub fn is_see_through(&self) -> bool {
        self.depth > 0
    }

    /// Its name in a legend.
    pub(crate) fn title(&self) -> String {
        let name = &self.name;
        self.species.as_ref().map_or(name.clone(), |species| format!("{species} by {name}"))
    }

    pub(crate) fn range_in_words(&self) -> [String; 2] {
        self.range().map(|end| Signed::<false>(end).to_string())
    }

    /// What a legend has before the classes, unless one of them says the same.
    pub(crate) fn title_of_classes(&self) -> Option<String> {
        self.visible_classes().all(|it| *it.1 != self.name).then(|| format!("{}:", self.name))
    }

    /// Its name with a value, or with the name of that.
    pub(crate) fn describe(&self, value: f64) -> String {
        let name = &self.name;
        match self.class_of(value).filter(|_| value.fract() == 0.0) {
            Some(class) => format!("{name} {class} ({})", self.classes[class]),
            None if (1e3..1e15).contains(&value.abs()) => format!("{name} {}", rounded(value)),
            None => {
                let four_digits = format!("{value:.3e}").parse().unwrap_or(value);
                format!("{name} {}", Signed::<false>(four_digits + 0.0))
            }
        }
    }

    /// The value and the name of each class that can be seen.
    pub(crate) fn visible_classes(&self) -> impl Iterator<Item = (f64, &String)> {
        (0..).map(f64::from).zip(&self.classes).skip(self.is_see_through().into())
    }

    pub(crate) fn class_of(&self, value: f64) -> Option<usize> {
        let class = value.round();
        (class >= 0.0 && class < self.classes.len() as f64).then_some(class as usize)
    }

    /// From 0 to [`STEPS`].
    pub(super) fn step_of(&self, value: f64) -> u8 {
        let Interval { low, high } = self.range;
        // Halves, since a difference of whole doubles can overflow.
        let share = (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
        (share.clamp(0.0, 1.0) * f64::from(STEPS)).round() as u8
    }

    /// So far along the range, from 0 to 1.
    pub(crate) fn value_at(&self, share: f64) -> f64 {
        self.range.low * (1.0 - share) + self.range.high * share
    }

    /// `under` takes the place of the first colour.
    pub(crate) fn colour_of(&self, value: f64, under: Option<Colour>) -> Colour {
        match self.class_of(value) {
            _ if self.classes.is_empty() => {
                along(&self.colours, under, f64::from(self.step_of(value)) / f64::from(STEPS))
            }
            Some(class) => under.filter(|_| class == 0).unwrap_or(self.colours[class]),
            None => UNCLASSED,
        }
    }

    /// What stands for a value in plain text. The lowest have none.
    pub(crate) fn mark_of(&self, value: f64) -> Option<u8> {
        let level = match self.classes.len() {
            0 => usize::from((self.step_of(value) + STEPS / 6) / (STEPS / 4)),
            count => self.class_of(value).unwrap_or(count),
        };
        Some(MARKS[(4 * self.depth + level.checked_sub(1)?) % MARKS.len()])
    }
}

fn at_least_two(colours: &[Colour]) -> Vec<Colour> {
    (colours.len() == 1).then_some(DARK).into_iter().chain(colours.iter().copied()).collect()
}

/// After the first round they come again, paler each time.
fn usual_class_colour(class: usize) -> Colour {
    let (round, place) = (class / USUAL_CLASSES.len(), class % USUAL_CLASSES.len());
    let paleness = round as f64 / (round as f64 + 2.0);
    Colour::hex(USUAL_CLASSES[place]).towards(Colour::hex(0xffffff), paleness)
}

fn along(colours: &[Colour], first: Option<Colour>, share: f64) -> Colour {
    let place = share * (colours.len() - 1) as f64;
    let before = (place as usize).min(colours.len() - 2);
    let from = first.filter(|_| before == 0).unwrap_or(colours[before]);
    from.towards(colours[before + 1], place - before as f64)
}
