//! `pasture show`.

use super::{args::ShowArgs, prelude::*};
use crate::{
    formats::{Overrides, save::former_rules, scenario},
    model::Scenario,
};

pub(super) fn show(args: &ShowArgs) -> Result<()> {
    let mut opener = args.start.opener();
    let opened = args.start.open(&mut opener)?;
    if let Opened::Saved(run, _) = &opened
        && !(run.edits_made().is_empty() && run.edits_due().is_empty())
    {
        say("note: this is the start of the saved run, without its edits");
    }
    let recipe = opened.into_recipe(args.start.seed)?;
    opener.warnings.extend(recipe.edits_left_out());
    let mut start = recipe.build(&mut opener.warnings)?;
    start.settings = former_rules::without_idle(&start.settings).into();
    say_warnings(&opener.warnings);
    let extras = Overrides {
        description: recipe.pick(|overrides| overrides.description.clone()),
        seed: recipe.pick(|overrides| overrides.seed),
        ticks: args.ticks.or(recipe.pick(|overrides| overrides.ticks)),
        speed: recipe.pick(|overrides| overrides.speed),
        ..Overrides::default()
    };
    let text = scenario::write(&start, &extras);
    // Its comments, or the files that it now holds, may have taken it over a limit.
    if let Err(error) = Scenario::from_toml(&text) {
        return Err(Error::new(format!("this would not open again: {}", error.headline()))
            .help("keep the start with `pasture run --ticks 0 --save FILE.json` instead"));
    }
    print(|out| out.write_all(text.as_bytes()))
}
