//! `pasture explain`.

use std::io::IsTerminal;

use super::{args::ExplainArgs, prelude::*};
use crate::explain::{Explanation, Odd, Provenance};

/// On a terminal. In a file or a pipe no line is broken, so that it can be pasted into a document.
const WIDTH: usize = 79;

pub(super) fn explain(ExplainArgs { odd, start: args }: &ExplainArgs) -> Result<()> {
    let (mut opener, mut ticks) = (args.opener(), None);
    let (present, provenance, seed, run) = match args.open(&mut opener)? {
        Opened::Fresh(recipe) => {
            opener.warnings.extend(recipe.edits_left_out());
            let start = recipe.build(&mut opener.warnings)?;
            let provenance = Provenance::of(&recipe, &start);
            ticks = recipe.pick(|overrides| overrides.ticks);
            (start, provenance, recipe.pick(|overrides| overrides.seed), None)
        }
        Opened::Saved(run, settings) => {
            let provenance = Provenance::of(&Recipe::of(run.scenario()), run.scenario());
            let run = args.setup().resume(*run, settings, &mut opener.warnings)?;
            (run.present_scenario(), provenance, Some(run.scenario().seed), Some(run))
        }
    };
    say_warnings(&opener.warnings);
    if *odd {
        let start = run.as_ref().map_or(&present, Run::scenario);
        let odd = Odd { start, provenance: &provenance, seed, ticks, run: run.as_ref() };
        return print(|out| out.write_all(odd.markdown().as_bytes()));
    }
    let mut explanation = Explanation::of(&present, &provenance);
    explanation.add_run(seed, run.as_ref());
    let width = if io::stdout().is_terminal() { WIDTH } else { usize::from(u16::MAX) };
    print(|out| out.write_all(explanation.text(width).as_bytes()))
}
