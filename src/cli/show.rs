//! `pasture show`.

use super::{
    args::ShowArgs,
    console::{print, say, say_notes},
};
use crate::{
    api::Opened,
    error::{Error, Result},
    formats::{Layer, Recipe, scenario},
    model::Scenario,
};

pub(super) fn show(args: &ShowArgs) -> Result<()> {
    let mut opener = args.start.opener();
    let recipe = match args.start.open(&mut opener)? {
        Opened::Fresh(recipe) => *recipe,
        Opened::Saved(record, settings) => {
            if !record.edits.is_empty() {
                say("note: this is the start of the saved run, without its edits");
            }
            let options = Layer { settings, seed: args.start.seed, ..Layer::default() };
            Recipe::of(&record.start).changed(|old| *old = options)?
        }
    };
    let start = recipe.build(&mut opener.notes)?;
    say_notes(&opener.notes);
    let extras = Layer {
        description: recipe.pick(|layer| layer.description.clone()),
        seed: recipe.pick(|layer| layer.seed),
        ticks: args.ticks.or(recipe.pick(|layer| layer.ticks)),
        speed: recipe.pick(|layer| layer.speed),
        ..Layer::default()
    };
    let text = scenario::write(&start, &extras);
    // Its comments, or the files that it now holds, may have taken it over a limit.
    if let Err(error) = Scenario::from_toml(&text) {
        return Err(Error::new(format!("this would not open again: {}", error.headline()))
            .help("keep the start with `pasture run --ticks 0 --save FILE.json` instead"));
    }
    print(|out| out.write_all(text.as_bytes()))
}
