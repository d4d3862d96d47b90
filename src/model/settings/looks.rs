//! A colour and a letter for each species, distinct where the scenario leaves them open.

use super::Settings;
use crate::model::{Colour, values::Letter};

/// Bright enough for dark ground, and apart from the green of grass and the violet of zombies.
/// The first few also differ in lightness, for colour-blind readers. All are among a terminal's 256.
const COLOURS: [u32; 36] = [
    0xffffff, 0xffaf00, 0x5fd7ff, 0xff5f5f, 0xffff5f, 0x0087ff, 0xff87d7, 0xaf875f, 0x87ffaf,
    0xd70087, 0x87afaf, 0xff5f00, 0xd7d7af, 0x00d7af, 0xd70000, 0xafafff, 0xafd700, 0x5f5fd7,
    0xffaf87, 0x00afd7, 0xff00ff, 0xaf8700, 0xd7ffff, 0xaf5f87, 0x00ff5f, 0xffd7ff, 0x878787,
    0xaf5f00, 0x00ffff, 0xd7af5f, 0x5f87af, 0xd7ff87, 0xd787af, 0x87af5f, 0xff005f, 0xafafaf,
];
/// Colours nearer than this are hard to tell apart.
const ALIKE: u32 = 12_000;
const ZOMBIE_LETTER: char = 'Z';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub colour: Colour,
    pub letter: char,
}

/// In the order of the species.
pub(crate) fn looks(settings: &Settings) -> Vec<Look> {
    let mut colours: Vec<Colour> = settings.species.iter().filter_map(|it| it.colour.0).collect();
    let look = |(species, letter): (&super::Species, char)| {
        let colour = species.colour.0.unwrap_or_else(|| free_colour(&colours));
        colours.push(colour);
        Look { colour, letter }
    };
    settings.species.iter().zip(letters(settings)).map(look).collect()
}

/// Initials are given out first, so that `red_deer` does not take the E of `eagles`.
fn letters(settings: &Settings) -> Vec<char> {
    let mut letters: Vec<Option<char>> =
        settings.species.iter().map(|it| it.letter.0.map(|letter| letter.0)).collect();
    for tries in [1, usize::MAX] {
        for (place, name) in settings.names.species.iter().enumerate() {
            let is_free = |&symbol: &char| {
                Letter::is_usable(symbol)
                    && symbol != ZOMBIE_LETTER
                    && !letters.contains(&Some(symbol))
            };
            letters[place] = letters[place].or(letters_for(name).take(tries).find(is_free));
        }
    }
    letters.into_iter().map(|it| it.expect("there are more letters than species")).collect()
}

/// The first that stands out, or else the one that comes nearest to doing so.
fn free_colour(taken: &[Colour]) -> Colour {
    let clearance =
        |colour: &Colour| taken.iter().map(|other| colour.distance(*other)).fold(ALIKE, u32::min);
    COLOURS.map(Colour::hex).into_iter().rev().max_by_key(clearance).expect("there are colours")
}

/// Those of the name come first.
fn letters_for(name: &str) -> impl Iterator<Item = char> {
    let own = name.chars().filter(|symbol| symbol.is_alphabetic()).flat_map(char::to_uppercase);
    own.chain('A'..='Z').chain('a'..='z')
}
