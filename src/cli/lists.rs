//! `pasture list` and `pasture settings`.

use std::{io::Write, sync::Arc};

use super::{console::write_table, prelude::*};
use crate::{
    formats::{Opener, bundled::Category},
    host::FileSystem,
    model::Settings,
    run::Setup,
};

pub(super) fn bundled(out: &mut dyn Write) -> io::Result<()> {
    let rows = Category::ALL.into_iter().flat_map(|category| {
        category.items().map(move |item| {
            [category.to_string(), item.name.into(), item.class.into(), item.description]
        })
    });
    write_table(out, &rows.collect::<Vec<_>>())
}

pub(super) fn settings(start: Option<&Path>) -> Result<()> {
    let mut opener = Opener::over(Arc::new(FileSystem));
    let settings = match start.map(|it| Setup::from(it).open(None, &mut opener)).transpose()? {
        None => Arc::default(),
        Some(Opened::Saved(run, _)) => Arc::clone(run.view().settings()),
        Some(Opened::Fresh(recipe)) => recipe.build(&mut opener.warnings)?.settings,
    };
    say_warnings(&opener.warnings);
    print(|out| write_settings(out, &settings))
}

fn write_settings(out: &mut dyn Write, settings: &Settings) -> io::Result<()> {
    for setting in settings.all_with_entries() {
        let when = if setting.field.shapes_start { "   (start only)" } else { "" };
        writeln!(out, "{} = {}{when}", setting.key, settings.text(&setting))?;
        if setting.entry.is_none() {
            let (meaning, expected) = (setting.field.meaning, settings.expected(&setting));
            writeln!(out, "    {meaning}.\n    Takes {expected}.")?;
        }
    }
    writeln!(
        out,
        "\nChange one with --set KEY=VALUE, in a scenario file, or in the settings panel."
    )
}
