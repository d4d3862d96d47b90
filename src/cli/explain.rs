//! `pasture explain`.

use std::io::IsTerminal;

use super::{args::StartArgs, prelude::*};
use crate::explain::{Explanation, Provenance};

/// On a terminal. In a file or a pipe no line is broken, so that it can be pasted into a document.
const WIDTH: usize = 79;

pub(super) fn explain(args: &StartArgs) -> Result<()> {
    let mut opener = args.opener();
    let (present, provenance, seed, run) = match args.open(&mut opener)? {
        Opened::Fresh(recipe) => {
            let start = recipe.build(&mut opener.warnings)?;
            let provenance = Provenance::of(&recipe, &start);
            (start, provenance, recipe.pick(|overrides| overrides.seed), None)
        }
        Opened::Saved(run, settings) => {
            let provenance = Provenance::of(&Recipe::of(run.scenario()), run.scenario());
            let run = args.setup().resume(*run, settings, &mut opener.warnings)?;
            (run.present_scenario(), provenance, Some(run.scenario().seed), Some(run))
        }
    };
    say_warnings(&opener.warnings);
    let mut explanation = Explanation::of(&present, &provenance);
    explanation.add_run(seed, run.as_ref());
    let width = if io::stdout().is_terminal() { WIDTH } else { usize::from(u16::MAX) };
    print(|out| out.write_all(explanation.text(width).as_bytes()))
}
