//! `pasture link`.

use super::{
    args::{LinkArgs, SaveArgs},
    prelude::*,
    setup::Prepared,
};
use crate::{error::printable, run::link_to};

pub(super) fn link(args: &LinkArgs) -> Result<()> {
    let mut opener = args.start.opener();
    let Prepared { run, recipe, is_saved_run, .. } =
        args.start.prepare(&SaveArgs::default(), &[], &mut opener)?;
    let tick = args.tick.or(recipe.options.ticks).or(is_saved_run.then_some(run.tick()));
    let fragment = link_to(&run, &recipe, tick)?;
    say_warnings(&opener.warnings);
    let page = printable(args.page.split('#').next().unwrap_or_default());
    let embed = if args.embed { "&embed" } else { "" };
    print(|out| writeln!(out, "{page}{fragment}{embed}"))
}
