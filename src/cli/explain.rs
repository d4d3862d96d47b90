//! `pasture explain`.

use std::io::{self, IsTerminal};

use super::{
    args::StartArgs,
    console::{print, say_notes},
};
use crate::{
    api::Opened,
    error::Result,
    explain::{Explanation, Origin, changes},
    formats::Recipe,
    model::Edit,
    study::Run,
};

/// On a terminal. In a file or a pipe no line is broken, so that it can be pasted into a document.
const WIDTH: usize = 79;

pub(super) fn explain(args: &StartArgs) -> Result<()> {
    let mut opener = args.opener();
    let (present, origin, seed, edits) = match args.open(&mut opener)? {
        Opened::Fresh(recipe) => {
            let start = recipe.build(&mut opener.notes)?;
            let origin = Origin::of(&recipe, &start);
            (start, origin, recipe.pick(|layer| layer.seed), Vec::new())
        }
        Opened::Saved(record, settings) => {
            let origin = Origin::of(&Recipe::of(&record.start), &record.start);
            let mut run = Run::resume(*record);
            let settings = settings.into_iter().map(|(key, value)| Edit::Set(key, value));
            args.seed
                .map(Edit::Reseed)
                .into_iter()
                .chain(settings)
                .try_for_each(|it| run.edit(it))?;
            (run.present_scenario(), origin, Some(run.scenario().seed), changes::during(&run))
        }
    };
    say_notes(&opener.notes);
    let mut explanation = Explanation::of(&present, &origin);
    explanation.add_run(seed, edits);
    let width = if io::stdout().is_terminal() { WIDTH } else { usize::from(u16::MAX) };
    print(|out| out.write_all(explanation.text(width).as_bytes()))
}
