//! Files that are not what was asked for, but are known well enough to be named.

use super::{Source, agents, bundled::Category, rules, save, scenario, world};
use crate::error::{Hint, Phrase, Result, phrase};

/// A guess is not worth a second pass over a larger file.
const MAX_GUESSED_BYTES: usize = 4 << 20;
const VIA_GOLLY: &str = "open it in Golly and save it as RLE";

/// How a file begins, what it then is, and what to do.
const SIGNATURES: [(&str, &str, &str); 4] = [
    ("PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    ("{\\rtf", "rich text (RTF)", "save it as plain text"),
    ("[M2]", "a macrocell file (`[M2]`)", VIA_GOLLY),
    ("#MCell", "an MCell file", VIA_GOLLY),
];

/// Turns away what no option takes.
pub(super) fn refuse_unsupported(source: &Source) -> Result<()> {
    let text = source.head().trim();
    let (kind, help) = match SIGNATURES.iter().find(|(start, ..)| text.starts_with(start)) {
        Some(&(_, kind, help)) => (kind, help),
        None if !is_apgcode(text) => return Ok(()),
        None => ("an apgcode", "give the pattern as RLE, which Catagolue shows"),
    };
    Err(source.error(format!("this is {kind}, which is not supported")).help(help))
}

/// Such as `xs4_33`, which is a block.
fn is_apgcode(text: &str) -> bool {
    let Some((prefix, cells)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|class| prefix.strip_prefix(class));
    number.is_some_and(|number| number.parse::<u32>().is_ok()) && !cells.contains('\n')
}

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
