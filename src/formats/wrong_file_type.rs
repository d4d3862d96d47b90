//! Files that are not what was asked for, but are known well enough to be named.

use super::{agents, bundled::Category, prelude::*, rules, save, scenario, world};
use crate::error::Phrase;

/// A guess is not worth a second pass over a larger file.
const MAX_GUESSED_BYTES: usize = 4 << 20;

/// Calls `read`. If the file fails as the kind that is wanted but would do as another, says so.
pub(super) fn read_as<T>(
    wanted: Category,
    source: &Source,
    read: impl FnOnce() -> Result<T>,
) -> Result<T> {
    refuse_documents(source, wanted)?;
    read().map_err(|error| {
        let mut others = [Category::Rules, Category::Agents, Category::World].into_iter();
        match others.find(|&other| other != wanted && passes_for(source, other)) {
            Some(other) => error.help_first(phrase!["this looks like ", other.how_to_give()]),
            None => error,
        }
    })
}

/// What a file is that comes with no word on its kind. Whatever `START` takes counts as a scenario.
#[cfg(feature = "browser")]
pub(crate) fn kind_of(source: &Source) -> Result<Category> {
    let kinds = [Category::Rules, Category::Agents, Category::World];
    match kinds.into_iter().filter(|&kind| passes_for(source, kind)).collect::<Vec<_>>()[..] {
        _ if agents::is_headed(source) => Ok(Category::Agents),
        [only @ (Category::Rules | Category::Agents)] => Ok(only),
        [one, other, ..] => Err(source
            .error("this can be read in two ways")
            .help(phrase!["if it is ", one.how_to_give()])
            .more_help(phrase!["if it is ", other.how_to_give()])),
        _ => Ok(Category::Scenario),
    }
}

/// Whether it reads as that kind without a single note.
fn passes_for(source: &Source, category: Category) -> bool {
    let mut doubts = Vec::new();
    let is_read = match category {
        _ if source.text.len() > MAX_GUESSED_BYTES => false,
        Category::Rules => rules::read(source, &mut doubts).is_ok(),
        Category::Agents => agents::resembles(source),
        _ => world::read(source, None, &mut doubts).is_ok(),
    };
    is_read && doubts.is_empty()
}

/// Saved runs and scenarios could pass for titles and comments, so they are turned away first.
fn refuse_documents(source: &Source, wanted: Category) -> Result<()> {
    let refuse = |what: &str, help: Phrase| {
        let message = phrase!["this ", what, ", which ", Hint::Loader(wanted), " does not take"];
        Err(source.error(message).help(help))
    };
    let as_start = Hint::LoadAs(Category::Scenario).into();
    let is_rule_line = || wanted == Category::Rules && rules::read(source, &mut Vec::new()).is_ok();
    let marks = source.head().chars().filter(|c| !c.is_whitespace());
    let is_json = save::resembles(source) || marks.take(3).eq(['[', '{', '"']);
    let forms = match wanted {
        Category::Rules => rules::LAYOUT,
        Category::Agents => agents::LAYOUT,
        _ => world::FORMS,
    };
    if is_json && source.text.contains("\"pasture-run\"") {
        refuse("looks like a saved run", as_start)
    } else if is_json {
        refuse("is JSON", forms.into())
    } else if scenario::resembles(source) && !is_rule_line() {
        refuse("looks like a scenario file", as_start)
    } else {
        Ok(())
    }
}
